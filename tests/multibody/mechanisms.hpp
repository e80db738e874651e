#pragma once
#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "sulco/multibody/multibody.hpp"

/// Mechanisms and measures that the multibody's tests share.
namespace mechanisms {

using namespace sulco;

inline constexpr double frame_time = 1.0 / 60;
inline const Vec3 x_axis(1, 0, 0);
inline const Vec3 y_axis(0, 1, 0);
inline const Vec3 z_axis(0, 0, 1);

/// Within a share of the expected value.
inline doctest::Approx about(double expected, double share) {
    return doctest::Approx(expected).epsilon(share).scale(0);
}

template <Scalar Real>
Multibody<Real> built(MultibodyDef def) {
    auto made = Multibody<Real>::make(std::move(def));
    REQUIRE_MESSAGE(bool(made), made.error().message);
    return std::move(*made);
}

/// Steps for some time, calling `watch` after each step. No step may raise a flag.
template <Scalar Real>
void run(Multibody<Real>& multibody, double seconds, double dt, auto&& watch) {
    Flags flags;
    for (long i = std::lround(seconds / dt); i > 0; --i) {
        flags |= multibody.step(dt);
        watch();
    }
    REQUIRE_FALSE(flags.any());
}

template <Scalar Real>
void run(Multibody<Real>& multibody, double seconds, double dt = frame_time) {
    run(multibody, seconds, dt, [] {});
}

/// Adds a body and the joint that carries it, both under the body's name.
inline void hang(MultibodyDef& def, const std::string& parent, BodyDef body, JointDef joint) {
    joint.name = joint.child = body.name;
    joint.parent = parent;
    def.bodies.push_back(std::move(body));
    def.joints.push_back(std::move(joint));
}

/// A thin bar from its frame's origin to `end`.
inline BodyDef bar(std::string name, double mass, const Vec3& end) {
    const Mat3 inertia = (Mat3(1.01 * glm::dot(end, end)) - glm::outerProduct(end, end)) * (mass / 12);
    return {.name = std::move(name), .mass = mass, .centre_of_mass = end / 2.0, .inertia = inertia};
}

inline MultibodyDef stand() { return {.bodies = {{.name = "stand"}}, .anchored = true}; }

/// One body on one joint.
inline MultibodyDef on_stand(BodyDef body, JointDef joint) {
    MultibodyDef def = stand();
    hang(def, "stand", std::move(body), std::move(joint));
    return def;
}

/// A crank (joint 0) that can turn all the way round, its coupler (1) and a rocker (2), in the x-z plane.
inline MultibodyDef four_bar(LoopType closed_by = LoopType::point) {
    MultibodyDef def = on_stand(bar("crank", 1, {0, 0, 0.2}), {});
    hang(def, "crank", bar("coupler", 2, {0.6, 0, 0.3}), {.frame = {{0, 0, 0.2}}});
    hang(def, "stand", bar("rocker", 1.5, {0, 0, 0.5}), {.frame = {{0.6, 0, 0}}});
    def.loops = {{.name = "pin",
                  .type = closed_by,
                  .from = {"coupler", {0.6, 0, 0.3}},
                  .to = {"rocker", {0, 0, 0.5}}}};
    return def;
}

/// A chassis on four sprung double wishbones, with steered and driven wheels of radius 0.25 m.
inline MultibodyDef wishbone_car(double chassis_mass, double link_mass, double wheel_mass) {
    MultibodyDef def{
        .bodies = {
            {"chassis", chassis_mass, {-0.02, 0, 0.4}, principal_inertia(0.24, 0.26, 0.33) * chassis_mass}}};
    for (int corner = 0; corner < 4; ++corner) {
        const std::string id = std::to_string(corner);
        const double x = corner < 2 ? 0.64 : -0.64;
        const double side = corner % 2 == 0 ? 1 : -1;
        const Vec3 out(0, 0.32 * side, 0);
        const Vec3 upper_pivot(x, 0.2 * side, 0.06);
        const Vec3 upper_arm = out * 0.9;
        const Vec3 upright = upper_pivot + upper_arm - Vec3(x, 0.2 * side, -0.05) - out;
        hang(def, "chassis", bar("upper" + id, link_mass, upper_arm),
             {.frame = {upper_pivot}, .axis = x_axis});
        hang(def, "chassis", bar("lower" + id, link_mass, out),
             {.frame = {{x, 0.2 * side, -0.05}}, .axis = x_axis});
        hang(def, "lower" + id, bar("upright" + id, link_mass, upright), {.frame = {out}, .axis = x_axis});
        hang(def, "upright" + id, {"knuckle" + id, link_mass, Vec3(0.0), Mat3(0.002 * link_mass)},
             {.frame = {{0, 0, 0.05}},
              .axis = z_axis,
              .limits = JointLimits{-0.6, 0.6},
              .motor = MotorDef{.max_torque = 2 * chassis_mass, .command = {MotorMode::position, 0}}});
        hang(def, "knuckle" + id,
             {"wheel" + id, wheel_mass, Vec3(0.0), principal_inertia(0.025, 0.04, 0.025) * wheel_mass},
             {.frame = {{0, 0.08 * side, 0}},
              .motor = MotorDef{.max_torque = chassis_mass, .command = {MotorMode::dc, 0}}});
        def.loops.push_back({.type = LoopType::hinge,
                             .from = {"upper" + id, upper_arm},
                             .to = {"upright" + id, upright},
                             .axis = x_axis});
        def.springs.push_back({.from = {"chassis", upper_pivot},
                               .to = {"lower" + id, out},
                               .stiffness = 2400 * chassis_mass,
                               .damping = 30 * chassis_mass});
    }
    return def;
}

/// Ground at z = 0 under the bodies named "wheel...": a stiff spring upwards, and stiff viscous grip.
class Floor {
public:
    static constexpr double radius = 0.25;

