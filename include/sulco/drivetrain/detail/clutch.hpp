#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/scalar.hpp"
#include "sulco/drivetrain/detail/engine.hpp"

// Between an engine and its gearbox. Each law gives the load on the engine from the speed of the gearbox's
// input shaft at the end of the step, with the engine's own motion eliminated.
namespace sulco::detail {

/// More than any shaft carries [N m].
inline constexpr double any_torque = 1e9;

/// It takes no more than lets the engine reach its launch speed, which makes it slip to move off. The engine
/// gets there gradually: at once, more throttle would first take the torque away from the wheels.
/// @param engaged From 0 for open to 1.
[[nodiscard]] inline MotorLaw clutch_law(const PowertrainDef& def, const EngineStep& engine, double throttle,
                                         double engaged, double dt) {
    constexpr double response = 0.25;  // [s]
    const double idle = def.engine.idle_rpm;
    const double usual_launch = std::min(2 * idle, (idle + def.engine.max_rpm) / 2);
    const double launch = math::lerp(idle, def.clutch.launch_rpm.value_or(usual_launch), throttle) * rpm;
    const double most = engaged * def.clutch.max_torque.value_or(1.5 * peak_torque(def.engine));
    const double least = std::max(math::lerp(engine.speed(), launch, dt / (dt + response)), idle * rpm);
    const double spare = (engine.free_speed() - least) / engine.mobility();
    return {engine.free_speed(), -most, std::clamp(spare, 0.0, most), engine.mobility()};
}

/// The torque on the pump for each rad/s by which it outruns the turbine.
[[nodiscard]] inline double converter_viscosity(const ConverterDef& converter, double pump, double turbine) {
    const double faster = std::max({pump, turbine, 1.0});
    const double s = std::min(pump, turbine) / faster;
    // (1 - s⁸) / (1 - s). A turbine that is turned backward takes the torque of stall.
    const double shape = s < 0 ? 1 / (1 - s) : (1 + s) * (1 + square(s)) * (1 + square(square(s)));
    return faster / square(converter.capacity) * shape;
}

/// The turbine's torque over the pump's.
[[nodiscard]] inline double converter_gain(const ConverterDef& converter, double pump, double turbine) {
    constexpr double coupling_point = 0.9;
    const double s = std::clamp(turbine / std::max(pump, 1.0), 0.0, coupling_point);
    const double gain = math::lerp(converter.stall_ratio, 1.0, s / coupling_point);
    return gain * s > 1 ? 1 / s : gain;  // It makes no power.
}

/// A chord of the converter's curve, not its tangent: that is level at stall, and would let light wheels
/// overtake the engine within a step.
[[nodiscard]] inline MotorLaw converter_law(const ConverterDef& converter, const EngineStep& engine,
                                            double pump, double turbine) {
    return {engine.free_speed(), -any_torque, any_torque,
            engine.mobility() + 1 / converter_viscosity(converter, pump, turbine)};
}

/// On a gearbox's input shaft that turns steadily at `speed`, under full throttle.
[[nodiscard]] inline double steady_torque(const PowertrainDef& def, double speed) {
    if (def.motor) return speed < def.motor->max_rpm * rpm ? full_torque(*def.motor, speed) : 0;
    const EngineDef& engine = def.engine;
    if (!def.converter) return std::max(limited_torque(engine, std::max(speed, engine.idle_rpm * rpm)), 0.0);
    double slow = speed, fast = std::max(speed, engine.max_rpm * rpm);
    const auto load = [&](double pump) {
        return converter_viscosity(*def.converter, pump, speed) * (pump - speed);
    };
    for (int halvings = 0; halvings < 50; ++halvings) {
        const double pump = (slow + fast) / 2;
        (load(pump) < limited_torque(engine, pump) ? slow : fast) = pump;
    }
    return load(slow) * converter_gain(*def.converter, slow, speed);
}

}  // namespace sulco::detail
