#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "sulco/core/detail/lanes/block.hpp"
#include "sulco/core/scalar.hpp"

namespace sulco::detail::SULCO_TARGET {

template <class Set>
concept InstructionSet = Scalar<typename Set::Real> &&(Set::columns* Set::rows >= 1);

/// One number for each cell of a small block of the grid, `columns` by `rows`.
template <InstructionSet Instructions>
struct Lanes {
    using Set = Instructions;
    using Real = typename Set::Real;
    using Register = typename Set::Register;
    static constexpr int columns = Set::columns;
    static constexpr int rows = Set::rows;
    static constexpr int count = columns * rows;

    /// The answer to a comparison, lane by lane.
    struct Mask {
        Register value;

        SULCO_INLINE friend Mask operator&(Mask a, Mask b) { return {Set::both(a.value, b.value)}; }
        SULCO_INLINE friend Mask operator|(Mask a, Mask b) { return {Set::either(a.value, b.value)}; }
        /// A bit for each lane, row after row.
        SULCO_INLINE friend unsigned bits(Mask a) { return static_cast<unsigned>(Set::signs(a.value)); }
        SULCO_INLINE friend bool any(Mask a) { return bits(a) != 0; }
    };

    Register value;

    Lanes() = default;
    template <class Number>
    requires std::is_arithmetic_v<Number> SULCO_INLINE Lanes(Number x)
        : value(Set::fill(static_cast<Real>(x))) {}

    SULCO_INLINE static Lanes of(Register value) {
        Lanes lanes;
        lanes.value = value;
        return lanes;
    }
    /// `stride` is the distance between two rows in memory.
    SULCO_INLINE static Lanes load(const Real* at, int stride) { return of(Set::load(at, stride)); }
    SULCO_INLINE void store(Real* at, int stride) const { Set::store(at, stride, value); }

    SULCO_INLINE friend Lanes operator+(Lanes a, Lanes b) { return of(Set::add(a.value, b.value)); }
    SULCO_INLINE friend Lanes operator-(Lanes a, Lanes b) { return of(Set::subtract(a.value, b.value)); }
    SULCO_INLINE friend Lanes operator*(Lanes a, Lanes b) { return of(Set::multiply(a.value, b.value)); }
    SULCO_INLINE friend Lanes operator/(Lanes a, Lanes b) { return of(Set::divide(a.value, b.value)); }
    SULCO_INLINE friend Lanes operator-(Lanes a) { return 0 - a; }
    SULCO_INLINE friend void operator+=(Lanes& a, Lanes b) { a = a + b; }
    SULCO_INLINE friend Mask operator<(Lanes a, Lanes b) { return {Set::below(a.value, b.value)}; }
    SULCO_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }

    SULCO_INLINE friend Lanes min(Lanes a, Lanes b) { return of(Set::lesser(a.value, b.value)); }
    SULCO_INLINE friend Lanes max(Lanes a, Lanes b) { return of(Set::greater(a.value, b.value)); }
    SULCO_INLINE friend Lanes abs(Lanes a) { return max(a, -a); }
    SULCO_INLINE friend Lanes sqrt(Lanes a) { return of(Set::root(a.value)); }
    SULCO_INLINE friend Lanes round(Lanes a) { return of(Set::round(a.value)); }
    SULCO_INLINE friend Lanes clamp(Lanes a, Lanes low, Lanes high) { return min(max(a, low), high); }
    SULCO_INLINE friend Lanes select(Mask mask, Lanes a, Lanes b) {
        return of(Set::select(mask.value, a.value, b.value));
    }

    [[nodiscard]] SULCO_INLINE std::array<Real, count> spread() const {
        std::array<Real, count> each;
        store(each.data(), columns);
        return each;
    }
    /// Adds the lanes in pairs, in a fixed order.
    SULCO_INLINE friend double sum(Lanes a) {
        auto each = a.spread();
        if constexpr (count == 8)
            each = {each[0] + each[4], each[1] + each[5], each[2] + each[6], each[3] + each[7]};
        return (each[0] + each[2]) + (each[1] + each[3]);
    }
    friend double largest(Lanes a) {
        auto each = a.spread();
        if constexpr (count == 8) {
            for (int i = 0; i < 4; ++i) each[i] = std::max(each[i], each[i + 4]);
        }
        return std::max(std::max(each[0], each[2]), std::max(each[1], each[3]));
    }
};

template <class Type>
concept LaneType = std::same_as<Type, Lanes<typename Type::Set>>;

template <Scalar Real>
using WideLanes = Lanes<Block<Real>>;

}  // namespace sulco::detail::SULCO_TARGET
