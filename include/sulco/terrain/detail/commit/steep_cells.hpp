#pragma once
#include <array>
#include <cstdint>
#include <numbers>

#include "sulco/core/detail/prefetch.hpp"
#include "sulco/soil/detail/cell_laws.hpp"
#include "sulco/terrain/detail/commit/neighbourhood.hpp"
#include "sulco/terrain/detail/grid/field_lanes.hpp"

namespace sulco::detail {

/// A cell with less loose soil than this has none to give [m].
inline constexpr double least_loose = 1e-6;

/// Finds the few cells that have loose soil at the top of a steep drop to or from a neighbour. It copies the
/// ground around them into plain rows, where a block's neighbours are one load away.
template <Scalar Real>
class SteepCells {
public:
    /// Those of `cells` whose drop to or from some neighbour passes `drop x distance + slack`, with the
    /// distance in cells.
    /// @param drop, slack [m]
    SULCO_STAGE CellSet among(const CellSet& cells, const Neighbourhood<Real>& around, Real drop,
                              Real slack) {
        for_each_square(cells, around, [&](const Tile<Real>& tile, CellIndex first) {
            copy_square(tile, first, around.datum_of(tile));
        });
        const V straight = drop + slack, slanted = drop * std::numbers::sqrt2_v<Real> + slack;
        CellSet steep;
        cells.for_each_run<V::count>([&](int block, unsigned wanted) {
            const int at = place_of(CellIndex::of(block));
            steep.add_run(block, wanted & bits((largest_drop(at, 1, stride) > straight) |
                                               (largest_drop(at, stride + 1, stride - 1) > slanted)));
        });
        return steep;
    }

    static void prefetch_around(const CellSet& cells, const Neighbourhood<Real>& around) {
        for_each_square(cells, around, [](const Tile<Real>& tile, CellIndex first) {
            prefetch(&tile.cells->rut.lift[first.in_tile()]);
            prefetch(&tile.cells->rut.loose[first.in_tile()]);
        });
    }

private:
    using V = SULCO_TARGET::WideLanes<Real>;
    static constexpr int stride = tile_side + 2 * square_side;

    static int place_of(CellIndex cell) { return (cell.y + square_side) * stride + cell.x + square_side; }

    /// Visits each square that holds one of the cells or a neighbour of one, with its tile and its first
    /// cell.
    static void for_each_square(const CellSet& cells, const Neighbourhood<Real>& around,
                                const std::invocable<const Tile<Real>&, CellIndex> auto& visit) {
        std::uint64_t squares = 0;  // Rows of 8 bits, which start one square outside the tile.
        cells.for_each_run<square_cells>([&](int first, unsigned bits) {
            const auto on = [bits](unsigned edge) { return std::uint64_t{(bits & edge) != 0}; };
            const std::uint64_t columns = on(0x1111) | 2 | on(0x8888) << 2;
            const std::uint64_t rows = on(0x000f) | 0x100 | on(0xf000) << 16;
            const auto [x, y] = CellIndex::of(first);
            squares |= columns * rows << (y / square_side * 8 + x / square_side);
        });
        for_each_bit(squares, [&](int square) {
            const CellIndex first{(square % 8 - 1) * square_side, (square / 8 - 1) * square_side};
            if (const Tile<Real>* tile = around.tiles[slot_of(first)]) visit(*tile, first);
        });
    }

    void copy_square(const Tile<Real>& tile, CellIndex first, V datum) {
        using SULCO_TARGET::load;
        const Field<Real>& base = tile.activity->base.relief->height;
        const Rut<Real>& rut = tile.cells->rut;
        for (int row = 0; row < square_side; row += V::rows) {
            const int block = first.in_tile() + row * square_side, at = place_of(first) + row * stride;
            const V level = load<V>(base, block) + load<V>(rut.lift, block) + datum;
            level.store(&levels_[at], stride);
            select(load<V>(rut.loose, block) > least_loose, level, V(-out_of_reach))
                .store(&loose_levels_[at], stride);
        }
    }

    /// The largest drop from loose soil, either way, between each cell of a block and its four neighbours at
    /// the offsets `±one` and `±other` [m].
    [[nodiscard]] V largest_drop(int at, int one, int other) const {
        const auto level = [&](int step) { return V::load(&levels_[at + step], stride); };
        const auto loose = [&](int step) { return V::load(&loose_levels_[at + step], stride); };
        return max(loose(0) - min(min(level(one), level(-one)), min(level(other), level(-other))),
                   max(max(loose(one), loose(-one)), max(loose(other), loose(-other))) - level(0));
    }

    // Heights above the centre's datum [m]. They are not cleared between tiles: what is left over reaches
    // only lanes that are masked out.
    using Rows = std::array<Real, std::size_t{stride} * stride>;
    Rows levels_{};
    Rows loose_levels_{};  ///< The same, but far below where there is no loose soil.
};

}  // namespace sulco::detail
