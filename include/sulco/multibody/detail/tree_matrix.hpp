#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>
#include <vector>

#include "sulco/multibody/detail/block.hpp"
#include "sulco/multibody/detail/layout.hpp"

namespace sulco::detail {

/// A square matrix over the degrees of freedom, in which each meets only its ancestors and descendants. It
/// need not be symmetric. A degree of freedom stores its entries by the ancestor's depth, so that those of an
/// ancestor line up with its own. Lanes past its depth hold leftovers, which nothing reads.
template <Scalar Real>
struct TreeMatrix {
    std::vector<Real> diagonal;
    std::vector<Block<Real>> rows;     ///< The entries (itself, ancestor).
    std::vector<Block<Real>> columns;  ///< The entries (ancestor, itself).

    explicit TreeMatrix(const Layout<Real>& layout)
        : diagonal(layout.dofs.size()), rows(layout.block_count), columns(layout.block_count) {}

    void clear_off_diagonal() {
        std::fill(rows.begin(), rows.end(), Block<Real>{});
        std::fill(columns.begin(), columns.end(), Block<Real>{});
    }

    [[nodiscard]] Block<Real>* row(const Dof& dof) { return rows.data() + dof.block; }
    [[nodiscard]] Block<Real>* column(const Dof& dof) { return columns.data() + dof.block; }
};

/// Six numbers for each degree of freedom along one chain, by depth.
template <Scalar Real>
class ChainTable {
public:
    using Numbers = std::array<Real, 6>;

    explicit ChainTable(const Layout<Real>& layout) : blocks_(Block<Real>::count_for(layout.dofs.size())) {}

    void set(std::size_t depth, const Numbers& numbers) {
        auto& [a, b, c, d, e, f] = blocks_[depth / width];
        const std::size_t i = depth % width;
        std::tie(a.lanes[i], b.lanes[i], c.lanes[i], d.lanes[i], e.lanes[i], f.lanes[i]) =
            std::tie(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
    }
    [[nodiscard]] Numbers at(std::size_t depth) const {
        const auto& [a, b, c, d, e, f] = blocks_[depth / width];
        const std::size_t i = depth % width;
        return {a.lanes[i], b.lanes[i], c.lanes[i], d.lanes[i], e.lanes[i], f.lanes[i]};
    }

    /// Sets the first `count` depths to `matrix` times those of `other`.
    void set_product(const std::array<Numbers, 6>& matrix, const ChainTable& other, std::size_t count) {
        for (std::size_t b = 0; b < Block<Real>::count_for(count); ++b) {
            for (std::size_t i = 0; i < 6; ++i) blocks_[b][i] = other.dotted(b, matrix[i], {});
        }
    }

    /// Adds the dot product of `weights` with each of the first `count` depths to `sums`.
    void add_dots(const Numbers& weights, std::size_t count, Block<Real>* sums) const {
        for (std::size_t b = 0; b < Block<Real>::count_for(count); ++b) sums[b] = dotted(b, weights, sums[b]);
    }

private:
    static constexpr std::size_t width = Block<Real>::width;

    [[nodiscard]] Block<Real> dotted(std::size_t block, const Numbers& w, Block<Real> sum) const {
        const auto& [a, b, c, d, e, f] = blocks_[block];
        for (std::size_t i = 0; i < width; ++i) {
            sum.lanes[i] += (a.lanes[i] * w[0] + b.lanes[i] * w[1] + c.lanes[i] * w[2]) +
                            (d.lanes[i] * w[3] + e.lanes[i] * w[4] + f.lanes[i] * w[5]);
        }
        return sum;
    }

    std::vector<std::array<Block<Real>, 6>> blocks_;
};

}  // namespace sulco::detail
