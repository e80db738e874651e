#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/core/shapes.hpp"
#include "sulco/multibody/description.hpp"
#include "sulco/scene/visual.hpp"

namespace sulco {

/// Makes a wheel of the body on a revolute joint, whose axis may point either way. The wheel takes its name
/// from that body. It is driven if the joint has a motor, and meets the soil without a collider of its own.
struct WheelDef {
    std::string joint{};
    Wheel shape{};
    Vec3 centre{0.0};              ///< In the wheel body's frame, on the joint's axis [m].
    std::string steering_joint{};  ///< The joint that steers it, which has a motor. Empty if none does.
    std::optional<Mesh> mesh{};    ///< Meets the soil in place of `shape`. In the wheel body's frame.
};

/// A part other than a wheel that meets the soil: a belly, a foot, a blade.
struct ColliderDef {
    std::string body{};
    Shape shape{};
    Pose pose{};  ///< In the body's frame.
};

/// A piece of how a body looks.
struct VisualDef {
    std::string body{};
    Visual visual{};
};

/// A vehicle as plain data, whoever simulates it. Its root body is the chassis: x forward, y left, z up.
struct RoverDef {
    std::string name = "rover";
    MultibodyDef multibody{};
    std::vector<WheelDef> wheels{};
    std::vector<ColliderDef> colliders{};
    std::vector<VisualDef> visuals{};  ///< Without any, a scene shows the wheels and the colliders.
};

}  // namespace sulco
