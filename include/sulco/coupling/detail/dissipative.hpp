#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>

#include "sulco/core/detail/spatial.hpp"

// The soil's Jacobian can be indefinite, which would make an iterative solver diverge.
namespace sulco::detail {

/// `matrix += factor * column * row'`
inline void add_outer_product(Mat6& matrix, double factor, const Six& column, const Six& row) {
    for (std::size_t i = 0; i < 6; ++i) matrix[i] = (six(matrix[i]) + row * (factor * column[i])).numbers();
}

/// A negative semidefinite matrix near this one. It factors the symmetric part as L D L', with diagonal
/// pivoting, and makes each entry of D negative.
/// @param arm The radius at which a spin counts as much as a speed [m].
[[nodiscard]] inline Mat6 dissipative(const Mat6& matrix, double arm) {
    const Six unit{Vec3(1.0), Vec3(arm)};
    Mat6 rest, result{};
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j)
            rest[i][j] = (matrix[i][j] + matrix[j][i]) / (2 * unit[i] * unit[j]);
    }
    for (int step = 0; step < 6; ++step) {
        std::size_t pivot = 0;
        for (std::size_t i = 1; i < 6; ++i) {
            if (std::abs(rest[i][i]) > std::abs(rest[pivot][pivot])) pivot = i;
        }
        const Six row = six(rest[pivot]);
        double size = 1e-20;
        for (const double entry : rest[pivot]) size = std::max(size, std::abs(entry));
        add_outer_product(rest, -1 / std::copysign(size, row[pivot]), row, row);
        add_outer_product(result, -1 / size, row.scaled(1, arm), row.scaled(1, arm));
        for (auto& other : rest) other[pivot] = 0;
        rest[pivot] = {};
    }
    return result;
}

}  // namespace sulco::detail
