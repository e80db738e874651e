#pragma once
#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "sulco/collision/detail/box_tree.hpp"
#include "sulco/collision/detail/narrow_phase.hpp"
#include "sulco/collision/obstacle.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/rover/model.hpp"

namespace sulco::detail {

/// A rover's colliders as they meet other rovers and obstacles.
class RoverShapes {
public:
    struct Part {
        Convex convex;
        std::size_t body;
        Pose local;                    ///< In the body's frame.
        std::optional<Wheel> wheel{};  ///< If the rover or a track rolls on it.
        MovingShape moving{};          ///< As `place` left it, like `path`.
        Bounds path{};
    };

    RoverShapes() = default;

    /// A wheel collides as its cylinder, even if it has a mesh for the soil.
    template <Scalar Real>
    RoverShapes(const RoverModel<Real>& model, const CollisionDef& its_def)
        : def(its_def), mass(std::max(model.multibody().mass(), 1e-6)) {
        const std::vector<WheelDef>& wheels = model.def().wheels;
        for (const Collider& collider : model.colliders()) {
            const Wheel* cylinder = std::get_if<Wheel>(&collider.shape);
            std::optional<Wheel> wheel;
            if (parts.size() < model.layout().rolling_colliders)
                wheel = cylinder ? *cylinder : wheels[parts.size()].shape;
            parts.push_back(
                {wheel ? Convex(*wheel) : Convex(collider.shape), collider.body, collider.pose, wheel});
            const Bounds box = PlacedConvex(parts.back().convex, collider.pose).bounds();
            const auto known = std::ranges::find(bodies_, collider.body, &BodyBounds::body);
            if (known == bodies_.end()) {
                bodies_.push_back({collider.body, box});
            } else {
                known->bounds = merged(known->bounds, box);
            }
        }
    }

    CollisionDef def{};
    double mass = 0;  ///< [kg]
    std::vector<Part> parts;
    bool arrived = true;    ///< It has been put where it is, and has not been stepped since.
    bool measured = false;  ///< It has not moved since `measure`.
    Bounds bounds{};        ///< In the world, as last measured.

    /// Finds its bounds and its speeds, body by body. This is all that a rover costs while nothing is near
    /// it.
    template <Scalar Real>
    SULCO_STAGE void measure(const Multibody<Real>& multibody) {
        measured = true;
        Vec3 lowest(1e300), highest(-1e300), slowest = lowest, fastest = highest;
        for (const auto& [body, own] : bodies_) {
            const BodyFrame<Real> frame = multibody.frame(body);
            const Bounds box = own.turned(Mat3(frame.axes));
            const Six twist = six(frame.velocity.twist()).at(box.centre);
            const double turning =
                std::sqrt(glm::dot(twist.angular, twist.angular) * glm::dot(own.half, own.half));
            lowest = glm::min(lowest, frame.origin + box.lowest());
            highest = glm::max(highest, frame.origin + box.highest());
            slowest = glm::min(slowest, twist.linear - turning);
            fastest = glm::max(fastest, twist.linear + turning);
        }
        if (bodies_.empty()) return;
        bounds = Bounds::between(lowest, highest);
        velocities_ = Bounds::between(glm::min(slowest, 0.0), glm::max(fastest, 0.0));
    }

    /// The same for a rover that moves as one body, with these bounds in a frame of its own.
    void measure(const Bounds& own, const Pose& pose, const Twist& twist) {
        measured = true;
        bounds = own.turned(glm::mat3_cast(pose.rotation));
        bounds.centre += pose.position;
        const double turning = glm::length(twist.angular) * glm::length(glm::abs(own.centre) + own.half);
        velocities_ =
            Bounds::between(glm::min(twist.linear - turning, 0.0), glm::max(twist.linear + turning, 0.0));
    }

    /// All that it covers in a step if no speed changes, and `margin` more [m].
    [[nodiscard]] Bounds path(double dt, double margin) const {
        return {bounds.centre + velocities_.centre * dt, bounds.half + velocities_.half * dt + margin};
    }

    /// @param host Gives its bodies' poses and twists.
    void place(const auto& host, double dt) {
        for (Part& part : parts) {
            const PlacedConvex start(part.convex, host.pose(part.body) * part.local);
            const Twist twist = host.twist(part.body, part.local.position);
            part.moving = {start, twist.linear * dt,
                           part.convex.turning_speed(twist.angular * start.axes) * dt};
            part.path = swept(start.bounds(), part.moving.travel, part.moving.turn);
        }
    }

    /// Whether any of its shapes, as placed and moved by `shift`, is more than `depth` inside another [m].
    [[nodiscard]] bool overlaps(const PlacedConvex& other, double depth,
                                const Vec3& shift = Vec3(0.0)) const {
        const Bounds around = swept(other.bounds(), -shift, std::max(-depth, 0.0));
        return std::ranges::any_of(parts, [&](const Part& part) {
            return intersect(part.path, around) &&
                   separation_of(part.moving.start.moved(shift), other, std::max(-depth, 0.0)).distance <
                       -depth;
        });
    }

    [[nodiscard]] bool overlaps(const RoverShapes& other, double depth) const {
        return std::ranges::any_of(other.parts,
                                   [&](const Part& part) { return overlaps(part.moving.start, depth); });
    }

private:
    struct BodyBounds {
        std::size_t body;
        Bounds bounds;  ///< Of its shapes, in its frame.
    };

    std::vector<BodyBounds> bodies_;
    Bounds velocities_{};  ///< Of all its points, and 0 [m/s].
};

}  // namespace sulco::detail
