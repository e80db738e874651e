#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "stored_files.hpp"
#include "sulco/scene/tessellate.hpp"
#include "sulco/terrain/sprung_wheels.hpp"
#include "trial.hpp"

using namespace sulco;
using namespace sulco::test;

// The files of tests/stored were saved by release 1.0 on x86-64, and stay as they are for good.

TEST_CASE("a world of format version 1 loads whole, and its rover drives on") {
    // sulco drive --cell 0.1 --start 3,-2 --seconds 1 --save world_1.sulco
    Trial trial(rovers::viper(), {.cell = 0.1});
    REQUIRE(trial.world.load(stored::world_1()));
    CHECK(trial.world.time() == within(1e-9, 1));
    const Telemetry loaded = trial.now();
    CHECK(loaded.position.x == within(0.03, 3 + 0.5 * 1));
    CHECK(loaded.position.y == within(0.01, -2));
    CHECK(loaded.speed == within(0.1, 0.5));
    double load = 0;
    for (const WheelTelemetry& wheel : loaded.wheels) {
        load += wheel.load;
        CHECK(wheel.spin == within(1e-3, 0.5 / 0.25));
        const Vec3 hub = trial.world.body(trial.rover, wheel.name)->pose.position;
        CHECK(trial.world.terrain().height({hub.x - 0.25, hub.y}) < -wheel.sinkage / 2);  // its rut
        CHECK(wheel.sinkage == within(0.2, 0.25 - hub.z));
    }
    CHECK(load == within(0.1, loaded.mass * gravity::earth));
    trial.run(2);
    CHECK(trial.now().position.x == within(0.03, 3 + 0.5 * 3));
    CHECK(trial.now().position.y == within(0.01, -2));
}

TEST_CASE("version 1 opens although the rovers' colliders, the snow and a map's curves have changed since") {
    // Two Vipers with a box of their own stood for 2 s in snow without a floor, with these origins.
    const std::array<Vec3, 2> saved{{{0.7999, 0.7999, 0.0570}, {0.7998, 3.9999, 0.1055}}};
    HeightMap map{9, 9, {16, 16}};
    for (int i = 0; i < 81; ++i) map.heights.push_back(0.05 * std::sin(i * i));
    Soil snow = soils::snow_us;
    const auto world_of = [&](const RoverDef& first, const RoverDef& second) {
        auto world = *World<float>::make({.terrain = {.soil = snow, .cell = 0.1, .surface = map}});
        REQUIRE((world.add(first, {.position = {-5, 0}}) && world.add(second, {.position = {5, 0}})));
        return world;
    };
    RoverDef boxed = rovers::viper(), meshed = boxed;
    boxed.colliders.push_back({"chassis", Box{{0.2, 0.6, 0.2}}, {{1, 0, 0.3}}});
    meshed.colliders.push_back({"chassis", tessellate(Box{{0.2, 0.5, 0.2}}), {{1, 0, 0.3}}});

    CHECK(world_of(boxed, boxed).load(stored::world_in_snow_1()));
    snow.thickness.reset();
    auto world = world_of(boxed, meshed);
    REQUIRE(world.load(stored::world_in_snow_1()));
    const auto moved = [&](std::size_t i) { return world.telemetry(world.rovers()[i])->position - saved[i]; };
    for (std::size_t i = 0; i < saved.size(); ++i) CHECK(glm::length(moved(i)) < 1e-4);
    const Vec2 under_wheel(0.8 + 0.64, 0.8 + 0.61);
    CHECK(world.terrain().ground(under_wheel).base - world.terrain().height(under_wheel) > 0.12);
    // They may settle further under another traction law, but nothing pushes them out of their ruts.
    for (int step = 0; step < 30; ++step) world.step(frame);
    for (std::size_t i = 0; i < saved.size(); ++i) {
        CHECK(glm::length(Vec2(moved(i))) < 0.02);
        CHECK(moved(i).z < 0.02);
    }
    CHECK(world_of(boxed, meshed).load(world.save()));
    CHECK_FALSE(world_of(rovers::viper(), boxed).load(stored::world_in_snow_1()));
    CHECK_FALSE(world_of(boxed, with_smooth_wheels(boxed)).load(stored::world_in_snow_1()));
}

