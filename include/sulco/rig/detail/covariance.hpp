#pragma once
#include <cstddef>
#include <vector>

#include "sulco/rig/detail/least_squares.hpp"

namespace sulco::detail {

/// The residuals of one kind of test, which lie together among a fit's. Each number is the end of one run.
struct RunEnds {
    std::size_t begin = 0;
    std::vector<std::size_t> ends{};
};

/// Adds `weight` times the outer product of a change in the unknowns with itself.
inline void add_outer(std::vector<Column>& matrix, const Column& change, double weight) {
    for (std::size_t k = 0; k < change.size(); ++k) {
        for (std::size_t l = 0; l < change.size(); ++l) matrix[k][l] += weight * change[k] * change[l];
    }
}

/// The covariance of a solved problem's free unknowns, or nothing if some kind of test has no reading to
/// spare.
///
/// The readings of one run share their errors, such as how that bed of soil was packed, so the textbook's
/// estimate for independent readings can be several times too small. The other estimate here takes each run
/// as one observation (Liang and Zeger's cluster-robust one). For each kind of test, the larger counts.
[[nodiscard]] inline std::vector<Column> covariance_of(const LeastSquares& problem,
                                                       const std::vector<RunEnds>& kinds) {
    const std::size_t count = problem.free().size();
    const Column& residuals = problem.residuals();
    std::vector<Column> influence(count);
    for (std::size_t k = 0; k < count; ++k) influence[k] = problem.influence(k);

    const std::vector<Column> zero(count, Column(count));
    std::vector<Column> total = zero;
    for (const RunEnds& kind : kinds) {
        std::vector<Column> by_reading = zero;
        std::vector<Column> by_run = zero;
        double squares = 0;
        double leverage = 0;  // How many of the unknowns these readings decide.
        std::size_t row = kind.begin;
        for (const std::size_t end : kind.ends) {
            Column shift(count);
            for (; row < end; ++row) {
                Column of_row(count);
                for (std::size_t k = 0; k < count; ++k) {
                    of_row[k] = influence[k][row];
                    shift[k] += of_row[k] * residuals[row];
                    leverage += of_row[k] * problem.slopes()[k][row];
                }
                add_outer(by_reading, of_row, 1);
                squares += square(residuals[row]);
            }
            add_outer(by_run, shift, 1);
        }
        const double spare = static_cast<double>(row - kind.begin) - leverage;
        if (spare < 0.5) return {};
        const double variance = squares / spare;
        const auto runs = static_cast<double>(kind.ends.size());
        const double few_runs = runs / std::max(runs - leverage, 1.0);  // A fit follows each of a few runs.

        double excess = 0;
        for (std::size_t k = 0; k < count; ++k)
            excess +=
                (few_runs * by_run[k][k] - variance * by_reading[k][k]) / dot(influence[k], influence[k]);
        for (std::size_t k = 0; k < count; ++k) {
            for (std::size_t l = 0; l < count; ++l)
                total[k][l] += excess > 0 ? few_runs * by_run[k][l] : variance * by_reading[k][l];
        }
    }
    return total;
}

}  // namespace sulco::detail
