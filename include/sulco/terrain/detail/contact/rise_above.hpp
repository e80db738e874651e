#pragma once
#include <algorithm>
#include <limits>
#include <optional>

#include "sulco/terrain/detail/contact/tile_access.hpp"

// Cheap bounds on the height of the ground, from whole tiles and without their cells.
namespace sulco::detail {

/// A height that no ground in a region passes [m]. Nothing, if it would take sampling to find one.
template <Scalar Real>
[[nodiscard]] std::optional<double> known_top(const Ground<Real>& ground, const Region& region,
                                              const TileCache<UpperBound>& cache) {
    constexpr double rounding = 2e-4;  // [m]
    const TileRange tiles = ground.tiles_in(region);
    const TileKey first = tiles.first, last = tiles.last;
    if (const Plane* plane = ground.base.plane()) {
        const TileKey uphill{plane->slope.x > 0 ? last.x : first.x, plane->slope.y > 0 ? last.y : first.y};
        return ground.base.upper_bound_of(*plane, uphill).top(ground.cell) + ground.grid.top_lift() +
               rounding;
    }
    double top = -max_elevation;
    const bool is_cached = tiles.all_of([&](TileKey key) {
        const UpperBound* bound = cache.find(key);
        if (bound) top = std::max(top, bound->top(ground.cell));
        return bound != nullptr;
    });
    if (!is_cached) return std::nullopt;
    return top + ground.grid.top_lift() + rounding;
}

/// The most that the tiles of a region may rise above a plane [m], or 0. It is the largest double for a
/// region that is off the grid, or wider than the cache.
template <Scalar Real>
[[nodiscard]] double rise_above(const Ground<Real>& ground, const Region& region, const Plane& plane,
                                const CacheAccess<UpperBound>& upper_bounds) {
    constexpr double unknown = std::numeric_limits<double>::max();
    if (!ground.covers(region.lowest) || !ground.covers(region.highest) || !is_finite(plane.height))
        return unknown;
    const TileRange tiles = ground.tiles_in(region);
    const TileKey first = tiles.first, last = tiles.last;
    if (std::max(last.x - first.x, last.y - first.y) >= upper_bounds.cache.side()) return unknown;

    const auto base_rise = [&](TileKey key) {
        const UpperBound bound = TileAccess<Real>(ground, key, upper_bounds).upper_bound();
        const Vec2 steeper = (bound.slope - plane.slope) * ground.cell;
        return bound.over(plane, first_centre(key, ground.cell)) +
               tile_side * (std::max(steeper.x, 0.0) + std::max(steeper.y, 0.0));
    };
    const double top_lift = ground.grid.top_lift();
    if (ground.base.plane()) {
        // Two planes are furthest apart at a corner.
        const double base = std::max(
            {base_rise(first), base_rise(last), base_rise({first.x, last.y}), base_rise({last.x, first.y})});
        if (base + top_lift <= 0) return 0;
    }
    double rise = 0;
    tiles.for_each([&](TileKey key) {
        const double base = base_rise(key);
        if (base + top_lift <= rise) return;
        const Tile<Real>* tile = ground.grid.find(key);
        rise = std::max(rise, base + (tile ? tile->top_lift : Real(0)));
    });
    return rise;
}

/// Whether a shape is sure to stay above the ground through a step, which spares sweeping its path.
/// @param own The box around the shape, in its own frame.
template <Scalar Real>
[[nodiscard]] bool stays_clear(const Ground<Real>& ground, const Bounds& own, const Pose& pose,
                               const Twist& twist, double dt, const CacheAccess<UpperBound>& upper_bounds) {
    const Mat3 axes = glm::mat3_cast(glm::normalize(pose.rotation));
    const Bounds box = own.turned(axes);
    const Vec3 travel = twist.linear * (dt / 2), centre = pose.position + box.centre + travel;
    const TileKey under = ground.tile_at(Vec2(centre));
    const Vec2 slope = TileAccess<Real>(ground, under, upper_bounds).upper_bound().slope;

    // The shape stays above the plane of that slope whose height at the origin is `lowest`.
    const Vec3 up(-slope, 1);
    const double swing = glm::length(twist.angular) * dt * (glm::length(own.centre) + glm::length(own.half));
    const double margin = swing + wall_reach * ground.cell;
    const double lowest = glm::dot(up, centre) - glm::dot(glm::abs(up * axes), own.half) -
                          std::abs(glm::dot(up, travel)) - swing - margin * glm::length(slope);
    const Vec2 half = Vec2(box.half + glm::abs(travel)) + margin;
    return rise_above(ground, {Vec2(centre) - half, Vec2(centre) + half}, {lowest, slope}, upper_bounds) <= 0;
}

}  // namespace sulco::detail
