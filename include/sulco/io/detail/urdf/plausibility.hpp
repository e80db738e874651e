#pragma once
// Finds the files that are valid URDF and yet not what was meant: in the wrong unit, or upside down.
#include <algorithm>
#include <numbers>
#include <string>

#include "sulco/io/detail/urdf/defaults.hpp"
#include "sulco/io/numbers.hpp"

namespace sulco::detail::urdf {

inline constexpr const char* unit_advice =
    "URDF is in metres, and this seems to be in millimetres or centimetres; divide its lengths, and give "
    "its meshes a scale such as \"0.001 0.001 0.001\"";

/// A rover's wheels are neither far lighter than air nor specks on its body.
inline Result<> check_units(const Bodies& bodies, const Report& report) {
    const Body* largest = nullptr;
    double radius = 0, volume = 0;
    for (const Body& body : bodies) {
        if (!body.wheel) continue;
        const Wheel& shape = body.wheel->shape;
        volume += std::numbers::pi * shape.radius * shape.radius * shape.width;
        if (shape.radius > radius) largest = &body;
        radius = std::max(radius, shape.radius);
    }
    if (!largest) return {};
    const double reach = reach_of(bodies);
    const bool too_large = radius > 10 || (radius > 2 && total_mass(bodies) < 0.05 * volume);
    if (!too_large && (reach < 30 || reach < 200 * radius)) return {};
    return report.error(largest->joint.source, "has a wheel of radius " + format_number(radius, 4) +
                                                   " m on a rover that reaches " + format_number(reach, 4) +
                                                   " m: " + unit_advice);
}

/// Whether most of the rover would lie under the ground that its wheels stand on, as one does whose z points
/// down, the custom in aerospace.
[[nodiscard]] inline bool is_upside_down(const Bodies& bodies) {
    if (bodies[0].wheels_below.empty()) return false;
    double ground = 1e300;
    for (const Body& body : bodies)
        if (body.wheel) ground = std::min(ground, body.hub().z - body.wheel->shape.radius);
    int under = 0, over = 0;
    const auto count = [&](double height) { ++(height < ground ? under : over); };
    for (const Body& body : std::span(bodies).subspan(1))
        if (!body.wheel && body.role != Role::steering) count(body.rest.position.z);
    if (bodies[0].def.mass > 0) count(bodies[0].def.centre_of_mass.z);
    return under > over;
}

}  // namespace sulco::detail::urdf
