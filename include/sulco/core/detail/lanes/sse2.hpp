#pragma once
#include "sulco/core/detail/lanes/target.hpp"
#include "sulco/core/scalar.hpp"

#ifdef SULCO_TARGET_SSE2
#include <emmintrin.h>

namespace sulco::detail::sse2 {

/// What `Lanes` needs of SSE2.
template <Scalar Real>
struct Instructions;

template <>
struct Instructions<float> {
    using Register = __m128;
    static constexpr int columns = 4;
    static constexpr int rows = 1;

    static Register fill(float x) { return _mm_set1_ps(x); }
    static Register load(const float* at, int /*stride*/) { return _mm_loadu_ps(at); }
    static void store(float* at, int /*stride*/, Register a) { _mm_storeu_ps(at, a); }
    static Register add(Register a, Register b) { return _mm_add_ps(a, b); }
    static Register subtract(Register a, Register b) { return _mm_sub_ps(a, b); }
    static Register multiply(Register a, Register b) { return _mm_mul_ps(a, b); }
    static Register divide(Register a, Register b) { return _mm_div_ps(a, b); }
    static Register lesser(Register a, Register b) { return _mm_min_ps(a, b); }
    static Register greater(Register a, Register b) { return _mm_max_ps(a, b); }
    static Register both(Register a, Register b) { return _mm_and_ps(a, b); }
    static Register either(Register a, Register b) { return _mm_or_ps(a, b); }
    static Register root(Register a) { return _mm_sqrt_ps(a); }
    static Register round(Register a) { return _mm_cvtepi32_ps(_mm_cvtps_epi32(a)); }
    static Register below(Register a, Register b) { return _mm_cmplt_ps(a, b); }
    static Register select(Register mask, Register a, Register b) {
        return either(both(mask, a), _mm_andnot_ps(mask, b));
    }
    static int signs(Register mask) { return _mm_movemask_ps(mask); }
    static Register to_exponent(Register a) {
        return _mm_castsi128_ps(_mm_slli_epi32(_mm_castps_si128(a), 23));
    }
    static Register from_exponent(Register a) {
        return _mm_castsi128_ps(_mm_srli_epi32(_mm_castps_si128(a), 23));
    }
};

template <>
struct Instructions<double> {
    using Register = __m128d;
    static constexpr int columns = 2;
    static constexpr int rows = 1;

    static Register fill(double x) { return _mm_set1_pd(x); }
    static Register load(const double* at, int /*stride*/) { return _mm_loadu_pd(at); }
    static void store(double* at, int /*stride*/, Register a) { _mm_storeu_pd(at, a); }
    static Register add(Register a, Register b) { return _mm_add_pd(a, b); }
    static Register subtract(Register a, Register b) { return _mm_sub_pd(a, b); }
    static Register multiply(Register a, Register b) { return _mm_mul_pd(a, b); }
    static Register divide(Register a, Register b) { return _mm_div_pd(a, b); }
    static Register lesser(Register a, Register b) { return _mm_min_pd(a, b); }
    static Register greater(Register a, Register b) { return _mm_max_pd(a, b); }
    static Register both(Register a, Register b) { return _mm_and_pd(a, b); }
    static Register either(Register a, Register b) { return _mm_or_pd(a, b); }
    static Register root(Register a) { return _mm_sqrt_pd(a); }
    static Register round(Register a) { return _mm_cvtepi32_pd(_mm_cvtpd_epi32(a)); }
    static Register below(Register a, Register b) { return _mm_cmplt_pd(a, b); }
    static Register select(Register mask, Register a, Register b) {
        return either(both(mask, a), _mm_andnot_pd(mask, b));
    }
    static int signs(Register mask) { return _mm_movemask_pd(mask); }
    static Register to_exponent(Register a) {
        return _mm_castsi128_pd(_mm_slli_epi64(_mm_castpd_si128(a), 52));
    }
    static Register from_exponent(Register a) {
        return _mm_castsi128_pd(_mm_srli_epi64(_mm_castpd_si128(a), 52));
    }
};

}  // namespace sulco::detail::sse2
#endif
