#pragma once
#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "sulco/core/detail/dense.hpp"
#include "sulco/engines/mujoco/detail/arrays.hpp"

namespace sulco::detail::in_mujoco {

/// The degrees of freedom of one kinematic tree, which MuJoCo numbers in a row.
struct DofRange {
    std::size_t first = 0, count = 0;

    [[nodiscard]] bool holds(std::size_t dof) const { return dof - first < count; }
};

/// The tree that has a degree of freedom.
[[nodiscard]] inline DofRange tree_with(const Arrays& arrays, std::size_t dof) {
    std::size_t first = dof, end = dof + 1;
    while (arrays.dof_parentid[first] >= 0) --first;
    while (end < arrays.dof_parentid.size() && arrays.dof_parentid[end] >= 0) ++end;
    return {first, end - first};
}

/// The inverse of the mass matrix, which has a block for each tree. The host turns `forces` into
/// `accelerations` with `mj_solveM`. Row k pushes the k-th degree of freedom of every tree at once.
struct InverseInertia {
    explicit InverseInertia(const Arrays& arrays) : dofs(arrays.dof_parentid.size()), place(dofs) {
        for (std::size_t dof = 0; dof < dofs; ++dof) {
            place[dof] = arrays.dof_parentid[dof] < 0 ? 0 : place[dof - 1] + 1;
            rows = std::max(rows, place[dof] + 1);
        }
        forces.resize(rows * dofs);
        accelerations.resize(rows * dofs);
        for (std::size_t dof = 0; dof < dofs; ++dof) forces[place[dof] * dofs + dof] = 1;
    }

    /// Between two degrees of freedom of the model.
    [[nodiscard]] double operator()(std::size_t a, std::size_t b) const {
        return a - place[a] == b - place[b] ? accelerations[place[a] * dofs + b] : 0;
    }
    /// A row of a tree's block.
    [[nodiscard]] Numbers row(const DofRange& tree, std::size_t index) const {
        return std::span(accelerations).subspan(index * dofs + tree.first, tree.count);
    }

    std::size_t dofs, rows = 0;
    std::vector<std::size_t> place;  ///< Of each degree of freedom in its tree.
    std::vector<double> forces, accelerations;
};

/// How MuJoCo will end a step for one tree, as a linear function of the forces on it.
///
/// With W the inverse inertia, C the inertia that active constraints add, and D the derivative by the
/// velocities that the integrator is implicit in, a further force f changes the velocities by the x of
/// `(1 + W C)(1 - dt W D) x = dt W f`. Matrices are row-major.
class TreeResponse {
public:
    explicit TreeResponse(const DofRange& its_dofs)
        : dofs(its_dofs),
          velocity(dofs.count),
          damped_(square(dofs.count)),
          impedance_(square(dofs.count)),
          matrix_(square(dofs.count)),
          row_(dofs.count) {}

    DofRange dofs;
    std::vector<double> velocity;  ///< At the end of the step, under the forces that MuJoCo now has.

    /// Once for each step.
    void read_damping(const Arrays& arrays, const Step& step, const InverseInertia& inertia) {
        using enum Integrator;
        const std::size_t n = dofs.count;
        std::ranges::fill(damped_, 0.0);
        is_damped_ = false;
        for (std::size_t k = 0; k < n; ++k) {
            damped_[k * n + k] += 1;
            const auto add = [&](std::size_t dof, double slope) {
                if (slope == 0 || !dofs.holds(dof)) return;
                is_damped_ = true;
                const Numbers column = inertia.row(dofs, k);
                for (std::size_t i = 0; i < n; ++i)
                    damped_[i * n + dof - dofs.first] -= step.dt * column[i] * slope;
            };
            if (step.integrator == implicit || step.integrator == implicit_fast) {
                arrays.velocity_derivative.for_each(dofs.first + k, inertia.dofs, add);
            } else if (step.integrator == discrete || (step.integrator == euler && step.euler_damping)) {
                add(dofs.first + k, -arrays.dof_damping[dofs.first + k]);
            }
        }
    }

