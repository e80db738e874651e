// The M113, once it has come up to speed, beside the Viper of the reference scene.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_tracks(Section& section) {
    const std::string cruise = "world cruise rover=m113 soil=lete_sand speed=5 step=1/60 lead_in=8";
    const std::vector<Laps> laps =
        race(section, {{cruise, 5}, {cruise + " heading=30", 5}, {"world drive step=1/60 lead_in=2", 15}});
    section.add("a step at 1/60 s", laps[0].step_cost(), "µs");
    section.add("- its speed", laps[0]["speed"], "m/s");
    section.add("- in steps of the Viper", laps[0].step_cost() / laps[2].step_cost(), "x");
    section.add("the M113 against real time", laps[0].times_real_time(), "x", at_least(50));
    section.add("the M113 against real time, at 30° to the grid", laps[1].times_real_time(), "x",
                at_least(50));
}

}  // namespace bench
