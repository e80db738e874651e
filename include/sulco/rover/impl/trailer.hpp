#pragma once
#include <cmath>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/rover/builders.hpp"
#include "sulco/rover/detail/assembly.hpp"
#include "sulco/rover/trailer.hpp"

namespace sulco {
namespace detail {

inline void add_trailing_arm(Assembly& assembly, const TrailerDef& def, std::size_t index, Side side) {
    const double mass = def.chassis.mass / static_cast<double>(2 * def.axles.size());
    const double stiffness = def.stiffness.value_or(mass * gravity::earth / (def.arm_length / 5));
    const AxleDef axle{.wheel = def.axles[index], .driven = false};
    const std::string corner = corner_name(index, def.axles.size(), side);
    const Vec3 hub = assembly.mount(axle, side);
    JointDef& pivot = assembly.add_link(corner + "_arm", "chassis", def.arm, hub + Vec3(def.arm_length, 0, 0),
                                        {0, 1, 0}, {hub});
    pivot.stiffness = stiffness * square(def.arm_length);
    pivot.damping = def.damping.value_or(0.8 * std::sqrt(stiffness * mass)) * square(def.arm_length);
    pivot.rest = -mass * gravity::earth / (stiffness * def.arm_length);
    pivot.limits = JointLimits{-def.travel, def.travel};
    assembly.add_wheel(corner, corner + "_arm", axle, side);
}

/// From under the front of the box. It stops short of the coupler, to be clear of the bumper that it is
/// hitched to.
inline void add_drawbar(RoverDef& rover, const TrailerDef& def) {
    const double radius = def.wheels.shape.radius / 8;
    const Vec3 root = def.chassis.centre + def.chassis.size * Vec3(0.5, 0, -0.5);
    const Vec3 along = glm::normalize(def.coupler - root);
    const Vec3 tip = def.coupler - along * (2 * radius);
    add_solid(rover, "chassis", Capsule{radius, glm::distance(root, tip)},
              {(root + tip) / 2.0, turn_y_onto(along)}, {0.3, 0.31, 0.33});
}

}  // namespace detail

SULCO_FUNCTION Result<RoverDef> trailer(const TrailerDef& def) {
    const double front = def.chassis.centre.x + def.chassis.size.x / 2;
    detail::Require require;
    require.within("the number of axles", static_cast<double>(def.axles.size()), 1, max_axles)
        .positive("the chassis's mass", def.chassis.mass)
        .that(def.coupler.x > front, "the coupler's x", def.coupler.x,
              "ahead of the box, past " + detail::to_text(front))
        .positive("arm_length", def.arm_length)
        .positive("stiffness", def.stiffness.value_or(1))
        .not_negative("damping", def.damping.value_or(0))
        .positive("travel", def.travel);
    for (const Vec3& wheel : def.axles) require.positive("an axle's wheel y", wheel.y);
    if (auto valid = require.result(); !valid) return valid.error();

    detail::Assembly assembly(def.name, def.chassis, def.wheels);
    for (std::size_t i = 0; i < def.axles.size(); ++i) {
        for (const detail::Side side : detail::both_sides) detail::add_trailing_arm(assembly, def, i, side);
    }
    RoverDef rover = assembly.finish();
    detail::add_drawbar(rover, def);
    return rover;
}

}  // namespace sulco
