#pragma once
#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

// The contact as a function, so that it can be compiled for more than one instruction set.
namespace sulco::detail {

/// What a pass gives besides the wrench.
template <Scalar Real>
struct ContactOutputs {
    bool derivative = false;
    PendingMove<Real>* pending = nullptr;  ///< The shape's own, which takes the imprints for the commit.

    /// Only a pass that records a move may write to the shape's caches.
    [[nodiscard]] BaseCacheAccess caches_of(const ContactShape<Real>& shape) const {
        return {{shape.pending.upper_bounds, pending ? &pending->upper_bounds : nullptr},
                {shape.pending.soils, pending ? &pending->soils : nullptr}};
    }
};

/// The contact in the terrain's frame.
template <Scalar Real>
using ContactFunction = Contact (*)(const Ground<Real>&, const ContactShape<Real>&, const Sweep&,
                                    const ContactOutputs<Real>&);

/// The kernel for the compiler's instruction set, or in the compiled library for the best that the processor
/// has.
template <Scalar Real>
ContactFunction<Real> fastest_kernel();

/// Only in the compiled library, on x86-64.
template <Scalar Real>
ContactFunction<Real> avx2_kernel();

}  // namespace sulco::detail
