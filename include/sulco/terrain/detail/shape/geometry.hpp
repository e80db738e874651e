#pragma once
#include <algorithm>
#include <string>
#include <utility>
#include <variant>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/soil/detail/traction_law.hpp"
#include "sulco/terrain/detail/shape/triangle_tree.hpp"

namespace sulco::detail {

inline constexpr std::size_t max_shape_triangles = 1'000'000;
inline constexpr double max_cells_across_shape = 2048;

/// A shape made ready for the grid. A sphere is a capsule of no length.
struct Geometry {
    std::variant<Wheel, Box, Capsule, TriangleTree> form;
    Bounds bounds{};
    Tread tread{};
    BeltSpans spans{};  ///< In the terrain's frame.

    /// The wheel, if it has a belt.
    [[nodiscard]] const Wheel* belted() const {
        return tread.belt_length > 0 ? std::get_if<Wheel>(&form) : nullptr;
    }

    /// How far it reaches from its origin when its frame has these axes.
    [[nodiscard]] Bounds extent(const Mat3& axes) const {
        const Vec3 along = glm::abs(axes[1]);
        if (const auto* wheel = std::get_if<Wheel>(&form)) {
            const Vec3 across = glm::sqrt(glm::max(1.0 - along * along, 0.0));
            const Vec3 half = along * (wheel->width / 2) + across * wheel->radius;
            return wheel->belt ? with_spans(half, *wheel, axes[1]) : Bounds{.half = half};
        }
        if (const auto* capsule = std::get_if<Capsule>(&form)) {
            return {.half = along * (capsule->length / 2) + capsule->radius};
        }
        return bounds.turned(axes);
    }

    /// The wheel, if it is one with a tyre.
    [[nodiscard]] const Wheel* pneumatic() const {
        const auto* wheel = std::get_if<Wheel>(&form);
        return wheel && wheel->tyre ? wheel : nullptr;
    }

    /// Changes nothing without a tyre [Pa].
    void inflate(double inflation) {
        if (auto* wheel = std::get_if<Wheel>(&form); wheel && wheel->tyre) wheel->tyre->inflation = inflation;
    }

    /// The width of a patch before there has been one [m].
    [[nodiscard]] double usual_patch_width() const {
        const Vec3& half = bounds.half;
        return 2 * std::max(std::min(half.x, half.y), std::min(std::max(half.x, half.y), half.z));
    }

