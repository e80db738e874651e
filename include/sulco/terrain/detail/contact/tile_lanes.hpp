#pragma once
#include <array>

#include "sulco/core/detail/lanes/powers.hpp"
#include "sulco/terrain/detail/grid/field_lanes.hpp"
#include "sulco/terrain/detail/grid/sample_points.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"
#include "sulco/terrain/detail/underside/underside.hpp"

namespace sulco::detail::SULCO_TARGET {

/// Notes that a block of an imprint has been written, and which of its cells the shape holds.
template <LaneType V>
SULCO_INLINE void mark_held(ImprintDraft<typename V::Real>& imprint, int block, typename V::Mask held) {
    imprint.held.add_run(block, bits(held));
    imprint.written.add(block);
}

/// The times of a sub-step.
template <LaneType V>
struct SubStepLanes {
    bool sub_stepped;
    V time, duration, permanence;  ///< As in `SubStep`.
    V weight;                      ///< The sub-step's share of the step.
};

/// One tile during one sub-step.
template <LaneType V>
struct TileLanes : SubStepLanes<V> {
    using Real = typename V::Real;

    const Underside<Real>& underside;
    const Field<Real>& base;
    const Rut<Real>& rut;  ///< As last committed, like `shear`.
    const Shear<Real>& shear;
    ImprintDraft<Real>* imprint;  ///< Takes the soil's new state, if that is wanted.

    V first_x, first_y, datum;  ///< From the shape's origin [m].
    V cell;                     ///< [m]
    bool has_walls;             ///< False for a wheel that runs true.

    /// Of a block's sample points, from the shape's origin [m].
    [[nodiscard]] SULCO_INLINE V x(int block) const {
        return first_x + load<V>(sample_points<Real>.x, block) * cell;
    }
    [[nodiscard]] SULCO_INLINE V y(int block) const {
        return first_y + load<V>(sample_points<Real>.y, block) * cell;
    }
};

}  // namespace sulco::detail::SULCO_TARGET
