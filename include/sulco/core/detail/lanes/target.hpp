#pragma once
#include "sulco/core/detail/hints.hpp"

// One program may hold sulco compiled for two instruction sets, as the compiled library does. So all that
// depends on the set lives in `sulco::detail::SULCO_TARGET`, where the linker cannot confuse the two.
#if defined(SULCO_NO_SIMD)
#define SULCO_TARGET portable
#define SULCO_TARGET_PORTABLE
#elif defined(__AVX2__)
#define SULCO_TARGET avx2
#define SULCO_TARGET_AVX2
#elif defined(__SSE2__) || defined(_M_X64)
#define SULCO_TARGET sse2
#define SULCO_TARGET_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SULCO_TARGET neon
#define SULCO_TARGET_NEON
#else
#define SULCO_TARGET portable
#define SULCO_TARGET_PORTABLE
#endif
