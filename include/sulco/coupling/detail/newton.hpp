#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/line_search.hpp"
#include "sulco/coupling/detail/tolerance.hpp"

namespace sulco::detail {

/// A mechanism that carries colliders, in the middle of a step. Its trial is a guess at how the step ends.
/// It may have a single unknown, as the rig's `Carriage` does.
template <class System>
concept CoupledSystem = requires(System& system, const ColliderState& collider, double share) {
    // Makes the trial the solution with each collider's `contact` linearised about its `twist`.
    { system.solve() } -> std::same_as<Flags>;
    // Puts the trial a share of the way from the one before the latest solve to that solve's solution.
    system.blend(share);
    { system.trial_twist(collider) } -> std::same_as<Twist>;
    // The ground's answer to a collider's `pose` and `twist`. The last one asked for is the step's own.
    { system.contact(collider, Derivative::with) } -> std::same_as<Contact>;
};

/// What Newton's method keeps of one collider during a step.
struct NewtonScratch {
    Six applied;       ///< The wrench under which the mechanism moves as in the trial.
    Six before;        ///< `applied` before the latest solve.
    Six solution;      ///< `applied` in that solve's solution.
    Six twist_change;  ///< From the one to the other.
};

/// A step that takes more solves is on a jump in the force, or in a crash.
inline constexpr int usual_solves = 12;

struct NewtonReport {
    Flags flags{};
    int solves = 0;
};

enum class Convergence {
    reached,
    one_solve_away,  ///< The Jacobians can be trusted with what is left of the residual.
    not_yet,
};

/// What `run_newton` iterates on: one `Newton`, or several whose mechanisms are solved together.
template <class Problem>
concept NewtonProblem = requires(Problem& problem, double share) {
    { problem.solve() } -> std::same_as<Flags>;
    { problem.take_solution() } -> std::same_as<double>;
    { problem.probe(share, Derivative::with) } -> std::same_as<double>;
    problem.refresh_stale_jacobians();
    { problem.has_converged() } -> std::same_as<bool>;
    { problem.is_below_rounding() } -> std::same_as<bool>;
    { problem.is_negligible(share) } -> std::same_as<bool>;
};

/// Finds the motion for which the ground gives the very forces that cause it: an implicit Euler step.
///
/// It is warm started from the wrenches and Jacobians that the colliders keep from the last step, which in
/// steady motion is all that it takes. A cell's pressure is S-shaped in depth and its shear saturates, so
/// full Newton steps can cycle, and a line search cuts them back.
NewtonReport run_newton(NewtonProblem auto& problem) {
    constexpr int max_solves = 24;
    constexpr int max_probes = 12;
    NewtonReport report;
    double power_before = 0;
    const auto solve_is_finite = [&] {
        report = {problem.solve(), report.solves + 1};
        power_before = problem.take_solution();
        return !report.flags.has(Flag::not_finite);
    };

    if (!solve_is_finite()) return report;
    problem.probe(1, Derivative::without);
    if constexpr (requires { problem.extrapolate(); }) {
        // Cells that enter and leave a patch make its force ripple. One more solve takes that in, and moves
        // the colliders too little to ask the ground again.
        const Convergence convergence = problem.convergence();
        if (convergence == Convergence::one_solve_away && solve_is_finite()) problem.extrapolate();
        if (convergence != Convergence::not_yet) return report;
    } else if (problem.has_converged()) {
        return report;
    }

    problem.refresh_stale_jacobians();
    while (report.solves < max_solves) {
        if (!solve_is_finite()) return report;
        const double power_after = problem.probe(1, Derivative::with);
        if (problem.has_converged() || problem.is_below_rounding()) return report;
        if (power_after < power_before && power_before < 0) {
            // The Jacobian is indefinite here and has led against the residual, so the answer lies the other
            // way.
            problem.probe(-1, Derivative::with);
            continue;
        }
        // Back to where the residual's power changes sign, if the trial has gone far past that place.
        // Friction makes the Jacobian unsymmetric, so the power may start with either sign.
        const double sign = std::copysign(1.0, power_before);
        const double share =
            search_line({sign * power_before, sign * power_after}, max_probes,
                        [&](double at) { return sign * problem.probe(at, Derivative::with); });
        if (share < 1 &&
            (problem.has_converged() || (report.solves > usual_solves && problem.is_negligible(share))))
            return report;
    }
    report.flags |= Flag::not_converged;
    return report;
}

/// One mechanism on the ground, as a `NewtonProblem`. All its state is in the colliders and their scratch.
template <CoupledSystem System>
class Newton {
public:
    Newton(System& system, std::span<ColliderState> colliders, std::span<NewtonScratch> scratch,
           const Tolerance& tolerance, double dt)
        : system_(system), colliders_(colliders), scratch_(scratch), tolerance_(tolerance), dt_(dt) {
        SULCO_ASSERT(colliders.size() == scratch.size(), "each collider needs its scratch");
        SULCO_ASSERT(is_step(dt) && tolerance.mass >= 0, "the caller checks the step and the mass");
    }

