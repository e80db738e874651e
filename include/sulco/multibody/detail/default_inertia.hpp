#pragma once
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/multibody/description.hpp"

namespace sulco::detail {

[[nodiscard]] inline bool lacks_inertia(const BodyDef& body) {
    return body.inertia == Mat3(automatic_inertia);
}

/// Gives each body that lacks an inertia that of a box about its centre of mass: a cube as dense as water,
/// stretched to the joints that the body carries.
inline void complete_inertias(MultibodyDef& def) {
    for (BodyDef& body : def.bodies) {
        if (!lacks_inertia(body)) continue;
        constexpr double density = 1000;  // [kg/m³]
        Vec3 size(math::cbrt(body.mass / density));
        for (const JointDef& joint : def.joints) {
            if (joint.parent == body.name)
                size = glm::max(size, 2.0 * glm::abs(joint.frame.position - body.centre_of_mass));
        }
        body.inertia = inertia_matrix(body.mass * moments_of(Box{size}));
    }
}

}  // namespace sulco::detail
