// Built with -ffast-math by fast_math.cmake. Succeeds if sulco still notices a NaN.
#include <bit>

#include "sulco/core/scalar.hpp"

int main() {
    const volatile std::uint64_t bits = 0x7ff8000000000000;  // unknown to the optimiser
    return sulco::detail::is_finite(std::bit_cast<double>(std::uint64_t{bits})) ? 1 : 0;
}
