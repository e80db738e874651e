#include "jolt/site.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

#include "hosts/truck_checks.hpp"

namespace jolt_test {

TEST_CASE("trucks in Jolt drive and stick as in a World") {
    for (const truck_scenes::TruckScene& scene : truck_scenes::all()) {
        Site site(scene.terrain);
        JoltRover<float> truck = site.add_rover(scene.truck);
        check_against_world(scene, run_rover(scene, truck, dt, [&] { site.run(dt); }));
        CHECK(truck.telemetry()->joint_error < 2e-3);
    }
}

TEST_CASE("a truck in Jolt is let down as it drives") {
    Site site(truck_scenes::letting_down().terrain);
    JoltRover<float> truck = site.add_rover(rovers::pickup());
    truck_scenes::check_letting_down(truck, dt, [&] { site.run(dt); });
}

TEST_CASE("a tracked vehicle in Jolt gathers speed and steers by its engine as in a World") {
    for (const double steer : {0.0, 0.3}) {
        const truck_scenes::TruckScene scene{"the M113",
                                             truck_scenes::ground(soils::lete_sand),
                                             rovers::m113(),
                                             {.throttle = 1, .steer = steer},
                                             {},
                                             3};
        Site site(scene.terrain);
        JoltRover<float> carrier = site.add_rover(scene.truck);
        check_against_world(scene, run_rover(scene, carrier, dt, [&] { site.run(dt); }));
        CHECK(carrier.telemetry()->joint_error < 2e-3);
        CHECK((carrier.telemetry()->heading > 0.1) == (steer > 0));
    }
}

TEST_CASE("anti-roll bars in Jolt are springs") {
    Site site(truck_scenes::across_a_slope().terrain);
    JoltRover<float> truck = site.add_rover(truck_scenes::across_a_slope().truck);
    truck_scenes::check_lean(truck, dt, [&] { site.run(dt); });
}

TEST_CASE("a truck in Jolt stays parked on a slope, sleeps, and wakes for its pedals") {
    Site site(truck_scenes::ground(soils::asphalt, 15));
    JoltRover<float> truck = site.add_rover(rovers::pickup());
    truck_scenes::check_parked(truck, dt, [&] { site.run(dt); });
    CHECK(truck.telemetry()->asleep);
    REQUIRE(truck.drive({.throttle = 1}));
    site.run(1);
    CHECK(truck.telemetry()->speed > 1);
}

TEST_CASE("air drag slows a truck in Jolt as in a World") {
    RoverDef truck = rovers::pickup();
    truck.multibody.bodies.front().quadratic_drag = 0.05;
    truck_scenes::TruckScene scene = truck_scenes::full_throttle("asphalt", soils::asphalt, 4);
    scene.truck = truck;
    Site site(scene.terrain);
    JoltRover<float> in_jolt = site.add_rover(truck);
    check_against_world(scene, run_rover(scene, in_jolt, dt, [&] { site.run(dt); }));
}

TEST_CASE("Jolt's saved state rolls a truck back to the middle of a shift") {
    Site site(truck_scenes::ground(soils::dirt_road));
    JoltRover<float> truck = site.add_rover(rovers::pickup());
    REQUIRE(truck.drive({.speed = 20}));
    const auto is_shifting_up = [&] {
        const PowertrainReading reading = *truck.telemetry()->powertrain;
        return reading.shifting && reading.gear == 2;
    };
    for (int step = 0; step < 600 && !is_shifting_up(); ++step) site.run(dt);
    REQUIRE(is_shifting_up());
    JPH::StateRecorderImpl state;
    site.system().SaveState(state);
    const Bytes ground = site.terrain.save();
    site.run(0.5);
    const Telemetry first = *truck.telemetry();

    REQUIRE(truck.drive({.brake = 1}));
    REQUIRE(site.system().RestoreState(state));
    REQUIRE(site.terrain.load(ground));
    site.run(0.5);
    CHECK(truck.telemetry()->position == first.position);
    CHECK(truck.telemetry()->powertrain->rpm == first.powertrain->rpm);
}

TEST_CASE("a rover in Jolt without a powertrain or tyres says so") {
    Site site;
    JoltRover<float> rover = site.add_rover();
    CHECK(refused(rover.drive({.throttle = 1}), "no powertrain"));
    CHECK(refused(rover.inflate(1e5), "no tyre"));
}

}  // namespace jolt_test
