#pragma once
#include <optional>
#include <variant>

#include "sulco/core/pose.hpp"

/// @file
/// What ties two points together during play, in any host. A link has no mass, and passes through everything.

namespace sulco {

/// A ball hitch: the two points stay together, and the bodies turn freely about them.
struct Hitch {
    std::optional<double> breaking_force{};  ///< [N]. Unless given, it never breaks.
    double reach = 1;  ///< How far apart the points may be at first [m]. They close at up to 0.25 m/s.
};

/// Pulls when it is stretched, and never pushes.
struct Rope {
    std::optional<double> breaking_force{};  ///< [N]. Unless given, it never breaks.
    std::optional<double> length{};          ///< [m]. Unless given, the distance between the points.
    double stiffness = 1e5;                  ///< [N/m]. The default is a tow strap's.
};

/// A rope on a drum, which holds until it is told to reel.
struct Winch {
    std::optional<double> breaking_force{};  ///< [N]. Unless given, it never breaks.
    std::optional<double> length{};          ///< Paid out [m]. Unless given, the distance between the points.
    double stiffness = 5e5;                  ///< [N/m]. The default is a steel cable's.
    double capacity = 30;                    ///< The most that it can pay out [m].
    double pull = 4e4;  ///< The tension at which it stalls [N]. It slows in proportion on the way there.
};

using Linkage = std::variant<Hitch, Rope, Winch>;  ///< Any kind of link.

/// A link after the latest step.
struct LinkReading {
    Vec3 from{0.0};       ///< Its first end, in the world [m].
    Vec3 to{0.0};         ///< Its second end, in the world [m].
    Vec3 force{0.0};      ///< On its first end, in world axes [N].
    double tension = 0;   ///< The size of that force [N].
    double length = 0;    ///< Of a rope or of a winch's cable, unstretched [m].
    bool broken = false;  ///< It has snapped, and no longer pulls.
};

}  // namespace sulco