    /// A wheel's extent, with its half of each span.
    [[nodiscard]] Bounds with_spans(const Vec3& half, const Wheel& wheel, const Vec3& axle) const {
        Vec3 lowest = -half, highest = half;
        for (const auto& [span, side] : {std::pair(spans.ahead, 1.0), std::pair(spans.behind, -1.0)}) {
            const Vec3 outward = glm::cross(axle, span) * (side / (glm::length(span) + 1e-30));
            const Vec3 seam = outward * wheel.radius + span / 2.0;
            const Vec3 sagged = seam - outward * (wheel.belt->sag * glm::length(span));
            const Vec3 across = glm::abs(axle) * (wheel.width / 2);
            lowest = glm::min(lowest, glm::min(seam, sagged) - across);
            highest = glm::max(highest, glm::max(seam, sagged) + across);
        }
        return Bounds::between(lowest, highest);
    }
};

/// Refuses a length that could slip between the cells.
inline Result<> require_span(const std::string& field, double length, double cells, double cell) {
    return Require()
        .positive(field, length)
        .that(length >= cells * cell * (1 - 1e-9), field, length,
              to_text(cells * cell) + " or more to rest on cells of " + to_text(cell) + "; use smaller cells")
        .result();
}

/// Gives a wheel's geometry its belt.
inline Result<Geometry> with_belt(Geometry wheel, const Belt& belt) {
    const auto valid = Require()
                           .within("belt tension", belt.tension, 0, 1e15)
                           .within("belt sag", belt.sag, 0, 0.5)
                           .within("belt span", belt.span, 0, 1e3)
                           .within("belt length", belt.length, 1e-3, 1e3)
                           .result();
    if (!valid) return valid.error();
    Vec3& half = wheel.bounds.half;
    half.x = half.z = math::hypot(half.x, belt.span / 2);
    wheel.tread.belt_length = belt.length;
    return wheel;
}

inline Result<Geometry> geometry_of(const Wheel& wheel, double cell) {
    const auto valid = Require()
                           .also(require_span("wheel radius", wheel.radius, 1, cell))
                           .also(require_span("wheel width", wheel.width, 1, cell))
                           .within("wheel grousers", wheel.grousers, 0, 1000)
                           .within("wheel grouser_height", wheel.grouser_height, 0, wheel.radius)
                           .also(validate_tyre(wheel))
                           .result();
    if (!valid) return valid.error();
    if (wheel.tyre && wheel.belt) return Error{"a wheel may have a tyre or a belt, but not both"};
    Geometry geometry{wheel, {.half = {wheel.radius, wheel.width / 2, wheel.radius}}, tread_of(wheel)};
    return wheel.belt ? with_belt(std::move(geometry), *wheel.belt) : geometry;
}

inline Result<Geometry> geometry_of(const Box& box, double cell) {
    const Geometry geometry{box, {.half = box.size / 2.0}};
    const auto valid = Require()
                           .positive("box size x", box.size.x)
                           .positive("box size y", box.size.y)
                           .positive("box size z", box.size.z)
                           .also(require_span("the box's middle side", geometry.usual_patch_width(), 1, cell))
                           .result();
    if (!valid) return valid.error();
    return geometry;
}

inline Result<Geometry> geometry_of(const Capsule& capsule, double cell,
                                    const std::string& kind = "capsule") {
    const auto valid = Require()
                           .also(require_span(kind + " radius", capsule.radius, 1, cell))
                           .not_negative("capsule length", capsule.length)
                           .result();
    if (!valid) return valid.error();
    return Geometry{capsule, {.half = Vec3(0, capsule.length / 2, 0) + capsule.radius}};
}

inline Result<Geometry> geometry_of(const Sphere& sphere, double cell) {
    return geometry_of(Capsule{.radius = sphere.radius, .length = 0}, cell, "sphere");
}

inline Result<Geometry> geometry_of(const Mesh& mesh, double cell) {
    Require require;
    require.within("the mesh's triangle count", static_cast<double>(mesh.triangles.size()), 1,
                   max_shape_triangles);
    for (const Vec3& vertex : mesh.vertices)
        require.within("a mesh vertex's distance", glm::length(vertex), 0, 1e6);
    for (const auto& triangle : mesh.triangles) {
        const double index = std::max({triangle[0], triangle[1], triangle[2]});
        require.within("a mesh triangle's vertex index", index, 0,
                       static_cast<double>(mesh.vertices.size()) - 1);
    }
    if (auto valid = require.result(); !valid) return valid.error();

    const Facets facets(mesh);
    if (facets.least_facing_area() < square(cell)) {
        return Error{"the mesh could fall through cells of " + to_text(cell) +
                     " m: from one side it shows only " + to_text(std::max(0.0, facets.least_facing_area())) +
                     " m²; close it, or use smaller cells"};
    }
    TriangleTree tree(facets);
    const Bounds bounds = tree.bounds;
    return Geometry{std::move(tree), bounds};
}

inline Result<Geometry> make_geometry(const Shape& shape, double cell) {
    auto geometry = std::visit([cell](const auto& form) { return geometry_of(form, cell); }, shape);
    if (!geometry) return geometry;
    const double across = 2 * glm::length(geometry->bounds.half);
    if (across / cell > max_cells_across_shape) {
        return Error{"the shape is " + to_text(across / cell) + " cells across, but must be at most " +
                     to_text(max_cells_across_shape) + "; use larger cells"};
    }
    return geometry;
}

}  // namespace sulco::detail
