#pragma once
#include <algorithm>
#include <cstddef>
#include <vector>

#include "sulco/multibody/detail/linear_system.hpp"

namespace sulco::detail {

/// One guess at how a step turns out.
template <Scalar Real>
struct Iterate {
    Unknowns<Real> unknowns;
    std::vector<ForceSum<Real>> external;  ///< Of the loads, by link.
    std::vector<double> row_torques{};     ///< Of the shaft rows.
    std::vector<double> shaft_torques{};   ///< Their sums, in the order of `ShaftRows::dofs`.

    void clear() {
        unknowns.clear();
        std::fill(external.begin(), external.end(), ForceSum<Real>{});
        for (auto* torques : {&row_torques, &shaft_torques}) std::fill(torques->begin(), torques->end(), 0.0);
    }

    void blend(const Iterate& from, const Iterate& to, Real share) {
        for (const auto part : {&Unknowns<Real>::changes, &Unknowns<Real>::impulses, &Unknowns<Real>::rows}) {
            for (std::size_t i = 0; i < (unknowns.*part).size(); ++i)
                (unknowns.*part)[i] = (from.unknowns.*part)[i] * (1 - share) + (to.unknowns.*part)[i] * share;
        }
        for (const auto part : {&Iterate::row_torques, &Iterate::shaft_torques}) {
            for (std::size_t i = 0; i < (this->*part).size(); ++i)
                (this->*part)[i] = (from.*part)[i] * (1 - share) + (to.*part)[i] * share;
        }
        for (std::size_t i = 0; i < external.size(); ++i) {
            external[i] = {};
            external[i].add(from.external[i], 1 - share);
            external[i].add(to.external[i], share);
        }
    }
};

}  // namespace sulco::detail
