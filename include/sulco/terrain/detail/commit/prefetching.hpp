#pragma once
#include <cstdint>
#include <span>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// Prefetching for the passes of a crowded commit. Where the data lies behind a chain of pointers, each link
// is asked for at its own distance ahead, so that none is waited for.
namespace sulco::detail {

/// What handing the shapes after a slot to their tiles will need.
template <Scalar Real>
void prefetch_motions(const Ground<Real>& ground, const Slots<ShapeTag, ContactShape<Real>>& shapes,
                      std::uint32_t slot) {
    const auto motion_at = [&](std::uint32_t ahead) {
        const ContactShape<Real>* shape = slot + ahead < shapes.size() ? shapes.at(slot + ahead) : nullptr;
        return shape && shape->status == Status::moved ? &shape->pending : nullptr;
    };
    if (const PendingMove<Real>* later = motion_at(6)) {
        prefetch(later->near_tiles.data(), later->near_tiles.size() * sizeof(TileKey));
        for (const Imprint<Real>& imprint : later->imprints) imprint.prefetch_head();
    }
    if (const PendingMove<Real>* next = motion_at(3)) {
        for (const TileKey key : next->near_tiles) {
            const Tile<Real>* tile = ground.grid.find(key);
            if (tile && tile->activity) tile->activity->prefetch_head();
        }
    }
}

/// What `apply_imprints` will need of the tiles to come. No other thread may be working on those.
template <Scalar Real>
void prefetch_imprints(std::span<Tile<Real>* const> coming) {
    if (coming.size() <= 16) return;
    prefetch(coming[16], sizeof(Tile<Real>));
    coming[10]->activity->prefetch_head();
    const Tile<Real>& tile = *coming[3];
    for (const Imprint<Real>* imprint = tile.activity->first_imprint; imprint;
         imprint = imprint->next_on_tile) {
        if (!imprint->swept.any()) continue;
        const auto prefetch_state = [rows = imprint->swept.rows()](const Rut<Real>& rut,
                                                                   const Shear<Real>& shear) {
            const auto [first, end] = rows;
            prefetch_rows(first, end, rut.lift, rut.compaction, rut.loose, shear.x, shear.y, shear.z);
        };
        prefetch_state(imprint->rut, imprint->shear);
        prefetch_state(tile.cells->rut, tile.activity->shear);
    }
}

/// The cells at the corners of a patch, around which its berms will be laid.
template <Scalar Real>
void prefetch_corners(const Ground<Real>& ground, const Patch& patch) {
    const Vec2 half = glm::sqrt(3.0 * glm::abs(Vec2(patch.spread.x, patch.spread.z))) + ground.cell;
    for (const Vec2 corner : {half, -half, Vec2(half.x, -half.y), Vec2(-half.x, half.y)}) {
        const CellIndex cell = CellIndex::around((patch.centre + corner) / ground.cell);
        const Tile<Real>* tile = ground.grid.find(cell.tile());
        const int row = cell.in_tile() / tile_side;
        if (tile && tile->activity) tile->prefetch_soil(row - 1, row + 2);
    }
}

}  // namespace sulco::detail
