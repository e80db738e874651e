#pragma once
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "sulco/scene/detail/sampled_square.hpp"
#include "sulco/scene/ground_view.hpp"

namespace sulco {
namespace detail {

[[nodiscard]] constexpr CellWindow window_of(ChunkKey key) {
    return window_of_square(ChunkMesh::quads, key.x, key.y, std::int64_t{1} << key.level);
}

/// Along one axis, the samples of a chunk that fall on a tile: from `x` to before `y`.
[[nodiscard]] inline glm::ivec2 samples_on_tile(int level, int chunk, int tile) {
    const auto first_from = [&](std::int64_t cell) {
        const std::int64_t sample = ((cell - 1) >> level) + 2 - std::int64_t{chunk} * ChunkMesh::quads;
        return static_cast<int>(std::clamp<std::int64_t>(sample, 0, Chunk::side));
    };
    return {first_from(std::int64_t{tile} * tile_side), first_from((std::int64_t{tile} + 1) * tile_side)};
}

/// Samples again the part of a chunk that is on a tile. Returns whether that changed it.
template <Scalar Real>
bool resample(const Terrain<Real>& terrain, TileKey tile, ChunkKey key, Chunk& chunk) {
    const glm::ivec2 columns = samples_on_tile(key.level, key.x, tile.x);
    const glm::ivec2 rows = samples_on_tile(key.level, key.y, tile.y);
    if (columns.x == columns.y || rows.x == rows.y) return false;
    const CellWindow whole = window_of(key);
    std::array<GroundSample, tile_cells> fresh;
    terrain.sample({whole.x + columns.x * whole.stride, whole.y + rows.x * whole.stride,
                    columns.y - columns.x, rows.y - rows.x, whole.stride},
                   fresh);
    bool changed = false;
    std::size_t next = 0;
    for (int row = rows.x; row < rows.y; ++row) {
        for (int column = columns.x; column < columns.y; ++column, ++next) {
            const int index = row * Chunk::side + column;
            changed |=
                std::exchange(chunk.samples[static_cast<std::size_t>(index)], fresh[next]) != fresh[next];
        }
    }
    return changed;
}

}  // namespace detail

template <Scalar Real>
Result<GroundView<Real>> GroundView<Real>::make(const GroundViewDef& def) {
    const auto valid =
        detail::Require().within("detail", def.detail, 0.5, 4).within("reach", def.reach, 1, 1e4).result();
    if (!valid) return valid.error();
    return GroundView(def);
}

template <Scalar Real>
const GroundChanges& GroundView<Real>::update(const Terrain<Real>& terrain, Vec2 focus) {
    cell_ = terrain.cell();
    frame_ = terrain.frame();
    for (auto* keys : {&changes_.redrawn, &changes_.stitched, &changes_.dropped}) keys->clear();
    redraw_changed_tiles(terrain);

    constexpr double farthest = 1e9;  // [cells]
    if (!(glm::length(focus) < farthest * cell_)) focus = planned_for_;
    const bool first = chunks_.empty();
    const bool moved = glm::distance(focus, planned_for_) > ChunkMesh::quads * cell_ / 2;
    if (missing_.empty() && (first || moved)) plan(focus);

    constexpr std::size_t calls = 24;  // Each makes this share of the chunks that are still missing.
    const std::size_t count = first ? missing_.size() : (missing_.size() + calls - 1) / calls;
    for (std::size_t i = 0; i < count; ++i) {
        make_chunk(terrain, missing_.back());
        missing_.pop_back();
    }
    if (count > 0 && missing_.empty()) show_wanted();
    return changes_;
}

template <Scalar Real>
const Chunk* GroundView<Real>::find(ChunkKey key) const {
    const auto found = chunks_.find(key);
    return found == chunks_.end() ? nullptr : &found->second;
}

template <Scalar Real>
bool GroundView<Real>::write_mesh(ChunkKey key, ChunkMesh::Vertices vertices, const Vec3& origin) const {
    const Chunk* chunk = find(key);
    if (!chunk || chunk->seams.front() == 0) return false;
    detail::SampledSquare{detail::window_of(key), chunk->samples, cell_, Pose{-origin} * frame_}.write(
        vertices, chunk->seams);
    return true;
}

template <Scalar Real>
void GroundView<Real>::plan(Vec2 focus) {
    planned_for_ = focus;
    wanted_.clear();
    const double finest = ChunkMesh::quads * cell_;
    const int top = std::max(0, static_cast<int>(std::ceil(std::log2(def_.reach / finest))));
    const glm::ivec2 middle(glm::floor(focus / std::ldexp(finest, top)));
    for (int i = 0; i < 9; ++i) want({top, middle.x + i % 3 - 1, middle.y + i / 3 - 1});
    std::copy_if(wanted_.begin(), wanted_.end(), std::back_inserter(missing_),
                 [&](ChunkKey key) { return !chunks_.contains(key); });
}

template <Scalar Real>
void GroundView<Real>::want(ChunkKey key) {
    constexpr int rut_levels = 4;  // Coarser chunks show only the lie of the land.
    const double side = ChunkMesh::quads * key.spacing(cell_);
    const Vec2 nearest = glm::clamp(planned_for_, key.corner(cell_), key.corner(cell_) + side);
    const double detail = key.level <= rut_levels ? def_.detail : std::max(0.5, def_.detail / 2);
    if (key.level == 0 || glm::distance(nearest, planned_for_) > detail * side) {
        wanted_.insert(key);
        return;
    }
    for (int i = 0; i < 4; ++i) want({key.level - 1, 2 * key.x + i % 2, 2 * key.y + i / 2});
}

template <Scalar Real>
void GroundView<Real>::make_chunk(const Terrain<Real>& terrain, ChunkKey key) {
    std::vector<GroundSample>& samples = chunks_[key].samples;
    samples.resize(std::size_t{Chunk::side} * Chunk::side);
    terrain.sample(detail::window_of(key), samples);
    changes_.redrawn.push_back(key);
}

template <Scalar Real>
void GroundView<Real>::show_wanted() {
    for (auto& [key, chunk] : chunks_) {
        if (!wanted_.contains(key)) {
            changes_.dropped.push_back(key);
            continue;
        }
        const std::array seams{seam(key, -1, 0), seam(key, 1, 0), seam(key, 0, -1), seam(key, 0, 1)};
        if (std::exchange(chunk.seams, seams) != seams) changes_.stitched.push_back(key);
    }
    for (const ChunkKey key : changes_.dropped) {
        chunks_.erase(key);
        std::erase(changes_.redrawn, key);
    }
}

template <Scalar Real>
int GroundView<Real>::seam(ChunkKey key, int right, int up) const {
    for (int coarser = 0; 1 << coarser <= ChunkMesh::quads; ++coarser) {
        if (wanted_.contains({key.level + coarser, (key.x + right) >> coarser, (key.y + up) >> coarser}))
            return 1 << coarser;
    }
    return 1;
}

template <Scalar Real>
void GroundView<Real>::redraw_changed_tiles(const Terrain<Real>& terrain) {
    version_ = terrain.changed_tiles(version_, changed_);
    for (auto& [key, chunk] : chunks_) {
        bool changed = false;
        for (const TileKey tile : changed_) changed |= detail::resample(terrain, tile, key, chunk);
        if (changed) changes_.redrawn.push_back(key);
    }
}

}  // namespace sulco
