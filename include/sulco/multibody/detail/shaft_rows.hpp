#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/drivetrain/detail/row_solver.hpp"
#include "sulco/multibody/detail/iterate.hpp"

namespace sulco::detail {

/// A step's `ShaftRow`s. They touch few joints, so the factored system is condensed onto those, the rows are
/// solved there, and their torques are added to its solution.
template <Scalar Real>
class ShaftRows {
public:
    /// @param shape Any `Unknowns` of the right size.
    void set(const Layout<Real>& layout, const std::vector<Real>& speeds, const Unknowns<Real>& shape,
             std::span<const ShaftRow> rows) {
        solver_.set_rows(rows, [&](std::size_t joint) { return speeds[layout.dof_of_joint[joint]]; });
        dofs_.clear();
        for (const std::size_t joint : solver_.shafts()) dofs_.push_back(layout.dof_of_joint[joint]);
        if (responses_.size() < dofs_.size()) responses_.resize(dofs_.size(), shape);
    }

    /// Removes the rows, and keeps their memory.
    void clear() { dofs_.clear(); }

    /// After each factoring: finds how the system answers a unit torque on each shaft.
    void condense(const Layout<Real>& layout, LinearSystem<Real>& system, double dt) {
        for (std::size_t j = 0; j < dofs_.size(); ++j) {
            Unknowns<Real>& response = responses_[j];
            response.clear();
            response.impulses[dofs_[j]] = Real(dt);
            system.solve(layout, response);
            for (std::size_t i = 0; i < dofs_.size(); ++i)
                solver_.mobility(i, j) = response.changes[dofs_[i]];
        }
    }

    /// Adds the rows to a solution without them. False if they could not be solved.
    bool add_to(Unknowns<Real>& solution, const std::vector<Real>& speeds) {
        if (dofs_.empty()) return true;
        for (std::size_t i = 0; i < dofs_.size(); ++i)
            solver_.free_speed(i) = double(speeds[dofs_[i]]) + solution.changes[dofs_[i]];
        const bool solved = solver_.solve();
        add_responses(solution);
        return solved;
    }

    /// The same for a change to the last solution.
    void add_to_change(Unknowns<Real>& change) {
        if (dofs_.empty()) return;
        for (std::size_t i = 0; i < dofs_.size(); ++i) solver_.free_speed(i) = change.changes[dofs_[i]];
        solver_.solve_change();
        add_responses(change);
    }

    void copy_torques(Iterate<Real>& iterate) const {
        if (dofs_.empty()) return;
        iterate.row_torques.assign(solver_.row_torques().begin(), solver_.row_torques().end());
        iterate.shaft_torques.assign(solver_.shaft_torques().begin(), solver_.shaft_torques().end());
    }

    /// The shafts' degrees of freedom.
    [[nodiscard]] std::span<const std::size_t> dofs() const { return dofs_; }

private:
    void add_responses(Unknowns<Real>& unknowns) const {
        for (std::size_t j = 0; j < dofs_.size(); ++j)
            unknowns.add(responses_[j], Real(solver_.shaft_torques()[j]));
    }

    RowSolver solver_;
    std::vector<std::size_t> dofs_;
    std::vector<Unknowns<Real>> responses_;
};

}  // namespace sulco::detail
