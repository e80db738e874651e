#pragma once
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/rover/car.hpp"
#include "sulco/rover/detail/mass.hpp"

namespace sulco {
namespace detail {

[[nodiscard]] inline std::vector<ShaftTerm> outputs_of(const RoverLayout& layout) {
    std::vector<ShaftTerm> outputs;
    outputs.reserve(layout.outputs.size());
    for (const std::size_t wheel : layout.outputs)
        outputs.push_back({layout.wheels[wheel].joint, layout.wheels[wheel].drive_sign});
    return outputs;
}

/// That of the tightest turn that every steered wheel can follow to both sides, or 0 if none steers [1/m].
[[nodiscard]] inline double max_curvature_of(const RoverLayout& layout) {
    double widest = 0;  // [m]
    for (const WheelMount& wheel : layout.wheels) {
        if (!wheel.steering_joint) continue;
        const double angle = std::min({wheel.steering_range.upper, -wheel.steering_range.lower, degrees(80)});
        const Vec2 arm = glm::abs(wheel.pivot - layout.centre);
        if (angle > 0) widest = std::max(widest, arm.x / detail::math::tan(angle) + arm.y);
    }
    return widest > 0 ? 1 / widest : 0;
}

[[nodiscard]] inline CarBuild build_of(const RoverDef& rover, const RoverLayout& layout) {
    CarBuild build{.mass = mass_of(rover), .max_curvature = max_curvature_of(layout)};
    const auto powered = static_cast<double>(std::ranges::count(layout.wheels, true, &WheelMount::powered));
    for (const WheelMount& wheel : layout.wheels) {
        if (!wheel.powered) continue;
        build.radius += wheel.radius / powered;
        if (rover.powertrain->steering)
            build.half_gauge += std::abs(wheel.centre.y - layout.centre.y) / powered;
    }
    return build;
}

}  // namespace detail

SULCO_FUNCTION Car::Car(const RoverDef& rover, RoverLayout layout)
    : layout_(std::move(layout)),
      powertrain_(*Powertrain::make(*rover.powertrain, detail::outputs_of(layout_))),
      build_(detail::build_of(rover, layout_)) {}

SULCO_FUNCTION Result<> Car::drive(const CarCommand& command) {
    Result<> done = powertrain_.command(command);
    if (done) driver_ = next_driver_ = {};
    return done;
}

SULCO_FUNCTION Result<> Car::require_possible(const DriveCommand& command) const {
    return detail::Require()
        .also(validate(command))
        .that(command.speed != 0 || command.turn_rate == 0 || build_.half_gauge > 0, "turn_rate",
              command.turn_rate, "0 at a speed of 0: without skid steering, a car cannot turn on the spot")
        .result();
}

SULCO_FUNCTION Result<> Car::drive(const DriveCommand& command) {
    if (auto possible = require_possible(command); !possible) return possible;
    driver_.active = true;
    driver_.command = command;
    return {};
}

SULCO_FUNCTION bool Car::follows(const CarCommand& command) const {
    return !driver_.active && powertrain_.command() == command;
}

SULCO_FUNCTION bool Car::follows(const DriveCommand& command) const {
    return driver_.active && driver_.command == command;
}

SULCO_FUNCTION bool Car::is_idle() const { return powertrain_.is_idle() && asked_speed() == 0; }

SULCO_FUNCTION double Car::asked_speed() const {
    const CarCommand& told = powertrain_.command();
    if (!driver_.active) return told.throttle > 0 ? std::clamp(told.gear.value_or(1), -1, 1) : 0;
    const DriveMode mode = driver_.command.mode;
    return mode == DriveMode::speed || mode == DriveMode::dc ? driver_.command.speed : 0;
}

SULCO_FUNCTION void Car::consult_driver(const detail::CarMotion& motion, double dt) {
    const detail::Driver driver(build_, powertrain_, motion, driver_, dt);
    next_driver_ = powertrain_.command(driver.command()) ? driver.state() : driver_;
}

SULCO_FUNCTION MotorCommand Car::steering_of(const WheelMount& wheel) const {
    const double curvature = powertrain_.command().steer * build_.max_curvature;
    return steer(layout_, wheel, {.curvature = curvature, .crab = driver_.command.crab}).steering;
}

SULCO_FUNCTION void Car::end_step(std::span<const double> torques) {
    powertrain_.finish(torques);
    // A host that ends a step only as the next begins may have had a new command since.
    driver_.resistance = next_driver_.resistance;
    driver_.trim = next_driver_.trim;
}

SULCO_FUNCTION Result<> Car::set_state(const State& state) {
    Result<> valid = detail::Require()
                         .also(require_possible(state.driver.command))
                         .within("the driver's resistance", state.driver.resistance, -1e15, 1e15)
                         .within("the driver's trim", state.driver.trim, -1, 1)
                         .result();
    if (valid) valid = powertrain_.set_state(state.powertrain);
    if (valid) driver_ = next_driver_ = state.driver;
    return valid;
}

SULCO_FUNCTION void Car::reset() {
    powertrain_.reset();
    driver_ = next_driver_ = {};
}

}  // namespace sulco
