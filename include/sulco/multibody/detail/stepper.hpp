#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/core/assert.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/drivetrain/detail/motor_law.hpp"
#include "sulco/multibody/detail/dynamics.hpp"
#include "sulco/multibody/detail/iterate.hpp"
#include "sulco/multibody/detail/joint_law.hpp"
#include "sulco/multibody/detail/loads.hpp"
#include "sulco/multibody/detail/mechanism.hpp"
#include "sulco/multibody/detail/shaft_rows.hpp"

namespace sulco::detail {

/// The stages of a linearly implicit Euler step, and their scratch memory.
template <Scalar Real>
class Stepper {
public:
    Stepper(const Layout<Real>& layout, const Mechanism<Real>& mechanism)
        : dynamics_(layout),
          mapper_(layout),
          unloaded_(layout),
          loaded_(layout),
          unloaded_impulses_(layout.dofs.size()),
          loaded_impulses_(layout.dofs.size()),
          targets_(mechanism.rows.capacity()),
          trial_{mechanism.unknowns, std::vector<ForceSum<Real>>(layout.links.size())},
          previous_(trial_),
          solution_(trial_) {
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) {
            const std::size_t joint = layout.dofs[k].joint;
            if (joint != no_index && JointLaw<Real>::applies_to(layout.def.joints[joint]))
                laws_.emplace_back(k, JointDef{}, MotorLaw{}, 0, 1);
        }
    }

    void prepare(const Layout<Real>& layout, Mechanism<Real>& mechanism, double dt) {
        dt_ = dt;
        const bool dissipative =
            mechanism.state.ledger.overdrawn() || mechanism.exceeds_max_turn(layout, Real(dt));
        dynamics_.prepare(layout, mechanism.kinematics, mechanism.state.links,
                          {Vector<Real>(mechanism.state.gravity), Real(dt), dissipative}, unloaded_,
                          unloaded_impulses_);
        prepare_joints(layout, mechanism.state);
        prepare_rows(layout, mechanism);
        trial_.clear();
    }

