#pragma once
#include <algorithm>
#include <array>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/pose.hpp"

namespace sulco {

/// What a rover has done since it was put down. Its host keeps one and calls `add_step` of `host.hpp`.
struct Trip {
    double distance = 0;     ///< Along the path of the chassis's origin [m].
    double energy = 0;       ///< The net work of its motors and engine [J].
    double asked_speed = 0;  ///< The mean at the rims of the wheels that are told to turn [m/s].
    double headway = 0;      ///< Their hubs' speed the way that they are told to roll, smoothed [m/s].
    double stalled_for = 0;  ///< How long that has been too little [s].
    Vec3 ground{0.0};        ///< The normal of the ground that its wheels last touched, in the world.
    double tumbling = 0;     ///< Counts down from when it was last overturned on that ground [s].

    /// Whether a chassis's `up` is more than 70° from a `normal` of any length. Never, if that is 0.
    [[nodiscard]] static bool is_overturned(const Vec3& up, const Vec3& normal) {
        return glm::dot(up, normal) < detail::math::cos(degrees(70)) * glm::length(normal);
    }

    /// Takes one step's `up` of the chassis, and the sum of the normals under the wheels that touch.
    void watch_tilt(const Vec3& up, const Vec3& normal, double dt) {
        constexpr double slowest_half_turn = 2;  // [s]
        if (normal != Vec3(0.0)) ground = normal;
        tumbling = is_overturned(up, ground) ? slowest_half_turn : std::max(tumbling - dt, 0.0);
    }

    /// For a second it has made under 5% of the speed asked of it, and under 5 cm/s.
    [[nodiscard]] bool stuck() const { return stalled_for >= 1; }

    /// Takes one step's `asked` speed and the hubs' speed that way [m/s].
    void follow(double asked, double made, double dt) {
        constexpr double smoothing = 0.25;  // [s]
        const double enough = 0.05 * std::min(asked, 1.0);
        asked_speed = asked;
        headway += (made - headway) * dt / (smoothing + dt);
        const bool is_turning_back = headway < -enough && made > headway + enough / 4;
        if (asked == 0 || headway >= enough) {
            stalled_for = 0;
        } else if (!is_turning_back) {
            stalled_for += dt;
        }
    }
};

namespace detail {

/// A trip's numbers, in the order in which snapshots hold them.
auto stored_numbers(auto& trip) {
    return std::array{&trip.distance, &trip.energy,   &trip.asked_speed, &trip.headway, &trip.stalled_for,
                      &trip.ground.x, &trip.ground.y, &trip.ground.z,    &trip.tumbling};
}

}  // namespace detail
}  // namespace sulco
