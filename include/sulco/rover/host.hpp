#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sulco/core/detail/math.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/rover/car.hpp"
#include "sulco/rover/detail/belt_loop.hpp"
#include "sulco/rover/detail/directions.hpp"
#include "sulco/rover/detail/mass.hpp"
#include "sulco/rover/steering.hpp"
#include "sulco/rover/telemetry.hpp"
#include "sulco/rover/trip.hpp"
#include "sulco/soil/detail/slip.hpp"
#include "sulco/terrain/reports.hpp"

/// @file
/// Driving and telemetry, for a rover whose bodies any engine moves.

namespace sulco {

/// A rover's bodies and joints in an engine, by their index in the description. Poses and twists are in the
/// world, and `point` is in the body's frame. `contact` is the soil's latest on a wheel, by the index of
/// its collider.
template <class Host>
concept RoverHost = requires(Host& host, const Host& reader, std::size_t index, const Vec3& point,
                             const MotorCommand& command) {
    { reader.pose(index) } -> std::convertible_to<Pose>;
    { reader.twist(index, point) } -> std::convertible_to<Twist>;
    { reader.joint(index) } -> std::convertible_to<JointReading>;
    { reader.contact(index) } -> std::convertible_to<Contact>;
    { host.command(index, command) } -> std::same_as<Result<>>;
};

/// Commands the motors that spin and steer every wheel.
Result<> drive_wheels(RoverHost auto& host, const RoverLayout& layout, const DriveCommand& command) {
    if (command.steer) return Error{"steer needs a rover with a powertrain; give this one a curvature"};
    Result<> done = validate(command);
    const bool is_powered = command.mode == DriveMode::speed || command.mode == DriveMode::dc;
    if (done && is_powered && (command.speed != 0 || command.turn_rate != 0)) done = require_driven(layout);
    for (const WheelMount& wheel : layout.wheels) {
        if (!done) break;
        const WheelCommand motors = steer(layout, wheel, command);
        if (wheel.driven) done = host.command(wheel.joint, motors.drive);
        if (done && wheel.steering_joint) done = host.command(*wheel.steering_joint, motors.steering);
    }
    return done;
}

/// Commands a rover's driver if it has a powertrain, or else its wheels' motors.
Result<> drive_rover(RoverHost auto& host, const RoverLayout& layout, std::optional<Car>& car,
                     const DriveCommand& command) {
    return car ? car->drive(command) : drive_wheels(host, layout, command);
}

/// Works the pedals and levers of a rover with a powertrain, and refuses any other.
inline Result<> drive_rover(std::optional<Car>& car, const CarCommand& command) {
    if (car) return car->drive(command);
    return Error{"the rover has no powertrain, so it takes a DriveCommand and no CarCommand"};
}

namespace detail {

/// The soil's latest on one of the layout's wheels. A track's is the sum of its wheels' forces, with the
/// deepest sinkage, and the soil that its trailing end throws.
[[nodiscard]] Contact contact_on(const RoverHost auto& host, const RoverLayout& layout, std::size_t wheel) {
    const WheelMount& mount = layout.wheels[wheel];
    if (mount.track.empty()) return host.contact(wheel);
    const bool runs_forward = mount.drive_sign * host.joint(mount.joint).speed > 0;
    Contact sum;
    for (const TrackWheelMount& part : mount.track) {
        const Contact& contact = host.contact(part.collider);
        sum.flags |= contact.flags;
        if (contact.force == Vec3(0.0)) continue;
        sum.sinkage = sum.normal == Vec3(0.0) ? contact.sinkage : std::max(sum.sinkage, contact.sinkage);
        sum.force += contact.force;
        sum.area += contact.area;
        sum.normal += contact.normal * glm::length(contact.force);
        if (runs_forward || sum.thrown.rate == 0) sum.thrown = contact.thrown;
    }
    if (sum.normal != Vec3(0.0)) sum.normal = glm::normalize(sum.normal);
    return sum;
}

/// @param points Lends its memory.
[[nodiscard]] BeltPath belt_path(const RoverHost auto& host, const WheelMount& mount, double width,
                                 std::vector<Vec3> points) {
    BeltPath path = BeltLoop(mount.track, [&](std::size_t body) {
                        return host.pose(body);
                    }).path(width, std::move(points));
    path.travel = mount.drive_sign * mount.radius * host.joint(mount.joint).position;
    return path;
}

[[nodiscard]] WheelTelemetry wheel_telemetry(const RoverHost auto& host, const WheelMount& mount,
                                             const Contact& contact, const Vec3& up) {
    const Pose pose = host.pose(mount.body) * mount.hub;
    const Vec3 axle = pose.rotation * Vec3(0, 1, 0);
    const Twist twist = host.twist(mount.body, mount.hub.position);
    const Vec3 normal = contact.force == Vec3(0.0) ? up : contact.normal;
    const Vec3 across = glm::cross(axle, normal);
    const Vec3 ahead = across / std::max(glm::length(across), 1e-9);
    const JointReading drive = host.joint(mount.joint);
    return {.load = glm::dot(contact.force, up),
            .pull = glm::dot(contact.force, ahead),
            .slip = slip_between(mount.radius * glm::dot(twist.angular, axle), glm::dot(twist.linear, ahead)),
            .sinkage = contact.sinkage,
            .torque = mount.drive_sign * drive.torque,
            .power = drive.torque * drive.speed,
            .spin = mount.drive_sign * drive.speed,
            .steering =
                mount.steering_joint ? mount.steering_sign * host.joint(*mount.steering_joint).position : 0,
            .side = glm::dot(contact.force, glm::cross(normal, ahead)),
            .thrown = contact.thrown,
            .deflection = contact.deflection,
            .pose = pose};
}

/// @param ground Its normal, of any length.
[[nodiscard]] inline Outcome outcome_of(const Telemetry& rover, const Trip& trip, const Vec3& ground) {
    constexpr double usual_arm = 0.3;  // [m]
    const double speed = glm::length(rover.twist.linear) + usual_arm * glm::length(rover.twist.angular);
    const bool moves = speed > 0.005;
    if (!rover.wheels.empty() && Trip::is_overturned(rover.pose.rotation * Vec3(0, 0, 1), ground))
        return Outcome::overturned;
    if (moves && trip.tumbling > 0) return Outcome::overturned;
    if (trip.stuck()) return Outcome::stuck;
    return trip.asked_speed > 0 || moves ? Outcome::moving : Outcome::stopped;
}

/// The sum of the ground's normals under the wheels that touch it.
[[nodiscard]] Vec3 normal_under_wheels(const RoverHost auto& host, const RoverLayout& layout) {
    Vec3 sum(0.0);
    for (std::size_t wheel = 0; wheel < layout.rolling_colliders; ++wheel) {
        const Contact& contact = host.contact(wheel);
        if (contact.force != Vec3(0.0)) sum += contact.normal;
    }
    return sum;
}

}  // namespace detail

/// Adds the step that the host has just taken to a trip.
/// @param command_of Gives the standing command of a joint's motor, by the joint's index.
void add_step(Trip& trip, const RoverHost auto& host, const RoverDef& rover, const RoverLayout& layout,
              const std::invocable<std::size_t> auto& command_of, double dt,
              const std::optional<Car>& car = {}) {
    trip.distance += glm::length(host.twist(layout.chassis, Vec3(0.0)).linear) * dt;
    for (std::size_t joint = 0; joint < rover.multibody.joints.size(); ++joint) {
        if (!rover.multibody.joints[joint].motor) continue;
        const JointReading reading = host.joint(joint);
        trip.energy += reading.torque * reading.speed * dt;
    }
    const Vec3 up = host.pose(layout.chassis).rotation * Vec3(0, 0, 1);
    trip.watch_tilt(up, detail::normal_under_wheels(host, layout), dt);
    if (car) {
        const double told = car->asked_speed();
        const double forward = glm::dot(host.twist(layout.chassis, Vec3(0.0)).linear,
                                        host.pose(layout.chassis).rotation * Vec3(1, 0, 0));
        trip.energy += car->powertrain().reading().power * dt;
        trip.follow(std::abs(told), told < 0 ? -forward : forward, dt);
        return;
    }
    double asked = 0;
    double made = 0;
    int told = 0;
    for (const WheelMount& wheel : layout.wheels) {
        const MotorCommand command = wheel.driven ? command_of(wheel.joint) : MotorCommand{};
        if (command.mode == MotorMode::position || command.target == 0) continue;
        const Vec3 axle = host.pose(wheel.body).rotation * (wheel.hub.rotation * Vec3(0, 1, 0));
        const double forward =
            glm::dot(host.twist(wheel.body, wheel.hub.position).linear, glm::cross(axle, up));
        // A torque names no speed, so it is taken to ask for 1 rad/s.
        asked += wheel.radius * (command.mode == MotorMode::torque ? 1 : std::abs(command.target));
        made += wheel.drive_sign * command.target > 0 ? forward : -forward;
        ++told;
    }
    trip.follow(asked / std::max(told, 1), made / std::max(told, 1), dt);
}

/// Reads a rover's telemetry from its host. `joint_error` and `asleep` are the host's to fill in, and the
/// flags are those of the wheels.
/// @param frame The terrain's.
/// @param wheels Those of an earlier reading, to use their memory again.
[[nodiscard]] Telemetry telemetry_of(const RoverHost auto& host, const RoverDef& rover,
                                     const RoverLayout& layout, const Pose& frame, const Trip& trip = {},
                                     const std::optional<Car>& car = {},
                                     std::vector<WheelTelemetry> wheels = {}) {
    Telemetry telemetry{host.pose(layout.chassis), host.twist(layout.chassis, Vec3(0.0))};
    const Pose on_terrain = inverse(frame) * telemetry.pose;
    telemetry.position = on_terrain.position;
    telemetry.heading = detail::heading_of(on_terrain.rotation);
    telemetry.speed = glm::dot(telemetry.twist.linear, telemetry.pose.rotation * Vec3(1, 0, 0));
    telemetry.mass = detail::mass_of(rover);
    const Vec3 up = frame.rotation * Vec3(0, 0, 1);
    const Vec3 tilt = glm::conjugate(telemetry.pose.rotation) * up;
    telemetry.pitch = detail::math::atan2(tilt.x, detail::math::hypot(tilt.y, tilt.z));
    telemetry.roll = detail::math::atan2(tilt.y, tilt.z);
    telemetry.distance = trip.distance;
    telemetry.energy = trip.energy;
    if (car) telemetry.powertrain = car->powertrain().reading();
    telemetry.wheels = std::move(wheels);
    telemetry.wheels.resize(layout.wheels.size());
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
        const WheelMount& mount = layout.wheels[i];
        const Contact contact = detail::contact_on(host, layout, i);
        WheelTelemetry& wheel = telemetry.wheels[i];
        WheelTelemetry earlier = std::exchange(wheel, detail::wheel_telemetry(host, mount, contact, up));
        wheel.name = std::move(earlier.name = rover.multibody.bodies[mount.body].name);
        if (!mount.track.empty())
            wheel.belt =
                detail::belt_path(host, mount, rover.wheels[i].shape.width, std::move(earlier.belt.points));
        telemetry.flags |= contact.flags;
    }
    telemetry.outcome =
        detail::outcome_of(telemetry, trip, detail::normal_under_wheels(host, layout) + 1e-6 * up);
    return telemetry;
}

}  // namespace sulco
