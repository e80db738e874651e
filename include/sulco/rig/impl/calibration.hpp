#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/rig/calibration.hpp"
#include "sulco/rig/detail/soil_solver.hpp"

namespace sulco {
namespace detail {

/// Checks the starting soil and each point, and names the point that is at fault.
template <class Point>
requires requires(Point point) { sulco::validate(point); }
Result<> validate_points(const Soil& start, std::span<const Point> points) {
    if (auto valid = sulco::validate(start); !valid) return valid;
    if (points.empty()) return Error{"there are no points to fit"};
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (auto valid = sulco::validate(points[i]); !valid)
            return Error{"point " + std::to_string(i + 1) + ": " + valid.error().message};
    }
    return {};
}

/// The largest pressure [Pa].
[[nodiscard]] inline double peak_of(std::span<const PlatePoint> points) {
    return std::ranges::max(points, {}, &PlatePoint::pressure).pressure;
}

/// The largest shear stress [Pa].
[[nodiscard]] inline double peak_of(std::span<const ShearPoint> points) {
    return std::abs(
        std::ranges::max(points, {}, [](const ShearPoint& p) { return std::abs(p.stress); }).stress);
}

/// Adds plate or shear runs so that each run weighs as one reading with an error of `rms` [Pa], or of a
/// hundredth of the largest reading if that is more.
template <class Point>
void add_runs(SoilResiduals& residuals, std::span<const Point> points, std::vector<std::size_t> ends,
              double rms) {
    const double readings = static_cast<double>(points.size()) / static_cast<double>(ends.size());
    residuals.add([points](const Soil& soil) { return errors_of(soil, points); }, std::move(ends),
                  std::max(rms, peak_of(points) / 100) * std::sqrt(readings));
}

inline void add_plates(SoilResiduals& residuals, FitPlan& plan, std::span<const PlatePoint> points,
                       double rms = 0) {
    add_runs(residuals, points, run_ends(points, &PlatePoint::width, &PlatePoint::sinkage), rms);
    const PlatePoint deepest = std::ranges::max(points, {}, &PlatePoint::sinkage);
    plan.scales.sinkage = deepest.sinkage / 2;
    plan.scales.width = deepest.width;
    plan.keeps_kc =
        std::ranges::all_of(points, [&](const PlatePoint& p) { return p.width == deepest.width; });
}

inline void add_shear(SoilResiduals& residuals, FitPlan& plan, std::span<const ShearPoint> points,
                      double rms = 0) {
    add_runs(residuals, points, run_ends(points, &ShearPoint::pressure, &ShearPoint::displacement), rms);
    plan.scales.stress = peak_of(points);
}

/// Runs measured wheels on the grid.
template <Scalar Real>
struct WheelTests {
    std::span<const WheelPoint> points;
    Soil start;
    RigDef rig;
    std::optional<Error> refusal{};
    double sinkage = 0;  ///< Of the latest run [m].

    Column errors(const Soil& soil, const WheelWeights& weights = {1, 1, 1, 1}) {
        Column column;
        for (const WheelPoint& point : points) {
            RigDef fixed = rig;  // A cell that followed the soil would make the errors jump.
            fixed.cell = rig.cell.value_or(suitable_cell(start, point.run));
            const auto result = run_wheel<Real>(soil, point.run, fixed);
            if (!result && !refusal) refusal = result.error();
            if (result) sinkage = result->sinkage;
            append_errors(column, point, result ? *result : WheelResult{}, weights);
        }
        return column;
    }

    /// Adds them by the errors that the model usually makes, and plans a fit on their noisy slopes.
    Result<> add_to(SoilResiduals& residuals, FitPlan& plan) {
        if (auto valid = validate_points(start, points); !valid) return valid;
        if (errors(start).empty())
            return Error{"no point has a measured pull, side force, torque or sinkage"};
        if (refusal) return *refusal;
        residuals.add(
            [this](const Soil& soil) {
                return errors(soil, {1 / 0.05, 1 / 0.1, 1 / 0.1, 1 / 0.025});
            },
            run_ends(points), 1);
        const WheelRun& run = points.back().run;
        const double depth = std::max(sinkage, run.wheel.radius / 1000);
        const double pressure = run.load / (run.wheel.width * std::sqrt(2 * run.wheel.radius * depth));
        plan = {.scales = {depth, run.wheel.width, pressure},
                .probe = 0.08,
                .most_steps = 10,
                .enough = 0.01,
                .keeps_kc = true};
        return {};
    }
};

}  // namespace detail

