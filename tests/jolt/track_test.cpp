#include "jolt/site.hpp"

#include "sulco/world/world.hpp"

using namespace jolt_test;

TEST_CASE("tracked vehicles drive and turn in Jolt as they do in World") {
    for (const auto& [def, cell, command] :
         {std::tuple(rovers::m113(), 0.05, DriveCommand{.speed = 4, .curvature = 0.05}),
          {rovers::m113(), 0.05, {.turn_rate = 0.4}},
          {rovers::crawler(), 0.013, {.speed = 0.5, .curvature = 0.5}},
          {*tracked_chassis(), 0.02, {.speed = 1, .curvature = 0.5}}}) {
        CAPTURE(def.name);
        CAPTURE(command.speed);
        const TerrainDef ground{.soil = soils::lete_sand, .cell = cell};
        Site site(ground);
        JoltRover<float> rover = site.add_rover(def);
        auto world = *World<float>::make({.terrain = ground});
        const RoverId twin = *world.add(def);

        Vec2 sinkages(0.0);  // Summed over all steps, in Jolt and in the world.
        for (int step = 0; step < 240; ++step) {
            DriveCommand eased = command;
            eased.speed *= std::min(1.0, (step + 1) * dt);
            REQUIRE(rover.drive(eased));
            REQUIRE(world.drive(twin, eased));
            REQUIRE(!(site.run(dt) | world.step(dt).flags).any());
            sinkages += Vec2(rover.telemetry()->wheels[1].sinkage, world.telemetry(twin)->wheels[1].sinkage);
        }

        const Telemetry found = *rover.telemetry(), expected = *world.telemetry(twin);
        CHECK(glm::distance(found.position, expected.position) < 0.05 * expected.distance + 0.02);
        CHECK(found.heading == within(0.05, expected.heading));
        CHECK(found.energy == within(0.05, expected.energy));
        CHECK(sinkages.x == within(0.05, sinkages.y));
        CHECK(found.joint_error < 1e-3);
    }
}

TEST_CASE("a light tracked vehicle that starts abruptly in Jolt sinks as deep as in World") {
    const TerrainDef ground{.soil = soils::lete_sand, .cell = 0.02};
    const DriveCommand command{.speed = 1, .curvature = 0.5};
    Site site(ground);
    JoltRover<float> rover = site.add_rover(*tracked_chassis());
    auto world = *World<float>::make({.terrain = ground});
    const RoverId twin = *world.add(*tracked_chassis());
    REQUIRE(rover.drive(command));
    REQUIRE(world.drive(twin, command));

    Vec2 deepest(0.0);  // In Jolt and in the world.
    for (int step = 0; step < 120; ++step) {
        REQUIRE(!(site.run(dt) | world.step(dt).flags).any());
        deepest = glm::max(
            deepest, Vec2(rover.telemetry()->wheels[1].sinkage, world.telemetry(twin)->wheels[1].sinkage));
    }
    CHECK(deepest.x == within(0.1, deepest.y));
}

TEST_CASE("a Jolt scene shows a belt's shoes on its path, for as long as the vehicle lasts") {
    Site site({.soil = soils::lete_sand});
    JoltScene scene;
    const auto shoes = [&] {
        std::vector<Vec3> found;
        scene.scene().walk([&](const Item& item) {
            if (item.name.starts_with("left_track_shoe_")) found.push_back(item.handle.pose()->position);
        });
        return found;
    };
    {
        JoltRover<float> rover = site.add_rover(*tracked_chassis(), {.position = {5, 0}});
        scene.add(rover);
        site.run(0.2);
        scene.update(site.system());
        REQUIRE(shoes().size() > 30);
        for (const Vec3& shoe : shoes()) {
            CHECK(shoe.y == within(0.01, 0.4));
            CHECK(std::abs(shoe.x - 5) < 0.73);
        }
    }
    scene.update(site.system());
    CHECK(shoes().empty());
}
