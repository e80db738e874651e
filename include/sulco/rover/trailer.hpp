#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/rover/layout.hpp"
#include "sulco/rover/parts.hpp"

namespace sulco {

/// A box on wheels that roll freely, each on a sprung trailing arm, with a drawbar. The default is a utility
/// trailer of half a tonne. Its parts are named as those of `builders.hpp` are.
struct TrailerDef {
    std::string name = "trailer";  ///< Becomes the rover's.
    ChassisDef chassis{.mass = 450, .size = {2.2, 1.3, 0.4}, .centre = {0.2, 0.0, 0.3}};  ///< The box.
    /// What every wheel is like.
    RunningGearDef wheels{.shape = {.radius = 0.33, .width = 0.2}, .mass = 20};
    std::vector<Vec3> axles{{0.0, 0.8, 0.0}};  ///< Each one's left wheel's centre, front to rear [m].
    /// The tip of the drawbar, in the chassis frame [m]. Hitch it there. Unhitched, it rests on the ground.
    Vec3 coupler{2.4, 0.0, 0.15};
    double arm_length = 0.35;  ///< From an arm's pivot back to its wheel [m].
    LinkDef arm{.mass = 5};    ///< Each trailing arm, named as `rear_left_arm` is.
    /// At each wheel [N/m]. Unless given, the chassis sags by a fifth of the arms' length on Earth.
    std::optional<double> stiffness{};
    std::optional<double> damping{};  ///< At each wheel [N s/m]. Unless given, 0.4 of critical.
    double travel = degrees(25);      ///< Of the arms, up and down to their bump stops [rad].
};

/// Describes a trailer, which has no brakes. Its arms lie level under the chassis's weight on Earth.
Result<RoverDef> trailer(const TrailerDef& def = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/trailer.hpp"
#endif
