#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/reports.hpp"

namespace sulco::detail {

/// Half the chord of a circle that is cut to a `depth`, as far as its middle [m].
[[nodiscard]] inline double half_chord(double radius, double depth) {
    const double cut = std::clamp(depth, 0.0, radius);
    return std::sqrt(cut * (2 * radius - cut));
}

/// A rim where it comes out of the ground.
struct RimExit {
    Vec3 middle;    ///< Of the shape, from its origin [m].
    Vec3 up;        ///< The ground's normal.
    Vec3 rearward;  ///< Along the ground, the way that the rim turns through the patch.
    double radius;  ///< [m]
    double depth;   ///< Of the rim's lowest point in the soil [m].
};

/// Soil that a rim carries out of its patch leaves where the rim leaves the ground, with the rim's velocity.
/// @param rate [kg/s]
[[nodiscard]] inline ThrownSoil thrown_from(const RimExit& rim, const Vec3& origin, const Twist& twist,
                                            double rate) {
    if (!(rate > 0)) return {};
    const double below = std::clamp(rim.radius - rim.depth, 0.0, rim.radius);
    const Vec3 arm = rim.middle + rim.rearward * half_chord(rim.radius, rim.depth) - rim.up * below;
    return {.rate = rate, .point = origin + arm, .velocity = twist.linear + glm::cross(twist.angular, arm)};
}

}  // namespace sulco::detail
