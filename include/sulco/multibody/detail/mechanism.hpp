#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "sulco/multibody/detail/kinematics.hpp"
#include "sulco/multibody/detail/linear_system.hpp"
#include "sulco/multibody/detail/rows.hpp"

namespace sulco::detail {

/// A state with all that follows from it, and the means to keep its loops closed.
template <Scalar Real>
struct Mechanism {
    /// A loop counts as closed within this share of the reach, and a coupling within this many radians.
    static constexpr Real tolerance = sizeof(Real) == sizeof(float) ? Real(4e-6) : Real(1e-8);

    /// The turn in one step up to which centrifugal forces can be predicted [rad].
    static constexpr Real max_turn = Real(0.3);

    MultibodyState<Real> state;
    Kinematics<Real> kinematics;
    Rows<Real> rows;
    LinearSystem<Real> system;
    Unknowns<Real> unknowns;

    Mechanism(const Layout<Real>& layout, MultibodyState<Real> start)
        : state(std::move(start)),
          kinematics(layout),
          rows(layout),
          system(layout),
          unknowns{state.speeds, state.speeds, std::vector<Real>(rows.capacity())} {
        refresh(layout);
    }

    /// To be called whenever a position or a speed has changed.
    void refresh(const Layout<Real>& layout) {
        kinematics.place(layout, state);
        kinematics.set_moving(layout, state);
        rows.update(layout, kinematics, state.positions);
    }

    /// `refresh` after a change by hand. It also drops what the last step would have predicted for the next.
    void restart(const Layout<Real>& layout) {
        std::fill(state.leads.begin(), state.leads.end(), Real(0));
        state.ledger = {};
        refresh(layout);
        for (std::size_t i = 0; i < state.links.size(); ++i) {
            const Frame<Real>& frame = kinematics.frames[i];
            state.links[i].last_velocity = frame.velocity.at(frame.axes * layout.links[i].centre);
        }
    }

    /// Whether any link or rod is about to turn by more than `max_turn`.
    [[nodiscard]] bool exceeds_max_turn(const Layout<Real>& layout, Real dt) const {
        Real most = 0;  // [rad²/s²]
        for (const Frame<Real>& frame : kinematics.frames)
            most = std::max(most, glm::dot(frame.spin, frame.spin));
        for (std::size_t a = 0; a < rows.rigid_count(); ++a) {
            const Closure<Real>& closure = layout.closures[rows[a].closure];
            if (closure.type == ClosureType::rod)
                most = std::max(most, rows[a].curvature / Real(closure.length));
        }
        return most * dt * dt > square(max_turn);
    }

    /// Newton's method on the positions, moving least in the norm of the matrix that `system` has factored.
    /// After a step, that is the step's own, so held joints and stiff contacts hardly move. False if
    /// something is left open.
    bool close_loops(const Layout<Real>& layout, int attempts) {
        constexpr Real longest_move = Real(0.3);  // [rad] Any further could jump to another way of closing.
        for (; rows.worst_error() > tolerance; --attempts) {
            if (attempts == 0) return false;
            solve_rigid_rows(layout, [&](std::size_t a) { return -rows[a].error; });
            Real move = 0;
            for (const Real change : unknowns.changes) move = std::max(move, std::abs(change));
            if (move < tolerance / 1000) return false;  // The joints that could mend it are held.
            advance(layout, state, unknowns.changes, std::min(Real(1), longest_move / move));
            refresh(layout);
        }
        return true;
    }

    /// Closes loops and couplings, in position and speed, by moving only their own joints and not those from
    /// `first_kept` to before `end_kept`. False if that cannot be done within the limits.
    bool assemble(const Layout<Real>& layout, std::size_t first_kept, std::size_t end_kept) {
        std::fill(system.matrix.diagonal.begin(), system.matrix.diagonal.end(), Real(1));
        system.matrix.clear_off_diagonal();
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) system.held[k] = k >= first_kept && k < end_kept;
        bool closed = true;
        do {
            system.factor_tree(layout);
            refresh(layout);
            closed = close_loops(layout, 50);
        } while (closed && stop_at_limits(layout));

        solve_rigid_rows(layout, [&](std::size_t a) { return -rows.rate(layout, a, state.speeds); });
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) state.speeds[k] += unknowns.changes[k];
        restart(layout);
        return closed;
    }

    /// Takes a hinge or slide to a position in short moves, so that loops keep the way they are closed.
    bool move_dof(const Layout<Real>& layout, std::size_t dof, double position, Real speed) {
        double& present = state.positions[layout.dofs[dof].position];
        const double distance = position - present;
        const int moves = rows.rigid_count() == 0 ? 0 : int(std::min(std::abs(distance) * 10, 100.0));
        for (int left = moves; left >= 0; --left) {
            present = position - distance * left / (moves + 1);
            state.speeds[dof] = speed;
            if (!assemble(layout, dof, dof + 1)) return false;
        }
        return true;
    }

    /// Sets the `count` degrees of freedom from `first`: a ball, after three slides if there are six.
    bool move_ball(const Layout<Real>& layout, std::size_t first, std::size_t count, const Pose& pose,
                   const Twist& twist) {
        const std::size_t ball = first + count - 3;
        set_ball_rotation(&state.positions[layout.dofs[ball].position], pose.rotation);
        for (std::size_t i = 0; i < 3; ++i) {
            state.speeds[ball + i] = Real(twist.angular[int(i)]);
            if (count == 3) continue;
            state.positions[layout.dofs[first + i].position] = pose.position[int(i)];
            state.speeds[first + i] = Real(twist.linear[int(i)]);
        }
        return assemble(layout, first, first + count);
    }

private:
    void solve_rigid_rows(const Layout<Real>& layout, auto&& change_of_row) {
        unknowns.clear();
        for (std::size_t a = 0; a < rows.rigid_count(); ++a) unknowns.rows[a] = change_of_row(a);
        system.factor_rows(layout, rows, rows.rigid_count());
        system.solve(layout, unknowns);
    }

    /// Puts joints that are past a limit on it, and holds them there. False if there was none.
    bool stop_at_limits(const Layout<Real>& layout) {
        bool stopped = false;
        for (std::size_t j = 0; j < layout.def.joints.size(); ++j) {
            const auto& limits = layout.def.joints[j].limits;
            const std::size_t k = layout.dof_of_joint[j];
            if (!limits || system.held[k] != 0) continue;
            double& position = state.positions[layout.dofs[k].position];
            const double allowed = std::clamp(position, limits->lower, limits->upper);
            if (!(std::abs(position - allowed) > tolerance)) continue;
            position = allowed;
            system.held[k] = 1;
            stopped = true;
        }
        return stopped;
    }
};

}  // namespace sulco::detail
