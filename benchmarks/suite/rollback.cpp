// What rollback and snapshots cost after a long drive.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_rollback(Section& section) {
    section.method =
        "The reference rover has driven for 600 s. In each frame it is rolled back, and takes six steps "
        "with a checkpoint after each, of which one is new ground. A snapshot copies every rut.";
    const std::string rover = "world rollback driven=600";
    const std::vector<Laps> laps =
        race(section, {{rover + " replay=6", 2}, {rover, 12}, {rover + " save=1", 0.1}});
    section.add("rollback, six steps and checkpoints / six steps",
                laps[0].step_cost() / (6.0 * laps[1].step_cost()), "×");
    section.add("that frame", laps[0].step_cost(), "µs");
    section.add("`save` of a snapshot", laps[2].step_cost() / 1e3, "ms");
    section.add("its size", {laps[2]["bytes"][0] / 1e6}, "MB");
}

}  // namespace bench
