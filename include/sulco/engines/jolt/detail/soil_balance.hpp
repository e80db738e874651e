#pragma once
#include <algorithm>
#include <cmath>
#include <type_traits>

#include "sulco/core/detail/line_search.hpp"
#include "sulco/engines/jolt/detail/soil_model.hpp"

namespace sulco::detail::jolt {

/// Gives the soil's sample at a twist.
template <class Function>
concept SoilSampler = std::is_invocable_r_v<SoilSample, const Function&, const Six&>;

struct SolverStep {
    double dt = 0;       ///< [s]
    double gravity = 0;  ///< [m/s²]
    int iterations = 0;
};

/// The search, during one step, for the impulse that the soil gives a body at the twist that it ends with.
/// Other constraints keep changing that twist: `follow` answers them from a linear model, and `refit` asks
/// the soil itself.
class SoilBalance {
public:
    Six impulse{};  ///< Given so far.
    Six twist{};    ///< As this last left it.

    /// @param mobility The body's change of twist for each unit of impulse.
    /// @param arm At which a spin counts as much as a speed [m].
    void begin(const SoilSample& sample, const Mat6& mobility, double arm, const SolverStep& step) {
        mobility_ = mobility;
        arm_ = arm;
        step_ = step;
        samples_ = 1;
        iteration_ = fitted_in_ = 0;
        balanced_ = true;
        is_settled_ = is_held_ = false;
        fit(sample);
    }

    /// One of the solver's iterations, which finds the body with `body_twist`. Returns the impulse to add.
    Six iterate(const Six& body_twist, const SoilSampler auto& evaluate) {
        // While joints or contacts are still passing a load on, the soil is asked at most this often.
        constexpr int fits_under_load = 7;
        const Six before = impulse;
        const double by_others = distance_to(body_twist);
        const bool others_done = by_others <= 0.02 * drift();
        is_held_ = is_held_ || (iteration_ > 0 && by_others > unnoticed_);
        const bool due = fits_under_load * (++iteration_ - fitted_in_) >= last_iteration_to_fit();
        if (iteration_ > 1 && (due || others_done) && is_stale()) {
            refit(evaluate, tolerance());
            fitted_in_ = iteration_;
        }
        follow(body_twist + response(impulse - before));
        unnoticed_ = 1e-3 * tolerance();
        is_settled_ = !is_stale();
        return impulse - before;
    }

    /// Passes over an iteration that has nothing to do: the body has `body_twist`, much as this left it, and
    /// the model still holds. Most iterations of a car in steady driving are such.
    bool skip(const Six& body_twist) {
        // Under a parked body, what is passed over would add up to creep.
        constexpr double parked_speed = 1e-3;  // [m/s]
        if (!is_settled_ || body_twist.norm(arm_) <= parked_speed) return false;
        is_settled_ = distance_to(body_twist) <= unnoticed_;
        iteration_ += is_settled_ ? 1 : 0;
        return is_settled_;
    }

    /// Whether the iteration that found the body with `body_twist` calls for another.
    [[nodiscard]] bool wants_more(const Six& body_twist) const {
        return distance_to(body_twist) > unnoticed_ || !is_settled_;
    }

    [[nodiscard]] Six response(const Six& to_impulse) const { return mobility_ * to_impulse; }

private:
    /// A fit jolts the body. The last third of the iterations is left for its joints to take that up.
    [[nodiscard]] int last_iteration_to_fit() const { return 2 * step_.iterations / 3; }

    /// A change of speed too small to ask the soil again for [m/s].
    [[nodiscard]] double tolerance() const {
        return step_.dt * (0.005 * step_.gravity + 0.3 * glm::length(twist.linear)) + 1e-6;
    }

    [[nodiscard]] bool is_stale() const {
        constexpr int max_samples = 60;
        return iteration_ <= last_iteration_to_fit() && samples_ < max_samples &&
               (!balanced_ || drift() > tolerance());
    }

