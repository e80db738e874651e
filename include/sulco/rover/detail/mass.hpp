#pragma once
#include "sulco/rover/description.hpp"

namespace sulco::detail {

/// Of all its bodies [kg].
[[nodiscard]] inline double mass_of(const RoverDef& rover) {
    double mass = 0;
    for (const BodyDef& body : rover.multibody.bodies) mass += body.mass;
    return mass;
}

}  // namespace sulco::detail
