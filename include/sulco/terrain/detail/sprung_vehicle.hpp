#pragma once
#include <algorithm>
#include <concepts>
#include <utility>
#include <vector>

#include "sulco/terrain/detail/sprung_drive.hpp"
#include "sulco/terrain/detail/sprung_solver.hpp"

namespace sulco::detail {

/// A step of sprung wheels, together with that of the chassis as its host will take it.
class SprungVehicle {
public:
    explicit SprungVehicle(const SprungWheelsDef& def) : solver_(def.wheels.size()) {
        for (const SprungAxleDef& axle : def.axles) axles.push_back({axle});
    }

    std::vector<SprungCorner> corners;
    std::vector<SprungAxle> axles;

    template <Scalar Real>
    ChassisWrench step(Terrain<Real>& terrain, const HostBody& chassis, double dt) {
        const Vec3 up = terrain.frame().rotation * Vec3(0, 0, 1);
        const Vec3& gravity = terrain.gravity();
        if (std::exchange(has_forecast_, false)) learn_unseen(chassis.twist, dt);
        const Twist coasting{chassis.twist.linear + (gravity + unseen_.linear) * dt,
                             chassis.twist.angular + unseen_.angular * dt};
        assemble_chassis(chassis, coasting, dt);
        assemble_wheels({chassis.pose.position, glm::normalize(chassis.pose.rotation)}, gravity, dt);
        Flags flags = solver_.solve(terrain, corners, dt);
        if (flags.has(Flag::not_finite)) return {.flags = flags};
        flags |= accept(terrain, up, dt);
        return {chassis.mass * (forecast_.linear - coasting.linear) / dt,
                world_inertia(chassis) * (forecast_.angular - coasting.angular) / dt, flags};
    }

    /// Passes each number that affects the next step, in the order in which a snapshot holds them.
    void visit_state(const std::invocable<double&> auto& visit) {
        const auto visit_switch = [&](bool& on) {
            double number = on ? 1 : 0;
            visit(number);
            on = number != 0;
        };
        for (SprungCorner& corner : corners) corner.visit_state(visit);
        for (SprungAxle& axle : axles) {
            visit_switch(axle.def.locked);
            visit(axle.lock_torque);
        }
        visit_switch(has_forecast_);
        for (Vec3* part : {&forecast_.linear, &forecast_.angular, &unseen_.linear, &unseen_.angular}) {
            for (int axis = 0; axis < 3; ++axis) visit((*part)[axis]);
        }
    }

private:
    /// The host has forces of its own: drag, a winch, a wall. What the last forecast missed tells of them.
    /// It is learnt slowly and up to a limit, because a collision's blow does not last.
    void learn_unseen(const Twist& actual, double dt) {
        constexpr double share = 0.2;
        constexpr double most = 10;  // [m/s², rad/s²]
        const auto learn = [&](const Vec3& missed) {
            return missed * (share / std::max(dt, glm::length(missed) / most));
        };
        unseen_.linear += learn(actual.linear - forecast_.linear);
        unseen_.angular += learn(actual.angular - forecast_.angular);
    }

    /// @param coasting Its twist after the step, if it had no wheels.
    void assemble_chassis(const HostBody& chassis, const Twist& coasting, double dt) {
        DenseSystem& system = solver_.mechanics;
        system.clear();
        const Mat3 inertia = world_inertia(chassis);
        for (int i = 0; i < 3; ++i) {
            solver_.speeds[i] = chassis.twist.linear[i];
            solver_.speeds[i + 3] = chassis.twist.angular[i];
            system.forces[i] = chassis.mass * coasting.linear[i] / dt;
            system.forces[i + 3] = glm::dot(inertia[i], coasting.angular) / dt;
            system.at(i, i) = chassis.mass / dt;
            for (int j = 0; j < 3; ++j) system.at(i + 3, j + 3) = inertia[j][i] / dt;
        }
    }

    void assemble_wheels(const Pose& chassis, const Vec3& gravity, double dt) {
        std::vector<ClampedForce>& clamped = solver_.clamped;
        clamped.clear();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            SprungCorner& corner = corners[i];
            corner.begin_step(chassis, dt, solver_.speeds);
            corner.add_mechanics(solver_.mechanics, solver_.speeds, gravity, dt);
            for (const ClampedForce& stop : corner.stops(dt)) clamped.push_back(stop);
            clamped.push_back(brake_of(corner, dt));
            if (!is_on_axle(i)) clamped.push_back(drive_of(corner, corner, dt));
        }
        for (const SprungAxle& axle : axles) {
            clamped.push_back(drive_of(corners[axle.def.left], corners[axle.def.right], dt));
            clamped.push_back(lock_of(axle, corners, dt));
        }
    }

    template <Scalar Real>
    Flags accept(Terrain<Real>& terrain, const Vec3& up, double dt) {
        const std::vector<double>& speeds = solver_.speeds;
        forecast_ = {{speeds[0], speeds[1], speeds[2]}, {speeds[3], speeds[4], speeds[5]}};
        has_forecast_ = true;
        for (SprungAxle& axle : axles) axle.lock_torque = lock_of(axle, corners, dt).at(speeds);
        Flags flags;
        for (SprungCorner& corner : corners) {
            const Twist twist = corner.twist(speeds);
            corner.meet(terrain.move(corner.shape, corner.pose, twist, dt), twist, dt);
            corner.brake_torque = brake_of(corner, dt).at(speeds);
            corner.end_step(speeds, up, dt);
            corner.plane.reset();
            flags |= corner.contact.flags;
        }
        return flags;
    }

    [[nodiscard]] bool is_on_axle(std::size_t wheel) const {
        return std::any_of(axles.begin(), axles.end(), [&](const SprungAxle& axle) {
            return axle.def.left == wheel || axle.def.right == wheel;
        });
    }

    SprungSolver solver_;
    bool has_forecast_ = false;
    Twist forecast_{};  ///< The chassis's twist after the latest step, as solved here.
    Twist unseen_{};    ///< The chassis's acceleration by the host's own forces.
};

}  // namespace sulco::detail
