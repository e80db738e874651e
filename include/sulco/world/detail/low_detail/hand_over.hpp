#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "sulco/world/detail/low_detail/limits.hpp"
#include "sulco/world/detail/low_detail/ruts.hpp"

namespace sulco::detail {

/// Passes a rover between its multibody and its `LowBody`, with no jump in its motion or its forces.
class HandOver {
public:
    explicit HandOver(const RunningGear& gear) : follower_(gear), settings_(gear.joints.size()) {}

    /// Takes over from the multibody, with a stride to follow at once. Returns false if the rover is not
    /// simply rolling.
    template <Scalar Real>
    bool enter(LowBody& body, const MultibodyRover<Real>& rover, const Terrain<Real>& terrain) {
        constexpr double most_strain = 0.8;  // Short of 1, so that it does not come and go.
        // It may rise or sink as fast as it would after a fall this long [s].
        constexpr double falling = 0.02;
        LowState& state = body.state;
        if (!is_rolling(rover, body.gear)) return false;
        body.stance.measure(rover.multibody, rover.model, body.gear);
        const double rising = take_state(body, rover);
        follower_.locate(body.gear, body.stance, state, state.to);
        take_forces(body, rover);
        const double pull = glm::length(terrain.gravity());
        if (!(stalling(body.gear, state, follower_) < most_strain && std::abs(rising) < falling * pull &&
              follower_.share_load(body.stance.mass * pull * state.normal.z, state.tipping) < most_strain &&
              follower_.follow(terrain, body.gear, body.stance, state, 0) < most_strain))
            return false;
        for (std::size_t i = 0; i < state.wheels.size(); ++i)
            state.wheels[i].laid = Vec2(follower_.places[i].hub);
        state.from = state.to;
        body.update();
        body.is_new = true;
        return true;
    }

    /// Hands its motion to the multibody, and its ruts and shear to the cells.
    template <Scalar Real>
    void leave(LowBody& body, MultibodyRover<Real>& rover, Terrain<Real>& terrain) {
        follower_.locate(body.gear, body.stance, body.state, inverse(body.frame) * body.centre);
        for (ColliderState& collider : rover.colliders) {
            collider.contact = {};
            collider.twist = body.twist(collider.body, collider.local.position);
        }
        for (std::size_t i = 0; i < body.state.wheels.size(); ++i) set_down(body, i, rover, terrain);
        settings_.clear();
        for (std::size_t index = 0; index < body.gear.joints.size(); ++index) {
            if (!body.gear.works(index)) continue;
            const JointReading reading = body.joint(index);
            settings_.push_back({index, reading.position, reading.speed});
        }
        // Neither fails but on a state that is not finite, or a steering that its linkage cannot follow.
        static_cast<void>(rover.multibody.teleport(body.chassis(), body.twist(rover.chassis(), Vec3(0.0))));
        static_cast<void>(rover.multibody.set_joints(settings_));
    }

private:
    /// Returns the speed at which it leaves the ground [m/s].
    template <Scalar Real>
    static double take_state(LowBody& body, const MultibodyRover<Real>& rover) {
        LowState& state = body.state;
        const Pose to_terrain = inverse(body.frame);
        const Twist twist = rover.twist(rover.chassis(), -body.stance.origin);
        state.to = to_terrain * rover.pose(rover.chassis()) * Pose{-body.stance.origin};
        state.normal = glm::normalize(to_terrain.rotation * normal_under_wheels(rover, *body.layout));
        const Mat3 axes = glm::mat3_cast(body.frame.rotation) * ground_axes(state.to.rotation, state.normal);
        const Vec3 linear = twist.linear * axes;
        state.last_velocity = state.velocity = {linear.x, linear.y, glm::dot(twist.angular, axes[2])};
        state.elapsed = 0;
        state.duration = 1;
        // Any number will do that differs from rover to rover, and spreads a fleet's strides over the steps.
        const double place = state.to.position.x + std::numbers::pi * state.to.position.y;
        state.phase = static_cast<double>(std::bit_cast<std::uint64_t>(place) * 0x9e37'79b9'7f4a'7c15 >> 48);
        for (std::size_t i = 0; i < state.shafts.size(); ++i) {
            const JointReading reading = rover.joint(body.layout->wheels[i].joint);
            state.shafts[i] = {.turned = reading.speed * state.duration,
                               .last_speed = reading.speed,
                               .speed = reading.speed,
                               .torque = reading.torque};
        }
        return linear.z;
    }

    template <Scalar Real>
    void take_forces(LowBody& body, const MultibodyRover<Real>& rover) const {
        LowState& state = body.state;
        state.tipping = Vec2(0.0);
        for (std::size_t i = 0; i < state.wheels.size(); ++i) {
            const Contact& contact = rover.colliders[body.gear.wheels[i].collider].contact;
            const Vec3 force = glm::conjugate(body.frame.rotation) * contact.force;
            state.wheels[i] = {.force = force, .deflection = contact.deflection};
            state.tipping +=
                Vec2(force * follower_.axes) * (follower_.places[i].below + body.gear.wheels[i].radius);
        }
    }

    template <Scalar Real>
    void set_down(LowBody& body, std::size_t index, MultibodyRover<Real>& rover,
                  Terrain<Real>& terrain) const {
        const RunningGear::RoadWheel& road = body.gear.wheels[index];
        const LowState::Wheel& wheel = body.state.wheels[index];
        const GroundFollower::Place& place = follower_.places[index];
        const Vec2 hub(place.hub), half(follower_.axes * Vec3(place.heading, 0) * wheel.length);
        const auto on_terrain = [&](Vec2 share) {
            return follower_.axes * Vec3(turned(share, place.heading), 0);
        };
        ColliderState& collider = rover.colliders[road.collider];
        lay_rut(body, index, terrain, hub);
        terrain.set_down(collider.shape, {hub - half, hub + half, road.width + terrain.cell()},
                         on_terrain(wheel.raised.shear), on_terrain(wheel.raised.drag));
        collider.contact = body.contact(road.collider);
        // The ground may twist under the stance, and the suspension takes that up slowly.
        const double gap = (place.hub.z - terrain.probe(hub, hub).base - wheel.relief) * body.state.normal.z;
        collider.overlap.depth = std::max(wheel.ride - gap, 0.0);
    }

    GroundFollower follower_;
    std::vector<JointSetting> settings_;
};

}  // namespace sulco::detail
