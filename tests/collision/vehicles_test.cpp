#include <array>
#include <numbers>

#include "collision/yard.hpp"
#include "seeded.hpp"

namespace collision_test {

TEST_CASE_TEMPLATE("two trucks that meet head-on at 20 m/s keep their momentum and gain no energy", Real,
                   float, double) {
    struct Crash {
        double offset, load, dt;
    };
    for (const auto [offset, load, dt] :
         {Crash{0, 0, frame}, {0, 1000, frame}, {0.6, 500, frame}, {0.2, 1000, 0.002}}) {
        CAPTURE(offset);
        CAPTURE(load);
        Yard<Real> yard;
        RoverDef laden = pickup();
        laden.multibody.bodies[0].mass += load;
        const RoverId east = yard.put(laden, {.position = {-5, 0}});
        const RoverId west = yard.put(pickup(), {.position = {5, offset}, .heading = std::numbers::pi});
        for (const RoverId truck : {east, west}) {
            REQUIRE(yard.drive(truck, {.mode = DriveMode::coast}));
            REQUIRE(yard.set_rolling(truck, 20));
        }
        const double start = yard.energy();
        Vec3 before = yard.momentum();
        for (int steps = 0; steps < 500 && yard.run(dt, dt).collisions == 0; ++steps)
            before = yard.momentum();
        yard.run(2 * dt, dt);
        CHECK(glm::length(Vec2(yard.momentum() - before)) < 0.01 * 20 * yard.of(west).mass);

        for (int step = 0; step < 30; ++step) {
            CHECK(yard.energy() < start);
            CHECK(yard.at(west).x - yard.at(east).x > 3);
            yard.run(frame, std::min(dt, frame));
        }
        if (offset == 0) CHECK(std::abs(yard.of(east).speed + yard.of(west).speed) < 2);
        CHECK_FALSE(yard.flags.has(Flag::not_finite));
    }
}

TEST_CASE("rovers with linkages and tracks that crash at any angle gain no energy") {
    const std::array kinds{pickup(), rovers::viper(), rovers::curiosity(), rovers::m113()};
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Seeded random(seed);
        Yard yard({.terrain = {.soil = seed % 3 == 0 ? soils::dry_sand : soils::asphalt, .cell = 0.05}});
        const RoverId first = yard.put(kinds[seed % 4], {.position = {-6, 0}});
        const RoverId second = yard.put(kinds[1 + seed / 4], {.position = {0, random.between(-0.5, 0.5)},
                                                              .heading = random.between(1, 3)});
        for (const RoverId rover : {first, second}) REQUIRE(yard.drive(rover, {.mode = DriveMode::coast}));
        REQUIRE(yard.set_rolling(first, random.between(15, 25)));
        const double start = yard.energy();
        double least = start, gain = 0;
        int collisions = 0;
        for (int step = 0; step < 45; ++step) {
            collisions += yard.run(frame).collisions;
            least = std::min(least, yard.energy());
            gain = std::max(gain, yard.energy() - least);
        }
        CHECK(collisions > 0);
        CHECK(gain < 0.01 * start);  // Springs give back a little.
        CHECK_FALSE(yard.flags.has(Flag::not_finite));
    }
}

TEST_CASE("a truck that a slab is put into rises onto it, and is not thrown") {
    Yard yard;
    const RoverId truck = yard.put(pickup());
    const double height = yard.at(truck).z;
    REQUIRE(yard.run(3).awake == 0);
    yard.add_slab({9, 9, 1}, {{0, 0, 0.2}});
    double fastest = 0;
    for (int step = 0; step < 180; ++step) {
        yard.run(frame);
        fastest = std::max(fastest, yard.of(truck).twist.linear.z);
    }
    CHECK(yard.at(truck).z - height == within(0.02, 0.2));
    CHECK(fastest < 2);
}

TEST_CASE("a truck is put down on a slab where y is up, too") {
    Yard yard({.terrain = {.cell = 0.05, .frame = y_up()}});
    yard.add_slab({9, 9, 1}, y_up() * Pose{{0, 0, 0.7}});
    const RoverId truck = yard.put(pickup());
    CHECK(yard.run(5).awake == 0);
    const Telemetry now = yard.of(truck);
    CHECK(now.wheels[0].pose.position.y + now.wheels[0].deflection ==
          within(1e-3, 0.7 + pickup().wheels[0].shape.radius));
}

TEST_CASE("a truck that is parked on a box stays there") {
    for (const bool loose : {false, true}) {
        CAPTURE(loose);
        Yard yard(restless(soils::dry_sand));
        const Box box{{6, 3, 0.6}};
        if (loose) {
            yard.put(single_body(box, 300));
        } else {
            yard.add_slab(box.size, {{0, 0, 0.6}, rotation_by({0, degrees(10), 0})});
        }
        const RoverId truck = yard.put(pickup(), {.drop = loose ? 0.6 : 0});
        yard.run(4);
        const Vec3 parked = yard.at(truck);
        yard.flags = {};
        yard.run(5);
        CHECK(parked.z > 0.7);
        CHECK(glm::distance(yard.at(truck), parked) < 2e-4);
        CHECK(load_on_wheels(yard.of(truck)) == within(0.005, yard.of(truck).mass * g));
        if (loose) {
            // Its tyres are as flat as on a road.
            Yard road(restless(soils::asphalt));
            const RoverId twin = road.put(pickup());
            road.run(3);
            CHECK(yard.of(truck).wheels[0].deflection == within(0.05, road.of(twin).wheels[0].deflection));
        }
        CHECK_FALSE(yard.flags.any());
    }
}

