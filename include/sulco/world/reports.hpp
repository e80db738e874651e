#pragma once
#include <string>

#include "sulco/collision/obstacle.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/world/ids.hpp"

namespace sulco {

/// Where a step's time went [s], summed over its rovers and so over its threads.
struct StageTimes {
    double contact = 0;  ///< The soil's forces on shapes.
    double solve = 0;    ///< The multibodies, with their collisions and links.
    double commit = 0;   ///< Ruts and berms.
    double other = 0;    ///< The search for collisions, sleep and the scene.
};

/// What happened in a step.
struct StepReport {
    Flags flags{};         ///< Those of every rover and of the terrain.
    int awake = 0;         ///< Rovers that were stepped.
    int solves = 0;        ///< Linear solves. At least one for each rover awake at full detail.
    StageTimes times{};    ///< All 0 unless the world is `timed`.
    int collisions = 0;    ///< Pairs of shapes that push on each other. `World::collisions` lists them.
    int broken_links = 0;  ///< Links that broke in it.
};

/// Two shapes that pushed on each other in the latest step, or still rest on each other. Vectors are in the
/// world.
struct Collision {
    RoverId rover{};           ///< The first of the two.
    std::string body{};        ///< The name of its body that was touched.
    RoverId other{};           ///< The second rover, or null if it met an obstacle.
    std::string other_body{};  ///< The name of that rover's body.
    ObstacleId obstacle{};     ///< Null if it met a rover.
    Vec3 point{0.0};           ///< The centre of pressure on `body`, as the step began [m].
    Vec3 normal{0.0};          ///< Toward `body`.
    /// On `body`, the mean over the step [N]. In a crash, multiply it by the step for the impulse.
    Vec3 force{0.0};
    double depth = 0;  ///< By which they overlapped as the step began [m].
};

/// A body's frame, in the world.
struct BodyReading {
    Pose pose{};    ///< Its position and rotation.
    Twist twist{};  ///< Its velocity and spin.
    /// The mean over the latest step [m/s², rad/s²]. An accelerometer reads this less gravity.
    Twist acceleration{};
};

}  // namespace sulco
