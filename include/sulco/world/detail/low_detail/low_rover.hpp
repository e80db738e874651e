#pragma once
#include <utility>

#include "sulco/world/detail/low_detail/hand_over.hpp"
#include "sulco/world/detail/low_detail/strider.hpp"

namespace sulco::detail {

/// A rover at low detail. Its multibody waits as it was left.
struct LowRover {
    LowBody body;
    Strider strider;
    HandOver hand_over;

    /// @param frame The terrain's.
    template <Scalar Real>
    LowRover(const MultibodyRover<Real>& rover, const Pose& frame, RunningGear gear)
        : body(frame, rover.model.layout(), std::move(gear)),
          strider(rover, body.gear),
          hand_over(body.gear) {}
};

}  // namespace sulco::detail
