// What Python and C# cost beside C++, and what a second Dask worker gains.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

void add_python(Section& section) {
    const std::string fleet = " lead_in=3 worlds=256 workers=1";
    const std::vector<Laps> laps = race(section, {{"world drive lead_in=3", 30},
                                                  {"python drive lead_in=3", 30},
                                                  {"world drive" + fleet, 0.5},
                                                  {"python envs" + fleet, 0.5}});
    section.add("time that Python adds to a step", laps[1].step_cost() - laps[0].step_cost(), "µs");
    section.add("environments' step rate / C++", laps[2].step_cost() / laps[3].step_cost(), "×");

    const std::string sweep = "python sweep step=1 lead_in=4 workers=";
    const std::vector<Laps> sweeps = race(section, {{sweep + '1', 40}, {sweep + '2', 40}});
    section.add("sweep's speed-up on two Dask workers", sweeps[0]["wall"] / sweeps[1]["wall"], "×");
}

void add_csharp(Section& section, const std::string& runner, const std::string& runtime) {
    const Laps laps = run_alone(section, {runner, 20});
    section.add(runtime + " / C++, in a `World`", laps["world"] / laps["world_cpp"], "×");
    section.add(runtime + " / C++, on sprung wheels", laps["sprung"] / laps["sprung_cpp"], "×");
}

}  // namespace

void measure_bindings(Section& section) {
    section.method =
        "256 Gymnasium environments take an action at every step, beside 256 worlds in C++. The sweep saves "
        "40 drives of half a minute, on a cluster that has already started. C# commands a pickup, steps it "
        "at 50 Hz and reads its wheels. The sweep and C# are timed by the wall clock.";
    add_python(section);
    add_csharp(section, "mono", "Mono");
    add_csharp(section, "dotnet", ".NET");
}

}  // namespace bench
