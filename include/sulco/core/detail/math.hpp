#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "sulco/core/scalar.hpp"

// The functions of <cmath> whose last bit differs between libraries, and in glibc between processors. These
// use only operations that IEEE 754 defines exactly, so all that can change a state calls them instead. They
// are good to a few units in the last place.
namespace sulco::detail::math {

/// `1/First! + x/(First + Stride)! + x²/(First + 2 Stride)! ...` up to `Last`, by Horner's rule.
template <int First, int Stride, int Last>
[[nodiscard]] constexpr double factorial_series(double x) {
    constexpr double coefficient = [] {
        double factorial = 1;
        for (int factor = 2; factor <= First; ++factor) factorial *= factor;
        return 1 / factorial;
    }();
    if constexpr (First >= Last) {
        return coefficient;
    } else {
        return coefficient + x * factorial_series<First + Stride, Stride, Last>(x);
    }
}

/// `1/First + x/(First + 2) + x²/(First + 4) ...` up to `Last`.
template <int First, int Last>
[[nodiscard]] constexpr double odd_series(double x) {
    if constexpr (First >= Last) {
        return 1.0 / First;
    } else {
        return 1.0 / First + x * odd_series<First + 2, Last>(x);
    }
}

[[nodiscard]] inline int nearest(double x) { return static_cast<int>(x + std::copysign(0.5, x)); }

/// The sine of an angle that is `quarters` of a turn further on.
[[nodiscard]] inline double turned_sine(double angle, int quarters) {
    if (std::abs(angle) > 1e6) angle = std::fmod(angle, 2 * std::numbers::pi);
    if (!is_finite(angle)) return angle;
    // π/2 in two parts, the first so short that its multiples are exact.
    constexpr double coarse = 0x1.921fb544p0, fine = 0x1.0b4611a626331p-34;
    const int turned = nearest(angle * (2 / std::numbers::pi));
    const double rest = (angle - turned * coarse) - turned * fine;
    const int quadrant = (turned + quarters) & 3;
    const double value = quadrant % 2 == 0 ? rest * factorial_series<1, 2, 15>(-rest * rest)
                                           : factorial_series<0, 2, 16>(-rest * rest);
    return quadrant < 2 ? value : -value;
}

[[nodiscard]] inline double sin(double angle) { return turned_sine(angle, 0); }
[[nodiscard]] inline double cos(double angle) { return turned_sine(angle, 1); }
[[nodiscard]] inline double tan(double angle) { return sin(angle) / cos(angle); }

/// Without the guard against overflow.
[[nodiscard]] inline double hypot(double x, double y) { return std::sqrt(x * x + y * y); }

[[nodiscard]] inline double atan2(double y, double x) {
    const double low = std::min(std::abs(y), std::abs(x)), high = std::max(std::abs(y), std::abs(x));
    // Halving the angle twice leaves a tangent below 0.2.
    double tangent = high == 0 ? 0 : low / high;
    for (int halving = 0; halving < 2; ++halving) tangent /= 1 + hypot(1, tangent);
    double angle = 4 * tangent * odd_series<1, 21>(-tangent * tangent);
    if (std::abs(y) > std::abs(x)) angle = std::numbers::pi / 2 - angle;
    return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

[[nodiscard]] inline double atan(double x) { return atan2(x, 1); }
[[nodiscard]] inline double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }

// ln 2 in two parts, the first so short that its multiples are exact.
inline constexpr double coarse_ln2 = 0x1.62e42feep-1, fine_ln2 = 0x1.a39ef35793c76p-33;

/// It is 0 below -708, and stops growing at 709.
[[nodiscard]] inline double exp(double x) {
    if (x < -708) return 0;
    x = std::min(x, 709.0);
    if (!is_finite(x)) return x;
    const int doublings = nearest(x * std::numbers::log2e);
    const double rest = (x - doublings * coarse_ln2) - doublings * fine_ln2;
    // The even and the odd terms do not wait for each other.
    return (factorial_series<0, 2, 12>(rest * rest) + rest * factorial_series<1, 2, 13>(rest * rest)) *
           std::bit_cast<double>(static_cast<std::uint64_t>(doublings + 1023) << 52);
}

[[nodiscard]] inline double expm1(double x) {
    return std::abs(x) < 0.35 ? x * factorial_series<1, 1, 13>(x) : exp(x) - 1;
}

/// `2 atanh(ratio)`, for a ratio within 0.18 of 0.
[[nodiscard]] inline double log_of_ratio(double ratio) {
    return 2 * ratio * odd_series<1, 19>(ratio * ratio);
}

[[nodiscard]] inline double log(double x) {
    if (!is_finite(x) || x <= 0) return std::log(x);
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    return doublings * coarse_ln2 + (doublings * fine_ln2 + log_of_ratio((mantissa - 1) / (mantissa + 1)));
}

[[nodiscard]] inline double log1p(double x) {
    return std::abs(x) < 0.25 ? log_of_ratio(x / (2 + x)) : log(1 + x);
}

/// For a base of 0 or more.
[[nodiscard]] inline double pow(double base, double exponent) {
    if (exponent == 0) return 1;
    return base == 0 && exponent > 0 ? 0 : exp(exponent * log(base));
}

[[nodiscard]] inline double cbrt(double x) { return std::copysign(pow(std::abs(x), 1.0 / 3), x); }

[[nodiscard]] inline double atanh(double x) { return (log1p(x) - log1p(-x)) / 2; }

/// Exact at both ends.
[[nodiscard]] constexpr double lerp(double from, double to, double share) {
    return share == 1 ? to : from + (to - from) * share;
}

}  // namespace sulco::detail::math
