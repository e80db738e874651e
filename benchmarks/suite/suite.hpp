#pragma once
#include <functional>
#include <string>
#include <vector>

#include "driver/section.hpp"

namespace bench {

/// What a host's settings are sized for.
struct Frame {
    double fps = 60;
    double budget_ms = 4;
    double tolerance = 0.05;
};

void measure_reference(Section& section);
void measure_trucks(Section& section);
void measure_tracks(Section& section);
void measure_fleet(Section& section);
void measure_kernel(Section& section);
void measure_wheel(Section& section);
void measure_threads(Section& section);
void measure_map(Section& section);
void measure_ruts(Section& section);
void measure_memory(Section& section);
void measure_rollback(Section& section);
void measure_pace(Section& section);
void measure_plain(Section& section);
void measure_compile(Section& section);
void measure_scm(Section& section);
void measure_peers(Section& section);
void measure_hosts(Section& section);
void measure_python(Section& section);
void compare_slopes(Section& section);
void size_hosts(Section& section, const Frame& frame);

struct Benchmark {
    std::string name;
    std::string title;
    std::function<void(Section&)> run;
    bool only_by_name = false;
};

inline std::vector<Benchmark> suite(const Frame& frame) {
    const auto size = [frame](Section& section) { size_hosts(section, frame); };
    return {
        {"reference", "the reference scene by stage, and the yardstick", measure_reference},
        {"scm", "against Chrono's soil contact model", measure_scm},
        {"peers", "the Viper on rigid ground in MuJoCo and Jolt", measure_peers},
        {"hosts", "rovers in Jolt and Chrono, on sulco's soil", measure_hosts},
        {"trucks", "trucks on dirt at 10 m/s", measure_trucks},
        {"tracks", "the M113 on sand at 5 m/s", measure_tracks},
        {"fleet", "many Vipers on one terrain, at 1/60 s", measure_fleet},
        {"threads", "two workers against one", measure_threads},
        {"kernel", "one cell, and the processor's limit", measure_kernel},
        {"wheel", "one wheel, call by call", measure_wheel},
        {"map", "a large height map against a small one", measure_map},
        {"ruts", "an hour's old ruts against none", measure_ruts},
        {"memory", "what ruts take, and what a step allocates", measure_memory},
        {"rollback", "saving and loading a world in memory", measure_rollback},
        {"pace", "the slowest step in a thousand", measure_pace},
        {"plain", "a header-only -O2 build against the compiled library", measure_plain},
        {"compile", "building a user's program", measure_compile},
        {"python", "Python against C++, and a sweep on two workers against one", measure_python},
        {"slope", "the Viper climbing, in sulco and in SCM", compare_slopes, true},
        {"size", "the settings at which a host's rover fits a frame", size, true},
    };
}

}  // namespace bench
