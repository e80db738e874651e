// What a large map and a long drive cost, in time and in memory.
#include "driver/race.hpp"
#include "driver/runner.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// The growth of the readings over a long drive.
struct Journey {
    explicit Journey(const std::string& command) {
        Runner runner(command);
        before = runner.lap(0);
        after = runner.lap(seconds);
    }

    [[nodiscard]] double growth(const std::string& key) const {
        return after.number(key) - before.number(key);
    }
    [[nodiscard]] double megabytes_a_kilometre(const std::string& key) const {
        return growth(key) / 1e6 / (after.number("speed") * seconds / 1e3);
    }

    static constexpr double seconds = 600;
    Fields before, after;
};

}  // namespace

void measure_map(Section& section) {
    const std::string circling = "world drive lead_in=2 curvature=0.3 map=";
    const std::vector<Laps> laps = race(section, {{circling + "10", 20}, {circling + "10000", 20}});
    section.add("a step on 10 m", laps[0].step_cost(), "µs");
    section.add("a step on 10 km, over that", laps[1].step_cost() / laps[0].step_cost(), "x", at_most(1.1));
}

void measure_ruts(Section& section) {
    const std::vector<Laps> laps =
        race(section, {{"world drive lead_in=2", 20}, {"world drive lead_in=3600", 20}});
    section.add("the old ruts", {laps[1]["bytes"][0] / 1e6}, "MB");
    section.add("a step with them, over one without", laps[1].step_cost() / laps[0].step_cost(), "x",
                at_most(1.1));
}

void measure_rollback(Section& section) {
    for (const std::string driven : {"10", "600"}) {
        const std::string rover = "world rollback driven=" + driven;
        const double lap = driven == "10" ? 5 : 0.2;
        const std::vector<Laps> laps = race(section, {{rover + " save=1", lap},
                                                      {rover + " copy=1", lap},
                                                      {rover + " replay=6", lap},
                                                      {"world drive lead_in=2", 10}});
        section.add("a snapshot after " + driven + " s of driving", {laps[0]["bytes"][0] / 1e6}, "MB");
        section.add("- saving it", laps[0].step_cost(), "µs");
        section.add("- that, over copying its bytes", laps[0].step_cost() / laps[1].step_cost(), "x");
        section.add("- loading it and taking six steps again", laps[2].step_cost(), "µs");
        section.add("- that, over six steps alone", laps[2].step_cost() / (6.0 * laps[3].step_cost()), "x");
    }
}

void measure_memory(Section& section) {
    const Journey straight("world drive lead_in=2");
    const Journey circle("world drive lead_in=2 curvature=0.015");
    section.add("a cell of a tile", {straight.growth("bytes") / straight.growth("cells")}, "bytes",
                at_most(24));
    section.add("a kilometre, along the grid", {straight.megabytes_a_kilometre("bytes")}, "MB", at_most(150));
    section.add("a kilometre, at every heading", {circle.megabytes_a_kilometre("bytes")}, "MB", at_most(150));
    section.add("- as the operating system counts it", {circle.megabytes_a_kilometre("resident")}, "MB");
    section.add("steps that made no tile", {circle.after.number("steps_without_tile")});
    section.add("allocations in them", {circle.after.number("allocations")}, "", at_most(0));
}

}  // namespace bench
