// What Python costs beside C++, and what a second Dask worker gains.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_python(Section& section) {
    if (!can_run(section, "python")) return;
    std::vector<Laps> laps = race(section, {{"world drive lead_in=3", 30}, {"python drive lead_in=3", 30}});
    section.add("a step from Python", laps[1].step_cost(), "µs");
    section.add("more than in C++", laps[1].step_cost() - laps[0].step_cost(), "µs", at_most(5));

    for (const std::string workers : {"1", "2"}) {
        const std::string fleet = " lead_in=3 worlds=256 workers=" + workers;
        laps = race(section, {{"world drive" + fleet, 0.5}, {"python envs" + fleet, 0.5}});
        const std::string clock = workers == "1" ? "processor" : "wall";
        section.add("steps of 256 environments, with workers=" + workers,
                    256.0 * laps[1]["steps"] / laps[1][clock], "a second");
        section.add("over those of C++", laps[0][clock] / laps[1][clock], "x", at_least(0.85));
    }

    laps = race(section, {{"python sweep step=1 lead_in=4 workers=1", 40},
                          {"python sweep step=1 lead_in=4 workers=2", 40}});
    section.add("a case of a sweep, on one worker", 1e3 * laps[0]["wall"] / laps[0]["steps"], "ms");
    section.add("two Dask workers against one", laps[0]["wall"] / laps[1]["wall"], "x", at_least(1.7));
}

}  // namespace bench
