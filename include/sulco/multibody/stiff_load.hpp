#pragma once
#include <cstddef>

#include "sulco/core/pose.hpp"

namespace sulco {

/// An outside load that depends on how a point of a body moves through the step, such as a contact. The
/// solver takes it as `wrench + derivative (the point's twist - twist)`, so it may be very stiff.
struct StiffLoad {
    std::size_t body = 0;  ///< Its index in the description.
    Vec3 point{0.0};       ///< In the body's frame [m].
    Wrench wrench{};       ///< In world axes, about the point.
    Twist twist{};         ///< The point's twist for which `wrench` holds.
    Mat6 derivative{};     ///< Of the wrench by that twist. It need not be symmetric.
};

}  // namespace sulco
