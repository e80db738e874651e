#pragma once
#include <chrono/core/ChFrame.h>

#include "sulco/terrain/terrain.hpp"

namespace sulco {

/// The same vector, as Chrono's type.
[[nodiscard]] inline chrono::ChVector3d to_chrono(const Vec3& v) { return {v.x, v.y, v.z}; }

/// The same pose, as Chrono's frame.
[[nodiscard]] inline chrono::ChFramed to_chrono(const Pose& pose) {
    const Quat& q = pose.rotation;
    return chrono::ChFramed(to_chrono(pose.position), chrono::ChQuaterniond(q.w, q.x, q.y, q.z));
}

/// The same vector, as sulco's type.
[[nodiscard]] inline Vec3 from_chrono(const chrono::ChVector3d& v) { return {v.x(), v.y(), v.z()}; }

/// Chrono's frame, as a pose.
[[nodiscard]] inline Pose from_chrono(const chrono::ChFramed& frame) {
    const chrono::ChQuaterniond& q = frame.GetRot();
    return {from_chrono(frame.GetPos()), quat_wxyz(q.e0(), q.e1(), q.e2(), q.e3())};
}

/// The terrain's gravity, for `ChSystem::SetGravitationalAcceleration`.
template <Scalar Real>
[[nodiscard]] chrono::ChVector3d chrono_gravity(const Terrain<Real>& terrain) {
    return to_chrono(terrain.gravity());
}

}  // namespace sulco
