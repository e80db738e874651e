#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>

#include "sulco/core/detail/hints.hpp"
#include "sulco/core/detail/math.hpp"

// The equations of one column of soil, each with the slopes of the branch that it is on. They work on a
// double for the functions of soil/laws.hpp, and on SIMD lanes for the terrain's kernel.
namespace sulco::detail {

// The operations that lanes have as friends, for a plain double.
using math::pow;
using std::max;
using std::min;
[[nodiscard]] inline double select(bool condition, double a, double b) { return condition ? a : b; }
[[nodiscard]] inline bool any(bool condition) { return condition; }
/// `(1 - exp(-x)) / x`, for `x` of 0 or more.
[[nodiscard]] inline double mean_decay(double x) { return x > 0 ? -math::expm1(-x) / x : 1; }

template <class V>
concept CellNumber = requires(V a) {
    { select(a < a, a * a, pow(a, a)) } -> std::same_as<V>;
};

/// Stands for "nowhere near" among heights and distances [m].
inline constexpr double out_of_reach = 1e6;

/// What a traction law makes of one soil under one shape, for one step.
template <CellNumber V>
struct CellLaw {
    bool rock = false;       ///< It never yields.
    bool viscous = false;    ///< It has a `damping`.
    bool has_walls = false;  ///< The shape's buried walls meet the passive thrust.

    V modulus = 0, exponent = 1;      ///< Bekker's k [N/m^(n+2)] and n.
    V stiffness = 1, compliance = 1;  ///< Of unloading [Pa/m], and its inverse.
    V damping = 0;                    ///< [Pa s/m]
    V thickness = out_of_reach;       ///< Down to the firm layer [m].

    V density = 0;     ///< Of the soil that is set moving [kg/m³].
    V excavation = 0;  ///< The depth that gives way under no pressure [m].

    V cohesion = 0, friction = 0;  ///< Of the interface [Pa, -].
    /// Cohesion is at most this times the pressure, so that force does not jump at a touch.
    V cohesion_onset = 4;
    V per_shear_length = 1;  ///< [1/m]
    V tread_depth = 0;       ///< The soil shears this far outside the shape [m].

    /// A wall that is buried to the depth d meets the thrust `(wall_weight d + wall_cohesion) d` [N/m].
    V wall_weight = 0, wall_cohesion = 0;

    template <CellNumber Lanes>
    [[nodiscard]] CellLaw<Lanes> in_lanes() const {
        return {rock,       viscous,        has_walls,        modulus,     exponent,    stiffness,
                compliance, damping,        thickness,        density,     excavation,  cohesion,
                friction,   cohesion_onset, per_shear_length, tread_depth, wall_weight, wall_cohesion};
    }
};

/// A stress [Pa], and its slope by what it depends on.
template <CellNumber V>
struct Stress {
    V value;
    V slope;
};

/// Bekker's pressure on first loading, and its slope by the sinkage [m].
template <CellNumber V>
SULCO_INLINE Stress<V> bekker(V modulus, V exponent, V sinkage) {
    constexpr double least_sinkage = 1e-12;  // [m] Keeps the logarithm finite.
    const V bounded = max(sinkage, least_sinkage);
    const V pressure = modulus * pow(bounded, exponent);
    return {pressure, select(sinkage > least_sinkage, pressure * (exponent / bounded), 0)};
}

/// How much of a `depth` [m] gives way before the cell bears: what lies heaped on it, and what a rim sweeps
/// out.
/// @param loose The heap on the cell, or less than 0 by what has been swept out already [m].
template <CellNumber V>
SULCO_INLINE V excavated(const CellLaw<V>& law, V depth, V lift, V loose) {
    return min(depth, max(min(law.excavation + loose, lift + law.thickness), 0.0));
}

template <CellNumber V>
struct Bearing {
    V pressure;  ///< Without damping [Pa].
    V by_depth;  ///< Its slope by the depth [Pa/m].
    V elastic;   ///< The share of the way to its elastic line: 0 while it yields.
    V yielded;   ///< How far the unloaded surface drops [m].
};

/// Bekker's curve on loading, and the elastic line below it. At the firm layer the curve turns as steep as
/// the line.
/// @param depth Of the underside below the unloaded surface [m].
/// @param retreat How fast the underside now rises, times the sub-step [m]; 0 while it sinks.
/// @param lift Of the unloaded surface above the base [m].
template <CellNumber V>
SULCO_INLINE Bearing<V> bearing(const CellLaw<V>& law, const Stress<V>& curve, V depth, V retreat, V lift) {
    if (law.rock) return {law.stiffness * depth, law.stiffness, 1, 0};

    const V into_firm = depth - max(lift + law.thickness, 0.0);  // A deeper hollow has a firm floor.
    const V curve_slope = min(curve.slope, law.stiffness);
    const V plastic = curve.value + law.stiffness * max(into_firm, 0.0);
    const V plastic_slope = curve_slope + select(into_firm > 0, law.stiffness, 0);

    // A wheel's lowest point passes a cell between two sub-steps. Missing that would lengthen the patch by
    // half of a sub-step's travel. A parabola through the depth and the retreat says for what share it has
    // been rising.
    const V past_yield = depth - plastic * law.compliance;
    const V curving = 2 * (past_yield + retreat);
    const auto yields = curving > retreat;
    const V rising = select(yields, retreat / max(curving, 1e-20), 1);
    const V rebound = 0.5 * retreat * rising;
    const V yielded = select(yields, past_yield + rebound, 0);
    const V pressure = select(yields, plastic - law.stiffness * rebound, law.stiffness * depth);
    return {max(pressure, 0.0),
            select(pressure > 0, plastic_slope + (law.stiffness - plastic_slope) * rising, 0), rising,
            yielded};
}

/// The share of a stress from speed that acts on a cell which has been touched for a share `entered` of the
/// sub-step. It rises from nothing, so that force does not jump at a touch, and overshoots so that its mean
/// over all cells is still 1.
template <CellNumber V>
SULCO_INLINE V onset(V entered) {
    return entered * (4 - 3 * entered);
}

/// Damping, and its slope by the speed of `sinking`.
template <CellNumber V>
SULCO_INLINE Stress<V> viscous(V damping, V sinking, V entered) {
    return {damping * sinking * onset(entered),
            damping * (onset(entered) + (1 - entered) * (4 - 6 * entered))};
}

/// Mohr and Coulomb's shear strength [Pa].
template <CellNumber V>
SULCO_INLINE V mohr_coulomb(V cohesion, V friction, V pressure) {
    return cohesion + friction * pressure;
}

/// The interface's strength, and its slope by the pressure.
template <CellNumber V>
SULCO_INLINE Stress<V> strength(const CellLaw<V>& law, V pressure) {
    const V adhesion = law.cohesion_onset * pressure;
    return {mohr_coulomb(min(law.cohesion, adhesion), law.friction, pressure),
            law.friction + select(adhesion < law.cohesion, law.cohesion_onset, V(0))};
}

/// Janosi and Hanamoto's law as a state: the share of the strength in use, after sliding by `slid` shear
/// lengths. It is `u + (state - u) exp(-|slid|)`, with `u` the direction of sliding.
/// @param decay `mean_decay` of `length`, the length of `slid`.
template <class Direction, CellNumber V>
requires requires(Direction a, V scale) { a + a* scale; }
SULCO_INLINE Direction janosi(const Direction& state, const Direction& slid, V length, V decay) {
    return state + (slid - state * length) * decay;
}

}  // namespace sulco::detail
