#pragma once
#include <algorithm>

#include "sulco/core/pose.hpp"

namespace sulco {

/// A body's last two poses, so that it can be drawn between them. What is drawn lags by up to one step.
class BlendedPose {
public:
    /// At rest at that pose.
    explicit BlendedPose(const Pose& start = {}) : before_(start), after_(start) {}

    /// Call it after every step.
    void record(const Pose& pose) {
        before_ = after_;
        after_ = pose;
    }

    /// Call it in place of `record` for a jump, so that the body is never drawn on the way.
    void teleport(const Pose& pose) { before_ = after_ = pose; }

    /// The pose to draw, for the clock's `blend`.
    [[nodiscard]] Pose at(double share) const { return blend(before_, after_, std::clamp(share, 0.0, 1.0)); }

private:
    Pose before_;
    Pose after_;
};

}  // namespace sulco
