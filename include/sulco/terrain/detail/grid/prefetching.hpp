#pragma once

#include "sulco/core/detail/prefetch.hpp"
#include "sulco/terrain/detail/grid/ground.hpp"

// The tiles of a fleet do not fit in the cache, and a cell lies at the end of a chain of pointers. So each
// link of that chain is prefetched some time before the next is read from it.
namespace sulco::detail {

/// Whether the awake tiles outgrow a core's own cache, so that prefetching pays. 256 take over 2 MB.
template <Scalar Real>
[[nodiscard]] bool outgrows_cache(const Ground<Real>& ground) {
    return ground.grid.awake().size() > 256;
}

/// The rut and the shear of one square of an awake tile, which is one cache line of floats in each field.
template <Scalar Real>
void prefetch_square(const Tile<Real>& tile, int first) {
    const Rut<Real>& rut = tile.cells->rut;
    const Shear<Real>& shear = tile.activity->shear();
    for (const Field<Real>* field : {&rut.lift, &rut.compaction, &rut.loose, &shear.x, &shear.y, &shear.z})
        prefetch(&(*field)[first]);
}

/// It reads the tile's slot in the table, which should have been prefetched.
template <Scalar Real>
void prefetch_tile(const Grid<Real>& grid, TileKey key) {
    if (const Tile<Real>* tile = grid.table().find(key)) prefetch(tile);
}

/// It reads the tile, which should have been prefetched.
template <Scalar Real>
void prefetch_activity(const Grid<Real>& grid, TileKey key) {
    if (const Tile<Real>* tile = grid.table().find(key); tile && tile->activity)
        prefetch(tile->activity.get());
}

/// The table's slots, then the tiles, then their activities, before a shape visits them.
template <Scalar Real>
void prefetch_tiles(const Grid<Real>& grid, const TileRange& tiles) {
    tiles.for_each([&](TileKey key) { grid.table().prefetch(key); });
    tiles.for_each([&](TileKey key) { prefetch_tile(grid, key); });
    tiles.for_each([&](TileKey key) { prefetch_activity(grid, key); });
}

}  // namespace sulco::detail
