#pragma once
#include <algorithm>

#include "sulco/scene/detail/sampled_square.hpp"
#include "sulco/scene/tile_mesh.hpp"

namespace sulco {

template <Scalar Real>
std::uint64_t changed_tile_meshes(const Terrain<Real>& terrain, std::uint64_t since,
                                  std::vector<TileKey>& keys) {
    const std::uint64_t version = terrain.changed_tiles(since, keys);
    for (const TileKey step : {TileKey{1, 0}, TileKey{0, 1}}) {
        for (std::size_t i = 0, count = keys.size(); i < count; ++i) {
            const TileKey key = keys[i];
            keys.push_back({key.x - step.x, key.y - step.y});
            keys.push_back({key.x + step.x, key.y + step.y});
        }
        std::sort(keys.begin(), keys.end());
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    }
    return version;
}

template <Scalar Real>
void write_tile_mesh(const Terrain<Real>& terrain, TileKey key, TileMesh::Vertices vertices,
                     const Vec3& origin) {
    constexpr std::size_t side = tile_side + 3;
    const CellWindow window = detail::window_of_square(tile_side, key.x, key.y);
    std::array<GroundSample, side * side> samples;
    terrain.sample(window, samples);
    detail::SampledSquare{window, samples, terrain.cell(), Pose{-origin} * terrain.frame()}.write(vertices);
}

}  // namespace sulco
