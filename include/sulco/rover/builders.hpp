#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/rover/layout.hpp"
#include "sulco/rover/parts.hpp"

/// @file
/// Common suspensions as descriptions, which can be edited further. Axles are listed from front to rear. A
/// wheel's parts are named after its corner: `front_left_wheel`, `front_left_drive`, `front_left_steering`.

namespace sulco {

/// Wheels fixed to the chassis, with no suspension.
struct RigidChassisDef {
    std::string name = "rigid_chassis";  ///< Becomes the rover's.
    ChassisDef chassis{};                ///< The main body.
    RunningGearDef wheels{};             ///< What every wheel is like.
    /// 1 to 16, from front to rear.
    std::vector<AxleDef> axles{{.wheel = {0.4, 0.5, 0}}, {.wheel = {-0.4, 0.5, 0}}};
};

/// Each wheel on an upright between two equal, parallel arms, with a spring across their diagonal.
struct DoubleWishboneDef {
    std::string name = "double_wishbone";  ///< Becomes the rover's.
    ChassisDef chassis{};                  ///< The main body.
    RunningGearDef wheels{};               ///< What every wheel is like.
    /// 1 to 16, from front to rear.
    std::vector<AxleDef> axles{{{0.6, 0.7, 0}, degrees(35)}, {{-0.6, 0.7, 0}}};
    double pivot_y = 0.3;      ///< From the centre line to the arms' pivots [m].
    double arm_length = 0.27;  ///< [m]
    double arm_spacing = 0.2;  ///< From the lower arm up to the upper, with the wheel's centre halfway [m].
    /// [N/m]. Unless given, the chassis sags by a tenth of the arms' length on Earth.
    std::optional<double> stiffness{};
    std::optional<double> damping{};  ///< [N s/m]. Unless given, 0.7 of critical.
    LinkDef upper_arm{};              ///< Its centre of mass has its x and z from the wheel's centre.
    LinkDef lower_arm{};              ///< Its centre of mass has its x and z from the wheel's centre.
    LinkDef upright{};                ///< Joins the arms' tips. Its centre of mass is given as theirs are.
    std::optional<MotorDef> lift{};   ///< On each lower arm's pivot. A positive angle raises the chassis.
    double travel = degrees(45);      ///< Of the arms, up and down to their bump stops [rad].
};

/// A rocker on each side, and a differential that keeps the chassis at their mean pitch. With two axles the
/// rockers carry the wheels; with three, the rear two share a bogie; with four, so do the front two.
struct RockerBogieDef {
    std::string name = "rocker_bogie";               ///< Becomes the rover's.
    ChassisDef chassis{.centre = {0.0, 0.0, 0.35}};  ///< The main body.
    RunningGearDef wheels{.knuckle_height = 0.32};   ///< What every wheel is like.
    /// 2 to 4, from front to rear.
    std::vector<AxleDef> axles{{{0.8, 0.6, 0}, degrees(85)}, {{0, 0.6, 0}}, {{-0.8, 0.6, 0}, degrees(85)}};
    Vec3 rocker_pivot{0.0, 0.33, 0.4};  ///< The left one's, in the chassis frame [m].
    std::vector<Vec3> bogie_pivots{};   ///< Front to rear [m]. Unless given, midway between their wheels.
    LinkDef rocker{};                   ///< The link on each side that turns on the chassis.
    LinkDef bogie{};                    ///< A link that turns on a rocker, and carries two wheels.
    double travel = degrees(45);        ///< Of rockers and bogies, to either side [rad].
};

/// The most axles that `rigid_chassis` and `double_wishbone` take.
inline constexpr int max_axles = 16;

/// Describes a rover without suspension. Its bodies are `chassis`, `front_left_wheel` and, where that steers,
/// `front_left_knuckle`. Their joints are `front_left_drive` and `front_left_steering`. Other corners are
/// `middle_left` (`middle_1_left` where there are several), `rear_right` and so on.
Result<RoverDef> rigid_chassis(const RigidChassisDef& def = {});
/// Describes a rover on wishbones. It adds the bodies `front_left_upper_arm`, `front_left_lower_arm` and
/// `front_left_upright` to those of `rigid_chassis`. Each has a joint of its name and `_pivot`.
Result<RoverDef> double_wishbone(const DoubleWishboneDef& def = {});
/// Describes a rover on rockers. It adds the bodies `left_rocker` and `left_bogie`, or with four axles
/// `front_left_bogie` and `rear_left_bogie`, to those of `rigid_chassis`. Each has a joint of its name and
/// `_pivot`.
Result<RoverDef> rocker_bogie(const RockerBogieDef& def = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/builders.hpp"
#endif
