// The soil's kernel beside the processor's limit.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_kernel(Section& section) {
    section.method =
        "A plate of 96 × 96 cells sinks and slides, and `evaluate` gives its wrench and Jacobian. The limit "
        "is the time that the kernel's arithmetic, counted as it runs, would take at the processor's "
        "measured peak rate on the same SIMD lanes. It assumes no loads, stores, waits or fused "
        "multiply-adds.";
    const std::vector<Laps> laps = race(section, {{"kernel plate step=0.0005", 0.25},
                                                  {"kernel arithmetic step=0.0005", 5},
                                                  {"kernel arithmetic step=0.0005 slow=1", 0.5}});
    const auto nanoseconds_for_each = [](const Laps& job, const std::string& thing) {
        return Samples(1e3 * job.step_cost() / job[thing]);
    };
    const Laps& plate = laps[0];
    const Samples evaluate = nanoseconds_for_each(plate, "cells");
    // Divisions and square roots have a unit of their own, which works beside the others.
    const Samples quick = plate["quick"] / plate["cells"] * nanoseconds_for_each(laps[1], "operations");
    const Samples slow = plate["slow"] / plate["cells"] * nanoseconds_for_each(laps[2], "operations");

    section.add("time for a cell", evaluate, "ns");
    section.add("operations for a cell", (plate["quick"] + plate["slow"]) * plate["lanes"] / plate["cells"]);
    section.add("time / limit", evaluate / (median(quick) > median(slow) ? quick : slow), "×");
}

}  // namespace bench
