#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/drivetrain/motor.hpp"

namespace sulco::detail {

/// What a motor at `position` [rad] does under a command, through a step of `dt` seconds.
[[nodiscard]] inline MotorLaw motor_law(const MotorDef& motor, const MotorCommand& command, double position,
                                        double dt) {
    const double most = std::min(motor.max_torque, command.max_torque);
    double speed = command.target;
    if (command.mode == MotorMode::torque) {
        const double torque = std::clamp(command.target, -most, most);
        return {.lowest = torque, .highest = torque};
    }
    if (command.mode == MotorMode::dc && std::abs(speed) > 1e-9 && most > 0)
        return {speed, -most, most, std::abs(speed) / motor.max_torque};
    if (command.mode == MotorMode::position) {
        const double gap = command.target - position;
        const double share = motor.response > 0 ? -math::expm1(-dt / motor.response) : 1;
        speed = std::abs(gap) < 1e-10 ? 0 : gap * share / dt;
    }
    return {std::clamp(speed, -motor.max_speed, motor.max_speed), -most, most};
}

}  // namespace sulco::detail
