#include "world/trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

constexpr Wheel gantry_tyre{.radius = 0.25, .width = 0.3};
constexpr double gantry_mass = 100;       // [kg]
constexpr double gantry_inertia = 0.434;  // [kg m²]

/// One wheel that is free to run along x and to sink.
RoverDef gantry_wheel() {
    return {.multibody =
                {.bodies = {{"gantry"},
                            {"carriage", 0.01},
                            {"fork", gantry_mass - 10},
                            {"wheel", 10, Vec3(0.0), Mat3(gantry_inertia)}},
                 .joints = {{"along", JointType::prismatic, "gantry", "carriage", {}, {1, 0, 0}},
                            {"down", JointType::prismatic, "carriage", "fork", {}, {0, 0, 1}},
                            {.name = "axle", .parent = "fork", .child = "wheel", .motor = MotorDef{1e4}}},
                 .anchored = true},
            .wheels = {{"axle", gantry_tyre}}};
}

/// Pushes it up to a speed in two seconds, with its wheel rolling.
void launch(Trial<>& trial, double speed, double dt) {
    for (double time = dt; time < 2 + dt / 2; time += dt) {
        const double lacking = speed * time / 2 - trial.world.joint(trial.rover, "along")->speed;
        REQUIRE(trial.world.command(trial.rover, "axle",
                                    {MotorMode::speed, speed * time / 2 / gantry_tyre.radius}));
        REQUIRE(trial.world.apply(trial.rover, "fork",
                                  {.force = {gantry_mass * (speed / 2 + 20 * lacking), 0, 0}}));
        trial.world.step(dt);
    }
}

}  // namespace

TEST_CASE("at 10 m/s, a driven wheel's slip and sinkage in a frame's step are within 10% of a short step's") {
    for (const Soil& soil : {soils::dry_sand, soils::chrono_soft, soils::lunar_regolith}) {
        const auto cruise = [&](double dt) {
            Trial trial(gantry_wheel(), {.soil = soil}, {.settled = false});
            launch(trial, 10, dt);
            trial.run(3, dt);
            return trial.run(1, dt);
        };
        const Means coarse = cruise(frame), fine = cruise(5e-4);
        CHECK(fine.slip > 0.01);
        CHECK(coarse.slip == within(0.1, fine.slip));
        CHECK(coarse.sinkage == within(0.1, fine.sinkage));
    }
}

TEST_CASE("running from rock into soft sand at 17 m/s gains no energy") {
    const auto rock_then_sand = [](Vec2 point) { return point.x < 22 ? rock_index : SoilIndex{0}; };
    Trial trial(gantry_wheel(), {.soil = soils::chrono_viper_demo, .soil_layout = rock_then_sand},
                {.settled = false});
    launch(trial, 17, frame);
    REQUIRE(trial.world.command(trial.rover, "axle", {MotorMode::torque, 0}));
    const auto energy = [&] {
        const BodyReading wheel = *trial.world.body(trial.rover, "wheel");
        return gantry_mass * (glm::dot(wheel.twist.linear, wheel.twist.linear) / 2 +
                              gravity::earth * wheel.pose.position.z) +
               gantry_inertia * glm::dot(wheel.twist.angular, wheel.twist.angular) / 2;
    };
    const JointReading start = *trial.world.joint(trial.rover, "along");
    REQUIRE(start.speed == within(0.03, 17));
    REQUIRE(start.position < 21);
    const double first = energy();
    for (int step = 0; step < 120; ++step) {
        const double before = energy();
        trial.run(frame);
        CHECK(energy() < before + 1e-4 * first);
    }
    CHECK(energy() < 0.8 * first);
    CHECK_FALSE(trial.flags.any());
}
