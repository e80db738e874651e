#pragma once
// Jolt requires its main header first.
#include <Jolt/Jolt.h>

#include "sulco/terrain/terrain.hpp"

namespace sulco {

/// The same vector, rounded to floats.
[[nodiscard]] inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// A place in the world, which keeps its precision where Jolt is built for large worlds.
[[nodiscard]] inline JPH::RVec3 to_jolt_position(const Vec3& v) {
    return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}

/// The same rotation, rounded to floats and normalised.
[[nodiscard]] inline JPH::Quat to_jolt(const Quat& q) {
    return JPH::Quat(JPH::Vec4(to_jolt(Vec3(q.x, q.y, q.z)), static_cast<float>(q.w))).Normalized();
}

/// The same vector, as sulco's type.
[[nodiscard]] inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
/// A position in a large world, with all its precision.
[[nodiscard]] inline Vec3 from_jolt(JPH::DVec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

/// The same rotation, normalised in `double`.
[[nodiscard]] inline Quat from_jolt(JPH::QuatArg q) {
    return glm::normalize(quat_wxyz(q.GetW(), q.GetX(), q.GetY(), q.GetZ()));
}

/// The terrain's gravity, for `PhysicsSystem::SetGravity`.
template <Scalar Real>
[[nodiscard]] JPH::Vec3 jolt_gravity(const Terrain<Real>& terrain) {
    return to_jolt(terrain.gravity());
}

}  // namespace sulco
