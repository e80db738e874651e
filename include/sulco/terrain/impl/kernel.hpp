#pragma once
#include "sulco/terrain/detail/contact/contact_pass.hpp"

#if defined(SULCO_AVX2_KERNEL) && defined(_MSC_VER)
#include <isa_availability.h>
extern "C" int __isa_available;
#endif

namespace sulco::detail {

#ifdef SULCO_AVX2_KERNEL
[[nodiscard]] inline bool has_avx2() {
#ifdef _MSC_VER
    return __isa_available >= __ISA_AVAILABLE_AVX2;
#else
    __builtin_cpu_init();  // A terrain may be made by a static initialiser.
    return __builtin_cpu_supports("avx2");
#endif
}
#endif

template <Scalar Real>
ContactFunction<Real> fastest_kernel() {
#ifdef SULCO_AVX2_KERNEL
    if (has_avx2()) return avx2_kernel<Real>();
#endif
    return &SULCO_TARGET::find_contact<SULCO_TARGET::WideLanes<Real>>;
}

}  // namespace sulco::detail
