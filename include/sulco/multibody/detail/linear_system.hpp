#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "sulco/multibody/detail/rows.hpp"
#include "sulco/multibody/detail/schur.hpp"
#include "sulco/multibody/detail/tree_matrix.hpp"

namespace sulco::detail {

/// The right-hand side of a `LinearSystem`, which solving turns into the answer.
template <Scalar Real>
struct Unknowns {
    std::vector<Real> changes;   ///< Of speed, by degree of freedom. Given for those that are held.
    std::vector<Real> impulses;  ///< Given: those that act. Found, for those that are held: what that took.
    std::vector<Real> rows;      ///< Given: the change of speed that each row needs. Found: its impulse.

    void clear() {
        for (auto* numbers : {&changes, &impulses, &rows})
            std::fill(numbers->begin(), numbers->end(), Real(0));
    }

    void add(const Unknowns& other, Real share) {
        for (const auto part : {&Unknowns::changes, &Unknowns::impulses, &Unknowns::rows}) {
            for (std::size_t i = 0; i < (this->*part).size(); ++i)
                (this->*part)[i] += (other.*part)[i] * share;
        }
    }
};

/// Solves `A x = b + Gᵀ y` with `G x + C y = r`, for a `TreeMatrix` A and the rows G of compliance C.
///
/// Eliminating from the leaves to the root fills in no entry of A (Featherstone 2005, here without symmetry).
/// A held degree of freedom is one of infinite inertia, which costs nothing to eliminate.
template <Scalar Real>
class LinearSystem {
public:
    TreeMatrix<Real> matrix;  ///< Set this and `held`, then factor.
    std::vector<char> held;

    explicit LinearSystem(const Layout<Real>& layout)
        : matrix(layout),
          held(layout.dofs.size()),
          stride_(Block<Real>::count_for(layout.most_rows)),
          inverse_pivots_(layout.dofs.size()),
          left_(layout.dofs.size() * stride_),
          right_(left_),
          sums_(stride_),
          floors_(layout.most_rows),
          unmet_(layout.most_rows),
          schur_(layout.most_rows) {}

    void factor_tree(const Layout<Real>& layout) {
        for (std::size_t k = layout.dofs.size(); k-- > 0;) {
            // A pose can leave a degree of freedom with no inertia at all, as in gimbal lock.
            const bool moves = held[k] == 0 && std::abs(matrix.diagonal[k]) > Real(1e-25);
            const Real inverse = inverse_pivots_[k] = moves ? 1 / matrix.diagonal[k] : 0;
            if (!moves) continue;
            const Block<Real>* row = matrix.row(layout.dofs[k]);
            const Block<Real>* column = matrix.column(layout.dofs[k]);
            const auto ancestors = layout.ancestors(k);
            SULCO_ASSERT(ancestors.empty() || ancestors.back() < k, "a parent comes before its children");
            for (std::size_t depth = 0; depth < ancestors.size(); ++depth) {
                const Dof& ancestor = layout.dofs[ancestors[depth]];
                const Real down = -lane(column, depth) * inverse;
                const Real across = -lane(row, depth) * inverse;
                matrix.diagonal[ancestors[depth]] += down * lane(row, depth);
                for (std::size_t b = 0; b < Block<Real>::count_for(depth); ++b) {
                    matrix.row(ancestor)[b].add(row[b], down);
                    matrix.column(ancestor)[b].add(column[b], across);
                }
            }
        }
    }

    /// Takes in the first `count` rows. The tree must be factored.
    void factor_rows(const Layout<Real>& layout, const Rows<Real>& rows, std::size_t count) {
        row_count_ = count;
        schur_.clear(count);
        if (count == 0) return;
        std::fill(left_.begin(), left_.end(), Block<Real>{});
        for (std::size_t a = 0; a < count; ++a) {
            const Real* entry = rows.entries(a);
            floors_[a] = 0;
            for (const Term& term : layout.closures[rows[a].closure].terms) {
                floors_[a] +=
                    Real(1e-4) * square(*entry) / (std::abs(matrix.diagonal[term.dof]) + Real(1e-20));
                lane(left(term.dof), a) = *entry++;
            }
            lane(schur_.row(a), a) = rows[a].compliance;
        }
        right_ = left_;
        for (const std::size_t k : layout.tied) {
            if (inverse_pivots_[k] != 0) eliminate_from_rows(layout, k);
        }
        schur_.factor(floors_);
    }

