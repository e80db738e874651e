#include "sulco/terrain/impl/kernel.hpp"

template sulco::detail::ContactFunction<float> sulco::detail::fastest_kernel<float>();
template sulco::detail::ContactFunction<double> sulco::detail::fastest_kernel<double>();
