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

}  // namespace

void measure_plain(Section& section) {
    const std::vector<Laps> laps = race(section, {{"plain drive step=1/60 lead_in=2", 20},
                                                  {"world drive step=1/60 lead_in=2", 20},
                                                  {"plain drive step=0.0005 lead_in=2", 2},
                                                  {"world drive step=0.0005 lead_in=2", 2}});
    section.add("a step at 1/60 s, over the compiled library's", laps[0].step_cost() / laps[1].step_cost(),
                "x", at_most(2.5));
    section.add("a step at 0.5 ms, over the compiled library's", laps[2].step_cost() / laps[3].step_cost(),
                "x", at_most(2.5));
}

void measure_compile(Section& section) {
    const auto seconds_of = [](const char* command) {
        const double start = children_processor_time();
        if (std::system(command) != 0) throw std::runtime_error(std::string("this failed: ") + command);
        return children_processor_time() - start;
    };
    Samples header_only(3), compiled(3);
    for (std::size_t i = 0; i < header_only.size(); ++i) {
        header_only[i] = seconds_of(BENCH_COMPILE_COMMAND);
        compiled[i] = seconds_of(BENCH_COMPILE_COMMAND " " BENCH_COMPILED_FLAGS);
    }
    section.add("`examples/drive.cpp` at -O2, header-only", header_only, "s");
    section.add("the same on the compiled library", compiled, "s", at_most(2));
    section.add("- times faster", header_only / compiled, "x", at_least(8));
}

}  // namespace bench
