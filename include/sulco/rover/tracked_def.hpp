#pragma once
#include <optional>
#include <string>

#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/rover/parts.hpp"

/// @file
/// What a vehicle on two tracks is built from. Positions are in the chassis frame, and radii reach to the
/// belt's outer face.

namespace sulco {

/// A sprocket or an idler, which turns on the chassis.
struct EndWheelDef {
    double x = 0;         ///< Of its centre, forward [m].
    double z = 0;         ///< Of its centre, up [m].
    double radius = 0.1;  ///< [m]
    double mass = 2;      ///< [kg]
};

/// The wheels that carry the vehicle on each belt, evenly spaced between the sprocket and the idler.
struct RoadWheelsDef {
    int count = 4;            ///< 1 to 30.
    double front = 0.39;      ///< The x of the first [m].
    double rear = -0.39;      ///< The x of the last [m].
    double z = 0;             ///< Standing on level ground, on Earth [m].
    double radius = 0.11;     ///< [m]
    double mass = 2;          ///< Of one wheel [kg].
    double travel = 0.06;     ///< Up and down, to its stops [m]. With 0 they turn on the chassis, unsprung.
    double carrier_mass = 1;  ///< Of what moves up and down with a sprung wheel [kg].
    std::optional<double> stiffness{};  ///< [N/m]. Unless given, the chassis sags by a third of the travel.
    std::optional<double> damping{};    ///< [N s/m]. Unless given, 0.4 of critical.
};

/// What both belts are like.
struct BeltDef {
    double width = 0.15;              ///< [m]
    double mass = 6;                  ///< Of one belt [kg].
    int grousers = 10;                ///< In one turn of the sprocket. With 0 the belt is smooth.
    double grouser_height = 0.012;    ///< [m]
    std::optional<double> tension{};  ///< [N]. Unless given, a tenth of the vehicle's weight on Earth.
    double sag = 0.08;                ///< The most that a span gives way, as a share of its length.
    /// The friction of the belts and their wheels, as a share of the vehicle's weight on Earth.
    double resistance = 0.025;
};

/// A chassis on two tracks. Parts are named after their side: `left_track` is a sprocket, which turns on the
/// joint `left_drive`; `left_idler`; `left_wheel_1` and its joint `left_wheel_1_spring`.
struct TrackedChassisDef {
    std::string name = "tracked_chassis";            ///< Becomes the rover's.
    ChassisDef chassis{.centre = {0.0, 0.0, 0.15}};  ///< The hull.
    double gauge = 0.8;                              ///< Between the middles of the belts [m].
    EndWheelDef sprocket{.x = 0.62, .z = 0.12};      ///< Ahead of the road wheels, or behind them.
    EndWheelDef idler{.x = -0.62, .z = 0.08};        ///< At the other end.
    RoadWheelsDef road_wheels{};                     ///< The wheels that carry it.
    BeltDef belt{};                                  ///< What both belts are like.
    /// It has one axle, whose joints are filled in, and steers by a differential unless told otherwise.
    /// Without it, each sprocket has a motor.
    std::optional<PowertrainDef> powertrain{};
    /// Of each such motor [N m]. Unless given, enough to lift half the vehicle on Earth.
    std::optional<double> max_torque{};
};

}  // namespace sulco
