#pragma once
#include <cstddef>
#include <span>
#include <utility>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/samples.hpp"

namespace sulco::detail {

/// Reads cells one at a time, and looks a tile up only on coming to it.
template <Scalar Real>
class CellReader {
public:
    explicit CellReader(const Ground<Real>& ground) : ground_(ground) {}

    /// A cell gives the same bits in any window, so that what is drawn from two windows meets.
    [[nodiscard]] GroundSample read(Vec2 index) {
        const Vec2 point = (index + 0.5) * ground_.cell;
        if (!ground_.covers(point)) return {};
        const CellIndex cell = CellIndex::around(index);
        if (std::exchange(key_, cell.tile()) != cell.tile()) tile_ = ground_.grid.find(cell.tile());
        const double base = ground_.base.height(point);
        if (!tile_) return {.height = base, .soil = ground_.base.soil(point)};
        const Cells<Real>& cells = *tile_->cells;
        const int i = cell.in_tile();
        return {.height = base + cells.rut.lift[i],
                .lift = static_cast<float>(cells.rut.lift[i]),
                .compaction = static_cast<float>(cells.rut.compaction[i]),
                .soil = cells.soil[i],
                .wetness = static_cast<float>(wetness_of(cells.wetness[i]))};
    }

private:
    const Ground<Real>& ground_;
    TileKey key_{};
    const Tile<Real>* tile_ = ground_.grid.find(key_);
};

template <Scalar Real>
void sample_window(const Ground<Real>& ground, const CellWindow& window, std::span<GroundSample> samples) {
    CellReader<Real> reader(ground);
    const Vec2 first(window.x, window.y);
    std::size_t next = 0;
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            if (next == samples.size()) return;
            samples[next++] = reader.read(first + Vec2(column, row) * static_cast<double>(window.stride));
        }
    }
}

}  // namespace sulco::detail
