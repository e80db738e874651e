#pragma once
#include <algorithm>
#include <cmath>
#include <optional>

#include "sulco/terrain/detail/grid/ground.hpp"

// Reading the deformed ground, in the terrain's frame.
namespace sulco::detail {

/// The lift at a point, blended between the four nearest cells [m].
template <Scalar Real>
[[nodiscard]] double lift_at(const Ground<Real>& ground, Vec2 point) {
    const Vec2 place = point / ground.cell - 0.5;
    const CellIndex corner = CellIndex::around(place);
    const Vec2 share = place - Vec2(corner.x, corner.y);
    const Tile<Real>* corner_tile = ground.grid.find(corner.tile());
    const auto lift = [&](int right, int up) -> double {
        const CellIndex cell{corner.x + right, corner.y + up};
        const Tile<Real>* tile = cell.tile() == corner.tile() ? corner_tile : ground.grid.find(cell.tile());
        return tile ? tile->cells->rut.lift[cell.in_tile()] : 0;
    };
    return glm::mix(glm::mix(lift(0, 0), lift(1, 0), share.x), glm::mix(lift(0, 1), lift(1, 1), share.x),
                    share.y);
}

template <Scalar Real>
[[nodiscard]] double height_at(const Ground<Real>& ground, Vec2 point) {
    return ground.covers(point) ? ground.base.height(point) + lift_at(ground, point) : 0;
}

/// The ground must cover the point.
template <Scalar Real>
[[nodiscard]] SoilIndex soil_at(const Ground<Real>& ground, Vec2 point) {
    const CellIndex cell = ground.cell_at(point);
    const Tile<Real>* tile = ground.grid.find(cell.tile());
    return tile ? tile->soil_of(cell.in_tile())
                : ground.base.soil((Vec2(cell.x, cell.y) + 0.5) * ground.cell);
}

template <Scalar Real>
[[nodiscard]] double wetness_at(const Ground<Real>& ground, Vec2 point) {
    const CellIndex cell = ground.cell_at(point);
    const Tile<Real>* tile = ground.grid.find(cell.tile());
    return tile && !tile->is_dry ? wetness_of(tile->cells->wetness[cell.in_tile()]) : 0;
}

template <Scalar Real>
[[nodiscard]] GroundPoint ground_at(const Ground<Real>& ground, Vec2 point) {
    if (!ground.covers(point)) return {.mapped = false};
    const auto rise = [&](Vec2 way) {
        return height_at(ground, point + way * (ground.cell / 2)) -
               height_at(ground, point - way * (ground.cell / 2));
    };
    const double base = ground.base.height(point);
    return {.height = base + lift_at(ground, point),
            .base = base,
            .normal = glm::normalize(Vec3(-rise({1, 0}), -rise({0, 1}), ground.cell)),
            .soil = soil_at(ground, point),
            .mapped = ground.base.is_mapped(point),
            .wetness = wetness_at(ground, point)};
}

template <Scalar Real>
void view_tile(const Ground<Real>& ground, TileKey key, TileView& view) {
    Relief<double> storage;
    const BaseTile<double> base = ground.base.sample(key, storage);
    const Tile<Real>* tile = ground.grid.find(key);
    Field<SoilIndex> soils;
    if (tile) {
        soils = tile->cells->soil;
    } else {
        ground.base.sample(key, soils);
    }
    for (int place = 0; place < tile_cells; ++place) {
        const int cell = cell_from_rows(place);
        const double lift = tile ? tile->cells->rut.lift[cell] : 0;
        view.height[place] = base.datum + base.relief->height[cell] + lift;
        view.lift[place] = static_cast<float>(lift);
        view.compaction[place] = tile ? static_cast<float>(tile->cells->rut.compaction[cell]) : 0;
        view.soil[place] = soils[cell];
    }
}

/// How far along a unit direction the ray first meets the ground [m]. It marches as far as the gap below it
/// allows on a slope of 4, and by half a cell at the least, and then bisects.
template <Scalar Real>
[[nodiscard]] std::optional<double> ray_distance(const Ground<Real>& ground, const Vec3& origin,
                                                 const Vec3& direction, double reach) {
    constexpr double steepest_ground = 4;
    const auto gap_at = [&](double distance) {
        const Vec3 point = origin + direction * distance;
        return point.z - height_at(ground, Vec2(point));
    };
    const double closing = std::abs(direction.z) + steepest_ground * glm::length(Vec2(direction));
    double clear = 0;
    double distance = 0;
    for (double gap = gap_at(0); gap > 0; gap = gap_at(distance)) {
        if (distance >= reach) return std::nullopt;
        clear = distance;
        distance = std::min(reach, distance + std::max(gap / closing, ground.cell / 2));
    }
    for (int halving = 0; halving < 40 && distance - clear > 1e-7; ++halving) {
        const double middle = (clear + distance) / 2;
        (gap_at(middle) > 0 ? clear : distance) = middle;
    }
    return distance;
}

}  // namespace sulco::detail
