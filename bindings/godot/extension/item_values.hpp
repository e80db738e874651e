#pragma once
// Scene items, as values that a script can make nodes of.
#include <span>
#include <vector>

#include "axes.hpp"
#include "binding.hpp"
#include "sulco/scene/scene.hpp"
#include "sulco/scene/tessellate.hpp"

namespace bridge {

/// A weak hold on one item of a scene.
struct Handle {
    static constexpr const char* godot_name = "SulcoHandle";

    sulco::ItemHandle item{};

    /// Null once the item is gone.
    [[nodiscard]] Variant pose(double blend) const {
        const auto found = item.pose(blend);
        return found ? Variant(to_godot(*found)) : Variant();
    }
};

/// Unindexed triangles, clockwise as Godot wants them. Normals are smooth, except across a crease.
inline Variant surface_of(const sulco::Mesh& mesh) {
    constexpr float crease = 0.8F;          // The cosine of 37 degrees.
    constexpr std::size_t most_faces = 64;  // A vertex with more is the hub of a flat fan.
    std::vector<glm::vec3> faces, vertices, normals;
    std::vector<std::vector<std::size_t>> faces_at(mesh.vertices.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        const sulco::Vec3 area =
            glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
        for (const std::uint32_t vertex : {a, b, c}) faces_at[vertex].push_back(faces.size());
        faces.emplace_back(glm::normalize(area + sulco::Vec3(0, 0, 1e-30)));
    }
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (const int corner : {0, 2, 1}) {
            const std::uint32_t vertex = mesh.triangles[face][corner];
            glm::vec3 sum = faces[face] * 1e-3F;
            if (faces_at[vertex].size() <= most_faces) {
                for (const std::size_t other : faces_at[vertex]) {
                    if (glm::dot(faces[other], faces[face]) > crease) sum += faces[other];
                }
            }
            vertices.emplace_back(mesh.vertices[vertex]);
            normals.push_back(glm::normalize(sum));
        }
    }
    return Variant::dictionary({{"vertices", Variant::packed<glm::vec3>(vertices, "to_vector3_array")},
                                {"normals", Variant::packed<glm::vec3>(normals, "to_vector3_array")}});
}

inline void append(sulco::Mesh& mesh, const sulco::Shape& shape, const sulco::Pose& pose = {}) {
    const sulco::Mesh part = sulco::tessellate(shape);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const sulco::Vec3& vertex : part.vertices) mesh.vertices.push_back(pose * vertex);
    for (const auto& [a, b, c] : part.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

/// A rim on spokes, so that it is seen to turn. A wheel without grousers may be any cylinder, and stays one.
inline sulco::Mesh spoked(const sulco::Wheel& wheel) {
    constexpr int spokes = 6, rim_plates = 48;
    const double r = wheel.radius, side = wheel.width / 2;
    sulco::Mesh mesh;
    const auto add_around = [&](int count, const sulco::Vec3& size, double distance) {
        for (int i = 0; i < count; ++i) {
            const sulco::Quat turn = sulco::rotation_by({0, sulco::degrees(360.0 * i / count), 0});
            append(mesh, sulco::Box{size}, {turn * sulco::Vec3(0, 0, distance), turn});
        }
    };
    append(mesh, sulco::Wheel{0.2 * r, 1.6 * side});   // The hub.
    append(mesh, sulco::Wheel{0.95 * r, 0.4 * side});  // The web.
    add_around(rim_plates, {sulco::degrees(360.0 / rim_plates) * r, wheel.width, 0.06 * r}, 0.97 * r);
    const double height = sulco::detail::grouser_height_of(wheel);
    add_around(spokes, {0.08 * r, 1.3 * side, 0.84 * r}, 0.52 * r);
    add_around(wheel.grousers, {r / 25, wheel.width, height + r / 50}, r + height / 2 - r / 100);
    return mesh;
}

inline Variant describe(const sulco::Visual& visual) {
    Variant made =
        Variant::dictionary({{"transform", body_in_node() * visual.pose}, {"color", visual.colour}});
    if (const auto* file = std::get_if<sulco::MeshFile>(&visual.geometry)) {
        made.set("file", file->path);
        made.set("scale", file->scale);
    } else {
        const auto& shape = std::get<sulco::Shape>(visual.geometry);
        const auto* wheel = std::get_if<sulco::Wheel>(&shape);
        if (wheel && wheel->tyre) {
            made.set("tyre", Variant::dictionary({{"radius", wheel->radius},
                                                  {"width", wheel->width},
                                                  {"rim_radius", wheel->tyre->rim_radius.value_or(0)},
                                                  {"tread", static_cast<int>(wheel->tyre->tread)}}));
        } else {
            made.set("surface",
                     surface_of(wheel && wheel->grousers > 0 ? spoked(*wheel) : sulco::tessellate(shape)));
        }
    }
    return made;
}

inline Variant describe(std::span<const sulco::Visual> visuals) {
    Variant all = Variant::array();
    for (const sulco::Visual& visual : visuals) all.append(describe(visual));
    return all;
}

inline Variant describe(const sulco::Item& item) {
    return Variant::dictionary({{"name", item.name},
                                {"handle", Binding<Handle>::share({item.handle})},
                                {"visuals", describe(item.visuals)}});
}

}  // namespace bridge
