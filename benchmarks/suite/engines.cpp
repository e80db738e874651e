// Other engines: as peers on their own rigid ground, and as hosts on sulco's soil.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_peers(Section& section) {
    section.method =
        "sulco drives the Viper on soil. The others drive it on a rigid floor, built from their own bodies "
        "and joints, and so have less to do. Each ratio is of the time for a simulated second. Jolt takes "
        "1/240 s and 30 iterations, since at 1/60 s this linkage comes apart. Chrono runs its own model, "
        "with PSOR and 50 iterations.";
    const std::vector<Laps> laps = race(section, {{"world drive lead_in=2", 20},
                                                  {"mujoco rigid lead_in=2", 20},
                                                  {"jolt rigid lead_in=2 step=1/240 iterations=30", 3},
                                                  {"world drive lead_in=2 step=0.0005", 1},
                                                  {"chrono rigid lead_in=0.5 step=0.0005", 0.25}});
    section.add("sulco / MuJoCo, both at 1/60 s", laps[0].second_cost() / laps[1].second_cost(), "×");
    section.add("sulco at 1/60 s / Jolt", laps[0].second_cost() / laps[2].second_cost(), "×");
    section.add("sulco / Chrono, both at 0.5 ms", laps[3].second_cost() / laps[4].second_cost(), "×");
}

void measure_hosts(Section& section) {
    section.method = "The engine moves the rover on sulco's soil, with the adapter's defaults.";
    const std::string curiosity = " lead_in=2 rover=curiosity";
    const std::vector<Laps> laps = race(section, {{"jolt soil" + curiosity, 7},
                                                  {"world drive" + curiosity, 7},
                                                  {"chrono soil step=0.001 lead_in=2", 0.25}});
    section.add("Curiosity in Jolt / real time", laps[0].times_real_time(), "×");
    section.add("- its step / that in `World`", laps[0].step_cost() / laps[1].step_cost(), "×");
    section.add("Viper in Chrono at 1 ms / real time", laps[2].times_real_time(), "×");
}

}  // namespace bench