SULCO_FUNCTION Result<SoilFit> fit_plates(std::span<const PlatePoint> points, const Soil& start) {
    if (auto valid = detail::validate_points(start, points); !valid) return valid.error();
    const PlatePoint deepest = std::ranges::max(points, {}, &PlatePoint::sinkage);
    if (deepest.sinkage <= 0 || deepest.pressure <= 0)
        return Error{"the deepest point must have a sinkage and a pressure above 0"};
    detail::SoilResiduals residuals;
    detail::FitPlan plan;
    detail::add_plates(residuals, plan, points);
    SoilFit fit = detail::solve_soil(start, plan, residuals).fit;
    fit.plate_rms = fit.rms = detail::rms_of(detail::errors_of(fit.soil, points));
    return fit;
}

SULCO_FUNCTION Result<SoilFit> fit_shear(std::span<const ShearPoint> points, const Soil& start) {
    if (auto valid = detail::validate_points(start, points); !valid) return valid.error();
    if (detail::peak_of(points) <= 0) return Error{"every shear stress is 0"};
    detail::SoilResiduals residuals;
    detail::FitPlan plan;
    detail::add_shear(residuals, plan, points);
    SoilFit fit = detail::solve_soil(start, plan, residuals).fit;
    fit.shear_rms = fit.rms = detail::rms_of(detail::errors_of(fit.soil, points));
    return fit;
}

template <Scalar Real>
Result<SoilFit> fit_wheels(std::span<const WheelPoint> points, const Soil& start, const RigDef& rig) {
    detail::WheelTests<Real> wheel_tests{points, start, rig};
    detail::SoilResiduals residuals;
    detail::FitPlan plan;
    if (auto added = wheel_tests.add_to(residuals, plan); !added) return added.error();

    // The fourth parameter is the exponent or the cohesion, whichever serves better.
    plan.most_changed = 4;
    detail::Solved one = detail::solve_soil(start, plan, residuals);
    plan.keeps_exponent = true;
    detail::Solved other = detail::solve_soil(start, plan, residuals);
    SoilFit fit = std::move(other.rms < one.rms ? other.fit : one.fit);
    fit.wheel_rms = fit.rms = detail::rms_of(wheel_tests.errors(fit.soil));
    if (wheel_tests.refusal) return *wheel_tests.refusal;
    return fit;
}

template <Scalar Real>
Result<SoilFit> fit_soil(const SoilTests& tests, const Soil& start, const RigDef& rig) {
    const auto& [plates, shear, wheels] = tests;
    if (shear.empty() && wheels.empty()) return fit_plates(plates, start);
    if (plates.empty() && wheels.empty()) return fit_shear(shear, start);
    if (plates.empty() && shear.empty()) return fit_wheels<Real>(wheels, start, rig);

    // The plate and shear tests alone give their own scatter, and a start that is close.
    const auto pressed = plates.empty() ? SoilFit{start} : fit_plates(plates, start);
    if (!pressed) return Error{"plates: " + pressed.error().message};
    const auto sheared = shear.empty() ? pressed : fit_shear(shear, pressed->soil);
    if (!sheared) return Error{"shear: " + sheared.error().message};

    detail::WheelTests<Real> wheel_tests{wheels, sheared->soil, rig};
    detail::SoilResiduals residuals;
    detail::FitPlan plan;
    if (!wheels.empty()) {
        if (auto added = wheel_tests.add_to(residuals, plan); !added)
            return Error{"wheels: " + added.error().message};
    }
    if (!plates.empty()) detail::add_plates(residuals, plan, plates, pressed->rms);
    if (!shear.empty()) detail::add_shear(residuals, plan, shear, sheared->rms);
    plan.keeps_kc = plan.keeps_kc || pressed->refused_kc;
    SoilFit fit = detail::solve_soil(sheared->soil, plan, residuals).fit;
    if (pressed->refused_kc) fit.refused_kc = pressed->refused_kc;

    detail::Column shares;
    if (!plates.empty()) {
        const double rms = detail::rms_of(detail::errors_of(fit.soil, plates));
        fit.plate_rms = rms;
        shares.push_back(rms / detail::peak_of(plates));
    }
    if (!shear.empty()) {
        const double rms = detail::rms_of(detail::errors_of(fit.soil, shear));
        fit.shear_rms = rms;
        shares.push_back(rms / detail::peak_of(shear));
    }
    if (!wheels.empty()) fit.wheel_rms = shares.emplace_back(detail::rms_of(wheel_tests.errors(fit.soil)));
    fit.rms = detail::rms_of(shares);
    if (wheel_tests.refusal) return *wheel_tests.refusal;
    return fit;
}

}  // namespace sulco
