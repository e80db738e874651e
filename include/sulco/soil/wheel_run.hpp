#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/soil/detail/carcass.hpp"

namespace sulco {

/// One run of a single-wheel test bed: the motion is set, and the wheel sinks freely under its load.
struct WheelRun {
    Wheel wheel{};            ///< Its size, and its grousers or tyre.
    double load = 300;        ///< [N], above 0.
    double rim_speed = 0.02;  ///< Spin times radius [m/s], 0 or more.
    double hub_speed = 0.02;  ///< In all, whatever its direction [m/s], 0 or more.
    double slip_angle = 0;    ///< From the heading to the hub's velocity [rad], -90° to 90°.
    int passes = 1;           ///< In the same rut. The last one is measured.

    /// `1 - v / rim` when driving and `rim / v - 1` when braking, with `v` the hub's speed along the heading.
    [[nodiscard]] double slip() const {
        const double forward = hub_speed * detail::math::cos(slip_angle);
        if (rim_speed <= 0) return hub_speed > 0 ? -1 : 0;
        return (rim_speed - forward) / std::max(rim_speed, forward);
    }
};

/// The same run at another slip, from -1 (locked) to 1 (spinning on the spot). The rim keeps its speed when
/// driving, and the hub its speed when braking.
inline Result<WheelRun> with_slip(WheelRun run, double slip) {
    const double ahead = detail::math::cos(run.slip_angle);
    const auto valid = detail::Require()
                           .within("slip", slip, -1, 1)
                           .that(ahead > 1e-3, "slip_angle in degrees", to_degrees(run.slip_angle),
                                 "below 90 for a slip to set the speeds")
                           .result();
    if (!valid) return valid.error();
    if (slip >= 0) run.hub_speed = run.rim_speed * (1 - slip) / ahead;
    if (slip < 0) run.rim_speed = run.hub_speed * ahead * (1 + slip);
    return run;
}

/// What a test bed measures in steady motion, in the wheel's frame.
struct WheelResult {
    double pull = 0;          ///< The soil's net force along the heading [N].
    double side = 0;          ///< Along the axle, positive against the sideways motion [N].
    double torque = 0;        ///< Positive when driving [N m].
    double sinkage = 0;       ///< Of the rim, or of a tyre's flat [m].
    Flags flags{};            ///< Trouble during the run, such as `buried`.
    double deflection = 0;    ///< Of a tyre [m].
    double patch_length = 0;  ///< Of the grid's patch, along the heading [m].
    double aligning = 0;      ///< The moment that turns it toward the way that it travels [N m].
};

/// Names the first field that is out of its range.
inline Result<> validate(const WheelRun& run) {
    return detail::Require()
        .within("wheel radius", run.wheel.radius, 1e-3, 100)
        .within("wheel width", run.wheel.width, 1e-3, 100)
        .also(detail::validate_tyre(run.wheel))
        .positive("load", run.load)
        .within("slip_angle in degrees", to_degrees(run.slip_angle), -90.001, 90.001)
        .within("rim_speed", run.rim_speed, 0, 1000)
        .within("hub_speed", run.hub_speed, 0, 1000)
        .that(run.rim_speed + run.hub_speed >= 1e-5, "rim_speed", run.rim_speed,
              "1e-5 or more when the hub stands still")
        .within("passes", run.passes, 1, 100)
        .result();
}

}  // namespace sulco
