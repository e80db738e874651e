#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/drivetrain/powertrain.hpp"
#include "sulco/rover/steering.hpp"

namespace sulco::detail {

/// What a driver knows of his car.
struct CarBuild {
    double mass = 0;           ///< [kg]
    double radius = 0;         ///< The mean of the driven wheels' [m].
    double max_curvature = 0;  ///< At which the first wheel comes to the end of its steering [1/m].
    double half_gauge = 0;     ///< Where it steers by skidding: from its middle to each side [m].
};

/// What he feels of its motion.
struct CarMotion {
    double speed = 0;         ///< Over the ground, along the chassis's x [m/s].
    double turn_rate = 0;     ///< [rad/s]
    double slope = 0;         ///< Gravity's pull against that x [m/s²].
    double output_speed = 0;  ///< [rad/s]
};

struct DriverState {
    bool active = false;
    DriveCommand command{};
    double resistance = 0;  ///< What he has learnt that it takes to hold the speed [m/s²].
    double trim = 0;        ///< What he has learnt to add to `steer`.
};

/// Works the pedals and the wheel to follow a `DriveCommand`: proportional and integral control, on top of
/// what the powertrain and the steering's geometry predict.
class Driver {
public:
    Driver(const CarBuild& build, const Powertrain& powertrain, const CarMotion& motion, DriverState state,
           double dt)
        : build_(build), powertrain_(powertrain), motion_(motion), dt_(dt), state_(state) {
        // The range and the locks stay as they were last set.
        command_ = {
            .gear = 0, .low_range = powertrain.command().low_range, .locks = powertrain.command().locks};
        const DriveCommand& told = state_.command;
        const bool is_powered = told.mode == DriveMode::speed || told.mode == DriveMode::dc;
        const bool pivots = is_powered && told.speed == 0 && told.turn_rate != 0;
        if (told.steer) {
            command_.steer = *told.steer;
        } else if (build.half_gauge == 0) {
            steer_wheels();
        } else if (told.mode != DriveMode::brake && (told.speed != 0 || pivots)) {
            steer_sides();
        }
        if (pivots) {
            pivot();
        } else if (is_powered && told.speed != 0) {
            hold_speed(told.speed);
        } else {
            command_.brake = command_.handbrake = told.mode == DriveMode::coast ? 0 : 1;
            state_.resistance = 0;
        }
    }

    [[nodiscard]] const CarCommand& command() const { return command_; }
    /// After the step.
    [[nodiscard]] const DriverState& state() const { return state_; }

private:
    void hold_speed(double target) {
        // Skidding resists with up to half the weight, so he has to learn that sooner.
        const double response = build_.half_gauge == 0 ? 0.3 : powertrain_.def().motor ? 0.1 : 0.2;  // [s]
        constexpr double most_slip = 0.2;
        const double way = target < 0 ? -1 : 1;
        // Past that slip he holds the wheels' speed, since more would only dig them in.
        const double rim = way * motion_.output_speed * build_.radius;
        const double speed = std::max(way * motion_.speed, (1 - most_slip) * rim);
        if (way * motion_.speed < -1) {
            command_.brake = 0.6;
            return;
        }
        command_.gear = target < 0 ? std::optional(-1) : std::nullopt;
        const double error = std::abs(target) - speed;
        const double acceleration = error / response;
        const double force = build_.mass * (acceleration + way * motion_.slope + state_.resistance);
        const auto [throttle, brake] =
            powertrain_.pedals_for(force * build_.radius, motion_.output_speed, acceleration / build_.radius);
        command_.throttle = throttle;
        command_.brake = brake;
        // Critically damped. He learns nothing while a pedal is on the floor.
        if ((error > 0 ? throttle : brake) < 1)
            state_.resistance += std::clamp(error, -1.0, 1.0) / square(2 * response) * dt_;
    }

    void steer_wheels() {
        constexpr double response = 1;  // [s]
        constexpr double most_trim = 0.3;
        if (build_.max_curvature == 0) return;
        const DriveCommand& told = state_.command;
        const double curvature = told.curvature + (told.speed == 0 ? 0 : told.turn_rate / told.speed);
        command_.steer = std::clamp(curvature / build_.max_curvature + state_.trim, -1.0, 1.0);
        if (std::abs(motion_.speed) < 0.2) {
            if (told.speed == 0) state_.trim = 0;
            return;
        }
        const double error = (curvature - motion_.turn_rate / motion_.speed) / build_.max_curvature;
        state_.trim = std::clamp(state_.trim + error / response * dt_, -most_trim, most_trim);
    }

    /// How hard it is to skid depends on the ground, so he goes by the rate of turn alone.
    void steer_sides() {
        constexpr double integral = 4;  // [1/rad]
        const DriveCommand& told = state_.command;
        const double wanted = motion_.speed * told.curvature + told.turn_rate;
        const double error = (wanted - motion_.turn_rate) * (told.speed < 0 ? -1 : 1);
        command_.steer = std::clamp(steering_gain() * error + state_.trim, -1.0, 1.0);
        state_.trim = std::clamp(state_.trim + integral * error * dt_, -1.0, 1.0);
    }

    /// [s/rad] Motors that are strong for the vehicle's weight would shake it against the soil's springiness.
    [[nodiscard]] double steering_gain() const {
        constexpr double response = 0.15;  // [s]
        const PowertrainDef& def = powertrain_.def();
        if (def.steering->type != SkidSteering::motors) return 1;
        const double range = command_.low_range ? def.transfer_case.low_range : 1;
        const double thrust = greatest_torque(def, 0) * range / build_.radius;
        return std::min(build_.mass * build_.half_gauge / (thrust * response), 1.0);
    }

    void pivot() {
        const double turn_rate = state_.command.turn_rate;
        if (powertrain_.def().steering->type == SkidSteering::clutch_brake) {
            // It can only swing about its braked side.
            command_.steer = turn_rate < 0 ? -1 : 1;
            hold_speed(std::abs(turn_rate) * build_.half_gauge);
        } else if (powertrain_.def().steering->type == SkidSteering::motors) {
            stop_creeping();
        } else {
            command_.throttle = std::abs(command_.steer);
        }
    }

    /// Under equal and opposite torques one side comes to slip more than the other, and the pivot wanders
    /// off.
    void stop_creeping() {
        constexpr double response = 0.1;  // [s]
        const double torque = std::abs(motion_.speed) / response * build_.mass * build_.radius;
        command_.throttle =
            powertrain_.pedals_for(torque, 0).throttle - powertrain_.pedals_for(0, 0).throttle;
        command_.gear = motion_.speed > 0 ? -1 : 1;
        command_.steer *= *command_.gear;
    }

    const CarBuild& build_;
    const Powertrain& powertrain_;
    const CarMotion& motion_;
    double dt_;
    DriverState state_;
    CarCommand command_{};
};

/// All of a car that changes.
struct CarState {
    PowertrainState powertrain{};
    DriverState driver{};
};

template <class State>
requires std::same_as<std::remove_const_t<State>, CarState>
void for_each_field(State& state, const auto& visit) {
    for_each_field(state.powertrain, visit);
    auto& [active, command, resistance, trim] = state.driver;
    visit(active);
    visit(command.mode);
    visit_optional(command.steer, visit);
    for (auto* number :
         {&command.speed, &command.curvature, &command.turn_rate, &command.crab, &resistance, &trim})
        visit(*number);
}

}  // namespace sulco::detail
