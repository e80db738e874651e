#pragma once
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "sulco/rig/detail/soil_residuals.hpp"
#include "sulco/rig/detail/soil_unknowns.hpp"
#include "sulco/rig/soil_fit.hpp"

namespace sulco::detail {

struct FitPlan {
    SoilUnknowns::Scales scales{};
    std::size_t most_changed = SoilUnknowns::count;
    double probe = 1e-6;
    int most_steps = 200;
    double enough = 1e-9;
    bool keeps_exponent = false;
    bool keeps_kc = false;
};

struct Solved {
    SoilFit fit;
    double rms;  ///< Of the residuals.
};

/// Turns the covariance of the free unknowns into that of their fields of `Soil`.
[[nodiscard]] inline std::vector<Column> in_soil_units(const std::vector<Column>& covariance,
                                                       const SoilUnknowns& unknowns,
                                                       const LeastSquares& problem) {
    const std::vector<std::size_t>& free = problem.free();
    const std::size_t count = covariance.size();
    const Soil fitted = unknowns.soil(problem.values(), free);
    std::vector<Column> slopes(count, Column(count));  // Of each field, by each unknown.
    for (std::size_t k = 0; k < count; ++k) {
        constexpr double nudge = 1e-6;
        Column values = problem.values();
        values[free[k]] += nudge;
        const Soil nudged = unknowns.soil(values, free);
        for (std::size_t field = 0; field < count; ++field) {
            const auto member = SoilUnknowns::members[free[field]];
            slopes[field][k] = (nudged.*member - fitted.*member) / nudge;
        }
    }
    std::vector<Column> turned(count, Column(count));
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            for (std::size_t k = 0; k < count; ++k)
                turned[i][j] += slopes[i][k] * dot(covariance[k], slopes[j]);
            turned[j][i] = turned[i][j];
        }
    }
    return turned;
}

[[nodiscard]] inline Solved solve_once(const Soil& start, const FitPlan& plan,
                                       const SoilResiduals& residuals) {
    constexpr double largest_standard_error = 0.5;  // A factor of 1.6, or 10 degrees of friction.
    const SoilUnknowns unknowns(start, plan.scales);
    std::vector<std::size_t> free{0, 1, 2, 3, 4, 5};
    auto ranges = unknowns.ranges();
    if (plan.keeps_exponent) ranges[SoilUnknowns::n] = {0, 0, 0};
    if (plan.keeps_kc) {
        ranges[SoilUnknowns::kc] = {0, 0, 0};
        free.pop_back();
    }
    LeastSquares problem(
        std::move(ranges), [&](const Column& values) { return residuals(unknowns.soil(values, free)); },
        plan.probe);
    problem.choose_free(plan.most_changed);
    free = problem.free();
    problem.minimise(plan.most_steps, plan.enough);

    const std::vector<Column> covariance = covariance_of(problem, residuals.runs());
    SoilFit fit{.soil = unknowns.soil(problem.values(), free),
                .covariance = in_soil_units(covariance, unknowns, problem)};
    for (std::size_t k = 0; k < covariance.size(); ++k)
        fit.standard_errors.push_back(std::sqrt(std::max(fit.covariance[k][k], 0.0)));
    for (std::size_t i = 0, k = 0; i < SoilUnknowns::count; ++i) {
        const bool is_free = k < free.size() && free[k] == i;
        if (!is_free || (!covariance.empty() && covariance[k][k] > square(largest_standard_error)))
            fit.undetermined.push_back(SoilUnknowns::names[i]);
        if (!is_free) continue;
        fit.changed.push_back(SoilUnknowns::names[i]);
        ++k;
    }
    return {std::move(fit), rms_of(problem.residuals())};
}

/// Plates of a few centimetres say little of `kc`, and a wheel's patch may be far narrower or wider than they
/// are. So where `kc` would rule the result there, the fit is made again without it.
[[nodiscard]] inline Solved solve_soil(Soil start, FitPlan plan, const SoilResiduals& residuals) {
    Solved solved = solve_once(start, plan, residuals);
    const auto is_changed = [&](std::string_view name) {
        return std::ranges::count(solved.fit.changed, name) > 0;
    };
    const Soil& soil = solved.fit.soil;
    constexpr double narrow_patch = 0.02;  // [m]
    const bool too_soft = bekker_modulus(soil, narrow_patch) < soil.kphi / 2;
    const bool crowds_out_kphi = !is_changed("kc") && soil.kc / plan.scales.width > 9 * soil.kphi;
    if (!is_changed("kphi") || !(too_soft || crowds_out_kphi)) return solved;

    const double refused = soil.kc;
    start.kphi = bekker_modulus(start, plan.scales.width);
    start.kc = 0;
    plan.keeps_kc = true;
    solved = solve_once(start, plan, residuals);
    solved.fit.refused_kc = refused;
    return solved;
}

}  // namespace sulco::detail
