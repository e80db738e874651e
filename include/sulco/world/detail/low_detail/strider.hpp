#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include "sulco/drivetrain/detail/motor_law.hpp"
#include "sulco/world/detail/low_detail/limits.hpp"
#include "sulco/world/detail/low_detail/low_body.hpp"

namespace sulco::detail {

/// Works out the strides of a `LowBody`: long steps along the ground, on wheels in steady rolling. The
/// motors, the powertrain and the driver are those of full detail.
class Strider {
public:
    template <Scalar Real>
    Strider(const MultibodyRover<Real>& rover, const RunningGear& gear)
        : longest_stride_(rover.car && rover.car->powertrain().def().steering ? 0.05 : 0.1),
          motors_(motor_rows(rover.model.layout())),
          step_(gear, rows_of(rover)),
          follower_(gear) {}

    /// Works out the next few steps. Returns whether low detail can be trusted with them.
    /// @param rover Passes a host's questions on to `body`.
    template <Scalar Real>
    bool stride(LowBody& body, std::derived_from<MultibodyRover<Real>> auto& rover, Terrain<Real>& terrain,
                double dt) {
        LowState& state = body.state;
        begin_stride(body, dt);
        const double seconds = state.duration, pull = glm::length(terrain.gravity());
        if (rover.car) rover.car->begin_step(rover, terrain.gravity(), seconds);
        work_motors(body, rover.multibody);

        follower_.locate(body.gear, body.stance, state, state.from);
        const Vec3 gravity = Vec3(0, 0, -pull) * follower_.axes;
        double strain = follower_.share_load(-gravity.z * body.stance.mass, state.tipping);
        for (std::size_t i = 0; i < state.wheels.size(); ++i)
            meet_soil(body, i, terrain, rover.colliders[body.gear.wheels[i].collider].shape);
        for (std::size_t i = 0; i < state.shafts.size(); ++i) step_.shafts[i].speed = state.shafts[i].speed;
        const Vec3 velocity =
            step_.solve(body.gear, body.stance, rows_of(rover), state.velocity, Vec2(gravity), seconds);
        body.is_new = false;
        rover.flags = is_finite(velocity) ? Flags() : Flag::not_finite;
        if (rover.flags.any()) return false;
        if (rover.car) rover.car->end_step(step_.row_torques());
        take_solution(body, velocity);

        const Vec3 travel = move_along_ground(body);
        follower_.locate(body.gear, body.stance, state, state.to);
        strain = std::max(strain, follower_.follow(terrain, body.gear, body.stance, state, seconds));
        strain = std::max(strain, stalling(body.gear, state, follower_));
        if (!follower_.mapped) rover.flags = Flag::off_map;
        // Ground that bends its path by half of what gravity could is about to throw it.
        return strain < 1 && std::abs(glm::dot(travel, state.normal)) < pull / 2 * square(seconds);
    }

private:
    [[nodiscard]] static std::vector<ShaftRow> motor_rows(const RoverLayout& layout) {
        std::vector<ShaftRow> rows;
        for (const WheelMount& mount : layout.wheels) {
            if (mount.driven) rows.push_back({{{mount.joint}}});
        }
        return rows;
    }

    template <Scalar Real>
    [[nodiscard]] std::span<const ShaftRow> rows_of(const MultibodyRover<Real>& rover) const {
        return rover.car ? rover.car->rows() : motors_;
    }

    /// A stride is a whole number of steps. It ends by the time that the rover's phase wraps, which spreads
    /// a fleet's strides over the steps.
    void begin_stride(LowBody& body, double dt) const {
        LowState& state = body.state;
        const double most = std::floor(std::max(longest_stride_ / dt + 1e-6, 1.0)),
                     phase = std::fmod(state.phase, most);
        const double steps = body.is_new ? 1
                                         : std::clamp(std::floor(steady_for(body.gear, state) / dt), 1.0,
                                                      std::max(most - phase, 1.0));
        state.phase = phase + steps;
        body.cut_stride();
        for (LowState::Shaft& shaft : state.shafts) shaft.last_speed = shaft.speed;
        state.last_velocity = state.velocity;
        state.elapsed = 0;
        state.duration = steps * dt;
    }

    /// Steering is taken to meet no resistance.
    template <Scalar Real>
    void work_motors(LowBody& body, const Multibody<Real>& multibody) {
        LowState& state = body.state;
        const std::vector<JointDef>& joints = multibody.model().def().joints;
        const double seconds = state.duration;
        const auto law_of = [&](std::size_t index, double moved) {
            return motor_law(*joints[index].motor, multibody.command(index),
                             body.stance.joints[index] + moved, seconds);
        };
        auto row = motors_.begin();
        for (std::size_t i = 0; i < state.shafts.size(); ++i) {
            const WheelMount& mount = body.layout->wheels[i];
            LowState::Shaft& shaft = state.shafts[i];
            if (mount.driven) row++->law = law_of(mount.joint, shaft.turned);
            if (!mount.steering_joint) continue;
            const double start = body.stance.joints[*mount.steering_joint];
            double steered = shaft.steered + law_of(*mount.steering_joint, shaft.steered).speed * seconds;
            if (const auto& limits = joints[*mount.steering_joint].limits)
                steered = std::clamp(steered, limits->lower - start, limits->upper - start);
            shaft.steering_speed = (steered - shaft.steered) / seconds;
            if (std::exchange(shaft.steered, steered) != steered)
                shaft.turn = direction_at(mount.steering_sign * steered);
        }
    }

