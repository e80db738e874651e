#pragma once
#include <algorithm>
#include <variant>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/shapes.hpp"

namespace sulco::detail {

/// Names the first fault of a shape that is to collide, and need not meet the soil.
inline Result<> validate_solid(const Shape& shape) {
    constexpr double least = 1e-4, most = 1e5;  // [m]
    Require require;
    if (const auto* wheel = std::get_if<Wheel>(&shape)) {
        require.within("wheel radius", wheel->radius, least, most)
            .within("wheel width", wheel->width, least, most)
            .within("wheel grousers", wheel->grousers, 0, 1000)
            .within("wheel grouser_height", wheel->grouser_height, 0, wheel->radius);
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        require.within("box size x", box->size.x, least, most)
            .within("box size y", box->size.y, least, most)
            .within("box size z", box->size.z, least, most);
    } else if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        require.within("sphere radius", sphere->radius, least, most);
    } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        require.within("capsule radius", capsule->radius, least, most)
            .within("capsule length", capsule->length, 0, most);
    } else {
        const Mesh& mesh = *std::get_if<Mesh>(&shape);
        const auto vertices = static_cast<double>(mesh.vertices.size());
        require.within("the mesh's vertex count", vertices, 3, 3e6);
        double span = 0;
        for (const Vec3& vertex : mesh.vertices) {
            require.within("a mesh vertex's distance", glm::length(vertex), 0, 1e6);
            span = std::max(span, glm::distance(vertex, mesh.vertices.front()));
        }
        require.within("the mesh's size", span, least, most);
        for (const auto& triangle : mesh.triangles)
            require.within("a mesh triangle's vertex index", std::ranges::max(triangle), 0, vertices - 1);
    }
    return require.result();
}

}  // namespace sulco::detail
