#pragma once
#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

// The contact as a function, so that it can be compiled for more than one instruction set.
namespace sulco::detail {

/// What a pass gives besides the wrench.
template <Scalar Real>
struct ContactOutputs {
    bool derivative = false;
    PendingMove<Real>* pending = nullptr;  ///< Takes the imprints, for the commit.
};

/// The contact in the terrain's frame.
template <Scalar Real>
using ContactFunction = Contact (*)(const Ground<Real>&, const ContactShape<Real>&, const Sweep&,
                                    const ContactOutputs<Real>&);

/// Header-only, that of the compiler's instruction set. The compiled library asks the processor.
template <Scalar Real>
ContactFunction<Real> fastest_kernel();

/// Only in the compiled library, on x86-64.
template <Scalar Real>
ContactFunction<Real> avx2_kernel();

}  // namespace sulco::detail
