#pragma once
#include <cstdint>
#include <vector>

#include "sulco/scene/ground_vertex.hpp"
#include "sulco/terrain/terrain.hpp"

/// @file
/// Tiles as vertex and index buffers, written into the caller's memory.

namespace sulco {

/// A vertex on each of a tile's cells, and on the first cells of the next tiles along x and y.
using TileMesh = SquareMesh<tile_side>;

/// Like `Terrain::changed_tiles`, with the tiles around those as well, since their edges and normals change
/// too. The keys are sorted. It allocates only to grow `keys`.
template <Scalar Real>
std::uint64_t changed_tile_meshes(const Terrain<Real>& terrain, std::uint64_t since,
                                  std::vector<TileKey>& keys);

/// Any tile can be written, touched or not. Tiles with one `origin` have the same bits along the edge that
/// they share. It allocates nothing.
/// @param origin A point of the world near the camera, so that floats stay fine far from the world's own.
template <Scalar Real>
void write_tile_mesh(const Terrain<Real>& terrain, TileKey key, TileMesh::Vertices vertices,
                     const Vec3& origin = Vec3(0.0));

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/scene/impl/tile_mesh.hpp"
#endif
