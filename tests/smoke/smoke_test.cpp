// A short run through the whole core, cheap enough to repeat under each sanitizer and on each platform.
#include <doctest/doctest.h>

#include <bit>

#include "sulco/sulco.hpp"

namespace {

using namespace sulco;

constexpr double frame = 1.0 / 60;

/// So close together that they share tiles, and so many that each pass of the commit is shared out.
World<float> driving_fleet(const ParallelFor& workers) {
    auto world = *World<float>::make({.terrain = {.soil = soils::dry_sand}, .parallel_for = workers});
    for (int index = 0; index < 40; ++index) {
        const RoverId rover = *world.add(rovers::viper(), {.position = Vec2(0.0, 1.6 * index)});
        REQUIRE(world.drive(rover, {.speed = 0.5}));
    }
    return world;
}

void run_frames(World<float>& world, int count) {
    for (int step = 0; step < count; ++step) CHECK_FALSE(world.step(frame).flags.has(Flag::not_finite));
}

}  // namespace

TEST_CASE("a fleet drives, and the soil carries its weight") {
    World<float> world = driving_fleet({});
    run_frames(world, 90);
    const Telemetry rover = *world.telemetry(world.rovers().front());
    double load = 0;
    for (const WheelTelemetry& wheel : rover.wheels) load += wheel.load;
    CHECK(load == doctest::Approx(rover.mass * gravity::earth).epsilon(0.1));
    CHECK(rover.speed > 0.4);
    CHECK(rover.speed < 0.55);
    CHECK(rover.joint_error < 1e-4);
    CHECK(world.terrain().height(Vec2(0.0, -0.61)) < -0.01);
}

TEST_CASE("workers go on from a snapshot to the same bits as one thread") {
    World<float> alone = driving_fleet({});
    run_frames(alone, 10);
    World<float> shared = driving_fleet(thread_pool(3));
    REQUIRE(shared.load(alone.save()));
    run_frames(alone, 30);
    run_frames(shared, 30);
    CHECK(shared.state_hash() == alone.state_hash());
}

TEST_CASE("what is not a number is noticed, even under -ffast-math") {
    const volatile std::uint64_t bits = 0x7ff8000000000000;  // unknown to the optimiser
    const auto not_a_number = std::bit_cast<double>(std::uint64_t{bits});
    CHECK_FALSE(World<float>::make({.terrain = {.cell = not_a_number}}));
    World<float> world = driving_fleet({});
    CHECK_FALSE(world.drive(world.rovers().front(), {.speed = not_a_number}));
    CHECK(world.step(not_a_number).flags.has(Flag::not_finite));
    run_frames(world, 1);
}
