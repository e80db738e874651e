#include "seeded.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "traction/vehicles.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

double distance_after(const RoverDef& rover, const TerrainDef& terrain, double speed, double seconds,
                      double dt, double heading = 0) {
    Trial trial(rover, terrain, {.heading = heading});
    trial.drive({.speed = speed});
    const Vec3 start = trial.now().position;
    trial.run(seconds, dt);
    return glm::distance(trial.now().position, start);
}

/// A wheel, a soil that bears it, and any motion.
std::pair<Soil, WheelRun> any_run(Seeded& random) {
    const std::array choices{soils::dry_sand,          soils::grc1,           soils::lete_sand,
                             soils::grenville_loam_24, soils::clayey_soil_38, soils::lunar_regolith};
    const Soil soil = choices[static_cast<std::size_t>(random.between(0, choices.size()))];
    const double radius = random.between(0.08, 0.4), width = radius * random.between(0.5, 1.2);
    const int grousers = random.between(0, 1) < 0.3 ? 0 : static_cast<int>(random.between(8, 30));
    const WheelRun run{
        .wheel = {radius, width, grousers, grousers > 0 ? radius * random.between(0.03, 0.12) : 0},
        .load = random.between(3e3, 8e3) * radius * width,
        .slip_angle = random.between(0, 1) < 0.5 ? 0 : degrees(random.between(5, 60))};
    return {soil, *with_slip(run, random.between(-1, 0.8))};
}

double difference(const WheelResult& a, const WheelResult& b) {
    return std::hypot(a.pull - b.pull, a.side - b.side);
}

}  // namespace

TEST_CASE("any wheel's force is the same to 5% of its load at half the cell, step or speed, and mirrored") {
    Seeded random(14);
    for (int trial = 0; trial < 24; ++trial) {
        const auto [soil, run] = any_run(random);
        CAPTURE(trial);
        const double cell = suitable_cell(soil, run),
                     step = cell / (3 * std::max(run.hub_speed, run.rim_speed));
        const WheelResult usual = *run_wheel(soil, run, {.cell = cell, .step = step});
        CHECK(difference(*run_wheel(soil, run, {.cell = cell / 2, .step = step}), usual) < 0.05 * run.load);
        CHECK(difference(*run_wheel(soil, run, {.cell = cell, .step = step / 2}), usual) < 0.05 * run.load);
        WheelRun slow = run, mirrored = run;
        slow.rim_speed /= 10;
        slow.hub_speed /= 10;
        CHECK(difference(*run_wheel(soil, slow, {.cell = cell, .step = 10 * step}), usual) < 0.02 * run.load);
        mirrored.slip_angle *= -1;
        CHECK(difference(*run_wheel(soil, mirrored, {.cell = cell, .step = step}), usual) < 0.01 * run.load);
    }
}

TEST_CASE("a locked wheel's drag converges as the cell shrinks") {
    const WheelRun locked = *with_slip({.wheel = {0.25, 0.4, 24, 0.0075}, .load = 556}, -1);
    const double finest = run_wheel(soils::dry_sand, locked, {.cell = 0.005})->pull;
    for (const double cell : {0.02, 0.01})
        CHECK(std::abs(run_wheel(soils::dry_sand, locked, {.cell = cell})->pull - finest) <
              0.05 * locked.load);
}

TEST_CASE("a wheel at 60 degrees to the left is the mirror image of one to the right") {
    const auto at_angle = [](double angle) {
        return *run_wheel(soils::dry_sand, *with_slip({.slip_angle = degrees(angle)}, 0));
    };
    // The cells' sample points have no mirror image, which leaves about 0.2% of the load.
    CHECK(difference(at_angle(60), at_angle(-60)) < 0.003 * WheelRun{}.load);
}

TEST_CASE("a coasting rover and a rolling ball stop on hard clay, at any step") {
    for (const double dt : {frame, 1.0 / 240}) {
        Trial trial(rovers::viper(), {.soil = soils::heavy_clay_25});
        REQUIRE(trial.world.set_rolling(trial.rover, 1));
        coast(trial, rovers::viper());
        Trial ball(single_body(Sphere{0.25}, 50), {.soil = soils::heavy_clay_25});
        REQUIRE(ball.world.teleport(ball.rover, ball.now().pose, {{1, 0, 0}, {0, 4, 0}}));
        for (Trial<>* rolling : {&trial, &ball}) {
            double speed = 1.001;
            rolling->run(1, dt);
            for (int second = 1; second < 20; ++second) {
                // The greatest in that second, since a ball that has stopped rocks in its dent.
                double now = 0;
                for (int sample = 0; sample < 60; ++sample) {
                    rolling->run(frame, dt);
                    now = std::max(now, glm::length(rolling->now().twist.linear));
                }
                CHECK(now < std::max(speed, 0.005));
                speed = now;
            }
            CHECK(speed < 0.005);
        }
    }
}

