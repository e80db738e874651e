#pragma once
#include <algorithm>

#include "sulco/core/detail/spatial.hpp"
#include "sulco/multibody/stiff_load.hpp"
#include "sulco/terrain/host_body.hpp"

namespace sulco::detail {

/// Foretells how a host will move its body, so that a mechanism on that body can be solved together with it.
struct ChassisForecast {
    bool pending = false;  ///< `twist` has yet to be compared with what the host made of the step.
    Six twist{};           ///< After the latest step, as solved here.
    Six unseen{};          ///< The acceleration by the host's own forces: drag, a winch, a wall.

    /// What the last forecast missed tells of the unseen forces. It is learnt slowly and up to a limit,
    /// because a collision's blow does not last.
    void learn(const Twist& actual, double dt) {
        constexpr double share = 0.2;
        constexpr double most = 10;  // [m/s², rad/s²]
        const auto gain = [&](const Vec3& missed) {
            return share / std::max(dt, glm::length(missed) / most);
        };
        const Six missed = six(actual) - twist;
        if (pending) unseen = unseen + missed.scaled(gain(missed.linear), gain(missed.angular));
        pending = false;
    }

    /// The body's inertia, as a load on a root without mass: it resists any change from the twist at which
    /// the body would end the step alone.
    [[nodiscard]] StiffLoad inertial_load(const HostBody& body, const Vec3& gravity, double dt) const {
        StiffLoad load{.twist = (six(body.twist) + (Six{gravity} + unseen) * dt).twist()};
        const Mat3 inertia = world_inertia(body);
        for (int i = 0; i < 3; ++i) {
            load.derivative[i][i] = -body.mass / dt;
            for (int j = 0; j < 3; ++j) load.derivative[i + 3][j + 3] = -inertia[j][i] / dt;
        }
        return load;
    }

    /// Takes the solved twist, and returns the wrench that gives the host's body that twist.
    Six accept(const Twist& solved, const StiffLoad& inertial) {
        twist = six(solved);
        pending = true;
        return inertial.derivative * (six(inertial.twist) - twist);
    }
};

}  // namespace sulco::detail
