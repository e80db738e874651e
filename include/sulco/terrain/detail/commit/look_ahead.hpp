#pragma once
#include <bit>
#include <span>

#include "sulco/terrain/detail/grid/prefetching.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// Prefetching for the loops of a commit. `coming` starts at the item in hand. The further ahead an item is,
// the earlier the link of its chain of pointers that is prefetched.
namespace sulco::detail {

/// For handing the imprints of the shapes to come to their tiles.
template <Scalar Real>
void prefetch_moves(const Grid<Real>& grid, std::span<ContactShape<Real>* const> coming) {
    if (coming.size() <= 10) return;
    prefetch(&coming[10]->pending);
    const PendingMove<Real>& later = coming[8]->pending;
    prefetch(later.near_tiles.data(), later.near_tiles.size());
    prefetch(later.imprints.data(), later.imprints.size());
    prefetch(coming[8]->footprint.data(), coming[8]->footprint.size());
    for (const TileKey key : coming[6]->pending.near_tiles) grid.table().prefetch(key);
    for (const TileKey key : coming[4]->pending.near_tiles) prefetch_tile(grid, key);
    for (const TileKey key : coming[2]->pending.near_tiles) prefetch_activity(grid, key);
}

/// For writing the imprints into the tiles to come. No other thread may be working on those.
template <Scalar Real>
void prefetch_imprints(std::span<Tile<Real>* const> coming) {
    if (coming.size() <= 16) return;
    prefetch(coming[16]);
    prefetch(coming[12]->activity.get());
    if (const Imprint<Real>* later = coming[8]->activity->first_imprint) prefetch(later);
    const Tile<Real>& tile = *coming[3];
    for (const Imprint<Real>* imprint = tile.activity->first_imprint; imprint;
         imprint = imprint->next_on_tile) {
        prefetch(imprint->blocks, static_cast<std::size_t>(std::popcount(imprint->block_mask)));
        imprint->swept.template for_each_run<square_cells>(
            [&](int first, unsigned) { prefetch_square(tile, first); });
    }
}

}  // namespace sulco::detail
