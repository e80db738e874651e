#pragma once
#include <algorithm>
#include <array>

#include "sulco/terrain/detail/grid/field_lanes.hpp"
#include "sulco/terrain/detail/grid/tile.hpp"

// Contact does not sample a cell at its centre, but at a fixed point inside it, staggered from row to row and
// from column to column. With centres, a wheel that rolls along the grid would meet and leave a whole row of
// cells at once: its forces would ripple, depend on its heading, and lock onto the step.
namespace sulco::detail {

/// From a cell's centre [cells]. The steps are those of the low-discrepancy sequence R2, so that any few
/// neighbours spread evenly along any direction.
[[nodiscard]] constexpr std::array<double, 2> sample_offset(int column, int row) {
    const auto spread = [](int index, double step) {
        const double turns = 100.5 + (index - (tile_side - 1) / 2.0) * step;  // The mean of a tile's is 0.
        return turns - static_cast<int>(turns) - 0.5;
    };
    return {spread(row, 0.5698402910), spread(column, 0.7548776662)};
}

/// In cells from the centre of a tile's first.
template <Scalar Real>
struct SamplePoints {
    Field<Real> x, y;
    Field<Real> centre_x, centre_y;  ///< Of their cells.
    Field<Real> offset_x, offset_y;  ///< From those.
};

template <Scalar Real>
inline constexpr SamplePoints<Real> sample_points = [] {
    SamplePoints<Real> points{};
    for (int i = 0; i < tile_cells; ++i) {
        const auto [column, row] = CellIndex::of(i);
        const auto [x, y] = sample_offset(column, row);
        points.centre_x[i] = static_cast<Real>(column);
        points.centre_y[i] = static_cast<Real>(row);
        points.offset_x[i] = static_cast<Real>(x);
        points.offset_y[i] = static_cast<Real>(y);
        points.x[i] = static_cast<Real>(column + x);
        points.y[i] = static_cast<Real>(row + y);
    }
    return points;
}();

/// A tile's heights row after row, with a row and a column to spare on each side [m].
template <Scalar Real>
struct HeightRows {
    static constexpr int stride = tile_side + 2;

    std::array<Real, std::size_t{stride} * stride> heights;

    [[nodiscard]] Real& at(int x, int y) { return heights[(y + 1) * stride + x + 1]; }

    /// Carries them from the cells' centres to their sample points. It is exact on a plane, and beside a
    /// cliff takes the gentler side's slope.
    void fill(Relief<Real>& relief) {
        using V = SULCO_TARGET::WideLanes<Real>;
        continue_outward();
        for (int block = 0; block < tile_cells; block += V::count) {
            const auto [x, y] = CellIndex::of(block);
            const Real* first = &at(x, y);
            const V centre = V::load(first, stride);
            const auto rise = [&](int step, const Field<Real>& offset) {
                const V before = centre - V::load(first - step, stride),
                        after = V::load(first + step, stride) - centre;
                return clamp(V(0), min(before, after), max(before, after)) *
                       SULCO_TARGET::load<V>(offset, block);
            };
            store(relief.height, block, centre);
            store(
                relief.sampled, block,
                centre + rise(1, sample_points<Real>.offset_x) + rise(stride, sample_points<Real>.offset_y));
        }
    }

private:
    /// So that a cell at the edge has the two slopes of its inner neighbour.
    void continue_outward() {
        constexpr int last = tile_side - 1;
        for (int i = 0; i < tile_side; ++i) {
            at(-1, i) = at(0, i) - (at(2, i) - at(1, i));
            at(i, -1) = at(i, 0) - (at(i, 2) - at(i, 1));
            at(last + 1, i) = at(last, i) + (at(last - 1, i) - at(last - 2, i));
            at(i, last + 1) = at(i, last) + (at(i, last - 1) - at(i, last - 2));
        }
    }
};

}  // namespace sulco::detail