    /// Leaves the answer as the system's trial, and in each collider's `twist` and `contact`.
    NewtonReport run() { return run_newton(*this); }

    Flags solve() { return system_.solve(); }

    /// After a solve. Returns the power of the residual that it set out to remove [W].
    double take_solution() {
        double power = 0;
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            const ColliderState& collider = colliders_[i];
            NewtonScratch& own = scratch_[i];
            own.twist_change = six(system_.trial_twist(collider)) - six(collider.twist);
            own.before = own.applied;
            own.solution = wrench_of(collider.contact) + collider.contact.derivative * own.twist_change;
            power += dot(residual(i), own.twist_change);
        }
        return power;
    }

    /// Asks the ground at a `share` of the latest solve's change. Without new Jacobians the old ones stay.
    /// Returns the residual's power along that change [W].
    double probe(double share, Derivative derivative) {
        if (share < 1) system_.blend(share);
        double power = 0;
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            ColliderState& collider = colliders_[i];
            NewtonScratch& own = scratch_[i];
            collider.twist = system_.trial_twist(collider);
            Contact found = system_.contact(collider, derivative);
            if (found.force == Vec3(0.0)) {
                found.derivative = {};
            } else if (derivative == Derivative::without) {
                found.derivative = collider.contact.derivative;
            }
            collider.contact = found;
            own.applied = share < 1 ? own.before * (1 - share) + own.solution * share : own.solution;
            power += dot(residual(i), own.twist_change);
        }
        return power;
    }

    void refresh_stale_jacobians() {
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            if (colliders_[i].contact.force != Vec3(0.0) && has_stale_jacobian(i))
                colliders_[i].contact = system_.contact(colliders_[i], Derivative::with);
        }
    }

    [[nodiscard]] bool has_converged() const { return error() <= tolerance_.force(colliders_); }

    /// `has_converged` in three grades. Only a fast mechanism, at the loosest tolerance, is ever
    /// `one_solve_away`.
    [[nodiscard]] Convergence convergence() const {
        constexpr double most = 3;  // [tolerances] One solve then leaves a fifth to a third of it.
        const double share = tolerance_.share(colliders_), tolerated = share * tolerance_.load(colliders_);
        const double size = error();
        if (size <= tolerated) return Convergence::reached;
        if (share < Tolerance::loosest || size > most * tolerated) return Convergence::not_yet;
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            if (has_stale_jacobian(i)) return Convergence::not_yet;
        }
        return Convergence::one_solve_away;
    }

    /// Takes the latest solve's forces for the ground's own.
    void extrapolate() {
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            ColliderState& collider = colliders_[i];
            collider.twist = system_.trial_twist(collider);
            collider.contact.force = scratch_[i].solution.linear;
            collider.contact.torque = scratch_[i].solution.angular;
        }
    }

    /// Whether the latest solve moved no collider by more than the terrain can tell. On very stiff ground,
    /// what is left of the residual then is noise.
    [[nodiscard]] bool is_below_rounding() const {
        for (std::size_t i = 0; i < colliders_.size(); ++i) {
            const double reach = colliders_[i].reach;
            const bool touches =
                colliders_[i].contact.force != Vec3(0.0) || scratch_[i].applied.linear != Vec3(0.0);
            if (touches && scratch_[i].twist_change.norm(reach) * dt_ > 2 * tolerance_.epsilon * reach)
                return false;
        }
        return true;
    }

    /// Where the ground's force jumps, no motion balances it, and the line search closes in on the jump. It
    /// is there once it changes the speeds by less than the tolerated force would.
    [[nodiscard]] bool is_negligible(double share) const {
        double change = 0;
        for (std::size_t i = 0; i < colliders_.size(); ++i)
            change = std::max(change, share * scratch_[i].twist_change.norm(colliders_[i].reach));
        return tolerance_.mass * change <= tolerance_.force(colliders_) * dt_;
    }

private:
    /// What the ground gives beyond what the mechanism was given.
    [[nodiscard]] Six residual(std::size_t i) const {
        return wrench_of(colliders_[i].contact) - scratch_[i].applied;
    }

    /// The residuals' sizes, summed, with each torque as a force at its collider's reach [N].
    [[nodiscard]] double error() const {
        double sum = 0;
        for (std::size_t i = 0; i < colliders_.size(); ++i) sum += residual(i).norm(1 / colliders_[i].reach);
        return sum;
    }

    /// A Jacobian from an earlier step is not trusted once the force has changed by a quarter.
    [[nodiscard]] bool has_stale_jacobian(std::size_t i) const {
        return glm::length(residual(i).linear) > glm::length(colliders_[i].contact.force) / 4;
    }

    System& system_;
    std::span<ColliderState> colliders_;
    std::span<NewtonScratch> scratch_;
    Tolerance tolerance_;
    double dt_;
};

}  // namespace sulco::detail
