#pragma once
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "sulco/engines/mujoco/detail/ground.hpp"

namespace sulco::detail::in_mujoco {

/// Whether a height field can show a terrain.
inline Result<> can_show(const Arrays& arrays, std::size_t geom, const Pose& terrain_frame) {
    const std::string title = "the height field of " + arrays.title_of(geom);
    if (!are_parallel(arrays.pose_of(geom), terrain_frame))
        return Error{title + " must have its z along the terrain's"};
    for (std::size_t other = 0; other < arrays.geom_count(); ++other) {
        if (other != geom && arrays.type_of(other) == GeomType::height_field &&
            arrays.geom_dataid[other] == arrays.geom_dataid[geom])
            return Error{title + " must be its own, but " + arrays.title_of(other) + " has it too"};
    }
    return {};
}

/// Makes room for ruts, since a sample may not go below the geom's origin. That origin sinks through most of
/// the field's solid base, and the whole keeps its bounds.
inline void hollow_out_base(const Arrays& arrays, std::size_t geom) {
    const auto size = arrays.hfield_size.subspan(4 * std::size_t(arrays.geom_dataid[geom]));
    const double depth = 0.9 * size[3];
    size[2] += depth;
    size[3] -= depth;
    const Numbers turn = arrays.geom_quat.subspan(4 * geom);
    const Vec3 up_in_body = up_of({.rotation = quat_wxyz(turn[0], turn[1], turn[2], turn[3])});
    const Vec3 up = up_of(arrays.pose_of(geom));
    for (int axis = 0; axis < 3; ++axis) {
        arrays.geom_pos[3 * geom + axis] -= depth * up_in_body[axis];
        arrays.geom_xpos[3 * geom + axis] -= depth * up[axis];
    }
    arrays.geom_aabb[6 * geom + 2] += depth;
    arrays.geom_rbound[geom] += depth;
    arrays.geom_sameframe[geom] = 0;
}

/// Keeps a height field in the shape of a terrain.
class RutField {
public:
    template <Scalar Real>
    RutField(const HeightField& field, const Terrain<Real>& terrain)
        : field_(field), on_terrain_(inverse(terrain.frame()) * field.pose) {
        changed_.reserve(1024);
        version_ = terrain.changed_tiles(0, changed_);
        write(terrain, -field.half, field.half);
    }

    template <Scalar Real>
    void refresh(const Terrain<Real>& terrain) {
        version_ = terrain.changed_tiles(version_, changed_);
        const Pose inward = inverse(on_terrain_);
        const Mat3 axes = glm::mat3_cast(inward.rotation);
        const double side = tile_side * terrain.cell();
        // Heights are interpolated, so a tile reaches a cell into its neighbours.
        const Vec2 half((glm::abs(axes[0]) + glm::abs(axes[1])) * (side / 2 + terrain.cell()));
        for (const TileKey key : changed_) {
            const Vec2 centre(inward * Vec3((Vec2(key.x, key.y) + 0.5) * side, 0));
            write(terrain, centre - half, centre + half);
        }
    }

private:
    /// The samples of a rectangle in the field's frame.
    template <Scalar Real>
    void write(const Terrain<Real>& terrain, Vec2 lowest, Vec2 highest) {
        const Vec2 last(field_.count - 1);
        const Vec2 spacing = 2.0 * field_.half / glm::max(last, 1.0);
        const glm::ivec2 from(
            glm::clamp(glm::floor((lowest + field_.half) / spacing), Vec2(0.0), last + 1.0));
        const glm::ivec2 to(glm::clamp(glm::ceil((highest + field_.half) / spacing), Vec2(-1.0), last));
        for (int row = from.y; row <= to.y; ++row) {
            for (int column = from.x; column <= to.x; ++column) {
                const Vec3 point = on_terrain_ * Vec3(Vec2(column, row) * spacing - field_.half, 0);
                const double rise = std::max(terrain.height(Vec2(point)) - point.z, 0.0);
                field_.at(column, row) = static_cast<float>(rise / field_.height);
            }
        }
    }

    HeightField field_;
    Pose on_terrain_;
    std::uint64_t version_ = 0;
    std::vector<TileKey> changed_;
};

}  // namespace sulco::detail::in_mujoco
