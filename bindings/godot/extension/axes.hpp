#pragma once
// Every back end works with z up. Godot has y up, and its nodes face -z.
#include <numbers>

#include "sulco/rover/placement.hpp"
#include "sulco/terrain/definition.hpp"

namespace bridge {

/// A body's frame (x forward, y left, z up) in that of its node.
[[nodiscard]] inline sulco::Pose body_in_node() {
    return {.rotation = glm::quat_cast(sulco::Mat3(0, 0, -1, -1, 0, 0, 0, 1, 0))};
}

[[nodiscard]] inline sulco::Vec3 to_godot(const sulco::Vec3& v) { return {v.x, v.z, -v.y}; }
[[nodiscard]] inline sulco::Vec3 from_godot(const sulco::Vec3& v) { return {v.x, -v.z, v.y}; }

/// The transform of a body's node.
[[nodiscard]] inline sulco::Pose to_godot(const sulco::Pose& body) {
    return sulco::y_up() * body * inverse(body_in_node());
}

/// The point of the terrain under one of Godot's.
[[nodiscard]] inline sulco::Vec2 under(const sulco::Vec3& point) { return {point.x, -point.z}; }

/// @param yaw About Godot's y, from its -z [rad].
[[nodiscard]] inline sulco::Placement placement_at(const sulco::Vec3& point, double yaw) {
    return {under(point), yaw + std::numbers::pi / 2};
}

}  // namespace bridge
