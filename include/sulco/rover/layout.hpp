#pragma once
#include <cstddef>
#include <vector>

#include "sulco/core/result.hpp"
#include "sulco/rover/description.hpp"
#include "sulco/rover/wheel_mount.hpp"

namespace sulco {

/// What driving a rover needs to know of it, in whichever engine.
struct RoverLayout {
    std::vector<WheelMount> wheels{};  ///< In the order of `RoverDef::wheels`.
    Vec2 centre{0.0};  ///< The point that follows a command: amid the unsteered wheels, or else amid all [m].
    std::size_t chassis = 0;  ///< The root body.
    /// How many of the model's colliders roll. They come first: `wheels`, and then the other wheels of
    /// tracks.
    std::size_t rolling_colliders = 0;
    std::vector<std::size_t> outputs{};  ///< The wheel on each output of its powertrain.
};

/// The most colliders that a rover may have.
inline constexpr std::size_t max_colliders = 1024;

/// Finds the wheels in a description, or names its first fault.
Result<RoverLayout> layout_of(const RoverDef& rover);

/// Says so if no wheel has a motor or a powertrain, so that no `DriveCommand` could move the rover.
Result<> require_driven(const RoverLayout& layout);

/// Names a description's first fault. Its shapes are checked by the terrain that they are added to.
Result<> validate(const RoverDef& rover);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/layout.hpp"
#endif
