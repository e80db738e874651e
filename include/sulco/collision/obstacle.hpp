#pragma once
#include <cstdint>
#include <string>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/id.hpp"
#include "sulco/core/shapes.hpp"

namespace sulco {

/// What a rover or an obstacle collides with. Two collide if each has a layer that the other meets.
struct CollisionDef {
    std::uint32_t layers = 1;          ///< A bit for each layer that it is in.
    std::uint32_t meets = 0xFFFFFFFF;  ///< A bit for each layer that it collides with.
    double friction = 0.8;             ///< Coulomb's coefficient, 0 to 10. Of two, the lower counts.
};

/// Names the first field that is out of its range.
inline Result<> validate(const CollisionDef& def) {
    return detail::Require().within("friction", def.friction, 0, 10).result();
}

using ObstacleId = Id<struct ObstacleTag>;  ///< Names an obstacle in a `World`.

/// A solid that never moves, and that the soil does not feel: a wall, a ramp, a bridge.
struct ObstacleDef {
    /// Up to 100 km across, and it may reach into the ground. A mesh collides as its convex hull.
    Shape shape = Box{};
    Pose pose{};                    ///< In the world.
    CollisionDef collision{};       ///< Its layers and its friction.
    std::string name = "obstacle";  ///< Of its item in the scene.
    Vec3 colour{0.6};               ///< Red, green and blue, each 0 to 1, in sRGB.
};

}  // namespace sulco
