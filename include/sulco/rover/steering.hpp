#pragma once
#include <optional>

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
    double speed = 0;      ///< At the rims, without grousers [m/s]. Negative reverses along the same path.
    double curvature = 0;  ///< One over the path's radius, positive to the left [1/m].
    double turn_rate = 0;  ///< Added to `speed x curvature`; alone, it turns on the spot [rad/s].
    double crab = 0;  ///< From the heading to the path, positive to the left [rad]. All wheels must steer.
    DriveMode mode = DriveMode::speed;  ///< How the motors go about that speed.
    /// For a rover with a powertrain: its driver holds `CarCommand::steer` at this, and follows no path.
    std::optional<double> steer{};

    /// Whether every field is the same. Repeating a command does not wake a vehicle.
    friend bool operator==(const DriveCommand&, const DriveCommand&) = default;
};

/// Names the first field that is out of its range.
Result<> validate(const DriveCommand& command);

/// What one wheel's motors are to do, each in the sense of its own joint's axis.
struct WheelCommand {
    MotorCommand drive{};     ///< For the joint that it turns on.
    MotorCommand steering{};  ///< For the joint that steers it, if it has one.
};

/// Ackermann steering for any layout: points a wheel along its own path and spins it to match. A wheel that
/// cannot steer so far, or at all, gets the part of its path that it can roll, which is skid steering.
[[nodiscard]] WheelCommand steer(const RoverLayout& layout, const WheelMount& wheel,
                                 const DriveCommand& command);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/steering.hpp"
#endif
