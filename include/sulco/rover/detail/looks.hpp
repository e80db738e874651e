#pragma once
#include <vector>

#include "sulco/rover/layout.hpp"

namespace sulco::detail {

/// The visuals of each body of a valid rover.
[[nodiscard]] SULCO_SETUP inline std::vector<std::vector<Visual>> looks_of(const RoverDef& rover,
                                                                           const RoverLayout& layout) {
    const std::vector<BodyDef>& bodies = rover.multibody.bodies;
    std::vector<std::vector<Visual>> looks(bodies.size());
    for (const VisualDef& part : rover.visuals) looks[*part_index(bodies, part.body)].push_back(part.visual);
    if (!rover.visuals.empty()) return looks;
    for (std::size_t i = 0; i < layout.wheels.size(); ++i)
        looks[layout.wheels[i].body].push_back({Shape(rover.wheels[i].shape), layout.wheels[i].hub});
    for (const ColliderDef& part : rover.colliders)
        looks[*part_index(bodies, part.body)].push_back({part.shape, part.pose});
    return looks;
}

}  // namespace sulco::detail
