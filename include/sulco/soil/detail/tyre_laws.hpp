#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/soil/detail/carcass.hpp"
#include "sulco/soil/detail/cell_laws.hpp"

// A tyre as a spring in series with each column of soil. Below the tyre's pressure the soil gives way, as it
// does to a rigid wheel. At that pressure the tyre does.
namespace sulco::detail {

/// What a tyre adds to a `CellLaw`.
template <CellNumber V>
struct TyreLaw {
    V pressure;         ///< The most that it puts on the ground, short of its rim [Pa].
    V crown;            ///< As in `Carcass` [m].
    V travel;           ///< The flattening that is left before the rim [m].
    V deepest;          ///< The compaction at which the soil carries `pressure` [m].
    V conformity;       ///< The share of the width that bears without flattening, because the crown sinks in.
    V soil_compliance;  ///< The part of the elastic line that counts as sinkage: none on rock [m/Pa].

    template <CellNumber Lanes>
    [[nodiscard]] TyreLaw<Lanes> in_lanes() const {
        return {pressure, crown, travel, deepest, conformity, soil_compliance};
    }
};

/// Changes a soil's law for a tyre's rubber, and returns the rest of the tyre's law on that soil.
[[nodiscard]] inline TyreLaw<double> fit_tyre(CellLaw<double>& law, const Carcass& carcass,
                                              const TyreState& state) {
    const auto sinkage_at = [&](double pressure) {
        return law.rock ? 0 : std::min(math::pow(pressure / law.modulus, 1 / law.exponent), out_of_reach);
    };
    // A softer tyre sinks less, but takes the soil's shape itself. So it conforms as one at this pressure
    // does.
    constexpr double usual_pressure = 200e3;  // [Pa]
    const double buried =
        square(std::min(sinkage_at(std::max(carcass.pressure, usual_pressure)), law.thickness));
    const double conformity = buried / (buried + square(0.012 * carcass.width));

    // Without the give of the tread itself, the pressure would end in a cliff at the back of a rut.
    const double soil_compliance = law.rock ? 0 : law.compliance;
    law.compliance += conformity * 0.002 * carcass.radius / carcass.pressure;
    law.stiffness = 1 / law.compliance;

    const double pressure = std::max(state.pressure, 0.1 * carcass.pressure);
    if (law.rock) law.friction *= carcass.grip(pressure);
    const double friction = strength(law, pressure).value / pressure;
    law.per_shear_length =
        1 / (1 / law.per_shear_length + carcass.shear_length(friction, state.length, state.deflection()));
    return {.pressure = carcass.pressure,
            .crown = carcass.crown,
            .travel = std::max(carcass.travel - state.ring_rise, 0.0),
            .deepest = sinkage_at(carcass.pressure) - carcass.pressure * soil_compliance,
            .conformity = conformity,
            .soil_compliance = soil_compliance};
}

/// The share of the load on a tyre's flat in the step before. At first touch, it is guessed from how hard the
/// ground is.
[[nodiscard]] inline double flat_share_of(const TyreLaw<double>& tyre, const TyreState& state) {
    return state.pressure > 0 ? state.flat_share : 1 - tyre.conformity;
}

/// The soil's bearing when it is pressed no harder than the tyre can.
/// @param rigid Its bearing under a rigid wheel at the same `depth`.
template <CellNumber V>
SULCO_INLINE Bearing<V> under_air(const CellLaw<V>& law, const TyreLaw<V>& tyre, const Bearing<V>& rigid,
                                  V depth, V compaction) {
    const V most = max(tyre.deepest - compaction, 0.0);
    // Where the tyre is rising, the soil may have yielded further within the sub-step than it is now pressed.
    const auto has_set = min(rigid.yielded, depth) > most;
    const V pressure = select(has_set, law.stiffness * (depth - most), rigid.pressure);
    const auto is_flat = pressure > tyre.pressure;
    return {min(pressure, tyre.pressure),
            select(is_flat, V(0), select(has_set, law.stiffness, rigid.by_depth)),
            select(is_flat, V(1), select(has_set, V(1), rigid.elastic)), min(rigid.yielded, most)};
}

/// How flat the tread is under the soil's `pressure`, from 0 to 1. A real one loses its curve a little before
/// it gives way. The power is fitted to He's pull against inflation.
template <CellNumber V>
SULCO_INLINE V flatness(const TyreLaw<V>& tyre, V pressure) {
    const V share = pressure / tyre.pressure;
    return (share * share) * (share * share);
}

/// On hard ground the crown touches first and the shoulders later. This takes the mean across the width,
/// which is why load grows in a line with deflection and not with its root, as a cylinder's would.
template <CellNumber V>
SULCO_INLINE Bearing<V> across_crown(const TyreLaw<V>& tyre, const Bearing<V>& soil, V flattening) {
    const V per_span = 1 / (tyre.crown + flattening);
    const V clear = (1 - tyre.conformity) * tyre.crown * per_span;
    return {soil.pressure * (1 - clear),
            soil.by_depth * (1 - clear) + soil.pressure * clear * per_span * soil.elastic, soil.elastic,
            soil.yielded};
}

/// Adds what the rim carries beyond the tyre's pressure.
/// @param rim The soil's bearing under a rigid wheel that is smaller by the tyre's travel.
template <CellNumber V>
SULCO_INLINE Bearing<V> with_rim(const TyreLaw<V>& tyre, const Bearing<V>& air, const Bearing<V>& rim) {
    const auto strikes = rim.pressure > tyre.pressure;
    return {air.pressure + select(strikes, rim.pressure - tyre.pressure, V(0)),
            air.by_depth + select(strikes, rim.by_depth, V(0)), select(strikes, rim.elastic, air.elastic),
            select(strikes, max(rim.yielded, air.yielded), air.yielded)};
}

/// One column of soil under a tyre.
template <CellNumber V>
struct TyreBearing {
    Bearing<V> soil;
    V air_pressure = 0;  ///< Where the tread bears, without the rim's part [Pa].
};

/// Shares a `depth` between the soil, the tyre and, once that has bottomed out, its rim.
/// @param rigid The soil's bearing under a rigid wheel at that depth. The others are as for `bearing`.
template <CellNumber V>
SULCO_INLINE TyreBearing<V> under_tyre(const CellLaw<V>& law, const TyreLaw<V>& tyre, const Bearing<V>& rigid,
                                       V depth, V compaction, V retreat, V lift) {
    const Bearing<V> air = under_air(law, tyre, rigid, depth, compaction);
    TyreBearing<V> found{across_crown(tyre, air, max(depth - air.yielded, 0.0)), air.pressure};
    if (any(depth - air.yielded > tyre.travel)) {
        const V rim_depth = max(depth - tyre.travel, 0.0);
        const Stress<V> curve = bekker(law.modulus, law.exponent, compaction + rim_depth);
        found.soil = with_rim(tyre, found.soil, bearing(law, curve, rim_depth, retreat, lift));
    }
    return found;
}

}  // namespace sulco::detail
