#pragma once
#include <algorithm>

#include "sulco/rover/detail/part_index.hpp"
#include "sulco/rover/layout.hpp"

namespace sulco::detail {

/// What an engine's body is given in place of the description's. Its weight has to be corrected.
struct SolverMass {
    double mass;   ///< [kg]
    Mat3 inertia;  ///< [kg m²]
};

/// The `least_share` for a rover whose host was given none. A truck's or a track's parts are heavy already,
/// and such a vehicle is judged by how it gathers speed.
[[nodiscard]] inline double default_least_share(const RoverDef& rover) {
    const bool has_tracks =
        std::ranges::any_of(rover.wheels, [](const WheelDef& wheel) { return wheel.track.has_value(); });
    return rover.powertrain || has_tracks ? 0.002 : 0.02;
}

/// An iterative solver converges slowly where a light link carries a heavy body. So a mass or an inertia
/// below `least_share` of the chassis's is raised to that. About a wheel's axle, where it would slow the
/// whole rover, 10% of the rise is enough. A rotor's armature becomes inertia of the body that it turns.
[[nodiscard]] inline SolverMass solver_mass(const MultibodyDef& def, const RoverLayout& layout,
                                            std::size_t index, double least_share) {
    const BodyDef& chassis = def.bodies[layout.chassis];
    const BodyDef& body = def.bodies[index];
    const auto mean_moment = [](const Mat3& tensor) {
        return (tensor[0][0] + tensor[1][1] + tensor[2][2]) / 3;
    };
    const double rise = std::max(least_share * mean_moment(chassis.inertia) - mean_moment(body.inertia), 0.0);
    Mat3 inertia = body.inertia + Mat3(rise + 1e-9);
    if (const auto found = part_index(def.joints, body.name, &JointDef::child)) {
        const JointDef& joint = def.joints[*found];
        const bool is_wheel = std::ranges::any_of(layout.wheels, [&](const WheelMount& wheel) {
            return wheel.body == index || std::ranges::count(wheel.track, index, &TrackWheelMount::body) > 0;
        });
        const Vec3 axis = glm::normalize(joint.axis);
        if (joint.type == JointType::revolute) {
            inertia += (joint.armature - (is_wheel ? 0.9 * rise : 0)) * glm::outerProduct(axis, axis);
        }
    }
    return {std::max({body.mass, least_share * chassis.mass, 1e-6}), inertia};
}

}  // namespace sulco::detail
