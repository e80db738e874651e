#pragma once
#include "sulco/core/detail/lanes/target.hpp"
#include "sulco/core/scalar.hpp"

#ifdef SULCO_TARGET_NEON
#include <arm_neon.h>

#include <array>
#include <cstdint>

namespace sulco::detail::neon {

/// What `Lanes` needs of 64-bit NEON.
template <Scalar Real>
struct Instructions;

template <>
struct Instructions<float> {
    using Register = float32x4_t;
    static constexpr int columns = 4;
    static constexpr int rows = 1;

    static uint32x4_t bits(Register a) { return vreinterpretq_u32_f32(a); }
    static Register number(uint32x4_t a) { return vreinterpretq_f32_u32(a); }
    static Register fill(float x) { return vdupq_n_f32(x); }
    static Register load(const float* at, int /*stride*/) { return vld1q_f32(at); }
    static void store(float* at, int /*stride*/, Register a) { vst1q_f32(at, a); }
    static Register add(Register a, Register b) { return vaddq_f32(a, b); }
    static Register subtract(Register a, Register b) { return vsubq_f32(a, b); }
    static Register multiply(Register a, Register b) { return vmulq_f32(a, b); }
    static Register divide(Register a, Register b) { return vdivq_f32(a, b); }
    // Not NEON's own min and max, which differ from SSE's for a NaN, and between 0 and -0.
    static Register lesser(Register a, Register b) { return select(below(a, b), a, b); }
    static Register greater(Register a, Register b) { return select(below(b, a), a, b); }
    static Register both(Register a, Register b) { return number(vandq_u32(bits(a), bits(b))); }
    static Register either(Register a, Register b) { return number(vorrq_u32(bits(a), bits(b))); }
    static Register root(Register a) { return vsqrtq_f32(a); }
    static Register round(Register a) { return vrndnq_f32(a); }
    static Register below(Register a, Register b) { return number(vcltq_f32(a, b)); }
    static Register select(Register mask, Register a, Register b) { return vbslq_f32(bits(mask), a, b); }
    static int signs(Register mask) {
        constexpr std::array<std::uint32_t, 4> places{1, 2, 4, 8};
        return static_cast<int>(vaddvq_u32(vandq_u32(bits(mask), vld1q_u32(places.data()))));
    }
    static Register to_exponent(Register a) { return number(vshlq_n_u32(bits(a), 23)); }
    static Register from_exponent(Register a) { return number(vshrq_n_u32(bits(a), 23)); }
};

template <>
struct Instructions<double> {
    using Register = float64x2_t;
    static constexpr int columns = 2;
    static constexpr int rows = 1;

    static uint64x2_t bits(Register a) { return vreinterpretq_u64_f64(a); }
    static Register number(uint64x2_t a) { return vreinterpretq_f64_u64(a); }
    static Register fill(double x) { return vdupq_n_f64(x); }
    static Register load(const double* at, int /*stride*/) { return vld1q_f64(at); }
    static void store(double* at, int /*stride*/, Register a) { vst1q_f64(at, a); }
    static Register add(Register a, Register b) { return vaddq_f64(a, b); }
    static Register subtract(Register a, Register b) { return vsubq_f64(a, b); }
    static Register multiply(Register a, Register b) { return vmulq_f64(a, b); }
    static Register divide(Register a, Register b) { return vdivq_f64(a, b); }
    // Not NEON's own min and max, which differ from SSE's for a NaN, and between 0 and -0.
    static Register lesser(Register a, Register b) { return select(below(a, b), a, b); }
    static Register greater(Register a, Register b) { return select(below(b, a), a, b); }
    static Register both(Register a, Register b) { return number(vandq_u64(bits(a), bits(b))); }
    static Register either(Register a, Register b) { return number(vorrq_u64(bits(a), bits(b))); }
    static Register root(Register a) { return vsqrtq_f64(a); }
    static Register round(Register a) { return vrndnq_f64(a); }
    static Register below(Register a, Register b) { return number(vcltq_f64(a, b)); }
    static Register select(Register mask, Register a, Register b) { return vbslq_f64(bits(mask), a, b); }
    static int signs(Register mask) {
        constexpr std::array<std::uint64_t, 2> places{1, 2};
        return static_cast<int>(vaddvq_u64(vandq_u64(bits(mask), vld1q_u64(places.data()))));
    }
    static Register to_exponent(Register a) { return number(vshlq_n_u64(bits(a), 52)); }
    static Register from_exponent(Register a) { return number(vshrq_n_u64(bits(a), 52)); }
};

}  // namespace sulco::detail::neon
#endif
