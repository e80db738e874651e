#pragma once
#include <vector>

#include "sulco/core/pose.hpp"

namespace sulco {

/// Where a track's belt runs, for drawing. It is taut: how it gives way between its wheels is left out.
struct BeltPath {
    /// A closed loop along the middle of its outer face, in the world. It starts under the front wheel and
    /// runs to the rear, as the belt does in driving forward.
    std::vector<Vec3> points{};
    Vec3 across{0.0};   ///< To its left, of unit length.
    double width = 0;   ///< [m]
    double travel = 0;  ///< How far the belt has run along the loop [m].
};

}  // namespace sulco
