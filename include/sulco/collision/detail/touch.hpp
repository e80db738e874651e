#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "sulco/collision/detail/manifold.hpp"
#include "sulco/coupling/detail/collider.hpp"

// The narrow phase's answer for two shapes, which lasts from step to step as their warm start.
namespace sulco::detail {

/// A shape of a rover, or an obstacle.
struct ShapeKey {
    static constexpr std::uint32_t of_obstacle = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t rover = of_obstacle;  ///< Its slot.
    std::uint32_t index = 0;            ///< Among the rover's colliders, or the obstacle's slot.

    [[nodiscard]] bool is_obstacle() const { return rover == of_obstacle; }
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that an ordering is compared with.
    friend constexpr auto operator<=>(const ShapeKey&, const ShapeKey&) = default;
};

struct TouchPoint {
    Vec3 arm{0.0};        ///< From the first shape's origin, in world axes [m].
    Vec3 other_arm{0.0};  ///< From the second's.
    double gap = 0;       ///< At the start of the step [m].
    Vec3 force{0.0};      ///< On the first shape [N].
};

/// Where a wheel rolls on a shape, and gives under its load.
struct TreadContact : TouchPoint {
    Vec3 shear{0.0};    ///< The state of the wheel's law.
    Overlap overlap{};  ///< Of a wheel that was put into the shape.
    double share = 1;   ///< Of the wheel's patch, where it lies on several shapes.
    Vec3 place{0.0};    ///< On the shape's surface, in the world [m].
};

/// Two shapes that touch, or may do so within the step. The first is never an obstacle.
struct Touch {
    std::array<ShapeKey, 2> shapes{};
    Vec3 origin{0.0};  ///< The first shape's, at the start of the step.
    Vec3 normal{0.0};  ///< From the second toward the first.
    std::size_t count = 0;
    std::array<TouchPoint, Manifold::most_points> rigid{};  ///< Under a tread, they stop the rim.
    std::optional<TreadContact> tread{};
    double closing = 0;  ///< How far the gaps would close in the step if no speed changed [m].

    [[nodiscard]] std::span<TouchPoint> points() { return std::span(rigid).first(count); }
    [[nodiscard]] std::span<const TouchPoint> points() const { return std::span(rigid).first(count); }

    [[nodiscard]] bool involves(std::uint32_t rover) const {
        return shapes[0].rover == rover || shapes[1].rover == rover;
    }

    [[nodiscard]] bool pushes() const {
        const auto is_loaded = [](const TouchPoint& point) { return point.force != Vec3(0.0); };
        return (tread && is_loaded(*tread)) || std::ranges::any_of(points(), is_loaded);
    }

    /// The narrowest that a rigid point's gap would then be [m].
    [[nodiscard]] double final_gap() const {
        return std::ranges::min(points(), {}, &TouchPoint::gap).gap - closing;
    }

    /// The sum of its forces, at their centre of pressure, with its narrowest gap.
    [[nodiscard]] TouchPoint resultant() const {
        TouchPoint sum{.gap = std::numeric_limits<double>::max()};
        double load = 1e-300;
        const auto add = [&](const TouchPoint& point) {
            const double own = glm::length(point.force);
            sum = {sum.arm + point.arm * own, {}, std::min(sum.gap, point.gap), sum.force + point.force};
            load += own;
        };
        for (const TouchPoint& point : points()) add(point);
        if (tread) add(*tread);
        sum.arm /= load;
        return sum;
    }

    /// Each force of the last step goes to the point that is now nearest to it.
    void warm_start(const Touch& last) {
        if (glm::dot(normal, last.normal) < 0.5) return;
        for (const TouchPoint& old : last.points()) {
            const auto distance = [&](const TouchPoint& point) { return glm::distance(point.arm, old.arm); };
            std::ranges::min_element(points(), {}, distance)->force += old.force;
        }
        if (!tread || !last.tread) return;
        tread->force = last.tread->force;
        tread->shear = last.tread->shear;
    }
};

}  // namespace sulco::detail
