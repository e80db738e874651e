#pragma once
#include <glm/matrix.hpp>

#include "sulco/core/pose.hpp"
#include "sulco/time/integrators.hpp"

/// @file
/// Lets the integrators turn things: `Motion<Quat, Vec3>`, the same in floats, and `Motion<Pose, Twist>`.
/// Angular velocities are in world axes.

namespace sulco {

/// The sum of two twists, part by part.
[[nodiscard]] inline Twist operator+(const Twist& a, const Twist& b) {
    return {a.linear + b.linear, a.angular + b.angular};
}

/// A twist, scaled.
[[nodiscard]] inline Twist operator*(const Twist& twist, double scale) {
    return {twist.linear * scale, twist.angular * scale};
}

/// Lets the integrators turn a quaternion by a rotation vector.
template <Scalar Real, glm::qualifier Qualifier>
struct PositionSpace<glm::qua<Real, Qualifier>> {
    using Rotation = glm::qua<Real, Qualifier>;   ///< The position.
    using Vector = glm::vec<3, Real, Qualifier>;  ///< Its offsets [rad] and its velocity [rad/s].

    /// The rotation after a further turn, in world axes.
    static Rotation displaced(const Rotation& rotation, const Vector& turn) {
        return glm::normalize(Rotation(rotation_by(Vec3(turn))) * rotation);
    }

    /// The inverse of the exponential map's derivative, to the terms that the fourth order needs.
    static Vector offset_rate(const Vector& turn, const Vector& spin) {
        const Vector twisted = glm::cross(turn, spin);
        return spin - twisted / Real(2) + glm::cross(turn, twisted) / Real(12);
    }
};

/// Lets the integrators move a pose by a twist.
template <>
struct PositionSpace<Pose> {
    /// The pose after holding that twist for a second.
    static Pose displaced(const Pose& pose, const Twist& offset) { return advanced(pose, offset, 1); }
    /// How fast that offset grows, when the displaced pose has this twist.
    static Twist offset_rate(const Twist& offset, const Twist& twist) {
        return {twist.linear, PositionSpace<Quat>::offset_rate(offset.angular, twist.angular)};
    }
};

/// Euler's equations: the angular acceleration [rad/s²] of a rigid body. `inertia` is about its centre of
/// mass and in its own axes; the torque and the result are in world axes.
[[nodiscard]] inline Vec3 angular_acceleration(const Mat3& inertia, const Quat& rotation, const Vec3& spin,
                                               const Vec3& torque = Vec3(0.0)) {
    const Quat to_body = glm::conjugate(rotation);
    const Vec3 own_spin = to_body * spin;
    return rotation * (glm::inverse(inertia) * (to_body * torque - glm::cross(own_spin, inertia * own_spin)));
}

}  // namespace sulco
