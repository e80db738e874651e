#pragma once
#include <cmath>
#include <optional>

#include "sulco/drag/checked.hpp"

/// @file
/// Drag without a timestep. Linear drag is `dv/dt = acceleration - drag v`, with `drag` in 1/s, and quadratic
/// drag is `dv/dt = acceleration - drag v |v|`, with `drag` in 1/m. For a spin, read radians for metres.

namespace sulco {

/// What drives a body towards its top speed. A plain number converts to one, as an acceleration.
struct Push {
    /// From an acceleration [m/s²].
    constexpr Push(double rate) : acceleration(rate) {}

    double acceleration;   ///< [m/s²], or [rad/s²].
    double mass = 1;       ///< [kg], or [kg m²]. It matters only to an engine whose drag is a force.
    bool angular = false;  ///< Engines limit spin and speed separately.
};

/// A force [N] on a mass [kg]. The two numbers are an acceleration only at 1 kg.
[[nodiscard]] constexpr Push force_on(double force, double mass) {
    Push push(mass > 0 ? force / mass : 0);
    push.mass = mass;
    return push;
}

/// A torque [N m] on a moment of inertia [kg m²]. Top speeds are then in rad/s, and drags are angular.
[[nodiscard]] constexpr Push torque_on(double torque, double inertia) {
    Push push = force_on(torque, inertia);
    push.angular = true;
    return push;
}

namespace detail {

[[nodiscard]] constexpr std::optional<Fault> fault_in(const sulco::Push& push) {
    if (auto fault = unless_positive(push.angular ? "inertia" : "mass", push.mass)) return fault;
    return unless_positive("acceleration", push.acceleration);
}

/// Guards a quotient of numbers that were each in range.
[[nodiscard]] constexpr Checked<double> representable(std::string_view field, double value) {
    if (auto fault = unless_positive(field, value)) {
        fault->reason = "the inputs are too far apart in size";
        return *fault;
    }
    return value;
}

[[nodiscard]] constexpr Checked<double> if_finite(std::string_view field, double value) {
    if (!is_finite(value)) return Fault{field, value, "finite"};
    return value;
}

[[nodiscard]] constexpr std::optional<Fault> if_vacuum(std::string_view field, double drag) {
    auto fault = unless_positive(field, drag);
    if (fault && drag == 0) fault->reason = "without drag there is no top speed";
    return fault;
}

}  // namespace detail

/// The linear drag [1/s] at which a push levels off at `speed` [m/s]. Few engines can take it as it is: see
/// `engine_drag`.
constexpr Checked<double> ideal_drag(const Push& push, double speed) {
    if (auto fault = detail::fault_in(push)) return *fault;
    if (auto fault = detail::unless_positive("speed", speed)) return *fault;
    return detail::representable("acceleration / speed", push.acceleration / speed);
}

/// The speed [m/s] at which a push levels off under linear drag. A vacuum is refused, since it has none.
constexpr Checked<double> top_speed(const Push& push, double drag) {
    if (auto fault = detail::if_vacuum("drag", drag)) return *fault;
    if (auto fault = detail::unless_positive("mass", push.mass)) return *fault;
    return detail::if_finite("acceleration / drag", push.acceleration / drag);
}

/// The acceleration [m/s²] that holds `speed` against linear drag.
constexpr Checked<double> acceleration_needed(double speed, double drag) {
    if (auto fault = detail::unless_positive("speed", speed)) return *fault;
    if (auto fault = detail::if_negative("drag", drag)) return *fault;
    return speed * drag;
}

/// The time [s] from rest to a share (0 to below 1) of the top speed under linear drag, whatever the push.
inline Checked<double> time_to_reach(double share, double drag) {
    if (auto fault = detail::if_vacuum("drag", drag)) return *fault;
    if (detail::if_negative("share", share) || share >= 1)
        return detail::Fault{"share", share, "from 0 to below 1"};
    return detail::if_finite("the time", -std::log1p(-share) / drag);
}

/// The distance [m] covered in that time.
inline Checked<double> distance_to_reach(double share, const Push& push, double drag) {
    const auto speed = top_speed(push, drag);
    const auto seconds = time_to_reach(share, drag);
    if (!speed || !seconds) return speed ? seconds : speed;
    return detail::if_finite("the distance", *speed * (*seconds - share / drag));
}

/// The quadratic drag [1/m] at which a push levels off at `speed`.
constexpr Checked<double> quadratic_drag(const Push& push, double speed) {
    const auto linear = ideal_drag(push, speed);
    return linear ? detail::representable("acceleration / speed²", *linear / speed) : linear;
}

/// The speed at which a push levels off under quadratic drag.
inline Checked<double> quadratic_top_speed(const Push& push, double drag) {
    const auto squared = top_speed(push, drag);
    if (!squared) return squared;
    return std::copysign(std::sqrt(std::abs(*squared)), *squared);
}

}  // namespace sulco
