#pragma once
#include "sulco/core/detail/spatial.hpp"

namespace sulco::detail {

/// Where a body is and how it moves, in world axes, for loops that visit every body in every step.
template <Scalar Real>
struct BodyFrame {
    Vec3 origin;
    Matrix<Real> axes;
    Spatial<Real> velocity;  ///< At the origin.
};

}  // namespace sulco::detail
