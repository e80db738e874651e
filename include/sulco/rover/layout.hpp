#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/description.hpp"

namespace sulco {

/// Where a wheel is and how it is worked, with every joint at 0. Indices are into the description's lists.
struct WheelMount {
    std::size_t body = 0;
    std::size_t joint = 0;
    std::optional<std::size_t> steering_joint{};  ///< The joint that steers it.
    bool driven = false;
    Pose hub{};                    ///< The wheel's shape in its body's frame, with y to the rover's left.
    double radius = 0;             ///< [m]
    Vec2 centre{0.0};              ///< Seen from above, in the chassis frame [m].
    Vec2 pivot{0.0};               ///< Where the steering axis passes it [m]. `centre` if it does not steer.
    double toe = 0;                ///< From the chassis's x to the way it rolls [rad].
    double drive_sign = 1;         ///< -1 where the joint turns backward as the wheel rolls forward.
    double steering_sign = 1;      ///< -1 where the steering joint's positive way is to the right.
    JointLimits steering_range{};  ///< Positive to the left [rad].
};

/// What driving a rover needs to know of it, in whichever engine.
struct RoverLayout {
    std::vector<WheelMount> wheels{};  ///< In the order of `RoverDef::wheels`.
    Vec2 centre{0.0};  ///< The point that follows a command: amid the unsteered wheels, or else amid all [m].
};

/// The most colliders that a rover may have.
inline constexpr std::size_t max_colliders = 1024;

namespace detail {

/// The first part whose `member` is `name`.
template <class Part>
[[nodiscard]] std::optional<std::size_t> part_index(const std::vector<Part>& parts, std::string_view name,
                                                    std::string Part::*member = &Part::name) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].*member == name) return i;
    }
    return std::nullopt;
}

[[nodiscard]] inline bool hangs_from(const MultibodyDef& multibody, std::size_t joint, std::size_t ancestor) {
    const auto above = part_index(multibody.joints, multibody.joints[joint].parent, &JointDef::child);
    return above && (*above == ancestor || hangs_from(multibody, *above, ancestor));
}

/// The shortest turn that takes y onto a unit vector.
[[nodiscard]] inline Quat turn_y_onto(const Vec3& axis) {
    if (axis.y < -1 + 1e-12) return quat_wxyz(0, 0, 0, 1);
    return glm::normalize(quat_wxyz(1 + axis.y, axis.z, 0, -axis.x));
}

SULCO_SETUP inline Result<> mount_steering(const MultibodyDef& multibody, const std::vector<Pose>& rest,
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

SULCO_SETUP inline Result<WheelMount> mount_wheel(const MultibodyDef& multibody,
                                                  const std::vector<Pose>& rest, const WheelDef& wheel) {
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
    mount.toe = std::atan2(-mount.drive_sign * axle.x, mount.drive_sign * axle.y);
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

SULCO_SETUP inline Result<> validate_attachment(const RoverDef& rover, const std::string& kind,
                                                const std::string& body, const Pose& pose) {
    if (!part_index(rover.multibody.bodies, body)) {
        return Error{"a " + kind + " is on body \"" + body + "\", which does not exist"};
    }
    if (is_sound(pose)) return {};
    return Error{"a " + kind + " of body \"" + body +
                 "\" needs a finite pose with a rotation of unit length"};
}

}  // namespace detail

/// Finds the wheels in a description, or names its first fault.
SULCO_OUT_OF_LINE inline Result<RoverLayout> layout_of(const RoverDef& rover) {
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
    RoverLayout layout;
    for (const WheelDef& wheel : rover.wheels) {
        const std::string context = "the wheel on joint \"" + wheel.joint + "\"";
        if (detail::part_index(rover.wheels, wheel.joint, &WheelDef::joint) != layout.wheels.size()) {
            return Error{context + " is listed twice"};
        }
        const auto mount = detail::mount_wheel(rover.multibody, rest, wheel);
        if (!mount) return Error{context + ": " + mount.error().message};
        layout.wheels.push_back(*mount);
    }
    layout.centre = detail::steering_centre(layout.wheels);
    return layout;
}

/// Names a description's first fault. Its shapes are checked by the terrain that they are added to.
inline Result<> validate(const RoverDef& rover) {
    if (const auto layout = layout_of(rover); !layout) return layout.error();
    return {};
}

}  // namespace sulco
