#pragma once
#include "sulco/core/detail/lanes/vectors.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

namespace sulco::detail::SULCO_TARGET {

/// A point of a belt moves, and pushes, as does the point of its wheel's rim that faces the same way. So the
/// wheel's spin is the belt's speed, and the torque about its axle is the belt's force, each by its radius.
template <LaneType V>
class BeltRim {
public:
    explicit BeltRim(const Sweep& sweep)
        : axle_(sweep.sub_steps().back().axes[1]), radius_(sweep.belted->radius) {}

    /// That point of the rim, from the wheel's centre.
    /// @param normal Into the belt.
    [[nodiscard]] SULCO_INLINE Vector<V> point(const Vector<V>& arm, const Vector<V>& normal) const {
        return axle_ * dot(arm + normal * radius_, axle_) - normal * radius_;
    }

private:
    Vector<V> axle_;
    V radius_;
};

}  // namespace sulco::detail::SULCO_TARGET
