// Many rovers, on one thread and on two.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// A small fleet takes longer laps. That is fair only after the first three seconds, which cost more.
Entry fleet_of(int rovers, const std::string& settings = "") {
    return {"world drive lead_in=3 rovers=" + std::to_string(rovers) + ' ' + settings,
            std::max(50.0 / rovers, 0.2)};
}

Samples gain_of_second_worker(Section& section, const std::string& scene) {
    const std::string command = "world drive lead_in=1 " + scene + " workers=";
    const std::vector<Laps> laps = race(section, {{command + '1', 0.5}, {command + '2', 0.5}});
    return laps[0]["wall"] / laps[1]["wall"];
}

}  // namespace

void measure_fleet(Section& section) {
    section.method =
        "Vipers drive in lanes 2.5 m apart on one terrain, so each cuts fresh ruts and none touches "
        "another. There are 250 unless a row says otherwise. The workers of `thread_pool` are timed by the "
        "wall clock.";
    const std::vector<Laps> laps = race(section, {fleet_of(250),
                                                  fleet_of(10),
                                                  fleet_of(1000),
                                                  fleet_of(1000, "collisions=0"),
                                                  {"world drive lead_in=3 rovers=250 parked=1", 2}});
    section.add("Vipers in real time", laps[0].vehicles_in_real_time());
    section.add("one among 1,000 / one among 10", laps[2].vehicle_cost() / laps[1].vehicle_cost(), "×");
    section.add("collisions on / off, among 1,000", laps[2].step_cost() / laps[3].step_cost(), "×");
    section.add("step of a parked Viper", laps[4].vehicle_cost(), "µs");
    section.add("speed-up on two workers", gain_of_second_worker(section, "rovers=250"), "×");
    section.add("the same, with a world for each", gain_of_second_worker(section, "worlds=250"), "×");
}

}  // namespace bench
