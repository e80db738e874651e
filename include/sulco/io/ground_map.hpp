#pragma once
/// @file
/// The deformed ground as a height map, for `write_height_map`. Needs glm alone.

#include <cmath>
#include <optional>

#include "sulco/core/detail/require.hpp"
#include "sulco/io/detail/map/hole.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco {

/// A rectangle of a terrain, in the terrain's frame.
struct GroundMapDef {
    Vec2 centre{0.0};                 ///< Becomes the map's origin [m].
    Vec2 size{10.0};                  ///< Rounded to a whole number of spacings [m].
    std::optional<double> spacing{};  ///< Between samples [m]. Unless given, the terrain's cell.
};

/// The ground as it is now, with its ruts and berms. Where the terrain's own map has no data, there is a
/// hole.
template <Scalar Real>
Result<HeightMap> sample_ground(const Terrain<Real>& terrain, const GroundMapDef& def) {
    const double spacing = def.spacing.value_or(terrain.cell());
    detail::Require require;
    require.finite("centre", def.centre.x + def.centre.y)
        .positive("size.x", def.size.x)
        .positive("size.y", def.size.y)
        .positive("spacing", spacing);
    const Vec2 samples = glm::max(glm::round(def.size / spacing), 1.0) + 1.0;
    require.within("the number of samples", samples.x * samples.y, 4, max_map_samples);
    if (const auto valid = require.result(); !valid) return valid.error();

    HeightMap map{static_cast<int>(samples.x), static_cast<int>(samples.y), (samples - 1.0) * spacing};
    map.heights.reserve(static_cast<std::size_t>(samples.x * samples.y));
    const Vec2 first = def.centre + map.size * Vec2(-0.5, 0.5);
    for (int row = 0; row < map.rows; ++row) {
        for (int column = 0; column < map.columns; ++column) {
            const GroundPoint point = terrain.ground(first + Vec2(column, -row) * spacing);
            map.heights.push_back(point.mapped ? point.height : detail::hole());
        }
    }
    return map;
}

}  // namespace sulco
