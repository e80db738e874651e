#pragma once
#include <cstddef>

#include "sulco/core/detail/lanes/lanes.hpp"

namespace bench {

namespace kernel = sulco::detail::SULCO_TARGET;
using Lanes = kernel::WideLanes<float>;

/// Operations on whole registers.
struct Operations {
    std::size_t quick = 0;  ///< Sums, products, comparisons, selections and logic.
    std::size_t slow = 0;   ///< Divisions and square roots.
};

/// The kernel's instruction set, counting what is asked of it. It does not inherit, so an instruction that is
/// missing here fails to compile instead of going uncounted.
struct Counting {
    using Set = Lanes::Set;
    using Real = float;
    using Register = Set::Register;
    static constexpr int columns = Set::columns;
    static constexpr int rows = Set::rows;

    static inline Operations done;

    static Register fill(Real x) { return Set::fill(x); }
    static Register load(const Real* at, int stride) { return Set::load(at, stride); }
    static void store(Real* at, int stride, Register a) { Set::store(at, stride, a); }
    static int signs(Register mask) { return Set::signs(mask); }

    static Register add(Register a, Register b) { return quick(Set::add(a, b)); }
    static Register subtract(Register a, Register b) { return quick(Set::subtract(a, b)); }
    static Register multiply(Register a, Register b) { return quick(Set::multiply(a, b)); }
    static Register lesser(Register a, Register b) { return quick(Set::lesser(a, b)); }
    static Register greater(Register a, Register b) { return quick(Set::greater(a, b)); }
    static Register both(Register a, Register b) { return quick(Set::both(a, b)); }
    static Register either(Register a, Register b) { return quick(Set::either(a, b)); }
    static Register below(Register a, Register b) { return quick(Set::below(a, b)); }
    static Register select(Register mask, Register a, Register b) { return quick(Set::select(mask, a, b)); }
    static Register round(Register a) { return quick(Set::round(a)); }
    static Register to_exponent(Register a) { return quick(Set::to_exponent(a)); }
    static Register from_exponent(Register a) { return quick(Set::from_exponent(a)); }
    static Register divide(Register a, Register b) { return slow(Set::divide(a, b)); }
    static Register root(Register a) { return slow(Set::root(a)); }

private:
    static Register quick(Register result) {
        ++done.quick;
        return result;
    }
    static Register slow(Register result) {
        ++done.slow;
        return result;
    }
};

}  // namespace bench
