#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/multibody/detail/kinematics.hpp"

namespace sulco::detail {

/// One distance or angle that a closure cares about, linearised.
template <Scalar Real>
struct Row {
    std::size_t closure = 0;
    std::size_t entries = 0;  ///< Where its derivatives start: one for each of the closure's terms.
    Spatial<Real> direction;  ///< The wrench on `to` from one unit of its force.
    Real error = 0;           ///< [m or rad]
    Real curvature = 0;       ///< The error's second derivative while no joint changes speed.
    Real compliance = 0;      ///< Speed that it gives way by, for each unit of impulse.
};

/// The rows of every closure, at one pose. Those of springs `along_chain` come after all others.
template <Scalar Real>
class Rows {
public:
    explicit Rows(const Layout<Real>& layout) {
        std::size_t rows = 0;
        std::size_t entries = 0;
        for (const Closure<Real>& closure : layout.closures) {
            rows += closure.most_rows();
            entries += closure.most_rows() * closure.terms.size();
        }
        rows_ = std::vector<Row<Real>>(rows);
        entries_ = std::vector<Real>(entries);
    }

    void update(const Layout<Real>& layout, const Kinematics<Real>& kinematics,
                const std::vector<double>& positions) {
        count_ = used_entries_ = 0;
        gap_ = worst_error_ = 0;
        for (const bool along_chain : {false, true}) {
            solved_count_ = count_;
            for (std::size_t c = 0; c < layout.closures.size(); ++c) {
                const Closure<Real>& closure = layout.closures[c];
                if (closure.along_chain != along_chain) continue;
                if (closure.ties_joints()) {
                    add_coupling(layout, c, positions);
                } else {
                    add_span(layout, c, kinematics);
                }
                if (closure.is_rigid()) rigid_count_ = count_;
            }
        }
    }

    [[nodiscard]] std::size_t capacity() const { return rows_.size(); }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t rigid_count() const { return rigid_count_; }    ///< Loops and couplings.
    [[nodiscard]] std::size_t solved_count() const { return solved_count_; }  ///< All but `along_chain`.
    [[nodiscard]] Row<Real>& operator[](std::size_t index) { return rows_[index]; }
    [[nodiscard]] const Row<Real>& operator[](std::size_t index) const { return rows_[index]; }
    [[nodiscard]] const Real* entries(std::size_t index) const {
        return entries_.data() + rows_[index].entries;
    }

    /// The widest opening of any loop [m].
    [[nodiscard]] Real gap() const { return gap_; }

    /// The largest error that joints could mend: angles as they are, distances as shares of the reach.
    [[nodiscard]] Real worst_error() const { return worst_error_; }

    /// How fast a row's error grows.
    [[nodiscard]] Real rate(const Layout<Real>& layout, std::size_t index,
                            const std::vector<Real>& speeds) const {
        const Real* entry = entries(index);
        Real sum = 0;
        for (const Term& term : layout.closures[rows_[index].closure].terms)
            sum += *entry++ * speeds[term.dof];
        return sum;
    }

    /// The closure that is furthest from closed, and by how much, counting what no joint can mend.
    struct Opening {
        std::size_t closure = 0;
        Real error = 0;
    };
    [[nodiscard]] Opening widest_opening() const { return widest_; }

private:
    void note_opening(std::size_t closure, Real error) {
        if (closure == 0 || std::abs(error) > widest_.error) widest_ = {closure, std::abs(error)};
    }

    void add_coupling(const Layout<Real>& layout, std::size_t index, const std::vector<double>& positions) {
        const Closure<Real>& closure = layout.closures[index];
        Row<Real>& row = rows_[count_++] = {.closure = index, .entries = used_entries_, .direction = {}};
        double error = -closure.length;
        for (const Term& term : closure.terms) {
            error += term.ratio * positions[layout.dofs[term.dof].position];
            entries_[used_entries_++] = Real(term.ratio);
        }
        row.error = Real(error);
        if (!closure.is_rigid()) return;
        worst_error_ = std::max(worst_error_, std::abs(row.error));
        note_opening(index, row.error);
    }

    void add_span(const Layout<Real>& layout, std::size_t index, const Kinematics<Real>& kinematics) {
        const Closure<Real>& closure = layout.closures[index];
        const Frame<Real>& from = kinematics.frames[closure.from];
        const Frame<Real>& to = kinematics.frames[closure.to];
        const Vector<Real> from_arm = from.axes * closure.from_point;
        const Vector<Real> to_arm = to.axes * closure.to_point;
        const Vector<Real> span = (to.origin - from.origin) + (to_arm - from_arm);
        const Vector<Real> zero(0);
        Spatial<Real> bias = to.bias_at(to_arm);
        bias.add(from.bias_at(from_arm), -1);
        const auto add = [&](const Spatial<Real>& direction, Real error, Real scale) {
            add_row(closure, kinematics, to.origin + to_arm,
                    {index, used_entries_, direction, error, dot(direction, bias)}, scale);
        };

        Real opening = glm::length(span);
        if (closure.type == ClosureType::rod || closure.type == ClosureType::spring) {
            const Real length = std::max(opening, layout.reach * Real(1e-9));
            const Vector<Real> along = span / length;
            const Vector<Real> across =
                glm::cross(along, to.velocity.at(to_arm).linear - from.velocity.at(from_arm).linear);
            bias.linear += along * (glm::dot(across, across) / length);
            opening -= Real(closure.length);
            add({along, zero}, opening, layout.reach);
        } else {
            const Matrix<Real> directions = from.axes * closure.directions;
            for (int i = 0; i < 3; ++i)
                add({directions[i], zero}, glm::dot(directions[i], span), layout.reach);
            if (closure.type == ClosureType::hinge) {
                const Vector<Real> tilt = glm::cross(directions[2], to.axes * closure.to_axis);
                bias.angular -= glm::cross(from.spin, to.spin);
                for (int i = 0; i < 2; ++i) add({zero, directions[i]}, glm::dot(directions[i], tilt), 1);
            }
        }
        if (closure.type == ClosureType::spring) return;
        gap_ = std::max(gap_, std::abs(opening));
        note_opening(index, opening);
    }

    /// Leaves out a rigid row that no joint can change, such as the one across a planar loop.
    void add_row(const Closure<Real>& closure, const Kinematics<Real>& kinematics, const Vector<Real>& point,
                 const Row<Real>& row, Real scale) {
        constexpr Real negligible = Real(2e-5);  // Files give a right angle as 1.5708.
        Real* entry = entries_.data() + row.entries;
        Real largest = 0;
        for (const Term& term : closure.terms) {
            *entry = Real(term.ratio) * dot(row.direction, kinematics.axes[term.dof].at(point));
            largest = std::max(largest, std::abs(*entry++));
        }
        if (closure.type != ClosureType::spring) {
            if (largest < negligible * scale) return;
            worst_error_ = std::max(worst_error_, std::abs(row.error) / scale);
        }
        rows_[count_++] = row;
        used_entries_ += closure.terms.size();
    }

    std::vector<Row<Real>> rows_;
    std::vector<Real> entries_;
    std::size_t count_ = 0;
    std::size_t rigid_count_ = 0;
    std::size_t solved_count_ = 0;
    std::size_t used_entries_ = 0;
    Real gap_ = 0;
    Real worst_error_ = 0;
    Opening widest_;
};

}  // namespace sulco::detail
