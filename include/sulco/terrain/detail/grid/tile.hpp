#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/bits.hpp"
#include "sulco/core/detail/prefetch.hpp"
#include "sulco/terrain/reports.hpp"

namespace sulco::detail {

/// One value for each cell of a tile, row after row.
template <class Value>
using Field = std::array<Value, tile_cells>;

/// Prefetches the rows from `first` up to `end` of some fields.
template <Scalar... Real>
void prefetch_rows(int first, int end, const Field<Real>&... fields) {
    (prefetch(fields.data() + first * tile_side,
              static_cast<std::size_t>(end - first) * tile_side * sizeof(Real)),
     ...);
}

/// A set of a tile's cells.
class CellSet {
public:
    static constexpr int word_count = tile_cells / 64;
    std::array<std::uint64_t, word_count> words{};

    [[nodiscard]] bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
    [[nodiscard]] bool has(int cell) const { return ((words[cell >> 6] >> (cell & 63)) & 1) != 0; }
    void add(int cell) { add_run(cell, 1); }
    void remove(int cell) { words[cell >> 6] &= ~(std::uint64_t{1} << (cell & 63)); }
    /// Adds the cells whose bits are set, counting from `first` along its row.
    void add_run(int first, std::uint64_t bits) { words[first >> 6] |= bits << (first & 63); }

    /// The first of its rows, and the one after the last. It must not be empty.
    [[nodiscard]] std::pair<int, int> rows() const {
        SULCO_ASSERT(any(), "an empty set has no rows");
        int first = 0, last = word_count - 1;
        while (words[first] == 0) ++first;
        while (words[last] == 0) --last;
        return {(first * 64 + std::countr_zero(words[first])) / tile_side,
                (last * 64 + 63 - std::countl_zero(words[last])) / tile_side + 1};
    }

    friend CellSet operator|(CellSet a, const CellSet& b) {
        for (int i = 0; i < word_count; ++i) a.words[i] |= b.words[i];
        return a;
    }
    friend CellSet operator&(CellSet a, const CellSet& b) {
        for (int i = 0; i < word_count; ++i) a.words[i] &= b.words[i];
        return a;
    }
    friend CellSet operator-(CellSet a, const CellSet& b) {
        for (int i = 0; i < word_count; ++i) a.words[i] &= ~b.words[i];
        return a;
    }

    void for_each(const std::invocable<int> auto& visit) const {
        for (int i = 0; i < word_count; ++i) for_each_bit(words[i], [&](int bit) { visit(i * 64 + bit); });
    }
};

/// A cell of the whole grid.
struct CellIndex {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// The cell around a point that is given in cells.
    static CellIndex around(Vec2 point) {
        return {static_cast<std::int32_t>(std::floor(point.x)),
                static_cast<std::int32_t>(std::floor(point.y))};
    }
    [[nodiscard]] TileKey tile() const { return {x >> 4, y >> 4}; }
    [[nodiscard]] int in_tile() const { return (y & 15) * tile_side + (x & 15); }
};
static_assert(tile_side == 16, "CellIndex shifts by four bits");

/// The grid reaches this many cells from the origin, which leaves an index room to spare.
inline constexpr double max_cell_index = 1e9;

/// The centre of a tile's first cell [m].
[[nodiscard]] inline Vec2 first_centre(TileKey key, double cell) {
    return (Vec2(key.x, key.y) * static_cast<double>(tile_side) + 0.5) * cell;
}

/// A plane that the base surface of one tile stays below.
struct UpperBound {
    double height = 0;  ///< Over the first cell [m].
    Vec2 slope{0.0};
};

/// The untouched ground of one tile.
template <Scalar Real>
struct BaseTile {
    Field<Real> height;   ///< Above the datum [m], so that floats stay fine at any elevation.
    Field<Real> sampled;  ///< The same at the points of sample_points.hpp.
    double datum;         ///< [m]
    UpperBound upper_bound;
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

template <Scalar Real>
struct Imprint;

/// What a tile needs only while something happens on it.
template <Scalar Real>
struct Activity {
    Shear<Real> shear;
    BaseTile<Real> base;
    CellSet held;                  ///< Touched at the end of the last step. Only these have shear.
    CellSet kept;                  ///< Under shapes that are held still, during a commit.
    CellSet unsettled;             ///< To be looked at in the next round of slumping.
    CellSet slumping;              ///< Being looked at in this round.
    Imprint<Real>* first_imprint;  ///< A list, during a commit.

    void prefetch_head() const { prefetch(&base.datum, &first_imprint); }
};

/// A tile as it was at a checkpoint.
template <Scalar Real>
struct TileImage {
    Cells<Real> cells;  ///< If it was stored, like `top_lift` and `older`.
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
    bool one_soil = true;
    bool stored = false;   ///< It differs from its base, so it must be kept.
    bool changed = false;  ///< Since versions were last given out.
    double idle_seconds = 0;

    std::uint64_t version = 0;     ///< 0 until its first change.
    TileLinks<Real> by_version{};  ///< If it has one.
    TileLinks<Real> by_age{};      ///< If it is stored. The two orders differ only after a rollback.
    std::unique_ptr<TileImage<Real>> image;  ///< See `TileJournal`.

    /// Prefetches what moving soil needs, in the rows from `first` up to `end`. The tile is awake.
    void prefetch_soil(int first, int end) const {
        activity->prefetch_head();
        prefetch_rows(std::max(first, 0), std::min(end, tile_side), cells->rut.lift, cells->rut.compaction,
                      cells->rut.loose, activity->base.height);
        prefetch(cells->soil.data(), sizeof(cells->soil));
    }

    void set_lift(int cell, Real lift) {
        cells->rut.lift[cell] = lift;
        top_lift = std::max(top_lift, lift);
        changed = true;
    }
};

[[nodiscard]] inline bool is_one_soil(const Field<SoilIndex>& soil) {
    return std::equal(soil.begin() + 1, soil.end(), soil.begin());
}

}  // namespace sulco::detail
