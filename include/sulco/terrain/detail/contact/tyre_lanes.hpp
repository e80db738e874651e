#pragma once
#include "sulco/soil/detail/tyre_laws.hpp"
#include "sulco/terrain/detail/contact/contact_sums.hpp"

namespace sulco::detail::SULCO_TARGET {

/// A tyre on one soil, as the kernel needs it.
template <LaneType V>
struct TyreLanes {
    TyreLanes(const TyreLaw<double>& soil_law, const TyreState& state, double radius_of_tread)
        : law(soil_law.in_lanes<V>()),
          flattened(state.flattening),
          radius(radius_of_tread),
          flat_share(flat_share_of(soil_law, state)),
          road_normal(state.road_normal()) {}

    TyreLaw<V> law;
    V flattened;   ///< In the step before [m].
    V radius;      ///< [m]
    V flat_share;  ///< See `flat_share_of`.
    Vector<V> road_normal;

    /// The normal of the plane in which the tread slides, where the round tyre's is `normal`.
    /// @param on_tread 1, or 0 where the sidewall touches.
    [[nodiscard]] SULCO_INLINE Vector<V> tread_normal(const Vector<V>& normal, V on_tread) const {
        const Vector<V> blend = normal + (road_normal - normal) * (flat_share * on_tread);
        return blend * (1 / sqrt(dot(blend, blend) + 1e-12));
    }

    /// The tread does not stretch, so all of a flat moves at the spin times the radius. A point of the round
    /// tyre moves so if it is put this much further out along its normal [m].
    [[nodiscard]] SULCO_INLINE V to_flat(const Vector<V>& normal, const Vector<V>& tread) const {
        return radius / max(dot(normal, tread), 0.7) - radius;
    }
};

}  // namespace sulco::detail::SULCO_TARGET
