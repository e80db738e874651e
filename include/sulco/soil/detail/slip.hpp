#pragma once
#include <algorithm>
#include <cmath>

namespace sulco::detail {

/// Positive when the rim outruns the hub, forward or in reverse. It fades to 0 below a millimetre a second.
[[nodiscard]] inline double slip_between(double rim_speed, double hub_speed) {
    const double faster = std::abs(rim_speed) > std::abs(hub_speed) ? rim_speed : hub_speed;
    const double slip = (rim_speed - hub_speed) / std::copysign(std::max(std::abs(faster), 1e-3), faster);
    return std::clamp(slip, -1.0, 1.0);
}

}  // namespace sulco::detail
