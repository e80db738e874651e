#pragma once
// Counts a test program's allocations. Only one of its files may include this.
#include <atomic>
#include <cstdlib>
#include <new>

inline std::atomic<long> allocations = 0;

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.
// Out of line, or GCC takes the `free` for a mismatch with `new`.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    void* memory = std::malloc(size + 1);
    if (!memory) std::abort();
    return memory;
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
// NOLINTEND(misc-definitions-in-headers)
