#include "stored/scenes.hpp"
#include "stored_files.hpp"
#include "trial.hpp"

using namespace sulco;
using namespace sulco::test;

// In each, a pickup that was let down to 120 kPa had been told 3 s before to hold 1 m/s in low range.

TEST_CASE("a world of format version 2 loads whole, and all in it goes on") {
    auto [world, slab, truck, towed, carrier, crate] = stored::Yard();
    REQUIRE(world.load(stored::world_2()));
    CHECK(world.time() == within(1e-9, 3));
    CHECK(world.terrain().ground({0, -4}).wetness == within(0.01, 0.6));
    CHECK(world.telemetry(truck)->powertrain->low_range);
    CHECK(world.links().size() == 1);
    CHECK(world.terrain().height({-1, 0.83}) < -0.002);
    const double start = world.telemetry(towed)->position.x;
    CHECK(start > -4);

    for (int step = 0; step < 120; ++step) world.step(frame);
    for (const RoverId rover : {truck, towed, carrier})
        CHECK(world.telemetry(rover)->speed == within(0.1, 1));
    CHECK(world.telemetry(towed)->position.x - start == within(0.1, 2));
    CHECK(world.telemetry(crate)->position.z == within(0.01, 0.4 + 0.25));
}

TEST_CASE("a terrain and sprung wheels of format version 2 load whole") {
    auto [terrain, wheels] = stored::SprungTruck();
    REQUIRE(terrain.load(stored::terrain_2()));
    CHECK(terrain.ground({0, -4}).wetness == within(0.01, 0.6));
    CHECK(terrain.height({-1, 0.83}) < -0.002);

    REQUIRE(wheels.load(stored::wheelset_2()));
    CHECK(wheels.powertrain()->low_range);
    for (std::size_t index = 0; index < wheels.size(); ++index)
        CHECK(wheels.wheel(index).spin == within(0.15, 1 / 0.4));
}
