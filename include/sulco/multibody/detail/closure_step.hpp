#pragma once
#include <algorithm>
#include <cstddef>
#include <vector>

#include "sulco/multibody/detail/iterate.hpp"
#include "sulco/multibody/detail/mechanism.hpp"

namespace sulco::detail {

/// Loops, couplings and springs through one step: the change of speed that each of their rows asks for, and
/// the forces that this took.
template <Scalar Real>
class ClosureStep {
public:
    explicit ClosureStep(std::size_t rows) : targets_(rows) {}

    /// A rigid row aims to end the step closed, on its curved path: that keeps a linkage's energy.
    /// @param matrix, impulses The tree's system, which takes the springs that are `along_chain`.
    void prepare(const Layout<Real>& layout, Mechanism<Real>& mechanism, double seconds,
                 TreeMatrix<Real>& matrix, std::vector<Real>& impulses) {
        dt_ = seconds;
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
                fold_spring(layout, spring, rows.entries(a), 1 / row.compliance, targets_[a], matrix,
                            impulses);
        }
    }

    /// By row: the change in its speed that it asks for [m/s or rad/s].
    [[nodiscard]] const std::vector<Real>& targets() const { return targets_; }

    /// The time in which the speeds close a loop's drift (Baumgarte) [s]. Any shorter, and at small steps
    /// rounding in the positions would become noise in the forces.
    [[nodiscard]] Real correction_time() const { return Real(std::max(dt_, 0.02)); }

    /// The work of the rigid rows [J]. Real loops and couplings do none, so it is an error of the step. The
    /// mechanism's speeds must be those at the step's end.
    [[nodiscard]] Real rigid_work(const Layout<Real>& layout, const Mechanism<Real>& mechanism,
                                  const Unknowns<Real>& solution) const {
        Real work = 0;
        for (std::size_t a = 0; a < mechanism.rows.rigid_count(); ++a)
            work +=
                solution.rows[a] * (mechanism.rows.rate(layout, a, mechanism.state.speeds) - targets_[a] / 2);
        return work;
    }

    /// Adds the forces of loops and springs to the trial's external forces, for the reactions.
    void add_forces(const Layout<Real>& layout, const Mechanism<Real>& mechanism,
                    Iterate<Real>& trial) const {
        const Rows<Real>& rows = mechanism.rows;
        for (std::size_t a = 0; a < rows.count(); ++a) {
            const Closure<Real>& closure = layout.closures[rows[a].closure];
            if (closure.ties_joints()) continue;
            const Real impulse =
                closure.along_chain
                    ? (targets_[a] - rows.rate(layout, a, trial.unknowns.changes)) / rows[a].compliance
                    : trial.unknowns.rows[a];
            const Vector<Real> force = rows[a].direction.linear * (impulse / Real(dt_));
            const Vector<Real> torque = rows[a].direction.angular * (impulse / Real(dt_));
            const auto& frames = mechanism.kinematics.frames;
            const bool has_length = closure.type == ClosureType::rod || closure.type == ClosureType::spring;
            const Real length = std::max(Real(closure.length) + rows[a].error, layout.reach * Real(1e-6));
            const Real lateral_stiffness = has_length && impulse < 0 ? -impulse / Real(dt_) / length : 0;
            const auto push = [&](std::size_t link, const Vector<Real>& point, Real sign) {
                const Vector<Real> lever = point - layout.links[link].centre;
                trial.external[link].add(frames[link].axes * point, force * sign, torque * sign);
                trial.external[link].lateral_stiffness += lateral_stiffness;
                trial.external[link].tension += lateral_stiffness * glm::dot(lever, lever);
            };
            push(closure.to, closure.to_point, 1);
            push(closure.from, closure.from_point, -1);
        }
    }

private:
    /// Adds a spring whose one end carries the other to the tree's own system, where it needs no row.
    static void fold_spring(const Layout<Real>& layout, const Closure<Real>& spring, const Real* entries,
                            Real viscosity, Real target, TreeMatrix<Real>& matrix,
                            std::vector<Real>& impulses) {
        for (std::size_t i = 0; i < spring.terms.size(); ++i) {
            const std::size_t k = spring.terms[i].dof;
            const Real weight = viscosity * entries[i];
            impulses[k] += weight * target;
            matrix.diagonal[k] += weight * entries[i];
            for (std::size_t j = 0; j < i; ++j) {
                const std::size_t depth = layout.dofs[spring.terms[j].dof].depth;
                lane(matrix.row(layout.dofs[k]), depth) += weight * entries[j];
                lane(matrix.column(layout.dofs[k]), depth) += weight * entries[j];
            }
        }
    }

    double dt_ = 0;
    std::vector<Real> targets_;
};

}  // namespace sulco::detail
