#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/rover/detail/directions.hpp"
#include "sulco/rover/steering.hpp"

namespace sulco {
namespace detail {

/// A rigid motion of the plane.
struct PlanarMotion {
    Vec2 centre;
    Vec2 velocity;  ///< Of `centre`.
    double turn_rate;

    [[nodiscard]] Vec2 at(const Vec2& point) const {
        return velocity + turn_rate * Vec2(centre.y - point.y, point.x - centre.x);
    }
};

/// The turn of the steering, to the left, at which a wheel rolls along a motion without sliding sideways.
[[nodiscard]] inline double steering_angle(const WheelMount& wheel, const PlanarMotion& motion) {
    const Vec2 velocity = motion.at(wheel.pivot);
    const double speed = glm::length(velocity);
    if (speed < 1e-9) return 0;
    // A wheel ahead of its pivot, or behind it like a caster, is swung sideways by the turn.
    const double lead = glm::dot(wheel.centre - wheel.pivot, direction_at(wheel.toe));
    const double course = detail::math::atan2(velocity.y, velocity.x) - wheel.toe;
    const double folded = std::remainder(course, std::numbers::pi);
    const double rolling = detail::math::cos(course - folded) * speed;
    const double angle =
        folded + detail::math::asin(std::clamp(motion.turn_rate * lead / rolling, -1.0, 1.0));
    return std::clamp(angle, wheel.steering_range.lower, wheel.steering_range.upper);
}

}  // namespace detail

SULCO_FUNCTION Result<> validate(const DriveCommand& command) {
    return detail::Require()
        .within("speed", command.speed, -1e3, 1e3)
        .within("curvature", command.curvature, -1e3, 1e3)
        .within("turn_rate", command.turn_rate, -1e3, 1e3)
        .finite("crab", command.crab)
        .within("mode", static_cast<int>(command.mode), 0, static_cast<int>(DriveMode::brake))
        .within("steer", command.steer.value_or(0), -1, 1)
        .result();
}

SULCO_FUNCTION WheelCommand steer(const RoverLayout& layout, const WheelMount& wheel,
                                  const DriveCommand& command) {
    const auto motion_at = [&](double speed) {
        return detail::PlanarMotion{layout.centre, speed * detail::direction_at(command.crab),
                                    speed * command.curvature + command.turn_rate};
    };
    // Standing still, the wheels point the way that they will go.
    const bool standing = command.speed == 0 && command.turn_rate == 0;
    const double angle =
        wheel.steering_joint ? detail::steering_angle(wheel, motion_at(standing ? 1 : command.speed)) : 0;
    const Vec2 arm(rotation_by({0, 0, angle}) * Vec3(wheel.centre - wheel.pivot, 0));
    const double rim =
        glm::dot(motion_at(command.speed).at(wheel.pivot + arm), detail::direction_at(wheel.toe + angle));

    MotorCommand drive{MotorMode::speed, wheel.drive_sign * rim / wheel.radius};
    if (command.mode == DriveMode::dc) drive.mode = MotorMode::dc;
    if (command.mode == DriveMode::coast) drive = {MotorMode::torque, 0};
    if (command.mode == DriveMode::brake) drive.target = 0;
    return {drive, {MotorMode::position, wheel.steering_sign * angle}};
}

}  // namespace sulco
