#pragma once
#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <utility>

#include "sulco/engines/mujoco/detail/geoms.hpp"

// The geom that the soil stands in for.
namespace sulco::detail::in_mujoco {

[[nodiscard]] inline Vec3 up_of(const Pose& pose) { return pose.rotation * Vec3(0, 0, 1); }
[[nodiscard]] inline bool are_parallel(const Pose& a, const Pose& b) {
    return glm::dot(up_of(a), up_of(b)) > 1 - 1e-9;
}

/// Nothing if the model has no floor.
inline Result<std::optional<std::size_t>> find_ground(const Arrays& arrays, const MujocoSoilDef& def) {
    using enum GeomType;
    const auto is_floor = [&](std::size_t geom, GeomType type) {
        return arrays.type_of(geom) == type && arrays.last_dof_of(geom) < 0 &&
               glm::dot(up_of(arrays.pose_of(geom)), arrays.gravity) <= -0.5 * glm::length(arrays.gravity);
    };
    if (!def.ground.empty()) {
        const auto geom = find_geom(arrays, def.ground);
        if (!geom) return geom.error();
        if (is_floor(*geom, plane) || is_floor(*geom, height_field) || is_floor(*geom, box))
            return std::optional(*geom);
        return Error{"the ground, " + arrays.title_of(*geom) +
                     ", must be a plane, a height field or a box that is fixed in the world with its z up"};
    }
    for (const GeomType type : {height_field, plane}) {
        for (std::size_t geom = 0; geom < arrays.geom_count(); ++geom) {
            if (is_floor(geom, type)) return std::optional(geom);
        }
    }
    return std::optional<std::size_t>();
}

/// One of the model's height fields. Its rows run along y, and its samples are shares of `height`.
struct HeightField {
    HeightField(const Arrays& arrays, std::size_t geom) : pose(arrays.pose_of(geom)) {
        const auto id = static_cast<std::size_t>(arrays.geom_dataid[geom]);
        count = {arrays.hfield_ncol[id], arrays.hfield_nrow[id]};
        half = {arrays.hfield_size[4 * id], arrays.hfield_size[4 * id + 1]};
        height = arrays.hfield_size[4 * id + 2];
        samples = arrays.hfield_data.subspan(arrays.hfield_adr[id], std::size_t(count.x) * count.y);
    }

    [[nodiscard]] float& at(int column, int row) const {
        return samples[std::size_t(row) * count.x + column];
    }

    Pose pose;
    glm::ivec2 count{0};
    Vec2 half{0.0};     ///< [m]
    double height = 0;  ///< [m]
    std::span<float> samples;
};

/// In the geom's frame, raised by `lift` [m].
[[nodiscard]] inline Surface surface_of(const Arrays& arrays, std::size_t geom, double lift) {
    if (arrays.type_of(geom) == GeomType::plane) return Plane{lift};
    if (arrays.type_of(geom) == GeomType::box)
        return Plane{lift + Arrays::vector_at(arrays.geom_size, geom).z};
    const HeightField field(arrays, geom);
    const auto [lowest, highest] = std::ranges::minmax(field.samples);
    if (lowest == highest) return Plane{lift + lowest * field.height};
    HeightMap map{field.count.x, field.count.y, 2.0 * field.half};
    for (int row = map.rows - 1; row >= 0; --row) {
        for (int column = 0; column < map.columns; ++column)
            map.heights.push_back(lift + field.at(column, row) * field.height);
    }
    return map;
}

/// `terrain` with the surface and the gravity of the model. Unless it has a cell, it gets one that suits the
/// smallest geom.
inline Result<TerrainDef> terrain_under(const Arrays& arrays, const MujocoSoilDef& def, TerrainDef terrain) {
    const auto ground = find_ground(arrays, def);
    if (!ground) return ground.error();
    const auto colliders = colliders_of(arrays, def);
    if (!colliders) return colliders.error();
    if (*ground) {
        // As far as the surface allows, the terrain's coordinates are the world's.
        terrain.frame = arrays.pose_of(**ground);
        const bool is_level = are_parallel(terrain.frame, {});
        terrain.surface =
            surface_of(arrays, **ground, is_level ? std::exchange(terrain.frame.position.z, 0) : 0);
        if (is_level && std::holds_alternative<Plane>(terrain.surface)) terrain.frame = {};
    }
    terrain.gravity = glm::length(arrays.gravity);
    double cell = default_cell;
    for (const Collider& collider : *colliders) cell = std::min(cell, suitable_cell(arrays, collider));
    terrain.cell = terrain.cell.value_or(cell);
    return terrain;
}

/// Stops MuJoCo from colliding some geoms with one floor, and leaves every other pair as it was. The floor
/// gets a bit of its own as its type, and the geoms that still meet it get that bit as an affinity.
inline Result<> pass_through(const Arrays& arrays, std::size_t floor, std::span<const Collider> colliders) {
    const auto is_on_soil = [&](std::size_t geom) {
        return std::ranges::count(colliders, geom, &Collider::body) > 0;
    };
    const int type = arrays.geom_contype[floor], affinity = arrays.geom_conaffinity[floor];
    const auto meets = [&](std::size_t geom) {
        return (arrays.geom_contype[geom] & affinity) != 0 || (arrays.geom_conaffinity[geom] & type) != 0;
    };
    if (std::ranges::any_of(colliders, meets, &Collider::body)) {
        unsigned int types = 1U << 31;
        for (const int used : arrays.geom_contype) types |= static_cast<unsigned int>(used);
        const auto bit = static_cast<int>(std::bit_floor(~types));
        if (bit == 0) return Error{"the model's geoms use every bit of contype, and the soil needs one"};
        for (std::size_t geom = 0; geom < arrays.geom_count(); ++geom) {
            const int kept = geom != floor && meets(geom) && !is_on_soil(geom) ? bit : 0;
            arrays.geom_conaffinity[geom] = (arrays.geom_conaffinity[geom] & ~bit) | kept;
            arrays.body_conaffinity[arrays.geom_bodyid[geom]] |= kept;
        }
        arrays.geom_contype[floor] = bit;
        arrays.geom_conaffinity[floor] = 0;
        arrays.body_contype[arrays.geom_bodyid[floor]] |= bit;
    }
    // A pair that the model lists ignores those bits.
    constexpr double never_reached = -1e6;  // [m]
    for (std::size_t pair = 0; pair < arrays.pair_margin.size(); ++pair) {
        const std::size_t first = arrays.pair_geom1[pair], second = arrays.pair_geom2[pair];
        if ((first == floor && is_on_soil(second)) || (second == floor && is_on_soil(first)))
            arrays.pair_margin[pair] = never_reached;
    }
    return {};
}

/// Lets colliders sink into the ground, and into any plane that was laid with it.
inline Result<> open_ground(const Arrays& arrays, std::size_t ground, std::span<const Collider> colliders) {
    for (std::size_t geom = 0; geom < arrays.geom_count(); ++geom) {
        const bool is_floor = geom == ground || (arrays.type_of(geom) == GeomType::plane &&
                                                 are_parallel(arrays.pose_of(geom), arrays.pose_of(ground)));
        if (auto opened = is_floor ? pass_through(arrays, geom, colliders) : Result<>(); !opened)
            return opened;
    }
    return {};
}

}  // namespace sulco::detail::in_mujoco
