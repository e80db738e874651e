#pragma once
#include <cmath>

#include "sulco/core/pose.hpp"

namespace sulco::detail {

/// One step of a resistance that builds up with displacement, as the soil's shear does. So it holds a body at
/// rest, and in a steady slide it lies along that slide. It is given as a share of its strength, no longer
/// than 1, and is stepped by backward Euler.
class Friction {
public:
    Friction() = default;

    /// @param rate The step over the displacement in which it builds up [s/m].
    /// @param loss The speed of sliding at which fresh ground leaves it 1/√2 of its strength [m/s].
    /// @param speed A guess at that of the step.
    Friction(Vec2 before, double rate, double loss, Vec2 speed) : before_(before), rate_(rate), loss_(loss) {
        linearise(speed, Line::tangent);
    }

    /// Newton's method takes the tangent. The chord converges slowly, but always.
    enum class Line { tangent, chord };

    // The line that stands for it in a solve is `offset + slope x speed`, on each axis.
    Vec2 offset{0.0}, slope{0.0};

    /// Takes the speed that was solved for, and returns how far off the line was there.
    double solved(Vec2 speed) {
        speed_ = speed;
        share_ = (before_ + speed * rate_) / (1 + rate_ * whole(speed));
        const Vec2 error = glm::abs(offset + slope * speed - share_);
        return error.x + error.y;
    }

    /// At that speed, at the step's end.
    [[nodiscard]] Vec2 share() const { return share_; }

    /// For another solve. A flat tangent throws the speed past 0, near which the answer may lie, so it then
    /// starts again from there.
    void revise(Line line) {
        linearise(line == Line::tangent && glm::dot(speed_, around_) < 0 ? Vec2(0.0) : speed_, line);
    }

private:
    [[nodiscard]] double whole(Vec2 speed) const {
        return std::sqrt(glm::dot(speed, speed) + square(loss_) + 1e-60);
    }

    void linearise(Vec2 speed, Line line) {
        const double size = whole(speed), kept = 1 / (1 + rate_ * size);
        const Vec2 after = (before_ + speed * rate_) * kept;
        slope = (line == Line::tangent ? 1.0 - after * speed * (1 / size) : Vec2(1.0)) * (rate_ * kept);
        offset = after - slope * speed;
        around_ = speed;
    }

    Vec2 before_{0.0};
    double rate_ = 0, loss_ = 0;
    Vec2 around_{0.0};  ///< The speed at which the line is exact.
    Vec2 speed_{0.0}, share_{0.0};
};

}  // namespace sulco::detail
