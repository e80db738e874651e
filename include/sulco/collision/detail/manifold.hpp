#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "sulco/collision/detail/separation.hpp"

// Where two convex shapes will meet during a step. The points are speculative: they may still be apart, and
// the solver lets each close its gap and no more. So nothing tunnels, however fast it goes.
namespace sulco::detail {

/// A separation, with the first shape moved on by `shift`.
struct Approach {
    Separation separation;
    Vec3 shift{0.0};

    /// Along the normal, before the shift [m].
    [[nodiscard]] double gap() const { return separation.distance - glm::dot(shift, separation.normal); }
};

/// The plane that keeps the first shape out of the second on its way along `travel`, by conservative
/// advancement. Their nearest points at the start would give a plane that stops it even where it is going to
/// miss.
/// @param start Their separation before it moves.
[[nodiscard]] inline Approach first_touch(const PlacedConvex& first, const PlacedConvex& second,
                                          const Separation& start, const Vec3& travel) {
    // Going this far in [m] tells a face that is hit from a seam between two that are flush.
    constexpr double skin = 1e-3;
    Approach found{start};
    double share = 0;
    for (int iteration = 0; iteration < 8 && share < 1; ++iteration) {
        const auto [normal, distance, point] = found.separation;
        const double closing = -glm::dot(normal, travel);
        if (closing * (1 - share) <= std::max(distance, skin / 10) || distance < -skin / 2) break;
        share = std::min(share + (distance + skin) / closing, 1.0);
        const PlacedConvex moved = first.moved(travel * share);
        found = {separation_of(moved, second), travel * share};
        const double parting = glm::dot(found.separation.normal, travel);
        if (parting <= skin / 10) continue;

        // It has gone past. Between the two planes is one that it moves along.
        const double weight = parting / (parting + closing);
        const Vec3 between = glm::mix(found.separation.normal, normal, weight);
        if (glm::length(between) < 0.1) return {start};
        const Vec3 side = glm::normalize(between);
        const double clearance =
            -overlap_along(moved, second, side) - first.convex->rounding - second.convex->rounding;
        return {{side, clearance, glm::mix(found.separation.point, point, weight)}, travel * share};
    }
    return found;
}

/// Where the first shape ends its `travel`, or where on the way it is `depth` inside the second [m].
[[nodiscard]] inline Approach pressed_in(const PlacedConvex& first, const PlacedConvex& second,
                                         const Separation& start, const Vec3& travel, double depth) {
    Approach found{start};
    double share = 0;
    for (int iteration = 0; iteration < 8; ++iteration) {
        const double closing = -glm::dot(found.separation.normal, travel);
        const double room = found.separation.distance + depth;
        const double next = closing * (1 - share) > std::max(room, 0.0) ? share + room / closing : 1;
        if ((next - share) * glm::length(travel) < 1e-3) break;
        share = next;
        found = {separation_of(first.moved(travel * share), second), travel * share};
    }
    return found;
}

struct ManifoldPoint {
    Vec3 on_second{0.0};
    double gap = 0;  ///< From there along the normal to the first shape [m].
};

/// The corners of the patch in which two shapes face each other.
class Manifold {
public:
    static constexpr std::size_t most_points = 4;

    /// @param widest Points with a wider gap are left out, but for the nearest [m].
    Manifold(const PlacedConvex& first, const PlacedConvex& second, const Separation& separation,
             double widest)
        : normal_(separation.normal), widest_(widest) {
        const Feature upper = first.feature(-normal_), lower = second.feature(normal_);
        if (lower.count >= upper.count) {
            add_clipped(upper, lower, 1);
        } else {
            add_clipped(lower, upper, -1);
        }
        const auto is_nearest = [&](const ManifoldPoint& point) {
            return point.gap < separation.distance + 1e-4;
        };
        if (std::ranges::none_of(points(), is_nearest))
            points_[count_++] = {separation.point, separation.distance};
        reduce(second.axes * Vec3(0.8, 0.5, 0.3));
    }

    [[nodiscard]] std::span<const ManifoldPoint> points() const { return std::span(points_).first(count_); }

private:
    /// Sutherland and Hodgman: what is left of a feature on the side of a plane that `inward` points to.
    [[nodiscard]] static Feature cut(const Feature& feature, const Vec3& point, const Vec3& inward) {
        Feature left;
        for (std::size_t i = 0; i < feature.count; ++i) {
            const Vec3 &from = feature.corners[i], &to = feature.corners[(i + 1) % feature.count];
            const double at_from = glm::dot(from - point, inward), at_to = glm::dot(to - point, inward);
            if (at_from >= 0) left.add(from);
            const bool is_way_back = feature.count == 2 && i == 1;
            if ((at_from >= 0) != (at_to >= 0) && !is_way_back)
                left.add(glm::mix(from, to, at_from / (at_from - at_to)));
        }
        return left;
    }

    /// Keeps what lies over `base`, seen along the normal.
    /// @param side 1 if the base is the second shape's, and -1 if it is the first's.
    void add_clipped(Feature feature, const Feature& base, double side) {
        if (feature.count < 2) return;
        const Vec3 up = normal_ * side;
        Vec3 plane = base.normal;
        if (base.count == 2) {
            const Vec3 edge = base.corners[1] - base.corners[0];
            const Vec3 along = edge - up * glm::dot(edge, up),
                       other = feature.corners[1] - feature.corners[0];
            const Vec3 across = glm::cross(up, along);
            const bool cross = std::abs(glm::dot(across, other)) >= 0.05 * std::abs(glm::dot(along, other));
            if (cross) return;
            feature = cut(cut(feature, base.corners[0], along), base.corners[1], -along);
            plane = glm::normalize(glm::cross(edge, across));
        } else {
            for (std::size_t i = 0; i < base.count; ++i) {
                const Vec3 edge = base.corners[(i + 1) % base.count] - base.corners[i];
                feature = cut(feature, base.corners[i], glm::cross(up, edge));
            }
        }
        if (glm::dot(plane, up) < 0.1) return;
        for (const Vec3& corner : std::span(feature.corners).first(feature.count)) {
            const double gap = glm::dot(corner - base.corners[0], plane) / glm::dot(up, plane);
            if (gap <= widest_) points_[count_++] = {side > 0 ? corner - up * gap : corner, gap};
        }
    }

    /// Keeps the deepest point, the furthest from it, and the furthest to either side of their line.
    /// @param bias Settles which is deepest where all lie level, so that the choice lasts from step to step.
    void reduce(const Vec3& bias) {
        if (count_ <= most_points) return;
        const auto bring_forward = [&](std::size_t place, const auto& score) {
            const std::span rest = std::span(points_).first(count_).subspan(place);
            std::swap(rest.front(), *std::ranges::max_element(rest, {}, score));
        };
        bring_forward(0, [&](const ManifoldPoint& point) {
            return 2e-3 * glm::dot(point.on_second, bias) - point.gap;
        });
        const Vec3 from = points_[0].on_second;
        bring_forward(1, [&](const ManifoldPoint& point) { return glm::distance(point.on_second, from); });
        const Vec3 aside = glm::cross(normal_, points_[1].on_second - from);
        bring_forward(2, [&](const ManifoldPoint& point) { return glm::dot(point.on_second - from, aside); });
        bring_forward(3,
                      [&](const ManifoldPoint& point) { return -glm::dot(point.on_second - from, aside); });
        count_ = most_points;
    }

    Vec3 normal_;
    double widest_;
    std::array<ManifoldPoint, 2 * Feature::most_of_a_face + 2> points_;
    std::size_t count_ = 0;
};

}  // namespace sulco::detail
