#pragma once
#include <cstddef>
#include <string>

#include "sulco/core/detail/require.hpp"
#include "sulco/drivetrain/detail/clutch.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"

// The ranges of each part of a `PowertrainDef`.
namespace sulco::detail {

[[nodiscard]] inline std::string element(const char* list, std::size_t index) {
    return std::string(list).append("[").append(std::to_string(index)).append("]");
}

inline void require_engine(Require& require, const PowertrainDef& def) {
    const EngineDef& engine = def.engine;
    require.within("the number of points in engine.curve", double(engine.curve.size()), 1, 1024);
    if (!require.result()) return;
    for (std::size_t i = 0; i < engine.curve.size(); ++i) {
        const auto& [speed, torque] = engine.curve[i];
        const std::string point = element("engine.curve", i);
        require.within(point + ".rpm", speed, 0, 1e6)
            .that(i == 0 || speed > engine.curve[i - 1].rpm, point + ".rpm", speed, "above the one before")
            .within(point + ".torque", torque, 0, 1e7);
    }
    require.within("the greatest torque in engine.curve", peak_torque(engine), 1e-6, 1e7)
        .within("engine.idle_rpm", engine.idle_rpm, 10, 1e5)
        .within("engine.max_rpm", engine.max_rpm, 1.2 * engine.idle_rpm, 1e6)
        .within("engine.braking", engine.braking, 0, 1e7)
        .within("engine.inertia", engine.inertia, 1e-9, 1e6)
        .within("clutch.max_torque", def.clutch.max_torque.value_or(1), 1e-6, 1e8)
        .within("clutch.launch_rpm", def.clutch.launch_rpm.value_or(engine.idle_rpm), engine.idle_rpm,
                0.95 * engine.max_rpm);
    if (!require.result()) return;
    require.positive("engine.curve at idle_rpm", full_torque(engine, engine.idle_rpm * rpm));
    if (!def.converter) return;
    require.within("converter.capacity", def.converter->capacity, 1e-3, 1e6)
        .within("converter.stall_ratio", def.converter->stall_ratio, 1, 10);
}

inline void require_motor(Require& require, const ElectricMotorDef& motor) {
    require.within("motor.max_torque", motor.max_torque, 1e-6, 1e7)
        .within("motor.max_power", motor.max_power, 1e-6, 1e10)
        .within("motor.max_rpm", motor.max_rpm, 1e-3, 1e6)
        .within("motor.regeneration", motor.regeneration, 0, 1e7);
}

inline void require_gearbox(Require& require, const GearboxDef& box, double max_rpm) {
    require.within("the number of gearbox.ratios", double(box.ratios.size()), 1, 64);
    for (std::size_t i = 0; i < box.ratios.size() && require.result(); ++i) {
        const std::string field = element("gearbox.ratios", i);
        require.within(field, box.ratios[i], 1e-3, 1e4)
            .that(i == 0 || box.ratios[i] < box.ratios[i - 1], field, box.ratios[i], "below the one before");
    }
    require.within("gearbox.reverse", box.reverse, 1e-3, 1e4)
        .within("gearbox.final_drive", box.final_drive, 1e-3, 1e4)
        .within("gearbox.efficiency", box.efficiency, 0.1, 1)
        .within("gearbox.upshift_rpm", box.upshift_rpm.value_or(max_rpm), 0.1 * max_rpm, max_rpm)
        .within("gearbox.shift_time", box.shift_time, 0, 60);
}

inline void require_differential(Require& require, const std::string& owner, const DifferentialDef& def) {
    require.within(owner + ".differential.preload", def.preload, 0, any_torque)
        .within(owner + ".differential.bias_ratio", def.bias_ratio, 1, 100)
        .within(owner + ".differential.lock", int(def.lock), 0, int(Lockable::always));
}

inline void require_axles(Require& require, const PowertrainDef& def) {
    require.within("the number of axles", double(def.axles.size()), 1, max_power_axles);
    double shares = 0;
    for (std::size_t k = 0; k < def.axles.size() && require.result(); ++k) {
        const PowerAxleDef& axle = def.axles[k];
        const std::string field = element("axles", k);
        require.within(field + ".share", axle.share, 0, 1e6)
            .within(field + ".brake", axle.brake, 0, any_torque)
            .within(field + ".handbrake", axle.handbrake, 0, any_torque);
        require_differential(require, field, axle.differential);
        shares += axle.share;
    }
    require.positive("the sum of the axles' share", shares);
}

inline void require_skid_steering(Require& require, const SkidSteeringDef& steering, bool is_electric) {
    require.within("steering.type", int(steering.type), 0, int(SkidSteering::motors))
        .within("steering.max_torque", steering.max_torque, 1e-6, any_torque)
        .within("steering.ratio", steering.ratio, 1e-3, 1e6);
    if (steering.type == SkidSteering::motors && !is_electric)
        require.also(Error{"steering.type is motors, so motor must be given"});
}

}  // namespace sulco::detail
