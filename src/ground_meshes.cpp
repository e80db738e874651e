#include "sulco/scene/impl/ground_view.hpp"
#include "sulco/scene/impl/tile_mesh.hpp"

namespace sulco {

template class GroundView<float>;
template class GroundView<double>;

template std::uint64_t changed_tile_meshes(const Terrain<float>&, std::uint64_t, std::vector<TileKey>&);
template std::uint64_t changed_tile_meshes(const Terrain<double>&, std::uint64_t, std::vector<TileKey>&);
template void write_tile_mesh(const Terrain<float>&, TileKey, TileMesh::Vertices, const Vec3&);
template void write_tile_mesh(const Terrain<double>&, TileKey, TileMesh::Vertices, const Vec3&);

}  // namespace sulco
