#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/soil/detail/slip.hpp"
#include "sulco/terrain/reports.hpp"
#include "sulco/world/reports.hpp"

// The part of telemetry that is the same in every engine.
namespace sulco::detail {

[[nodiscard]] inline double heading_of(const Quat& rotation) {
    const Vec3 forward = rotation * Vec3(1, 0, 0);
    return std::atan2(forward.y, forward.x);
}

/// What follows from the motion of a chassis alone.
/// @param frame The terrain's.
[[nodiscard]] inline Telemetry chassis_telemetry(const Pose& frame, const Pose& pose, const Twist& twist) {
    const Pose on_terrain = inverse(frame) * pose;
    return {pose, twist, on_terrain.position, heading_of(on_terrain.rotation),
            glm::dot(twist.linear, pose.rotation * Vec3(1, 0, 0))};
}

/// A wheel's load, pull, slip and sinkage, from any engine's pose and twist of its hub, whose y is to the
/// left.
[[nodiscard]] inline WheelTelemetry rolling_telemetry(double radius, const Pose& hub, const Twist& twist,
                                                      const Contact& contact, const Vec3& up) {
    const Vec3 axle = hub.rotation * Vec3(0, 1, 0);
    const Vec3 across = glm::cross(axle, contact.force == Vec3(0.0) ? up : contact.normal);
    const Vec3 ahead = across / std::max(glm::length(across), 1e-9);
    return {.load = glm::dot(contact.force, up),
            .pull = glm::dot(contact.force, ahead),
            .slip = slip_between(radius * glm::dot(twist.angular, axle), glm::dot(twist.linear, ahead)),
            .sinkage = contact.sinkage};
}

}  // namespace sulco::detail
