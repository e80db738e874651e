#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <numeric>
#include <span>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/rolling/rolling.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// The cells that a wheel at low detail reads and writes.
namespace sulco::detail {

template <Scalar Real>
[[nodiscard]] GroundProbe probe(const Ground<Real>& ground, Vec2 point, Vec2 ahead) {
    if (!ground.covers(point) || !ground.covers(ahead)) return {.mapped = false};
    GroundProbe found{.base = ground.base.height(point), .mapped = ground.base.is_mapped(point)};
    if (ahead != point) found.rise = ground.base.height(ahead) - found.base;
    const CellIndex cell = ground.cell_at(ahead);
    if (const Tile<Real>* tile = ground.grid.find(cell.tile())) {
        const Rut<Real>& rut = tile->cells->rut;
        found.compaction = rut.compaction[cell.in_tile()];
        found.relief = found.compaction + rut.lift[cell.in_tile()] - rut.loose[cell.in_tile()];
    }
    return found;
}

/// The cells whose centres lie in a stroke. It reaches a cell back, so that those of a turn leave no gap.
template <Scalar Real>
class StrokeCells {
public:
    /// 1 for each cell of a square that is among them, and 0 for the others.
    using Inside = std::array<Real, square_cells>;

    StrokeCells(const Stroke& stroke, double cell) {
        const double length = glm::distance(stroke.from, stroke.to) / cell;
        if (!(length > 0 && length + stroke.width / cell < max_cells_across_shape)) return;
        along_ = (stroke.to - stroke.from) / (length * cell);
        centre_ = (stroke.from + stroke.to) / (2 * cell) - along_ / 2.0 - 0.5;
        half_ = Vec2(length + 1, stroke.width / cell) / 2.0;
        const Vec2 reach = glm::abs(along_) * half_.x + glm::abs(Vec2(along_.y, along_.x)) * half_.y;
        first_ = CellIndex::around(centre_ - reach + 1.0);
        last_ = CellIndex::around(centre_ + reach);
        for (int i = 0; i < square_cells; ++i) {
            const Vec2 offset = in_stroke(Vec2(CellIndex::of(i).x, CellIndex::of(i).y) - to_middle);
            ahead_[i] = static_cast<Real>(offset.x);
            aside_[i] = static_cast<Real>(offset.y);
        }
    }

    /// Calls `visit(key, for_each_square)` for each tile that may have some. That takes a function of a
    /// square's first cell and its `Inside`.
    void for_each_tile(const auto& visit) const {
        TileRange{first_.tile(), last_.tile()}.for_each([&](TileKey key) { visit_tile(key, visit); });
    }

private:
    static constexpr double to_middle = (square_side - 1) / 2.0;

    [[nodiscard]] Vec2 in_stroke(Vec2 arm) const {
        return {glm::dot(arm, along_), arm.y * along_.x - arm.x * along_.y};
    }

    void visit_tile(TileKey key, const auto& visit) const {
        struct Square {
            int first;
            Vec2 middle;
        };
        std::array<Square, tile_cells / square_cells> squares;
        std::size_t count = 0;
        const Vec2 reach = half_ + to_middle * (std::abs(along_.x) + std::abs(along_.y));
        const CellIndex corner{key.x * tile_side, key.y * tile_side};
        const CellIndex last{std::min(last_.x, corner.x + tile_side - 1),
                             std::min(last_.y, corner.y + tile_side - 1)};
        for (int y = std::max(first_.y & -square_side, corner.y); y <= last.y; y += square_side) {
            for (int x = std::max(first_.x & -square_side, corner.x); x <= last.x; x += square_side) {
                const Vec2 middle = in_stroke(Vec2(x, y) + to_middle - centre_);
                if (std::abs(middle.x) < reach.x && std::abs(middle.y) < reach.y)
                    squares[count++] = {CellIndex{x, y}.in_tile(), middle};
            }
        }
        if (count == 0) return;
        visit(key, [&](const std::invocable<int, const Inside&> auto& visit_square) {
            for (const Square& square : std::span(squares).first(count))
                visit_square(square.first, inside(square.middle));
        });
    }

