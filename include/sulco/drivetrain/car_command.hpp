#pragma once
#include <optional>

#include "sulco/core/detail/require.hpp"

namespace sulco {

/// Which differentials are locked, of those that can be. Each choice includes the one before it.
enum class Locks {
    none,    ///< All are open.
    centre,  ///< Between the axles.
    rear,    ///< Also across every axle but the first.
    all,     ///< Also across the first axle.
};

/// A driver's pedals, wheel and levers. They stay as they are until the next command.
struct CarCommand {
    double throttle = 0;  ///< 0 to 1.
    double brake = 0;     ///< 0 to 1. There is no ABS.
    double steer = 0;     ///< -1 to 1, positive to the left: the share of the tightest turn's curvature.
    /// -1 is reverse, 0 neutral, and 1 and up hold that gear. Unless given it drives forward: an automatic
    /// gearbox shifts by itself, and a manual one stays in its gear.
    std::optional<int> gear{};
    double handbrake = 0;  ///< 0 to 1.
    double clutch = 0;     ///< The pedal, from 0 to 1 for open. It is never needed: the engine cannot stall.
    bool low_range = false;     ///< Asks for the transfer case's low range, also on the move.
    Locks locks = Locks::none;  ///< Which differentials to lock.

    /// Whether every control is the same. Repeating a command does not wake a vehicle.
    friend bool operator==(const CarCommand&, const CarCommand&) = default;
};

/// Names the first field that is out of its range.
inline Result<> validate(const CarCommand& command) {
    return detail::Require()
        .within("throttle", command.throttle, 0, 1)
        .within("brake", command.brake, 0, 1)
        .within("steer", command.steer, -1, 1)
        .within("handbrake", command.handbrake, 0, 1)
        .within("clutch", command.clutch, 0, 1)
        .within("locks", static_cast<int>(command.locks), 0, static_cast<int>(Locks::all))
        .result();
}

}  // namespace sulco
