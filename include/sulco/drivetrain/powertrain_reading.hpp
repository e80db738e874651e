#pragma once
#include "sulco/drivetrain/car_command.hpp"

namespace sulco {

/// A powertrain after its latest step.
struct PowertrainReading {
    double rpm = 0;            ///< Of the engine or the motor; of two motors, the faster.
    double torque = 0;         ///< Its own; of two, the sum. Negative while it brakes [N m].
    double power = 0;          ///< [W]
    int gear = 0;              ///< -1 is reverse and 0 neutral. In a shift, the one that it is going to.
    bool shifting = false;     ///< A change of gear is under way.
    bool low_range = false;    ///< A change that would over-rev the engine waits, and so may `gear`.
    double output_torque = 0;  ///< The sum over the wheels, forward and without their brakes [N m].
    CarCommand command{};      ///< The one that it follows: yours, or that of its driver.
};

}  // namespace sulco