    [[nodiscard]] Inside inside(Vec2 middle) const {
        const glm::vec<2, Real> place(middle), half(half_);
        Inside found;
        for (int i = 0; i < square_cells; ++i) {
            const Real out =
                std::max(std::abs(place.x + ahead_[i]) - half.x, std::abs(place.y + aside_[i]) - half.y);
            found[i] = out < 0 ? 1 : 0;
        }
        return found;
    }

    Vec2 centre_{0.0}, along_{1, 0}, half_{0.0};  ///< [cells], from the centre of cell (0, 0).
    CellIndex first_{0, 0}, last_{-1, -1};
    Inside ahead_{}, aside_{};  ///< Of each cell, from the middle of its square.
};

/// Presses the soil down until it has a `compaction` [m]. It raises no berm, and wakes no tile.
template <Scalar Real>
void lay_rut(Ground<Real>& ground, const Stroke& stroke, Real compaction) {
    if (!ground.covers(stroke.to)) return;
    StrokeCells<Real>(stroke, ground.cell).for_each_tile([&](TileKey key, const auto& for_each_square) {
        if (ground.has_stopped_rutting()) {
            if (const Tile<Real>* known = ground.grid.find(key); !known || !known->stored) return;
        }
        Tile<Real>& tile = ground.grid.open(key, ground.base);
        Cells<Real>& cells = *tile.cells;
        const bool may_be_rock = !tile.only_soil || ground.material(*tile.only_soil).rock;
        std::array<Real, square_cells> lowered{};
        for_each_square([&](int first, auto yielded) {
            for (int i = 0; may_be_rock && i < square_cells; ++i) {
                if (ground.material(cells.soil[first + i]).rock) yielded[i] = 0;
            }
            // In loops of their own, which compilers turn into SIMD.
            Real *lift = &cells.rut.lift[first], *pressed = &cells.rut.compaction[first];
            for (int i = 0; i < square_cells; ++i) yielded[i] *= compaction - pressed[i];
            for (int i = 0; i < square_cells; ++i) yielded[i] = yielded[i] > 0 ? yielded[i] : 0;
            for (int i = 0; i < square_cells; ++i) pressed[i] += yielded[i];
            for (int i = 0; i < square_cells; ++i) lift[i] -= yielded[i];
            for (int i = 0; i < square_cells; ++i) lowered[i] += yielded[i];
        });
        ground.balance.compacted +=
            std::accumulate(lowered.begin(), lowered.end(), 0.0) * square(ground.cell);
        ground.grid.store(tile);
    });
}

/// Readies the cells under a wheel for the kernel, as if that had raised their `shear` itself.
/// @param dragged The share of its drag that it has raised.
template <Scalar Real>
void set_down(Ground<Real>& ground, ContactShape<Real>& shape, const Stroke& patch, const Vec3& shear,
              const Vec3& dragged) {
    shape.is_rolled = false;
    shape.status = Status::lifted;
    if (!ground.covers(patch.to)) return;
    shape.history.patch.centre = (patch.from + patch.to) / 2.0;
    shape.history.mobilised = Displacement(dragged, 0);
    StrokeCells<Real>(patch, ground.cell).for_each_tile([&](TileKey key, const auto& for_each_square) {
        Activity<Real>& activity = *ground.wake(key).activity;
        for_each_square([&](int first, const auto& inside) {
            for (int cell = first; cell < first + square_cells; ++cell) {
                if (inside[cell - first] == 0) continue;
                activity.held.add(cell);
                activity.shear().x[cell] = static_cast<Real>(shear.x);
                activity.shear().y[cell] = static_cast<Real>(shear.y);
                activity.shear().z[cell] = static_cast<Real>(shear.z);
            }
        });
    });
}

}  // namespace sulco::detail
