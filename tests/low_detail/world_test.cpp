// A rover at low detail among all else that a world has.
#include <map>
#include <numbers>

#include "allocations.hpp"
#include "fleet.hpp"
#include "sulco/core/thread_pool.hpp"

namespace collision_test {

/// Rovers, trucks and tracks whose ruts cross. The first two crash, and the third parks.
Yard<> fleet(int workers, TerrainDef terrain = {.soil = soils::lete_sand, .cell = 0.05}) {
    Yard yard({.terrain = std::move(terrain), .parallel_for = thread_pool(workers)});
    const auto send = [&](const RoverDef& def, const Placement& placement, const DriveCommand& command) {
        const RoverId rover = yard.put(def, placement);
        REQUIRE((yard.set_low_detail(rover) && yard.drive(rover, command)));
    };
    send(rovers::viper(), {{-2, -9}}, {.speed = 1});
    send(rovers::viper(), {{2, -8.7}, std::numbers::pi}, {.speed = 1});
    send(rovers::viper(), {{0, -20}}, {});
    for (int i = 0; i < 3; ++i) send(pickup(), {{6.0 * i, 0}}, {.speed = 4, .curvature = 0.01 * i});
    send(rovers::crawler(), {{0, 10}}, {.speed = 1, .curvature = 0.3});
    return yard;
}

TEST_CASE("a fleet at low detail has one hash on 1, 2 and 8 workers") {
    std::vector<std::uint64_t> hashes;
    for (const int workers : {1, 2, 8}) {
        auto yard = fleet(workers);
        yard.run(2.5);
        hashes.push_back(yard.state_hash());
        CHECK(hashes.back() == hashes.front());
    }
}

TEST_CASE("snapshots and checkpoints hold it in the middle of a stride, and bring its level of detail") {
    auto unbroken = fleet(1), resumed = fleet(1), rolled = fleet(1);
    for (int round = 0; round < 20; ++round) {
        CAPTURE(round);
        for (const RoverId rover : resumed.rovers()) REQUIRE(resumed.set_low_detail(rover, false));
        REQUIRE(resumed.load(unbroken.save()));
        const CheckpointId checkpoint = rolled.checkpoint();
        REQUIRE(rolled.set_low_detail(rolled.rovers()[3], false));
        rolled.run(5 * frame);
        REQUIRE(rolled.roll_back(checkpoint));
        for (Yard<>* yard : {&unbroken, &resumed, &rolled}) yard->run(7 * frame);
        REQUIRE(resumed.state_hash() == unbroken.state_hash());
        REQUIRE(rolled.state_hash() == unbroken.state_hash());
    }
    CHECK_FALSE(unbroken.of(unbroken.rovers()[0]).low_detail);
    CHECK(unbroken.of(unbroken.rovers()[3]).low_detail);
}

TEST_CASE("steps allocate nothing, also where the level of detail changes") {
    auto yard = fleet(1, {.soil = soils::lete_sand, .cell = 0.05, .memory_budget = 1'000'000});
    const RoverId truck = yard.rovers()[3];
    const auto allocations_in = [&](int rounds) {
        const long before = allocations;
        for (int round = 0; round < rounds; ++round) {
            static_cast<void>(yard.set_low_detail(truck, round % 2 == 0));
            yard.run(0.5);
        }
        return allocations - before;
    };
    REQUIRE((yard.remove(yard.rovers()[0]) && allocations_in(20) > 0));
    CHECK(allocations_in(3) == 0);
    CHECK(yard.of(truck).low_detail);
    CHECK(yard.terrain().memory_used() < 1'300'000);
}

TEST_CASE("it meets another rover or an obstacle at full detail, and then returns to low") {
    Yard yard({.terrain = {.soil = soils::dirt_road, .cell = 0.05}});
    const RoverId truck = yard.put(pickup()), parked = yard.put(pickup(), {.position = {12, 0}});
    const RoverId beside = yard.put(pickup(), {.position = {0, 2.2}});
    for (const RoverId rover : {truck, parked, beside}) REQUIRE(yard.set_low_detail(rover));
    for (const RoverId rover : {truck, beside}) REQUIRE(yard.drive(rover, {.speed = 3}));
    REQUIRE(yard.add_obstacle({Box{{1, 2, 4}}, {{20, 2.2, 0}}}));
    yard.run(2);
    for (const RoverId rover : {truck, parked, beside}) CHECK(yard.of(rover).low_detail);
    yard.run(2);
    CHECK_FALSE((yard.of(truck).low_detail || yard.of(parked).low_detail));
    CHECK(yard.of(beside).low_detail);
    CHECK(yard.at(parked).x - yard.at(truck).x > 5);  // Their length is 5.1 m.
    REQUIRE(yard.drive(truck, {.speed = -2}));
    yard.run(4);
    CHECK(yard.of(truck).low_detail);
    CHECK(yard.at(beside).x < 19.5 - 2.3);
}

TEST_CASE("a link, a force or a joint that it cannot move keeps it at full detail") {
    Lone lone("viper", soils::lete_sand);
    REQUIRE((lone.set_low_detail(lone.rover) && lone.drive(lone.rover, {.speed = 0.5})));
    CHECK(lone.share_at_low_detail(1) > 0.99);

    const LinkId rope = *lone.link({lone.rover}, {.point = {-3, 0, 0.25}}, Rope{.length = 4});
    CHECK(lone.share_at_low_detail(2) == 0);
    CHECK(lone.now().position.x < 1.05);
    REQUIRE(lone.unlink(rope));
    lone.run(4);
    CHECK(lone.now().low_detail);

    for (int step = 0; step < 60; ++step) {
        REQUIRE(lone.apply(lone.rover, "chassis", {{-50, 0, 0}}));
        REQUIRE(lone.share_at_low_detail(frame) == 0);
    }
    lone.run(1);
    CHECK(lone.now().low_detail);

    for (const char* side : {"front_left_lower_arm_pivot", "front_right_lower_arm_pivot"})
        REQUIRE(lone.command(lone.rover, side, {MotorMode::position, 0.05}));
    CHECK(lone.share_at_low_detail(0.4) == 0);
    lone.run(1);
    CHECK(lone.now().low_detail);
    CHECK(lone.joint(lone.rover, "front_left_lower_arm_pivot")->position == within(0.03, 0.05));

    REQUIRE(lone.teleport(lone.rover, {{0, 9, 3}}));
    CHECK(lone.share_at_low_detail(0.6) == 0);
    CHECK(lone.now().position.z == within(0.05, 3 - g * 0.6 * 0.6 / 2));
}

TEST_CASE("a wall in the ground, a cliff and a crater that opens under it are met at full detail") {
    for (const double height : {1.5, -5.0}) {
        CAPTURE(height);
        Lone lone(pickup(),
                  {.soil = soils::rock, .surface = [=](Vec2 point) { return point.x > 12 ? height : 0; }});
        REQUIRE((lone.set_low_detail(lone.rover) && lone.drive(lone.rover, {.speed = 4})));
        CHECK(lone.share_at_low_detail(2) > 0.99);
        double fastest_fall = 0;
        for (double before = lone.now().position.z; lone.time() < 5;) {
            lone.run(frame);
            fastest_fall = std::max(
                fastest_fall, (std::exchange(before, lone.now().position.z) - lone.now().position.z) / frame);
        }
        CHECK(fastest_fall < std::sqrt(2 * g * 6));
        CHECK((height > 0 ? lone.now().position.x < 11 : lone.now().position.z < -1));
    }
    Lone lone("viper", soils::lete_sand);
    REQUIRE(lone.set_low_detail(lone.rover));
    lone.run(2);
    const Telemetry parked = lone.now();
    REQUIRE((parked.low_detail && parked.asleep && lone.terrain().stamp(Crater{{0, 0}, 3, 0.5})));
    lone.run(2);
    CHECK(parked.position.z - lone.now().position.z > 0.4);
}

TEST_CASE("a parked rover whose ground is taken away falls, and does not go to low detail in the air") {
    Yard yard({.terrain = {.soil = soils::rock, .cell = 0.05}});
    const ObstacleId platform = yard.add_slab({4, 4, 0.2}, {{0, 0, 0.3}});
    const RoverId raised = yard.put(rovers::viper()), undermined = yard.put(rovers::viper(), {{0, 30}});
    yard.run(3);
    const double on_ground = yard.at(undermined).z;
    for (const RoverId rover : {raised, undermined})
        REQUIRE((yard.of(rover).asleep && yard.set_low_detail(rover)));
    REQUIRE((yard.remove_obstacle(platform) && yard.terrain().stamp(Crater{{0, 30}, 8, 0.3})));
    yard.run(2);
    CHECK(std::abs(yard.at(raised).z - on_ground) < 0.01);
    CHECK(on_ground - yard.at(undermined).z > 0.25);

    const RoverId awake = yard.put(rovers::viper(), {{0, 60}});
    REQUIRE((yard.set_low_detail(awake) && yard.terrain().stamp(Crater{{0, 60}, 8, 0.3})));
    yard.run(2);
    CHECK(on_ground - yard.at(awake).z > 0.25);
}

TEST_CASE("the scene, the bodies and the wheels' telemetry follow it") {
    for (const char* preset : {"pickup", "m113"}) {
        CAPTURE(std::string(preset));
        Lone lone(preset, soils::dirt_road);
        REQUIRE((lone.set_low_detail(lone.rover) && lone.drive(lone.rover, {.speed = 3, .curvature = 0.05})));
        std::map<std::string, ItemHandle, std::less<>> items;
        lone.scene().walk([&](const Item& item) { items.emplace(item.name, item.handle); });
        const std::string joint = lone.known[0].second.def().wheels.back().joint;
        const double angle = lone.joint(lone.rover, joint)->position;
        lone.run(5);
        for (const bool low_detail : {true, false}) {
            REQUIRE(lone.set_low_detail(lone.rover, low_detail));
            const Vec3 before = lone.now().pose.position;
            lone.run(frame);
            const Telemetry now = lone.now();
            REQUIRE(now.low_detail == low_detail);
            CHECK(glm::distance(items["chassis"].pose(0.5)->position, (before + now.pose.position) / 2.0) <
                  1e-4);
            for (const WheelTelemetry& wheel : now.wheels) {
                CHECK(glm::distance(items[wheel.name].pose()->position,
                                    lone.body(lone.rover, wheel.name)->pose.position) < 1e-6);
                CHECK(std::abs(wheel.slip) < 0.1);
            }
            for (const auto& [name, item] : items) {
                if (!name.ends_with("_belt"))
                    CHECK(glm::distance(item.pose()->position, now.pose.position) < 3);
            }
            const double rolled = (lone.joint(lone.rover, joint)->position - angle) *
                                  lone.known[0].second.layout().wheels.back().radius;
            CHECK(rolled == within(0.12, now.distance));  // It is on the outside of the turn.
            CHECK(lone.body(lone.rover, "chassis")->acceleration.linear.y > 0);
            CHECK(now.powertrain->rpm > 700);
        }
    }
}

TEST_CASE("a rover that the cheap model does not suit is refused") {
    Yard yard;
    CHECK(says(yard.set_low_detail({}), "stale"));
    CHECK(says(yard.set_low_detail(yard.put(single_body(Box{}, 9))), "three wheels"));
    CHECK(says(yard.set_low_detail(yard.put(*trailer(), {.position = {0, 9}})), "three wheels"));
    RoverDef geared = rovers::viper(), castered = rovers::curiosity();
    geared.multibody.couplings.push_back(
        {"axle", {{geared.wheels[0].joint, 1}, {geared.wheels[1].joint, -1}}});
    CHECK(says(yard.set_low_detail(yard.put(geared, {.position = {0, 18}})), "coupling \"axle\""));
    const std::string swivel = std::exchange(castered.wheels[0].steering_joint, "");
    std::ranges::find(castered.multibody.joints, swivel, &JointDef::name)->motor.reset();
    const RoverId caster = yard.put(castered, {.position = {0, 27}});
    CHECK(says(yard.set_low_detail(caster), "swivels"));
    CHECK(yard.set_low_detail(caster, false));
}

}  // namespace collision_test
