#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>

#include "sulco/rover/description.hpp"

namespace sulco::test {

/// A truck under full throttle as one mass on wheels whose slip is in proportion to their pull, by explicit
/// steps of 0.1 ms. It has the equations of powertrain_def.hpp, and none of the library's code.
class OneDimension {
public:
    double speed;  ///< [m/s]

    /// @param drag_area [m²]
    OneDimension(const RoverDef& truck, double drag_area, double start, int gear)
        : speed(start),
          def_(*truck.powertrain),
          radius_(truck.wheels.front().shape.radius),
          drag_(0.5 * 1.225 * drag_area),
          gear_(gear),
          ratio_(ratio_of(gear)),
          rpm_(std::max(def_.engine.idle_rpm, input_rpm())) {
        for (const BodyDef& body : truck.multibody.bodies) {
            mass_ += body.mass;
            if (body.name.ends_with("_wheel")) wheels_ += body.inertia[1][1] / (radius_ * radius_);
        }
    }

    void run(double seconds) {
        for (long step = std::lround(seconds / dt); step > 0; --step) {
            shift();
            def_.converter ? step_with_converter() : step_with_clutch();
        }
    }

private:
    static constexpr double dt = 1e-4;
    static constexpr double per_rpm = std::numbers::pi / 30;
    static constexpr double rolling_resistance = 0.014;
    static constexpr double slip_stiffness = 10;  ///< Pull over load, for each unit of slip.

    [[nodiscard]] double ratio_of(int gear) const {
        return def_.gearbox.ratios[std::size_t(gear - 1)] * def_.gearbox.final_drive;
    }
    [[nodiscard]] double input_rpm() const { return speed / (1 - slip_) / radius_ * ratio_ / per_rpm; }
    [[nodiscard]] double resistance() const {
        return drag_ * speed * speed + rolling_resistance * mass_ * 9.81;
    }

    [[nodiscard]] double engine_torque() const {
        const auto& curve = def_.engine.curve;
        double torque = curve.front().torque, peak = torque;
        for (std::size_t i = 1; i < curve.size(); ++i) {
            const double share = (rpm_ - curve[i - 1].rpm) / (curve[i].rpm - curve[i - 1].rpm);
            torque += std::clamp(share, 0.0, 1.0) * (curve[i].torque - curve[i - 1].torque);
            peak = std::max(peak, curve[i].torque);
        }
        return std::min(torque, peak * (1 - rpm_ / def_.engine.max_rpm) / 0.05);
    }

    void shift() {
        const GearboxDef& box = def_.gearbox;
        if (ratio_ > ratio_of(gear_)) {
            ratio_ -= (ratio_of(gear_ - 1) - ratio_of(gear_)) * dt / box.shift_time;
        } else if (box.automatic && std::size_t(gear_) < box.ratios.size() &&
                   input_rpm() > box.upshift_rpm.value_or(0.88 * def_.engine.max_rpm)) {
            ++gear_;
        }
    }

    void step_with_converter() {
        const double s = input_rpm() / rpm_;
        const double pump = std::pow(rpm_ * per_rpm / def_.converter->capacity, 2) * (1 - std::pow(s, 8));
        const double turbine = pump * std::max(std::lerp(def_.converter->stall_ratio, 1.0, s / 0.9), 1.0);
        rpm_ += (engine_torque() - pump) / def_.engine.inertia * dt / per_rpm;
        speed += (turbine * leverage() - resistance()) / (mass_ + wheels_) * dt;
        // With a lag of 10 ms, which only keeps these steps stable.
        slip_ += (turbine * leverage() / (slip_stiffness * mass_ * 9.81) - slip_) * dt / 0.01;
    }

    void step_with_clutch() {
        const double engine = def_.engine.inertia * leverage() * ratio_ / radius_;  // [kg]
        speed += (engine_torque() * leverage() - resistance()) / (mass_ + wheels_ + engine) * dt;
        slip_ = engine_torque() * leverage() / (slip_stiffness * mass_ * 9.81);
        rpm_ = input_rpm();
    }

    /// The pull for each unit of torque into the gearbox [1/m].
    [[nodiscard]] double leverage() const { return ratio_ * def_.gearbox.efficiency / radius_; }

    PowertrainDef def_;
    double radius_;
    double drag_;  ///< [kg/m]
    double mass_ = 0;
    double wheels_ = 0;  ///< Their spin's inertia, as a mass [kg].
    double slip_ = 0;
    int gear_;
    double ratio_;
    double rpm_;
};

}  // namespace sulco::test