    /// After each run of MuJoCo's solver.
    void read_velocity(const Arrays& arrays, const Step& step) {
        std::ranges::copy(arrays.qacc.subspan(dofs.first, dofs.count), velocity.begin());
        // The discrete integrator has the damping in its accelerations already.
        if (is_damped_ && step.integrator != Integrator::discrete) {
            matrix_ = damped_;
            static_cast<void>(solve_dense(matrix_, velocity, dofs.count));
        }
        for (std::size_t i = 0; i < dofs.count; ++i)
            velocity[i] = arrays.qvel[dofs.first + i] + step.dt * velocity[i];
    }

    /// After a run of MuJoCo's solver, before `respond`.
    void read_constraints(const Constraints& constraints, const InverseInertia& inertia) {
        const std::size_t n = dofs.count;
        impedance_ = damped_;
        for (std::size_t row = 0; row < constraints.state.size(); ++row) {
            if (constraints.state[row] != quadratic_state) continue;
            const double mass = gather_row(constraints, row, inertia);
            for (std::size_t j = 0; j < n && mass > 0; ++j) {
                matrix_[j] = 0;
                for (std::size_t k = 0; k < n; ++k) matrix_[j] += row_[k] * damped_[k * n + j];
            }
            for (std::size_t i = 0; i < n && mass > 0; ++i) {
                const double share = mass * along(inertia.row(dofs, i), row_);
                for (std::size_t j = 0; j < n; ++j) impedance_[i * n + j] += share * matrix_[j];
            }
        }
    }

    /// Finds the velocities under a further force, which itself grows by `slopes` times their change.
    /// Returns whether there are any.
    bool respond(Numbers force, Numbers slopes, const InverseInertia& inertia, double dt,
                 std::span<double> result) {
        const std::size_t n = dofs.count;
        matrix_ = impedance_;
        for (std::size_t i = 0; i < n; ++i) {
            const Numbers mobility = inertia.row(dofs, i);
            result[i] = dt * along(mobility, force);
            for (std::size_t k = 0; k < n; ++k) {
                const double share = dt * mobility[k];
                for (std::size_t j = 0; j < n; ++j) matrix_[i * n + j] -= share * slopes[k * n + j];
            }
        }
        if (!solve_dense(matrix_, result, n)) return false;
        for (std::size_t i = 0; i < n; ++i) result[i] += velocity[i];
        return is_finite(along(result, result));
    }

private:
    [[nodiscard]] static double along(Numbers a, Numbers b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    }

    /// Puts this tree's part of a constraint into `row_`. Returns the inertia behind it, which is less where
    /// another tree gives way, and 0 if this one has no part.
    double gather_row(const Constraints& constraints, std::size_t row, const InverseInertia& inertia) {
        const Rows& jacobian = constraints.jacobian;
        std::ranges::fill(row_, 0.0);
        jacobian.for_each(row, inertia.dofs, [&](std::size_t dof, double value) {
            if (dofs.holds(dof)) row_[dof - dofs.first] = value;
        });
        if (along(row_, row_) == 0) return 0;
        double mobility = 1 / constraints.inertia[row];
        jacobian.for_each(row, inertia.dofs, [&](std::size_t a, double at_a) {
            if (at_a == 0 || dofs.holds(a)) return;
            jacobian.for_each(row, inertia.dofs,
                              [&](std::size_t b, double at_b) { mobility += at_a * inertia(a, b) * at_b; });
        });
        return 1 / mobility;
    }

    std::vector<double> damped_;     ///< `1 - dt W D`
    std::vector<double> impedance_;  ///< `(1 + W C)(1 - dt W D)`
    std::vector<double> matrix_, row_;
    bool is_damped_ = false;
};

}  // namespace sulco::detail::in_mujoco
