#pragma once

// Hints that keep a user's plain -O2 build quick to run.
//
// SULCO_STAGE   A stage of the step, whose many small vector operations would otherwise stay calls.
// SULCO_INLINE  Work on lanes, which would otherwise go through memory in the long cell kernel. Without
//               SIMD it would only take minutes to compile.
#if defined(__GNUC__)
#define SULCO_STAGE [[gnu::flatten]]
#else
#define SULCO_STAGE
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && (defined(__SSE2__) || defined(__aarch64__)) && \
    !defined(SULCO_NO_SIMD)
#define SULCO_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER) && !defined(SULCO_NO_SIMD)
#define SULCO_INLINE __forceinline
#else
#define SULCO_INLINE inline
#endif
