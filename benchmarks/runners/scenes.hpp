#pragma once
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "runners/reference_scene.hpp"
#include "sulco/rover/suitable_cell.hpp"

namespace bench {

/// What drives on what, and how.
struct Scene {
    sulco::RoverDef rover;
    sulco::TerrainDef terrain;
    sulco::DriveCommand command;
    double lane_width;            ///< [m]
    bool starts_rolling = false;  ///< At the command's speed.

    /// Lanes are staggered, so that their rovers do not all reach new tiles in the same step. A circle is
    /// centred on the origin.
    [[nodiscard]] sulco::Vec2 start(int lane) const {
        const double radius = command.curvature == 0 ? 0 : 1 / command.curvature;
        return {std::fmod(lane * std::numbers::phi, 1), lane * lane_width - radius};
    }
};

/// Gentle swells. Maps of any size have the same heights where they overlap.
inline sulco::HeightMap rolling_map(double size) {
    constexpr double spacing = 2.5;  // [m]
    const int half = static_cast<int>(size / spacing / 2);
    std::vector<double> swell;
    for (int i = -half; i <= half; ++i) swell.push_back(0.05 * std::sin(i));

    sulco::HeightMap map{2 * half + 1, 2 * half + 1, sulco::Vec2(2 * half * spacing)};
    map.heights.reserve(swell.size() * swell.size());
    for (const double along_y : swell) {
        for (const double along_x : swell) map.heights.push_back(along_x + along_y);
    }
    return map;
}

/// The reference scene. Takes `rover`, `curvature` [1/m], `slope` [degrees], `map` [m] and `classical`.
inline Scene reference_drive(Fields& settings) {
    sulco::TerrainDef terrain = reference::terrain();
    terrain.classical = settings.take("classical", false);
    terrain.surface = sulco::Plane{.slope = {std::tan(sulco::degrees(settings.take("slope", 0.0))), 0}};
    if (const double size = settings.take("map", 0.0); size > 0) terrain.surface = rolling_map(size);
    return {reference::rover(settings), std::move(terrain), reference::command(settings), 2.53};
}

/// A preset as it comes, which holds a speed. Takes `rover`, `soil`, `speed` [m/s], and `cell` [m] in place
/// of the size that suits it.
inline Scene cruise(Fields& settings) {
    const sulco::RoverDef rover = *sulco::rovers::named(settings.take<std::string>("rover", "pickup"));
    return {.rover = rover,
            .terrain = {.soil = *sulco::soils::named(settings.take<std::string>("soil", "dirt_road")),
                        .cell = settings.take("cell", sulco::suitable_cell(rover))},
            .command = {.speed = settings.take("speed", 10.0)},
            .lane_width = 4.03,
            .starts_rolling = true};
}

}  // namespace bench
