#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>

#include "sulco/rover/layout.hpp"

namespace sulco {

/// How the wheels' motors go about a command's speed.
enum class DriveMode {
    speed,  ///< They hold it at the rim, as far as their torque allows. At 0 they brake.
    dc,     ///< It is their rim speed under no load, and they slow down as the load grows. At 0 they brake.
    coast,  ///< They run free. The wheels still steer.
    brake,  ///< They lock. The wheels still steer.
};

/// The motion that the wheels would give if they did not slip.
struct DriveCommand {
    double speed = 0;      ///< [m/s]. Negative reverses along the same path.
    double curvature = 0;  ///< One over the path's radius, positive to the left [1/m].
    double turn_rate = 0;  ///< Added to `speed x curvature`; alone, it turns on the spot [rad/s].
    double crab = 0;  ///< From the heading to the path, positive to the left [rad]. All wheels must steer.
    DriveMode mode = DriveMode::speed;
};

/// Names the first field that is out of its range.
inline Result<> validate(const DriveCommand& command) {
    return detail::Require()
        .within("speed", command.speed, -1e3, 1e3)
        .within("curvature", command.curvature, -1e3, 1e3)
        .within("turn_rate", command.turn_rate, -1e3, 1e3)
        .finite("crab", command.crab)
        .result();
}

/// What one wheel's motors are to do, each in the sense of its own joint's axis.
struct WheelCommand {
    MotorCommand drive{};
    MotorCommand steering{};
};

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

[[nodiscard]] inline Vec2 direction_at(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// The turn of the steering, to the left, at which a wheel rolls along a motion without sliding sideways.
[[nodiscard]] inline double steering_angle(const WheelMount& wheel, const PlanarMotion& motion) {
    const Vec2 velocity = motion.at(wheel.pivot);
    const double speed = glm::length(velocity);
    if (speed < 1e-9) return 0;
    // A wheel ahead of its pivot, or behind it like a caster, is swung sideways by the turn.
    const double lead = glm::dot(wheel.centre - wheel.pivot, direction_at(wheel.toe));
    const double course = std::atan2(velocity.y, velocity.x) - wheel.toe;
    const double folded = std::remainder(course, std::numbers::pi);
    const double rolling = std::cos(course - folded) * speed;
    const double angle = folded + std::asin(std::clamp(motion.turn_rate * lead / rolling, -1.0, 1.0));
    return std::clamp(angle, wheel.steering_range.lower, wheel.steering_range.upper);
}

}  // namespace detail

/// Ackermann steering for any layout: points a wheel along its own path and spins it to match. A wheel that
/// cannot steer so far, or at all, gets the part of its path that it can roll, which is skid steering.
[[nodiscard]] inline WheelCommand steer(const RoverLayout& layout, const WheelMount& wheel,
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
