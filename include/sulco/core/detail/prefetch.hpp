#pragma once
#include <cstddef>

namespace sulco::detail {

/// Starts to bring memory into the cache, so that many misses are waited for at once. It changes no result.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    constexpr std::size_t line = 64;
    for (std::size_t offset = 0; offset < bytes; offset += line)
        __builtin_prefetch(static_cast<const char*>(first) + offset);
    __asm__ __volatile__("");  // GCC drops the call of a function that does nothing but prefetch.
#endif
}

/// The same from one member of an object to a later one.
inline void prefetch(const void* first, const void* last) {
    prefetch(first,
             static_cast<std::size_t>(static_cast<const char*>(last) - static_cast<const char*>(first)) + 64);
}

}  // namespace sulco::detail
