#pragma once
#include <vector>

#include "commands/scenario.hpp"
#include "frame/bad_input.hpp"
#include "sulco/core/thread_pool.hpp"

namespace cli {

/// The radius, about its chassis's origin, of the circle that a rover's wheels stand in [m].
inline double wheel_reach(const sulco::RoverDef& rover) {
    double reach = 0;
    for (const sulco::WheelMount& wheel : take(sulco::layout_of(rover)).wheels) {
        reach = std::max(reach, glm::length(wheel.centre) + wheel.radius);
    }
    return reach;
}

/// A scenario's world, with its rovers placed and following their schedule.
template <sulco::Scalar Real>
class Simulation {
public:
    explicit Simulation(const Scenario& scenario)
        : world_(make_world(scenario)),
          model_(take(sulco::RoverModel<Real>::make(scenario.rover), "--rover")),
          schedule_(scenario.schedule),
          step_(scenario.step),
          drawbar_(scenario.drawbar) {
        sulco::Placement place = scenario.start;
        const sulco::Vec2 left(-std::sin(place.heading), std::cos(place.heading));
        const sulco::Vec2 spacing = 2.2 * wheel_reach(scenario.rover) * left;
        for (int index = 0; index < scenario.count; ++index, place.position += spacing) {
            rovers_.push_back(take(world_.add(model_, place), "--cell"));
            if (scenario.initial_speed != 0)
                take(world_.set_rolling(rovers_.back(), scenario.initial_speed), "--initial-speed");
        }
        set_levers(scenario);
    }

    /// Goes on from a snapshot. The scenario's low range and locks are added to those that were saved.
    sulco::Result<> load(const sulco::Bytes& snapshot, const Scenario& scenario) {
        sulco::Result<> loaded = world_.load(snapshot);
        if (loaded) set_levers(scenario);
        return loaded;
    }

    void inflate(double inflation) {
        for (const sulco::RoverId rover : rovers_) take(world_.inflate(rover, inflation), "--inflation");
    }

    sulco::Flags step() {
        // An order takes effect at the nearest step.
        const Order* due = nullptr;
        while (next_ < schedule_.size() && schedule_[next_].time < world_.time() + step_ / 2) {
            due = &schedule_[next_++];
        }
        if (due) {
            for (const sulco::RoverId rover : rovers_)
                std::visit([&](const auto& command) { take(world_.drive(rover, command)); }, due->command);
        }
        if (drawbar_ != 0) {
            for (const sulco::RoverId rover : rovers_) pull_back(rover);
        }
        return world_.step(step_).flags;
    }

    sulco::World<Real>& world() { return world_; }

    [[nodiscard]] const sulco::RoverModel<Real>& model() const { return model_; }

    /// The first.
    [[nodiscard]] sulco::RoverId rover() const { return rovers_.front(); }

private:
    static sulco::World<Real> make_world(const Scenario& scenario) {
        sulco::WorldDef def{.terrain = scenario.terrain};
        if (scenario.common.threads > 1) def.parallel_for = sulco::thread_pool(scenario.common.threads);
        return take(sulco::World<Real>::make(std::move(def)));
    }

    /// A driver keeps them as they are.
    void set_levers(const Scenario& scenario) {
        if (!scenario.rover.powertrain) return;
        for (const sulco::RoverId rover : rovers_) {
            const sulco::CarCommand before = take(world_.telemetry(rover)).powertrain->command;
            sulco::CarCommand command = before;
            command.low_range = before.low_range || scenario.low_range;
            command.locks = std::max(before.locks, scenario.locks);
            if (command != before) take(world_.drive(rover, command));
        }
    }

    /// Along the chassis, through the middle of its hubs.
    void pull_back(sulco::RoverId rover) {
        const sulco::RoverLayout& layout = model_.layout();
        const auto& bodies = model_.def().multibody.bodies;
        sulco::Vec3 hubs(0.0);
        for (const sulco::WheelMount& wheel : layout.wheels)
            hubs += take(world_.body(rover, bodies[wheel.body].name, wheel.hub.position)).pose.position;
        hubs /= static_cast<double>(layout.wheels.size());
        const std::string& chassis = bodies[layout.chassis].name;
        const sulco::Pose pose = take(world_.body(rover, chassis)).pose;
        take(world_.apply(rover, chassis, {pose.rotation * sulco::Vec3(-drawbar_, 0, 0)},
                          inverse(pose) * hubs));
    }

    sulco::World<Real> world_;
    sulco::RoverModel<Real> model_;
    std::vector<sulco::RoverId> rovers_;
    Schedule schedule_;
    std::size_t next_ = 0;  ///< The first order not yet given.
    double step_;
    double drawbar_;
};

}  // namespace cli
