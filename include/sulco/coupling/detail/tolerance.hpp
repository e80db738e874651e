#pragma once
#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "sulco/coupling/detail/collider.hpp"

namespace sulco::detail {

/// How far the forces that a mechanism is moved with may differ from those that the ground gives for that
/// very motion, summed over its colliders. It is a share of their load, or of the weight if that is more. The
/// share falls with the speed, so that a slow vehicle is solved as well as a fast one, and a parked one
/// neither shakes nor creeps.
struct Tolerance {
    static constexpr double at_rest = 1e-4, loosest = 0.02;
    static constexpr double per_speed = 0.04;  ///< [s/m]

    double mass;                     ///< [kg]
    double weight;                   ///< [N]
    double epsilon;                  ///< Of the terrain's numbers. No position is solved for more finely.
    double largest_share = loosest;  ///< `at_rest` when it is strict.

    template <Scalar Real>
    [[nodiscard]] static Tolerance of(const Terrain<Real>& terrain, double mass) {
        return {mass, mass * glm::length(terrain.gravity()), std::numeric_limits<Real>::epsilon()};
    }

    /// With the share that it has at rest, at any speed.
    [[nodiscard]] Tolerance strict() const { return {mass, weight, epsilon, at_rest}; }

    /// The residual that is tolerated [N].
    [[nodiscard]] double force(std::span<const ColliderState> colliders) const {
        return share(colliders) * load(colliders);
    }

    /// What the share is taken of [N].
    [[nodiscard]] double load(std::span<const ColliderState> colliders) const {
        double sum = 0;
        for (const ColliderState& collider : colliders) sum += glm::length(collider.contact.force);
        return std::max(sum, weight);
    }

    /// From the speed of the fastest collider that touches.
    [[nodiscard]] double share(std::span<const ColliderState> colliders) const {
        double speed = 0;
        for (const ColliderState& collider : colliders) {
            if (collider.contact.force == Vec3(0.0)) continue;
            speed = std::max({speed, glm::length(collider.twist.linear),
                              collider.reach * glm::length(collider.twist.angular)});
        }
        return std::clamp(per_speed * speed, at_rest, largest_share);
    }
};

}  // namespace sulco::detail
