#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/scalar.hpp"
#include "sulco/drivetrain/detail/engine.hpp"
#include "sulco/drivetrain/detail/powertrain_state.hpp"

namespace sulco::detail {

/// From the input shaft to the outputs: negative in reverse, and 0 in neutral.
[[nodiscard]] inline double ratio_of(const PowertrainDef& def, int gear, bool low_range) {
    if (gear == 0) return 0;
    const double own = gear < 0 ? -def.gearbox.reverse : def.gearbox.ratios[std::size_t(gear - 1)];
    return own * def.gearbox.final_drive * (low_range ? def.transfer_case.low_range : 1);
}

[[nodiscard]] inline double max_rpm_of(const PowertrainDef& def) {
    return def.motor ? def.motor->max_rpm : def.engine.max_rpm;
}

/// At full throttle.
[[nodiscard]] inline double upshift_rpm_of(const PowertrainDef& def) {
    return def.gearbox.upshift_rpm.value_or(0.88 * max_rpm_of(def));
}

/// Chooses the gear and the range, for outputs at one speed.
class Shifter {
public:
    Shifter(const PowertrainDef& def, const CarCommand& command, double output_speed)
        : def_(def),
          command_(command),
          speed_(output_speed),
          top_(static_cast<int>(def.gearbox.ratios.size())) {}

    /// The gears through a step of `dt` seconds.
    [[nodiscard]] GearState next(GearState gears, double dt) const {
        constexpr double hold = 0.7;  // [s]
        gears.shift_left = gears.shift_left > 1.5 * dt ? gears.shift_left - dt : 0;
        gears.hold_left = std::max(gears.hold_left - dt, 0.0);
        const bool low_range = command_.low_range && (gears.low_range || is_safe(gears.gear, true));
        const int gear = choose(gears, low_range);
        if (gear != gears.gear || low_range != gears.low_range) {
            // Out of neutral or into the other direction there is no old gear to leave.
            const double time = gear * gears.gear > 0 ? def_.gearbox.shift_time : 0;
            gears = {gear, low_range, gears.ratio, time, time + hold};
        }
        const double ratio = ratio_of(def_, gear, low_range);
        gears.ratio = gears.shift_left > dt ? math::lerp(gears.ratio, ratio, dt / gears.shift_left) : ratio;
        return gears;
    }

private:
    [[nodiscard]] double input_rpm(int gear, bool low_range) const {
        return speed_ * ratio_of(def_, gear, low_range) / rpm;
    }

    /// A shift that would over-rev the engine waits until it no longer would.
    [[nodiscard]] bool is_safe(int gear, bool low_range) const {
        return input_rpm(gear, low_range) <= max_rpm_of(def_);
    }

    /// The input speed at which it leaves a gear for the next, which must then be clear of idle.
    [[nodiscard]] double upshift_rpm(int gear, double throttle) const {
        const double full = upshift_rpm_of(def_);
        const double step = ratio_of(def_, gear, false) / ratio_of(def_, gear + 1, false);
        const double least = def_.motor ? 0 : 1.5 * def_.engine.idle_rpm * step;
        return std::min(std::max(full * math::lerp(0.6, 1.0, throttle), least), full);
    }

    /// The lowest gear that it would not yet leave, with a `margin` below 1 to spare.
    [[nodiscard]] int lowest_gear(bool low_range, double throttle, double margin) const {
        int gear = 1;
        while (gear < top_ && input_rpm(gear, low_range) > margin * upshift_rpm(gear, throttle)) ++gear;
        return gear;
    }

    [[nodiscard]] int choose(const GearState& gears, bool low_range) const {
        if (command_.gear) {
            if (is_safe(*command_.gear, low_range)) return *command_.gear;
            return gears.gear * *command_.gear > 0 ? gears.gear : 0;
        }
        const int up = lowest_gear(low_range, command_.throttle, 1);
        if (gears.gear <= 0) return up;
        if (!def_.gearbox.automatic || gears.hold_left > 0) return gears.gear;
        if (up > gears.gear) return gears.gear + 1;
        // It kicks down only near full throttle, or a driver who holds a speed would make it hunt.
        return std::min(gears.gear, lowest_gear(low_range, square(square(command_.throttle)), 0.8));
    }

    const PowertrainDef& def_;
    const CarCommand& command_;
    double speed_;  ///< [rad/s]
    int top_;
};

/// A law on the input shaft, as the outputs feel it.
/// @param gain Their torque over that of perfect gears.
[[nodiscard]] inline MotorLaw geared(const MotorLaw& law, double ratio, double gain) {
    if (ratio == 0) return {};
    const double one = law.lowest * ratio * gain, other = law.highest * ratio * gain;
    return {law.speed / ratio, std::min(one, other), std::max(one, other),
            law.compliance / (square(ratio) * gain)};
}

}  // namespace sulco::detail
