#pragma once
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/soil/soil.hpp"

namespace sulco {

/// A soil with more water in it, from a `wetness` of 0, as it is, to 1, soaked. It changes as Wong's lean
/// clay does from 22% to 32% of moisture: 14 times softer, with a fifth of the cohesion and 0.53 of the
/// friction. Rock and asphalt only lose a third of their grip.
[[nodiscard]] inline Soil wetted(Soil soil, double wetness) {
    const auto toward = [&](double soaked) { return detail::math::pow(soaked, wetness); };
    soil.friction =
        detail::math::atan(detail::math::tan(soil.friction) * toward(is_rock(soil) ? 2.0 / 3 : 0.53));
    if (is_rock(soil)) return soil;
    soil.kc *= toward(1.0 / 14);
    soil.kphi *= toward(1.0 / 14);
    soil.cohesion *= toward(0.2);
    return soil;
}

}  // namespace sulco
