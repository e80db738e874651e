#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/core/flags.hpp"
#include "sulco/multibody/detail/active_set.hpp"
#include "sulco/multibody/detail/closure_step.hpp"
#include "sulco/multibody/detail/dynamics.hpp"
#include "sulco/multibody/detail/iterate.hpp"
#include "sulco/multibody/detail/loads.hpp"
#include "sulco/multibody/detail/mechanism.hpp"
#include "sulco/multibody/detail/shaft_rows.hpp"

namespace sulco::detail {

/// The stages of a linearly implicit Euler step, and their scratch memory. `Multibody` documents them, under
/// the same names.
template <Scalar Real>
class Stepper {
public:
    Stepper(const Layout<Real>& layout, const Mechanism<Real>& mechanism)
        : dynamics_(layout),
          mapper_(layout),
          active_set_(layout),
          closures_(mechanism.rows.capacity()),
          unloaded_(layout),
          loaded_(layout),
          unloaded_impulses_(layout.dofs.size()),
          loaded_impulses_(layout.dofs.size()),

          trial_{mechanism.unknowns, std::vector<ForceSum<Real>>(layout.links.size())},
          previous_(trial_),
          solution_(trial_) {}

    void prepare(const Layout<Real>& layout, Mechanism<Real>& mechanism, double dt) {
        dt_ = dt;
        const bool dissipative =
            mechanism.state.ledger.overdrawn() || mechanism.exceeds_max_turn(layout, Real(dt));
        dynamics_.prepare(layout, mechanism.kinematics, mechanism.state.links,
                          {Vector<Real>(mechanism.state.gravity), Real(dt), dissipative}, unloaded_,
                          unloaded_impulses_);
        add_joint_springs(layout, mechanism.state);
        active_set_.prepare(layout, mechanism.state, dt);
        closures_.prepare(layout, mechanism, dt, unloaded_, unloaded_impulses_);
        trial_.clear();
    }

    void set_motor_law(const Layout<Real>& layout, const MultibodyState<Real>& state, std::size_t joint,
                       const MotorLaw& motor) {
        active_set_.set_motor_law(layout, state, joint, motor, dt_);
    }

    void set_shaft_rows(const Layout<Real>& layout, const Mechanism<Real>& mechanism,
                        std::span<const ShaftRow> rows) {
        shafts_.set(layout, mechanism.state.speeds, mechanism.unknowns, rows);
        for (Iterate<Real>* iterate : {&trial_, &previous_, &solution_}) {
            iterate->row_torques.assign(rows.size(), 0);
            iterate->shaft_torques.assign(shafts_.dofs().size(), 0);
        }
    }

    void clear_shaft_rows() { shafts_.clear(); }
    [[nodiscard]] std::span<const double> row_torques() const { return trial_.row_torques; }

    [[nodiscard]] Spatial<Real> trial_twist(const Layout<Real>& layout, const Kinematics<Real>& kinematics,
                                            const BodyPoint<Real>& site) const {
        return site.twist(layout, kinematics, trial_.unknowns.changes, Real(dt_));
    }

    Flags solve(const Layout<Real>& layout, Mechanism<Real>& mechanism, std::span<const StiffLoad> loads) {
        previous_ = trial_;
        return solve_again(layout, mechanism, loads);
    }

    Flags solve_again(const Layout<Real>& layout, Mechanism<Real>& mechanism,
                      std::span<const StiffLoad> loads) {
        const Kinematics<Real>& kinematics = mechanism.kinematics;
        loaded_ = unloaded_;
        loaded_impulses_ = unloaded_impulses_;
        for (const StiffLoad& load : loads)
            mapper_.add(layout, kinematics, load, Real(dt_), loaded_, loaded_impulses_);
        Flags flags = solve_joint_laws(layout, mechanism);

        trial_.unknowns = mechanism.unknowns;
        shafts_.copy_torques(trial_);
        std::fill(trial_.external.begin(), trial_.external.end(), ForceSum<Real>{});
        Real size = 0;  // It only has to show whether any of its terms is not finite.
        for (const StiffLoad& load : loads) {
            const BodyPoint<Real> site(layout, kinematics, load.body, load.point);
            const Spatial<Real> wrench = wrench_at(load, trial_twist(layout, kinematics, site));
            trial_.external[site.link].add(site.arm, wrench.linear, wrench.angular);
            size += dot(wrench, wrench);
        }
        blended_ = false;
        for (const Real change : trial_.unknowns.changes) size += square(change);
        if (!is_finite(size)) flags |= Flag::not_finite;
        return flags;
    }

