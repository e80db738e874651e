#pragma once
#include <algorithm>
#include <limits>
#include <vector>

#include "sulco/collision/detail/box_tree.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/world/detail/low_detail/running_gear.hpp"

namespace sulco::detail {

/// A rover as one rigid body, with its joints as they were when it went to low detail. It follows from the
/// multibody, which stays as it was then. Vectors are in the chassis's axes, from the centre of mass.
struct Stance {
    struct Wheel {
        Vec3 hub;
        Vec2 pivot;    ///< About which it steers.
        Vec2 heading;  ///< The way that it rolls.
    };

    double mass = 0;            ///< [kg]
    double yaw_inertia = 0;     ///< [kg m²]
    double linear_drag = 0;     ///< [N s/m]
    double quadratic_drag = 0;  ///< [N s²/m²]
    double clearance = 0;       ///< From the bottom of its wheels up to its lowest other collider [m].
    Vec3 origin{0.0};           ///< Of the chassis.
    Bounds bounds{};            ///< Of its colliders, however its wheels are turned.
    std::vector<Pose> bodies;
    std::vector<double> joints;  ///< Their positions.
    std::vector<Wheel> wheels;

    explicit Stance(const RunningGear& gear)
        : bodies(gear.bodies.size()), joints(gear.joints.size()), wheels(gear.wheels.size()) {}

    template <Scalar Real>
    void measure(const Multibody<Real>& multibody, const RoverModel<Real>& model, const RunningGear& gear) {
        const Pose to_chassis = inverse(multibody.pose(model.layout().chassis));
        for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i] = to_chassis * multibody.pose(i);
        for (std::size_t i = 0; i < joints.size(); ++i) joints[i] = multibody.joint(i).position;
        weigh(model.multibody().def().bodies);
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const RunningGear::RoadWheel& road = gear.wheels[i];
            const Vec3 axle = bodies[road.body].rotation * road.axle;
            wheels[i] = {bodies[road.body] * road.centre,
                         model.layout().wheels[road.shaft].pivot + Vec2(origin),
                         glm::normalize(Vec2(axle.y, -axle.x))};
        }
        enclose(model.colliders(), model.layout().rolling_colliders, gear);
    }

private:
    void weigh(std::span<const BodyDef> defs) {
        mass = yaw_inertia = linear_drag = quadratic_drag = 0;
        Vec3 moment(0.0);
        for (std::size_t i = 0; i < defs.size(); ++i) {
            mass += defs[i].mass;
            moment += defs[i].mass * (bodies[i] * defs[i].centre_of_mass);
            linear_drag += defs[i].mass * defs[i].linear_drag;
            quadratic_drag += defs[i].mass * defs[i].quadratic_drag;
        }
        origin = -moment / mass;
        for (std::size_t i = 0; i < defs.size(); ++i) {
            bodies[i].position += origin;
            const Vec3 up = glm::conjugate(bodies[i].rotation) * Vec3(0, 0, 1);
            const Vec2 arm(bodies[i] * defs[i].centre_of_mass);
            yaw_inertia += glm::dot(up, defs[i].inertia * up) + defs[i].mass * glm::dot(arm, arm);
        }
    }

    void enclose(std::span<const Collider> colliders, std::size_t rolling, const RunningGear& gear) {
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t i = 0; i < colliders.size(); ++i) {
            const Pose& body = bodies[colliders[i].body];
            Bounds box = gear.bounds[i].turned(glm::mat3_cast(body.rotation));
            box.centre += body.position;
            if (i < rolling) box.half = Vec3(glm::length(gear.bounds[i].half));
            if (i >= rolling) lowest = std::min(lowest, box.lowest().z);
            bounds = i == 0 ? box : merged(bounds, box);
        }
        double bottom = 0;
        for (std::size_t i = 0; i < wheels.size(); ++i) bottom += wheels[i].hub.z - gear.wheels[i].radius;
        clearance = lowest - bottom / static_cast<double>(gear.wheels.size());
    }
};

}  // namespace sulco::detail
