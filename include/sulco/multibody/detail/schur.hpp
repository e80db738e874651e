#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "sulco/core/assert.hpp"
#include "sulco/multibody/detail/block.hpp"

namespace sulco::detail {

/// The small dense system for the impulses in loops and couplings. The row that is most independent of the
/// others is eliminated first. Rows that are left with nothing of their own are redundant, and get no
/// impulse.
template <Scalar Real>
class Schur {
public:
    explicit Schur(std::size_t capacity)
        : stride_(Block<Real>::count_for(capacity)),
          matrix_(capacity * stride_),
          multipliers_(capacity * capacity),
          weights_(capacity),
          inverse_pivots_(capacity),
          order_(capacity) {}

    void clear(std::size_t size) {
        SULCO_ASSERT(size <= order_.size(), "the layout counted every row");
        size_ = size;
        std::fill_n(matrix_.begin(), size * stride_, Block<Real>{});
    }
    [[nodiscard]] Block<Real>* row(std::size_t index) { return matrix_.data() + index * stride_; }

    /// `floors` gives each row a size against which rounding noise in its diagonal can be recognised.
    void factor(const std::vector<Real>& floors) {
        constexpr Real dependent = sizeof(Real) == sizeof(float) ? Real(2e-6) : Real(1e-10);
        for (std::size_t a = 0; a < size_; ++a) {
            order_[a] = a;
            weights_[a] = 1 / (std::abs(lane(row(a), a)) + floors[a] + Real(1e-30));
        }
        for (rank_ = 0; rank_ < size_; ++rank_) {
            std::size_t best = rank_;
            Real most = 0;
            for (std::size_t i = rank_; i < size_; ++i) {
                const Real own = std::abs(lane(row(order_[i]), order_[i])) * weights_[order_[i]];
                if (own > most) best = i;
                most = std::max(most, own);
            }
            if (most < dependent) return;
            std::swap(order_[rank_], order_[best]);
            eliminate();
        }
    }

    [[nodiscard]] bool has_redundant_rows() const { return rank_ < size_; }

    /// Turns the speeds that the rows lack into impulses. `unmet` gets what each redundant row still lacks.
    void solve(std::vector<Real>& values, std::vector<Real>& unmet) {
        for (std::size_t i = 0; i < size_; ++i) {
            const std::size_t a = order_[i];
            Real value = values[a];
            for (std::size_t j = 0; j < std::min(i, rank_); ++j)
                value -= multipliers_[a * size_ + j] * values[order_[j]];
            values[a] = i < rank_ ? value : 0;
            unmet[a] = i < rank_ ? 0 : value;
        }
        substitute_back(values);
    }

    /// Given impulses in the redundant rows and zero in the rest, finds those in the rest that cancel them.
    void substitute_back(std::vector<Real>& values) {
        for (std::size_t i = rank_; i-- > 0;) {
            const std::size_t a = order_[i];
            Real value = values[a];
            for (std::size_t j = size_; --j > i;) value -= lane(row(a), order_[j]) * values[order_[j]];
            values[a] = value * inverse_pivots_[i];
        }
    }

private:
    void eliminate() {
        const std::size_t pivot = order_[rank_];
        const Real inverse = inverse_pivots_[rank_] = 1 / lane(row(pivot), pivot);
        for (std::size_t i = rank_ + 1; i < size_; ++i) {
            const std::size_t a = order_[i];
            const Real multiplier = multipliers_[a * size_ + rank_] = lane(row(a), pivot) * inverse;
            for (std::size_t b = 0; b < Block<Real>::count_for(size_); ++b)
                row(a)[b].add(row(pivot)[b], -multiplier);
        }
    }

    std::size_t stride_;
    std::size_t size_ = 0;
    std::size_t rank_ = 0;
    std::vector<Block<Real>> matrix_;
    std::vector<Real> multipliers_;
    std::vector<Real> weights_;
    std::vector<Real> inverse_pivots_;
    std::vector<std::size_t> order_;
};

}  // namespace sulco::detail
