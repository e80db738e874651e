#pragma once
#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "sulco/scene/ground_vertex.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco {

using ChunkMesh = SquareMesh<64>;  ///< The mesh of one chunk: 64 x 64 quads.

/// A square of the ground. Its vertices lie on the centres of every `2^level`th cell, so chunks agree
/// wherever they share one.
struct ChunkKey {
    int level = 0;  ///< A quad is `2^level` cells across.
    int x = 0;      ///< Its place along x, in chunks of its own size.
    int y = 0;      ///< Its place along y, in chunks of its own size.

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that an ordering is compared with.
    /// Orders by level, then x, then y.
    friend constexpr auto operator<=>(const ChunkKey&, const ChunkKey&) = default;

    /// From one vertex to the next [m].
    [[nodiscard]] double spacing(double cell) const { return std::ldexp(cell, level); }
    /// Where its first vertex is, in the terrain's frame [m].
    [[nodiscard]] Vec2 corner(double cell) const {
        return Vec2(x, y) * (ChunkMesh::quads * spacing(cell)) + cell / 2;
    }
};

/// A chunk as a height texture, for a renderer that lifts a flat grid on the GPU.
struct Chunk {
    static constexpr int side = ChunkMesh::quads + 3;  ///< Samples along each side.

    /// `side` rows of `side`: one for each vertex, and a border for normals.
    std::vector<GroundSample> samples{};
    /// For the edges at -x, +x, -y and +y: how many of its quads lie along one of its neighbour's. An edge
    /// must use only the vertices that they share. All 0 until it is shown.
    std::array<int, 4> seams{};
};

/// How much ground is drawn, and how finely.
struct GroundViewDef {
    double detail = 1.5;  ///< 0.5 to 4. A chunk is split while the focus is within so many of its sides.
    double reach = 300;   ///< There is ground to at least this distance from the focus [m], 1 to 10,000.
};

/// What a renderer must do to catch up with a `GroundView`.
struct GroundChanges {
    /// Their samples changed. New ones stay hidden until they are stitched.
    std::vector<ChunkKey> redrawn{};
    std::vector<ChunkKey> stitched{};  ///< To be shown, with new seams.
    std::vector<ChunkKey> dropped{};   ///< No longer to be drawn.
};

/// All the ground in sight, in chunks that are fine near a focus and coarse far from it, without cracks. It
/// follows one terrain.
template <Scalar Real>
class GroundView {
public:
    /// It has no chunks until its first `update`.
    static Result<GroundView> make(const GroundViewDef& def = {});

    /// Call it once a frame, between steps. After the first call, a new set of chunks is made over several,
    /// so that no frame pays for all of it, and then takes the place of the old at once. The answer lasts
    /// until the next call.
    /// @param focus In the terrain's frame [m]. One that is not on the grid leaves the chunks where they are.
    const GroundChanges& update(const Terrain<Real>& terrain, Vec2 focus);

    /// Null unless it is shown or on its way.
    [[nodiscard]] const Chunk* find(ChunkKey key) const;

    /// Writes a chunk that was redrawn or stitched, as `write_tile_mesh` does a tile. False if it is not
    /// shown.
    bool write_mesh(ChunkKey key, ChunkMesh::Vertices vertices, const Vec3& origin = Vec3(0.0)) const;

private:
    explicit GroundView(const GroundViewDef& def) : def_(def) {}

    void plan(Vec2 focus);
    void want(ChunkKey key);
    void make_chunk(const Terrain<Real>& terrain, ChunkKey key);
    void show_wanted();
    [[nodiscard]] int seam(ChunkKey key, int right, int up) const;
    void redraw_changed_tiles(const Terrain<Real>& terrain);

    GroundViewDef def_;
    double cell_ = 0;
    Pose frame_{};

    std::map<ChunkKey, Chunk> chunks_;  ///< Those shown, and those being made to take their place.
    GroundChanges changes_;

    Vec2 planned_for_{0.0};
    std::set<ChunkKey> wanted_;
    std::vector<ChunkKey> missing_;

    std::uint64_t version_ = 0;
    std::vector<TileKey> changed_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/scene/impl/ground_view.hpp"
#endif
