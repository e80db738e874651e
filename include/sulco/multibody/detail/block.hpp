#pragma once
#include <array>
#include <cstddef>

#include "sulco/core/scalar.hpp"

namespace sulco::detail {

/// A fixed run of numbers, which compilers turn into vector instructions for whatever they target.
template <Scalar Real>
struct Block {
    static constexpr std::size_t width = 8;
    [[nodiscard]] static constexpr std::size_t count_for(std::size_t numbers) {
        return (numbers + width - 1) / width;
    }

    std::array<Real, width> lanes{};

    void add(const Block& other, Real share) {
        // Summing into a copy tells the compiler that the two blocks do not overlap.
        Block sum;
        for (std::size_t i = 0; i < width; ++i) sum.lanes[i] = lanes[i] + other.lanes[i] * share;
        *this = sum;
    }
};

/// Number `index` in a run of blocks.
template <Scalar Real>
[[nodiscard]] Real& lane(Block<Real>* blocks, std::size_t index) {
    return blocks[index / Block<Real>::width].lanes[index % Block<Real>::width];
}
template <Scalar Real>
[[nodiscard]] Real lane(const Block<Real>* blocks, std::size_t index) {
    return blocks[index / Block<Real>::width].lanes[index % Block<Real>::width];
}

}  // namespace sulco::detail
