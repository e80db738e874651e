#pragma once
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "sulco/coupling/detail/chassis_forecast.hpp"
#include "sulco/coupling/detail/host_grip.hpp"
#include "sulco/coupling/detail/multibody_step.hpp"
#include "sulco/coupling/detail/sprung_mechanism.hpp"
#include "sulco/soil/detail/slip.hpp"

namespace sulco::detail {

/// What a sprung wheel has beside its joints and its collider.
struct SprungWheel {
    SprungWheelDef def;
    SprungWheelCommand command{};
    std::optional<HostContact> plane{};  ///< For the next step.
    HostGrip grip{}, trial_grip{};
    double load = 0, pull = 0, slip = 0;  ///< In the latest step.
};

/// A step of sprung wheels, together with that of the chassis as its host will take it.
struct SprungVehicle {
    /// In double on any terrain, for the sake of its parts that have next to no mass.
    Multibody<double> multibody;
    std::vector<SprungDrive> drives;
    std::vector<ColliderState> colliders;  ///< One for each wheel.
    std::vector<SprungWheel> wheels{};
    ChassisForecast forecast{};
    MultibodyStepScratch scratch{colliders.size(), 1};

    template <Scalar Real>
    ChassisWrench step(Terrain<Real>& terrain, const HostBody& chassis, double dt) {
        const Tolerance tolerance = Tolerance::of(terrain, chassis.mass + multibody.model().mass());
        if (!follow(terrain, chassis, tolerance.weight)) return {.flags = Flag::not_finite};
        forecast.learn(chassis.twist, dt);
        scratch.loads.front() = forecast.inertial_load(chassis, terrain.gravity(), dt);
        Flags flags = prepare(dt);

        const auto ground = [&](const ColliderState& collider, double, Derivative derivative) {
            Contact contact = move_collider(terrain, collider, dt, derivative);
            SprungWheel& wheel = wheels[static_cast<std::size_t>(&collider - colliders.data())];
            const double stiffness = 100 * wheel.def.stiffness;  // Of the host's ground [N/m].
            wheel.trial_grip = wheel.plane ? wheel.grip.press(*wheel.plane, collider.pose, collider.twist, dt,
                                                              wheel.def.shape, stiffness, contact)
                                           : HostGrip{};
            return contact;
        };
        flags |= solve_on_ground(multibody, colliders, scratch, tolerance, dt, ground).flags;
        flags = end_contacts(terrain, colliders, flags | multibody.integrate(), dt);
        if (flags.has(Flag::not_finite)) return {.flags = flags};

        for (std::size_t i = 0; i < wheels.size(); ++i)
            accept(wheels[i], colliders[i], terrain.frame().rotation * Vec3(0, 0, 1));
        const Six wrench = forecast.accept(multibody.twist(0), scratch.loads.front());
        return {wrench.linear, wrench.angular, flags};
    }

    [[nodiscard]] SprungWheelReading reading(std::size_t index) const {
        const WheelJoints joints(index);
        const SprungWheel& wheel = wheels[index];
        return {.pose = inverse(multibody.pose(0)) * multibody.pose(colliders[index].body),
                .compression = multibody.joint(joints.strut).position,
                .steering = multibody.joint(joints.steering).position,
                .spin = multibody.joint(joints.hub).speed,
                .load = wheel.load,
                .pull = wheel.pull,
                .slip = wheel.slip,
                .sinkage = colliders[index].contact.sinkage,
                .host_force = wheel.grip.force,
                .thrown = colliders[index].contact.thrown};
    }

private:
    /// Puts the root where the host has its body. If that is far from the forecast, a wheel may be in the
    /// ground.
    template <Scalar Real>
    Result<> follow(const Terrain<Real>& terrain, const HostBody& chassis, double weight) {
        constexpr double jump = 0.02;  // [m]
        const Pose expected = multibody.pose(0);
        if (Result<> put = multibody.teleport(chassis.pose, chassis.twist); !put) return put;
        const Pose back = expected * inverse(multibody.pose(0));
        for (ColliderState& collider : colliders) {
            const Pose hub = multibody.pose(collider.body);
            if (!forecast.pending || glm::distance(back * hub.position, hub.position) > jump)
                measure_overlap(terrain, collider, hub, weight);
        }
        return {};
    }

    Flags prepare(double dt) {
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const WheelJoints joints(i);
            SprungWheel& wheel = wheels[i];
            surely(multibody.command(joints.steering, {MotorMode::position, wheel.command.steering}));
            if (wheel.plane &&
                is_edge(*wheel.plane, multibody.pose(joints.strut + 1), wheel.def.shape.radius))
                wheel.plane.reset();
        }
        const Flags flags = multibody.prepare(dt);
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const double brake = wheels[i].command.brake;
            surely(multibody.set_motor_law(WheelJoints(i).hub, {.lowest = -brake, .highest = brake}));
        }
        for (const SprungDrive& drive : drives) set_laws(drive, dt);
        return flags;
    }

    /// Drives and locks give way by a millionth of what a free wheel would, so only brakes are rigid, and no
    /// two laws can ask the impossible of each other.
    void set_laws(const SprungDrive& drive, double dt) {
        const SprungWheel &left = wheels[drive.axle.left], &right = wheels[drive.axle.right];
        const double compliance = 1e-6 * dt / spin_inertia(left.def);
        const double torque = left.command.torque + (drive.is_axle() ? right.command.torque : 0);
        const double top_spin =
            std::copysign(std::min(left.command.top_spin, right.command.top_spin), torque);
        surely(multibody.set_motor_law(drive.shaft,
                                       {top_spin, std::min(torque, 0.0), std::max(torque, 0.0), compliance}));
        const double lock = drive.axle.locked ? SprungMechanism::unlimited : 0;
        if (drive.is_axle())
            surely(multibody.set_motor_law(drive.differential(), {0, -lock, lock, compliance}));
    }

    static void accept(SprungWheel& wheel, const ColliderState& collider, const Vec3& up) {
        wheel.grip = wheel.trial_grip;
        const bool on_host = wheel.grip.force != Vec3(0.0);
        const HostContact ground = on_host ? *wheel.plane : HostContact{.normal = collider.contact.normal};
        const Vec3 axle = collider.pose.rotation * Vec3(0, 1, 0);
        Vec3 ahead = glm::cross(axle, ground.normal);
        ahead /= std::max(glm::length(ahead), 1e-9);
        wheel.load = glm::dot(collider.contact.force, up);
        wheel.pull = glm::dot(collider.contact.force, ahead);
        wheel.slip = slip_between(wheel.def.shape.radius * glm::dot(collider.twist.angular, axle),
                                  glm::dot(collider.twist.linear - ground.velocity, ahead));
        wheel.plane.reset();
    }

    static void surely([[maybe_unused]] const Result<>& done) {
        SULCO_ASSERT(static_cast<bool>(done), "commands are checked when they are given");
    }
};

}  // namespace sulco::detail
