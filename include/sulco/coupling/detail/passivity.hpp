#pragma once
#include <algorithm>

#include "sulco/coupling/detail/collider.hpp"

// Soil gives back no more work than it has lately taken. A column knows only how deep a shape is in it, so
// one that enters a steep bank from the side would be thrown by a pressure that it did no work to raise.
namespace sulco::detail {

/// Before a step. The tank holds the work that the soil has taken, and leaks with a time constant of 0.1 s.
/// @param weight The collider's share of the whole mechanism's weight [N].
inline void refill_energy_tank(ColliderState& collider, double weight, double dt) {
    constexpr double memory = 0.1;      // [s]
    constexpr double free_rise = 0.03;  // [m/s] The soil may always lift the weight this fast.
    collider.energy_tank = std::max(collider.energy_tank, 0.0) / (1 + dt / memory) + weight * free_rise * dt;
    // A tyre keeps what it has taken for as long as it is pressed.
    const Contact& contact = collider.contact;
    collider.energy_tank = std::max(collider.energy_tank, glm::length(contact.force) * contact.deflection);
}

/// Scales a contact down, if need be, until its power on a shape that moves with `twist` is at most `most`
/// [W].
inline void limit_power(Contact& contact, const Six& twist, double most) {
    const Six wrench = wrench_of(contact);
    const double power = dot(wrench, twist);
    if (power <= most) return;
    const double share = most / power;
    Six gradient = wrench;  // Of the power, by the twist.
    for (std::size_t row = 0; row < 6; ++row) gradient.add(six(contact.derivative[row]), twist[row]);
    for (std::size_t row = 0; row < 6; ++row)
        contact.derivative[row] =
            ((six(contact.derivative[row]) - gradient * (wrench[row] / power)) * share).numbers();
    contact.force *= share;
    contact.torque *= share;
}

}  // namespace sulco::detail
