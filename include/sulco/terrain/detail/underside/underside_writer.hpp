#pragma once
#include <array>
#include <cstdint>

#include "sulco/terrain/detail/contact/tile_lanes.hpp"
#include "sulco/terrain/detail/underside/mesh_underside.hpp"
#include "sulco/terrain/detail/underside/primitive_undersides.hpp"

namespace sulco::detail::SULCO_TARGET {

/// The blocks of a tile in which a shape is in the ground, or a wall is beside it.
struct BlockList {
    std::array<std::uint8_t, tile_cells> first_cells;
    std::size_t count = 0;
};

/// Has a shape write its underside onto a tile, and lists the blocks that the kernel must visit.
template <LaneType V>
class UndersideWriter {
public:
    using Real = typename V::Real;

    UndersideWriter(const TileOverlap& overlap, const TileLanes<V>& tile, Underside<Real>& underside)
        : overlap_(overlap), tile_(tile), out_(underside) {}

    BlockList write(const Geometry& geometry, const Mat3& axes) {
        if (const auto* wheel = std::get_if<Wheel>(&geometry.form)) {
            const WheelUnderside<V> underside(*wheel, axes, overlap_.cell);
            return underside.is_upright() ? write(underside.rim_alone()) : write(underside);
        }
        if (const auto* box = std::get_if<Box>(&geometry.form))
            return write(BoxUnderside<V>(*box, axes, overlap_.cell));
        if (const auto* capsule = std::get_if<Capsule>(&geometry.form))
            return write(CapsuleUnderside<V>(*capsule, axes, overlap_.cell));
        MeshRaster<Real>(*std::get_if<TriangleTree>(&geometry.form), axes, overlap_, out_).draw();
        return blocks_where([&](int block) {
            return matters(block, load<V>(out_.height, block), load<V>(out_.inside, block));
        });
    }

    SULCO_STAGE BlockList write(const std::invocable<Flat<V>, Flat<V>> auto& underside) {
        return blocks_where([&](int block) {
            const Flat<V> offset{load<V>(sample_points<Real>.offset_x, block),
                                 load<V>(sample_points<Real>.offset_y, block)};
            const UndersideBlock<V> found = underside({tile_.x(block), tile_.y(block)}, offset * tile_.cell);
            if (!matters(block, found.height, found.inside)) return false;
            store(out_.height, block, found.height);
            store(out_.fall_x, block, found.fall.x);
            store(out_.fall_y, block, found.fall.y);
            store(out_.cover, block, found.cover);
            store(out_.inside, block, found.inside);
            store(out_.outward_x, block, found.outward.x);
            store(out_.outward_y, block, found.outward.y);
            return true;
        });
    }

private:
    [[nodiscard]] SULCO_INLINE bool matters(int block, V height, V inside) const {
        const V level = tile_.datum + load<V>(tile_.base, block) + load<V>(tile_.rut.lift, block);
        const auto is_below = level > height;
        return any(is_below) && any(is_below & (inside > reach_));
    }

    SULCO_INLINE BlockList blocks_where(const std::predicate<int> auto& wanted) const {
        const Window& window = overlap_.window;
        BlockList blocks;
        for (int y = window.first_y / V::rows * V::rows; y < window.end_y; y += V::rows) {
            for (int x = window.first_x / V::columns * V::columns; x < window.end_x; x += V::columns) {
                const int block = CellIndex{x, y}.in_tile();
                if (wanted(block)) blocks.first_cells[blocks.count++] = static_cast<std::uint8_t>(block);
            }
        }
        return blocks;
    }

    const TileOverlap& overlap_;
    const TileLanes<V>& tile_;
    Underside<Real>& out_;
    V reach_ = -overlap_.reach;
};

}  // namespace sulco::detail::SULCO_TARGET
