#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/soil/detail/cell_laws.hpp"
#include "sulco/soil/soil.hpp"

namespace sulco {

/// Bekker's modulus `kc/b + kphi` [N/m^(n+2)]. A negative `kc` never takes it below a tenth of `kphi`.
/// @param width The shorter side of the contact patch [m], above 0.
[[nodiscard]] constexpr double bekker_modulus(const Soil& soil, double width) noexcept {
    return std::max(soil.kc / width + soil.kphi, 0.1 * soil.kphi);
}

/// Pressure [Pa] on first loading, or zero when the plate is clear of the soil.
/// @param sinkage Depth below the undisturbed surface [m].
template <Scalar Real>
[[nodiscard]] Real bekker_pressure(const Soil& soil, Real sinkage, double width) noexcept {
    if (sinkage <= 0) return 0;
    return static_cast<Real>(detail::bekker<double>(bekker_modulus(soil, width), soil.n, sinkage).value);
}

/// The sinkage [m] at which first loading reaches a pressure [Pa].
template <Scalar Real>
[[nodiscard]] Real bekker_sinkage(const Soil& soil, Real pressure, double width) noexcept {
    if (pressure <= 0) return 0;
    return static_cast<Real>(detail::math::pow(pressure / bekker_modulus(soil, width), 1 / soil.n));
}

/// Mohr and Coulomb's shear strength [Pa] under a pressure [Pa].
template <Scalar Real>
[[nodiscard]] Real shear_strength(const Soil& soil, Real pressure) noexcept {
    return static_cast<Real>(
        detail::mohr_coulomb<double>(soil.cohesion, detail::math::tan(soil.friction), pressure));
}

/// Janosi and Hanamoto's shear stress [Pa] after sliding `displacement` [m] one way. It has that sign.
template <Scalar Real>
[[nodiscard]] Real janosi_shear(const Soil& soil, Real pressure, Real displacement) noexcept {
    const double slid = displacement / soil.shear_modulus, length = std::abs(slid);
    return shear_strength(soil, pressure) *
           static_cast<Real>(detail::janosi(0.0, slid, length, detail::mean_decay(length)));
}

namespace detail {

/// The slope of unloading and reloading [Pa/m], which is never softer than loading. For `n` below 1 Bekker's
/// curve starts vertically, so its first tenth of a millimetre is taken as a straight line.
[[nodiscard]] inline double unloading_stiffness(const Soil& soil) {
    if (is_rock(soil)) return soil.elastic;
    constexpr double straight_start = 1e-4;  // [m]
    constexpr double narrow_patch = 0.05;    // [m]
    const double modulus = std::max(soil.kphi, bekker_modulus(soil, narrow_patch));
    return std::max(soil.elastic, modulus * std::max(soil.n, detail::math::pow(straight_start, soil.n - 1)));
}

}  // namespace detail
}  // namespace sulco
