#pragma once
#include <optional>

#include "sulco/core/shapes.hpp"

/// @file
/// What the builders of `builders.hpp` have in common. Positions are in the chassis frame and on the left
/// side; the right side is their mirror image.

namespace sulco {

/// The main body: a box, which is drawn and which meets the soil when the rover bottoms out.
struct ChassisDef {
    double mass = 100;                     ///< [kg]
    Vec3 size{1.2, 0.6, 0.3};              ///< [m]
    Vec3 centre{0.0, 0.0, 0.2};            ///< Of the box [m].
    std::optional<Vec3> centre_of_mass{};  ///< [m]. Unless given, the box's centre.
    std::optional<Vec3> inertia{};         ///< About x, y and z [kg m²]. Unless given, the solid box's.
};

/// A left wheel and its twin.
struct AxleDef {
    Vec3 wheel{0.0, 0.5, 0.0};  ///< The left wheel's centre [m].
    double max_steering = 0;    ///< To either side [rad]. 0 is not steered.
    bool driven = true;         ///< Whether its wheels have motors.
};

/// What every wheel of a rover is like.
struct RunningGearDef {
    Wheel shape{};                  ///< Its size, and its grousers or tyre.
    double mass = 5;                ///< Of one wheel [kg].
    std::optional<Vec3> inertia{};  ///< About x, y and z [kg m²]. Unless given, a thick ring's.
    /// Of its motor [N m]. Unless given, enough to lift its share of the rover on Earth.
    std::optional<double> max_torque{};
    double knuckle_mass = 1;      ///< Of the link that steers a wheel [kg].
    double knuckle_height = 0;    ///< Of the steering joint, above the wheel's centre [m].
    double steering_speed = 1.5;  ///< [rad/s]
};

/// A link of a suspension. Its struts are drawn, and meet the soil.
struct LinkDef {
    double mass = 2;                       ///< [kg]
    std::optional<Vec3> centre_of_mass{};  ///< [m]. Unless given, that of the struts it is drawn with.
    std::optional<Vec3> inertia{};         ///< About x, y and z [kg m²]. Unless given, those struts'.
};

}  // namespace sulco
