#pragma once
#include <algorithm>
#include <tuple>
#include <utility>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// Writes shapes' imprints into one tile.
namespace sulco::detail {

/// Leaves each cell to the shape that pressed it deepest. Ties go by the shear, never by the shapes' order.
template <Scalar Real>
void resolve_overlaps(Imprint<Real>* first) {
    const auto rank = [](const Imprint<Real>& imprint, int cell) {
        const ImprintBlock<Real>& block = imprint.block_of(cell);
        const int lane = cell % block.cells;
        return std::tuple(block.lift[lane], !imprint.held.has(cell), block.compaction[lane],
                          block.shear_x[lane], block.shear_y[lane], block.shear_z[lane]);
    };
    for (Imprint<Real>* one = first; one; one = one->next_on_tile) {
        for (Imprint<Real>* other = one->next_on_tile; other; other = other->next_on_tile) {
            (one->swept & other->swept).for_each([&](int cell) {
                (rank(*one, cell) < rank(*other, cell) ? other : one)->swept.remove(cell);
            });
        }
    }
}

/// @param may_rut If not, only the shear is written.
template <Scalar Real>
SULCO_STAGE void write_imprint(Imprint<Real>& imprint, Tile<Real>& tile, bool may_rut) {
    using V = SULCO_TARGET::WideLanes<Real>;
    Rut<Real>& rut = tile.cells->rut;
    Shear<Real>& shear = tile.activity->shear();
    const ImprintBlock<Real>* next = imprint.blocks;
    V lowered = 0, dug = 0;
    for_each_bit(imprint.block_mask, [&](int index) {
        const int block = index * V::count;
        const auto write = [block](typename V::Mask cells, const auto& imprinted, Field<Real>& field) {
            const V before = SULCO_TARGET::load<V>(field, block);
            const V after = select(cells, V::load(imprinted.data(), V::columns), before);
            store(field, block, after);
            return std::pair(before, after);
        };
        const ImprintBlock<Real>& from = *next++;
        const unsigned swept_cells = imprint.swept.run(block, V::count);
        const auto held = SULCO_TARGET::mask_of<V>(swept_cells & imprint.held.run(block, V::count));
        write(held, from.shear_x, shear.x);
        write(held, from.shear_y, shear.y);
        write(held, from.shear_z, shear.z);
        if (!may_rut) return;
        const auto swept = SULCO_TARGET::mask_of<V>(swept_cells);
        const auto [lift, new_lift] = write(swept, from.lift, rut.lift);
        const auto [loose, new_loose] = write(swept, from.loose, rut.loose);
        write(swept, from.compaction, rut.compaction);
        lowered += lift - new_lift;
        dug += min(loose, V(0)) - min(new_loose, V(0));
    });
    imprint.lowered = sum(lowered);
    imprint.dug = std::max(std::min(sum(dug), imprint.lowered), 0.0);
    tile.changed = tile.changed || imprint.lowered != 0;
}

/// Each cycle of load packs the soil a little denser than it was pressed, so a rut that is used often stops
/// deepening.
template <Scalar Real>
SULCO_STAGE void shake_down(Tile<Real>& tile, const CellSet& released, double hardening) {
    using V = SULCO_TARGET::WideLanes<Real>;
    using SULCO_TARGET::load;
    constexpr double most = 1.5;        // Of the compaction, over what the cell has really sunk.
    constexpr double compounding = 50;  // The second pass hardly feels it, and the tenth adds little.
    Rut<Real>& rut = tile.cells->rut;
    released.for_each_run<V::count>([&](int block, unsigned cells) {
        const V compaction = load<V>(rut.compaction, block);
        const V sunk = load<V>(rut.loose, block) - load<V>(rut.lift, block);
        const V gained = max(compaction - sunk, V(0));
        const V hardened = min(compaction + hardening * (sunk + compounding * gained), most * sunk);
        const auto hardens = SULCO_TARGET::mask_of<V>(cells) & (hardened > compaction);
        store(rut.compaction, block, select(hardens, hardened, compaction));
        tile.changed |= any(hardens);
    });
}

/// Cells that nothing touches any more lose their shear, and the berms beside them may now fall in.
template <Scalar Real>
void apply_imprints(const Ground<Real>& ground, Tile<Real>& tile) {
    Activity<Real>& activity = *tile.activity;
    if (!activity.first_imprint && !(activity.held | activity.held_still).any()) return;
    Imprint<Real>* first = std::exchange(activity.first_imprint, nullptr);
    resolve_overlaps(first);
    CellSet held = std::exchange(activity.held_still, {});
    CellSet touched = activity.held;
    for (Imprint<Real>* imprint = first; imprint; imprint = imprint->next_on_tile) {
        write_imprint(*imprint, tile, ground.may_change(tile));
        held = held | imprint->held;
        touched = touched | imprint->swept;
    }
    const CellSet released = touched - held;
    Shear<Real>& shear = activity.shear();
    (activity.held - held).for_each([&](int cell) { shear.x[cell] = shear.y[cell] = shear.z[cell] = 0; });
    if (ground.may_change(tile)) shake_down(tile, released, ground.law->hardening());
    if (ground.law->displaced_share() > 0 && (tile.stored || tile.changed))
        activity.unsettled = activity.unsettled | released;
    activity.held = held;
}

}  // namespace sulco::detail
