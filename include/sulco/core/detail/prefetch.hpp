#pragma once
#include <cstddef>
#include <span>

namespace sulco::detail {

/// Starts to bring objects into the cache, so that many misses are waited for at once. It changes no result.
template <class Object>
void prefetch([[maybe_unused]] const Object* first, [[maybe_unused]] std::size_t count = 1) {
#if defined(__GNUC__)
    constexpr std::size_t line = 64;
    const std::span bytes = std::as_bytes(std::span(first, count));
    for (std::size_t offset = 0; offset < bytes.size(); offset += line) __builtin_prefetch(&bytes[offset]);
    if (alignof(Object) < sizeof(Object) && count > 0) __builtin_prefetch(&bytes.back());
    __asm__ __volatile__("");  // GCC drops the call of a function that does nothing but prefetch.
#endif
}

}  // namespace sulco::detail