    /// From the twist of the latest fit [m/s].
    [[nodiscard]] double drift() const { return distance_to(latest_.twist); }
    [[nodiscard]] double distance_to(const Six& other) const { return (twist - other).norm(arm_); }

    void follow(const Six& body_twist) {
        twist = body_twist;
        const Six change = model_.correction(twist, impulse);
        const double lift = glm::dot(impulse.linear + change.linear, up_);
        const bool possible = is_finite(dot(change, change)) && (lift >= 0 || wedged_);  // Soil never pulls.
        apply(possible ? change : impulse * -1.0);
    }

    /// Where the model has gone far wrong, the body is first balanced against the soil alone.
    /// @param negligible A change of speed that does not matter [m/s].
    void refit(const SoilSampler auto& evaluate, double negligible) {
        const auto counted = [&](const Six& at) { return ++samples_, evaluate(at); };
        SoilSample sample = counted(twist);
        for (int steps = 0; steps < 2 && !is_near(sample, negligible); ++steps)
            sample = newton_step(sample, counted);
        balanced_ = is_near(sample, negligible);
        const SoilSample answer = sample;
        if (!balanced_) sample.impulse = impulse;  // Or `follow` would take the next step unchecked.
        fit(stiffened(sample, latest_, arm_));
        latest_ = answer;
    }

    void fit(const SoilSample& sample) {
        latest_ = sample;
        model_ = {sample, mobility_};
        if (sample.up != Vec3(0.0)) up_ = sample.up;
        wedged_ = glm::dot(sample.impulse.linear, up_) < 0;
    }

    void apply(const Six& change) {
        impulse = impulse + change;
        twist = twist + response(change);
    }

    [[nodiscard]] bool is_near(const SoilSample& sample, double negligible) const {
        const double error = response(sample.impulse - impulse).norm(arm_);
        return error < negligible + 0.3 * response(impulse).norm(arm_);
    }

    /// The impulse that would balance the body if the soil were linear. A body that others hold first finds
    /// its load, along the normal alone. Until then friction is as wrong as that load, and would fling a
    /// light wheel aside, to a twist whose model is of no use once its joints have brought it back.
    [[nodiscard]] Six newton_change(const SoilSample& from) const {
        constexpr double found_within = 0.15;  // Of the load.
        const Six normal{up_, Vec3(0.0)};
        const double excess = dot(normal, from.impulse - impulse);
        if (!is_held_ || std::abs(excess) <= found_within * dot(normal, impulse))
            return SoilModel(from, mobility_).correction(twist, impulse);
        return normal * (excess / (1 - dot(normal, from.jacobian * normal) * dot(normal, response(normal))));
    }

    SoilSample newton_step(const SoilSample& from, const SoilSampler auto& evaluate) {
        const Six change = newton_change(from);
        const Six run = response(change);
        const auto power = [&](const SoilSample& at, double share) {
            return dot(at.impulse - impulse - change * share, run);
        };
        const double first_power = power(from, 0);
        if (!is_finite(first_power) || first_power <= 0) return from;

        SoilSample sample;
        const auto power_at = [&](double share) {
            return power(sample = evaluate(twist + run * share), share);
        };
        const double share = search_line({first_power, power_at(1)}, 10, power_at);
        apply(change * share);
        return sample;
    }

    Mat6 mobility_{};
    double arm_ = 1;
    SoilModel model_;
    SoilSample latest_;
    Vec3 up_{0.0};
    SolverStep step_;
    int samples_ = 0, iteration_ = 0, fitted_in_ = 0;
    double unnoticed_ = 0;  ///< A change of speed that calls for no iteration [m/s].
    bool is_settled_ = false;
    bool is_held_ = false;  ///< Joints or contacts have moved the body in this step.
    bool balanced_ = true;
    bool wedged_ = false;  ///< Shear on a wall drags the body down harder than pressure lifts it.
};

}  // namespace sulco::detail::jolt
