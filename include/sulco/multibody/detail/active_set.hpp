#pragma once
#include <algorithm>
#include <cstddef>
#include <vector>

#include "sulco/core/assert.hpp"
#include "sulco/drivetrain/detail/motor_law.hpp"
#include "sulco/multibody/detail/joint_law.hpp"
#include "sulco/multibody/detail/linear_system.hpp"

namespace sulco::detail {

/// The `JointLaw` of each joint that has a motor, friction or limits, with the piece that it is taken to be
/// on.
template <Scalar Real>
class ActiveSet {
public:
    explicit ActiveSet(const Layout<Real>& layout) {
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) {
            const std::size_t joint = layout.dofs[k].joint;
            if (joint != no_index && JointLaw<Real>::applies_to(layout.def.joints[joint]))
                laws_.emplace_back(k, JointDef{}, MotorLaw{}, 0, 1);
        }
    }

    [[nodiscard]] std::size_t size() const { return laws_.size(); }

    /// Sets each law from its motor's command, and warm starts it on the piece of the last step.
    void prepare(const Layout<Real>& layout, const MultibodyState<Real>& state, double dt) {
        for (JointLaw<Real>& law : laws_) {
            const Dof& dof = layout.dofs[law.dof];
            const auto& motor = layout.def.joints[dof.joint].motor;
            const double position = state.positions[dof.position];
            set(layout, state, law,
                motor ? motor_law(*motor, state.commands[dof.joint], position, dt) : MotorLaw{}, dt);
        }
    }

    /// In place of the law that `prepare` took from the joint's command.
    void set_motor_law(const Layout<Real>& layout, const MultibodyState<Real>& state, std::size_t joint,
                       const MotorLaw& motor, double dt) {
        const auto law = std::ranges::find(laws_, layout.dof_of_joint[joint], &JointLaw<Real>::dof);
        SULCO_ASSERT(law != laws_.end(), "every joint with a motor has a law");
        set(layout, state, *law, motor, dt);
    }

    /// Adds the present pieces to a system that is yet to be factored, and to its right-hand side.
    void impose(const std::vector<Real>& speeds, LinearSystem<Real>& system, Unknowns<Real>& unknowns) const {
        std::fill(system.held.begin(), system.held.end(), 0);
        for (const JointLaw<Real>& law : laws_) {
            const Real speed = speeds[law.dof];
            system.held[law.dof] = law.held();
            system.matrix.diagonal[law.dof] += law.slope();
            unknowns.changes[law.dof] = law.held_speed() - speed;
            if (!law.held()) unknowns.impulses[law.dof] += law.impulse(speed);
        }
    }

    /// Moves `all` the laws that a solution contradicts on to their next piece, or else only the first. False
    /// if there is none.
    /// @param margin By which a speed may pass the end of its piece [rad/s].
    bool revise(const std::vector<Real>& speeds, const Unknowns<Real>& solution, bool all, Real margin) {
        bool revised = false;
        for (JointLaw<Real>& law : laws_) {
            revised |=
                law.revise(speeds[law.dof] + solution.changes[law.dof], solution.impulses[law.dof], margin);
            if (revised && !all) break;
        }
        return revised;
    }

    /// Writes the motors' torques and the next warm start into a state whose speeds end the step.
    void record(const std::vector<Real>& impulses, Real per_second, MultibodyState<Real>& state) const {
        for (const JointLaw<Real>& law : laws_) {
            state.motor_torques[law.dof] =
                law.motor_impulse(state.speeds[law.dof], impulses[law.dof]) * per_second;
            state.holds[law.dof] = law.hold();
        }
    }

private:
    static void set(const Layout<Real>& layout, const MultibodyState<Real>& state, JointLaw<Real>& law,
                    const MotorLaw& motor, double dt) {
        const Dof& dof = layout.dofs[law.dof];
        law = {law.dof, layout.def.joints[dof.joint], motor, state.positions[dof.position], dt};
        law.guess(state.holds[law.dof], state.speeds[law.dof]);
    }

    std::vector<JointLaw<Real>> laws_;
};

}  // namespace sulco::detail
