#pragma once
#include <algorithm>

/// @file
/// On a prismatic joint, read metres for radians and newtons for newton metres.

namespace sulco {

/// What a motor's target means.
enum class MotorMode {
    torque,    ///< The torque to apply [N m]. 0 lets the joint run free.
    speed,     ///< The speed to hold [rad/s]. 0 is a brake that does not creep.
    position,  ///< The angle to go to and hold [rad].
    dc,        ///< The no-load speed [rad/s], to which torque falls in a line from `max_torque`. 0 brakes.
};

/// What a motor is asked to do. Any motor takes any mode, at any time.
struct MotorCommand {
    MotorMode mode = MotorMode::torque;  ///< What the target means.
    double target = 0;                   ///< A torque, a speed or a position, as `mode` says.
    double max_torque = 1e15;  ///< A limit below the motor's own, for this command: by default, none [N m].

    /// Whether the mode, the target and the limit are the same.
    friend bool operator==(const MotorCommand&, const MotorCommand&) = default;
};

/// A motor on a revolute or prismatic joint.
struct MotorDef {
    double max_torque = 100;  ///< In every mode; a DC motor's stall torque [N m].
    double max_speed = 1e9;  ///< The most that a speed or position command asks for [rad/s]: by default, any.
    double response = 0.05;  ///< The time constant with which a position is approached [s].
    MotorCommand command{};  ///< Until it is given another.
};

/// A torque as a function of a shaft's speed at the end of a step. It falls in a line through zero at
/// `speed`, and is clamped to a range. Every motor mode is such a law, and so are brakes, locks and stops.
///
/// For a solver of impulses, the bounds are `lowest dt` and `highest dt`, and the softness `compliance / dt`.
struct MotorLaw {
    double speed = 0;    ///< [rad/s]
    double lowest = 0;   ///< [N m]
    double highest = 0;  ///< [N m]. Equal to `lowest`, the torque is constant.
    /// The speed given up for each unit of torque [rad/s per N m]. With 0, `speed` is held exactly by
    /// whatever torque in the range that takes.
    double compliance = 0;

    /// The torque on a shaft that would end the step at `free_speed` without it [N m].
    /// @param mobility The speed that the shaft gains in the step for each unit of torque: `dt / inertia`.
    /// It may be 0 if `compliance` is not.
    [[nodiscard]] double torque(double free_speed, double mobility = 0) const {
        return std::clamp((speed - free_speed) / (compliance + mobility), lowest, highest);
    }
};

}  // namespace sulco
