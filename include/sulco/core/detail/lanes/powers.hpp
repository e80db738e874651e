#pragma once
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "sulco/core/detail/lanes/lanes.hpp"

// exp and pow for lanes, from power series. They are good to 3e-6 in float and 1e-12 in double.
namespace sulco::detail::SULCO_TARGET {

template <Scalar Real>
struct FloatLayout {
    using Bits = std::conditional_t<std::same_as<Real, float>, std::uint32_t, std::uint64_t>;
    static constexpr int mantissa_bits = std::numeric_limits<Real>::digits - 1;
    static constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
    /// A whole number added to this lands in the lowest bits of the mantissa.
    static constexpr Real shifter = static_cast<Real>(Bits{1} << mantissa_bits);
};

/// `1 + x/(From + 1) + x^2/((From + 1)(From + 2)) ...` up to the factor `To`. From 0, that is exp(x).
template <int From, int To, LaneType V>
SULCO_INLINE V exp_series(V x, double coefficient = 1) {
    if constexpr (From == To) {
        return coefficient;
    } else {
        return coefficient + x * exp_series<From + 1, To>(x, coefficient / (From + 1));
    }
}

/// `1/From + x/(From + 2) + x^2/(From + 4) ...`, up to the divisor `To`.
template <int From, int To, LaneType V>
SULCO_INLINE V odd_series(V x) {
    if constexpr (From == To) {
        return 1.0 / From;
    } else {
        return 1.0 / From + x * odd_series<From + 2, To>(x);
    }
}

/// For `x` below 80. Below -80 it stays at exp(-80).
template <LaneType V>
SULCO_INLINE V exp(V x) {
    using Set = typename V::Set;
    using Layout = FloatLayout<typename V::Real>;
    const V doublings = max(x, -80) * std::numbers::log2e;
    const V whole = round(doublings);
    const V scale = V::of(Set::to_exponent((whole + (Layout::shifter + Layout::bias)).value));
    constexpr int last_term = sizeof(typename V::Real) == 4 ? 6 : 11;
    return scale * exp_series<0, last_term>((doublings - whole) * std::numbers::ln2);
}

/// For a normal `x` above 0.
template <LaneType V>
SULCO_INLINE V log(V x) {
    using Set = typename V::Set;
    using Real = typename V::Real;
    using Layout = FloatLayout<Real>;
    // x = 2^exponent m, with m from sqrt(1/2) to sqrt(2), where the series of atanh is quick.
    const V biased =
        V::of(Set::either(Set::from_exponent((x * std::numbers::sqrt2).value), Set::fill(Layout::shifter)));
    // Rounding a whole number changes nothing, but keeps -ffast-math from regrouping the subtraction.
    const V exponent = round(biased - (Layout::shifter + Layout::bias));
    const V m = x * V::of(Set::to_exponent(((Layout::shifter + Layout::bias) - exponent).value));
    const V ratio = (m - 1) / (m + 1);
    constexpr int last_divisor = sizeof(Real) == 4 ? 7 : 15;
    return exponent * std::numbers::ln2 + 2 * ratio * odd_series<1, last_divisor>(ratio * ratio);
}

template <LaneType V>
SULCO_INLINE V pow(V base, V exponent) {
    return exp(exponent * log(base));
}

/// `(1 - exp(-x)) / x` for `x` of 0 or more, without the cancellation near 0.
template <LaneType V>
SULCO_INLINE V mean_decay(V x) {
    constexpr double series_limit = 0.02;
    return select(x < series_limit, exp_series<1, 5>(-x), (1 - exp(-x)) / max(x, series_limit));
}

}  // namespace sulco::detail::SULCO_TARGET