    template <Scalar Real>
    void meet_soil(LowBody& body, std::size_t index, Terrain<Real>& terrain, ShapeId shape) {
        LowState& state = body.state;
        const RunningGear::RoadWheel& road = body.gear.wheels[index];
        const GroundFollower::Place& place = follower_.places[index];
        LowState::Wheel& wheel = state.wheels[index];
        PlanarStep::Wheel& solved = step_.wheels[index];
        const auto row_along = [&](Vec2 way) {
            return Vec3(way, place.planar.y * way.y - place.planar.z * way.x);
        };
        solved.ahead = row_along(place.heading);
        solved.left = row_along({-place.heading.y, place.heading.x});
        const Vec2 hub = solved.hub(state.velocity);
        const double spin = road.ratio * state.shafts[road.shaft].speed;
        wheel.point = Vec2(place.hub);
        solved.soil = terrain.roll(shape, {.radius = road.radius,
                                           .width = road.width,
                                           .point = wheel.point,
                                           .up = state.normal,
                                           .ahead = follower_.axes * Vec3(place.heading, 0),
                                           .velocity = hub,
                                           .spin = spin,
                                           .load = place.load,
                                           .thrust = -wheel.raised.shear.x,
                                           .compaction = wheel.compaction,
                                           .belt_ahead = hub.x < 0 ? road.belt.y : road.belt.x,
                                           .depth = wheel.depth,
                                           .seconds = state.duration});
        if (body.is_new) {
            const Vec2 force = turned(Vec2(wheel.force * follower_.axes), place.heading * Vec2(1, -1));
            wheel.raised = resistances_for(force, solved.soil, hub, spin);
        }
        PlanarStep::begin(solved, wheel.raised, hub, spin, state.duration);
    }

    /// The resistances that give this force, so that it does not jump at the hand-over.
    [[nodiscard]] static Resistances resistances_for(Vec2 force, const Traction& soil, Vec2 hub,
                                                     double spin) {
        constexpr double standing = 1e-3;  // [m/s]
        const auto direction = [&](Vec2 motion) {
            return motion * (1 / math::hypot(glm::length(motion), standing));
        };
        const Vec2 drag = direction(hub),
                   shear = -(force + drag * soil.drag) / (Vec2(soil.forward_share, 1) * soil.grip);
        return {shear / std::max(glm::length(shear), 1.0), drag, direction({spin * soil.lever, 0})};
    }

    void take_solution(LowBody& body, const Vec3& velocity) {
        LowState& state = body.state;
        state.velocity = velocity;
        for (std::size_t i = 0; i < state.shafts.size(); ++i) {
            LowState::Shaft& shaft = state.shafts[i];
            shaft.speed = step_.shafts[i].speed;
            shaft.torque = step_.shafts[i].torque;
            shaft.turned += (shaft.last_speed + shaft.speed) / 2 * state.duration;
        }
        state.tipping = Vec2(0.0);
        for (std::size_t i = 0; i < state.wheels.size(); ++i) {
            const PlanarStep::Wheel& solved = step_.wheels[i];
            const GroundFollower::Place& place = follower_.places[i];
            const Traction& soil = solved.soil;
            LowState::Wheel& wheel = state.wheels[i];
            wheel.raised = solved.raised();
            wheel.force = follower_.axes * Vec3(turned(solved.force(), place.heading), place.load);
            wheel.depth = soil.depth;
            wheel.sinkage = soil.sinkage;
            wheel.deflection = soil.deflection;
            wheel.rut = soil.rut;
            wheel.length = soil.length;
            // Drag acts through the hub, and shear at the rim.
            const Vec2 moment = solved.force() * place.below + wheel.raised.rolling * soil.torque -
                                wheel.raised.shear * (soil.grip * soil.lever);
            state.tipping += turned(moment, place.heading);
        }
    }

    /// In the plane of the ground as the stride began. Returns how far it went.
    Vec3 move_along_ground(LowBody& body) const {
        LowState& state = body.state;
        const double half_turn = (state.last_velocity.z + state.velocity.z) / 4 * state.duration;
        const Vec2 half = direction_at(half_turn);
        const Vec2 mean = turned(Vec2(state.last_velocity + state.velocity) / 2.0, half);
        const Vec3 travel = follower_.axes * Vec3(mean * state.duration, 0);
        state.to = {state.from.position + travel, Quat(half.x, state.normal * half.y) * state.from.rotation};
        return travel;
    }

    double longest_stride_;  ///< [s] A driver who steers by skidding has to be quicker.
    std::vector<ShaftRow> motors_;
    PlanarStep step_;
    GroundFollower follower_;
};

}  // namespace sulco::detail
