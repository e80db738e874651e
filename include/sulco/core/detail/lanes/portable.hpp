#pragma once
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "sulco/core/detail/lanes/target.hpp"
#include "sulco/core/scalar.hpp"

#ifdef SULCO_TARGET_PORTABLE
namespace sulco::detail::portable {

/// What `Lanes` needs, in plain loops. A mask is 1 or 0.
template <Scalar Real>
struct Instructions {
    static constexpr int columns = 4;
    static constexpr int rows = std::same_as<Real, float> ? 2 : 1;
    using Register = std::array<Real, std::size_t{columns} * rows>;
    using In = const Register&;

    static Register fill(Real x) {
        return each([&](int) { return x; });
    }
    static Register load(const Real* at, int stride) {
        return each([&](int i) { return at[place(i, stride)]; });
    }
    static void store(Real* at, int stride, In a) {
        for (int i = 0; i < columns * rows; ++i) at[place(i, stride)] = a[i];
    }
    static Register add(In a, In b) {
        return each([&](int i) { return a[i] + b[i]; });
    }
    static Register subtract(In a, In b) {
        return each([&](int i) { return a[i] - b[i]; });
    }
    static Register multiply(In a, In b) {
        return each([&](int i) { return a[i] * b[i]; });
    }
    static Register divide(In a, In b) {
        return each([&](int i) { return a[i] / b[i]; });
    }
    static Register lesser(In a, In b) {
        return each([&](int i) { return a[i] < b[i] ? a[i] : b[i]; });
    }
    static Register greater(In a, In b) {
        return each([&](int i) { return a[i] > b[i] ? a[i] : b[i]; });
    }
    static Register both(In a, In b) {
        return each([&](int i) { return number(bits(a[i]) & bits(b[i])); });
    }
    static Register either(In a, In b) {
        return each([&](int i) { return number(bits(a[i]) | bits(b[i])); });
    }
    static Register root(In a) {
        return each([&](int i) { return std::sqrt(a[i]); });
    }
    static Register round(In a) {
        return each([&](int i) { return std::rint(a[i]); });
    }
    static Register below(In a, In b) {
        return each([&](int i) { return a[i] < b[i] ? Real(1) : Real(0); });
    }
    static Register select(In mask, In a, In b) {
        return each([&](int i) { return mask[i] > 0 ? a[i] : b[i]; });
    }
    static int signs(In mask) {
        int set = 0;
        for (int i = 0; i < columns * rows; ++i) set |= mask[i] > 0 ? 1 << i : 0;
        return set;
    }
    static Register to_exponent(In a) {
        return each([&](int i) { return number(bits(a[i]) << mantissa_bits); });
    }
    static Register from_exponent(In a) {
        return each([&](int i) { return number(bits(a[i]) >> mantissa_bits); });
    }

private:
    using Bits = std::conditional_t<std::same_as<Real, float>, std::uint32_t, std::uint64_t>;
    static constexpr int mantissa_bits = std::numeric_limits<Real>::digits - 1;

    static Bits bits(Real x) { return std::bit_cast<Bits>(x); }
    static Real number(Bits x) { return std::bit_cast<Real>(x); }
    static int place(int lane, int stride) { return lane / columns * stride + lane % columns; }
    static Register each(const std::invocable<int> auto& lane) {
        Register result;
        for (int i = 0; i < columns * rows; ++i) result[i] = lane(i);
        return result;
    }
};

}  // namespace sulco::detail::portable
#endif
