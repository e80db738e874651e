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
void measure_roads(Section& section);
void measure_fleet(Section& section);
void measure_low_detail(Section& section);
void measure_scm(Section& section);
void measure_peers(Section& section);
void measure_hosts(Section& section);
void measure_memory(Section& section);
void measure_rollback(Section& section);
void measure_bindings(Section& section);
void measure_kernel(Section& section);
void measure_builds(Section& section);
void compare_slopes(Section& section);
void size_hosts(Section& section, const Frame& frame);

struct Benchmark {
    std::string name;
    std::string title;
    std::vector<std::string> runners;
    std::function<void(Section&)> run;
    bool only_by_name = false;
};

inline std::vector<Benchmark> suite(const Frame& frame) {
    const auto size = [frame](Section& section) { size_hosts(section, frame); };
    return {
        {"reference", "one rover", {"world"}, measure_reference},
        {"trucks", "trucks and tracks", {"world"}, measure_trucks},
        {"roads", "hard ground", {"world", "jolt"}, measure_roads},
        {"fleet", "many rovers", {"world"}, measure_fleet},
        {"low_detail", "vehicles that no one watches", {"world"}, measure_low_detail},
        {"scm", "against Chrono SCM", {"world", "scm"}, measure_scm},
        {"peers", "against engines without soil", {"world", "mujoco", "jolt", "chrono"}, measure_peers},
        {"hosts", "inside Jolt and Chrono", {"world", "jolt", "chrono"}, measure_hosts},
        {"memory", "long drives and large maps", {"world"}, measure_memory},
        {"rollback", "checkpoints and snapshots", {"world"}, measure_rollback},
        {"bindings", "Python and C#", {"world", "python", "mono", "dotnet"}, measure_bindings},
        {"kernel", "one cell of soil", {"kernel"}, measure_kernel},
        {"builds", "compiled or header-only", {"world", "plain", "native"}, measure_builds},
        {"slope", "the Viper climbing, in sulco and in SCM", {"world", "scm"}, compare_slopes, true},
        {"size", "the settings at which a host's rover fits a frame", {"jolt", "chrono"}, size, true},
    };
}

}  // namespace bench
