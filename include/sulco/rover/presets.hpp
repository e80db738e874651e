#pragma once
#include <array>
#include <string_view>

#include "sulco/rover/builders.hpp"
#include "sulco/rover/tracked.hpp"
#include "sulco/rover/trucks.hpp"

namespace sulco {

/// Vehicles that are ready to drive, as descriptions that can be edited.
namespace rovers {

/// NASA's lunar rover, 435 kg: four wheels of 0.25 x 0.30 m with 24 grousers of 20 mm, each steered by up to
/// 30° and driven with 300 N m. Its origin is between the wheels' centres, and its belly 0.17 m above the
/// ground.
///
/// Lift motors hold its double wishbones level. Command `front_left_lower_arm_pivot` and its like to a
/// positive angle to raise the chassis, or to a torque of 0 to ride on the springs.
///
/// Masses and linkages are those of Project Chrono 10's model. Grousers, belly and looks are sulco's own.
[[nodiscard]] RoverDef viper();

/// NASA's Mars rover, 880 kg: six wheels of 0.25 x 0.40 m on a rocker-bogie, with 24 grousers of 7.5 mm and
/// 600 N m each. The corners steer by up to 85°. Its origin is on the ground.
///
/// It follows Project Chrono 10's model, but for its grousers, its looks, its centre of mass (0.95 m up,
/// where Chrono's is on the ground) and its wheels (10 kg, for Chrono's 1.8).
[[nodiscard]] RoverDef curiosity();

/// An army 4x4, 2573 kg: a diesel of 731 N m, a torque converter, three gears and a low range. It has struts,
/// and tyres of 0.47 x 0.32 m at 200 kPa. Its origin is amid its hubs.
///
/// Masses, sizes, engine, converter, gears and brakes are those of Project Chrono 10's model (BSD-3-Clause),
/// and not the maker's. The struts have the rate of Chrono's wishbones under its weight. The rest is sulco's
/// own.
[[nodiscard]] RoverDef hmmwv();

/// A 4x4 pickup, 2200 kg: a petrol engine of 420 N m, a torque converter, five gears and a low range. It has
/// solid axles with anti-roll bars, and tyres of 0.40 x 0.265 m at 240 kPa. Its origin is amid its hubs. All
/// of its figures are sulco's own.
[[nodiscard]] RoverDef pickup();

/// All that `named` knows.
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