    void blend(Real share) {
        if (!blended_) solution_ = trial_;
        blended_ = true;
        trial_.blend(previous_, solution_, share);
    }

    [[nodiscard]] Real sensitivity(const Layout<Real>& layout, Mechanism<Real>& mechanism,
                                   std::span<const StiffLoad> loads) {
        const Kinematics<Real>& kinematics = mechanism.kinematics;
        auto& [changes, impulses, rows] = mechanism.unknowns;
        mechanism.unknowns.clear();
        for (const StiffLoad& load : loads) {
            const BodyPoint<Real> site(layout, kinematics, load.body, load.point);
            const Spatial<Real> impulse{Vector<Real>(load.wrench.force * dt_),
                                        Vector<Real>(load.wrench.torque * dt_)};
            for (const std::size_t k : layout.supporting_dofs(site.link))
                impulses[k] += dot(kinematics.axes[k].at(site.point), impulse);
        }
        solve_change(layout, mechanism);
        Real fastest = 0;
        for (const StiffLoad& load : loads) {
            const BodyPoint<Real> site(layout, kinematics, load.body, load.point);
            const Real speed = glm::length(
                kinematics.motion_at(site.point, layout.supporting_dofs(site.link), changes).linear);
            fastest = std::max(fastest, is_finite(speed) ? speed : Real(1e30));
        }
        return fastest;
    }

    void mobility(const Layout<Real>& layout, Mechanism<Real>& mechanism, std::span<const StiffLoad> points,
                  std::span<Mat6> blocks) {
        const Kinematics<Real>& kinematics = mechanism.kinematics;
        Unknowns<Real>& unknowns = mechanism.unknowns;
        for (std::size_t j = 0; j < points.size(); ++j) {
            const BodyPoint<Real> pushed(layout, kinematics, points[j].body, points[j].point);
            for (std::size_t column = 0; column < 6; ++column) {
                unknowns.clear();
                for (const std::size_t k : layout.supporting_dofs(pushed.link))
                    unknowns.impulses[k] = kinematics.axes[k].at(pushed.point)[column] * Real(dt_);
                solve_change(layout, mechanism);
                for (std::size_t i = 0; i < points.size(); ++i) {
                    const BodyPoint<Real> site(layout, kinematics, points[i].body, points[i].point);
                    const Spatial<Real> change =
                        kinematics.motion_at(site.point, layout.supporting_dofs(site.link), unknowns.changes);
                    for (std::size_t row = 0; row < 6; ++row)
                        blocks[i * points.size() + j][row][column] = change[row];
                }
            }
        }
    }

    /// Accepts the trial. After `not_finite` the state is spoilt, and the caller restores it.
    Flags integrate(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        MultibodyState<Real>& state = mechanism.state;
        const auto& [changes, impulses, rows] = trial_.unknowns;
        const Real per_second = Real(1 / dt_);
        std::vector<Real>& accelerations = loaded_impulses_;  // No solve is left to need that memory.
        for (std::size_t k = 0; k < changes.size(); ++k) {
            accelerations[k] = changes[k] * per_second;
            state.motor_torques[k] = 0;
            state.speeds[k] += changes[k];
            if (std::abs(state.speeds[k]) < Real(1e-18)) state.speeds[k] = 0;  // Denormals are slow.
            // The bound keeps a sudden stop from being carried on into a rebound.
            state.leads[k] =
                std::clamp(changes[k] / 2, -std::abs(state.speeds[k]), std::abs(state.speeds[k]));
        }
        active_set_.record(impulses, per_second, state);
        for (std::size_t i = 0; i < shafts_.dofs().size(); ++i)
            state.motor_torques[shafts_.dofs()[i]] += Real(trial_.shaft_torques[i]);
        closures_.add_forces(layout, mechanism, trial_);
        StepEnergies energies = dynamics_.record(layout, mechanism.kinematics, accelerations, trial_.external,
                                                 Real(dt_), state.links);
        energies.spurious += closures_.rigid_work(layout, mechanism, trial_.unknowns);
        state.ledger.enter(energies, dt_);

        advance(layout, state, state.speeds, dt_);
        mechanism.refresh(layout);
        mechanism.close_loops(layout, 8);
        Real size = dot(state.links[0].reaction, state.links[0].reaction) + mechanism.rows.gap() +
                    Real(state.ledger.credit);
        for (const Frame<Real>& frame : mechanism.kinematics.frames)
            size += dot(frame.bias, frame.velocity) + frame.rotation.w;
        if (!is_finite(size) || !is_sound(state.root)) return Flag::not_finite;
        return mechanism.rows.worst_error() > Real(1e-4) ? Flags(Flag::not_converged) : Flags();
    }

private:
    /// Each joint's own spring, damper and armature, all implicit.
    void add_joint_springs(const Layout<Real>& layout, const MultibodyState<Real>& state) {
        for (std::size_t k = layout.links[0].end_dof; k < layout.dofs.size(); ++k) {
            const JointDef& joint = layout.def.joints[layout.dofs[k].joint];
            const double stretch = state.positions[layout.dofs[k].position] - joint.rest;
            const double viscosity = dt_ * (joint.damping + dt_ * joint.stiffness);
            unloaded_.diagonal[k] += Real(joint.armature + viscosity);
            unloaded_impulses_[k] -= Real(dt_ * joint.stiffness * stretch + viscosity * state.speeds[k]);
        }
    }

