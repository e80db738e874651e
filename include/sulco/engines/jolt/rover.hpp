#pragma once
#include "sulco/engines/jolt/detail/rover_bodies.hpp"
#include "sulco/engines/jolt/soil.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sulco/rover/host.hpp"

namespace sulco {

/// How a rover is built in Jolt, whose solver iterates and needs help with a heavy chassis on light links.
struct JoltRoverDef {
    Placement placement{};       ///< Where it starts.
    JPH::ObjectLayer layer = 1;  ///< Of all its bodies, which never collide with each other.
    /// For its island, 10 to 255. More tightens the joints and costs time. With Jolt's usual 10 it falls
    /// apart at 1/60 s.
    int velocity_iterations = 120;
    int position_iterations = 4;  ///< 1 to 255. More closes gaps in the joints sooner.
    /// The least mass and inertia of any part, as a share of the chassis's, 0.0001 to 1. Weights stay as they
    /// are. More keeps the joints tighter, and makes the rover more sluggish.
    /// Unless given, 0.02, or 0.002 for a vehicle with a powertrain or tracks.
    std::optional<double> stoutness{};
    double friction = 0.8;  ///< Against Jolt's other bodies.
};

/// A description built from Jolt's bodies and constraints, on the soil. It owns them: change them as you
/// like, but leave removing them to its destructor.
template <Scalar Real>
class JoltRover {
public:
    /// Builds a description in the soil's system. The rover starts braked.
    static Result<JoltRover> make(JoltSoil<Real>& soil, RoverDef rover, const JoltRoverDef& def = {}) {
        const auto model = RoverModel<Real>::make(std::move(rover));
        return model ? make(soil, *model, def) : model.error();
    }

    /// Builds a rover from a model that was checked once and is shared.
    static Result<JoltRover> make(JoltSoil<Real>& soil, const RoverModel<Real>& model,
                                  const JoltRoverDef& def = {}) {
        const double stoutness = def.stoutness.value_or(detail::default_least_share(model.def()));
        const auto valid = detail::Require()
                               .also(soil.coupling_->both_exist())
                               .also(validate(def.placement))
                               .within("velocity_iterations", def.velocity_iterations, 10, 255)
                               .within("position_iterations", def.position_iterations, 1, 255)
                               .within("stoutness", stoutness, 1e-4, 1)
                               .not_negative("friction", def.friction)
                               .result();
        if (!valid) return valid.error();

        soil.coupling_->commit();
        JoltRover made(std::make_unique<Bodies>(soil.coupling_, model));
        if (auto created = made.host_->create_bodies(body_settings(def), stoutness); !created)
            return created.error();
        const auto placed = put_down(model, *soil.coupling_->terrain(), def.placement);
        if (!placed) return placed.error();
        made.host_->assemble(*placed, def.velocity_iterations, def.position_iterations);
        if (auto braked = made.drive({}); !braked) return braked.error();
        return made;
    }

    /// Commands every wheel's motors, or the driver of a rover with a powertrain, until the next command.
    Result<> drive(const DriveCommand& command) {
        if (auto usable = host_->coupling->both_exist(); !usable) return usable;
        return host_->rows->car ? host_->drive_car(command) : drive_wheels(*host_, model().layout(), command);
    }

    /// Works the pedals and levers of a rover with a powertrain. As a template, it leaves `{}` and `{speed,
    /// curvature}` to the overload above.
    template <class = void>
    Result<> drive(const CarCommand& command) {
        if (auto usable = host_->coupling->both_exist(); !usable) return usable;
        return host_->rows->car ? host_->drive_car(command) : drive_rover(host_->rows->car, command);
    }

    /// Pumps up or lets down the tyre of one wheel, by its index, or else every tyre, at once [Pa].
    Result<> inflate(double inflation, std::optional<std::size_t> wheel = {}) {
        if (auto usable = host_->coupling->both_exist(); !usable) return usable;
        return host_->inflate(inflation, wheel);
    }

    /// Commands one joint's motor, until the next command.
    Result<> command(std::string_view joint, const MotorCommand& command) {
        const auto index = find_joint(joint);
        return index ? host_->command(*index, command) : index.error();
    }

    /// The position, speed and torque of a revolute or prismatic joint.
    Result<JointReading> joint(std::string_view name) const {
        const auto index = find_joint(name);
        return index ? Result<JointReading>(host_->joint(*index)) : index.error();
    }

    /// The rover after the latest step. Its `joint_error` covers every joint, since Jolt's can all come
    /// apart.
    Result<Telemetry> telemetry() const {
        if (auto usable = host_->coupling->both_exist(); !usable) return usable.error();
        Telemetry telemetry = detail::jointed_telemetry(*host_, model(), host_->coupling->terrain()->frame(),
                                                        host_->trip(), host_->rows->car);
        telemetry.asleep = !host_->rows->IsActive();
        return telemetry;
    }

    /// What it was built from.
    [[nodiscard]] const RoverModel<Real>& model() const { return host_->model; }
    /// Its description.
    [[nodiscard]] const RoverDef& def() const { return model().def(); }
    /// Jolt's bodies, in the description's order.
    [[nodiscard]] std::span<const JPH::BodyID> bodies() const { return host_->ids; }
    /// Jolt's body for the root of the description.
    [[nodiscard]] JPH::BodyID chassis() const { return host_->ids[model().layout().chassis]; }

private:
    using Bodies = detail::jolt::RoverBodies<Real>;

    explicit JoltRover(std::unique_ptr<Bodies> host) : host_(std::move(host)) {}

    static JPH::BodyCreationSettings body_settings(const JoltRoverDef& def) {
        JPH::BodyCreationSettings settings;
        settings.mObjectLayer = def.layer;
        settings.mFriction = static_cast<float>(def.friction);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMaxAngularVelocity = detail::jolt::fastest_spin;
        settings.mApplyGyroscopicForce = true;
        return settings;
    }

    Result<std::size_t> find_joint(std::string_view name) const {
        if (auto usable = host_->coupling->both_exist(); !usable) return usable.error();
        return detail::find_axis(host_->rows->joints, def().name, name);
    }

    std::unique_ptr<Bodies> host_;
};

}  // namespace sulco
