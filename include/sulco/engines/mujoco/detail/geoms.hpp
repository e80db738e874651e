#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "sulco/coupling/detail/collider.hpp"
#include "sulco/engines/mujoco/definition.hpp"
#include "sulco/engines/mujoco/detail/arrays.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/scene/tessellate.hpp"

// MuJoCo's geoms as colliders. A collider's `body` is its geom, and its pose is in the geom's frame.
namespace sulco::detail::in_mujoco {

inline Result<std::size_t> find_geom(const Arrays& arrays, const std::string& name) {
    const auto found = std::ranges::find(arrays.geom_names, name);
    if (name.empty() || found == arrays.geom_names.end())
        return Error{"the model has no geom named \"" + name + "\""};
    return static_cast<std::size_t>(found - arrays.geom_names.begin());
}

[[nodiscard]] inline Mesh mesh_of(const Arrays& arrays, int id) {
    Mesh mesh;
    for (std::size_t i = 0; i < std::size_t(arrays.mesh_vertnum[id]); ++i) {
        const auto vertex = arrays.mesh_vert.subspan(3 * (arrays.mesh_vertadr[id] + i));
        mesh.vertices.emplace_back(vertex[0], vertex[1], vertex[2]);
    }
    for (std::size_t i = 0; i < std::size_t(arrays.mesh_facenum[id]); ++i) {
        const auto face = arrays.mesh_face.subspan(3 * (arrays.mesh_faceadr[id] + i));
        mesh.triangles.push_back({std::uint32_t(face[0]), std::uint32_t(face[1]), std::uint32_t(face[2])});
    }
    return mesh;
}

inline Result<Collider> collider_of(const Arrays& arrays, std::size_t geom) {
    if (arrays.last_dof_of(geom) < 0)
        return Error{arrays.title_of(geom) + " cannot go on the soil, since no joint moves it"};
    const Vec3 half = Arrays::vector_at(arrays.geom_size, geom);
    const Pose y_along_z{.rotation = rotation_by({degrees(90), 0, 0})};
    switch (arrays.type_of(geom)) {
        case GeomType::sphere:
            return Collider{geom, Sphere{half.x}};
        case GeomType::capsule:
            return Collider{geom, Capsule{half.x, 2 * half.y}, y_along_z};
        case GeomType::cylinder:
            return Collider{geom, Wheel{half.x, 2 * half.y}, y_along_z};
        case GeomType::box:
            return Collider{geom, Box{2.0 * half}};
        case GeomType::mesh:
            return Collider{geom, mesh_of(arrays, arrays.geom_dataid[geom])};
        case GeomType::ellipsoid: {
            Mesh ellipsoid = tessellate(Sphere{1});
            for (Vec3& vertex : ellipsoid.vertices) vertex *= half;
            return Collider{geom, std::move(ellipsoid)};
        }
        default:
            return Error{arrays.title_of(geom) +
                         " must be a sphere, a capsule, an ellipsoid, a cylinder, a box or a mesh"};
    }
}

/// In the model's order.
inline Result<std::vector<std::size_t>> chosen_geoms(const Arrays& arrays, const MujocoSoilDef& def) {
    std::vector<std::size_t> geoms;
    for (const std::string& name : def.geoms) {
        const auto geom = find_geom(arrays, name);
        if (!geom) return geom.error();
        if (std::ranges::count(geoms, *geom) > 0) return Error{arrays.title_of(*geom) + " is listed twice"};
        geoms.push_back(*geom);
    }
    for (std::size_t geom = 0; geom < arrays.geom_count() && def.geoms.empty(); ++geom) {
        const bool collides = arrays.geom_contype[geom] != 0 || arrays.geom_conaffinity[geom] != 0;
        if (collides && arrays.last_dof_of(geom) >= 0) geoms.push_back(geom);
    }
    if (geoms.empty()) return Error{"the model has no geom that both moves and collides; name the geoms"};
    std::ranges::sort(geoms);
    return geoms;
}

inline Result<std::vector<Collider>> colliders_of(const Arrays& arrays, const MujocoSoilDef& def) {
    const auto geoms = chosen_geoms(arrays, def);
    if (!geoms) return geoms.error();
    std::vector<Collider> colliders;
    for (const std::size_t geom : *geoms) {
        auto collider = collider_of(arrays, geom);
        if (!collider) return collider.error();
        colliders.push_back(std::move(*collider));
    }
    for (const auto& [name, wheel] : def.wheels) {
        const auto geom = find_geom(arrays, name);
        if (!geom) return geom.error();
        const auto collider = std::ranges::find(colliders, *geom, &Collider::body);
        if (collider == colliders.end() || arrays.type_of(*geom) != GeomType::cylinder)
            return Error{"wheels names " + arrays.title_of(*geom) + ", which is not a cylinder on the soil"};
        collider->shape = wheel;
    }
    return colliders;
}

/// A wheel's own, and for other shapes an eighth of the middle one of their three extents [m].
[[nodiscard]] inline double suitable_cell(const Arrays& arrays, const Collider& collider) {
    if (const auto* wheel = std::get_if<Wheel>(&collider.shape)) return sulco::suitable_cell(*wheel);
    const Vec3 half = Arrays::vector_at(arrays.geom_size, collider.body);
    const bool is_round = arrays.type_of(collider.body) < GeomType::ellipsoid;
    const double middle = std::clamp(half.z, std::min(half.x, half.y), std::max(half.x, half.y));
    return std::max(std::round((is_round ? half.x : middle) / 4 * 1000), 1.0) / 1000;
}

}  // namespace sulco::detail::in_mujoco
