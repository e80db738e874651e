#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "sulco/core/detail/math.hpp"
#include "sulco/drivetrain/motor.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"

// Where the torque comes from: a piston engine or an electric motor. Speeds are in rad/s.
namespace sulco::detail {

/// One revolution a minute [rad/s].
inline constexpr double rpm = std::numbers::pi / 30;

/// The engines or motors that drive the wheels: one for each side if it steers by motors, and else one.
[[nodiscard]] inline std::size_t drive_count(const PowertrainDef& def) {
    return def.steering && def.steering->type == SkidSteering::motors ? 2 : 1;
}

[[nodiscard]] inline double peak_torque(const EngineDef& engine) {
    return std::ranges::max(engine.curve, {}, &TorquePoint::torque).torque;
}

/// From the curve, without the limiter.
[[nodiscard]] inline double full_torque(const EngineDef& engine, double speed) {
    const auto above = std::ranges::upper_bound(engine.curve, speed / rpm, {}, &TorquePoint::rpm);
    if (above == engine.curve.begin()) return above->torque;
    const TorquePoint& below = above[-1];
    if (above == engine.curve.end()) return below.torque;
    return math::lerp(below.torque, above->torque, (speed / rpm - below.rpm) / (above->rpm - below.rpm));
}

[[nodiscard]] inline double full_torque(const ElectricMotorDef& motor, double speed) {
    return motor.max_power / std::max(std::abs(speed), motor.max_power / motor.max_torque);
}

/// With the throttle shut. It is negative.
[[nodiscard]] inline double overrun_torque(const EngineDef& engine, double speed) {
    return -engine.braking * (1 + 2 * speed / (engine.max_rpm * rpm)) / 3;
}

/// From the pedal to the `opening`, which blends the torque from overrun to full. The pedal's first hundredth
/// gives the fuel that idling takes. In plain proportion, the idle governor would swallow a tenth of its
/// travel or more.
class PedalMap {
public:
    explicit PedalMap(const EngineDef& engine) {
        const double idle = engine.idle_rpm * rpm, friction = -overrun_torque(engine, idle);
        idling_ = friction / (full_torque(engine, idle) + friction);
    }

    [[nodiscard]] double opening(double throttle) const {
        return throttle < tip_in ? throttle / tip_in * above_tip_in(tip_in) : above_tip_in(throttle);
    }

    [[nodiscard]] double throttle(double opening) const {
        const double knee = above_tip_in(tip_in);
        return opening < knee ? opening / knee * tip_in : (opening - idling_) / (1 - idling_);
    }

private:
    static constexpr double tip_in = 0.01;

    [[nodiscard]] double above_tip_in(double throttle) const { return math::lerp(idling_, 1.0, throttle); }

    double idling_ = 0;  ///< The opening at which it idles without a load.
};

/// How fast the limiter takes torque away, and the idle governor adds it [N m per rad/s].
[[nodiscard]] inline double governor_gain(const EngineDef& engine) {
    return peak_torque(engine) / (0.05 * engine.max_rpm * rpm);
}

/// Under full throttle, with the limiter.
[[nodiscard]] inline double limited_torque(const EngineDef& engine, double speed) {
    return std::min(full_torque(engine, speed), governor_gain(engine) * (engine.max_rpm * rpm - speed));
}

/// An engine through one step. Its torque is a line in the speed at the end of the step, steep where a
/// governor acts, so under a `load` it ends at `free_speed() - mobility() x load`.
class EngineStep {
public:
    struct Controls {
        double throttle;
        double ceiling;  ///< The speed at which the limiter leaves no torque.
    };

    EngineStep() = default;

    /// @param load That of the last step [N m], by which it foresees whether a governor will act.
    EngineStep(const EngineDef& engine, const Controls& controls, double speed, double load, double dt)
        : speed_(speed),
          inertance_(engine.inertia / dt),
          lowest_(overrun_torque(engine, speed)),
          highest_(full_torque(engine, speed)),
          torque_(math::lerp(lowest_, highest_, PedalMap(engine).opening(controls.throttle))) {
        const double gain = governor_gain(engine);
        const auto governed = [&](double target) {
            return gain * (inertance_ * (target - speed) + load) / (inertance_ + gain);
        };
        const auto govern = [&](double target) {
            const double foreseen = governed(target);
            const bool saturated = foreseen < lowest_ || foreseen > highest_;
            torque_ = saturated ? std::clamp(foreseen, lowest_, highest_) : gain * (target - speed);
            slope_ = saturated ? 0 : gain;
        };
        if (governed(controls.ceiling) < torque_) {
            highest_ = torque_;
            govern(controls.ceiling);
        } else if (governed(engine.idle_rpm * rpm) > torque_) {
            govern(engine.idle_rpm * rpm);
        }
    }

    /// As the step begins.
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] double mobility() const { return 1 / (inertance_ + slope_); }
    [[nodiscard]] double free_speed() const { return speed_ + mobility() * torque_; }

    /// What it gives under the load that the step brought. It is never more than the engine has, so an
    /// unforeseen load is paid for by the flywheel.
    [[nodiscard]] double torque(double load) const {
        return std::clamp(torque_ - slope_ * mobility() * (torque_ - load), lowest_, highest_);
    }
    [[nodiscard]] double end_speed(double load) const {
        return std::max(speed_ + (torque(load) - load) / inertance_, 0.0);
    }

private:
    double speed_ = 0;
    double inertance_ = 1;  ///< Inertia over the step's length.
    double lowest_ = 0;
    double highest_ = 0;
    double torque_ = 0;  ///< At `speed_`.
    double slope_ = 0;   ///< Of its fall with speed.
};

/// On the motor's own shaft, which is now at `speed`.
[[nodiscard]] inline MotorLaw electric_law(const ElectricMotorDef& motor, double throttle, double speed) {
    const double full = full_torque(motor, speed);
    const double torque = math::lerp(-std::min(motor.regeneration, full), full, throttle);
    if (torque <= 0) return {0, torque, -torque};
    return {motor.max_rpm * rpm, -full, torque};
}

}  // namespace sulco::detail