    /// An active-set method. Block pivoting revises every wrong guess at once, which is quick but can cycle.
    /// So later rounds revise only the first (Murty's rule).
    Flags solve_joint_laws(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        constexpr std::size_t block_rounds = 6;
        const Real slack =
            2 * Mechanism<Real>::tolerance * std::max(layout.reach, Real(1)) / closures_.correction_time();
        const auto revise = [&](bool all, Real margin) {
            return active_set_.revise(mechanism.state.speeds, mechanism.unknowns, all, margin);
        };
        for (std::size_t round = 0;; ++round) {
            const bool solved = solve_on_pieces(layout, mechanism);
            if (round == block_rounds + 16 * active_set_.size()) return Flag::not_converged;
            // Ignoring a slight conflict can leave no active set right. So later rounds ignore less, and let
            // a speed pass its corner by a little.
            const bool block = round < block_rounds;
            const Real single_rounds = block ? 0 : Real(round - block_rounds + 1);
            const bool conflict = mechanism.system.mark_conflicts(layout, slack / (1 + square(single_rounds)),
                                                                  mechanism.unknowns.impulses);
            // The speeds mean nothing until a conflict is resolved.
            if (conflict && revise(block, Real(1e30))) continue;
            if (!revise(block, block ? 0 : slack)) return solved ? Flags() : Flags(Flag::not_converged);
        }
    }

    /// One linear solve, with the active set as it stands. False if the shaft rows could not be solved.
    bool solve_on_pieces(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        LinearSystem<Real>& system = mechanism.system;
        Unknowns<Real>& unknowns = mechanism.unknowns;
        system.matrix = loaded_;
        unknowns.impulses = loaded_impulses_;
        unknowns.rows = closures_.targets();
        active_set_.impose(mechanism.state.speeds, system, unknowns);
        system.factor_tree(layout);
        system.factor_rows(layout, mechanism.rows, mechanism.rows.solved_count());
        shafts_.condense(layout, system, dt_);
        system.solve(layout, unknowns);
        return shafts_.add_to(unknowns, mechanism.state.speeds);
    }

    /// Turns further impulses in the mechanism's unknowns into what they would change in the last solution.
    void solve_change(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        mechanism.system.solve(layout, mechanism.unknowns);
        shafts_.add_to_change(mechanism.unknowns);
    }

    double dt_ = 0;
    Dynamics<Real> dynamics_;
    LoadMapper<Real> mapper_;
    ActiveSet<Real> active_set_;
    ClosureStep<Real> closures_;
    ShaftRows<Real> shafts_;
    TreeMatrix<Real> unloaded_;            ///< The prepared step's matrix, before any `StiffLoad`.
    TreeMatrix<Real> loaded_;              ///< With those of the latest solve.
    std::vector<Real> unloaded_impulses_;  ///< Their right-hand sides.
    std::vector<Real> loaded_impulses_;
    Iterate<Real> trial_;
    Iterate<Real> previous_;  ///< The trial before the latest solve.
    Iterate<Real> solution_;  ///< Kept only once the trial has been blended away from it.
    bool blended_ = false;
};

}  // namespace sulco::detail
