#pragma once

#include "sulco/core/detail/spatial.hpp"

namespace sulco::detail {

/// Forces on a link, summed about its origin.
template <Scalar Real>
struct ForceSum {
    Spatial<Real> wrench;
    Real tension = 0;  ///< The sum of `arm . force`, a geometric stiffness against turning [N m/rad].
    /// With which taut rods and springs keep it from moving sideways [N/m].
    Real lateral_stiffness = 0;

    void add(const Vector<Real>& arm, const Vector<Real>& force, const Vector<Real>& torque) {
        wrench.linear += force;
        wrench.angular += torque + glm::cross(arm, force);
        tension += glm::dot(arm, force);
    }
    void add(const ForceSum& other, Real share) {
        wrench.add(other.wrench, share);
        tension += other.tension * share;
        lateral_stiffness += other.lateral_stiffness * share;
    }
};

}  // namespace sulco::detail
