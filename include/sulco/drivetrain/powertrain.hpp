#pragma once
#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/core/flags.hpp"
#include "sulco/core/result.hpp"
#include "sulco/drivetrain/car_command.hpp"
#include "sulco/drivetrain/detail/driveline.hpp"
#include "sulco/drivetrain/detail/powertrain_state.hpp"
#include "sulco/drivetrain/detail/row_solver.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/drivetrain/powertrain_reading.hpp"

namespace sulco {

/// Names the first field that is out of its range.
Result<> validate(const PowertrainDef& def);

/// The sum of the torques on the outputs of a valid powertrain that turn steadily at `speed` [rad/s], under
/// full throttle and in the best gear of high range that its gearbox is sure to hold [N m].
[[nodiscard]] double greatest_torque(const PowertrainDef& def, double speed);

/// An output for `Powertrain::step`: a wheel whose ground is your own, or the roller of a dynamometer.
struct Flywheel {
    double inertia = 1;  ///< [kg m²]
    double speed = 0;    ///< [rad/s]
    double torque = 0;   ///< Of all else that acts on it, at that speed [N m].
    double damping = 0;  ///< How fast that torque falls with speed. It may be very stiff [N m s/rad].
};

/// An engine and all that takes its torque to the wheels, in motion. It knows nothing of bodies or soil.
///
/// Before each step it writes itself as a few rows on the host's shafts, with the engine and the gears
/// eliminated. The host solves those with all else, and hands back their torques. So the step is implicit,
/// and stable at any ratio.
class Powertrain {
public:
    /// A copy of it is a complete snapshot, for `set_state`. Its members are not public API.
    using State = detail::PowertrainState;

    /// It starts braked, idling in neutral.
    /// @param outputs Each one's shaft in the host, with a ratio of -1 where that turns backward as the
    /// vehicle goes forward. Unless given, the shafts are numbered as the outputs are.
    static Result<Powertrain> make(PowertrainDef def, std::vector<ShaftTerm> outputs = {});

    /// What it was made from.
    [[nodiscard]] const PowertrainDef& def() const { return def_; }
    /// Its revs, torque and gear after the latest step.
    [[nodiscard]] PowertrainReading reading() const;

    /// Works the pedals and levers, until the next command.
    Result<> command(const CarCommand& command);
    /// The command in force.
    [[nodiscard]] const CarCommand& command() const { return state_.command; }

    /// Steps it alone, and changes the flywheels' speeds. They are listed by shaft.
    Flags step(std::span<Flywheel> flywheels, double dt);

    // A step in a host.

    /// Sets the rows for a step of `dt` seconds. It changes no state, so it may be repeated.
    /// @param speed_of Gives a shaft's speed now [rad/s].
    std::span<const ShaftRow> prepare(const std::invocable<std::size_t> auto& speed_of, double dt) {
        read_speeds(speed_of);
        write_rows(dt);
        return rows();
    }

    /// The rows of the prepared step. Their number and their shafts never change, but their laws and ratios
    /// do.
    [[nodiscard]] std::span<const ShaftRow> rows() const { return driveline_.rows; }

    /// Ends the prepared step, with each row's torque through it [N m].
    void finish(std::span<const double> torques);

    /// After the shafts have been set turning by hand: takes a gear and an engine speed that suit them.
    void match(const std::invocable<std::size_t> auto& speed_of) {
        read_speeds(speed_of);
        match_speeds();
    }

    // For a driver.

    /// The two pedals that set a torque.
    struct Pedals {
        double throttle = 0;  ///< 0 to 1.
        double brake = 0;     ///< 0 to 1.
    };
    /// The pedals that would soon give the outputs this total torque, the way that the gear drives [N m].
    /// @param output_speed The outputs' mean speed, forward [rad/s].
    /// @param acceleration That which they are to have, and the engine with them [rad/s²].
    [[nodiscard]] Pedals pedals_for(double torque, double output_speed, double acceleration = 0) const;

    /// The mean speed of the driven outputs, forward [rad/s].
    [[nodiscard]] double output_speed(const std::invocable<std::size_t> auto& speed_of) {
        read_speeds(speed_of);
        return drive_speed(0.5);
    }

    /// Whether nothing in it would change while its outputs stood still.
    [[nodiscard]] bool is_idle() const;

    // Snapshots.

    /// All that affects its next step.
    [[nodiscard]] const State& state() const { return state_; }
    /// Goes back to a state of a powertrain with the same definition.
    Result<> set_state(const State& state);
    /// Puts it back as it was made.
    void reset();

private:
    /// How a drive's row stands to the engine or motor behind it, through the prepared step.
    struct Gearing {
        double ratio = 0;
        double gain = 1;   ///< The row's torque over that of perfect gears.
        double speed = 0;  ///< Of the row, as the step began [rad/s].

        [[nodiscard]] double load(double torque) const { return ratio == 0 ? 0 : torque / (ratio * gain); }
    };

    Powertrain(PowertrainDef def, std::vector<ShaftTerm> outputs);

    void read_speeds(const auto& speed_of) {
        for (std::size_t i = 0; i < speeds_.size(); ++i)
            speeds_[i] = driveline_.outputs()[i].ratio * speed_of(driveline_.outputs()[i].shaft);
    }
    [[nodiscard]] bool steers_by(SkidSteering type) const;
    [[nodiscard]] double left_share() const;
    [[nodiscard]] double drive_speed(double left_share) const;
    [[nodiscard]] double gear_gain(bool is_driving) const;

    void write_rows(double dt);
    void drive_by_engine(double speed, double dt);
    void drive_by_motor(std::size_t drive, double throttle, double ratio, double speed);
    void drive_by_two_motors();
    void steer_by_clutches();
    void steer_by_differential();
    void match_speeds();

    PowertrainDef def_;
    State state_{};
    detail::Driveline driveline_;
    std::vector<double> speeds_;  ///< Of the outputs, forward [rad/s].
    detail::RowSolver solver_{};  ///< For `step`.

    // The prepared step.
    detail::GearState gears_{};
    detail::EngineStep engine_{};
    std::array<Gearing, 2> drives_{};
    double steering_ratio_ = 0;  ///< A double differential's speed for each rad/s of the engine's.
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/drivetrain/impl/powertrain.hpp"
#endif
