#include "runners/heap.hpp"

#include <cstdlib>
#include <new>

namespace bench {
namespace {

thread_local std::size_t allocation_count = 0;

void* counted(void* memory) {
    if (!memory) throw std::bad_alloc();
    ++allocation_count;
    return memory;
}

}  // namespace

std::size_t allocations() { return allocation_count; }

}  // namespace bench

void* operator new(std::size_t size) { return bench::counted(std::malloc(size > 0 ? size : 1)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return bench::counted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