    void set_motor_law(const Layout<Real>& layout, const MultibodyState<Real>& state, std::size_t joint,
                       const MotorLaw& motor) {
        const auto law = std::ranges::find(laws_, layout.dof_of_joint[joint], &JointLaw<Real>::dof);
        SULCO_ASSERT(law != laws_.end(), "every joint with a motor has a law");
        set_law(layout, state, *law, motor);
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
        Real size = 0;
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
        std::vector<Real>& accelerations = loaded_impulses_;
        for (std::size_t k = 0; k < changes.size(); ++k) {
            accelerations[k] = changes[k] * per_second;
            state.motor_torques[k] = 0;
            state.speeds[k] += changes[k];
            if (std::abs(state.speeds[k]) < Real(1e-18)) state.speeds[k] = 0;  // Denormals are slow.
            // The bound keeps a sudden stop from being carried on into a rebound.
            state.leads[k] =
                std::clamp(changes[k] / 2, -std::abs(state.speeds[k]), std::abs(state.speeds[k]));
        }
        for (const JointLaw<Real>& law : laws_) {
            state.motor_torques[law.dof] =
                law.motor_impulse(state.speeds[law.dof], impulses[law.dof]) * per_second;
            state.holds[law.dof] = law.hold();
        }
        for (std::size_t i = 0; i < shafts_.dofs().size(); ++i)
            state.motor_torques[shafts_.dofs()[i]] += Real(trial_.shaft_torques[i]);
        add_row_forces(layout, mechanism);
        StepEnergies energies = dynamics_.record(layout, mechanism.kinematics, accelerations, trial_.external,
                                                 Real(dt_), state.links);
        energies.spurious += work_of_rigid_rows(layout, mechanism);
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
    /// The time in which the speeds close a loop's drift (Baumgarte) [s]. Any shorter, and at small steps
    /// rounding in the positions would become noise in the forces.
    [[nodiscard]] Real correction_time() const { return Real(std::max(dt_, 0.02)); }

    void prepare_joints(const Layout<Real>& layout, const MultibodyState<Real>& state) {
        for (std::size_t k = layout.links[0].end_dof; k < layout.dofs.size(); ++k) {
            const JointDef& joint = layout.def.joints[layout.dofs[k].joint];
            const double stretch = state.positions[layout.dofs[k].position] - joint.rest;
            const double viscosity = dt_ * (joint.damping + dt_ * joint.stiffness);
            unloaded_.diagonal[k] += Real(joint.armature + viscosity);
            unloaded_impulses_[k] -= Real(dt_ * joint.stiffness * stretch + viscosity * state.speeds[k]);
        }
        for (JointLaw<Real>& law : laws_) {
            const Dof& dof = layout.dofs[law.dof];
            const auto& motor = layout.def.joints[dof.joint].motor;
            const double position = state.positions[dof.position];
            set_law(layout, state, law,
                    motor ? motor_law(*motor, state.commands[dof.joint], position, dt_) : MotorLaw{});
        }
    }

    void set_law(const Layout<Real>& layout, const MultibodyState<Real>& state, JointLaw<Real>& law,
                 const MotorLaw& motor) const {
        const Dof& dof = layout.dofs[law.dof];
        law = {law.dof, layout.def.joints[dof.joint], motor, state.positions[dof.position], dt_};
        law.guess(state.holds[law.dof], state.speeds[law.dof]);
    }

    /// A rigid row aims to end the step closed, on its curved path: that keeps a linkage's energy.
    void prepare_rows(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        const Real dt = Real(dt_);
        Rows<Real>& rows = mechanism.rows;
        for (std::size_t a = 0; a < rows.count(); ++a) {
            Row<Real>& row = rows[a];
            targets_[a] = -rows.rate(layout, a, mechanism.state.speeds);
            if (a < rows.rigid_count()) {
                // Past this, a parabola says nothing about the path.
                const Real most = square(Mechanism<Real>::max_turn / dt) * layout.reach;
                const Real bend = std::clamp(row.curvature, -most, most);
                targets_[a] -= row.error / correction_time() + bend * dt / 2;
                continue;
            }
            const Closure<Real>& spring = layout.closures[row.closure];
            row.compliance = 1 / std::max(dt * (spring.damping + dt * spring.stiffness), Real(1e-25));
            targets_[a] -= dt * spring.stiffness * row.error * row.compliance;
            if (spring.along_chain)
                fold_spring(layout, spring, rows.entries(a), 1 / row.compliance, targets_[a]);
        }
    }

    void fold_spring(const Layout<Real>& layout, const Closure<Real>& spring, const Real* entries,
                     Real viscosity, Real target) {
        for (std::size_t i = 0; i < spring.terms.size(); ++i) {
            const std::size_t k = spring.terms[i].dof;
            const Real weight = viscosity * entries[i];
            unloaded_impulses_[k] += weight * target;
            unloaded_.diagonal[k] += weight * entries[i];
            for (std::size_t j = 0; j < i; ++j) {
                const std::size_t depth = layout.dofs[spring.terms[j].dof].depth;
                lane(unloaded_.row(layout.dofs[k]), depth) += weight * entries[j];
                lane(unloaded_.column(layout.dofs[k]), depth) += weight * entries[j];
            }
        }
    }

    /// An active-set method. Block pivoting revises every wrong guess at once, which is quick but can cycle.
    /// So later rounds revise only the first (Murty's rule).
    Flags solve_joint_laws(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        constexpr std::size_t block_rounds = 6;
        const Real slack =
            2 * Mechanism<Real>::tolerance * std::max(layout.reach, Real(1)) / correction_time();
        for (std::size_t round = 0;; ++round) {
            const bool solved = solve_on_pieces(layout, mechanism);
            if (round == block_rounds + 16 * laws_.size()) return Flag::not_converged;
            // Ignoring a slight conflict can leave no active set right. So later rounds ignore less, and let
            // a speed pass its corner by a little.
            const bool block = round < block_rounds;
            const Real single_rounds = block ? 0 : Real(round - block_rounds + 1);
            const bool conflict = mechanism.system.mark_conflicts(layout, slack / (1 + square(single_rounds)),
                                                                  mechanism.unknowns.impulses);
            // The speeds mean nothing until a conflict is resolved.
            if (conflict && revise_laws(mechanism, block, Real(1e30))) continue;
            if (!revise_laws(mechanism, block, block ? 0 : slack))
                return solved ? Flags() : Flags(Flag::not_converged);
        }
    }

    bool revise_laws(const Mechanism<Real>& mechanism, bool all, Real margin) {
        const auto& [changes, impulses, rows] = mechanism.unknowns;
        bool revised = false;
        for (JointLaw<Real>& law : laws_) {
            revised |=
                law.revise(mechanism.state.speeds[law.dof] + changes[law.dof], impulses[law.dof], margin);
            if (revised && !all) break;
        }
        return revised;
    }

    /// False if the shaft rows could not be solved.
    bool solve_on_pieces(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
        LinearSystem<Real>& system = mechanism.system;
        Unknowns<Real>& unknowns = mechanism.unknowns;
        system.matrix = loaded_;
        std::fill(system.held.begin(), system.held.end(), 0);
        unknowns.impulses = loaded_impulses_;
        unknowns.rows = targets_;
        for (const JointLaw<Real>& law : laws_) {
            const Real speed = mechanism.state.speeds[law.dof];
            system.held[law.dof] = law.held();
            system.matrix.diagonal[law.dof] += law.slope();
            unknowns.changes[law.dof] = law.held_speed() - speed;
            if (!law.held()) unknowns.impulses[law.dof] += law.impulse(speed);
        }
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

    /// Real loops and couplings do none, so this is an error of the step. The speeds are those at its end.
    [[nodiscard]] Real work_of_rigid_rows(const Layout<Real>& layout,
                                          const Mechanism<Real>& mechanism) const {
        Real work = 0;
        for (std::size_t a = 0; a < mechanism.rows.rigid_count(); ++a)
            work += trial_.unknowns.rows[a] *
                    (mechanism.rows.rate(layout, a, mechanism.state.speeds) - targets_[a] / 2);
        return work;
    }

    /// Adds the forces of loops and springs to the trial's external forces, for the reactions.
    void add_row_forces(const Layout<Real>& layout, const Mechanism<Real>& mechanism) {
        const Rows<Real>& rows = mechanism.rows;
        for (std::size_t a = 0; a < rows.count(); ++a) {
            const Closure<Real>& closure = layout.closures[rows[a].closure];
            if (closure.ties_joints()) continue;
            const Real impulse =
                closure.along_chain
                    ? (targets_[a] - rows.rate(layout, a, trial_.unknowns.changes)) / rows[a].compliance
                    : trial_.unknowns.rows[a];
            const Vector<Real> force = rows[a].direction.linear * (impulse / Real(dt_));
            const Vector<Real> torque = rows[a].direction.angular * (impulse / Real(dt_));
            const auto& frames = mechanism.kinematics.frames;
            const bool has_length = closure.type == ClosureType::rod || closure.type == ClosureType::spring;
            const Real length = std::max(Real(closure.length) + rows[a].error, layout.reach * Real(1e-6));
            const Real lateral_stiffness = has_length && impulse < 0 ? -impulse / Real(dt_) / length : 0;
            const auto push = [&](std::size_t link, const Vector<Real>& point, Real sign) {
                const Vector<Real> lever = point - layout.links[link].centre;
                trial_.external[link].add(frames[link].axes * point, force * sign, torque * sign);
                trial_.external[link].lateral_stiffness += lateral_stiffness;
                trial_.external[link].tension += lateral_stiffness * glm::dot(lever, lever);
            };
            push(closure.to, closure.to_point, 1);
            push(closure.from, closure.from_point, -1);
        }
    }

    double dt_ = 0;
    Dynamics<Real> dynamics_;
    LoadMapper<Real> mapper_;
    std::vector<JointLaw<Real>> laws_;
    ShaftRows<Real> shafts_;
    TreeMatrix<Real> unloaded_;
    TreeMatrix<Real> loaded_;
    std::vector<Real> unloaded_impulses_;
    std::vector<Real> loaded_impulses_;
    std::vector<Real> targets_;  ///< By row: the change in its speed that it asks for.
    Iterate<Real> trial_;
    Iterate<Real> previous_;
    Iterate<Real> solution_;  ///< Kept only once the trial has been blended away from it.
    bool blended_ = false;
};

}  // namespace sulco::detail
