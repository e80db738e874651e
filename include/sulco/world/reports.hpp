#pragma once
#include <chrono>
#include <string_view>
#include <vector>

#include "sulco/core/flags.hpp"
#include "sulco/core/pose.hpp"

namespace sulco {

/// Where a step's time went [s], summed over its rovers and so over its threads.
struct StageTimes {
    double contact = 0;  ///< The soil's forces on shapes.
    double solve = 0;    ///< The multibodies.
    double commit = 0;   ///< Ruts and berms.
    double other = 0;    ///< Sleep and the scene.
};

/// What happened in a step.
struct StepReport {
    Flags flags{};       ///< Those of every rover and of the terrain.
    int awake = 0;       ///< Rovers that were stepped.
    int solves = 0;      ///< Linear solves. One for each rover awake is the least.
    StageTimes times{};  ///< All 0 unless the world is `timed`.
};

/// One wheel in the latest step. Forward is positive, whichever way the joints' axes point.
struct WheelTelemetry {
    std::string_view name{};  ///< Its body's. Lasts as long as the rover.
    double load = 0;          ///< The weight that it carries: the soil's force, against gravity [N].
    double pull = 0;          ///< The soil's force the way that it rolls, along the ground [N].
    double slip = 0;          ///< 1 when it spins in place, 0 when it rolls, -1 when it skids locked.
    double sinkage = 0;       ///< Of its lowest point, below the ground as it first was [m].
    double torque = 0;        ///< Its motor's [N m].
    double power = 0;         ///< That motor's mechanical power [W].
    double spin = 0;          ///< Its joint's speed, as an encoder reads it [rad/s].
    double steering = 0;      ///< Positive to the left [rad].
};

/// A rover after the latest step.
struct Telemetry {
    Pose pose{};             ///< Of the chassis, in the world.
    Twist twist{};           ///< Of the chassis, in the world.
    Vec3 position{0.0};      ///< Of the chassis, in the terrain's frame [m].
    double heading = 0;      ///< From the terrain's x toward its y [rad].
    double speed = 0;        ///< Along the chassis's x [m/s].
    double mass = 0;         ///< [kg]
    double joint_error = 0;  ///< The widest gap in a closed loop [m].
    bool asleep = false;
    Flags flags{};
    std::vector<WheelTelemetry> wheels{};  ///< In the order of `RoverDef::wheels`.
};

/// A body's frame, in the world.
struct BodyReading {
    Pose pose{};
    Twist twist{};
    Twist acceleration{};  ///< The mean over the latest step: 0 at rest [m/s², rad/s²].
};

namespace detail {

/// Shares out elapsed time among stages. One that is off never reads the clock.
class StageTimer {
public:
    StageTimer(StageTimes& times, bool on) : times_(on ? &times : nullptr) {
        if (on) lap_began_ = std::chrono::steady_clock::now();
    }

    /// Books the time since the last lap to a stage.
    void lap(double StageTimes::*stage) {
        if (!times_) return;
        const auto now = std::chrono::steady_clock::now();
        times_->*stage += std::chrono::duration<double>(now - lap_began_).count();
        lap_began_ = now;
    }

private:
    StageTimes* times_;
    std::chrono::steady_clock::time_point lap_began_{};
};

inline void accumulate(StepReport& total, const StepReport& part) {
    total.flags |= part.flags;
    total.awake += part.awake;
    total.solves += part.solves;
    total.times.contact += part.times.contact;
    total.times.solve += part.times.solve;
    total.times.other += part.times.other;
}

}  // namespace detail
}  // namespace sulco
