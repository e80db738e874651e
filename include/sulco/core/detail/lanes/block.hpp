#pragma once
#include "sulco/core/detail/lanes/avx2.hpp"
#include "sulco/core/detail/lanes/neon.hpp"
#include "sulco/core/detail/lanes/portable.hpp"
#include "sulco/core/detail/lanes/sse2.hpp"

// Every instruction set works on the block of cells that fills an AVX2 register, in as many registers as that
// takes. So each adds the same numbers in the same order, and all give the same bits.
namespace sulco::detail::SULCO_TARGET {

#if defined(SULCO_TARGET_AVX2) || defined(SULCO_TARGET_PORTABLE)
template <Scalar Number>
struct Block : Instructions<Number> {
    using Real = Number;
};
#else
/// Two registers of 128 bits: for floats a row each, and for doubles half a row.
template <Scalar Number>
struct Block {
    using Real = Number;
    using Set = Instructions<Real>;
    static constexpr int columns = 4;
    static constexpr int rows = Set::columns / 2;

    struct Register {
        typename Set::Register low, high;
    };

    SULCO_INLINE static Register fill(Real x) { return {Set::fill(x), Set::fill(x)}; }
    SULCO_INLINE static Register load(const Real* at, int stride) {
        return {Set::load(at, stride), Set::load(at + (rows == 2 ? stride : 2), stride)};
    }
    SULCO_INLINE static void store(Real* at, int stride, Register a) {
        Set::store(at, stride, a.low);
        Set::store(at + (rows == 2 ? stride : 2), stride, a.high);
    }
    SULCO_INLINE static int signs(Register mask) {
        return Set::signs(mask.low) | Set::signs(mask.high) << Set::columns;
    }
    SULCO_INLINE static Register select(Register mask, Register a, Register b) {
        return {Set::select(mask.low, a.low, b.low), Set::select(mask.high, a.high, b.high)};
    }
    SULCO_INLINE static Register add(Register a, Register b) {
        return {Set::add(a.low, b.low), Set::add(a.high, b.high)};
    }
    SULCO_INLINE static Register subtract(Register a, Register b) {
        return {Set::subtract(a.low, b.low), Set::subtract(a.high, b.high)};
    }
    SULCO_INLINE static Register multiply(Register a, Register b) {
        return {Set::multiply(a.low, b.low), Set::multiply(a.high, b.high)};
    }
    SULCO_INLINE static Register divide(Register a, Register b) {
        return {Set::divide(a.low, b.low), Set::divide(a.high, b.high)};
    }
    SULCO_INLINE static Register lesser(Register a, Register b) {
        return {Set::lesser(a.low, b.low), Set::lesser(a.high, b.high)};
    }
    SULCO_INLINE static Register greater(Register a, Register b) {
        return {Set::greater(a.low, b.low), Set::greater(a.high, b.high)};
    }
    SULCO_INLINE static Register both(Register a, Register b) {
        return {Set::both(a.low, b.low), Set::both(a.high, b.high)};
    }
    SULCO_INLINE static Register either(Register a, Register b) {
        return {Set::either(a.low, b.low), Set::either(a.high, b.high)};
    }
    SULCO_INLINE static Register below(Register a, Register b) {
        return {Set::below(a.low, b.low), Set::below(a.high, b.high)};
    }
    SULCO_INLINE static Register root(Register a) { return {Set::root(a.low), Set::root(a.high)}; }
    SULCO_INLINE static Register round(Register a) { return {Set::round(a.low), Set::round(a.high)}; }
    SULCO_INLINE static Register to_exponent(Register a) {
        return {Set::to_exponent(a.low), Set::to_exponent(a.high)};
    }
    SULCO_INLINE static Register from_exponent(Register a) {
        return {Set::from_exponent(a.low), Set::from_exponent(a.high)};
    }
};
#endif

}  // namespace sulco::detail::SULCO_TARGET