TEST_CASE("a crawl up a slope goes as far as a walk, for as many turns of the wheels") {
    for (const bool classical : {false, true}) {
        const TerrainDef slope{.surface = incline(12), .classical = classical};
        const double walked = distance_after(rovers::viper(), slope, 0.2, 10, frame);
        CHECK(walked > 0.5);
        CHECK(std::abs(distance_after(rovers::viper(), slope, 0.02, 100, 1.0 / 240) - walked) < 0.03 * 2);
    }
}

TEST_CASE("a start at full speed goes as far at any step and heading") {
    const RoverDef rover = with_smooth_wheels(rovers::viper());
    const double expected = distance_after(rover, {}, 5, 6, 1e-3);
    CHECK(expected > 5);
    for (const double dt : {1.0 / 240, frame, 1.0 / 30})
        CHECK(distance_after(rover, {}, 5, 6, dt) == within(0.05, expected));
    CHECK(distance_after(rover, {}, 5, 6, frame, degrees(45)) == within(0.05, expected));
}

TEST_CASE("a creep down hard clay raises no flag") {
    Trial trial(rovers::viper(), {.soil = soils::heavy_clay_25, .surface = incline(-8)});
    trial.drive({.speed = 0.01});
    CHECK(trial.run(20).speed == within(0.1, 0.011));  // It rolls near its grousers' tips.
    CHECK_FALSE(trial.flags.any());
}

TEST_CASE("a slow smooth wheel's torque is steady within 5%") {
    Trial trial(with_smooth_wheels(rovers::viper()), {});
    trial.drive({.speed = 0.04});
    trial.run(10);
    std::vector<double> torques;
    for (int step = 0; step < 300; ++step) {
        trial.run(frame);
        torques.push_back(trial.now().wheels.front().torque);
    }
    const auto [least, most] = std::ranges::minmax(torques);
    CHECK(most - least < 0.05 * most);
}

TEST_CASE("a shape that is put down askew in snow or loose sand comes to rest") {
    Soil snow = soils::snow_us;
    snow.thickness.reset();
    for (const Soil& soil : {snow, soils::chrono_viper_demo, soils::dry_sand}) {
        Trial trial(single_body(Box{{0.5, 0.3, 0.3}}, 60), {.soil = soil}, {}, false);
        REQUIRE(trial.world.teleport(trial.rover, {{0, 0, 0.3}, rotation_by({0.4, 0.3, 0.2})}));
        trial.run(5);
        const Vec3 rested = trial.now().position;
        trial.run(10);
        CHECK(glm::distance(trial.now().position, rested) < 1e-3);
    }
}

TEST_CASE("each pass in a rut adds less to it, until it levels off") {
    std::vector<double> depths{0};
    for (const int passes : {1, 2, 3, 9, 10})
        depths.push_back(run_wheel(soils::dry_sand, *with_slip({.passes = passes}, 0))->sinkage);
    CHECK(depths[2] - depths[1] < depths[1] / 2);
    CHECK(depths[3] - depths[2] < depths[2] - depths[1]);
    CHECK(std::abs(depths[5] - depths[4]) < 0.01 * depths[5]);
}

TEST_CASE("soil does no net work on any shape that is thrown at it") {
    Seeded random(3);
    const std::array<Shape, 4> shapes{Wheel{0.25, 0.2, 16, 0.02}, Box{{0.4, 0.3, 0.25}}, Sphere{0.2},
                                      Capsule{0.12, 0.3}};
    for (std::size_t trial = 0; trial < 4 * soils::all.size(); ++trial) {
        CAPTURE(trial);
        const Shape& shape = shapes[trial % 4];
        const double mass = random.between(10, 80), dt = 1 / random.between(30, 480);
        Trial thrown(single_body(shape, mass), {.soil = soils::all[trial / 4].soil}, {}, false);
        REQUIRE(thrown.world.teleport(thrown.rover, {{0, 0, 0.35}, rotation_by(random.vector(3))},
                                      {random.vector(2), random.vector(5)}));
        const auto energy = [&] {
            const Telemetry now = thrown.now();
            const Vec3 spin = glm::inverse(now.pose.rotation) * now.twist.angular;
            return mass *
                       (glm::dot(now.twist.linear, now.twist.linear) / 2 + gravity::earth * now.position.z) +
                   glm::dot(spin, inertia_of(shape, mass) * spin) / 2;
        };
        // Elastic ground gives back what it took, so only the start is a bound at all times.
        const double start = energy();
        double most = -start, before = start;
        for (int half = 0; half < 6; ++half) {
            for (int step = 0; step < std::lround(0.5 / dt); ++step) {
                thrown.world.step(dt);
                most = std::max(most, energy());
            }
            CHECK(energy() < before + 0.005 * start);
            before = energy();
        }
        CHECK(most < 1.001 * start);
    }
}
