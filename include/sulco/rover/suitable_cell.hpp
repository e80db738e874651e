#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/rover/description.hpp"

namespace sulco {

namespace detail {

/// The coarsest cell that is ever suggested [m].
inline constexpr double coarsest_cell = 0.08;

[[nodiscard]] inline double whole_millimetres(double cell) {
    return std::max(std::round(std::min(cell, coarsest_cell) * 1000), 1.0) / 1000;
}

}  // namespace detail

/// A fifth of the width or a tenth of the radius, in whole millimetres from 1 to 50 [m]. A tyre's patch is
/// longer, so it needs only a seventh of its radius, up to 80 mm.
[[nodiscard]] inline double suitable_cell(const Wheel& wheel) {
    return detail::whole_millimetres(
        std::min(wheel.width / 5, wheel.tyre ? wheel.radius / 7 : std::min(wheel.radius / 10, 0.05)));
}

/// A track spreads its load, so it needs fewer: a sixth of its width or a fifth of its largest wheel's radius
/// [m].
[[nodiscard]] inline double suitable_cell(const WheelDef& wheel) {
    if (!wheel.track) return suitable_cell(wheel.shape);
    double radius = wheel.shape.radius;
    for (const TrackWheelDef& part : wheel.track->wheels) radius = std::max(radius, part.radius);
    return detail::whole_millimetres(std::min(wheel.shape.width / 6, radius / 5));
}

/// That of its smallest wheel, or 5 cm if it has none [m].
[[nodiscard]] inline double suitable_cell(const RoverDef& rover) {
    double cell = rover.wheels.empty() ? 0.05 : detail::coarsest_cell;
    for (const WheelDef& wheel : rover.wheels) cell = std::min(cell, suitable_cell(wheel));
    return cell;
}

}  // namespace sulco