TEST_CASE("a truck drives up a ramp, over the planks of a bridge and down again") {
    Yard yard({.terrain = {.soil = soils::sandy_loam_michigan_11, .cell = 0.05}});
    const Mesh ramp{{{0, -2, 0.5}, {0, 2, 0.5}, {0, -2, -0.2}, {0, 2, -0.2}, {-6, -2, -0.2}, {-6, 2, -0.2}}};
    REQUIRE(yard.add_obstacle({ramp, {{8, 0, 0}}}));
    REQUIRE(yard.add_obstacle({ramp, {{20, 0, 0}, rotation_by({0, 0, std::numbers::pi})}}));
    for (int plank = 0; plank < 24; ++plank) yard.add_slab({0.5, 4, 0.1}, {{8.25 + 0.5 * plank, 0, 0.5}});
    const RoverId truck = yard.put(pickup());
    REQUIRE(yard.drive(truck, {.speed = 3}));
    int steps_on_deck = 0;
    for (int step = 0; step < 900 && yard.at(truck).x < 29; ++step) {
        yard.run(frame);
        const Telemetry now = yard.of(truck);
        if (now.position.x < 15 || now.position.x > 18) continue;
        ++steps_on_deck;
        for (const WheelTelemetry& wheel : now.wheels) CHECK(std::abs(wheel.slip) < 0.02);
        CHECK(load_on_wheels(now) == within(0.1, now.mass * g));
    }
    CHECK(steps_on_deck > 50);
    CHECK(yard.at(truck).x >= 29);
    CHECK(yard.terrain().height({14, 0.8}) == 0);
    CHECK_FALSE(yard.flags.any());
}

TEST_CASE("a truck slides on an icy slab as its friction says") {
    Yard yard;
    yard.add_slab({60, 6, 1}, {{20, 0, 1}}, 0.1);
    const RoverId truck = yard.put(pickup());
    yard.run(1);
    REQUIRE(yard.teleport(truck, yard.of(truck).pose, {{10, 0, 0}}));
    yard.run(1);
    const double speed = yard.of(truck).speed;
    yard.run(1);
    CHECK(speed - yard.of(truck).speed == within(0.05, 0.1 * g));
}

TEST_CASE("a rover climbs a kerb, and a truck shoves a crate through the sand") {
    Yard yard({.terrain = {.soil = soils::sandy_loam_michigan_11, .cell = 0.04}});
    yard.add_slab({4, 4, 1}, {{4, 10, 0.15}});
    const RoverId rover = yard.put(rovers::curiosity(), {.position = {0, 10}});
    const RoverId crate = yard.put(single_body(Box{{1.2, 1, 0.5}}, 60), {.position = {4, 0}});
    const RoverId truck = yard.put(pickup());
    const double height = yard.at(rover).z;
    REQUIRE(yard.drive(rover, {.speed = 0.5}));
    REQUIRE(yard.drive(truck, {.speed = 1}));
    yard.run(10.5);
    CHECK(yard.at(rover).z - height > 0.14);
    CHECK(yard.at(crate).x > yard.at(truck).x + 2.5);
    CHECK(yard.at(crate).x > 6);
    CHECK_FALSE(yard.flags.any());
}

TEST_CASE(
    "rovers that are put into each other go on as if nothing collided, and collide once they have parted") {
    Yard yard({.terrain = {.soil = soils::rock, .cell = 0.05}}),
        without({.terrain = {.soil = soils::rock, .cell = 0.05}, .collisions = false});
    const auto drive = [](Yard<>& world, double speed) {
        REQUIRE(world.drive(world.rovers()[0], {.speed = speed}));
        REQUIRE(world.drive(world.rovers()[1], {.speed = -speed}));
        world.run(3);
        return world.at(world.rovers()[0]).x - world.at(world.rovers()[1]).x;
    };
    for (Yard<>* world : {&yard, &without}) {
        for (const double y : {0.0, 0.1}) world->put(rovers::viper(), {.position = {0, y}});
    }
    CHECK(drive(yard, 0.5) == drive(without, 0.5));
    CHECK(drive(without, -1) < -2);
    CHECK(drive(yard, -1) > 1);
}

TEST_CASE("layers let a fleet ignore itself, and still meet a wall") {
    Yard yard({.terrain = {.soil = soils::rock, .cell = 0.05}, .collision = {.layers = 2, .meets = 1}});
    REQUIRE(yard.add_obstacle({Box{{1, 9, 3}}, {{6, 0, 0}}}));
    const RoverId parked = yard.put(*rigid_chassis(), {.position = {2.5, 0}});
    const RoverId agent = yard.put(*rigid_chassis());
    REQUIRE(yard.drive(agent, {.speed = 1}));
    yard.run(6);
    CHECK(yard.at(parked).x == within(1e-3, 2.5));
    CHECK(yard.at(agent).x == within(0.05, 4.9));

    for (const RoverId rover : {parked, agent}) REQUIRE(yard.set_collision(rover, {}));
    REQUIRE(yard.drive(agent, {.speed = -1}));
    int meetings = 0;
    for (int step = 0; step < 180; ++step) {
        yard.step(frame);
        for (const Collision& collision : yard.collisions())
            meetings += collision.rover == parked && collision.other == agent ? 1 : 0;
    }
    CHECK(meetings > 0);
}

}  // namespace collision_test