    void solve(const Layout<Real>& layout, Unknowns<Real>& unknowns) {
        auto& [changes, impulses, rows] = unknowns;
        for (std::size_t k = layout.dofs.size(); k-- > 0;) {
            const Real change = changes[k] = held[k] != 0 ? changes[k] : impulses[k] * inverse_pivots_[k];
            if (change == 0) continue;
            const Block<Real>* column = matrix.column(layout.dofs[k]);
            std::size_t depth = 0;
            for (const std::size_t i : layout.ancestors(k)) impulses[i] -= lane(column, depth++) * change;
        }
        if (row_count_ > 0) solve_rows(layout, unknowns);
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) {
            const Block<Real>* row = matrix.row(layout.dofs[k]);
            Real carried = 0;
            std::size_t depth = 0;
            for (const std::size_t i : layout.ancestors(k)) carried += lane(row, depth++) * changes[i];
            changes[k] -= carried * inverse_pivots_[k];
            impulses[k] = matrix.diagonal[k] * changes[k] + carried - impulses[k];
        }
    }

    /// After a solve: where held joints ask of a row what it cannot give by more than `slack`, they conflict,
    /// and would take unbounded impulses. This gives each such an impulse, so that it leaves the active set.
    bool mark_conflicts(const Layout<Real>& layout, Real slack, std::vector<Real>& impulses) {
        if (!schur_.has_redundant_rows()) return false;
        Real largest = 0;
        for (std::size_t a = 0; a < row_count_; ++a) largest = std::max(largest, std::abs(unmet_[a]));
        if (largest <= slack) return false;
        schur_.substitute_back(unmet_);
        for (const std::size_t k : layout.tied) {
            if (held[k] == 0) continue;
            Real net = 0;
            Real gross = 0;
            for (std::size_t a = 0; a < row_count_; ++a) {
                net += lane(right(k), a) * unmet_[a];
                gross += std::abs(lane(right(k), a)) * largest;
            }
            // Rows that merely repeat each other cancel on every joint.
            if (std::abs(net) > Real(0.01) * gross) impulses[k] = net > 0 ? Real(-1e30) : Real(1e30);
        }
        return true;
    }

private:
    [[nodiscard]] Block<Real>* left(std::size_t dof) { return left_.data() + dof * stride_; }
    [[nodiscard]] Block<Real>* right(std::size_t dof) { return right_.data() + dof * stride_; }

    /// Carries one degree of freedom's entries in every row up to its ancestors, and into the complement.
    void eliminate_from_rows(const Layout<Real>& layout, std::size_t k) {
        const Block<Real>* row = matrix.row(layout.dofs[k]);
        const Block<Real>* column = matrix.column(layout.dofs[k]);
        for (std::size_t b = 0; b < Block<Real>::count_for(row_count_); ++b) {
            Block<Real> scaled_left;
            Block<Real> scaled_right;
            scaled_left.add(left(k)[b], inverse_pivots_[k]);
            scaled_right.add(right(k)[b], inverse_pivots_[k]);
            std::size_t depth = 0;
            for (const std::size_t i : layout.ancestors(k)) {
                left(i)[b].add(scaled_left, -lane(row, depth));
                right(i)[b].add(scaled_right, -lane(column, depth++));
            }
            for (std::size_t a = 0; a < row_count_; ++a) schur_.row(a)[b].add(scaled_right, lane(left(k), a));
        }
    }

    void solve_rows(const Layout<Real>& layout, Unknowns<Real>& unknowns) {
        auto& [changes, impulses, rows] = unknowns;
        for (std::size_t b = 0; b < Block<Real>::count_for(row_count_); ++b) {
            Block<Real> sum;
            for (const std::size_t k : layout.tied) sum.add(left(k)[b], changes[k]);
            sums_[b] = sum;
        }
        for (std::size_t a = 0; a < row_count_; ++a) rows[a] -= lane(sums_.data(), a);
        schur_.solve(rows, unmet_);
        for (const std::size_t k : layout.tied) {
            Real impulse = 0;
            for (std::size_t a = 0; a < row_count_; ++a) impulse += lane(right(k), a) * rows[a];
            impulses[k] += impulse;
            changes[k] += impulse * inverse_pivots_[k];
        }
    }

    std::size_t stride_;
    std::size_t row_count_ = 0;
    std::vector<Real> inverse_pivots_;
    std::vector<Block<Real>> left_;   ///< G, after elimination: by degree of freedom, a lane for each row.
    std::vector<Block<Real>> right_;  ///< Gᵀ, likewise.
    std::vector<Block<Real>> sums_;
    std::vector<Real> floors_;
    std::vector<Real> unmet_;
    Schur<Real> schur_;
};

}  // namespace sulco::detail
