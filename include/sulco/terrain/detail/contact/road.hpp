#pragma once
#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "sulco/terrain/detail/contact/tile_access.hpp"
#include "sulco/terrain/detail/grid/queries.hpp"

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
    /// @param learning As for `TileAccess`.
    RoadFinder(const Ground<Real>& ground, const ContactShape<Real>& shape, UpperBoundCache* learning)
        : ground_(ground), known_(shape.pending.upper_bounds), learning_(learning) {}

    /// @param sweep Of one sub-step.
    [[nodiscard]] std::optional<Road> find(const Wheel& wheel, const Sweep& sweep, SoilIndex soil) const {
        const SubStep& end = sweep.sub_steps().back();
        const Vec2 travel = Vec2(sweep.twist.linear) * sweep.seconds;
        const TileKey first = tile_at(sweep.domain.lowest - glm::max(travel, 0.0));
        const TileKey last = tile_at(sweep.domain.highest - glm::min(travel, 0.0));
        constexpr double longest_path = 16;  // [tiles]
        if (glm::length(travel) > longest_path * tile_side * ground_.cell) return std::nullopt;

        const Plane plane = plane_under(wheel, Vec2(end.origin));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (!is_paved({x, y}, soil, plane, wheel.radius / 64)) return std::nullopt;
            }
        }
        const Vec3 normal = glm::normalize(Vec3(-plane.slope, 1));
        const double over = end.origin.z - plane.height - glm::dot(plane.slope, Vec2(end.origin));
        const Road road{normal, over * normal.z, soil};
        return is_in_range(road, wheel, sweep) ? std::optional(road) : std::nullopt;
    }

private:
    [[nodiscard]] TileKey tile_at(Vec2 point) const { return CellIndex::around(point / ground_.cell).tile(); }

    /// The base's tangent plane where the wheel touches it.
    [[nodiscard]] Plane plane_under(const Wheel& wheel, Vec2 hub) const {
        if (const Plane* plane = ground_.base.plane()) return *plane;
        const Vec2 guess = TileAccess<Real>(ground_, tile_at(hub), known_, learning_).upper_bound().slope;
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

    /// Whether a tile is all of one soil, and within `tolerance` of a plane [m].
    [[nodiscard]] bool is_paved(TileKey key, SoilIndex soil, const Plane& plane, double tolerance) const {
        if (!ground_.base.plane()) {
            const UpperBound bound = TileAccess<Real>(ground_, key, known_, learning_).upper_bound();
            const Vec2 tilt = (bound.slope - plane.slope) * (tile_side * ground_.cell / 2);
            const double first =
                bound.height - plane.height - glm::dot(plane.slope, first_centre(key, ground_.cell));
            const double within_cell = glm::length(plane.slope) * ground_.cell;  // The bound clears that too.
            if (bound.roughness > tolerance ||
                std::abs(first + tilt.x + tilt.y) + std::abs(tilt.x) + std::abs(tilt.y) >
                    tolerance + within_cell)
                return false;
        }
        const Tile<Real>* tile = ground_.grid.find(key);
        if (!tile || !tile->stored) return only_soil(key) == soil;
        const auto lifts = std::as_bytes(std::span(tile->cells->rut.lift));
        return tile->one_soil && tile->first_soil == soil &&
               // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): to take -0 for a rut does no harm.
               std::memcmp(lifts.data(), no_rut<Real>.lift.data(), lifts.size()) == 0;
    }

    /// Of the base. Nothing if the tile has several.
    [[nodiscard]] std::optional<SoilIndex> only_soil(TileKey key) const {
        if (const SoilIndex* everywhere = ground_.base.only_soil()) return *everywhere;
        if (const auto* cached = known_.find_soil(key)) return *cached;
        Field<SoilIndex> soils;
        ground_.base.sample(key, soils);
        const auto found = is_one_soil(soils) ? std::optional(soils[0]) : std::nullopt;
        if (learning_) learning_->remember_soil(key, found);
        return found;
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
    const UpperBoundCache& known_;
    UpperBoundCache* learning_;
};

}  // namespace sulco::detail
