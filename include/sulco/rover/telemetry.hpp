#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sulco/core/flags.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/drivetrain/powertrain_reading.hpp"
#include "sulco/rover/belt_path.hpp"
#include "sulco/terrain/thrown_soil.hpp"

namespace sulco {

/// One wheel, or one whole track, in the latest step. Forward is positive, whichever way the joints' axes
/// point.
struct WheelTelemetry {
    std::string name{};  ///< The name of its body.
    double load = 0;     ///< The ground's force on it, against gravity. Obstacles count as ground [N].
    double pull = 0;     ///< The ground's force the way that it rolls: its drawbar pull [N].
    /// 1 when it spins in place, 0 when it rolls, -1 when it skids locked. It is measured at the rim, without
    /// grousers.
    double slip = 0;
    /// Of its lowest point, below the ground as it first was. So a rear wheel's includes the front one's rut
    /// [m].
    double sinkage = 0;
    double torque = 0;      ///< Its motor's, or its powertrain's and its brake's [N m].
    double power = 0;       ///< That torque's power [W].
    double spin = 0;        ///< Its joint's speed, as an encoder reads it [rad/s].
    double steering = 0;    ///< Positive to the left [rad].
    double side = 0;        ///< The ground's force to its left [N].
    ThrownSoil thrown{};    ///< The soil that it flings, for an emitter of particles.
    BeltPath belt{};        ///< Of a track. A wheel's has no points.
    double deflection = 0;  ///< Of its tyre [m].
    Pose pose{};            ///< Of its centre in the world, with its axle along y. It turns with the wheel.
};

/// How a run is going.
enum class Outcome {
    moving,   ///< None of the others.
    stopped,  ///< Not told to move, and slower than 5 mm/s.
    /// Told to move, and for a second it has made under 5% of that speed and under 5 cm/s, or has slid back.
    stuck,
    /// Tilted more than 70° from the ground under its wheels, or from level if they are clear. One that
    /// tumbles stays so until it has been upright for 2 s, or is at rest.
    overturned,
};

/// An outcome, spelled as in `Outcome`.
[[nodiscard]] constexpr std::string_view name_of(Outcome outcome) {
    if (outcome == Outcome::moving) return "moving";
    if (outcome == Outcome::stopped) return "stopped";
    return outcome == Outcome::stuck ? "stuck" : "overturned";
}

/// A rover after the latest step.
struct Telemetry {
    Pose pose{};                           ///< Of the chassis, in the world.
    Twist twist{};                         ///< Of the chassis, in the world.
    Vec3 position{0.0};                    ///< Of the chassis, in the terrain's frame [m].
    double heading = 0;                    ///< From the terrain's x toward its y [rad].
    double speed = 0;                      ///< Along the chassis's x [m/s].
    double mass = 0;                       ///< [kg]
    double joint_error = 0;                ///< The widest gap in a closed loop [m].
    bool asleep = false;                   ///< It is parked, and steps pass it over.
    Flags flags{};                         ///< Its trouble in the latest step.
    std::vector<WheelTelemetry> wheels{};  ///< In the order of `RoverDef::wheels`.
    double pitch = 0;                      ///< Of the chassis's x above level: positive nose up [rad].
    double roll = 0;                       ///< About that axis: positive with the left side up [rad].
    double distance = 0;  ///< Along the path of the chassis's origin, since it was put down [m].
    double energy = 0;  ///< The net work of its motors and engine since then. Braking counts as negative [J].
    Outcome outcome = Outcome::stopped;             ///< Whether it is moving, stopped, stuck or overturned.
    std::optional<PowertrainReading> powertrain{};  ///< Its revs and its gear, if it has a powertrain.
    bool low_detail = false;  ///< It is running on the cheap model of `World::set_low_detail`.
};

}  // namespace sulco
