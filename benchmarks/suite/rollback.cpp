// What saving and loading cost after a short drive and after a long one.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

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
        section.add("- that, over copying its bytes", laps[0].step_cost() / laps[1].step_cost(), "×");
        section.add("- loading it and taking six steps again", laps[2].step_cost(), "µs");
        section.add("- that, over six steps alone", laps[2].step_cost() / (6.0 * laps[3].step_cost()), "×");
    }
}

}  // namespace bench
