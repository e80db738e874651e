#pragma once
#include "sulco/engines/jolt/detail/machine.hpp"
#include "sulco/engines/jolt/soil.hpp"

#include <memory>
#include <span>
#include <string_view>

#include "sulco/world/detail/rolling.hpp"

namespace sulco {

struct JoltRoverDef {
    Placement placement{};
    JPH::ObjectLayer layer = 1;  ///< Of all its bodies, which never collide with each other.
    int velocity_iterations =
        120;  ///< For its island, 10 to 255. With Jolt's usual 10 it falls apart at 1/60 s.
    int position_iterations = 4;  ///< 1 to 255.
    /// The least mass and inertia of any part, as a share of the chassis's, 0.0001 to 1. Weights stay as they
    /// are. More keeps the joints tighter, and makes the rover more sluggish.
    double stoutness = 0.02;
    double friction = 0.8;  ///< Against Jolt's other bodies.
};

/// A description built from Jolt's bodies and constraints, on the soil. It owns them: change them as you
/// like, but leave removing them to its destructor.
template <Scalar Real>
class JoltRover {
public:
    /// The rover starts braked.
    static Result<JoltRover> make(JoltSoil<Real>& soil, RoverDef rover, const JoltRoverDef& def = {}) {
        const auto valid = detail::Require()
                               .also(soil.coupling_->both_exist())
                               .also(validate(def.placement))
                               .within("velocity_iterations", def.velocity_iterations, 10, 255)
                               .within("position_iterations", def.position_iterations, 1, 255)
                               .within("stoutness", def.stoutness, 1e-4, 1)
                               .not_negative("friction", def.friction)
                               .result();
        if (!valid) return valid.error();
        const auto parts = detail::jolt::parts_of<Real>(std::move(rover));
        if (!parts) return parts.error();

        soil.coupling_->commit();
        Terrain<Real>& terrain = *soil.coupling_->terrain();
        JoltRover made(std::make_unique<Machine>(soil.coupling_, *parts));
        detail::Vehicle<Real> placed(*parts);
        Result<> done = made.machine_->create_bodies(body_settings(def), def.stoutness);
        if (done) done = placed.join(terrain);
        if (done) done = detail::put_down(placed, terrain, def.placement);
        if (!done) {
            placed.leave(terrain);
            return done.error();
        }
        made.machine_->assemble(placed, def.velocity_iterations, def.position_iterations);
        if (done = made.drive({}); !done) return done.error();
        return made;
    }

    /// Commands every wheel's motors, until the next command.
    Result<> drive(const DriveCommand& command) {
        const auto valid =
            detail::Require().also(machine_->coupling->both_exist()).also(validate(command)).result();
        if (!valid) return valid.error();
        const RoverLayout& layout = machine_->parts->layout;
        for (const WheelMount& wheel : layout.wheels) {
            const WheelCommand motors = steer(layout, wheel, command);
            if (wheel.driven) machine_->command(wheel.joint, motors.drive);
            if (wheel.steering_joint) machine_->command(*wheel.steering_joint, motors.steering);
        }
        return {};
    }

    /// Commands one joint's motor, until the next command.
    Result<> command(std::string_view joint, const MotorCommand& command) {
        const auto index = find_joint(joint);
        if (!index) return index.error();
        if (!def().multibody.joints[*index].motor)
            return Error{"joint \"" + std::string(joint) + "\" has no motor"};
        Result<> valid = detail::Require().finite("the command's target", command.target).result();
        if (valid) machine_->command(*index, command);
        return valid;
    }

    /// Of a revolute or prismatic joint.
    Result<JointReading> joint(std::string_view name) const {
        const auto index = find_joint(name);
        return index ? Result<JointReading>(reading_of(*index)) : index.error();
    }

    /// Its `joint_error` covers every joint, since Jolt's can all come apart.
    Result<Telemetry> telemetry() const {
        if (auto usable = machine_->coupling->both_exist(); !usable) return usable.error();
        const Pose& frame = machine_->coupling->terrain()->frame();
        const JPH::Body& body = *machine_->bodies[machine_->parts->multibody.root()];
        const Pose pose = detail::jolt::pose_of(body);
        Telemetry telemetry =
            detail::chassis_telemetry(frame, pose, detail::jolt::twist_at(body, pose.position));
        telemetry.mass = machine_->parts->multibody.mass();
        telemetry.joint_error = detail::jolt::Joiner(def().multibody, machine_->bodies).widest_gap();
        telemetry.asleep = !machine_->rows->IsActive();
        for (const WheelMount& mount : machine_->parts->layout.wheels) {
            const Contact& contact =
                machine_->coupling->find(machine_->ids[mount.body])->soles.front().contact;
            telemetry.flags |= contact.flags;
            telemetry.wheels.push_back(wheel_telemetry(mount, contact, frame.rotation * Vec3(0, 0, 1)));
        }
        return telemetry;
    }

    [[nodiscard]] const RoverDef& def() const { return machine_->parts->def; }
    /// In the description's order.
    [[nodiscard]] std::span<const JPH::BodyID> bodies() const { return machine_->ids; }
    [[nodiscard]] JPH::BodyID chassis() const { return machine_->ids[machine_->parts->multibody.root()]; }

private:
    using Machine = detail::jolt::Machine<Real>;

    explicit JoltRover(std::unique_ptr<Machine> machine) : machine_(std::move(machine)) {}

    static JPH::BodyCreationSettings body_settings(const JoltRoverDef& def) {
        JPH::BodyCreationSettings settings;
        settings.mObjectLayer = def.layer;
        settings.mFriction = static_cast<float>(def.friction);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMaxAngularVelocity = 1000;
        settings.mApplyGyroscopicForce = true;
        return settings;
    }

    Result<std::size_t> find_joint(std::string_view name) const {
        if (auto usable = machine_->coupling->both_exist(); !usable) return usable.error();
        const auto index = detail::part_index(def().multibody.joints, name);
        if (index && machine_->rows->joints[*index].is_axial()) return *index;
        return Error{"rover \"" + def().name + "\" has no revolute or prismatic joint named \"" +
                     std::string(name) + "\""};
    }

    [[nodiscard]] JointReading reading_of(std::size_t index) const {
        const detail::jolt::JointAxis& joint = machine_->rows->joints[index];
        return {joint.measured(), joint.speed(), machine_->rows->motor_torque(joint)};
    }

    [[nodiscard]] WheelTelemetry wheel_telemetry(const WheelMount& mount, const Contact& contact,
                                                 const Vec3& up) const {
        const JPH::Body& body = *machine_->bodies[mount.body];
        const Pose hub = detail::jolt::pose_of(body) * mount.hub;
        const JointReading drive = reading_of(mount.joint);
        WheelTelemetry wheel = detail::rolling_telemetry(
            mount.radius, hub, detail::jolt::twist_at(body, hub.position), contact, up);
        wheel.name = def().multibody.bodies[mount.body].name;
        wheel.torque = mount.drive_sign * drive.torque;
        wheel.power = drive.torque * drive.speed;
        wheel.spin = mount.drive_sign * drive.speed;
        wheel.steering =
            mount.steering_joint ? mount.steering_sign * reading_of(*mount.steering_joint).position : 0;
        return wheel;
    }

    std::unique_ptr<Machine> machine_;
};

}  // namespace sulco
