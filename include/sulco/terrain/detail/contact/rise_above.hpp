#pragma once
#include <algorithm>
#include <limits>
#include <optional>

#include "sulco/terrain/detail/contact/tile_access.hpp"

namespace sulco::detail {

/// A height that no ground in a region passes [m]. Nothing, if it would take sampling to find one.
template <Scalar Real>
[[nodiscard]] std::optional<double> known_top(const Ground<Real>& ground, const Region& region,
                                              const UpperBoundCache& known) {
    constexpr double rounding = 2e-4;  // [m]
    const TileKey first = CellIndex::around(region.lowest / ground.cell).tile();
    const TileKey last = CellIndex::around(region.highest / ground.cell).tile();
    if (const Plane* plane = ground.base.plane()) {
        const TileKey uphill{plane->slope.x > 0 ? last.x : first.x, plane->slope.y > 0 ? last.y : first.y};
        return ground.base.upper_bound_of(*plane, uphill).top(ground.cell) + ground.grid.top_lift() +
               rounding;
    }
    double top = -max_elevation;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const UpperBound* bound = known.find({x, y});
            if (!bound) return std::nullopt;
            top = std::max(top, bound->top(ground.cell));
        }
    }
    return top + ground.grid.top_lift() + rounding;
}

/// The most that the tiles of a region may rise above a plane [m], or 0.
/// @param learning As for `TileAccess`.
template <Scalar Real>
[[nodiscard]] double rise_above(const Ground<Real>& ground, const Region& region, const Plane& plane,
                                const UpperBoundCache& cache, UpperBoundCache* learning) {
    constexpr double unknown = std::numeric_limits<double>::max();
    if (!ground.covers(region.lowest) || !ground.covers(region.highest) || !is_finite(plane.height))
        return unknown;
    const TileKey first = CellIndex::around(region.lowest / ground.cell).tile();
    const TileKey last = CellIndex::around(region.highest / ground.cell).tile();
    if (std::max(last.x - first.x, last.y - first.y) >= cache.side()) return unknown;

    const auto base_rise = [&](TileKey key) {
        const UpperBound bound = TileAccess<Real>(ground, key, cache, learning).upper_bound();
        const Vec2 steeper = (bound.slope - plane.slope) * ground.cell;
        return bound.height - plane.height - glm::dot(plane.slope, first_centre(key, ground.cell)) +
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
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const double base = base_rise({x, y});
            if (base + top_lift <= rise) continue;
            const Tile<Real>* tile = ground.grid.find({x, y});
            rise = std::max(rise, base + (tile ? tile->top_lift : Real(0)));
        }
    }
    return rise;
}

/// Whether a shape is sure to stay above the ground through a step, which spares sweeping its path.
template <Scalar Real>
[[nodiscard]] bool stays_clear(const Ground<Real>& ground, const ContactShape<Real>& shape, const Pose& pose,
                               const Twist& twist, double dt, UpperBoundCache* learning) {
    const UpperBoundCache& known = shape.pending.upper_bounds;
    const Bounds& own = shape.geometry.bounds;
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    const Bounds box = own.turned(axes);
    const Vec3 travel = twist.linear * (dt / 2), centre = pose.position + box.centre + travel;
    const TileKey under = CellIndex::around(Vec2(centre) / ground.cell).tile();
    const Vec2 slope = TileAccess<Real>(ground, under, known, learning).upper_bound().slope;
    const Vec3 up(-slope, 1);
    const double swing = glm::length(twist.angular) * dt * (glm::length(own.centre) + glm::length(own.half));
    const double margin = swing + wall_reach * ground.cell;
    const double lowest = glm::dot(up, centre) - glm::dot(glm::abs(up * axes), own.half) -
                          std::abs(glm::dot(up, travel)) - swing - margin * glm::length(slope);
    const Vec2 half = Vec2(box.half + glm::abs(travel)) + margin;
    return rise_above(ground, {Vec2(centre) - half, Vec2(centre) + half}, {lowest, slope}, known, learning) <=
           0;
}

}  // namespace sulco::detail
