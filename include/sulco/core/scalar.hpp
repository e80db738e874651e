#pragma once
#include <bit>
#include <concepts>
#include <cstdint>
#include <numbers>
#include <type_traits>

// From release 17 (Apple's 16), Clang takes a NaN under -ffinite-math-only for undefined behaviour, and
// removes even a test of its bits. Bad input and a map's holes would then pass as numbers.
#if defined(__clang__) && __FINITE_MATH_ONLY__ && \
    __clang_major__ >= (defined(__apple_build_version__) ? 16 : 17)
#error \
    "sulco must be able to see a NaN: with this Clang, add -fno-finite-math-only after -ffast-math or -Ofast"
#endif

namespace sulco {

/// The precisions in which sulco computes.
template <class Real>
concept Scalar = std::same_as<Real, float> || std::same_as<Real, double>;

/// An angle in degrees, as the radians that every function takes: `degrees(30)`.
[[nodiscard]] constexpr double degrees(double angle) noexcept { return angle * (std::numbers::pi / 180); }

/// Radians as degrees, for showing to people.
[[nodiscard]] constexpr double to_degrees(double radians) noexcept {
    return radians * (180 / std::numbers::pi);
}

/// Surface gravity [m/s²].
namespace gravity {
inline constexpr double earth = 9.81;  ///< The Earth's [m/s²].
inline constexpr double moon = 1.62;   ///< The Moon's [m/s²].
inline constexpr double mars = 3.71;   ///< Mars's [m/s²].
}  // namespace gravity

namespace detail {

/// Reads the exponent's bits, because `-ffast-math` folds `std::isfinite` to true.
[[nodiscard]] constexpr bool is_finite(double value) noexcept {
    constexpr std::uint64_t exponent = 0x7ffULL << 52;
    return (std::bit_cast<std::uint64_t>(value) & exponent) != exponent;
}

/// Reads the bits, because `-ffast-math` folds `std::isnan` to false.
[[nodiscard]] constexpr bool is_nan(double value) noexcept {
    constexpr std::uint64_t infinity = 0x7ffULL << 52, sign = 1ULL << 63;
    return (std::bit_cast<std::uint64_t>(value) & ~sign) > infinity;
}

/// Whether a step of this length can be taken [s].
[[nodiscard]] constexpr bool is_step(double dt) noexcept { return is_finite(dt) && dt >= 1e-9 && dt <= 1e3; }

template <class Number>
requires requires(Number number) { number* number; }
[[nodiscard]] constexpr Number square(Number number) noexcept { return number * number; }

}  // namespace detail
}  // namespace sulco
