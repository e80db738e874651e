#include "allocations.hpp"
#include "trucks/truck_trial.hpp"

namespace sulco::test {
namespace {

TEST_CASE("a snapshot taken in mid-shift goes on bit for bit") {
    for (const RoverDef& def : {rovers::pickup(), *truck()}) {
        for (const bool has_driver : {false, true}) {
            CAPTURE(def.name);
            TruckTrial first(def, ground(soils::dirt_road)), second(def, ground(soils::dirt_road));
            REQUIRE(first.world.inflate(first.rover, 150e3, 2));
            first.work({.throttle = 0.7, .steer = 0.05, .low_range = true, .locks = Locks::rear});
            if (has_driver) first.drive({.speed = 9, .curvature = 0.01});
            for (int step = 0; step < 600 && !first.engine().shifting; ++step) first.run(frame);
            first.run(5 * frame);
            REQUIRE(first.engine().shifting);

            REQUIRE(second.world.load(first.world.save()));
            CHECK(second.engine().rpm == first.engine().rpm);
            first.run(2);
            second.run(2);
            CHECK(second.world.state_hash() == first.world.state_hash());
            CHECK(second.now().position == first.now().position);
        }
    }
}

TEST_CASE("a truck's step allocates nothing") {
    TruckTrial trial(rovers::pickup(), ground(soils::asphalt), {.settled = false});
    trial.work({.throttle = 1, .steer = 0.3});
    int counted = 0;
    std::size_t memory = 0, last_memory = 0;
    for (int step = 0; step < 120; ++step) {
        // A new tile may lengthen the terrain's lists in the step after its own.
        memory = std::exchange(last_memory, trial.world.terrain().memory_used());
        const long before = allocations;
        const bool is_driven = step < 60 || trial.world.drive(trial.rover, {.speed = 3});
        const Flags flags = trial.world.step(frame).flags;
        const long made = allocations - before;
        CHECK((is_driven && !flags.any()));
        if (trial.world.terrain().memory_used() != memory) continue;
        CHECK(made == 0);
        ++counted;
    }
    CHECK(counted > 10);
}

TEST_CASE("a truck that is put down again is as new") {
    TruckTrial trial(rovers::pickup(), ground(soils::asphalt));
    const double deflection = trial.now().wheels[0].deflection;
    REQUIRE(trial.world.inflate(trial.rover, 100e3));
    trial.work({.throttle = 1});
    trial.run(1);
    REQUIRE(trial.world.place(trial.rover, {.position = {0, 10}}));
    CHECK(trial.engine().gear == 0);
    CHECK(trial.engine().rpm == within(1e-3, 750));
    CHECK(trial.now().wheels[0].deflection == within(0.05, deflection));
}

TEST_CASE("a truck's energy is its engine's work") {
    TruckTrial trial(
        *truck({.powertrain = {.motor = ElectricMotorDef{}, .gearbox = {.ratios = {2}}}, .drag_area = 0}),
        ground(soils::asphalt));
    trial.work({.throttle = 0.4});
    trial.run(8);
    const Telemetry now = trial.now();
    const double spin = 4 * 0.65 * 30;  // The wheels' inertia as a mass [kg].
    const double useful =
        (now.mass + spin) * now.speed * now.speed / 2 + 0.014 * now.mass * gravity::earth * now.distance;
    CHECK(now.energy == within(0.03, useful / 0.9));
}

TEST_CASE("a bad truck or command is refused by its field") {
    const auto names = [](const auto& result, std::string_view field) {
        INFO(result.error().message);
        CHECK(result.error().message.find(field) != std::string::npos);
    };
    names(truck({.axles = {{}}}), "the number of axles is 1");
    names(truck({.axles = {{{-1, 0.8, 0}}, {{1, 0.8, 0}}}}), "axles[1].wheel.x");
    names(truck({.axles = {{{1, 0.8, 0}, 35}, {{-1, 0.8, 0}}}}), "axles[0].max_steering");
    names(truck({.axles = {{{1, 0.8, 0}}, {.wheel = {-1, 0.8, 0}, .suspension = {.bump = -1}}}}),
          "axles[1].suspension.bump");
    names(truck({.chassis = {.centre = {3, 0, 0}}}), "chassis.centre_of_mass.x");
    names(truck({.powertrain = {.gearbox = {.final_drive = 0}}}), "gearbox.final_drive");
    names(truck({.powertrain = {.axles = {{}}}}), "powertrain.axles");
    names(truck({.drag_area = -1}), "drag_area");

    RoverDef miswired = rovers::pickup();
    miswired.powertrain->axles[1].right = "rear_roll";
    names(validate(miswired), "axles[1].right");
    miswired.powertrain->axles[1].right = "rear_left_drive";
    names(validate(miswired), "named twice");

    TruckTrial trial(rovers::hmmwv(), ground(soils::asphalt));
    World<float>& world = trial.world;
    const std::uint64_t hash = world.state_hash();
    names(world.drive(trial.rover, {.throttle = 2}), "throttle");
    names(world.drive(trial.rover, {.gear = 4}), "gear is 4");
    names(world.drive(trial.rover, {.turn_rate = 1}), "turn_rate");
    names(world.inflate(trial.rover, 240), "inflation");
    names(world.inflate(trial.rover, 240e3, 4), "wheel is 4");
    CHECK(world.state_hash() == hash);

    const RoverId viper = *world.add(rovers::viper(), {.position = {0, 10}});
    names(world.drive(viper, {.throttle = 1}), "no powertrain");
    names(world.drive(viper, {.speed = 1, .steer = 0.5}), "powertrain");
    names(world.inflate(viper, 240e3), "no tyre");
}

}  // namespace
}  // namespace sulco::test
