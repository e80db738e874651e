#pragma once
#include <array>

#include "sulco/core/detail/bits.hpp"
#include "sulco/core/detail/lanes/vectors.hpp"
#include "sulco/terrain/detail/shape/triangle_tree.hpp"
#include "sulco/terrain/detail/underside/mesh_canvas.hpp"

namespace sulco::detail::SULCO_TARGET {

/// Finds the triangles of a mesh that face the ground of one tile, a packet at a time, and has them drawn.
template <Scalar Real>
class MeshRaster {
public:
    MeshRaster(const TriangleTree& tree, const Mat3& axes, const TileOverlap& tile,
               Underside<Real>& underside)
        : tree_(tree), canvas_(underside, tile.cell), per_cell_(1 / tile.cell), top_(tile.top) {
        const Mat3 rows = glm::transpose(axes);
        const Vec3 centre = axes * tree.bounds.centre - Vec3(tile.first_centre, 0);
        rows_ = {Vector<V>(rows[0]), Vector<V>(rows[1]), Vector<V>(rows[2])};
        centre_ = Vector<V>(centre);
    }

    void draw() {
        search(tree_.levels.size() - 1, 0);
        canvas_.trace_outline();
    }

private:
    using V = WideLanes<float>;

    SULCO_INLINE static Vector<V> load(const VectorPacket& packet, std::size_t first) {
        return {V::load(&packet.x[first], V::columns), V::load(&packet.y[first], V::columns),
                V::load(&packet.z[first], V::columns)};
    }

    /// As a `RasterPoint`.
    [[nodiscard]] SULCO_INLINE Vector<V> placed(const Vector<V>& point) const {
        return {(dot(rows_[0], point) + centre_.x) * per_cell_,
                (dot(rows_[1], point) + centre_.y) * per_cell_, dot(rows_[2], point) + centre_.z};
    }

    /// Whether a span along x or y, in cells, comes within a wall's reach of the tile.
    SULCO_INLINE static V::Mask is_near(V low, V high) {
        return (low < tile_side - 1 + wall_reach) & (high > -wall_reach);
    }

    [[nodiscard]] SULCO_INLINE unsigned floors(const Vector<V>& normal) const {
        const V up = dot(rows_[2], normal);
        return bits((tree_.closed ? -up : abs(up)) > least_floor_normal);
    }

    void search(std::size_t level, std::size_t index) {
        const BoundsPacket& boxes = tree_.levels[level][index];
        unsigned wanted = 0;
        for (std::size_t first = 0; first < packet_size; first += V::count) {
            const Vector<V> centre = placed(load(boxes.centre, first));
            const Vector<V> half = load(boxes.half, first);
            const auto reach = [&half](const Vector<V>& row) {
                return dot({abs(row.x), abs(row.y), abs(row.z)}, half);
            };
            const V x = reach(rows_[0]) * per_cell_, y = reach(rows_[1]) * per_cell_;
            wanted |= bits((centre.z - reach(rows_[2]) < top_) & is_near(centre.x - x, centre.x + x) &
                           is_near(centre.y - y, centre.y + y))
                      << first;
        }
        for_each_bit(wanted & ((1U << boxes.count) - 1), [&](int box) {
            const std::size_t child = index * packet_size + static_cast<std::size_t>(box);
            if (level > 0) return search(level - 1, child);
            for (std::size_t first = 0; first < packet_size; first += V::count)
                draw_floors(tree_.leaves[child], first);
        });
    }

    /// The first row, or column, past a place: of the tile's and one more on each side.
    SULCO_INLINE static V cell_after(V place) { return round(clamp(place + 0.5, -1, tile_side + 1)); }

    /// A vector's lanes, to be picked one by one.
    struct Spread {
        SULCO_INLINE Spread(const Vector<V>& lanes)
            : x(lanes.x.spread()), y(lanes.y.spread()), z(lanes.z.spread()) {}
        SULCO_INLINE RasterPoint operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
        std::array<float, V::count> x, y, z;
    };

    SULCO_STAGE void draw_floors(const FacetPacket& leaf, std::size_t first) {
        const Vector<V> normal = load(leaf.normal, first);
        unsigned wanted = floors(normal);
        if (wanted == 0) return;
        const std::array corners{placed(load(leaf.corners[0], first)), placed(load(leaf.corners[1], first)),
                                 placed(load(leaf.corners[2], first))};
        const auto& [a, b, c] = corners;
        const V left = min(min(a.x, b.x), c.x), right = max(max(a.x, b.x), c.x);
        const V low = min(min(a.y, b.y), c.y), high = max(max(a.y, b.y), c.y);
        wanted &= bits((min(min(a.z, b.z), c.z) < top_) & is_near(left, right) & is_near(low, high));
        if (wanted == 0) return;

        const V up = dot(rows_[2], normal);
        const V per_up = 1 / select(abs(up) > least_floor_normal, up, 1);
        const Spread facing({dot(rows_[0], normal) * per_up, dot(rows_[1], normal) * per_up,
                             (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)});
        const std::array<Spread, 3> points{a, b, c};

        // A sample point may be anywhere in its cell.
        constexpr float slack = MeshCanvas<Real>::slack + 0.5F;
        const Vector<V> from(cell_after(left - slack), cell_after(low - slack), 0);
        const Vector<V> to(cell_after(right + slack), cell_after(high + slack), 0);
        const Spread firsts(from), ends(to);
        for_each_bit(wanted & bits((from.x < to.x) & (from.y < to.y)), [&](int lane) {
            canvas_.fill({{points[0][lane], points[1][lane], points[2][lane]},
                          facing.x[lane],
                          facing.y[lane],
                          facing.z[lane]},
                         {static_cast<int>(firsts.x[lane]), static_cast<int>(firsts.y[lane]),
                          static_cast<int>(ends.x[lane]), static_cast<int>(ends.y[lane])});
        });

        for (std::size_t side = 0; side < 3; ++side) {
            const std::size_t next = side == 2 ? 0 : side + 1;
            const unsigned sunk = bits(min(corners[side].z, corners[next].z) < top_);
            for_each_bit(wanted & sunk & ~floors(load(leaf.beyond[side], first)), [&](int lane) {
                const std::size_t start = facing.z[lane] > 0 ? side : next;
                canvas_.end_floor(
                    {points[start][lane], points[side + next - start][lane], facing.x[lane], facing.y[lane]});
            });
        }
    }

    const TriangleTree& tree_;
    MeshCanvas<Real> canvas_;
    std::array<Vector<V>, 3> rows_;  ///< Of the rotation from the mesh's axes to the terrain's.
    Vector<V> centre_;               ///< Of the mesh, from the tile's first cell and the origin's height [m].
    V per_cell_, top_;
};

}  // namespace sulco::detail::SULCO_TARGET
