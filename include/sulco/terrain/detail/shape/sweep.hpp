#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "sulco/terrain/definition.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

namespace sulco::detail {

/// A face counts as a floor up to this slope. A steeper one is a wall.
inline constexpr double steepest_floor = 4;
inline constexpr double least_floor_normal = 1 / steepest_floor;

/// A wall feels the soil as far as this outside the outline [cells].
inline constexpr double wall_reach = 2.5;

/// A wall that goes into the soil at less than this angle pushes none of it [rad].
inline constexpr double least_wall_angle = 0.02;

/// Where a shape is at the end of one sub-step, in the terrain's frame.
struct SubStep {
    Vec3 origin;
    Mat3 axes;
    Vec2 side;             ///< The way along the ground of its y axis, which is a wheel's axle.
    Vec3 lowest, highest;  ///< Of the box around it, widened by a wall's reach.
    double time;           ///< Since the start of the step [s].
    double duration;       ///< [s]
    double permanence;  ///< The share of the soil's yielding that lasts: under 1 in a sliver of a sub-step.
};

/// Hard, flat ground under a wheel, as it lies at the end of a step.
struct Road {
    Vec3 normal;
    double distance;  ///< From the wheel's origin [m].
    SoilIndex soil;
};

/// A shape's motion through one step, cut into sub-steps that each travel a small part of its patch.
class Sweep {
public:
    static constexpr int max_sub_steps = 64;

    enum class SubStepping { as_needed, none };

    Sweep(const Geometry& geometry, const ContactHistory& before, const Pose& pose, const Twist& held_twist,
          double dt, double cell, SubStepping sub_stepping = SubStepping::as_needed)
        : history(before),
          twist(held_twist),
          start(pose * geometry.bounds.centre),
          mobilised(history.mobilised, twist, dt, glm::length(geometry.bounds.half), history.depth) {
        const Vec2 travel(twist.linear);
        const double speed =
            glm::length(travel) + std::abs(twist.angular.z) * glm::length(geometry.bounds.half);
        const double stride = longest_stride(history.patch, travel, cell);
        const double duration =
            sub_stepping == SubStepping::as_needed && speed * dt > stride ? stride / speed : dt;
        too_long = dt > duration * max_sub_steps;
        count_ = too_long ? max_sub_steps : std::max(1, static_cast<int>(std::ceil(dt / duration - 1e-6)));
        seconds = too_long ? duration * max_sub_steps : dt;

        // Counting back from the end leaves the odd part to the first sub-step, where it grows from nothing
        // as the speed rises. So the force is continuous in the twist.
        const Pose ring{pose.position + history.tyre.ring_offset(), pose.rotation};
        const Vec3 reach(Vec2(wall_reach * cell), 0);
        const Quat turn = count_ > 1 ? rotation_by(twist.angular * duration) : Pose().rotation;
        Pose now;
        for (int i = 0; i < count_; ++i) {
            SubStep& sub_step = sub_steps_[i];
            sub_step.time = dt - (count_ - 1 - i) * duration;
            sub_step.duration = std::min(duration, sub_step.time);
            sub_step.permanence = count_ == 1 ? 1 : std::min(1.0, 4 * sub_step.duration / duration);
            now = i == 0 ? advanced(ring, twist, sub_step.time)
                         : Pose{ring.position + twist.linear * sub_step.time, turn * now.rotation};
            sub_step.origin = now.position;
            sub_step.axes = glm::mat3_cast(now.rotation);
            sub_step.side = Vec2(sub_step.axes[1]) * (1 / (glm::length(Vec2(sub_step.axes[1])) + 1e-30));
            const Bounds extent = geometry.extent(sub_step.axes);
            sub_step.lowest = now.position + extent.lowest() - reach;
            sub_step.highest = now.position + extent.highest() + reach;
            if (i == 0) domain = {Vec2(sub_step.lowest), Vec2(sub_step.highest)};
            domain = {glm::min(domain.lowest, Vec2(sub_step.lowest)),
                      glm::max(domain.highest, Vec2(sub_step.highest))};
        }
        if (std::abs(sub_steps().back().axes[1].z) < 0.9) belted = geometry.belted();
    }

    [[nodiscard]] std::span<const SubStep> sub_steps() const {
        return {sub_steps_.data(), static_cast<std::size_t>(count_)};
    }

    const ContactHistory& history;
    Twist twist;
    Vec2 start;  ///< Of the shape's middle, which is where it meets the ground's wetness [m].
    Mobilisation mobilised;
    Region domain;                  ///< The active domain.
    double seconds;                 ///< That the sub-steps cover.
    bool too_long;                  ///< Only the end of the path is swept.
    const Wheel* belted = nullptr;  ///< The shape, if it has a belt and does not lie on its side.
    std::optional<Road> road{};     ///< If the wheel is to meet this in place of the grid.

private:
    static double longest_stride(const Patch& patch, Vec2 travel, double cell) {
        constexpr double share_of_patch = 0.125;
        constexpr double share_of_cell = 0.6;
        const double length = std::max(patch.length_along(travel), patch.width());
        return std::max(share_of_patch * length, share_of_cell * cell);
    }

    std::array<SubStep, max_sub_steps> sub_steps_;
    int count_;
};

}  // namespace sulco::detail
