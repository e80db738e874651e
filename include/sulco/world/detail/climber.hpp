#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sulco/core/detail/math.hpp"
#include "sulco/rover/detail/directions.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/soil/detail/slip.hpp"
#include "sulco/world/climb_def.hpp"
#include "sulco/world/world.hpp"

namespace sulco::detail {

/// Drives one rover up one slope, in stretches of whole turns of its wheels, so that grousers and cells
/// average out.
template <Scalar Real>
class Climber {
public:
    static Result<Climb> run(const RoverModel<Real>& model, double slope, const ClimbDef& def) {
        const RoverLayout& layout = model.layout();
        if (Result<> driven = require_driven(layout); !driven) return driven.error();
        const double radius = layout.wheels.front().radius;
        const double speed = def.speed.value_or(2 * radius);
        const Result<> valid = Require()
                                   .within("the slope in degrees", to_degrees(slope), -60.001, 60.001)
                                   .within("the speed of a climb", speed, 1e-4, 1000)
                                   .within("the step of a climb", def.step, 1e-6, 1)
                                   .finite("the heading of a climb", def.heading)
                                   .result();
        if (!valid) return valid.error();
        const double turn = 2 * std::numbers::pi * radius / speed;  // [s]
        const double steps = std::ceil(1 / turn) * turn / def.step;
        if (steps > 1e6) return Error{"a turn of the wheels would take more than a million steps"};

        WorldDef site{.terrain = def.terrain};
        if (!site.terrain.cell) site.terrain.cell = std::min(default_cell, suitable_cell(model.def()));
        site.terrain.surface = Plane{.slope = math::tan(slope) * direction_at(def.heading)};
        auto world = World<Real>::make(std::move(site));
        if (!world) return world.error();
        const auto rover = world->add(model, {.heading = def.heading});
        if (!rover) return rover.error();
        if (def.low_range || def.locks != Locks::none) {
            const CarCommand levers{.brake = 1, .gear = 0, .low_range = def.low_range, .locks = def.locks};
            if (Result<> set = world->drive(*rover, levers); !set) return set.error();
        }
        const Vec3 uphill(math::cos(slope) * direction_at(def.heading), math::sin(slope));
        Climb climb = Climber(*world, *rover, layout, uphill, speed, def.step, std::lround(steps)).steady();
        climb.slope = slope;
        return climb;
    }

private:
    /// One stretch of the drive.
    struct Stretch {
        double made = 0;     ///< Up the slope [m].
        double rolled = 0;   ///< By the driven rims [m].
        double sinkage = 0;  ///< [m]
        double energy = 0;   ///< [J]
        bool overturned = false;
    };

    Climber(World<Real>& world, RoverId rover, const RoverLayout& layout, const Vec3& uphill, double speed,
            double dt, long steps)
        : world_(world),
          rover_(rover),
          layout_(layout),
          uphill_(uphill),
          speed_(speed),
          dt_(dt),
          steps_(steps) {}

    Climb steady() {
        // At a slip of 0.95 a rover is past its own length within this many turns.
        constexpr int most_stretches = 60;
        const double asked = speed_ * dt_ * static_cast<double>(steps_);
        Stretch last = drive(true);
        double to_go = length() - last.made;
        for (int count = 1; count < most_stretches; ++count) {
            const Stretch before = std::exchange(last, drive(false));
            const double gain = (last.made - before.made) / asked;
            // A rover that is still gathering speed is not stuck.
            if (last.overturned || (count > 1 && last.made < 0.03 * asked && gain < 0.002)) {
                return {.sinkage = last.sinkage, .flags = flags_};
            }
            if (count > 1 && to_go <= 0 && std::abs(gain) < 0.004) break;
            to_go -= last.made;
        }
        if (last.made <= 0) return {.sinkage = last.sinkage, .flags = flags_};
        return {.slip = slip_between(last.rolled / asked, last.made / asked),
                .sinkage = last.sinkage,
                .energy = last.energy / last.made,
                .flags = flags_};
    }

    /// From the back of the rear wheels to the middle of the front ones [m].
    [[nodiscard]] double length() const {
        double front = layout_.wheels.front().centre.x;
        double back = front;
        for (const WheelMount& wheel : layout_.wheels) {
            front = std::max(front, wheel.centre.x);
            back = std::min(back, wheel.centre.x - wheel.radius - wheel.track_length);
        }
        return front - back;
    }

    [[nodiscard]] static bool is_driven(const WheelMount& wheel) { return wheel.driven || wheel.powered; }

    /// @param starting The speed rises from 0, since a jump would dig the wheels in.
    Stretch drive(bool starting) {
        const auto driven = static_cast<double>(std::ranges::count_if(layout_.wheels, is_driven));
        const auto steps = static_cast<double>(steps_);
        const Telemetry start = *world_.telemetry(rover_);
        Stretch stretch;
        for (long step = 1; step <= steps_ && !stretch.overturned; ++step) {
            if (starting)
                static_cast<void>(
                    world_.drive(rover_, {.speed = speed_ * static_cast<double>(step) / steps}));
            flags_ |= world_.step(dt_).flags;
            const Telemetry now = *world_.telemetry(rover_);
            for (std::size_t i = 0; i < now.wheels.size(); ++i) {
                const WheelMount& mount = layout_.wheels[i];
                if (is_driven(mount)) stretch.rolled += now.wheels[i].spin * mount.radius * dt_ / driven;
                stretch.sinkage += now.wheels[i].sinkage / steps / static_cast<double>(now.wheels.size());
            }
            stretch.made = glm::dot(now.position - start.position, uphill_);
            stretch.energy = now.energy - start.energy;
            stretch.overturned = now.outcome == Outcome::overturned;
            if (stretch.made < -length()) break;  // It slides down, ever faster.
        }
        return stretch;
    }

    World<Real>& world_;
    RoverId rover_;
    const RoverLayout& layout_;
    Vec3 uphill_;
    double speed_;
    double dt_;
    long steps_;  ///< In a stretch.
    Flags flags_{};
};

}  // namespace sulco::detail
