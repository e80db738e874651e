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

    static constexpr double seconds = 600;
    Fields before, after;
};

}  // namespace

void measure_memory(Section& section) {
    section.method =
        "Memory is the growth of `Terrain::memory_used` while the Viper drives one wide circle in ten "
        "minutes. Allocations are calls of `operator new`. The two maps have the same gentle swells under "
        "the rover.";
    const Journey circle("world drive lead_in=2 curvature=0.015");
    const double kilometres = circle.after.number("speed") * Journey::seconds / 1e3;
    section.add("memory for a cell", {circle.growth("bytes") / circle.growth("cells")}, "bytes");
    section.add("memory for a kilometre driven", {circle.growth("bytes") / 1e6 / kilometres}, "MB");
    section.add("allocations in steps that add no tile", {circle.after.number("allocations")});

    const std::string circling = "world drive lead_in=2 curvature=0.3 map=";
    const std::vector<Laps> laps = race(section, {{"world drive lead_in=3600", 20},
                                                  {"world drive lead_in=2", 20},
                                                  {circling + "10000", 20},
                                                  {circling + "10", 20}});
    section.add("step after an hour's ruts / at the start", laps[0].step_cost() / laps[1].step_cost(), "×");
    section.add("step on a 10 km map / a 10 m map", laps[2].step_cost() / laps[3].step_cost(), "×");
}

}  // namespace bench
