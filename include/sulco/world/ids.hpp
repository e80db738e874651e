#pragma once
#include <string>

#include "sulco/core/id.hpp"
#include "sulco/core/pose.hpp"

namespace sulco {
namespace detail {
struct RoverTag;
struct LinkTag;
}  // namespace detail

using RoverId = Id<detail::RoverTag>;  ///< Names a rover or a loose body in a `World`.
using LinkId = Id<detail::LinkTag>;    ///< Names a hitch, a rope or a winch in a `World`.

/// Where one end of a link is tied.
struct Attachment {
    RoverId rover{};     ///< Null for a point that is fixed in the world.
    std::string body{};  ///< Unless given, the chassis.
    Vec3 point{0.0};     ///< In that body's frame, or else in the world [m].
};

}  // namespace sulco
