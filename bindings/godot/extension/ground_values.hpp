#pragma once
// Chunks of the ground, as values that a script can make nodes of.
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "axes.hpp"
#include "sulco/scene/ground_view.hpp"
#include "variant.hpp"

namespace bridge {

using GroundView = sulco::GroundView<float>;

/// Tells chunks apart, within 2^28 chunks of the origin.
inline std::int64_t number_of(sulco::ChunkKey key) {
    constexpr std::int64_t mask = (1 << 29) - 1;
    return std::int64_t{key.level} << 58 | (key.x & mask) << 29 | (key.y & mask);
}

/// For a HeightMapShape3D, which starts at the far edge and is scaled by its spacing. It leaves out samples
/// that are too close to matter to a foot, because a collision's cost goes with their number.
inline Variant collider_of(const sulco::Chunk& chunk, double spacing) {
    constexpr double finest = 0.06;  // [m]
    constexpr int quads = sulco::ChunkMesh::quads;
    int stride = 1;
    while (stride * spacing < finest && stride < quads / 4) stride *= 2;
    std::vector<float> heights;
    for (int row = quads + 1; row > 0; row -= stride) {
        for (int column = 1; column <= quads + 1; column += stride)
            heights.push_back(static_cast<float>(chunk.samples[row * sulco::Chunk::side + column].height /
                                                 (stride * spacing)));
    }
    return Variant::dictionary({{"samples", quads / stride + 1},
                                {"spacing", stride * spacing},
                                {"heights", Variant::packed<float>(heights, "to_float32_array")}});
}

inline Variant describe(sulco::ChunkKey key, const sulco::Chunk& chunk, double cell) {
    constexpr float soaked = 0.99F;  // The fraction of a soil's index is its wetness.
    std::vector<glm::vec4> texels;
    texels.reserve(chunk.samples.size());
    for (const sulco::GroundSample& sample : chunk.samples)
        texels.emplace_back(sample.height, sample.lift, sample.compaction,
                            static_cast<float>(sample.soil) + soaked * sample.wetness);
    const auto [lowest, highest] = std::ranges::minmax(chunk.samples, {}, &sulco::GroundSample::height);
    return Variant::dictionary({{"corner", to_godot(sulco::Vec3(key.corner(cell), 0))},
                                {"spacing", key.spacing(cell)},
                                {"lowest", lowest.height},
                                {"highest", highest.height},
                                {"texels", Variant::bytes(std::as_bytes(std::span(texels)))}});
}

inline Variant describe(const sulco::GroundChanges& changes, const GroundView& view, double cell,
                        bool with_collision) {
    Variant redrawn = Variant::dictionary({}), stitched = Variant::dictionary({}), dropped = Variant::array();
    for (const sulco::ChunkKey key : changes.redrawn) {
        Variant chunk = describe(key, *view.find(key), cell);
        if (with_collision) chunk.set("collider", collider_of(*view.find(key), key.spacing(cell)));
        redrawn.set(number_of(key), chunk);
    }
    for (const sulco::ChunkKey key : changes.stitched)
        stitched.set(number_of(key), Variant::packed<int>(view.find(key)->seams, "to_int32_array"));
    for (const sulco::ChunkKey key : changes.dropped) dropped.append(number_of(key));
    return Variant::dictionary({{"redrawn", redrawn}, {"stitched", stitched}, {"dropped", dropped}});
}

}  // namespace bridge
