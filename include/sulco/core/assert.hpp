#pragma once

#ifndef SULCO_ASSERT
/// Guards sulco's own invariants, never a user's data. Define it before the first include to use your own.
#include <cassert>
#define SULCO_ASSERT(condition, message) assert((condition) && (message))
#endif
