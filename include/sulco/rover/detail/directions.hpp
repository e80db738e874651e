#pragma once
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/pose.hpp"

namespace sulco::detail {

/// The unit vector at an angle from x toward y.
[[nodiscard]] inline Vec2 direction_at(double angle) { return {math::cos(angle), math::sin(angle)}; }

/// The angle of a frame's x axis, seen from above [rad].
[[nodiscard]] inline double heading_of(const Quat& rotation) {
    const Vec3 forward = rotation * Vec3(1, 0, 0);
    return math::atan2(forward.y, forward.x);
}

/// The shortest turn that takes y onto a unit vector.
[[nodiscard]] inline Quat turn_y_onto(const Vec3& axis) {
    if (axis.y < -1 + 1e-12) return quat_wxyz(0, 0, 0, 1);
    return glm::normalize(quat_wxyz(1 + axis.y, axis.z, 0, -axis.x));
}

}  // namespace sulco::detail
