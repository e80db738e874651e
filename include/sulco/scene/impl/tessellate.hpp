#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <variant>
#include <vector>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/scene/tessellate.hpp"

namespace sulco {
namespace detail {

/// Sweeps a profile of (distance from the y axis, y) about that axis. The profile rises from pole to pole.
[[nodiscard]] inline Mesh revolved(std::span<const Vec2> profile, std::uint32_t segments) {
    Mesh mesh{.vertices = {{0.0, profile.front().y, 0.0}, {0.0, profile.back().y, 0.0}}};
    const auto rings = static_cast<std::uint32_t>(profile.size() - 2);
    const auto vertex = [&](std::uint32_t ring, std::uint32_t i) {
        return 2 + ring * segments + i % segments;
    };
    for (const Vec2& point : profile.subspan(1, rings)) {
        for (std::uint32_t i = 0; i < segments; ++i) {
            const double angle = 2 * std::numbers::pi * i / segments;
            mesh.vertices.emplace_back(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
        }
    }
    for (std::uint32_t i = 0; i < segments; ++i) {
        mesh.triangles.push_back({0, vertex(0, i + 1), vertex(0, i)});
        mesh.triangles.push_back({1, vertex(rings - 1, i), vertex(rings - 1, i + 1)});
        for (std::uint32_t ring = 0; ring + 1 < rings; ++ring) {
            mesh.triangles.push_back({vertex(ring, i), vertex(ring, i + 1), vertex(ring + 1, i + 1)});
            mesh.triangles.push_back({vertex(ring, i), vertex(ring + 1, i + 1), vertex(ring + 1, i)});
        }
    }
    return mesh;
}

inline void append_box(Mesh& mesh, const Vec3& size, const Pose& pose) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int corner = 0; corner < 8; ++corner) {
        mesh.vertices.push_back(pose * (size * (Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5)));
    }
    constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
    for (const auto& face : faces) {
        mesh.triangles.push_back({first + face[0], first + face[1], first + face[2]});
        mesh.triangles.push_back({first + face[0], first + face[2], first + face[3]});
    }
}

[[nodiscard]] inline Mesh mesh_of(const Wheel& wheel, std::uint32_t segments) {
    const double side = wheel.width / 2;
    const std::array<Vec2, 4> profile{{{0, -side}, {wheel.radius, -side}, {wheel.radius, side}, {0, side}}};
    Mesh mesh = revolved(profile, segments);
    const double height = grouser_height_of(wheel);
    for (int i = 0; i < wheel.grousers; ++i) {
        const Quat turn = rotation_by({0, 2 * std::numbers::pi * i / wheel.grousers, 0});
        append_box(mesh, {height / 2, wheel.width, 2 * height}, {turn * Vec3(0, 0, wheel.radius), turn});
    }
    return mesh;
}

[[nodiscard]] inline Mesh mesh_of(const Capsule& capsule, std::uint32_t segments) {
    const std::uint32_t arcs = std::max(1U, segments / 4);
    std::vector<Vec2> profile;
    for (std::uint32_t i = 0; i <= arcs; ++i) {
        const double angle = std::numbers::pi / 2 * i / arcs;
        profile.emplace_back(capsule.radius * std::sin(angle),
                             -capsule.length / 2 - capsule.radius * std::cos(angle));
    }
    // A sphere's halves share their equator.
    for (std::uint32_t i = capsule.length > 0 ? arcs + 1 : arcs; i-- > 0;) {
        profile.push_back(profile[i] * Vec2(1, -1));
    }
    return revolved(profile, segments);
}

[[nodiscard]] inline Mesh mesh_of(const Sphere& sphere, std::uint32_t segments) {
    return mesh_of(Capsule{sphere.radius, 0}, segments);
}

[[nodiscard]] inline Mesh mesh_of(const Box& box, std::uint32_t /*segments*/) {
    Mesh mesh;
    append_box(mesh, box.size, {});
    return mesh;
}

[[nodiscard]] inline Mesh mesh_of(const Mesh& mesh, std::uint32_t /*segments*/) { return mesh; }

}  // namespace detail

SULCO_FUNCTION Mesh tessellate(const Shape& shape, int segments) {
    const auto sides = static_cast<std::uint32_t>(std::clamp(segments, 3, 1024));
    return std::visit([sides](const auto& solid) { return detail::mesh_of(solid, sides); }, shape);
}

}  // namespace sulco
