#pragma once
/// @file
/// Chrono's own Viper, driven like a rover of `World`. Link `Chrono::ChronoModels_robot` too.

#include <chrono/core/ChDataPath.h>
#include <chrono_models/robot/viper/Viper.h>

#include <filesystem>
#include <memory>

#include "sulco/engines/chrono/detail/viper_host.hpp"
#include "sulco/engines/chrono/soil.hpp"
#include "sulco/rover/host.hpp"
#include "sulco/rover/presets.hpp"

namespace sulco {

/// Chrono's Viper model on the soil, with the commands and telemetry of `World`. Its destructor takes it out
/// of the system. Call `chrono::SetChronoDataPath` first: its masses come from its meshes.
template <Scalar Real>
class ChronoViper {
public:
    /// It starts braked, and is let go where it touches the ground: it is never settled.
    /// @param wheel What meets the soil in place of each wheel's mesh.
    static Result<ChronoViper> make(ChronoSoil<Real>& soil, const Placement& placement = {},
                                    const Wheel& wheel = rovers::viper().wheels.front().shape) {
        if (auto usable = soil.load_->both_exist(); !usable) return usable.error();
        const std::string mesh = chrono::GetChronoDataFile("robot/viper/col/viper_chassis.obj");
        if (!std::filesystem::exists(mesh))
            return Error{"there is no " + mesh + "; call chrono::SetChronoDataPath"};

        RoverDef def = rovers::viper();
        def.colliders.clear();
        for (WheelDef& part : def.wheels) part.shape = wheel;
        const auto preset = RoverModel<Real>::make(std::move(def));
        if (!preset) return preset.error();
        const auto placed = put_down(*preset, *soil.load_->terrain(),
                                     {placement.position, placement.heading, false, placement.drop});
        if (!placed) return placed.error();
        ChronoViper made(std::make_unique<Host>(soil.load_, *preset, *placed));
        if (auto braked = made.drive({}); !braked) return braked.error();
        return made;
    }

    /// Commands every wheel's motors, until the next command.
    Result<> drive(const DriveCommand& command) {
        return drive_wheels(*host_, host_->preset.layout(), command);
    }

    /// Call before each step of the system.
    void update() {
        if (!host_->soil->GetSystem()) return;
        host_->trip = host_->whole_trip();
        host_->logged_until = host_->soil->GetSystem()->GetChTime();
        model().Update();
    }

    /// It leaves `joint_error` at 0.
    Result<Telemetry> telemetry() const {
        if (auto usable = host_->soil->both_exist(); !usable) return usable.error();
        Telemetry telemetry = telemetry_of(*host_, host_->preset.def(), host_->preset.layout(),
                                           host_->soil->terrain()->frame(), host_->whole_trip());
        telemetry.mass = host_->mass;
        return telemetry;
    }

    /// Chrono's own object.
    [[nodiscard]] chrono::viper::Viper& model() { return host_->viper; }

private:
    using Host = detail::in_chrono::ViperHost<Real>;

    explicit ChronoViper(std::unique_ptr<Host> host) : host_(std::move(host)) {}

    std::unique_ptr<Host> host_;
};

}  // namespace sulco
