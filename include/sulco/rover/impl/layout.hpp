#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/drivetrain/powertrain.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/directions.hpp"
#include "sulco/rover/detail/part_index.hpp"
#include "sulco/rover/detail/track_layout.hpp"
#include "sulco/rover/layout.hpp"

namespace sulco {
namespace detail {

[[nodiscard]] inline bool hangs_from(const MultibodyDef& multibody, std::size_t joint, std::size_t ancestor) {
    const auto above = part_index(multibody.joints, multibody.joints[joint].parent, &JointDef::child);
    return above && (*above == ancestor || hangs_from(multibody, *above, ancestor));
}

inline Result<> mount_steering(const MultibodyDef& multibody, const std::vector<Pose>& rest,
                               const WheelDef& wheel, WheelMount& mount) {
    const auto fault = [&](const char* what) {
        return Error{"steering joint \"" + wheel.steering_joint + "\" " + what};
    };
    mount.steering_joint = part_index(multibody.joints, wheel.steering_joint);
    if (!mount.steering_joint) return fault("does not exist");
    const JointDef& joint = multibody.joints[*mount.steering_joint];
    if (joint.type != JointType::revolute || !joint.motor) return fault("must be revolute and have a motor");
    if (!hangs_from(multibody, mount.joint, *mount.steering_joint)) return fault("does not carry the wheel");

    const Pose& knuckle = rest[*part_index(multibody.bodies, joint.child)];
    const Vec3 axis = knuckle.rotation * glm::normalize(joint.axis);
    if (std::abs(axis.z) < 0.5) return fault("must have an axis within 60 degrees of vertical");
    const double height = (rest[mount.body] * wheel.centre).z - knuckle.position.z;
    mount.pivot = Vec2(knuckle.position + axis * (height / axis.z));
    mount.steering_sign = axis.z > 0 ? 1 : -1;
    const JointLimits range = joint.limits.value_or(JointLimits{-std::numbers::pi, std::numbers::pi});
    mount.steering_range = axis.z > 0 ? range : JointLimits{-range.upper, -range.lower};
    return {};
}

inline Result<WheelMount> mount_wheel(const MultibodyDef& multibody, const std::vector<Pose>& rest,
                                      const WheelDef& wheel) {
    const auto valid = Require()
                           .positive("its radius", wheel.shape.radius)
                           .positive("its width", wheel.shape.width)
                           .finite("its centre", wheel.centre.x + wheel.centre.y + wheel.centre.z)
                           .result();
    if (!valid) return valid.error();
    const auto index = part_index(multibody.joints, wheel.joint);
    if (!index) return Error{"there is no such joint"};
    const JointDef& joint = multibody.joints[*index];
    if (joint.type != JointType::revolute) return Error{"the joint must be revolute"};

    WheelMount mount{.body = *part_index(multibody.bodies, joint.child), .joint = *index};
    const Vec3 axis = glm::normalize(joint.axis);
    const Vec3 axle = rest[mount.body].rotation * axis;
    if (std::abs(axle.z) > 0.866) return Error{"its axle must be within 60 degrees of level"};
    mount.driven = joint.motor.has_value();
    mount.drive_sign = axle.y >= 0 ? 1 : -1;
    mount.hub = {wheel.centre, turn_y_onto(mount.drive_sign * axis)};
    mount.radius = wheel.shape.radius;
    mount.centre = mount.pivot = Vec2(rest[mount.body] * wheel.centre);
    mount.toe = detail::math::atan2(-mount.drive_sign * axle.x, mount.drive_sign * axle.y);
    if (wheel.steering_joint.empty()) return mount;
    if (auto steered = mount_steering(multibody, rest, wheel, mount); !steered) return steered.error();
    return mount;
}

[[nodiscard]] inline Vec2 steering_centre(const std::vector<WheelMount>& wheels) {
    Vec3 all(0.0);  // z counts
    Vec3 unsteered(0.0);
    for (const WheelMount& wheel : wheels) {
        all += Vec3(wheel.centre, 1);
        if (!wheel.steering_joint) unsteered += Vec3(wheel.centre, 1);
    }
    if (wheels.empty()) return Vec2(0.0);
    return {unsteered.z > 0 ? unsteered.x / unsteered.z : all.x / all.z, all.y / all.z};
}

/// Finds the wheel on each output of a rover's powertrain.
inline Result<> mount_outputs(const RoverDef& rover, RoverLayout& layout) {
    if (!rover.powertrain) return {};
    if (auto valid = validate(*rover.powertrain); !valid) return valid;
    for (const PowerAxleDef& axle : rover.powertrain->axles) {
        for (const std::string* joint : {&axle.left, &axle.right}) {
            const auto fault = [&](const char* what) {
                return Error{"the powertrain: axles[" + std::to_string(layout.outputs.size() / 2) +
                             (joint == &axle.left ? "].left" : "].right") + " is \"" + *joint + "\", " +
                             what};
            };
            const auto wheel = part_index(rover.wheels, *joint, &WheelDef::joint);
            if (!wheel) return fault("but must be the joint of a wheel");
            if (layout.wheels[*wheel].driven) return fault("which has a motor of its own");
            if (std::ranges::count(layout.outputs, *wheel) > 0) return fault("which is named twice");
            layout.wheels[*wheel].powered = axle.share > 0;
            layout.outputs.push_back(*wheel);
        }
    }
    return {};
}

inline Result<> validate_attachment(const RoverDef& rover, const std::string& kind, const std::string& body,
                                    const Pose& pose) {
    if (!part_index(rover.multibody.bodies, body)) {
        return Error{"a " + kind + " is on body \"" + body + "\", which does not exist"};
    }
    if (is_sound(pose)) return {};
    return Error{"a " + kind + " of body \"" + body +
                 "\" needs a finite pose with a rotation of unit length"};
}

}  // namespace detail

SULCO_FUNCTION Result<RoverLayout> layout_of(const RoverDef& rover) {
    detail::Require require;
    require.also(validate(rover.multibody))
        .within("the number of colliders", static_cast<double>(rover.colliders.size()), 0, max_colliders);
    if (auto valid = require.result(); !valid) return valid.error();
    for (const ColliderDef& part : rover.colliders) {
        require.also(detail::validate_attachment(rover, "collider", part.body, part.pose));
    }
    for (const VisualDef& part : rover.visuals) {
        require.also(detail::validate_attachment(rover, "visual", part.body, part.visual.pose));
    }
    if (auto valid = require.result(); !valid) return valid.error();

    const std::vector<Pose> rest = rest_poses(rover.multibody);
    RoverLayout layout{.rolling_colliders = rover.wheels.size()};
    for (const WheelDef& wheel : rover.wheels) {
        const std::string context = "the wheel on joint \"" + wheel.joint + "\"";
        if (detail::part_index(rover.wheels, wheel.joint, &WheelDef::joint) != layout.wheels.size()) {
            return Error{context + " is listed twice"};
        }
        auto mount = detail::mount_wheel(rover.multibody, rest, wheel);
        if (!mount) return Error{context + ": " + mount.error().message};
        if (wheel.track) {
            const Result<> mounted = detail::mount_track(rover.multibody, rest, wheel, *mount,
                                                         layout.wheels.size(), layout.rolling_colliders);
            if (!mounted) return Error{context + ": " + mounted.error().message};
        }
        layout.wheels.push_back(*mount);
    }
    if (auto mounted = detail::mount_outputs(rover, layout); !mounted) return mounted.error();
    layout.centre = detail::steering_centre(layout.wheels);
    const auto is_child = [&](std::size_t body) {
        return detail::part_index(rover.multibody.joints, rover.multibody.bodies[body].name,
                                  &JointDef::child);
    };
    while (is_child(layout.chassis)) ++layout.chassis;
    return layout;
}

SULCO_FUNCTION Result<> require_driven(const RoverLayout& layout) {
    if (!layout.outputs.empty() || std::ranges::any_of(layout.wheels, &WheelMount::driven)) return {};
    return Error{"the rover cannot drive: it has no wheel whose joint has a motor"};
}

SULCO_FUNCTION Result<> validate(const RoverDef& rover) {
    if (const auto layout = layout_of(rover); !layout) return layout.error();
    return {};
}

}  // namespace sulco
