#pragma once
#include <cstddef>
#include <optional>
#include <vector>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/terrain/thrown_soil.hpp"

/// @file
/// What `SprungWheels` is told, and what it reports. A vehicle's frame is x forward, y left, z up.

namespace sulco {

/// A wheel that slides along the vehicle's z on a spring, steers about that line, and spins.
struct SprungWheelDef {
    Vec3 position{0.0};               ///< Of its centre in the vehicle's frame, with the spring unloaded [m].
    Wheel shape{};                    ///< Its size, and its grousers or tyre.
    double mass = 15;                 ///< [kg]. It rests on the soil; leave it out of the host's body.
    std::optional<double> inertia{};  ///< About its axle [kg m²]. Unless given, a thick ring's.
    double travel = 0.25;             ///< Up from `position` to a hard stop [m].
    double stiffness = 2e4;           ///< [N/m]. Its share of the weight should use a third of the travel.
    double damping = 2e3;             ///< [N s/m]
    double steering_speed = 2;        ///< [rad/s]
    double max_steering = 0;          ///< With a powertrain: its lock to either side [rad]. 0 is not steered.
};

/// Two wheels on one drive. Open, each gets half of their torque, so one that spins starves the other.
/// Locked, they turn as one.
struct SprungAxleDef {
    std::size_t left = 0;   ///< The left wheel's index.
    std::size_t right = 1;  ///< The right wheel's index.
    bool locked = false;    ///< Whether it starts locked. With a powertrain it then stays so.
    double anti_roll = 0;   ///< A bar's stiffness against the chassis's roll [N m/rad].
};

/// The most wheels that a `SprungWheelsDef` may list.
inline constexpr std::size_t max_sprung_wheels = 32;

/// Wheels that are listed one by one, for a body of your own.
struct SprungWheelsDef {
    std::vector<SprungWheelDef> wheels{};  ///< 1 to `max_sprung_wheels`.
    std::vector<SprungAxleDef> axles{};    ///< Pairs of them. A wheel is on at most one.
    Pose frame{};  ///< The vehicle's frame, in that of the host body's centre of mass.
    /// Drives the axles, which are then listed from the front, in place of each wheel's own command. Its own
    /// axles stand for those, and need no names. Without any, all are driven and the last has the handbrake.
    std::optional<PowertrainDef> powertrain{};
};

/// What a wheel without a powertrain is to do, until the next command.
struct SprungWheelCommand {
    double torque = 0;       ///< Of its drive [N m]. Negative reverses.
    double brake = 0;        ///< The most torque that its brake can hold [N m].
    double steering = 0;     ///< Positive to the left [rad].
    double top_spin = 1000;  ///< Past this the drive gives no torque [rad/s]. An axle goes by its mean.
};

/// One wheel after the latest step.
struct SprungWheelReading {
    Pose pose{};             ///< In the frame of the host body's centre of mass, with its axle along y.
    double compression = 0;  ///< How far it has risen from where it is described [m].
    double steering = 0;     ///< [rad]
    double spin = 0;         ///< [rad/s]
    double load = 0;         ///< The ground's force, against gravity [N].
    double pull = 0;         ///< The ground's force the way that it rolls [N].
    double slip = 0;         ///< 1 when it spins in place, 0 when it rolls, -1 when it skids locked.
    double sinkage = 0;      ///< Below the soil as it first was [m].
    Vec3 host_force{0.0};    ///< Of the host's contact on the wheel, in the world [N].
    ThrownSoil thrown{};     ///< The soil that it flings, for an emitter of particles.
    double deflection = 0;   ///< Of its tyre [m].
};

/// What to add to the host's body for the coming step, in the world.
struct ChassisWrench {
    Vec3 force{0.0};   ///< At its centre of mass [N].
    Vec3 torque{0.0};  ///< [N m]
    Flags flags{};     ///< The wheels' trouble in that step.
};

namespace detail {

/// Between an axle's wheels [m].
[[nodiscard]] inline double track_of(const SprungWheelsDef& def, const SprungAxleDef& axle) {
    return glm::distance(def.wheels[axle.left].position, def.wheels[axle.right].position);
}

}  // namespace detail

/// Names the first field that is out of its range.
inline Result<> validate(const SprungWheelDef& wheel) {
    return detail::Require()
        .within("a wheel's distance from the origin", glm::length(wheel.position), 0, 1e3)
        .within("wheel mass", wheel.mass, 1e-6, 1e6)
        .within("wheel inertia", wheel.inertia.value_or(1), 1e-12, 1e9)
        .within("wheel travel", wheel.travel, 0, 100)
        .within("wheel stiffness", wheel.stiffness, 1e-3, 1e10)
        .within("wheel damping", wheel.damping, 0, 1e10)
        .positive("wheel steering_speed", wheel.steering_speed)
        .within("wheel max_steering in degrees", to_degrees(wheel.max_steering), 0, 80)
        .result();
}

/// Names the first field that is out of its range, or a wheel that is on two axles.
inline Result<> validate(const SprungWheelsDef& def) {
    const auto count = static_cast<double>(def.wheels.size());
    detail::Require require;
    require.within("the number of wheels", count, 1, max_sprung_wheels);
    for (const SprungWheelDef& wheel : def.wheels) require.also(validate(wheel));
    if (!detail::is_sound(def.frame)) require.also(Error{"frame must be finite, with a unit rotation"});
    std::vector<bool> coupled(def.wheels.size());
    for (const SprungAxleDef& axle : def.axles) {
        for (const std::size_t wheel : {axle.left, axle.right}) {
            const bool free = wheel < coupled.size() && !coupled[wheel];
            require.that(free, "an axle's wheel", static_cast<double>(wheel),
                         "the index of a wheel that no axle has named yet");
            if (free) coupled[wheel] = true;
        }
        require.within("axle anti_roll", axle.anti_roll, 0, 1e10);
        if (require.result() && axle.anti_roll > 0)
            require.within("the track of an axle with an anti-roll bar", detail::track_of(def, axle), 1e-3,
                           2e3);
    }
    if (def.powertrain) {
        const std::size_t powered = def.powertrain->axles.size();
        require
            .within("the number of axles with a powertrain", static_cast<double>(def.axles.size()), 1,
                    max_power_axles)
            .that(powered == 0 || powered == def.axles.size(), "the number of powertrain.axles",
                  static_cast<double>(powered), "0, or that of the axles");
    }
    return require.result();
}

/// Names the first field that is out of its range.
inline Result<> validate(const SprungWheelCommand& command) {
    return detail::Require()
        .within("torque", command.torque, -1e9, 1e9)
        .within("brake", command.brake, 0, 1e9)
        .within("steering in degrees", to_degrees(command.steering), -360, 360)
        .within("top_spin", command.top_spin, 0, 1e6)
        .result();
}

}  // namespace sulco
