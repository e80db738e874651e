#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/core/shapes.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/multibody/description.hpp"
#include "sulco/scene/visual.hpp"

namespace sulco {

/// A wheel of a track: the body on a revolute joint, with its centre at the body's origin.
struct TrackWheelDef {
    std::string joint{};  ///< The name of the joint that it turns on.
    double radius = 0;    ///< To the belt's outer face [m].
};

/// A belt around a row of wheels. A `CouplingDef` must gear each to the sprocket, so that their rims keep
/// pace.
struct TrackDef {
    /// Those that the belt passes under, from front to rear, with the sprocket among them. 2 to 32.
    std::vector<TrackWheelDef> wheels{};
    double tension = Belt{}.tension;  ///< [N]. More spreads the load further from each wheel.
    double sag = Belt{}.sag;          ///< The most that a span gives way, as a share of its length.
    /// As it is drawn [m]. Unless given, a tenth of the sprocket's radius.
    std::optional<double> thickness{};
};

/// Makes a wheel of the body on a revolute joint, whose axis may point either way. The wheel takes its name
/// from that body. It is driven if the joint has a motor or is on a powertrain, and meets the soil without a
/// collider of its own.
struct WheelDef {
    std::string joint{};           ///< The name of the joint that it turns on.
    Wheel shape{};                 ///< Its size, and its grousers or tyre.
    Vec3 centre{0.0};              ///< In the wheel body's frame, on the joint's axis [m].
    std::string steering_joint{};  ///< The joint that steers it, which has a motor. Empty if none does.
    std::optional<Mesh> mesh{};    ///< Meets the soil in place of `shape`. In the wheel body's frame.
    /// Makes it the sprocket of a track, which is driven and reported as this one wheel. `shape` gives the
    /// belt its width and its grousers.
    std::optional<TrackDef> track{};
};

/// A part other than a wheel that meets the soil and other vehicles: a belly, a foot, a blade.
struct ColliderDef {
    std::string body{};  ///< The name of the body that carries it.
    Shape shape{};       ///< Against all but the soil, a mesh is its convex hull, of up to 256 vertices.
    Pose pose{};         ///< In the body's frame.
};

/// A piece of how a body looks.
struct VisualDef {
    std::string body{};  ///< The name of the body that carries it.
    Visual visual{};     ///< Its shape, pose and colour.
};

/// A vehicle as plain data, whoever simulates it. Its root body is the chassis: x forward, y left, z up.
struct RoverDef {
    std::string name = "rover";  ///< What errors, scenes and snapshots call it.
    /// Its bodies and joints. A body without an inertia gets that of its wheel or colliders, taken as solid.
    MultibodyDef multibody{};
    std::vector<WheelDef> wheels{};             ///< Which joints are wheels. `drive` commands only these.
    std::vector<ColliderDef> colliders{};       ///< Its other solid parts: at most 1,024.
    std::vector<VisualDef> visuals{};           ///< Without any, a scene shows the wheels and the colliders.
    std::optional<PowertrainDef> powertrain{};  ///< Drives and brakes the wheels that its axles name.
};

}  // namespace sulco
