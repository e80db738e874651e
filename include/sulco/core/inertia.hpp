#pragma once
#include <variant>

#include "sulco/core/shapes.hpp"

namespace sulco {

/// An inertia tensor from its principal moments, along the body's own axes [kg m²].
[[nodiscard]] inline Mat3 principal_inertia(double xx, double yy, double zz) {
    return {Vec3(xx, 0, 0), Vec3(0, yy, 0), Vec3(0, 0, zz)};
}

namespace detail {

[[nodiscard]] inline Mat3 inertia_matrix(const Vec3& moments) {
    return principal_inertia(moments.x, moments.y, moments.z);
}

// Principal moments of solids of unit mass [m²].

[[nodiscard]] inline Vec3 moments_of(const Box& box) {
    const Vec3 squares = box.size * box.size;
    return (squares.x + squares.y + squares.z - squares) / 12.0;
}

[[nodiscard]] inline Vec3 moments_of(const Sphere& sphere) { return Vec3(0.4 * square(sphere.radius)); }

[[nodiscard]] inline Vec3 moments_of(const Wheel& wheel) {
    const double across = square(wheel.radius) / 4 + square(wheel.width) / 12;
    return {across, square(wheel.radius) / 2, across};
}

[[nodiscard]] inline Vec3 moments_of(const Capsule& capsule) {
    const auto [radius, length] = capsule;
    const double barrel = length / (length + 4 * radius / 3);
    const double shift = square(length) / 4 + 3 * length * radius / 8;
    return barrel * moments_of(Wheel{radius, length}) +
           (1 - barrel) * (moments_of(Sphere{radius}) + Vec3(shift, 0, shift));
}

[[nodiscard]] inline Vec3 moments_of(const Mesh& mesh) {
    Vec3 reach(0.0);
    for (const Vec3& vertex : mesh.vertices) reach = glm::max(reach, glm::abs(vertex));
    return moments_of(Box{2.0 * reach});
}

}  // namespace detail

/// Of a solid shape of `mass` kilograms, about its origin [kg m²]. A mesh gets that of the box around it.
[[nodiscard]] inline Mat3 inertia_of(const Shape& shape, double mass) {
    return detail::inertia_matrix(
        mass * std::visit([](const auto& solid) { return detail::moments_of(solid); }, shape));
}

}  // namespace sulco
