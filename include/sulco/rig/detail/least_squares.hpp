#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "sulco/core/scalar.hpp"

namespace sulco::detail {

using Column = std::vector<double>;

[[nodiscard]] inline double dot(const Column& a, const Column& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

[[nodiscard]] inline double rms_of(const Column& errors) {
    return std::sqrt(dot(errors, errors) / static_cast<double>(errors.size()));
}

/// Takes out of `column` all that lies along `other`, and returns that multiple of `other`.
inline double remove_along(Column& column, const Column& other) {
    const double norm = dot(other, other);
    const double multiple = norm > 0 ? dot(column, other) / norm : 0;
    for (std::size_t i = 0; i < column.size(); ++i) column[i] -= multiple * other[i];
    return multiple;
}

/// The weights with which the columns add up most nearly to `target`, by Gram and Schmidt's method.
[[nodiscard]] inline Column combine(std::vector<Column> columns, Column target) {
    const std::size_t count = columns.size();
    std::vector<Column> overlap(count, Column(count));
    Column weights(count);
    for (std::size_t i = 0; i < count; ++i) {
        weights[i] = remove_along(target, columns[i]);
        for (std::size_t j = i + 1; j < count; ++j) overlap[i][j] = remove_along(columns[j], columns[i]);
    }
    for (std::size_t i = count; i-- > 0;) weights[i] -= dot(overlap[i], weights);
    return weights;
}

/// Levenberg and Marquardt's method for a few bounded unknowns, each scaled so that 1 is a large change.
class LeastSquares {
public:
    struct Unknown {
        double value, lowest, highest;
    };
    using Function = std::function<Column(const Column& values)>;

    /// @param probe The change by which slopes are measured. It must stand well above the residuals' noise.
    LeastSquares(std::vector<Unknown> unknowns, Function function, double probe)
        : unknowns_(std::move(unknowns)), function_(std::move(function)), probe_(probe) {
        for (const Unknown& unknown : unknowns_)
            values_.push_back(std::clamp(unknown.value, unknown.lowest, unknown.highest));
        residuals_ = function_(values_);
    }

    [[nodiscard]] const Column& values() const { return values_; }
    [[nodiscard]] const std::vector<std::size_t>& free() const { return free_; }
    [[nodiscard]] const Column& residuals() const { return residuals_; }
    /// Of the residuals by each free unknown, at the start of the last step.
    [[nodiscard]] const std::vector<Column>& slopes() const { return slopes_; }

    /// Frees the unknowns in their order, up to `most`, passing over each that the earlier ones can mimic.
    void choose_free(std::size_t most) {
        constexpr double least_own_share = 5e-3;
        std::vector<Column> chosen;
        for (std::size_t i = 0; i < values_.size() && free_.size() < std::min(most, residuals_.size()); ++i) {
            if (unknowns_[i].lowest == unknowns_[i].highest) continue;
            Column own = slope(i);
            const double whole = dot(own, own);
            for (const Column& earlier : chosen) remove_along(own, earlier);
            if (dot(own, own) <= square(least_own_share) * whole) continue;
            chosen.push_back(std::move(own));
            free_.push_back(i);
        }
    }

    /// @param enough Stops when a step lowers the sum of squares by less than this share.
    void minimise(int most_steps, double enough) {
        double caution = 0.1;
        for (int step = 0; step < most_steps; ++step) {
            slopes_.clear();
            for (const std::size_t i : free_) slopes_.push_back(slope(i));
            const double before = dot(residuals_, residuals_);
            for (int attempt = 0; attempt < 6 && !try_step(caution * std::sqrt(before)); ++attempt)
                caution *= 3;
            caution /= 3;
            if (dot(residuals_, residuals_) >= before * (1 - enough)) break;
        }
    }

    /// How far the solution's `k`th free unknown falls as each residual rises by 1.
    [[nodiscard]] Column influence(std::size_t k) const {
        std::vector<Column> others = slopes_;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(k));
        Column own = slopes_[k];
        for (std::size_t i = 0; i < others.size(); ++i) {
            for (std::size_t j = i + 1; j < others.size(); ++j) remove_along(others[j], others[i]);
            remove_along(own, others[i]);
        }
        const double norm = std::max(dot(own, own), 1e-300);
        for (double& share : own) share /= norm;
        return own;
    }

private:
    [[nodiscard]] Column slope(std::size_t i) const {
        const double change = values_[i] + probe_ <= unknowns_[i].highest ? probe_ : -probe_;
        Column probed = values_;
        probed[i] += change;
        Column column = function_(probed);
        for (std::size_t row = 0; row < column.size(); ++row)
            column[row] = (column[row] - residuals_[row]) / change;
        return column;
    }

    /// An extra row for each unknown makes a long step costly, and holds one that presses on its bound.
    bool try_step(double cost_of_moving) {
        std::vector<Column> columns = slopes_;
        Column target = residuals_;
        target.resize(residuals_.size() + free_.size());
        for (std::size_t k = 0; k < free_.size(); ++k) {
            const std::size_t i = free_[k];
            const bool blocked = dot(slopes_[k], residuals_) > 0 ? values_[i] <= unknowns_[i].lowest
                                                                 : values_[i] >= unknowns_[i].highest;
            columns[k].resize(target.size());
            columns[k][residuals_.size() + k] = blocked ? 1e12 : cost_of_moving;
        }
        const Column uphill = combine(std::move(columns), std::move(target));
        Column trial = values_;
        for (std::size_t k = 0; k < free_.size(); ++k) {
            const std::size_t i = free_[k];
            trial[i] = std::clamp(trial[i] - std::clamp(uphill[k], -1.0, 1.0), unknowns_[i].lowest,
                                  unknowns_[i].highest);
        }
        Column residuals = function_(trial);
        if (!is_finite(dot(residuals, residuals)) || dot(residuals, residuals) >= dot(residuals_, residuals_))
            return false;
        values_ = std::move(trial);
        residuals_ = std::move(residuals);
        return true;
    }

    std::vector<Unknown> unknowns_;
    Function function_;
    double probe_;
    Column values_, residuals_;
    std::vector<std::size_t> free_;
    std::vector<Column> slopes_;
};

}  // namespace sulco::detail
