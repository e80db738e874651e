#pragma once
#include <array>
#include <string_view>

#include "sulco/rover/builders.hpp"
#include "sulco/rover/tracked.hpp"
#include "sulco/rover/trucks.hpp"

namespace sulco {

/// All but the pickup have the figures of Project Chrono's models. docs/rovers.md and docs/trucks.md say
/// where they differ.
namespace rovers {

/// NASA's lunar rover, 435 kg: four steered wheels on double wishbones, which lift motors hold level.
[[nodiscard]] RoverDef viper();

/// NASA's Mars rover, 880 kg: six wheels on a rocker-bogie, steered at the corners. Its origin is on the
/// ground.
[[nodiscard]] RoverDef curiosity();

/// An army 4x4, 2573 kg: a diesel, a torque converter and three gears. Its origin is amid its hubs.
[[nodiscard]] RoverDef hmmwv();

/// A 4x4 pickup, 2200 kg: a petrol automatic, on solid axles.
[[nodiscard]] RoverDef pickup();

inline constexpr std::array<std::string_view, 6> names{"viper",  "curiosity", "hmmwv",
                                                       "pickup", "m113",      "crawler"};

/// The preset of that name.
Result<RoverDef> named(std::string_view name);

}  // namespace rovers

/// The same rover with these grousers on every wheel, and no wheel meshes in the soil.
/// @param height Above the rim [m]. 0 means a fifteenth of the radius.
[[nodiscard]] RoverDef with_grousers(RoverDef rover, int count, double height = 0);

/// The same rover on plain cylinders: no grousers, and no wheel meshes in the soil.
[[nodiscard]] RoverDef with_smooth_wheels(RoverDef rover);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/presets.hpp"
#include "sulco/rover/impl/truck_presets.hpp"
#endif
