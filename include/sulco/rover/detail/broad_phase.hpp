#pragma once
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "sulco/coupling/detail/collider.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/scene/tessellate.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

namespace sulco::detail {

/// Picks the colliders of a rover that may meet the ground in a step: its wheels, and of the rest those that
/// are low enough. Masts and struts seldom are, and so cost one query of the terrain between them.
class BroadPhase {
public:
    BroadPhase() = default;

    /// @param shapes Of all its `colliders`, of which the first `wheels` are always picked.
    /// @param width Of the whole rover, whichever way it lies [m].
    BroadPhase(std::span<const Shape> shapes, std::span<const ColliderState> colliders, std::size_t wheels,
               double width, double cell)
        : wheels_(wheels), picked_(shapes.size()), base_(std::min(width / (tile_side * cell), 250.0)) {
        std::iota(picked_.begin(), picked_.end(), 0);
        for (std::size_t i = wheels; i < shapes.size(); ++i) {
            const auto [centre, half] = bounds_of(shapes[i]);
            const Mat3 axes = glm::mat3_cast(colliders[i].local.rotation);
            parts_.push_back({colliders[i].body, colliders[i].local * centre,
                              Mat3(axes[0] * half.x, axes[1] * half.y, axes[2] * half.z), glm::length(half)});
        }
    }

    /// Their indices, in order. One that touches the ground is always among them.
    template <Scalar Real, Scalar SoilReal>
    std::span<const std::size_t> pick(const Multibody<Real>& multibody,
                                      std::span<const ColliderState> colliders,
                                      const Terrain<SoilReal>& terrain, double dt) {
        if (parts_.size() < 2) return picked_;

        const Vec3 up = ground_normal(colliders.first(wheels_), terrain.frame());
        const Region region = sweep_parts(multibody, terrain, up, dt);
        const double lowest = std::ranges::min(parts_, {}, &Part::level).level;
        const double rise = terrain.rise_above(region, {lowest / up.z, -Vec2(up) / up.z}, base_) * up.z;
        std::size_t count = wheels_;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const ColliderState& part = colliders[wheels_ + i];
            if (parts_[i].level < lowest + rise || part.contact.force != Vec3(0.0) || part.overlap.depth > 0)
                picked_[count++] = wheels_ + i;
        }
        return std::span(picked_).first(count);
    }

private:
    struct Part {
        std::size_t body;
        Vec3 centre;  ///< Of the box around it, in the body's frame, like the next.
        Mat3 half_axes;
        double radius;     ///< Around that box [m].
        double level = 0;  ///< The lowest that it may come in the step, along the ground's normal [m].
    };

    [[nodiscard]] static Bounds bounds_of(const Shape& shape) {
        const Mesh mesh = tessellate(shape);
        Vec3 lowest = mesh.vertices.front(), highest = lowest;
        for (const Vec3& vertex : mesh.vertices) {
            lowest = glm::min(lowest, vertex);
            highest = glm::max(highest, vertex);
        }
        return Bounds::between(lowest, highest);
    }

    /// Under the wheels, in the terrain's frame. Any normal gives a right answer, and this a close one.
    [[nodiscard]] static Vec3 ground_normal(std::span<const ColliderState> wheels, const Pose& frame) {
        Vec3 sum(0.0);
        for (const ColliderState& wheel : wheels) {
            if (wheel.contact.force != Vec3(0.0)) sum += wheel.contact.normal;
        }
        return glm::normalize(glm::conjugate(frame.rotation) * sum + Vec3(0, 0, 1e-3));
    }

    /// Sets each part's level, and returns the ground that they may pass over. Each may go twice as fast as
    /// it does now, and fall freely.
    template <Scalar Real, Scalar SoilReal>
    SULCO_STAGE Region sweep_parts(const Multibody<Real>& multibody, const Terrain<SoilReal>& terrain,
                                   const Vec3& up, double dt) {
        const Mat3 terrain_axes = glm::mat3_cast(terrain.frame().rotation);
        const Vec3 world_up = terrain_axes * up;
        const double fall = glm::length(terrain.gravity()) * square(dt);
        const double beside = wall_reach * terrain.cell();
        constexpr double endless = std::numeric_limits<double>::max();
        Region region{Vec2(endless), Vec2(-endless)};
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            Part& part = parts_[i];
            const BodyFrame<Real> frame = multibody.frame(part.body);
            const Mat3 axes(frame.axes);
            const Vec3 arm = axes * part.centre, centre = frame.origin + arm - terrain.frame().position;
            const Six twist = six(frame.velocity.twist()).at(arm);
            const Vec3 travel = twist.linear * (2 * dt);
            const double margin = fall + 2 * dt * glm::length(twist.angular) * part.radius;
            const Vec3 extent = glm::abs(world_up * axes * part.half_axes);
            part.level = glm::dot(world_up, centre) - (extent.x + extent.y + extent.z) -
                         std::abs(glm::dot(world_up, travel)) - margin;

            const auto level_part = [&](const Vec3& way) {
                return Vec2(glm::dot(way, terrain_axes[0]), glm::dot(way, terrain_axes[1]));
            };
            const Vec2 half = glm::abs(level_part(travel)) + (part.radius + margin + beside);
            region = {glm::min(region.lowest, level_part(centre) - half),
                      glm::max(region.highest, level_part(centre) + half)};
        }
        return region;
    }

    std::size_t wheels_ = 0;
    std::vector<Part> parts_;
    std::vector<std::size_t> picked_;
    UpperBoundCache base_{0};
};

}  // namespace sulco::detail
