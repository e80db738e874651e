#pragma once
#include "sulco/core/detail/lanes/lanes.hpp"
#include "sulco/terrain/detail/grid/cells.hpp"

// A tile's fields as lanes see them: in blocks, each named by its first cell.
namespace sulco::detail::SULCO_TARGET {

template <LaneType V>
SULCO_INLINE V load(const Field<typename V::Real>& field, int block) {
    return V::load(field.data() + block, V::columns);
}

template <LaneType V>
SULCO_INLINE void store(Field<typename V::Real>& field, int block, V value) {
    value.store(field.data() + block, V::columns);
}

/// Four lanes of 0 or 1 for each value of four bits.
template <Scalar Real>
inline constexpr std::array<Real, 64> spread_bits = [] {
    std::array<Real, 64> lanes{};
    for (int i = 0; i < 64; ++i) lanes[i] = static_cast<Real>(i / 4 >> i % 4 & 1);
    return lanes;
}();

/// The inverse of `bits`.
template <LaneType V>
SULCO_INLINE typename V::Mask mask_of(unsigned bits) {
    const int first_row = static_cast<int>(bits & 15) * 4, second_row = static_cast<int>(bits >> 4) * 4;
    return V::load(spread_bits<typename V::Real>.data() + first_row, second_row - first_row) > 0;
}

}  // namespace sulco::detail::SULCO_TARGET
