#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <variant>
#include <vector>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/terrain/detail/shape/triangle_tree.hpp"

namespace sulco::detail {

/// A vertex, an edge or a convex face, or what clipping leaves of one. Corners run anticlockwise about
/// `normal`.
struct Feature {
    static constexpr std::size_t most_of_a_face = 8;

    std::array<Vec3, 2 * most_of_a_face + 1> corners;
    std::size_t count = 0;
    Vec3 normal{0.0};

    void add(const Vec3& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

/// Columns at right angles, of which the last is `z`, a unit vector.
[[nodiscard]] inline Mat3 frame_about(const Vec3& z) {
    const Vec3 x = glm::normalize(glm::cross(std::abs(z.x) < 0.61 ? Vec3(1, 0, 0) : Vec3(0, 1, 0), z));
    return {x, glm::cross(z, x), z};
}

/// A shape as it collides: a convex core, grown by `rounding` all round. The core is a cylinder, or the hull
/// of some vertices, of which a sphere has one and a capsule two.
class Convex {
public:
    /// The shape is valid.
    explicit Convex(const Shape& shape) {
        std::visit([this](const auto& solid) { take(solid); }, shape);
        const auto extent = [&](double sign) {
            return Vec3(support({sign, 0, 0}).x, support({0, sign, 0}).y, support({0, 0, sign}).z) +
                   sign * rounding;
        };
        bounds = Bounds::between(extent(-1), extent(1));
    }

    double rounding = 0;  ///< [m]
    Bounds bounds;

    [[nodiscard]] double size() const { return glm::length(bounds.half); }

    /// The speed at which turning about its origin can bring its surface nearer to anything [m/s].
    /// @param spin In its own axes.
    [[nodiscard]] double turning_speed(const Vec3& spin) const {
        if (vertices_.size() == 1) return 0;
        const bool is_round = vertices_.size() < 3;
        return glm::length(is_round ? Vec3(spin.x, 0, spin.z) : spin) * (glm::length(bounds.centre) + size());
    }

    /// The core's furthest point in a direction.
    [[nodiscard]] Vec3 support(const Vec3& direction) const {
        if (vertices_.empty())
            return rim_toward(direction) + Vec3(0, std::copysign(half_width_, direction.y), 0);
        return furthest(vertices_, direction);
    }

    /// The part of the core that faces a unit direction.
    [[nodiscard]] Feature feature(const Vec3& direction) const {
        return vertices_.empty() ? cylinder_feature(direction) : hull_feature(direction);
    }

private:
    static constexpr std::size_t most_vertices = 256;

    void take(const Wheel& wheel) {
        radius_ = wheel.radius;
        half_width_ = wheel.width / 2;
    }
    void take(const Box& box) {
        for (int i = 0; i < 8; ++i) vertices_.push_back(box.size * (Vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5));
    }
    void take(const Sphere& sphere) { take(Capsule{sphere.radius, 0}); }
    void take(const Capsule& capsule) {
        rounding = capsule.radius;
        vertices_.emplace_back(0, capsule.length / 2, 0);
        if (capsule.length > 0) vertices_.push_back(-vertices_.front());
    }

    /// Of a large mesh it keeps the furthest vertices in directions that a Fibonacci spiral spreads evenly
    /// over its proportions.
    void take(const Mesh& mesh) {
        SULCO_ASSERT(!mesh.vertices.empty(), "the caller checks the shape");
        if (mesh.vertices.size() <= most_vertices) {
            vertices_ = mesh.vertices;
            return;
        }
        Vec3 sides(1e-6);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 along = Mat3(1.0)[axis];
            sides[axis] += (furthest(mesh.vertices, along) - furthest(mesh.vertices, -along))[axis];
        }
        for (std::size_t i = 0; i < most_vertices; ++i) {
            const double turn = 2 * std::numbers::pi * std::numbers::phi * static_cast<double>(i);
            const double z = 1 - (2 * static_cast<double>(i) + 1) / most_vertices;
            const Vec3 direction(std::sqrt(1 - z * z) * Vec2(math::cos(turn), math::sin(turn)), z);
            const Vec3 vertex = furthest(mesh.vertices, direction / sides);
            if (std::ranges::find(vertices_, vertex) == vertices_.end()) vertices_.push_back(vertex);
        }
    }

    [[nodiscard]] static Vec3 furthest(std::span<const Vec3> points, const Vec3& direction) {
        const Vec3* best = points.data();
        double most = glm::dot(*best, direction);
        for (const Vec3& point : points.subspan(1)) {
            const double height = glm::dot(point, direction);
            if (height > most) best = &point;
            most = std::max(most, height);
        }
        return *best;
    }

    /// The corners of an octagon on the unit circle, anticlockwise.
    [[nodiscard]] static Vec3 compass(std::size_t index) {
        constexpr double a = 0.9238795325112867, b = 0.3826834323650898;
        constexpr std::array<double, Feature::most_of_a_face> x{a, b, -b, -a, -a, -b, b, a};
        return {x[index], x[(index + 6) % x.size()], 0};
    }

    [[nodiscard]] Vec3 rim_toward(const Vec3& direction) const {
        const double across = std::sqrt(square(direction.x) + square(direction.z));
        return across > 1e-150 ? Vec3(direction.x, 0, direction.z) * (radius_ / across) : Vec3(0.0);
    }

    [[nodiscard]] Feature cylinder_feature(const Vec3& direction) const {
        Feature found;
        if (std::abs(direction.y) < 0.7) {
            for (const double y : {-half_width_, half_width_})
                found.add(rim_toward(direction) + Vec3(0, y, 0));
            return found;
        }
        found.normal = {0, std::copysign(1.0, direction.y), 0};
        const Mat3 frame = frame_about(found.normal);
        for (std::size_t i = 0; i < Feature::most_of_a_face; ++i)
            found.add(frame * compass(i) * radius_ + found.normal * half_width_);
        return found;
    }

    /// Gift wrapping: a plane that rests on the furthest vertex is tipped by the least angle onto a second,
    /// and then about their edge onto a third. So no list of faces is needed.
    [[nodiscard]] Feature hull_feature(const Vec3& direction) const {
        const double tolerance = 1e-4 * size();
        const Vec3 first = support(direction);
        Feature found;
        found.add(first);
        found.normal = direction;
        Vec3 edge(0.0);
        for (int tips = 0; tips < 2; ++tips) {
            Vec3 way(0.0), reached(0.0);
            double highest = -0.9;  // What falls away more steeply does not face the direction.
            for (const Vec3& vertex : vertices_) {
                const Vec3 aside = vertex - first - edge * glm::dot(vertex - first, edge);
                const double distance = glm::length(aside);
                if (distance <= tolerance || glm::dot(aside, found.normal) <= highest * distance) continue;
                way = aside / distance;
                reached = vertex;
                highest = glm::dot(way, found.normal);
            }
            if (way == Vec3(0.0)) return found;
            if (tips == 0) found.add(reached);
            found.normal = glm::normalize(found.normal - way * highest);
            edge = way;
        }
        return face_through(first, found.normal, tolerance);
    }

    /// Of a face with many corners, eight that span it.
    [[nodiscard]] Feature face_through(const Vec3& point, const Vec3& normal, double tolerance) const {
        std::array<Vec3, most_vertices> on_face;
        std::size_t count = 0;
        for (const Vec3& vertex : vertices_) {
            if (glm::dot(vertex - point, normal) >= -tolerance) on_face[count++] = vertex;
        }
        const Mat3 frame = frame_about(normal);
        Feature face;
        face.normal = normal;
        for (std::size_t i = 0; i < Feature::most_of_a_face; ++i) {
            const Vec3 corner = furthest(std::span(on_face).first(count), frame * compass(i));
            if (i == 0 || (corner != face.corners[face.count - 1] && corner != face.corners[0]))
                face.add(corner);
        }
        return face;
    }

    std::vector<Vec3> vertices_;  ///< None for a cylinder.
    double radius_ = 0;
    double half_width_ = 0;
};

/// A convex shape somewhere in the world.
struct PlacedConvex {
    PlacedConvex() = default;
    PlacedConvex(const Convex& its_convex, const Pose& pose)
        : convex(&its_convex), origin(pose.position), axes(glm::mat3_cast(pose.rotation)) {}

    const Convex* convex = nullptr;
    Vec3 origin{0.0};
    Mat3 axes{1.0};

    [[nodiscard]] Vec3 centre() const { return origin + axes * convex->bounds.centre; }
    [[nodiscard]] Bounds bounds() const { return {centre(), convex->bounds.turned(axes).half}; }
    [[nodiscard]] Vec3 support(const Vec3& direction) const {
        return origin + axes * convex->support(direction * axes);
    }

    /// On its rounded surface.
    [[nodiscard]] Feature feature(const Vec3& direction) const {
        Feature found = convex->feature(direction * axes);
        found.normal = axes * found.normal;
        for (Vec3& corner : std::span(found.corners).first(found.count))
            corner = origin + axes * corner + direction * convex->rounding;
        return found;
    }

    [[nodiscard]] PlacedConvex moved(const Vec3& shift) const {
        PlacedConvex copy = *this;
        copy.origin += shift;
        return copy;
    }
};

}  // namespace sulco::detail
