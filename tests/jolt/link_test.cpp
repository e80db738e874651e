#include "jolt/site.hpp"

#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <numbers>
#include <optional>

#include "sulco/rover/trailer.hpp"

namespace jolt_test {
namespace {

using Link = JoltLink<float>;
const JoltAttachment hook{.point = {0, 0, 10}};

JPH::BodyID hang_weight(Site& site, float mass) {
    return add_body(site, new JPH::SphereShape(0.2F), {{0, 0, 8}}, mass);
}

}  // namespace

TEST_CASE("two trucks that meet head-on at 20 m/s open no joint") {
    for (const RoverDef& def : {rovers::pickup(), rovers::viper()}) {
        for (const double offset : {0.0, 0.5}) {
            CAPTURE(def.name);
            CAPTURE(offset);
            Site site({.soil = soils::asphalt, .cell = 0.05});
            std::array trucks{site.add_rover(def, {.position = {-4, 0}}),
                              site.add_rover(def, {.position = {4, offset}, .heading = std::numbers::pi})};
            for (JoltRover<float>& truck : trucks) {
                REQUIRE(truck.drive({.mode = DriveMode::coast}));
                const JPH::Vec3 velocity = site.bodies().GetRotation(truck.chassis()) * JPH::Vec3(20, 0, 0);
                for (const JPH::BodyID body : truck.bodies()) site.bodies().SetLinearVelocity(body, velocity);
            }
            double widest = 0;
            for (int step = 0; step < 30; ++step) {
                site.run(dt);
                for (const JoltRover<float>& truck : trucks)
                    widest = std::max(widest, truck.telemetry()->joint_error);
            }
            CHECK(widest < 0.01);
            CHECK(glm::length(trucks[0].telemetry()->twist.linear) < 15);
            if (offset == 0) CHECK(trucks[0].telemetry()->position.x < trucks[1].telemetry()->position.x);
        }
    }
}

TEST_CASE("a rope stretches by Hooke's law, and lets a sleeping weight fall when it goes") {
    Site site;
    const JPH::BodyID weight = hang_weight(site, 100);
    std::optional<Link> rope = *Link::make(site.soil, {weight}, hook, Rope{.stiffness = 2e4});
    site.body(weight).SetAllowSleeping(false);
    site.run(4);
    site.body(weight).SetAllowSleeping(true);
    site.run(1);
    CHECK(8 - site.position(weight).z == within(0.002, 100 * gravity::earth / 2e4));
    CHECK(rope->reading()->force.z == within(0.002, 100 * gravity::earth));
    CHECK_FALSE(site.bodies().IsActive(weight));
    rope.reset();
    site.run(0.5);
    CHECK(site.position(weight).z < 7);
}

TEST_CASE("a link breaks at its breaking force, when an end is moved away, and when its body goes") {
    for (const float mass : {95.0F, 105.0F}) {
        Site site;
        const JPH::BodyID weight = hang_weight(site, mass);
        const Link hitch = *Link::make(site.soil, {weight, {0, 0, 2}}, hook, Hitch{100 * gravity::earth});
        site.run(0.3);
        CHECK(hitch.reading()->broken == (mass > 100));
    }
    Site site;
    const JPH::BodyID moved = hang_weight(site, 10), destroyed = site.add_crate();
    const Link first = *Link::make(site.soil, {moved}, hook, Rope{}),
               second = *Link::make(site.soil, hook, {destroyed}, Rope{});
    site.run(0.1);
    site.bodies().SetPosition(moved, {9, 0, 8}, JPH::EActivation::Activate);
    site.bodies().RemoveBody(destroyed);
    site.bodies().DestroyBody(destroyed);
    site.run(dt);
    CHECK(first.reading()->broken);
    CHECK(second.reading()->broken);
    CHECK(site.bodies().GetLinearVelocity(moved).Length() < 0.5);
    CHECK(refused(Link::make(site.soil, {destroyed}, hook, Rope{}), "stale"));
    CHECK(refused(Link::make(site.soil, hook, hook, Rope{}), "two bodies"));
    CHECK(refused(Link::make(site.soil, {moved}, hook, Hitch{}), "reach"));
}

TEST_CASE("a winch slows under load, rolls back with the system, and may outlive it") {
    std::optional<Link> winch;
    {
        Site site;
        const JPH::BodyID weight = hang_weight(site, 250);
        winch = *Link::make(site.soil, hook, {weight}, Winch{.pull = 1000 * gravity::earth});
        site.run(2);
        REQUIRE(winch->reel(0.4));
        site.run(1);
        CHECK(site.bodies().GetLinearVelocity(weight).GetZ() == within(0.01, 0.3));

        JPH::StateRecorderImpl saved;
        site.system().SaveState(saved);
        site.run(0.5);
        const Vec3 later = site.position(weight);
        REQUIRE(winch->reel(-1));
        site.run(0.5);
        REQUIRE(site.system().RestoreState(saved));
        site.run(0.5);
        CHECK(site.position(weight) == later);
    }
    CHECK(refused(winch->reading(), "destroyed"));
}

TEST_CASE("a truck picks a trailer up and tows it") {
    Site site({.soil = soils::dirt_road, .cell = 0.05});
    const TrailerDef def;
    JoltRover<float> truck = site.add_rover(rovers::pickup());
    const JoltRover<float> towed = site.add_rover(*trailer(def), {.position = {-5.4, 0}});
    const Link hitch =
        *Link::make(site.soil, {truck.chassis(), {-2.8, 0, 0.1}}, {towed.chassis(), def.coupler}, Hitch{3e4});
    site.run(2);
    REQUIRE(truck.drive({.speed = 2, .curvature = 0.05}));
    site.run(4);
    CHECK(towed.telemetry()->position.x > -2);
    CHECK(glm::distance(hitch.reading()->from, hitch.reading()->to) < 2e-3);
}

}  // namespace jolt_test
