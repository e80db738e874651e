#pragma once
#include <array>
#include <cstddef>
#include <cstdint>

#include "sulco/terrain/detail/grid/tile.hpp"

// A tile with the eight around it, so that soil can slump across its edges. The nine lie in slots, row after
// row.
namespace sulco::detail {

inline constexpr int centre_slot = 4;

/// The slot of the tile that holds a cell, whose index counts from the first cell of the centre tile.
[[nodiscard]] constexpr int slot_of(CellIndex cell) { return (cell.tile().y + 1) * 3 + cell.tile().x + 1; }

/// A tile and those around it. Only the ones that its slumping cells border on are filled in.
template <Scalar Real>
struct Neighbourhood {
    std::array<Tile<Real>*, 9> tiles{};

    [[nodiscard]] Tile<Real>& centre() const { return *tiles[centre_slot]; }
    /// How far a tile's datum is above the centre's [m].
    [[nodiscard]] Real datum_of(const Tile<Real>& tile) const {
        return static_cast<Real>(tile.activity->base.datum - centre().activity->base.datum);
    }
};

/// A cell of a `Neighbourhood`.
struct NeighbourCell {
    std::uint8_t slot, cell;
};

/// The eight around each of the centre's cells: those along the grid, and then the diagonal ones.
inline constexpr std::array<std::array<NeighbourCell, 8>, tile_cells> neighbour_cells = [] {
    constexpr std::array<CellIndex, 8> steps{
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    std::array<std::array<NeighbourCell, 8>, tile_cells> around{};
    for (int cell = 0; cell < tile_cells; ++cell) {
        for (std::size_t way = 0; way < steps.size(); ++way) {
            const CellIndex other{CellIndex::of(cell).x + steps[way].x, CellIndex::of(cell).y + steps[way].y};
            around[cell][way] = {static_cast<std::uint8_t>(slot_of(other)),
                                 static_cast<std::uint8_t>(other.in_tile())};
        }
    }
    return around;
}();

/// For each slot of a `Neighbourhood`, the centre's cells that have a neighbour in it.
inline constexpr std::array<CellSet, 9> bordering_cells = [] {
    std::array<CellSet, 9> sets;
    const auto reaches = [](int place, int side) {
        return side == 1 || place == (side == 0 ? 0 : tile_side - 1);
    };
    for (int slot = 0; slot < 9; ++slot)
        sets[slot] = CellSet::where(
            [&](CellIndex cell) { return reaches(cell.x, slot % 3) && reaches(cell.y, slot / 3); });
    return sets;
}();

}  // namespace sulco::detail
