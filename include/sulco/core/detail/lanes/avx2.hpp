#pragma once
#include "sulco/core/detail/lanes/target.hpp"
#include "sulco/core/scalar.hpp"

#ifdef SULCO_TARGET_AVX2
#include <immintrin.h>

namespace sulco::detail::avx2 {

/// What `Lanes` needs of AVX2. Eight floats cover 4 x 2 cells, which fit a short patch better than 8 x 1.
template <Scalar Real>
struct Instructions;

template <>
struct Instructions<float> {
    using Register = __m256;
    static constexpr int columns = 4;
    static constexpr int rows = 2;

    static Register fill(float x) { return _mm256_set1_ps(x); }
    static Register load(const float* at, int stride) {
        return stride == columns ? _mm256_loadu_ps(at) : _mm256_loadu2_m128(at + stride, at);
    }
    static void store(float* at, int stride, Register a) {
        return stride == columns ? _mm256_storeu_ps(at, a) : _mm256_storeu2_m128(at + stride, at, a);
    }
    static Register add(Register a, Register b) { return _mm256_add_ps(a, b); }
    static Register subtract(Register a, Register b) { return _mm256_sub_ps(a, b); }
    static Register multiply(Register a, Register b) { return _mm256_mul_ps(a, b); }
    static Register divide(Register a, Register b) { return _mm256_div_ps(a, b); }
    static Register lesser(Register a, Register b) { return _mm256_min_ps(a, b); }
    static Register greater(Register a, Register b) { return _mm256_max_ps(a, b); }
    static Register both(Register a, Register b) { return _mm256_and_ps(a, b); }
    static Register either(Register a, Register b) { return _mm256_or_ps(a, b); }
    static Register root(Register a) { return _mm256_sqrt_ps(a); }
    static Register round(Register a) { return _mm256_round_ps(a, _MM_FROUND_NO_EXC); }
    static Register below(Register a, Register b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
    static Register select(Register mask, Register a, Register b) { return _mm256_blendv_ps(b, a, mask); }
    static int signs(Register mask) { return _mm256_movemask_ps(mask); }
    static Register to_exponent(Register a) {
        return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(a), 23));
    }
    static Register from_exponent(Register a) {
        return _mm256_castsi256_ps(_mm256_srli_epi32(_mm256_castps_si256(a), 23));
    }
};

template <>
struct Instructions<double> {
    using Register = __m256d;
    static constexpr int columns = 4;
    static constexpr int rows = 1;

    static Register fill(double x) { return _mm256_set1_pd(x); }
    static Register load(const double* at, int /*stride*/) { return _mm256_loadu_pd(at); }
    static void store(double* at, int /*stride*/, Register a) { _mm256_storeu_pd(at, a); }
    static Register add(Register a, Register b) { return _mm256_add_pd(a, b); }
    static Register subtract(Register a, Register b) { return _mm256_sub_pd(a, b); }
    static Register multiply(Register a, Register b) { return _mm256_mul_pd(a, b); }
    static Register divide(Register a, Register b) { return _mm256_div_pd(a, b); }
    static Register lesser(Register a, Register b) { return _mm256_min_pd(a, b); }
    static Register greater(Register a, Register b) { return _mm256_max_pd(a, b); }
    static Register both(Register a, Register b) { return _mm256_and_pd(a, b); }
    static Register either(Register a, Register b) { return _mm256_or_pd(a, b); }
    static Register root(Register a) { return _mm256_sqrt_pd(a); }
    static Register round(Register a) { return _mm256_round_pd(a, _MM_FROUND_NO_EXC); }
    static Register below(Register a, Register b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
    static Register select(Register mask, Register a, Register b) { return _mm256_blendv_pd(b, a, mask); }
    static int signs(Register mask) { return _mm256_movemask_pd(mask); }
    static Register to_exponent(Register a) {
        return _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(a), 52));
    }
    static Register from_exponent(Register a) {
        return _mm256_castsi256_pd(_mm256_srli_epi64(_mm256_castpd_si256(a), 52));
    }
};

}  // namespace sulco::detail::avx2
#endif
