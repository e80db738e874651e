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
        return std::tuple(imprint.rut.lift[cell], !imprint.held.has(cell), imprint.rut.compaction[cell],
                          imprint.shear.x[cell], imprint.shear.y[cell], imprint.shear.z[cell]);
    };
    for (Imprint<Real>* one = first; one; one = one->next_on_tile) {
        for (Imprint<Real>* other = one->next_on_tile; other; other = other->next_on_tile) {
            (one->swept & other->swept).for_each([&](int cell) {
                (rank(*one, cell) < rank(*other, cell) ? other : one)->swept.remove(cell);
            });
        }
    }
}

template <Scalar Real>
SULCO_STAGE void write_rut(Imprint<Real>& imprint, Tile<Real>& tile) {
    using V = SULCO_TARGET::WideLanes<Real>;
    using SULCO_TARGET::load;
    Rut<Real>& rut = tile.cells->rut;
    V lowered = 0, dug = 0;
    imprint.swept.template for_each_run<V::count>([&](int block, unsigned cells) {
        const auto swept = SULCO_TARGET::mask_of<V>(cells);
        const auto write = [&](Field<Real>& field, const Field<Real>& imprinted) {
            const V before = load<V>(field, block), after = select(swept, load<V>(imprinted, block), before);
            store(field, block, after);
            return std::pair(before, after);
        };
        const auto [lift, new_lift] = write(rut.lift, imprint.rut.lift);
        const auto [loose, new_loose] = write(rut.loose, imprint.rut.loose);
        write(rut.compaction, imprint.rut.compaction);
        lowered += lift - new_lift;
        dug += min(loose, V(0)) - min(new_loose, V(0));
    });
    imprint.lowered = sum(lowered);
    imprint.dug = std::max(std::min(sum(dug), imprint.lowered), 0.0);
    tile.changed = tile.changed || imprint.lowered != 0;
}

/// Sets the shear of some cells to that of an imprint, or to `no_shear`.
template <Scalar Real>
SULCO_STAGE void write_shear(const Shear<Real>& from, const CellSet& cells, Shear<Real>& to) {
    using V = SULCO_TARGET::WideLanes<Real>;
    using SULCO_TARGET::load;
    cells.for_each_run<V::count>([&](int block, unsigned bits) {
        const auto written = SULCO_TARGET::mask_of<V>(bits);
        store(to.x, block, select(written, load<V>(from.x, block), load<V>(to.x, block)));
        store(to.y, block, select(written, load<V>(from.y, block), load<V>(to.y, block)));
        store(to.z, block, select(written, load<V>(from.z, block), load<V>(to.z, block)));
    });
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
    if (!activity.first_imprint && !(activity.held | activity.kept).any()) return;
    Imprint<Real>* first = std::exchange(activity.first_imprint, nullptr);
    resolve_overlaps(first);
    CellSet held = std::exchange(activity.kept, {});
    CellSet touched = activity.held;
    for (Imprint<Real>* imprint = first; imprint; imprint = imprint->next_on_tile) {
        imprint->lowered = imprint->dug = 0;
        if (ground.may_change(tile)) write_rut(*imprint, tile);
        write_shear(imprint->shear, imprint->held & imprint->swept, activity.shear);
        held = held | imprint->held;
        touched = touched | imprint->swept;
    }
    const CellSet released = touched - held;
    write_shear(no_shear<Real>, activity.held - held, activity.shear);
    if (ground.may_change(tile)) shake_down(tile, released, ground.law->hardening());
    if (ground.law->displaced_share() > 0 && (tile.stored || tile.changed))
        activity.unsettled = activity.unsettled | released;
    activity.held = held;
}

}  // namespace sulco::detail
