#include <algorithm>
#include <vector>

#include "sulco/core/thread_pool.hpp"
#include "world/trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

/// The poses of a scene's shoes, in the order of their items.
std::vector<Pose> shoes_in(const Scene& scene, std::string_view track) {
    std::vector<Pose> shoes;
    scene.walk([&](const Item& item) {
        if (item.name.starts_with(std::string(track) + "_shoe_")) shoes.push_back(*item.handle.pose());
    });
    return shoes;
}

double distance_to_loop(const std::vector<Vec3>& loop, const Vec3& point) {
    double nearest = 1e9;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec3 piece = loop[(i + 1) % loop.size()] - loop[i];
        const double share = std::clamp(glm::dot(point - loop[i], piece) / glm::dot(piece, piece), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(loop[i] + piece * share, point));
    }
    return nearest;
}

}  // namespace

TEST_CASE_TEMPLATE("a built vehicle stands on two tracks, and drives at its belts' speed", Real, float,
                   double) {
    Trial<Real> trial(*tracked_chassis(), {.soil = soils::lete_sand}, {.heading = 0.4});
    trial.run(1);
    const Telemetry parked = trial.now();
    REQUIRE(parked.wheels.size() == 2);
    CHECK(parked.mass == within(1e-6, 100 + 2 * (6 + 2 + 2 + 4 * 3)));
    CHECK(parked.wheels[0].name == "left_track");
    for (const WheelTelemetry& track : parked.wheels)
        CHECK(track.load == within(0.01, parked.mass * gravity::earth / 2));

    trial.drive({.speed = 1});
    trial.run(1);
    CHECK(trial.run(1).speed == within(0.02, 1));
    CHECK(trial.now().wheels[1].belt.travel == within(0.01, 2));
    CHECK(!trial.flags.any());
}

TEST_CASE("a belt's path is the loop around its wheels, and the scene's shoes run along it") {
    // Equal wheels in a row: two half circles and two straight runs.
    const RoverDef rover = *tracked_chassis({.sprocket = {.x = -0.6, .radius = 0.11},
                                             .idler = {.x = 0.6, .radius = 0.11},
                                             .road_wheels = {.travel = 0}});
    Trial<> trial(rover, {.soil = soils::rock}, {.heading = 1});
    trial.drive({.speed = 0.5});
    trial.run(1);
    const Telemetry now = trial.now();
    const BeltPath& path = now.wheels[0].belt;
    double length = 0;
    for (std::size_t i = 0; i < path.points.size(); ++i)
        length += glm::distance(path.points[i], path.points[(i + 1) % path.points.size()]);
    CHECK(length == within(2e-3, 2 * 1.2 + 2 * std::numbers::pi * 0.11));
    CHECK(glm::distance(path.points.front(), now.pose * Vec3(0.6, 0.4, -0.11)) < 1e-5);
    CHECK(glm::distance(path.across, now.pose.rotation * Vec3(0, 1, 0)) < 1e-5);

    // Shoes on the ground stand still, and those on top go twice as fast as the vehicle.
    const std::vector<Pose> before = shoes_in(trial.world.scene(), "left_track");
    REQUIRE(before.size() == 45);  // The loop's length over a tenth of the sprocket's rim.
    trial.run(0.3);
    const std::vector<Pose> after = shoes_in(trial.world.scene(), "left_track");
    int standing = 0, returning = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(distance_to_loop(path.points, before[i].position) < 2e-3);
        const double moved = glm::distance(before[i].position, after[i].position);
        const double upright = (before[i].rotation * Vec3(0, 0, 1)).z + (after[i].rotation * Vec3(0, 0, 1)).z;
        standing += upright > 1.999 && moved < 2e-3;
        returning += upright < -1.999 && moved == within(0.01, 0.3);
    }
    CHECK(standing >= 14);  // 1.05 m of each run
    CHECK(returning >= 14);
}

TEST_CASE("tracked vehicles give one hash on any number of workers, and across a snapshot") {
    const auto make = [](int workers) {
        auto world = *World<float>::make(
            {.terrain = {.soil = soils::dry_sand, .cell = 0.05}, .parallel_for = thread_pool(workers)});
        for (const double y : {0.0, 6.0}) REQUIRE(world.add(rovers::m113(), {.position = {0, y}}));
        return world;
    };
    const auto run = [](World<float>& world, int steps) {
        for (int i = 0; i < steps; ++i) world.step(frame);
    };
    World<float> alone = make(1), shared = make(3), loaded = make(1);
    for (World<float>* world : {&alone, &shared}) {
        REQUIRE(world->drive(world->rovers().front(), DriveCommand{.speed = 3, .curvature = 0.1}));
        run(*world, 60);
    }
    REQUIRE(loaded.load(alone.save()));
    for (World<float>* world : {&alone, &shared, &loaded}) run(*world, 30);
    CHECK(shared.state_hash() == alone.state_hash());
    CHECK(loaded.state_hash() == alone.state_hash());
}

TEST_CASE("a tracked vehicle that lands on its side or its back comes to rest") {
    for (const double roll : {40.0, 85.0, 180.0}) {
        CAPTURE(roll);
        Trial<> trial(*tracked_chassis(), {.soil = soils::lete_sand});
        REQUIRE(trial.world.teleport(trial.rover, {{0, 0, 0.8}, rotation_by({degrees(roll), 0, 0})}));
        trial.run(4);
        CHECK(!trial.flags.has(Flag::not_finite));
        CHECK(glm::length(trial.now().twist.linear) < 0.01);
        CHECK(trial.now().position.z > 0);
        CHECK(trial.now().position.z < 0.55);
    }
}
