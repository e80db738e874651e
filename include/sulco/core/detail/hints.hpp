#pragma once

// Hints that keep a user's plain -O2 build quick, both to compile and to run.
//
// SULCO_SETUP        Code that runs once, which compilers then spend far less time on.
// SULCO_OUT_OF_LINE  Code that calls such code. Inlined, it would make its caller look cold as well.
// SULCO_STAGE        A stage of the step, whose many small vector operations would otherwise stay calls.
// SULCO_INLINE       Work on lanes, which would otherwise go through memory in the long cell kernel.
#if defined(__GNUC__)
#define SULCO_SETUP [[gnu::cold, gnu::noinline]]
#define SULCO_OUT_OF_LINE [[gnu::noinline]]
#define SULCO_STAGE [[gnu::flatten]]
#else
#define SULCO_SETUP
#define SULCO_OUT_OF_LINE
#define SULCO_STAGE
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define SULCO_INLINE [[gnu::always_inline]] inline
#else
#define SULCO_INLINE inline
#endif
