#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/rover/description.hpp"

namespace sulco {

/// A tenth of the radius or a fifth of the width, in whole millimetres from 1 to 50 [m].
[[nodiscard]] inline double suitable_cell(const Wheel& wheel) {
    const double cell = std::min({0.05, wheel.radius / 10, wheel.width / 5});
    return std::max(std::round(cell * 1000), 1.0) / 1000;
}

/// A track spreads its load, so it needs fewer: a sixth of its width or of its largest wheel's radius [m].
[[nodiscard]] inline double suitable_cell(const WheelDef& wheel) {
    if (!wheel.track) return suitable_cell(wheel.shape);
    double radius = wheel.shape.radius;
    for (const TrackWheelDef& part : wheel.track->wheels) radius = std::max(radius, part.radius);
    return suitable_cell(Wheel{.radius = 10 * radius / 6, .width = 5 * wheel.shape.width / 6});
}

/// That of its smallest wheel, or 5 cm if it has none [m].
[[nodiscard]] inline double suitable_cell(const RoverDef& rover) {
    double cell = 0.05;
    for (const WheelDef& wheel : rover.wheels) cell = std::min(cell, suitable_cell(wheel));
    return cell;
}

}  // namespace sulco
