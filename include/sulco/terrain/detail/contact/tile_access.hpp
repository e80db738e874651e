#pragma once
#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/grid/prefetching.hpp"
#include "sulco/terrain/detail/shape/submerged_bounds.hpp"
#include "sulco/terrain/detail/underside/underside.hpp"

namespace sulco::detail {

/// Reads a tile whether it is awake, asleep or not there, and makes none. What the grid lacks is sampled from
/// the base surface, and only when it is asked for.
template <Scalar Real>
class TileAccess {
public:
    SULCO_INLINE TileAccess(const Ground<Real>& ground, TileKey key,
                            const CacheAccess<UpperBound>& upper_bounds)
        : ground_(ground), key_(key) {
        const Plane* plane = ground.base.plane();
        upper_bound_ = plane ? ground.base.upper_bound_of(*plane, key) : sampled_upper_bound(upper_bounds);
    }

    [[nodiscard]] const UpperBound& upper_bound() const { return upper_bound_; }
    [[nodiscard]] const Rut<Real>& rut() const { return tile_ ? tile_->cells->rut : no_rut<Real>; }
    [[nodiscard]] const Shear<Real>& shear() const { return activity_ ? activity_->shear() : no_shear<Real>; }

    const BaseTile<Real>& base() {
        if (activity_) return activity_->base;
        if (!std::exchange(has_base_, true)) base_ = ground_.base.sample(key_, relief_);
        return base_;
    }

    const Field<SoilIndex>& soils() {
        if (tile_) return tile_->cells->soil;
        if (!std::exchange(has_soils_, true)) ground_.base.sample(key_, soils_);
        return soils_;
    }

    OnlySoil only_soil(const CacheAccess<OnlySoil>& cache) {
        look_up();
        if (tile_) return tile_->only_soil;
        if (const SoilIndex* everywhere = ground_.base.only_soil()) return *everywhere;
        return cache.find_or(key_, [this] { return only_soil_of(soils()); });
    }

    /// Whether any cell lies above or below the base.
    bool is_deformed() {
        look_up();
        if (!tile_ || !tile_->stored) return false;
        const auto lifts = std::as_bytes(std::span(tile_->cells->rut.lift));
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): to take -0 for a rut does no harm.
        return std::memcmp(lifts.data(), no_rut<Real>.lift.data(), lifts.size()) != 0;
    }

    /// Prefetches the lifts, which the search for cells that touch reads.
    void prefetch_window(const Window& window) const {
        for (int y = window.first_y & -square_side; y < window.end_y; y += square_side) {
            for (int x = window.first_x & -square_side; x < window.end_x; x += square_side)
                prefetch(&rut().lift[CellIndex{x, y}.in_tile()]);
        }
    }

    /// Prefetches what the kernel reads of the blocks that were found.
    void prefetch_blocks(std::span<const std::uint8_t> blocks) const {
        if (!activity_) return;
        for (const int block : blocks) prefetch_square(*tile_, block);
    }

    /// The tile as a shape sees it in one sub-step, or nothing if the shape is clear of it. The cells
    /// can be read once it has an overlap.
    [[nodiscard]] SULCO_STAGE std::optional<TileOverlap> overlap(const Geometry& geometry, const Sweep& sweep,
                                                                 const SubStep& sub_step) {
        constexpr double rounding = 1e-4;  // [m]
        const double cell = ground_.cell;
        const Vec2 first = first_centre(key_, cell);
        const double base_top = upper_bound_.top(cell) + rounding;
        if (base_top + ground_.grid.top_lift() < sub_step.lowest.z) return std::nullopt;
        look_up();
        const double top_lift = tile_ ? tile_->top_lift : Real(0);
        const double over_first = upper_bound_.height + top_lift + rounding, top = base_top + top_lift;
        if (top < sub_step.lowest.z) return std::nullopt;

        const Vec3 corner = Vec3(first, over_first) - sub_step.origin;
        const SubmergedBounds part =
            submerged_bounds(geometry, sweep, sub_step, top - sub_step.origin.z, cell);
        const Vec2 low = (part.lowest - Vec2(corner)) / cell;
        const Vec2 high = (part.highest - Vec2(corner)) / cell;
        const auto cells_before = [](double place) {
            return static_cast<int>(std::clamp<double>(place + 1, 0, tile_side));
        };
        const Window window{cells_before(low.x), cells_before(low.y), cells_before(high.x),
                            cells_before(high.y)};
        if (window.first_x >= window.end_x || window.first_y >= window.end_y) return std::nullopt;

        if (std::holds_alternative<Box>(geometry.form) && is_below(geometry.bounds, sub_step.axes, corner))
            return std::nullopt;
        return TileOverlap{Vec2(corner), cell, top - sub_step.origin.z, part.reach, window};
    }

private:
    UpperBound sampled_upper_bound(const CacheAccess<UpperBound>& cache) {
        return cache.find_or(key_, [this] {
            look_up();
            return base().upper_bound;
        });
    }

    void look_up() {
        if (std::exchange(looked_up_, true)) return;
        tile_ = ground_.grid.find(key_);
        activity_ = tile_ ? tile_->activity.get() : nullptr;
    }

    /// Whether the upper bound, which passes through `corner`, stays below the box's lowest face. This keeps
    /// a chassis on a hillside clear of the tiles uphill from its lowest point.
    [[nodiscard]] bool is_below(const Bounds& box, const Mat3& axes, const Vec3& corner) const {
        int face = 0;
        for (int i = 1; i < 3; ++i) face = std::abs(axes[i].z) > std::abs(axes[face].z) ? i : face;
        const Vec3 up = axes[face] * std::copysign(1.0, axes[face].z);
        return UpperBound{glm::dot(up, corner), Vec2(up) + upper_bound_.slope * up.z}.top(ground_.cell) <
               -box.half[face];
    }

    const Ground<Real>& ground_;
    TileKey key_;
    const Tile<Real>* tile_ = nullptr;
    const Activity<Real>* activity_ = nullptr;
    bool looked_up_ = false;
    UpperBound upper_bound_;
    bool has_base_ = false;
    bool has_soils_ = false;
    BaseTile<Real> base_;
    Relief<Real> relief_;
    Field<SoilIndex> soils_;
};

}  // namespace sulco::detail
