#pragma once
#include <array>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/scalar.hpp"

namespace sulco {

using Vec2 = glm::dvec2;  ///< A point or a vector on the ground.
using Vec3 = glm::dvec3;  ///< A point or a vector in space.
using Mat3 = glm::dmat3;  ///< A 3 x 3 matrix, indexed by column and then by row.
using Quat = glm::dquat;  ///< A rotation. Make one with `quat_wxyz` or `rotation_by`.

/// A quaternion from its parts. glm's own constructor changes its argument order with a macro.
[[nodiscard]] inline Quat quat_wxyz(double w, double x, double y, double z) { return {w, Vec3(x, y, z)}; }

/// The rotation by `|turn|` radians about the direction of `turn`.
[[nodiscard]] inline Quat rotation_by(const Vec3& turn) {
    const double angle = glm::length(turn);
    if (angle < 1e-8) return {1.0, 0.5 * turn};
    return {detail::math::cos(angle / 2), turn * (detail::math::sin(angle / 2) / angle)};
}

/// Where a frame is, in its parent's frame.
struct Pose {
    Vec3 position{0.0};             ///< [m]
    Quat rotation{1.0, Vec3(0.0)};  ///< Of unit length.
};

/// How a frame moves, in world axes.
struct Twist {
    Vec3 linear{0.0};   ///< Velocity of the frame's origin [m/s].
    Vec3 angular{0.0};  ///< [rad/s]
};

/// A force and its torque about a frame's origin, in world axes.
struct Wrench {
    Vec3 force{0.0};   ///< [N]
    Vec3 torque{0.0};  ///< [N m]
};

/// `[row][column]`. Indices 0 to 2 are linear (force, velocity) and 3 to 5 angular.
using Mat6 = std::array<std::array<double, 6>, 6>;

/// A point of the pose's frame, in the parent's frame.
[[nodiscard]] inline Vec3 operator*(const Pose& pose, const Vec3& point) {
    return pose.position + pose.rotation * point;
}

/// A child's pose in the frame that its parent's pose is given in.
[[nodiscard]] inline Pose operator*(const Pose& parent, const Pose& child) {
    return {parent * child.position, parent.rotation * child.rotation};
}

/// The parent's pose in the child's frame.
[[nodiscard]] inline Pose inverse(const Pose& pose) {
    const Quat back = glm::conjugate(pose.rotation);
    return {back * -pose.position, back};
}

/// The pose after holding a twist for `seconds`: the origin goes straight while the frame turns about it.
[[nodiscard]] inline Pose advanced(const Pose& pose, const Twist& twist, double seconds) {
    return {pose.position + twist.linear * seconds,
            glm::normalize(rotation_by(twist.angular * seconds) * pose.rotation)};
}

/// The pose a `share` (0 to 1) of the way between two, by the shorter turn.
[[nodiscard]] inline Pose blend(const Pose& from, const Pose& to, double share) {
    return {from.position + (to.position - from.position) * share,
            glm::normalize(glm::slerp(from.rotation, to.rotation, share))};
}

namespace detail {

[[nodiscard]] inline bool is_finite(const Vec3& v) { return is_finite(v.x + v.y + v.z); }
[[nodiscard]] inline bool is_finite(const Twist& twist) { return is_finite(twist.linear + twist.angular); }

/// Finite, with a rotation near enough to unit length to be normalised.
[[nodiscard]] inline bool is_sound(const Pose& pose) {
    const double norm = glm::dot(pose.rotation, pose.rotation);
    return is_finite(pose.position) && is_finite(norm) && norm > 0.5 && norm < 2;
}

}  // namespace detail
}  // namespace sulco
