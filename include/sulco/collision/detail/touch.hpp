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

/// A shape through a step, if no speed changes.
struct MovingShape {
    PlacedConvex start{};
    Vec3 travel{0.0};  ///< Of its origin [m].
    double turn = 0;   ///< How far its turning may carry its surface [m].
};

namespace narrow_phase {

/// @param widest See `Manifold`.
[[nodiscard]] inline Touch touch_at(const MovingShape& first, const MovingShape& second,
                                    const Approach& approach, double widest) {
    const Vec3& normal = approach.separation.normal;
    const PlacedConvex moved = first.start.moved(approach.shift);
    Touch touch{.origin = first.start.origin,
                .normal = normal,
                .closing = glm::dot(second.travel - first.travel, normal)};
    const Manifold manifold(moved, second.start, approach.separation, widest);
    for (const auto& [on_second, gap] : manifold.points()) {
        touch.rigid[touch.count++] = {on_second + normal * gap - moved.origin,
                                      on_second - second.start.origin,
                                      gap - glm::dot(approach.shift, normal)};
    }
    return touch;
}

/// @param start Their separation before they move.
/// @param margin The gap within which they may yet touch, since speeds do change [m].
[[nodiscard]] inline std::optional<Touch> rigid_touch(const MovingShape& first, const MovingShape& second,
                                                      const Separation& start, double margin) {
    const Vec3 travel = first.travel - second.travel;
    const Approach approach = first_touch(first.start, second.start, start, travel);
    const double widest =
        margin + std::max(glm::dot(approach.shift - travel, approach.separation.normal), 0.0);
    if (approach.separation.distance > widest) return std::nullopt;
    return touch_at(first, second, approach, widest);
}

/// Like the soil, a wheel's tread is met where it will be at the end of the step.
/// @param give How far the tread may be pressed in before the rim is stopped [m].
[[nodiscard]] inline std::optional<Touch> rolling_touch(const MovingShape& wheel, const MovingShape& second,
                                                        const Separation& start, double margin, double give,
                                                        const Overlap& overlap) {
    const Approach approach =
        pressed_in(wheel.start, second.start, start, wheel.travel - second.travel, give + overlap.depth);
    if (std::min(start.distance, approach.separation.distance) > margin) return std::nullopt;
    Touch touch = touch_at(wheel, second, approach, std::numeric_limits<double>::max());
    TreadContact& tread = touch.tread.emplace();
    tread.overlap = overlap;
    tread.gap = approach.gap() + overlap.depth;
    for (TouchPoint& point : touch.points()) {
        tread.arm += point.arm / static_cast<double>(touch.count);
        tread.other_arm += point.other_arm / static_cast<double>(touch.count);
        point.gap += give + overlap.depth;
    }
    tread.place = second.start.origin + tread.other_arm;
    return touch;
}

/// A wheel on the seam between two planks has one patch, and not two. Planes of nearly one direction share
/// it, and the share goes smoothly to whichever is pressed deepest. An edge that does not stand out from a
/// plane which is pressed deeper has none.
/// @param touches Of one wheel.
inline void share_patch(std::span<Touch> touches) {
    constexpr double flush = 2e-3;  // [m]
    const auto depth_of = [](const Touch& touch) { return touch.closing - touch.tread->gap; };
    const auto claim = [&](const Touch& touch) {
        if (!touch.tread) return 0.0;
        double proud = 1;
        for (const Touch& other : touches) {
            if (other.tread && depth_of(other) > depth_of(touch))
                proud =
                    std::min(proud, glm::dot(touch.tread->place - other.tread->place, other.normal) / flush);
        }
        return square(square(std::max(depth_of(touch) * std::max(proud, 0.0), 1e-5)));
    };
    for (Touch& touch : touches) {
        if (!touch.tread) continue;
        double claims = 0;
        for (const Touch& other : touches)
            claims += claim(other) * std::clamp((glm::dot(touch.normal, other.normal) - 0.7) / 0.2, 0.0, 1.0);
        touch.tread->share = claim(touch) / claims;
    }
}

/// One patch has one shear, which goes with it from plank to plank.
inline void hand_on_shear(const Touch& from, Touch& to) {
    if (from.shapes[0] == to.shapes[0] && from.tread->share > 0.5 && to.tread->share < 0.5 &&
        glm::dot(from.normal, to.normal) > 0.7)
        to.tread->shear = from.tread->shear;
}

}  // namespace narrow_phase
}  // namespace sulco::detail
