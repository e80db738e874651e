#pragma once
#include <cstddef>
#include <optional>
#include <span>

#include "sulco/drivetrain/powertrain.hpp"
#include "sulco/rover/detail/driver.hpp"
#include "sulco/rover/steering.hpp"

namespace sulco {

/// What a rover with a powertrain has beyond its bodies: that powertrain, its steering, and a driver. It is
/// the same in every `RoverHost`, which has only to solve its rows.
class Car {
public:
    /// A copy of it is a complete snapshot, for `set_state`. Its members are not public API.
    using State = detail::CarState;

    /// It starts braked, idling in neutral.
    /// @param rover Has a powertrain, and is valid.
    Car(const RoverDef& rover, RoverLayout layout);

    /// To read its revs and its gear.
    [[nodiscard]] const Powertrain& powertrain() const { return powertrain_; }

    /// Works the pedals and levers, until the next command.
    Result<> drive(const CarCommand& command);
    /// Hands the controls to the driver, which keeps the range and the locks as they were last set.
    Result<> drive(const DriveCommand& command);

    /// Whether that is its command already, so that a host need not wake for it.
    [[nodiscard]] bool follows(const CarCommand& command) const;
    /// Whether the driver has that command already.
    [[nodiscard]] bool follows(const DriveCommand& command) const;
    /// Whether it may sleep if it stands still.
    [[nodiscard]] bool is_idle() const;
    /// The driver's, or 1 under throttle, and negative in reverse [m/s].
    [[nodiscard]] double asked_speed() const;

    /// Reads the host's motion, commands its steering motors, and sets the rows. It may be repeated.
    /// @param gravity In the world [m/s²].
    void begin_step(auto& host, const Vec3& gravity, double dt) {
        if (driver_.active) {
            const Quat to_chassis = glm::conjugate(host.pose(layout_.chassis).rotation);
            const Twist twist = host.twist(layout_.chassis, Vec3(layout_.centre, 0));
            consult_driver({(to_chassis * twist.linear).x, (to_chassis * twist.angular).z,
                            -(to_chassis * gravity).x, powertrain_.output_speed(speeds_in(host))},
                           dt);
        }
        for (const WheelMount& wheel : layout_.wheels) {
            if (wheel.steering_joint)
                static_cast<void>(host.command(*wheel.steering_joint, steering_of(wheel)));
        }
        powertrain_.prepare(speeds_in(host), dt);
    }

    /// The rows for the host to solve. Their shafts are the description's joints.
    [[nodiscard]] std::span<const ShaftRow> rows() const { return powertrain_.rows(); }

    /// Ends the step, with each row's torque through it [N m].
    void end_step(std::span<const double> torques);

    /// After the wheels have been set spinning by hand: takes a gear and an engine speed that suit them.
    void match(const auto& host) { powertrain_.match(speeds_in(host)); }

    /// For a host that can change it: the whole mass, by which the driver judges the pedals [kg].
    void set_mass(double mass) { build_.mass = mass; }

    /// All that affects its next step.
    [[nodiscard]] State state() const { return {powertrain_.state(), driver_}; }
    /// Goes back to a state of a car with the same description.
    Result<> set_state(const State& state);
    /// Puts it back as it was made.
    void reset();

private:
    [[nodiscard]] static auto speeds_in(const auto& host) {
        return [&host](std::size_t joint) { return host.joint(joint).speed; };
    }
    [[nodiscard]] Result<> require_possible(const DriveCommand& command) const;
    void consult_driver(const detail::CarMotion& motion, double dt);
    [[nodiscard]] MotorCommand steering_of(const WheelMount& wheel) const;

    RoverLayout layout_;
    Powertrain powertrain_;
    detail::CarBuild build_;
    detail::DriverState driver_{};
    detail::DriverState next_driver_{};  ///< At the end of the step that has begun.
};

/// Nothing for a rover without a powertrain.
[[nodiscard]] inline std::optional<Car> car_of(const RoverDef& rover, const RoverLayout& layout) {
    return rover.powertrain ? std::optional(Car(rover, layout)) : std::nullopt;
}

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/car.hpp"
#endif
