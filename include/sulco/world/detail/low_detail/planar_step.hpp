#pragma once
#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sulco/drivetrain/detail/row_solver.hpp"
#include "sulco/terrain/detail/rolling/rolling.hpp"
#include "sulco/world/detail/low_detail/friction.hpp"
#include "sulco/world/detail/low_detail/stance.hpp"

namespace sulco::detail {

/// The shares of their strengths that a wheel's resistances have raised, ahead and to the left.
struct Resistances {
    Vec2 shear{0.0};
    Vec2 drag{0.0};
    Vec2 rolling{0.0};  ///< Only ahead.
};

/// The implicit step of a rigid rover in the plane of the ground, with its shafts and their drives. A planar
/// velocity is that of the centre of mass, ahead and to the left, and then the rate of turn.
///
/// It holds no state, and lasts only so that steps allocate nothing.
class PlanarStep {
public:
    struct Wheel {
        Vec3 ahead, left;  ///< The hub's velocity along each is its dot product with the planar velocity.
        Traction soil;
        Friction shear, drag, rolling;

        [[nodiscard]] Vec2 hub(const Vec3& velocity) const {
            return {glm::dot(ahead, velocity), glm::dot(left, velocity)};
        }
        [[nodiscard]] Vec2 sliding(Vec2 velocity, double spin) const {
            return {soil.hub_share * velocity.x - soil.lever * spin, velocity.y};
        }
        /// The soil's, after a solve [N].
        [[nodiscard]] Vec2 force() const {
            return -shear.share() * Vec2(soil.forward_share, 1) * soil.grip - drag.share() * soil.drag;
        }
        [[nodiscard]] Resistances raised() const { return {shear.share(), drag.share(), rolling.share()}; }
    };

    struct Shaft {
        double speed = 0;   ///< Before the step, and then after it [rad/s].
        double torque = 0;  ///< Of its rows [N m].

        // Its equation is `resistance x speed = drive + torque + dot(pulled, velocity)`, and it adds
        // `pushing x speed` to the force on the body.
        double momentum, resistance, drive;
        Vec3 pulled, pushing;
    };

    std::vector<Wheel> wheels;
    std::vector<Shaft> shafts;

    /// @param rows As `solve` will be given them.
    PlanarStep(const RunningGear& gear, std::span<const ShaftRow> rows)
        : wheels(gear.wheels.size()), shafts(gear.shafts.size()) {
        solver_.set_rows(rows, [](std::size_t) { return 0.0; });
    }

    /// Once a wheel has its axes and its soil.
    static void begin(Wheel& wheel, const Resistances& before, Vec2 hub, double spin, double seconds) {
        const Traction& soil = wheel.soil;
        const double rate = seconds / soil.shear_length;
        wheel.shear = {before.shear, rate, soil.shear_length * soil.renewal * std::abs(hub.x),
                       wheel.sliding(hub, spin)};
        wheel.drag = {before.drag, rate, 0, hub};
        wheel.rolling = {before.rolling, rate, 0, {spin * soil.lever, 0}};
    }

    /// Returns the planar velocity at the step's end, in the axes that the rover has then.
    /// @param gravity Along the ground [m/s²].
    Vec3 solve(const RunningGear& gear, const Stance& stance, std::span<const ShaftRow> rows,
               const Vec3& before, Vec2 gravity, double seconds) {
        constexpr int tangent_solves = 6, most_solves = 10;
        constexpr double tolerance = 0.005;  // Of all the grip.
        const auto shaft_of = [&](std::size_t joint) { return gear.discs[*gear.joints[joint].disc].shaft; };
        solver_.set_rows(rows, [&](std::size_t joint) { return shafts[shaft_of(joint)].speed; });
        for (std::size_t i = 0; i < shafts.size(); ++i)
            shafts[i].momentum = gear.shafts[i].inertia / seconds * shafts[i].speed;

        const Vec2 turning = before.z * Vec2(before.y, -before.x);
        const Vec3 mass = Vec3(stance.mass, stance.mass, stance.yaw_inertia) / seconds;
        const double air = stance.linear_drag + stance.quadratic_drag * glm::length(Vec2(before));
        for (int solves = 1;; ++solves) {
            resistance_ = Mat3(mass.x + air, 0, 0, 0, mass.y + air, 0, 0, 0, mass.z);
            force_ = mass * before + Vec3(stance.mass * (gravity + turning), 0);
            gather(gear, seconds);
            const Vec3 velocity = solve_linear(shaft_of);
            if (error_at(gear, velocity) < tolerance || solves == most_solves) return velocity;
            const auto line = solves < tangent_solves ? Friction::Line::tangent : Friction::Line::chord;
            for (Wheel& wheel : wheels) {
                for (Friction* friction : {&wheel.shear, &wheel.drag, &wheel.rolling}) friction->revise(line);
            }
        }
    }

