#pragma once
#include <bit>
#include <concepts>

#include "sulco/core/detail/hints.hpp"

namespace sulco::detail {

/// Calls `visit` with the place of each bit that is set, from the lowest.
template <std::unsigned_integral Word>
SULCO_INLINE void for_each_bit(Word bits, const std::invocable<int> auto& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace sulco::detail
