#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "sulco/soil/laws.hpp"
#include "sulco/soil/wheel_run.hpp"

namespace sulco {

/// The shape of the pressure under a rigid wheel, in Wong and Reece's theory. The peak lies at
/// `(peak + peak_by_slip |slip|)` times the angle at which the rim enters the soil.
struct PressureShape {
    double peak = 0.4;           ///< Their c1, 0 to 0.95. With both at 0 the theory is Bekker's own.
    double peak_by_slip = 0.15;  ///< Their c2.
};

namespace detail {

/// Wong and Reece's integrals for one wheel, as a function of the entry angle.
class RimIntegrals {
public:
    struct Totals {
        double lift = 0, pull = 0, torque = 0;
    };

    RimIntegrals(const Soil& soil, const Wheel& wheel, double slip, const PressureShape& shape)
        : soil_(soil),
          wheel_(wheel),
          slip_(slip),
          peak_share_(std::clamp(shape.peak + shape.peak_by_slip * std::abs(slip), 0.0, 0.95)) {}

    [[nodiscard]] Totals at(double entry) const {
        // Gauss and Legendre's six points, on each side of the peak.
        constexpr std::array nodes{0.033765242898424, 0.169395306766868, 0.380690406958402};
        constexpr std::array weights{0.085662246189585, 0.180380786524069, 0.233956967286346};
        const double peak = peak_share_ * entry;
        const double sin_entry = std::sin(entry), cos_entry = std::cos(entry);
        const double modulus = bekker_modulus(soil_, std::min(wheel_.width, wheel_.radius * sin_entry));
        // A locked rim slides by the hub's travel, for which the driving formula has no limit.
        const double travel_per_turn = slip_ >= 0 ? 1 - slip_ : 1 / std::max(1 + slip_, 1e-3);
        Totals totals;
        for (int i = 0; i < 6; ++i) {
            const double share = i < 3 ? nodes[i] : 1 - nodes[i - 3];
            const double front = entry - share * (entry - peak);
            const double pressure =
                modulus * std::pow(wheel_.radius * (std::cos(front) - cos_entry), soil_.n);
            // Behind the peak, the pressure retraces its rise.
            for (const auto& [angle, span] :
                 {std::pair(front, entry - peak), std::pair(share * peak, peak)}) {
                const double sine = std::sin(angle), cosine = std::cos(angle);
                const double slid = wheel_.radius * (entry - angle - travel_per_turn * (sin_entry - sine));
                const double shear = janosi_shear(soil_, pressure, slid);
                const double area = weights[i % 3] * span * wheel_.radius * wheel_.width;
                totals.lift += area * (pressure * cosine + shear * sine);
                totals.pull += area * (shear * cosine - pressure * sine);
                totals.torque += area * shear * wheel_.radius;
            }
        }
        return totals;
    }

    /// By the secant method on logarithms, in which the lift is nearly a straight line, within a bracket.
    [[nodiscard]] double entry_angle(double load) const {
        double low = 1e-9, high = std::numbers::pi / 2;
        double entry = 0.3, power = 2 * soil_.n + 1;
        double last_entry = 0, last_lift = 0;
        for (int i = 0; i < 60 && high - low > 1e-9 * high; ++i) {
            const double lift = at(entry).lift;
            if (std::abs(lift - load) < 1e-7 * load) break;
            (lift < load ? low : high) = entry;
            if (lift > 0 && last_lift > 0)
                power = std::max(0.1, std::log(lift / last_lift) / std::log(entry / last_entry));
            last_entry = entry;
            last_lift = lift;
            entry = lift > 0 ? entry * std::pow(load / lift, 1 / power) : high;
            if (entry <= low || entry >= high) entry = (low + high) / 2;
        }
        return entry;
    }

private:
    const Soil& soil_;
    Wheel wheel_;
    double slip_, peak_share_;
};

}  // namespace detail

/// A rigid, smooth wheel running straight on fresh soil, by Wong and Reece's integrals: no grid, and a few
/// microseconds. A wheel that the soil cannot carry stops at its axle, with `Flag::buried`.
inline Result<WheelResult> analytic_wheel(const Soil& soil, const WheelRun& run,
                                          const PressureShape& shape = {}) {
    const auto valid =
        detail::Require()
            .also(validate(soil))
            .also(validate(run))
            .that(run.slip_angle == 0, "slip_angle", to_degrees(run.slip_angle), "0 for the analytic wheel")
            .that(run.passes == 1, "passes", run.passes, "1 for the analytic wheel")
            .within("peak", shape.peak, 0, 0.95)
            .within("peak_by_slip", shape.peak_by_slip, -1, 1)
            .result();
    if (!valid) return valid.error();
    if (run.wheel.tyre) return Error{"the analytic wheel is rigid, but this one has a tyre"};
    if (soil.thickness)
        return Error{"the analytic wheel needs deep soil, but this one has a firm layer or is rock"};
    const detail::RimIntegrals rim(soil, run.wheel, run.slip(), shape);
    const double entry = rim.entry_angle(run.load);
    const auto totals = rim.at(entry);
    return WheelResult{.pull = totals.pull,
                       .torque = totals.torque,
                       .sinkage = run.wheel.radius * (1 - std::cos(entry)),
                       .flags = totals.lift < 0.99 * run.load ? Flag::buried : Flags()};
}

/// The steepest slope [rad] that the analytic wheel climbs at its best slip, when `weight` [N] rests on it.
/// It is negative when the wheel needs a downhill to move at all.
inline Result<double> steepest_slope(const Soil& soil, const Wheel& wheel, double weight,
                                     const PressureShape& shape = {}) {
    double steepest = -std::numbers::pi / 2;
    for (const double slip : {0.1, 0.25, 0.4, 0.6, 0.8, 1.0}) {
        double slope = 0;
        // The load on the soil falls with the slope.
        for (int refinement = 0; refinement < 4; ++refinement) {
            const WheelRun run{.wheel = wheel, .load = weight * std::cos(slope)};
            const auto result = analytic_wheel(soil, *with_slip(run, slip), shape);
            if (!result) return result.error();
            slope = std::atan2(result->pull, run.load);
        }
        steepest = std::max(steepest, slope);
    }
    return steepest;
}

}  // namespace sulco
