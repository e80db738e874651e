#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/detail/shape/sweep.hpp"

// A wheel *runs true* when it moves along its own plane, so that its sides push no soil.
namespace sulco::detail {

/// The box around the part of a shape that can meet the soil, from its origin, and how far outside its
/// outline the soil can matter [m].
struct SubmergedBounds {
    Vec2 lowest, highest;
    double reach;
};

/// A belt that goes on to both sides of its wheel, and runs true, has no wall to push with.
[[nodiscard]] inline SubmergedBounds belt_bounds(const Geometry& geometry, const Sweep& sweep,
                                                 const SubStep& sub_step, double cell) {
    const Displacement& loaded = sweep.mobilised.share;
    const bool has_ends = geometry.spans.ahead == Vec3(0.0) || geometry.spans.behind == Vec3(0.0);
    const double sideways = std::abs(glm::dot(Vec2(loaded), Vec2(sub_step.axes[1]))) + std::abs(loaded.w);
    const bool runs_true =
        !has_ends && std::abs(sub_step.axes[1].z) < least_floor_normal && sideways <= least_wall_angle;
    const double spared = runs_true ? (wall_reach - 1) * cell : 0;
    return {Vec2(sub_step.lowest - sub_step.origin) + spared,
            Vec2(sub_step.highest - sub_step.origin) - spared, (runs_true ? 0.5 : wall_reach) * cell};
}

/// A wheel that stands in ground no higher than `top` meets it along a short chord. If it also runs true, it
/// has no wall to push with.
[[nodiscard]] inline SubmergedBounds submerged_bounds(const Geometry& geometry, const Sweep& sweep,
                                                      const SubStep& sub_step, double top, double cell) {
    if (sweep.belted) return belt_bounds(geometry, sweep, sub_step, cell);
    const Vec3& axle = sub_step.axes[1];
    const auto* wheel = std::get_if<Wheel>(&geometry.form);
    const double tilt = std::abs(axle.z);
    const double clear = wheel ? -top - tilt * (wheel->width / 2 + wall_reach * cell) : 0;
    if (clear <= 0 || tilt > least_floor_normal)
        return {Vec2(sub_step.lowest - sub_step.origin), Vec2(sub_step.highest - sub_step.origin),
                wall_reach * cell};

    const double chord = std::sqrt(std::max(0.0, square(wheel->radius) - square(clear)));
    const Vec2 side = sub_step.side;
    const Vec2 ahead(side.y, -side.x);
    const Displacement& loaded = sweep.mobilised.share;
    const double sideways =
        std::abs(glm::dot(Vec2(loaded), side)) + std::abs(loaded.w) * chord / sweep.mobilised.size;
    const bool runs_true = chord < wheel->radius - cell && sideways <= least_wall_angle;
    const double reach = (runs_true ? 0.5 : wall_reach) * cell;
    const Vec2 half = cell / 2 + glm::abs(ahead) * chord +
                      glm::abs(side) * (wheel->width / 2 + tilt * wheel->radius + reach);
    return {-half, half, reach};
}

}  // namespace sulco::detail