TEST_CASE("a Viper that version 1 saved on its back, with its top in the rock, comes out and is not thrown") {
    Trial trial(rovers::viper(), {.soil = soils::rock, .cell = 0.1});
    REQUIRE(trial.world.load(stored::world_overturned_1()));
    CHECK(trial.now().position.z == within(0.01, 0.32));  // on the top of its belly's box
    double highest = 0;
    for (int look = 0; look < 60; ++look) {
        trial.run(0.1);
        highest = std::max(highest, trial.now().position.z);
    }
    CHECK(highest < 2);  // Its mast is 1.8 m high.
    CHECK(trial.now().position.z > 0.7);
}

TEST_CASE("a terrain of format version 1 loads whole") {
    // A box of 0.4 m stands 3 cm deep at (0.4, 0.4), beside a rock that is 10 cm high.
    auto terrain = *Terrain<double>::make({.cell = 0.05, .surface = Plane{.height = 1}});
    REQUIRE(terrain.add(Box{Vec3(0.4)}));
    REQUIRE(terrain.load(stored::terrain_1()));
    CHECK(1 - terrain.height({0.4, 0.4}) == within(0.02, 0.03));
    CHECK(terrain.height({1.225, 0.425}) - 1 == within(1e-6, 0.1));
    CHECK(terrain.ground({1.225, 0.425}).soil == rock_index);
}

TEST_CASE("sprung wheels of format version 1 load whole") {
    // In the air, wheel 0 has steered to 0.3 rad, and the locked axle has spun up to its top of 10 rad/s.
    auto terrain = *Terrain<float>::make({});
    auto wheels =
        *SprungWheels<float>::make(terrain, {.wheels = {{{0, 0.8, 0}}, {{0, -0.8, 0}}}, .axles = {{0, 1}}});
    REQUIRE(wheels.load(stored::wheelset_1()));
    CHECK(wheels.wheel(0).steering == within(1e-6, 0.3));
    CHECK(wheels.wheel(1).steering == 0);
    for (const std::size_t index : {0U, 1U}) {
        const SprungWheelReading wheel = wheels.wheel(index);
        CHECK(wheel.spin == within(0.02, 10));
        CHECK(wheel.compression < 1e-3);
        const Vec3 axle = wheel.pose.rotation * Vec3(0, 1, 0);
        CHECK(glm::distance(axle, Vec3(-std::sin(wheel.steering), std::cos(wheel.steering), 0)) < 1e-9);
    }

    // Its commands and its lock came with it: the steering stays, and a brake on one wheel stops both.
    REQUIRE(wheels.command(1, {.brake = 1e4}));
    for (int step = 0; step < 5; ++step)
        wheels.step({.pose = {{0, 0, 5}}, .mass = 400, .inertia = Mat3(200.0)}, frame);
    CHECK(wheels.wheel(0).steering == within(1e-6, 0.3));
    CHECK(std::abs(wheels.wheel(0).spin) < 0.1);
}

TEST_CASE("ruts load onto a map that another machine has rounded differently, and onto no other") {
    const auto terrain_of = [](double factor, double corner) {
        HeightMap map{9, 9, {8, 8}};
        for (int i = 0; i < 81; ++i) map.heights.push_back(factor * (2000 + std::sin(i)));
        map.heights[8] += corner;
        return *Terrain<float>::make({.surface = map});
    };
    const Bytes snapshot = terrain_of(1, 0).save();
    CHECK(terrain_of(1 + 1e-7, 0).load(snapshot));
    CHECK_FALSE(terrain_of(1 + 1e-5, 0).load(snapshot));
    CHECK_FALSE(terrain_of(1, 0.05).load(snapshot));
}
