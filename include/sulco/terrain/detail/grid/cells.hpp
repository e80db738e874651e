#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

#include "sulco/core/detail/bits.hpp"
#include "sulco/terrain/reports.hpp"

// How the cells of a tile are numbered. They lie in squares of 4 x 4, row after row within a square and
// square after square within the tile. A square of floats is one cache line, so a patch touches half as many
// lines as it would by whole rows, and a block of SIMD lanes is one run of memory.
namespace sulco::detail {

inline constexpr int square_side = 4;
inline constexpr int square_cells = square_side * square_side;
static_assert(tile_side == 4 * square_side, "CellIndex shifts by two and by four bits");

/// A cell of the whole grid.
struct CellIndex {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// The cell around a point that is given in cells.
    static CellIndex around(Vec2 point) {
        const auto floor = [](double place) {  // std::floor is a call, short of SSE4.
            const auto whole = static_cast<std::int32_t>(place);
            return whole > place ? whole - 1 : whole;
        };
        return {floor(point.x), floor(point.y)};
    }
    /// The column and row in its tile of the cell with this number.
    static constexpr CellIndex of(int cell) {
        return {(cell >> 2 & 12) | (cell & 3), (cell >> 4 & 12) | (cell >> 2 & 3)};
    }

    [[nodiscard]] constexpr TileKey tile() const { return {x >> 4, y >> 4}; }
    /// Its number in that tile.
    [[nodiscard]] constexpr int in_tile() const {
        return (y & 12) << 4 | (x & 12) << 2 | (y & 3) << 2 | (x & 3);
    }
};

/// One value for each cell of a tile, by its number.
template <class Value>
using Field = std::array<Value, tile_cells>;

/// The number of a cell, from its place when the tile is counted row after row.
[[nodiscard]] constexpr int cell_from_rows(int place) {
    return CellIndex{place % tile_side, place / tile_side}.in_tile();
}

template <std::semiregular Value>
[[nodiscard]] Field<Value> field_from_rows(const std::array<Value, tile_cells>& rows) {
    Field<Value> field;
    for (int place = 0; place < tile_cells; place += square_side)
        std::copy_n(&rows[place], square_side, &field[cell_from_rows(place)]);
    return field;
}

/// A set of a tile's cells.
struct CellSet {
    static constexpr int word_count = tile_cells / 64;

    std::array<std::uint64_t, word_count> words{};

    static constexpr CellSet where(const std::predicate<CellIndex> auto& belongs) {
        CellSet set;
        for (int cell = 0; cell < tile_cells; ++cell) set.add_run(cell, belongs(CellIndex::of(cell)) ? 1 : 0);
        return set;
    }

    [[nodiscard]] bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
    [[nodiscard]] bool has(int cell) const { return run(cell, 1) != 0; }
    /// A bit for each of `count` cells from `first`, which lie in one square.
    [[nodiscard]] unsigned run(int first, int count) const {
        return static_cast<unsigned>(words[first >> 6] >> (first & 63)) & ((1U << count) - 1);
    }

    void add(int cell) { add_run(cell, 1); }
    void remove(int cell) { words[cell >> 6] &= ~(std::uint64_t{1} << (cell & 63)); }
    constexpr void add_run(int first, std::uint64_t bits) { words[first >> 6] |= bits << (first & 63); }

    friend CellSet operator|(const CellSet& a, const CellSet& b) {
        return {{a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2],
                 a.words[3] | b.words[3]}};
    }
    friend CellSet operator&(const CellSet& a, const CellSet& b) {
        return {{a.words[0] & b.words[0], a.words[1] & b.words[1], a.words[2] & b.words[2],
                 a.words[3] & b.words[3]}};
    }
    friend CellSet operator-(const CellSet& a, const CellSet& b) {
        return a & CellSet{{~b.words[0], ~b.words[1], ~b.words[2], ~b.words[3]}};
    }

    void for_each(const std::invocable<int> auto& visit) const {
        for (int i = 0; i < word_count; ++i) for_each_bit(words[i], [&](int bit) { visit(i * 64 + bit); });
    }
    /// Cuts the tile into runs of `Count` cells, and calls `visit(first, bits)` for each that has any.
    template <int Count>
    void for_each_run(const std::invocable<int, unsigned> auto& visit) const {
        constexpr std::uint64_t one_run = (1U << Count) - 1;
        for (int i = 0; i < word_count; ++i) {
            for (std::uint64_t left = words[i]; left != 0;) {
                const int first = std::countr_zero(left) & -Count;
                visit(i * 64 + first, static_cast<unsigned>(left >> first & one_run));
                left &= ~(one_run << first);
            }
        }
    }
};

}  // namespace sulco::detail
