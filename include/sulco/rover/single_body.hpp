#pragma once
#include "sulco/core/inertia.hpp"
#include "sulco/rover/description.hpp"

namespace sulco {

/// One solid shape and nothing else, in a body named "body": a plate, a ball, a crate. Its mass [kg] is
/// centred on the shape's origin.
[[nodiscard]] inline RoverDef single_body(const Shape& shape, double mass) {
    return {.name = "body",
            .multibody = {.bodies = {{"body", mass, Vec3(0.0), inertia_of(shape, mass)}}},
            .colliders = {{"body", shape}},
            .visuals = {{"body", {shape}}}};
}

}  // namespace sulco
