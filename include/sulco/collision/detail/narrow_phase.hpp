#pragma once
#include <algorithm>
#include <limits>
#include <optional>
#include <span>

#include "sulco/collision/detail/touch.hpp"

// Makes the `Touch` of two moving shapes, and shares a wheel's contact patch among its touches.
namespace sulco::detail {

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
inline void transfer_shear(const Touch& from, Touch& to) {
    if (from.shapes[0] == to.shapes[0] && from.tread->share > 0.5 && to.tread->share < 0.5 &&
        glm::dot(from.normal, to.normal) > 0.7)
        to.tread->shear = from.tread->shear;
}

}  // namespace narrow_phase
}  // namespace sulco::detail
