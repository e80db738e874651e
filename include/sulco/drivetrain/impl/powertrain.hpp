#pragma once
#include <algorithm>
#include <cmath>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/drivetrain/detail/gearbox.hpp"
#include "sulco/drivetrain/detail/powertrain_checks.hpp"
#include "sulco/drivetrain/powertrain.hpp"

namespace sulco {

SULCO_FUNCTION Result<> validate(const PowertrainDef& def) {
    detail::Require require;
    if (def.motor) {
        detail::require_motor(require, *def.motor);
    } else {
        detail::require_engine(require, def);
    }
    if (def.motor && def.converter) require.also(Error{"an electric motor takes no converter"});
    detail::require_gearbox(require, def.gearbox, detail::max_rpm_of(def));
    require.within("transfer_case.low_range", def.transfer_case.low_range, 1, 1e3);
    detail::require_differential(require, "transfer_case", def.transfer_case.differential);
    detail::require_axles(require, def);
    if (def.steering) detail::require_skid_steering(require, *def.steering, def.motor.has_value());
    if (const Result<> valid = require.result(); !valid)
        return Error{"the powertrain: " + valid.error().message};
    return {};
}

SULCO_FUNCTION double greatest_torque(const PowertrainDef& def, double speed) {
    double best = 0;
    for (std::size_t gear = 1; gear <= def.gearbox.ratios.size(); ++gear) {
        const double ratio = detail::ratio_of(def, int(gear), false);
        // Near its upshift, a little slip would take it into the next gear, and it would stay there.
        const bool is_left = def.gearbox.automatic && gear < def.gearbox.ratios.size() &&
                             ratio * speed > 0.85 * detail::upshift_rpm_of(def) * detail::rpm;
        if (!is_left) best = std::max(best, ratio * detail::steady_torque(def, ratio * speed));
    }
    return double(detail::drive_count(def)) * best * def.gearbox.efficiency;
}

SULCO_FUNCTION Result<Powertrain> Powertrain::make(PowertrainDef def, std::vector<ShaftTerm> outputs) {
    if (auto valid = validate(def); !valid) return valid.error();
    const std::size_t count = 2 * def.axles.size();
    if (outputs.empty()) {
        for (std::size_t shaft = 0; shaft < count; ++shaft) outputs.push_back({shaft});
    }
    detail::Require require;
    require.that(outputs.size() == count, "the number of outputs", double(outputs.size()),
                 "two for each axle");
    for (const auto& [shaft, ratio] : outputs) {
        if (!require.result()) break;
        require.that(std::abs(ratio) == 1, "an output's ratio", ratio, "1 or -1")
            .that(std::ranges::count(outputs, shaft, &ShaftTerm::shaft) == 1, "an output's shaft",
                  double(shaft), "one that no other output has");
    }
    if (auto valid = require.result(); !valid) return valid.error();
    return Powertrain(std::move(def), std::move(outputs));
}

SULCO_FUNCTION Powertrain::Powertrain(PowertrainDef def, std::vector<ShaftTerm> outputs)
    : def_(std::move(def)), driveline_(def_, std::move(outputs)), speeds_(driveline_.outputs().size()) {
    reset();
    solver_.set_rows(rows(), [](std::size_t) { return 0.0; });
}

SULCO_FUNCTION void Powertrain::reset() {
    state_ = {.engine_speed = def_.motor ? 0 : def_.engine.idle_rpm * detail::rpm};
}

SULCO_FUNCTION PowertrainReading Powertrain::reading() const {
    return {.rpm = state_.engine_speed / detail::rpm,
            .torque = state_.engine_torque,
            .power = state_.power,
            .gear = state_.gears.gear,
            .shifting = state_.gears.shift_left > 0,
            .low_range = state_.gears.low_range,
            .output_torque = state_.output_torque,
            .command = state_.command};
}

SULCO_FUNCTION Result<> Powertrain::command(const CarCommand& command) {
    Result<> valid = detail::Require()
                         .also(validate(command))
                         .within("gear", command.gear.value_or(0), -1, double(def_.gearbox.ratios.size()))
                         .result();
    if (valid) state_.command = command;
    return valid;
}

SULCO_FUNCTION Result<> Powertrain::set_state(const State& state) {
    detail::Require require;
    detail::for_each_field(state, [&](auto field) {
        require.within("a number in the powertrain's state", static_cast<double>(field), -1e15, 1e15);
    });
    require.within("the powertrain's gear", state.gears.gear, -1, double(def_.gearbox.ratios.size()))
        .not_negative("the powertrain's engine speed", state.engine_speed);
    Result<> valid = require.result();
    if (valid) valid = command(state.command);
    if (valid) state_ = state;
    return valid;
}

SULCO_FUNCTION Flags Powertrain::step(std::span<Flywheel> flywheels, double dt) {
    if (!detail::is_step(dt)) return Flag::not_finite;
    for (const ShaftTerm& output : driveline_.outputs()) {
        if (output.shaft >= flywheels.size()) return Flag::stale_id;
        const auto& [inertia, speed, torque, damping] = flywheels[output.shaft];
        if (!detail::is_finite(inertia + speed + torque + damping) || inertia <= 0 || damping < 0)
            return Flag::not_finite;
    }
    const auto speed_of = [&](std::size_t shaft) { return flywheels[shaft].speed; };
    solver_.set_rows(prepare(speed_of, dt), speed_of);
    const std::span<const std::size_t> shafts = solver_.shafts();
    for (std::size_t i = 0; i < shafts.size(); ++i) {
        const Flywheel& wheel = flywheels[shafts[i]];
        solver_.mobility(i, i) = 1 / (wheel.inertia / dt + wheel.damping);
        solver_.free_speed(i) = wheel.speed + solver_.mobility(i, i) * wheel.torque;
    }
    const bool solved = solver_.solve();
    for (std::size_t i = 0; i < shafts.size(); ++i)
        flywheels[shafts[i]].speed =
            solver_.free_speed(i) + solver_.mobility(i, i) * solver_.shaft_torques()[i];
    finish(solver_.row_torques());
    return solved ? Flags() : Flags(Flag::not_converged);
}

SULCO_FUNCTION bool Powertrain::steers_by(SkidSteering type) const {
    return def_.steering && def_.steering->type == type;
}

/// Steering by clutches drives the outer side, and the inner only through its clutch.
SULCO_FUNCTION double Powertrain::left_share() const {
    if (!steers_by(SkidSteering::clutch_brake) || command().steer == 0) return 0.5;
    return command().steer > 0 ? 0 : 1;
}

SULCO_FUNCTION double Powertrain::drive_speed(double left_share) const {
    return detail::math::lerp(driveline_.side_speed(speeds_, 1), driveline_.side_speed(speeds_, 0),
                              left_share);
}

SULCO_FUNCTION double Powertrain::gear_gain(bool is_driving) const {
    return is_driving ? def_.gearbox.efficiency : 1 / def_.gearbox.efficiency;
}

SULCO_FUNCTION void Powertrain::write_rows(double dt) {
    const CarCommand& told = command();
    const double speed = drive_speed(left_share());
    gears_ = detail::Shifter(def_, told, speed).next(state_.gears, dt);
    driveline_.split_torque(0, left_share());
    driveline_.set_differentials(def_, told.locks, state_.output_torque);
    driveline_.set_brakes(def_, told.brake, told.brake, told.handbrake);
    if (steers_by(SkidSteering::motors)) {
        drive_by_two_motors();
    } else if (def_.motor) {
        drive_by_motor(0, told.throttle, gears_.ratio, speed);
    } else {
        drive_by_engine(speed, dt);
    }
    if (steers_by(SkidSteering::clutch_brake)) steer_by_clutches();
    if (steers_by(SkidSteering::differential)) steer_by_differential();
}

SULCO_FUNCTION void Powertrain::drive_by_engine(double speed, double dt) {
    const CarCommand& told = command();
    const double top = def_.engine.max_rpm * detail::rpm;
    const bool declutched = !def_.converter && gears_.shift_left > 0;
    detail::EngineStep::Controls controls{told.throttle, top};
    if (declutched) {
        // It matches the engine to the new gear.
        const double matched = speed * detail::ratio_of(def_, gears_.gear, gears_.low_range);
        controls = {1, std::clamp(matched, def_.engine.idle_rpm * detail::rpm, top)};
    }
    const double pump = state_.engine_speed, turbine = speed * gears_.ratio;
    engine_ = {def_.engine, controls, pump, state_.engine_load + state_.steering_load, dt};

    Gearing& gearing = drives_[0] = {gears_.ratio, gear_gain(state_.engine_load >= 0), speed};
    MotorLaw law;
    if (def_.converter) {
        law = detail::converter_law(*def_.converter, engine_, pump, turbine);
        gearing.gain *= detail::converter_gain(*def_.converter, pump, turbine);
    } else {
        law = detail::clutch_law(def_, engine_, told.throttle, declutched ? 0 : 1 - told.clutch, dt);
        law.highest = std::max(law.highest - std::max(state_.steering_load, 0.0), 0.0);
    }
    law.speed -= engine_.mobility() * state_.steering_load;
    driveline_.rows[0].law = detail::geared(law, gearing.ratio, gearing.gain);
}

SULCO_FUNCTION void Powertrain::drive_by_motor(std::size_t drive, double throttle, double ratio,
                                               double speed) {
    const MotorLaw law = detail::electric_law(*def_.motor, throttle, speed * ratio);
    drives_[drive] = {ratio, gear_gain(law.speed > 0 && speed * ratio >= 0), speed};
    driveline_.rows[drive].law = detail::geared(law, ratio, drives_[drive].gain);
}

/// They have no neutral: there they take first gear, and only steer.
SULCO_FUNCTION void Powertrain::drive_by_two_motors() {
    const CarCommand& told = command();
    const bool is_neutral = gears_.gear == 0;
    const double ratio = is_neutral ? detail::ratio_of(def_, 1, gears_.low_range) : gears_.ratio;
    for (const std::size_t side : {0U, 1U}) {
        const double demand = (is_neutral ? 0 : told.throttle) + (side == 0 ? -told.steer : told.steer);
        driveline_.split_torque(side, side == 0 ? 1 : 0);
        drive_by_motor(side, std::min(std::abs(demand), 1.0), demand < 0 ? -ratio : ratio,
                       driveline_.side_speed(speeds_, side));
        if (is_neutral && demand == 0) driveline_.rows[side].law = {};
    }
    driveline_.set_steering({});
}

SULCO_FUNCTION void Powertrain::steer_by_clutches() {
    const CarCommand& told = command();
    const double held = def_.steering->max_torque * std::max(1 - 2 * std::abs(told.steer), 0.0);
    driveline_.set_steering({0, -held, held});
    driveline_.set_brakes(def_, std::max(told.brake, 2 * told.steer - 1),
                          std::max(told.brake, -2 * told.steer - 1), told.handbrake);
}

/// With an electric motor, a second one that turns at its top speed steers.
SULCO_FUNCTION void Powertrain::steer_by_differential() {
    const auto& [type, max_torque, ratio] = *def_.steering;
    const auto axles = static_cast<double>(driveline_.axle_rows());
    steering_ratio_ = (gears_.gear < 0 ? 1 : -1) * command().steer / ratio;
    if (def_.motor) {
        driveline_.set_steering(
            {steering_ratio_ * def_.motor->max_rpm * detail::rpm, -max_torque, max_torque});
        return;
    }
    // It leaves the engine enough not to stall.
    const double spare = 0.8 * detail::full_torque(def_.engine, state_.engine_speed) / axles;
    const double most = spare / std::max(std::abs(steering_ratio_), spare / max_torque + 1e-30);
    const double engine_speed = engine_.free_speed() - engine_.mobility() * state_.engine_load;
    driveline_.set_steering({steering_ratio_ * std::max(engine_speed, 0.0), -most, most,
                             axles * engine_.mobility() * detail::square(steering_ratio_)});
}

SULCO_FUNCTION void Powertrain::finish(std::span<const double> torques) {
    SULCO_ASSERT(torques.size() == rows().size(), "each row needs its torque");
    state_ = {.command = state_.command, .gears = gears_};
    for (std::size_t drive = 0; drive < detail::drive_count(def_); ++drive) {
        const Gearing& gearing = drives_[drive];
        state_.output_torque += torques[drive];
        state_.engine_load += gearing.load(torques[drive]);
        state_.engine_speed = std::max(state_.engine_speed, std::abs(gearing.speed * gearing.ratio));
        state_.power += gearing.load(torques[drive]) * gearing.speed * gearing.ratio;
    }
    if (steers_by(SkidSteering::differential)) {
        for (const double torque : torques.subspan(driveline_.first_axle_row(), driveline_.axle_rows()))
            state_.steering_load += torque * steering_ratio_;
    }
    if (def_.motor) {
        state_.engine_torque = state_.engine_load;
        state_.power += state_.steering_load * def_.motor->max_rpm * detail::rpm;
        return;
    }
    state_.engine_torque = engine_.torque(state_.engine_load + state_.steering_load);
    state_.engine_speed = engine_.end_speed(state_.engine_load + state_.steering_load);
    state_.power = state_.engine_torque * state_.engine_speed;
}

SULCO_FUNCTION void Powertrain::match_speeds() {
    const double speed = drive_speed(0.5);
    const CarCommand told = command();
    reset();
    state_.command = told;
    state_.gears = detail::Shifter(def_, told, speed).next({}, 1);
    // In neutral, it is ready for the gear that a command to drive would take.
    const double ratio =
        told.gear == 0 ? detail::Shifter(def_, {}, speed).next({}, 1).ratio : state_.gears.ratio;
    state_.engine_speed = std::max(state_.engine_speed, speed * ratio);
}

SULCO_FUNCTION Powertrain::Pedals Powertrain::pedals_for(double torque, double output_speed,
                                                         double acceleration) const {
    const double ratio =
        state_.gears.gear == 0 ? detail::ratio_of(def_, 1, command().low_range) : state_.gears.ratio;
    const double leverage = std::abs(ratio) * def_.gearbox.efficiency * double(detail::drive_count(def_));
    const double speed = state_.engine_speed;
    const double full =
        def_.motor ? detail::full_torque(*def_.motor, speed) : detail::full_torque(def_.engine, speed);
    const double shut =
        def_.motor ? -std::min(def_.motor->regeneration, full) : detail::overrun_torque(def_.engine, speed);
    double wanted = torque / leverage;
    double unbraked = shut * leverage;  // On the outputs.
    if (def_.converter) {
        // The engine has to change speed before the converter's torque can, so it is hurried there.
        constexpr double response = 0.15;  // [s]
        const double turbine = ratio * output_speed;
        wanted /= detail::converter_gain(*def_.converter, speed, turbine);
        const double target = turbine + wanted / detail::converter_viscosity(*def_.converter, speed, turbine);
        const bool creeps = target < def_.engine.idle_rpm * detail::rpm;
        wanted = creeps ? shut : wanted + def_.engine.inertia * (target - speed) / response;
        unbraked = ratio < 0 ? -state_.output_torque : state_.output_torque;
    } else if (!def_.motor && state_.engine_load == 0) {
        unbraked = 0;
    }
    if (!def_.motor && wanted > shut) {
        // Behind a slipping clutch, the engine does not speed up with the wheels.
        const bool follows = def_.converter || speed < 1.02 * ratio * output_speed;
        wanted += state_.steering_load + (follows ? def_.engine.inertia * std::abs(ratio) * acceleration : 0);
    }
    if (wanted > shut && (def_.converter || torque > unbraked)) {
        const double opening = (wanted - shut) / (full - shut);
        return {.throttle =
                    std::min(def_.motor ? opening : detail::PedalMap(def_.engine).throttle(opening), 1.0)};
    }
    double brakes = 1e-9;
    for (const PowerAxleDef& axle : def_.axles) brakes += 2 * axle.brake;
    return {.brake = std::clamp((unbraked - torque) / brakes, 0.0, 1.0)};
}

SULCO_FUNCTION bool Powertrain::is_idle() const {
    const bool has_slowed = def_.motor || state_.engine_speed < 1.01 * def_.engine.idle_rpm * detail::rpm;
    return command().throttle == 0 && state_.gears.shift_left == 0 && has_slowed;
}

}  // namespace sulco
