#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>

#include "sulco/core/pose.hpp"

// Soil resists more the harder it is pushed. So along a Newton step, the power of the forces that do not
// balance falls through zero once, and a step that goes far past that place can be cut back to it.
namespace sulco::detail {

/// That power at the start of a step and at its end [W].
struct StepPowers {
    double start;
    double end;

    /// A power of this size is near enough to zero.
    [[nodiscard]] double enough() const { return 0.5 * start; }
    [[nodiscard]] bool overshoots() const { return start > 0 && end < -enough(); }
};

/// Regula falsi on that power. Returns the share of the step to take: 1, with no probe, if the step does not
/// overshoot, and else the last share that it probed.
double search_line(StepPowers powers, int max_probes, const std::invocable<double> auto& power_at) {
    double share = 1;
    if (!powers.overshoots()) return share;
    Vec2 low(0, powers.start), high(1, powers.end);  // share, power
    for (int probe = 0; probe < max_probes; ++probe) {
        share = low.x + (high.x - low.x) * std::clamp(low.y / (low.y - high.y), 0.2, 0.8);
        const double power = power_at(share);
        if (std::abs(power) < powers.enough()) break;
        (power > 0 ? low : high) = {share, power};
    }
    return share;
}

}  // namespace sulco::detail
