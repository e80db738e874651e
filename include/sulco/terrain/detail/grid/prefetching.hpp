#pragma once
#include <span>

#include "sulco/core/detail/prefetch.hpp"
#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// The tiles of a fleet do not fit in the cache, and a cell lies at the end of a chain of pointers. So each
// link is asked for at its own distance ahead, and none is waited for.
namespace sulco::detail {

/// Whether the tiles in use outgrow a core's own cache, so that prefetching pays.
template <Scalar Real>
[[nodiscard]] bool is_crowded(const Ground<Real>& ground) {
    return ground.grid.awake().size() > 256;
}

/// Of an awake tile, by any of the square's cells.
template <Scalar Real>
void prefetch_square(const Tile<Real>& tile, int first) {
    const Rut<Real>& rut = tile.cells->rut;
    const Shear<Real>& shear = tile.activity->shear();
    for (const Field<Real>* field : {&rut.lift, &rut.compaction, &rut.loose, &shear.x, &shear.y, &shear.z})
        prefetch(&(*field)[first]);
}

/// Before a shape visits them.
template <Scalar Real>
void prefetch_tiles(const Grid<Real>& grid, TileKey first, TileKey last) {
    const auto for_each_key = [&](const auto& visit) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(TileKey{x, y});
        }
    };
    for_each_key([&](TileKey key) { grid.table().prefetch(key); });
    for_each_key([&](TileKey key) {
        if (const Tile<Real>* tile = grid.table().find(key)) prefetch(tile);
    });
    for_each_key([&](TileKey key) {
        if (const Tile<Real>* tile = grid.table().find(key); tile && tile->activity)
            prefetch(tile->activity.get());
    });
}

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
    for (const TileKey key : coming[4]->pending.near_tiles) {
        if (const Tile<Real>* tile = grid.table().find(key)) prefetch(tile);
    }
    for (const TileKey key : coming[2]->pending.near_tiles) {
        if (const Tile<Real>* tile = grid.table().find(key); tile && tile->activity)
            prefetch(tile->activity.get());
    }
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
        prefetch(imprint->blocks, static_cast<std::size_t>(std::popcount(imprint->kept)));
        imprint->swept.template for_each_run<square_cells>(
            [&](int first, unsigned) { prefetch_square(tile, first); });
    }
}

}  // namespace sulco::detail
