#pragma once
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "sulco/terrain/detail/grid/tile.hpp"

namespace sulco::detail {

/// The soil of one tile as one shape leaves it, while the kernel works on it.
template <Scalar Real>
struct ImprintDraft {
    CellSet swept;    ///< Touched at some time in the step.
    CellSet held;     ///< Touched at its end.
    CellSet written;  ///< The first cells of the blocks in which the fields below mean anything.

    Rut<Real> rut;
    Shear<Real> shear;
    Field<Real> seconds_held;  ///< In earlier sub-steps of this step.
};

/// One block of lanes of an imprint.
template <Scalar Real>
struct ImprintBlock {
    static constexpr int cells = 32 / sizeof(Real);

    ImprintBlock() {}  // NOLINT(modernize-use-equals-default): zeroing it would show in a profile.

    std::array<Real, cells> lift, compaction, loose;
    std::array<Real, cells> shear_x, shear_y, shear_z;
};

/// A finished draft, which waits for the commit. It keeps only the blocks that were swept, one after another,
/// since in a fleet they leave the cache before then.
template <Scalar Real>
struct Imprint {
    TileKey key;
    CellSet swept, held;
    std::uint64_t block_mask;  ///< A bit for each block of the tile that it keeps.
    std::size_t first_block;   ///< Among those of its shape.

    // Filled by the commit.
    const ImprintBlock<Real>* blocks = nullptr;
    Imprint* next_on_tile = nullptr;
    double lowered = 0;  ///< The sum of its cells' drops [m].
    double dug = 0;      ///< The part of that which was excavated [m].

    [[nodiscard]] const ImprintBlock<Real>& block_of(int cell) const {
        return blocks[std::popcount(block_mask &
                                    ((std::uint64_t{1} << cell / ImprintBlock<Real>::cells) - 1))];
    }
};

}  // namespace sulco::detail
