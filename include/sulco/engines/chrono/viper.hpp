#pragma once
// Chrono's own Viper, driven like a rover of `World`. Link `Chrono::ChronoModels_robot` too.
#include <chrono/core/ChDataPath.h>
#include <chrono_models/robot/viper/Viper.h>

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "sulco/engines/chrono/soil.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/world/detail/rolling.hpp"
#include "sulco/world/placement.hpp"

namespace sulco {
namespace detail::in_chrono {

/// Works the Viper's motors from the preset's commands. Its wheels are in the preset's order.
class ViperPilot final : public chrono::viper::ViperDriver {
public:
    std::array<WheelCommand, 4> commands{};
    std::array<double, 4> torques{};  ///< [N m]
    std::array<double, 4> angles{};   ///< Of the steering, to the left [rad].

    DriveMotorType GetDriveMotorType() const override { return DriveMotorType::TORQUE; }

    [[nodiscard]] double spin(std::size_t wheel) const {
        const auto id = static_cast<chrono::viper::ViperWheelID>(wheel);
        const chrono::ChVector3d axle = viper->GetWheel(id)->GetRot().GetAxisY();
        return (viper->GetWheelAngVel(id) - viper->GetUpright(id)->GetAngVel()).Dot(axle);
    }

private:
    static constexpr double stall_torque = 300;    // [N m]
    static constexpr double steering_speed = 1.5;  // [rad/s]
    static constexpr double gain = 100;          // [N m s/rad] Being explicit, more would shake a free wheel.
    static constexpr double catching_up = 0.05;  // [s]

    void Update(double time) override {
        const double dt = std::max(0.0, time - std::exchange(time_, time));
        for (std::size_t i = 0; i < commands.size(); ++i) {
            const double turn = commands[i].steering.target - angles[i];
            angles[i] += std::clamp(turn, -steering_speed * dt, steering_speed * dt);
            steer_angles[i] = i < 2 ? angles[i] : -angles[i];  // The rear motors are mounted upside down.
            torques[i] = std::clamp(torque_for(i, dt), -stall_torque, stall_torque);
            viper->GetDriveshaft(static_cast<chrono::viper::ViperWheelID>(i))->SetAppliedLoad(-torques[i]);
        }
    }

    double torque_for(std::size_t wheel, double dt) {
        const auto [mode, target] = commands[wheel].drive;
        const double lag = target - spin(wheel);
        double& held = held_[wheel];
        held = std::clamp(held + gain * lag * dt / catching_up, -stall_torque, stall_torque);
        if (mode == MotorMode::speed || (mode == MotorMode::dc && target == 0)) return held + gain * lag;
        held = 0;
        return mode == MotorMode::dc ? lag * std::min(gain, stall_torque / std::abs(target)) : target;
    }

    std::array<double, 4> held_{};  ///< The integral term [N m].
    double time_ = 0;
};

}  // namespace detail::in_chrono

/// Chrono's Viper model on the soil, with the commands and telemetry of `World`. Its destructor takes it out
/// of the system. Call `chrono::SetChronoDataPath` first: its masses come from its meshes.
template <Scalar Real>
class ChronoViper {
public:
    /// It starts braked, and is let go where it touches the ground: it is never settled.
    /// @param wheel What meets the soil in place of each wheel's mesh.
    static Result<ChronoViper> make(ChronoSoil<Real>& soil, const Placement& placement = {},
                                    const Wheel& wheel = rovers::viper().wheels.front().shape) {
        if (auto valid = detail::Require().also(usable(*soil.load_)).also(validate(placement)).result();
            !valid) {
            return valid.error();
        }
        const std::string mesh = chrono::GetChronoDataFile("robot/viper/col/viper_chassis.obj");
        if (!std::filesystem::exists(mesh))
            return Error{"there is no " + mesh + "; call chrono::SetChronoDataPath"};

        ChronoViper made(std::make_unique<Parts>(soil.load_));
        const Terrain<Real>& terrain = *soil.load_->terrain();
        made.parts_->build(terrain.frame() * detail::pose_above(terrain, made.outline(wheel), placement));
        for (const auto& part : made.model().GetWheels()) {
            if (auto added = soil.add(part->GetBody(), wheel); !added) return added.error();
        }
        made.parts_->radius = wheel.radius;
        if (auto braked = made.drive({}); !braked) return braked.error();
        return made;
    }

