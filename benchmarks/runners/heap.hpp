#pragma once
#include <cstddef>

namespace bench {

/// How often this thread has called `operator new`.
std::size_t allocations();

}  // namespace bench
