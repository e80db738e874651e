#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

#include "sulco/rover/detail/multibody_rover.hpp"
#include "sulco/world/detail/low_detail/ground_follower.hpp"

// When low detail can stand for full detail, and for how long at a time.
namespace sulco::detail {

/// Slip counts for less below this [m/s].
inline constexpr double crawling_speed = 0.1;

/// Whether a rover at full detail is on its wheels alone, with nothing else at work.
template <Scalar Real>
[[nodiscard]] bool is_rolling(const MultibodyRover<Real>& rover, const RunningGear& gear) {
    const RoverLayout& layout = rover.model.layout();
    for (std::size_t i = 0; i < rover.colliders.size(); ++i) {
        const ColliderState& collider = rover.colliders[i];
        if (collider.overlap.depth > 0 ||
            (i >= layout.rolling_colliders && collider.contact.force != Vec3(0.0)))
            return false;
    }
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
        if (contact_on(rover, layout, i).force == Vec3(0.0)) return false;
    }
    const std::vector<JointDef>& joints = rover.model.def().multibody.joints;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (gear.works(i) || !joints[i].motor) continue;
        const MotorCommand command = rover.multibody.command(i);
        const double left =
            command.target - (command.mode == MotorMode::position ? rover.joint(i).position : 0);
        if (std::abs(left) + std::abs(rover.joint(i).speed) > 1e-3) return false;
    }
    return !rover.has_applied_wrench();
}

/// A strain, as in `GroundFollower`. It is 1 at a slip of 0.8 on wheels or 0.15 on tracks, past which a small
/// error in grip decides whether the rover gets through. Speed that it is about to gain counts as made.
[[nodiscard]] inline double stalling(const RunningGear& gear, const LowState& state,
                                     const GroundFollower& follower) {
    constexpr double of_wheels = 0.8, of_tracks = 0.15;
    constexpr double soon = 0.5;  // [s]
    const Vec3 later = state.velocity + (state.velocity - state.last_velocity) * (soon / state.duration);
    double spun = 0, allowed = 0;
    for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
        const RunningGear::RoadWheel& road = gear.wheels[i];
        const GroundFollower::Place& place = follower.places[i];
        const double rim = road.radius * road.ratio * state.shafts[road.shaft].speed;
        const auto headway = [&](const Vec3& velocity) {
            return glm::dot(place.heading, GroundFollower::hub_velocity(place, velocity)) *
                   (rim < 0 ? -1 : 1);
        };
        spun +=
            std::abs(rim) - std::clamp(std::max(headway(state.velocity), headway(later)), 0.0, std::abs(rim));
        allowed += std::max(std::abs(rim), crawling_speed) * (road.is_belted() ? of_tracks : of_wheels);
    }
    return spun / allowed;
}

/// How long the next stride may be [s]. The law's state and the driver's pedals both lag by a stride, so
/// little may change in one. Nor may it pass over much ground, which is read only at its end.
[[nodiscard]] inline double steady_for(const RunningGear& gear, const LowState& state) {
    constexpr double most_slip = 0.05;
    constexpr double most_gained = 0.15;  // [m/s]
    constexpr double most_travel = 3;     // [radii]
    const double gained = state.velocity.x - state.last_velocity.x;
    double change = std::abs(gained) / most_gained;
    for (const RunningGear::RoadWheel& road : gear.wheels) {
        const LowState::Shaft& shaft = state.shafts[road.shaft];
        const double lever = road.radius * road.ratio,
                     slid = lever * (shaft.speed - shaft.last_speed) - gained;
        change =
            std::max(change, std::abs(slid) / (most_slip * (std::abs(lever * shaft.speed) + crawling_speed)));
    }
    const double passing = std::abs(state.velocity.x) / (most_travel * gear.wheels[0].radius);
    return 1 / (std::max(change / state.duration, passing) + 1e-30);
}

}  // namespace sulco::detail