    Floor(const MultibodyDef& def, double stiffness, double grip) : stiffness_(stiffness), grip_(grip) {
        for (std::size_t body = 0; body < def.bodies.size(); ++body) {
            if (def.bodies[body].name.starts_with("wheel")) loads.push_back({.body = body});
        }
    }

    /// Height of the ground under a point.
    double (*height)(const Vec3&) = [](const Vec3&) { return 0.0; };
    std::vector<StiffLoad> loads;

    /// Solves again until the same wheels touch the ground before and after.
    template <Scalar Real>
    Flags step(Multibody<Real>& multibody, double dt) {
        Flags flags = multibody.prepare(dt);
        press(multibody, dt);
        for (int round = 0; round < 10; ++round) {
            flags |= multibody.solve(loads);
            if (!press(multibody, dt)) break;
        }
        return flags |= multibody.integrate();
    }

private:
    template <Scalar Real>
    bool press(const Multibody<Real>& multibody, double dt) {
        bool changed = false;
        for (StiffLoad& load : loads) {
            const bool touched = load.wrench.force.z > 0;
            const Vec3 centre = multibody.pose(load.body).position;
            load = {.body = load.body, .twist = multibody.trial_twist(load.body)};
            const double depth = height(centre) + radius - centre.z - load.twist.linear.z * dt;
            changed = changed || touched != (depth > 0);
            if (depth <= 0) continue;
            const Vec3 arm(0, 0, -radius);
            const Vec3 sliding = load.twist.linear + glm::cross(load.twist.angular, arm);
            load.wrench.force = {-grip_ * sliding.x, -grip_ * sliding.y, stiffness_ * depth};
            load.wrench.torque = glm::cross(arm, load.wrench.force);
            Mat6& slope = load.derivative;
            slope[0][0] = slope[1][1] = -grip_;
            slope[2][2] = -stiffness_ * dt;
            slope[0][4] = slope[4][0] = grip_ * radius;
            slope[1][3] = slope[3][1] = -grip_ * radius;
            slope[3][3] = slope[4][4] = -grip_ * radius * radius;
        }
        return changed;
    }

    double stiffness_;
    double grip_;
};

struct Totals {
    Vec3 momentum{0.0};
    Vec3 angular_momentum{0.0};  ///< About the world's origin.
    double energy = 0;           ///< Kinetic, and of gravity.
};

template <Scalar Real>
Totals totals(const Multibody<Real>& multibody) {
    Totals sum;
    const std::vector<BodyDef>& bodies = multibody.model().def().bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Pose pose = multibody.pose(i);
        const Vec3 centre = pose * bodies[i].centre_of_mass;
        const auto [velocity, spin] = multibody.twist(i, bodies[i].centre_of_mass);
        const Vec3 own = pose.rotation * (bodies[i].inertia * (glm::conjugate(pose.rotation) * spin));
        sum.momentum += bodies[i].mass * velocity;
        sum.angular_momentum += own + bodies[i].mass * glm::cross(centre, velocity);
        sum.energy +=
            bodies[i].mass * (glm::dot(velocity, velocity) / 2 - glm::dot(multibody.gravity(), centre)) +
            glm::dot(spin, own) / 2;
    }
    return sum;
}

}  // namespace mechanisms
