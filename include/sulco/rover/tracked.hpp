#pragma once
#include "sulco/rover/layout.hpp"
#include "sulco/rover/tracked_def.hpp"

namespace sulco {

/// Describes a vehicle on two tracks. Each track is one entry of its `wheels`.
Result<RoverDef> tracked_chassis(const TrackedChassisDef& def = {});

namespace rovers {

/// An armoured carrier of 11.3 t, good for 19 m/s: a diesel, a torque converter, four gears and a steering
/// differential. Each track is 0.38 m wide, with five sprung road wheels over 2.67 m. Its origin is on the
/// ground.
///
/// Masses, sizes, springs, engine and gears are those of Project Chrono's model (BSD-3-Clause). Hull,
/// grousers, tension and steering are sulco's own, as is the final drive of 4: Chrono's 2 could not climb
/// 40%.
[[nodiscard]] RoverDef m113();

/// A robot of 25 kg, good for 2 m/s: two rubber tracks 0.09 m wide, with an electric motor for each. Its
/// origin is on the ground.
[[nodiscard]] RoverDef crawler();

}  // namespace rovers
}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/tracked.hpp"
#endif
