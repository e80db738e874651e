// The soil's kernel a second time, with the compiler's AVX2 turned on. `fastest_kernel` chooses between the
// two.
#include "sulco/terrain/detail/contact/contact_pass.hpp"

namespace sulco::detail {

template <Scalar Real>
ContactFunction<Real> avx2_kernel() {
    return &avx2::find_contact<avx2::WideLanes<Real>>;
}

template ContactFunction<float> avx2_kernel<float>();
template ContactFunction<double> avx2_kernel<double>();

}  // namespace sulco::detail
