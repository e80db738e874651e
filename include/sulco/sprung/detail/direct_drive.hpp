#pragma once
#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sulco/drivetrain/shaft_row.hpp"
#include "sulco/sprung/detail/mechanism.hpp"

namespace sulco::detail {

/// Works sprung wheels that have no powertrain by each one's own command.
class DirectDrive {
public:
    std::vector<SprungWheelCommand> commands;  ///< One for each wheel.
    std::vector<SprungAxleDef> axles;

    /// The rows are each wheel's brake, then each wheel's drive, then each axle's lock. An axle has its left
    /// wheel's drive.
    explicit DirectDrive(const SprungWheelsDef& def) : commands(def.wheels.size()), axles(def.axles) {
        const auto hub = [](std::size_t wheel) { return WheelJoints(wheel).hub; };
        const std::size_t count = def.wheels.size();
        for (std::size_t row = 0; row < 2 * count; ++row) rows_.push_back({{{hub(row % count)}}});
        for (const SprungWheelDef& wheel : def.wheels) inertias_.push_back(spin_inertia(wheel));
        for (const SprungAxleDef& axle : axles) {
            rows_[count + axle.left].terms = {{hub(axle.left), 0.5}, {hub(axle.right), 0.5}};
            rows_.push_back({{{hub(axle.left), 0.5}, {hub(axle.right), -0.5}}});
        }
    }

    /// For a step of `dt` seconds.
    std::span<const ShaftRow> rows(double dt) {
        constexpr double unlimited = 1e12;  // [N m]
        const std::size_t count = commands.size();
        for (std::size_t wheel = 0; wheel < count; ++wheel) {
            const SprungWheelCommand& told = commands[wheel];
            rows_[wheel].law = {.lowest = -told.brake, .highest = told.brake};
            rows_[count + wheel].law = drive_law(told.torque, told.top_spin, compliance(wheel, dt));
        }
        for (std::size_t i = 0; i < axles.size(); ++i) {
            const SprungAxleDef& axle = axles[i];
            const SprungWheelCommand &left = commands[axle.left], &right = commands[axle.right];
            const double lock = axle.locked ? unlimited : 0, give = compliance(axle.left, dt);
            rows_[count + axle.left].law =
                drive_law(left.torque + right.torque, std::min(left.top_spin, right.top_spin), give);
            rows_[count + axle.right].law = {};
            rows_[2 * count + i].law = {0, -lock, lock, give};
        }
        return rows_;
    }

private:
    /// Drives and locks give way by a millionth of what a free wheel would, so only brakes are rigid, and no
    /// two laws can ask the impossible of each other.
    [[nodiscard]] double compliance(std::size_t wheel, double dt) const {
        return 1e-6 * dt / inertias_[wheel];
    }

    static MotorLaw drive_law(double torque, double top_spin, double compliance) {
        return {std::copysign(top_spin, torque), std::min(torque, 0.0), std::max(torque, 0.0), compliance};
    }

    std::vector<ShaftRow> rows_;
    std::vector<double> inertias_;  ///< [kg m²]
};

}  // namespace sulco::detail
