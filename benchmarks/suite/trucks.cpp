// Trucks on a dirt road, once they have come up to speed, beside the Viper of the reference scene.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_trucks(Section& section) {
    const std::string cruise = "world cruise soil=dirt_road speed=10 step=1/60 lead_in=8 rover=";
    const std::vector<Laps> laps = race(section, {{cruise + "pickup", 10},
                                                  {cruise + "pickup heading=30", 10},
                                                  {cruise + "hmmwv", 10},
                                                  {"world drive step=1/60 lead_in=2", 15}});
    section.add("a step of the pickup at 1/60 s", laps[0].step_cost(), "µs");
    section.add("- its speed", laps[0]["speed"], "m/s");
    section.add("- in steps of the Viper", laps[0].step_cost() / laps[3].step_cost(), "x");
    section.add("the pickup against real time", laps[0].times_real_time(), "x", at_least(100));
    section.add("the pickup against real time, at 30° to the grid", laps[1].times_real_time(), "x",
                at_least(100));
    section.add("the HMMWV against real time", laps[2].times_real_time(), "x", at_least(100));
}

}  // namespace bench