    /// Commands every wheel's motors, until the next command.
    Result<> drive(const DriveCommand& command) {
        if (auto valid = validate(command); !valid) return valid;
        const RoverLayout& layout = parts_->layout;
        for (std::size_t i = 0; i < layout.wheels.size(); ++i)
            parts_->pilot->commands[i] = steer(layout, layout.wheels[i], command);
        return {};
    }

    /// Call before each step of the system.
    void update() {
        if (parts_->load->GetSystem()) model().Update();
    }

    /// It leaves `joint_error` at 0.
    Result<Telemetry> telemetry() const {
        if (auto valid = usable(*parts_->load); !valid) return valid.error();
        const Pose& frame = parts_->load->terrain()->frame();
        const chrono::ChBody& chassis = *parts_->model.GetChassis()->GetBody();
        const Pose pose = from_chrono(chassis.GetFrameRefToAbs());
        Telemetry telemetry =
            detail::chassis_telemetry(frame, pose, detail::in_chrono::twist_at(chassis, pose.position));
        telemetry.mass = parts_->mass;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto body = parts_->model.GetWheels()[i]->GetBody();
            const auto* tenant = parts_->load->find(body.get());
            const Contact contact = tenant ? tenant->contact : Contact{};
            const Pose hub = from_chrono(body->GetFrameRefToAbs());
            WheelTelemetry& wheel = telemetry.wheels.emplace_back(detail::rolling_telemetry(
                parts_->radius, hub, detail::in_chrono::twist_at(*body, hub.position), contact,
                frame.rotation * Vec3(0, 0, 1)));
            wheel.name = names[i];
            wheel.torque = parts_->pilot->torques[i];
            wheel.spin = parts_->pilot->spin(i);
            wheel.power = wheel.torque * wheel.spin;
            wheel.steering = parts_->pilot->angles[i];
            telemetry.flags |= contact.flags;
        }
        return telemetry;
    }

    [[nodiscard]] chrono::viper::Viper& model() { return parts_->model; }

private:
    using Load = detail::in_chrono::SoilLoad<Real>;
    static constexpr std::array names{"front_left_wheel", "front_right_wheel", "rear_left_wheel",
                                      "rear_right_wheel"};

    struct Parts {
        explicit Parts(std::shared_ptr<Load> its_load)
            : load(std::move(its_load)), model(load->GetSystem()) {}
        Parts(const Parts&) = delete;
        Parts& operator=(const Parts&) = delete;

        ~Parts() {
            for (const auto& item : items) {
                if (item->GetSystem()) item->GetSystem()->Remove(item);
            }
        }

        /// The model keeps no list of what it adds to the system, so that is read off the ends of the
        /// system's.
        void build(const Pose& pose) {
            const chrono::ChSystem& system = *load->GetSystem();
            const std::array before{system.GetLinks().size(), system.GetOtherPhysicsItems().size(),
                                    system.GetShafts().size(), system.GetBodies().size()};
            model.SetDriver(pilot);
            model.Initialize(to_chrono(pose));
            const auto note = [&](const auto& list, std::size_t first) {
                items.insert(items.end(), list.begin() + first, list.end());
            };
            note(system.GetLinks(), before[0]);
            note(system.GetOtherPhysicsItems(), before[1]);
            note(system.GetShafts(), before[2]);
            note(system.GetBodies(), before[3]);
            for (std::size_t i = before[3]; i < system.GetBodies().size(); ++i)
                mass += system.GetBodies()[i]->GetMass();
        }

        std::shared_ptr<Load> load;
        chrono::viper::Viper model;
        std::shared_ptr<detail::in_chrono::ViperPilot> pilot =
            std::make_shared<detail::in_chrono::ViperPilot>();
        RoverLayout layout = *layout_of(rovers::viper());
        std::vector<std::shared_ptr<chrono::ChPhysicsItem>> items;
        double radius = 0;  ///< [m]
        double mass = 0;    ///< [kg]
    };

    explicit ChronoViper(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

    static Result<> usable(const Load& load) {
        if (!load.GetSystem()) return Error{"the Chrono system has been destroyed"};
        if (!load.terrain()) return Error{"the terrain has been destroyed"};
        return {};
    }

    /// Points on the wheels, in the chassis frame.
    [[nodiscard]] std::vector<Vec3> outline(const Wheel& wheel) const {
        const Mesh drum = tessellate(Wheel{wheel.radius, wheel.width});
        std::vector<Vec3> points;
        for (const WheelMount& mount : parts_->layout.wheels) {
            for (const Vec3& vertex : drum.vertices) points.push_back(Vec3(mount.centre, 0) + vertex);
        }
        return points;
    }

    std::unique_ptr<Parts> parts_;
};

}  // namespace sulco
