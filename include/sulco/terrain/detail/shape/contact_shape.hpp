#pragma once
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/soil/detail/tyre_laws.hpp"
#include "sulco/terrain/detail/grid/base_cache.hpp"
#include "sulco/terrain/detail/grid/tile.hpp"
#include "sulco/terrain/detail/shape/geometry.hpp"
#include "sulco/terrain/detail/shape/imprint.hpp"
#include "sulco/terrain/detail/shape/mobilisation.hpp"

namespace sulco::detail {

/// What the laws know of a contact as a whole. They take it from the step before, so that within a step each
/// cell stands alone.
struct ContactHistory {
    Patch patch{};
    double width = 0;   ///< Bekker's b [m]; 0 before the first touch.
    double depth = 0;   ///< To which it is buried [m].
    Vec2 to_tail{0.0};  ///< From the patch's centre to where a rim drops the soil that it carries [m].
    Displacement mobilised{0.0};  ///< See `Mobilisation`.
    LawState law{};
    TyreState tyre{};

    /// What is left of it after a step in the air. The width stays through a bounce, or the soil would change
    /// its modulus at each touch.
    [[nodiscard]] ContactHistory airborne(double dt) const {
        TyreState free{.road_slope = tyre.road_slope, .ring_rise = tyre.ring_rise};
        free.move_ring(0, dt);
        return {.width = width, .tyre = free};
    }
};

/// How one soil meets one shape during a step.
struct ShapeLaws {
    CellLaw<double> soil;
    std::optional<TyreLaw<double>> tyre{};
};

/// Soil that a shape has pushed out and not yet laid down.
struct Spoil {
    double pressed = 0;  ///< Bound for the sides [m³].
    double dug = 0;      ///< Bound for behind it [m³].
    Vec2 path{0.0};      ///< Travelled while it gathered [m].
    double seconds = 0;

    [[nodiscard]] double volume() const { return pressed + dug; }
};

/// What `move` leaves for `commit`.
template <Scalar Real>
struct PendingMove {
    explicit PendingMove(double tiles_across) : upper_bounds(tiles_across), soils(tiles_across) {
        constexpr double most_reserved = 64;
        const auto tiles = static_cast<std::size_t>(std::min(square(tiles_across + 3), most_reserved));
        imprints.reserve(tiles);
        blocks.reserve(tiles * tile_cells / ImprintBlock<Real>::cells);
        near_tiles.reserve(2 * tiles);
    }

    void clear() {
        imprints.clear();
        blocks.clear();
        near_tiles.clear();
        history = {};
    }

    std::vector<Imprint<Real>> imprints;
    std::vector<ImprintBlock<Real>> blocks;
    std::vector<TileKey> near_tiles;  ///< To be kept awake.
    ContactHistory history{};
    Vec2 path{0.0};  ///< That was swept [m].

    // These outlast the move.
    UpperBoundCache upper_bounds;
    TileCache<OnlySoil> soils;
};

/// What a shape does in the next commit.
enum class Status {
    lifted,  ///< Neither moved nor held: it has left the ground.
    moved,   ///< Its `PendingMove` is to be written.
    held,    ///< It keeps the cells of its footprint, with their shear.
    idle,    ///< Lifted, and for so long that another step in the air changes nothing.
};

/// A shape that has been added to a terrain.
template <Scalar Real>
struct ContactShape {
    ContactShape(Geometry ready, double cell)
        : geometry(std::move(ready)), pending(2 * glm::length(geometry.bounds.half) / (cell * tile_side)) {
        footprint.reserve(pending.imprints.capacity());
    }

    /// The history for a step that starts at `position`. It is empty if the shape has been put down out of
    /// reach of its last patch.
    [[nodiscard]] const ContactHistory& history_at(const Vec3& position) const {
        static const ContactHistory none;
        const double reach = glm::length(geometry.bounds.centre) + 2 * glm::length(geometry.bounds.half);
        return history.patch.area == 0 || glm::distance(Vec2(position), history.patch.centre) < reach
                   ? history
                   : none;
    }

    /// The coefficients for the step after `before`, on one soil.
    [[nodiscard]] ShapeLaws laws(const TractionLaw& law, const Material& material,
                                 const ContactHistory& before) const {
        const double width = before.width > 0 ? before.width : geometry.usual_patch_width();
        const Wheel* belted = geometry.belted();  // Its patch is only a part of the belt's.
        ShapeLaws found{law.cell_law(material, geometry.tread, belted ? belted->width : width, before.law)};
        if (const Wheel* wheel = geometry.pneumatic())
            found.tyre = fit_tyre(found.soil, Carcass(*wheel), before.tyre);
        return found;
    }

    /// One that is idle has no cells to keep.
    void hold() {
        if (status != Status::idle) status = Status::held;
    }

    Geometry geometry;
    ContactHistory history{};
    Spoil spoil{};
    std::vector<std::pair<TileKey, CellSet>> footprint;  ///< The cells that it held after the last commit.

    PendingMove<Real> pending;
    Status status = Status::lifted;  ///< For the next commit.
    bool is_rolled = false;          ///< At low detail, where its history lasts although it is never moved.
};

}  // namespace sulco::detail
