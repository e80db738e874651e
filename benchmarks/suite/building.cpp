// What a user's own build costs.
#include <sys/resource.h>

#include <cstdlib>

#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// Of all the programs that this one has waited for [s].
double children_processor_time() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double seconds_to_run(const char* command) {
    const double start = children_processor_time();
    if (std::system(command) != 0) throw std::runtime_error(std::string("this failed: ") + command);
    return children_processor_time() - start;
}

}  // namespace

void measure_builds(Section& section) {
    section.method =
        "The plain build is header-only at `-O2`, with asserts, and on x86-64 has only SSE2. The native "
        "build is header-only with `-O2 -DNDEBUG -march=native -ffp-contract=fast`. Its bits depend on the "
        "machine, so its row is the price of the same bits everywhere. `examples/drive.cpp` is compiled "
        "once each way.";
    const std::vector<Laps> laps =
        race(section,
             {{"world drive lead_in=2", 30}, {"plain drive lead_in=2", 30}, {"native drive lead_in=2", 30}});
    section.add("step, plain build / compiled library", laps[1].step_cost() / laps[0].step_cost(), "×");
    section.add("step, compiled library / native build", laps[0].step_cost() / laps[2].step_cost(), "×");

    section.add("compiling, header-only", {seconds_to_run(BENCH_COMPILE_COMMAND)}, "s");
    section.add("compiling, with the library",
                {seconds_to_run(BENCH_COMPILE_COMMAND " " BENCH_COMPILED_FLAGS)}, "s");
}

}  // namespace bench
