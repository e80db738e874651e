#pragma once
#include <optional>

#include "sulco/core/flags.hpp"
#include "sulco/drivetrain/car_command.hpp"
#include "sulco/terrain/definition.hpp"

namespace sulco {

/// The conditions of a climb.
struct ClimbDef {
    TerrainDef terrain{};           ///< Its surface is replaced by the slope.
    std::optional<double> speed{};  ///< At the rims [m/s]. Unless given, 2 rad/s of the first wheel.
    double heading = 0;             ///< The way uphill on the terrain's grid, from x toward y [rad].
    double step = 1.0 / 60;         ///< [s]
    bool low_range = false;         ///< For a rover with a powertrain.
    Locks locks = Locks::none;      ///< For a rover with a powertrain.
};

/// Means over a turn of the wheels, once the rear ones run in the ruts of those in front.
struct Climb {
    double slope = 0;    ///< [rad]
    double slip = 1;     ///< 1 less the distance made over that rolled by the driven rims. 1 when stuck.
    double sinkage = 0;  ///< The mean of the wheels [m].
    /// The motors' net work for each metre along the slope [J/m]. Nothing when it is stuck or overturns.
    std::optional<double> energy{};
    Flags flags{};  ///< Trouble in any of its steps.
};

}  // namespace sulco
