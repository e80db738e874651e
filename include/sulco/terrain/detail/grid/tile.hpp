#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/terrain/detail/grid/cells.hpp"

namespace sulco::detail {

/// The grid reaches this many cells from the origin, which leaves an index room to spare.
inline constexpr double max_cell_index = 1e9;

/// A rectangle of tiles, with both corners in it. It is empty where `last` comes before `first`.
struct TileRange {
    TileKey first, last;

    /// Row after row, as far as the first for which it does not hold.
    [[nodiscard]] bool all_of(const std::predicate<TileKey> auto& holds) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (!holds(TileKey{x, y})) return false;
            }
        }
        return true;
    }

    /// Row after row.
    void for_each(const std::invocable<TileKey> auto& visit) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(TileKey{x, y});
        }
    }
};

/// The centre of a tile's first cell [m].
[[nodiscard]] inline Vec2 first_centre(TileKey key, double cell) {
    return (Vec2(key.x, key.y) * static_cast<double>(tile_side) + 0.5) * cell;
}

/// From the centre of a tile's first cell to that of another [cells].
[[nodiscard]] inline Vec2 centre_of(int cell) { return {CellIndex::of(cell).x, CellIndex::of(cell).y}; }

/// A plane that the base surface of one tile stays below.
struct UpperBound {
    double height = 0;  ///< Over the first cell [m].
    Vec2 slope{0.0};
    double roughness = 0;  ///< How far the base strays from a plane of that slope through its first cell [m].

    /// How far it is above a plane at `first`, the centre of the tile's first cell [m].
    [[nodiscard]] double over(const Plane& plane, Vec2 first) const {
        return height - plane.height - glm::dot(plane.slope, first);
    }

    /// Its greatest height over any cell [m].
    [[nodiscard]] double top(double cell) const {
        return height + (std::max(slope.x, 0.0) + std::max(slope.y, 0.0)) * (tile_side - 1) * cell;
    }
};

/// The heights of a tile's untouched ground above its datum, so that floats stay fine at any elevation [m].
template <Scalar Real>
struct alignas(64) Relief {
    Field<Real> height;
    Field<Real> sampled;  ///< At the points of sample_points.hpp.
};

/// The untouched ground of one tile.
template <Scalar Real>
struct BaseTile {
    double datum;  ///< [m]
    UpperBound upper_bound;
    const Relief<Real>* relief;
};

/// What contact reads and changes in the soil.
template <Scalar Real>
struct alignas(64) Rut {
    Field<Real> lift;        ///< The unloaded surface, above the base [m].
    Field<Real> compaction;  ///< Plastic sinkage [m]: the soil yields again at Bekker's pressure for it.
    /// Bulldozed soil on top, which alone can slump [m]. It is negative by what a rim has swept away and
    /// nothing has put back.
    Field<Real> loose;
};

/// The share of its strength that each cell's shear has reached, as a vector no longer than 1.
template <Scalar Real>
struct alignas(64) Shear {
    Field<Real> x, y, z;
};

template <Scalar Real>
inline constexpr Rut<Real> no_rut{};
template <Scalar Real>
inline constexpr Shear<Real> no_shear{};

/// A wetness from 0 to 1, in 255 steps.
using StoredWetness = std::uint8_t;

[[nodiscard]] inline double wetness_of(StoredWetness stored) { return stored / 255.0; }
[[nodiscard]] inline StoredWetness stored_wetness(double wetness) {
    return static_cast<StoredWetness>(std::lround(255 * wetness));
}

/// What the ground remembers of a tile.
template <Scalar Real>
struct Cells {
    Rut<Real> rut;
    Field<SoilIndex> soil;
    Field<StoredWetness> wetness;
};

/// A tile's soil, or nothing if it has several.
using OnlySoil = std::optional<SoilIndex>;

[[nodiscard]] inline OnlySoil only_soil_of(const Field<SoilIndex>& soils) {
    return std::equal(soils.begin() + 1, soils.end(), soils.begin()) ? OnlySoil(soils[0]) : std::nullopt;
}

template <Scalar Real>
struct Imprint;

/// The bulk of an `Activity`: its values for each cell.
template <Scalar Real>
struct ActivityFields {
    Shear<Real> shear;
    Relief<Real> relief;  ///< Unless the base is a plane.
};

/// What a tile needs only while something happens on it. Each pass of a commit reads this for every awake
/// tile, so its fields lie elsewhere, and many of these share a page of memory.
template <Scalar Real>
struct Activity {
    CellSet held;                  ///< Touched at the end of the last step. Only these have shear.
    CellSet held_still;            ///< Under shapes that are held still, during a commit.
    CellSet unsettled;             ///< To be looked at in the next round of slumping.
    CellSet slumping;              ///< Being looked at in this round.
    Imprint<Real>* first_imprint;  ///< A list, during a commit.
    BaseTile<Real> base;
    std::unique_ptr<ActivityFields<Real>> fields;

    [[nodiscard]] Shear<Real>& shear() const { return fields->shear; }

    /// Whether it holds state that the next step needs, so that the tile can neither sleep nor be forgotten.
    [[nodiscard]] bool is_busy() const { return held.any() || unsettled.any(); }
};

/// A tile as it was at a checkpoint.
template <Scalar Real>
struct TileImage {
    Cells<Real> cells;  ///< This, `top_lift` and `older` mean something only if it was `stored`.
    TileKey key;
    bool stored;
    Real top_lift;
    std::optional<TileKey> older;  ///< The tile before it by age.
};

template <Scalar Real>
struct Tile;

/// A tile's neighbours in a `TileList`.
template <Scalar Real>
struct TileLinks {
    Tile<Real>* older = nullptr;
    Tile<Real>* newer = nullptr;
};

template <Scalar Real>
struct Tile {
    TileKey key;
    std::unique_ptr<Cells<Real>> cells;        ///< Null once the tile has returned to its base.
    std::unique_ptr<Activity<Real>> activity;  ///< Null while the tile sleeps.
    Real top_lift = 0;                         ///< No cell's lift is above this [m].
    // What most readers need of `Cells::soil` and `Cells::wetness`, which spares them two cache lines.
    OnlySoil only_soil{};
    bool is_dry = true;
    bool stored = false;   ///< It differs from its base, so it must be kept.
    bool changed = false;  ///< Since versions were last given out.
    double idle_seconds = 0;

    std::uint64_t version = 0;     ///< 0 until its first change.
    TileLinks<Real> by_version{};  ///< If it has one.
    TileLinks<Real> by_age{};      ///< If it is stored. The two orders differ only after a rollback.
    std::unique_ptr<TileImage<Real>> image;  ///< See `TileJournal`.

    [[nodiscard]] SoilIndex soil_of(int cell) const { return only_soil ? *only_soil : cells->soil[cell]; }

    /// Updates `only_soil` and `is_dry`. Call it after writing any soil or wetness.
    void summarise_soils() {
        only_soil = only_soil_of(cells->soil);
        is_dry = cells->wetness == Field<StoredWetness>{};
    }

    void set_lift(int cell, Real lift) {
        cells->rut.lift[cell] = lift;
        top_lift = std::max(top_lift, lift);
        changed = true;
    }
};

}  // namespace sulco::detail
