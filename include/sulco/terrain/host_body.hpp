#pragma once
#include "sulco/core/inertia.hpp"
#include "sulco/core/pose.hpp"

namespace sulco {

/// A rigid body of the host's engine, at the start of a step.
struct HostBody {
    Pose pose{};        ///< Of its centre of mass, in the world.
    Twist twist{};      ///< Of its centre of mass, in the world.
    double mass = 1;    ///< [kg], above 0.
    Mat3 inertia{1.0};  ///< About its centre of mass, in its own axes [kg m²]. See `inertia_of`.
};

/// Ground that is the host's and not the terrain's: a bridge, a ramp, a floor. It counts as a rigid plane.
struct HostContact {
    Vec3 point{0.0};             ///< Any point of it near the wheel, in the world [m].
    Vec3 normal{0.0, 0.0, 1.0};  ///< Out of it, in the world.
    double friction = 0.8;       ///< Coulomb's coefficient [-], 0 or more.
    Vec3 velocity{0.0};          ///< Of that point, on a lift or a ferry [m/s].
};

namespace detail {

[[nodiscard]] inline bool is_sound(const HostBody& body) {
    const Mat3& inertia = body.inertia;
    return is_sound(body.pose) && is_finite(body.twist) &&
           is_finite(inertia[0] + inertia[1] + inertia[2] + body.mass) && body.mass > 0 && inertia[0].x > 0 &&
           inertia[0].x * inertia[1].y > inertia[0].y * inertia[1].x && glm::determinant(inertia) > 0;
}

[[nodiscard]] inline Mat3 world_inertia(const HostBody& body) {
    const Mat3 axes = glm::mat3_cast(glm::normalize(body.pose.rotation));
    return axes * body.inertia * glm::transpose(axes);
}

}  // namespace detail
}  // namespace sulco