    [[nodiscard]] std::span<const double> row_torques() const { return solver_.row_torques(); }

private:
    void gather(const RunningGear& gear, double seconds) {
        for (std::size_t i = 0; i < shafts.size(); ++i) {
            Shaft& shaft = shafts[i];
            shaft.resistance = gear.shafts[i].inertia / seconds + gear.shafts[i].damping;
            shaft.drive = shaft.momentum;
            shaft.pulled = shaft.pushing = Vec3(0.0);
        }
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const auto& [ahead, left, soil, shear, drag, rolling] = wheels[i];
            const Vec2 share(soil.forward_share, 1);
            const Vec2 stiffness = soil.grip * shear.slope;
            const Vec2 force = -soil.grip * share * shear.offset - soil.drag * drag.offset;
            const Vec2 damping = stiffness * share * Vec2(soil.hub_share, 1) + soil.drag * drag.slope;
            force_ += ahead * force.x + left * force.y;
            resistance_ +=
                glm::outerProduct(ahead * damping.x, ahead) + glm::outerProduct(left * damping.y, left);

            const RunningGear::RoadWheel& road = gear.wheels[i];
            const double lever = soil.lever * road.ratio;
            const double loss = (soil.torque + road.friction) / soil.lever;  // At the rim [N].
            Shaft& shaft = shafts[road.shaft];
            shaft.resistance += square(lever) * (stiffness.x + loss * rolling.slope.x);
            shaft.drive += lever * (soil.grip * shear.offset.x - loss * rolling.offset.x);
            shaft.pulled += ahead * (lever * stiffness.x * soil.hub_share);
            shaft.pushing += ahead * (lever * stiffness.x * soil.forward_share);
        }
    }

    /// The shafts are eliminated, which leaves three unknowns, and the rows are solved on that.
    Vec3 solve_linear(const auto& shaft_of) {
        for (Shaft& shaft : shafts) {
            shaft.pushing /= shaft.resistance;
            resistance_ -= glm::outerProduct(shaft.pushing, shaft.pulled);
            force_ += shaft.pushing * shaft.drive;
        }
        const Mat3 mobility = glm::inverse(resistance_);
        Vec3 velocity = mobility * force_;
        const auto speed_of = [&](const Shaft& shaft) {
            return (shaft.drive + shaft.torque + glm::dot(shaft.pulled, velocity)) / shaft.resistance;
        };

        const std::span<const std::size_t> joints = solver_.shafts();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            Shaft& shaft = shafts[shaft_of(joints[i])];
            shaft.torque = 0;
            solver_.free_speed(i) = speed_of(shaft);
            const Vec3 sensed = shaft.pulled / shaft.resistance * mobility;
            for (std::size_t j = 0; j < joints.size(); ++j)
                solver_.mobility(i, j) = glm::dot(sensed, shafts[shaft_of(joints[j])].pushing);
            solver_.mobility(i, i) += 1 / shaft.resistance;
        }
        solver_.solve();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            Shaft& shaft = shafts[shaft_of(joints[i])];
            shaft.torque = solver_.shaft_torques()[i];
            velocity += mobility * (shaft.pushing * shaft.torque);
        }
        for (Shaft& shaft : shafts) shaft.speed = speed_of(shaft);
        return velocity;
    }

    /// Of the forces that were solved with, over all the grip.
    double error_at(const RunningGear& gear, const Vec3& velocity) {
        double error = 0, grip = 0;
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            Wheel& wheel = wheels[i];
            const RunningGear::RoadWheel& road = gear.wheels[i];
            const Traction& soil = wheel.soil;
            const Vec2 hub = wheel.hub(velocity);
            const double spin = road.ratio * shafts[road.shaft].speed;
            error +=
                soil.grip * wheel.shear.solved(wheel.sliding(hub, spin)) +
                std::max(soil.drag.x, soil.drag.y) * wheel.drag.solved(hub) +
                (soil.torque + road.friction) / soil.lever * wheel.rolling.solved({spin * soil.lever, 0});
            grip += soil.grip;
        }
        return error / grip;
    }

    RowSolver solver_;
    Mat3 resistance_{0.0};  ///< The body's equation is `resistance x velocity = force`.
    Vec3 force_{0.0};
};

}  // namespace sulco::detail
