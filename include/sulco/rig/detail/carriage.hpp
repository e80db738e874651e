#pragma once
#include <algorithm>
#include <cmath>
#include <limits>

#include "sulco/terrain/terrain.hpp"

namespace sulco::detail {

/// A test bed's carriage: it sets a shape's motion, all but the vertical, in which the shape rides on the
/// soil under a dead load. The terrain's frame must be the world's.
template <Scalar Real>
class Carriage {
public:
    /// @param mass That moves with the shape [kg]. With none, the soil carries exactly the load in each step.
    Carriage(Terrain<Real>& terrain, ShapeId shape, const Pose& start, double mass = 0)
        : pose(start), terrain_(terrain), shape_(shape), mass_(mass) {}

    Pose pose;
    Twist twist{};  ///< `step` finds the vertical velocity.

    Contact step(double load, double dt) {
        twist.linear.z = balanced_velocity(load, dt);
        Contact contact = terrain_.move(shape_, pose, twist, dt);
        contact.flags |= terrain_.commit(dt);
        pose = advanced(pose, twist, dt);
        return contact;
    }

private:
    /// Newton's method, kept inside a bracket, because the soil's force bends sharply where it yields.
    [[nodiscard]] double balanced_velocity(double load, double dt) const {
        constexpr double tolerance = 1e-4;  // Of the load.
        constexpr double unknown = std::numeric_limits<double>::max();
        double too_slow = unknown, too_fast = -unknown;  // Of sinking.
        double stride = terrain_.cell() / (4 * dt);
        Twist trial = twist;
        double& velocity = trial.linear.z;
        for (int i = 0; i < 60; ++i) {
            const Contact contact = terrain_.evaluate(shape_, pose, trial, dt);
            const double surplus = contact.force.z - load - mass_ * (velocity - twist.linear.z) / dt;
            if (std::abs(surplus) < tolerance * load) break;
            (surplus < 0 ? too_slow : too_fast) = velocity;
            const double stiffness =
                std::max(mass_ / dt - contact.derivative[2][2], std::abs(surplus) / stride);
            velocity += surplus / stiffness;
            stride *= 2;
            if (too_slow == unknown || too_fast == -unknown) continue;
            if (velocity <= too_fast || velocity >= too_slow || i % 4 == 3)
                velocity = (too_slow + too_fast) / 2;
            if ((too_slow - too_fast) * dt < 1e-10) break;
        }
        return velocity;
    }

    Terrain<Real>& terrain_;
    ShapeId shape_;
    double mass_;
};

}  // namespace sulco::detail
