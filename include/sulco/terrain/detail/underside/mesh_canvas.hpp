#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sulco/terrain/detail/grid/sample_points.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"
#include "sulco/terrain/detail/underside/underside.hpp"

namespace sulco::detail {

/// A place over a tile: x and y in cells from its first, and z in metres from the shape's origin.
struct RasterPoint {
    float x, y, z;
};

/// A triangle of a mesh that faces the ground.
struct RasterFloor {
    std::array<RasterPoint, 3> corners;
    float fall_x, fall_y;
    float doubled_area;  ///< From above [cells²]; positive if the corners run counter-clockwise.
};

/// An edge past which no floor lies.
struct RasterEdge {
    RasterPoint from, to;  ///< With the floor on the left.
    float fall_x, fall_y;
};

/// Draws a mesh's underside onto one tile. Floors are drawn at the sample points. Then the edges where
/// floors end give the outline, and with it each rim cell's cover.
template <Scalar Real>
class MeshCanvas {
public:
    /// A point on an edge belongs to both sides, never to neither [cells].
    static constexpr float slack = 2e-4F;

    MeshCanvas(Underside<Real>& underside, double cell) : out_(underside), cell_(static_cast<float>(cell)) {
        out_.height.fill(Real(out_of_reach));
        out_.inside.fill(Real(-out_of_reach));
        out_.fall_x = out_.fall_y = out_.outward_x = out_.outward_y = out_.cover = {};
    }

    /// @param window May reach one cell past the tile.
    void fill(const RasterFloor& floor, const Window& window) {
        const auto& [a, b, c] = floor.corners;
        const float turn = std::copysign(1.0F, floor.doubled_area);
        const std::array sides{Side(a, b, turn), Side(b, c, turn), Side(c, a, turn)};
        for (int y = window.first_y; y < window.end_y; ++y) {
            for (int x = window.first_x; x < window.end_x; ++x) {
                const auto [offset_x, offset_y] = offset_of(x, y);
                const float across = static_cast<float>(x) + offset_x, up = static_cast<float>(y) + offset_y;
                if (std::min({sides[0].at(across, up), sides[1].at(across, up), sides[2].at(across, up)}) < 0)
                    continue;
                covered_[y + 1] |= 1U << (x + 1);
                if (((x | y) & ~(tile_side - 1)) != 0) continue;
                const float height =
                    a.z - (floor.fall_x * (across - a.x) + floor.fall_y * (up - a.y)) * cell_;
                const int cell = CellIndex{x, y}.in_tile();
                if (height >= out_.height[cell]) continue;
                set_floor(cell, height, floor.fall_x, floor.fall_y);
                out_.inside[cell] = Real(out_of_reach);
                out_.cover[cell] = 1;
            }
        }
    }

    /// Past the limit on edges, the rest of the outline is as coarse as the cells.
    void end_floor(const RasterEdge& edge) {
        if (edge_count_ < edges_.size()) edges_[edge_count_++] = edge;
    }

    /// Once all floors are filled.
    void trace_outline() {
        for (std::size_t i = 0; i < edge_count_; ++i) trace(edges_[i]);
    }

private:
    /// A line, as a function that is negative outside the triangle.
    struct Side {
        Side(const RasterPoint& from, const RasterPoint& to, float turn)
            : x(from.x), y(from.y), by_x((from.y - to.y) * turn), by_y((to.x - from.x) * turn) {}
        [[nodiscard]] float at(float across, float up) const {
            return by_x * (across - x) + by_y * (up - y) + slack * (std::abs(by_x) + std::abs(by_y));
        }
        float x, y, by_x, by_y;
    };

    static std::pair<float, float> offset_of(int x, int y) {
        const int cell = CellIndex{x, y}.in_tile();
        return {sample_points<float>.offset_x[cell], sample_points<float>.offset_y[cell]};
    }

    /// How many of a tile's rows, or columns, lie before a place.
    static int cells_before(float place) {
        return static_cast<int>(std::min(std::max(place + 1, 0.0F), 16.0F));
    }

    void trace(const RasterEdge& edge) {
        const auto& [from, to, fall_x, fall_y] = edge;
        const float per_length = 1 / std::sqrt(square(to.x - from.x) + square(to.y - from.y) + 1e-20F);
        const float out_x = (to.y - from.y) * per_length, out_y = (from.x - to.x) * per_length;
        const auto span = [](float one, float other, float outward) {
            const float reach = outward * static_cast<float>(wall_reach);
            return std::pair(cells_before(std::min(one, other) + std::min(reach, -outward) - 0.5F - slack),
                             cells_before(std::max(one, other) + std::max(reach, -outward) + 0.5F + slack));
        };
        const auto [first_x, end_x] = span(from.x, to.x, out_x);
        const auto [first_y, end_y] = span(from.y, to.y, out_y);
        if (first_x >= end_x || first_y >= end_y) return;
        const std::uint32_t columns = (1U << end_x) - (1U << first_x);
        const bool faces_x = std::abs(out_x) > std::abs(out_y);
        const int step_x = faces_x ? (out_x > 0 ? 1 : -1) : 0, step_y = faces_x ? 0 : (out_y > 0 ? 1 : -1);

        for (int y = first_y; y < end_y; ++y) {
            // An edge with more floor behind it is a step in the underside, not its outline.
            const std::uint32_t covered = covered_[y + 1] >> 1;
            const std::uint32_t inner = covered & covered_[y + 1 + step_y] >> (1 + step_x);
            for (std::uint32_t left = columns & ~inner; left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                const auto [offset_x, offset_y] = offset_of(x, y);
                const float across = static_cast<float>(x) + offset_x - from.x,
                            up = static_cast<float>(y) + offset_y - from.y;
                const float share = (up * out_x - across * out_y) * per_length;
                if (std::abs(share - 0.5F) > 0.5F + slack * per_length) continue;
                const int cell = CellIndex{x, y}.in_tile();
                const float depth = -(across * out_x + up * out_y);
                const float centre_depth = depth + offset_x * out_x + offset_y * out_y;
                const Real inside = centre_depth * cell_;
                if ((covered >> x & 1) != 0) {
                    if (depth < -4 * slack || inside >= out_.inside[cell]) continue;
                } else {
                    if (depth > 4 * slack || inside <= out_.inside[cell]) continue;
                    set_floor(cell, from.z + (to.z - from.z) * share, fall_x, fall_y);
                }
                out_.inside[cell] = inside;
                out_.cover[cell] = std::min(std::max(0.5F + centre_depth, 0.0F), 1.0F);
                out_.outward_x[cell] = out_x;
                out_.outward_y[cell] = out_y;
            }
        }
    }

    void set_floor(int cell, float height, float fall_x, float fall_y) {
        out_.height[cell] = height;
        out_.fall_x[cell] = fall_x;
        out_.fall_y[cell] = fall_y;
    }

    Underside<Real>& out_;
    float cell_;
    std::array<std::uint32_t, tile_side + 2> covered_{};  ///< Rows of bits, with one cell around the tile.
    std::array<RasterEdge, 512> edges_;
    std::size_t edge_count_ = 0;
};

}  // namespace sulco::detail
