#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/rover/layout.hpp"
#include "sulco/rover/parts.hpp"

/// @file
/// Cars and trucks: a sprung chassis with a powertrain. Parts are named as in `builders.hpp`.

namespace sulco {

/// How an axle's wheels are carried.
enum class SuspensionType {
    struts,      ///< Each wheel slides along the chassis's z.
    solid_axle,  ///< One beam carries both, and rises and rolls.
};

/// The springs of one axle. They are preloaded, so that on Earth the truck stands as it is described.
struct SuspensionDef {
    SuspensionType type = SuspensionType::struts;  ///< Struts, or a solid axle.
    double mass = 35;                   ///< Unsprung on each side, without the wheel and its knuckle [kg].
    std::optional<double> stiffness{};  ///< On each side [N/m]. Unless given, its load bounces at 1.5 Hz.
    std::optional<double> damping{};    ///< [N s/m]. Unless given, 0.35 of critical.
    double anti_roll = 0;               ///< A bar's stiffness against the chassis's roll [N m/rad].
    double bump = 0.12;                 ///< Up to the bump stop [m].
    double droop = 0.12;                ///< Down to the rebound stop [m].
    double spring_base = 0.7;           ///< On a solid axle: between its springs, as a share of the track.
};

/// A left wheel and its twin.
struct TruckAxleDef {
    Vec3 wheel{0.0, 0.8, 0.0};   ///< The left wheel's centre [m].
    double max_steering = 0;     ///< Of the inner wheel [rad]. 0 is not steered.
    bool driven = true;          ///< Whether the powertrain turns it.
    SuspensionDef suspension{};  ///< Its springs, dampers and stops.
};

/// A car or a truck: a chassis on sprung axles, with a powertrain. The defaults are a 4x4 with a petrol
/// engine.
struct TruckDef {
    std::string name = "truck";  ///< Becomes the rover's.
    /// The sprung mass.
    ChassisDef chassis{.mass = 1800, .size = {4.4, 1.3, 0.7}, .centre = {0.0, 0.0, 0.3}};
    /// What every wheel is like. `max_torque` is not used.
    RunningGearDef wheels{
        .shape = {.radius = 0.4, .width = 0.265, .tyre = Tyre{}}, .mass = 30, .knuckle_mass = 8};
    /// 2 to 16, from front to rear.
    std::vector<TruckAxleDef> axles{{{1.6, 0.83, 0}, degrees(35)}, {{-1.6, 0.83, 0}}};
    /// It lists either no axles, or one for each of `axles`, whose joints' names are filled in. With none,
    /// the driven axles share the torque equally, the brakes can lock the wheels, and the last axle has the
    /// handbrake.
    PowertrainDef powertrain{};
    double drag_area = 1.4;  ///< The drag coefficient times the frontal area, in air at sea level [m²].
};

/// Of air at sea level and 15 °C [kg/m³].
inline constexpr double air_density = 1.225;

/// Describes a truck. Its joints are `front_left_drive` and `front_left_steering`, with
/// `front_left_suspension` for a strut, or `rear_suspension` and `rear_roll` for a solid axle.
Result<RoverDef> truck(const TruckDef& def = {});

/// The same rover, with this pressure in every tyre that it has [Pa].
[[nodiscard]] RoverDef with_inflation(RoverDef rover, double inflation);

/// The same rover, with the air drag that stops its powertrain at `speed` on level ground [m/s].
/// @param rolling_resistance Of that ground, as a share of the weight on Earth.
Result<RoverDef> with_top_speed(RoverDef rover, double speed, double rolling_resistance = 0.015);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/trucks.hpp"
#endif
