#include "commands/law_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "commands/wheel_quantities.hpp"
#include "frame/bad_input.hpp"
#include "sulco/rig/detail/least_squares.hpp"

namespace cli::law_fit {
namespace {

using sulco::WheelPoint;
using sulco::WheelResult;
using sulco::detail::Column;

/// Pull decides what a vehicle can do, and torque is measured for few wheels.
constexpr std::array<std::pair<Quantity, double>, 4> weights{
    {{quantity::pull, 1}, {quantity::side, 1}, {quantity::sinkage, 0.6}, {quantity::torque, 0.25}}};

std::vector<WheelPoint> points_in(const Curve& curve) {
    std::vector<WheelPoint> points(curve.rows.size());
    std::ranges::transform(curve.rows, points.begin(), &WheelRow::point);
    return points;
}

/// A cell and a step that are several times cheaper than a test bed's own, and move pull by under 1% of the
/// load.
sulco::RigDef coarse(sulco::RigDef rig, const sulco::WheelRun& run) {
    rig.cell = run.wheel.radius / 12;
    rig.step = *rig.cell / std::max(1.5 * run.hub_speed, 0.7 * run.rim_speed);
    return rig;
}

std::vector<WheelResult> run_rows(const Curve& curve, const sulco::TractionConstants& constants,
                                  bool is_coarse, const sulco::ParallelFor& parallel_for) {
    std::vector<sulco::Result<WheelResult>> runs(curve.rows.size(), WheelResult{});
    sulco::detail::for_each_index(parallel_for, runs.size(), 2, [&](std::size_t i) {
        const WheelRow& row = curve.rows[i];
        const sulco::RigDef rig{.gravity = row.gravity, .traction = constants};
        runs[i] = sulco::run_wheel(row.soil, row.point.run, is_coarse ? coarse(rig, row.point.run) : rig);
    });
    std::vector<WheelResult> results;
    results.reserve(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) results.push_back(take(runs[i], curve.rows[i].where));
    return results;
}

/// Each curve counts alike, however many rows it has.
Column weighted_residuals(std::span<const Curve> curves, const sulco::TractionConstants& constants,
                          const sulco::ParallelFor& parallel_for) {
    Column all;
    for (const Curve& curve : curves) {
        const std::vector<WheelResult> results = run_rows(curve, constants, true, parallel_for);
        for (const auto& [quantity, weight] : weights) {
            const Column errors = residuals(points_in(curve), results, quantity);
            for (const double error : errors) all.push_back(error * weight / std::sqrt(errors.size()));
        }
    }
    return all;
}

}  // namespace
}  // namespace cli::law_fit

cli::CurveErrors cli::errors_of(const Curve& curve, std::span<const sulco::WheelResult> results) {
    using namespace law_fit;
    Column slopes;
    for (std::size_t i = 0; i < curve.rows.size(); ++i) {
        const WheelPoint& point = curve.rows[i].point;
        if (point.pull)
            slopes.push_back(std::atan2(results[i].pull, point.run.load) -
                             std::atan2(*point.pull, point.run.load));
    }
    const auto error_in = [&](const Quantity& quantity) {
        return rms(residuals(points_in(curve), results, quantity));
    };
    return {error_in(quantity::pull), error_in(quantity::side), error_in(quantity::sinkage), rms(slopes)};
}

std::vector<sulco::WheelResult> cli::predict(const Curve& curve, const sulco::TractionConstants& constants,
                                             const sulco::ParallelFor& parallel_for) {
    return law_fit::run_rows(curve, constants, false, parallel_for);
}

sulco::TractionConstants cli::fit_constants(std::span<const Curve> curves, std::span<const Constant> free,
                                            const sulco::TractionConstants& start,
                                            const sulco::ParallelFor& parallel_for) {
    using sulco::TractionConstants;
    using sulco::detail::LeastSquares;
    // The unknowns are logarithms. Each constant may change tenfold, and a share stays under 1.
    std::vector<LeastSquares::Unknown> unknowns;
    for (const Constant constant : free) {
        const bool is_share =
            constant == &TractionConstants::grip || constant == &TractionConstants::smooth_thrust;
        const double value = start.*constant;
        unknowns.push_back({std::log(value), std::log(value / 10), std::log(is_share ? 1 : 10 * value)});
    }
    const auto constants_of = [&](const law_fit::Column& values) {
        TractionConstants constants = start;
        for (std::size_t i = 0; i < free.size(); ++i) constants.*free[i] = std::exp(values[i]);
        return constants;
    };
    LeastSquares search(
        unknowns,
        [&](const law_fit::Column& values) {
            return law_fit::weighted_residuals(curves, constants_of(values), parallel_for);
        },
        0.05);
    search.choose_free(free.size());
    search.minimise(10, 0.002);
    return constants_of(search.values());
}
