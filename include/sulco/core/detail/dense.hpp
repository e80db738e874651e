#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "sulco/core/assert.hpp"
#include "sulco/core/pose.hpp"

namespace sulco::detail {

/// Solves `matrix X = right` by Gaussian elimination with partial pivoting. Both are row-major with `size`
/// rows, and `right` may have any number of columns. It becomes X, and `matrix` is overwritten.
/// Returns false, with neither usable, if a pivot is no larger than `least_pivot`.
[[nodiscard]] inline bool solve_dense(std::span<double> matrix, std::span<double> right, std::size_t size,
                                      double least_pivot = 0) {
    SULCO_ASSERT(size > 0 && matrix.size() == size * size && right.size() % size == 0, "sizes must agree");
    const std::size_t columns = right.size() / size;
    const auto a = [&](std::size_t row) { return matrix.data() + row * size; };
    const auto b = [&](std::size_t row) { return right.data() + row * columns; };
    for (std::size_t step = 0; step < size; ++step) {
        std::size_t pivot = step;
        for (std::size_t row = step + 1; row < size; ++row) {
            if (std::abs(a(row)[step]) > std::abs(a(pivot)[step])) pivot = row;
        }
        if (std::abs(a(pivot)[step]) <= least_pivot) return false;
        if (pivot != step) {
            std::swap_ranges(a(step) + step, a(step) + size, a(pivot) + step);
            std::swap_ranges(b(step), b(step) + columns, b(pivot));
        }
        for (std::size_t row = step + 1; row < size; ++row) {
            if (a(row)[step] == 0) continue;
            const double factor = a(row)[step] / a(step)[step];
            for (std::size_t j = step + 1; j < size; ++j) a(row)[j] -= factor * a(step)[j];
            for (std::size_t j = 0; j < columns; ++j) b(row)[j] -= factor * b(step)[j];
        }
    }
    for (std::size_t row = size; row-- > 0;) {
        for (std::size_t j = 0; j < columns; ++j) {
            double rest = b(row)[j];
            for (std::size_t k = row + 1; k < size; ++k) rest -= a(row)[k] * b(k)[j];
            b(row)[j] = rest / a(row)[row];
        }
    }
    return true;
}

/// Nothing if it is singular, for entries of about 1.
[[nodiscard]] inline std::optional<Mat6> inverted(const Mat6& matrix) {
    constexpr double least_pivot = 1e-12;
    auto flat = std::bit_cast<std::array<double, 36>>(matrix);
    std::array<double, 36> inverse{};
    for (std::size_t i = 0; i < 6; ++i) inverse[7 * i] = 1;
    if (!solve_dense(flat, inverse, 6, least_pivot)) return std::nullopt;
    return std::bit_cast<Mat6>(inverse);
}

}  // namespace sulco::detail
