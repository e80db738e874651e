#pragma once
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "sulco/terrain/detail/contact/tile_access.hpp"

// Rock keeps no rut, and a fast wheel leaves each cell's shear behind within a few steps. So where rock is
// also flat, that wheel needs no grid.
namespace sulco::detail {

/// How much of a contact may come from a road, from 0 to 1. It rises with the part of its patch that a wheel
/// crosses in the step, and does so gradually, so that the force does not jump.
[[nodiscard]] inline double road_share(const Patch& patch, Vec2 travel, double cell) {
    constexpr double least = 0.2, full = 0.3;
    const double length = patch.area > 0 ? std::max(patch.length_along(travel), cell) : 4 * cell;
    return std::clamp((glm::length(travel) / length - least) / (full - least), 0.0, 1.0);
}

/// Looks for a `Road` under the whole path of one wheel.
template <Scalar Real>
class RoadFinder {
public:
    RoadFinder(const Ground<Real>& ground, const BaseCacheAccess& caches)
        : ground_(ground), caches_(caches) {}

    /// @param sweep Of one sub-step.
    [[nodiscard]] std::optional<Road> find(const Wheel& wheel, const Sweep& sweep, SoilIndex soil) const {
        const SubStep& end = sweep.sub_steps().back();
        const Vec2 travel = Vec2(sweep.twist.linear) * sweep.seconds;
        constexpr double longest_path = 16;  // [tiles]
        if (glm::length(travel) > longest_path * tile_side * ground_.cell) return std::nullopt;

        const Plane plane = plane_under(wheel, Vec2(end.origin));
        const TileRange path = ground_.tiles_in(
            {sweep.domain.lowest - glm::max(travel, 0.0), sweep.domain.highest - glm::min(travel, 0.0)});
        if (!path.all_of([&](TileKey key) { return is_paved(key, soil, plane, wheel.radius / 64); }))
            return std::nullopt;
        const Vec3 normal = glm::normalize(Vec3(-plane.slope, 1));
        const double over = end.origin.z - plane.height - glm::dot(plane.slope, Vec2(end.origin));
        const Road road{normal, over * normal.z, soil};
        return is_in_range(road, wheel, sweep) ? std::optional(road) : std::nullopt;
    }

private:
    /// The base's tangent plane where the wheel touches it.
    [[nodiscard]] Plane plane_under(const Wheel& wheel, Vec2 hub) const {
        if (const Plane* plane = ground_.base.plane()) return *plane;
        const Vec2 guess =
            TileAccess<Real>(ground_, ground_.tile_at(hub), caches_.upper_bounds).upper_bound().slope;
        const Vec2 point = hub + guess * (wheel.radius / std::sqrt(1 + glm::dot(guess, guess)));
        const double reach = wheel.radius / 4;
        const auto heights = [&](Vec2 way) {
            return std::pair(ground_.base.height(point - way * reach),
                             ground_.base.height(point + way * reach));
        };
        const auto [west, east] = heights({1, 0});
        const auto [south, north] = heights({0, 1});
        const Vec2 slope = Vec2(east - west, north - south) / (2 * reach);
        return {(west + east + south + north) / 4 - glm::dot(slope, point), slope};
    }

    /// Whether a tile is all of one soil, undeformed, and within `tolerance` of a plane [m].
    [[nodiscard]] bool is_paved(TileKey key, SoilIndex soil, const Plane& plane, double tolerance) const {
        TileAccess<Real> tile(ground_, key, caches_.upper_bounds);
        if (!ground_.base.plane() && strays(tile.upper_bound(), key, plane, tolerance)) return false;
        return tile.only_soil(caches_.soils) == soil && !tile.is_deformed();
    }

    /// Whether the base under a tile's upper bound may be further than `tolerance` from a plane [m].
    [[nodiscard]] bool strays(const UpperBound& bound, TileKey key, const Plane& plane,
                              double tolerance) const {
        const Vec2 tilt = (bound.slope - plane.slope) * (tile_side * ground_.cell / 2);
        const double first = bound.over(plane, first_centre(key, ground_.cell));
        const double within_cell = glm::length(plane.slope) * ground_.cell;  // The bound clears that too.
        return bound.roughness > tolerance ||
               std::abs(first + tilt.x + tilt.y) + std::abs(tilt.x) + std::abs(tilt.y) >
                   tolerance + within_cell;
    }

    /// `RoadPatch` holds for a wheel that stands about upright on a moderate slope, short of a tyre's rim.
    [[nodiscard]] static bool is_in_range(const Road& road, const Wheel& wheel, const Sweep& sweep) {
        const double lean = std::abs(glm::dot(sweep.sub_steps().back().axes[1], road.normal));
        double deepest = wheel.radius / 4;
        if (wheel.tyre) deepest = std::min(deepest, Carcass(wheel).travel - sweep.history.tyre.ring_rise);
        return road.normal.z > 0.85 && lean < least_floor_normal &&
               wheel.radius + lean * wheel.width / 2 - road.distance < deepest;
    }

    const Ground<Real>& ground_;
    BaseCacheAccess caches_;
};

}  // namespace sulco::detail
