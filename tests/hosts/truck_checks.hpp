#pragma once
#include "approx.hpp"
#include "hosts/truck_scenes.hpp"
#include "sulco/rover/trucks.hpp"

namespace truck_scenes {

/// Whether a host's run agrees with `World`'s on sticking, and within 10% in speed.
inline void check_against_world(const TruckScene& scene, const TruckRun& in_host) {
    const TruckRun in_world = run_in_world(scene);
    INFO(scene.name, ": ", in_host.speed, " m/s against ", in_world.speed);
    CHECK(in_host.stuck == in_world.stuck);
    if (!in_world.stuck) CHECK(in_host.speed == within(0.1, in_world.speed));
}

/// Drives a truck of any host that has `drive` and `telemetry` through a scene.
/// @param advance Steps the host by `dt`.
TruckRun run_rover(const TruckScene& scene, auto& truck, double dt, const auto& advance) {
    const auto drive = [&](const auto& command) { return truck.drive(command); };
    return run(scene, dt, drive, [&] {
        advance();
        return *truck.telemetry();
    });
}

/// Level sand, on which the pickup is let down after a second.
inline TruckScene letting_down() {
    return {"letting down",
            ground(soils::dry_sand),
            rovers::pickup(),
            {.low_range = true, .locks = Locks::all},
            2,
            1};
}

/// @param advance Steps the host by `dt`.
void check_letting_down(auto& truck, double dt, const auto& advance) {
    const TruckScene scene = letting_down();
    World<float> world = *World<float>::make({.terrain = scene.terrain});
    const RoverId twin = *world.add(scene.truck);
    REQUIRE(world.drive(twin, scene.controls));
    REQUIRE(world.drive(twin, DriveCommand{.speed = *scene.speed}));
    for (int step = 1; step <= 240; ++step) {
        world.step(1.0 / 60);
        if (step == 60) REQUIRE(world.inflate(twin, sand_pressure));
    }

    run_rover(scene, truck, dt, advance);
    const WheelTelemetry hard = truck.telemetry()->wheels[0];
    CHECK(!truck.inflate(sand_pressure, 4));
    REQUIRE(truck.inflate(sand_pressure));
    for (long step = std::lround(3 / dt); step > 0; --step) advance();
    const WheelTelemetry soft = truck.telemetry()->wheels[0], expected = world.telemetry(twin)->wheels[0];
    CHECK(soft.deflection > 2 * hard.deflection);
    CHECK(soft.deflection == within(0.1, expected.deflection));
    CHECK(soft.sinkage == within(0.1, expected.sinkage));
    CHECK(truck.telemetry()->energy == within(0.1, world.telemetry(twin)->energy));
}

/// A truck on struts and anti-roll bars, parked across a slope.
inline TruckScene across_a_slope() {
    const SuspensionDef struts{.anti_roll = 4e4};
    TruckDef def;
    for (TruckAxleDef& axle : def.axles) axle.suspension = struts;
    TerrainDef terrain = ground(soils::asphalt);
    terrain.surface = Plane{.slope = {0, 0.3}};
    return {"across a slope", terrain, *truck(def), {.brake = 1}, {}, 3};
}

/// @param advance Steps the host by `dt`.
void check_lean(auto& truck, double dt, const auto& advance) {
    const TruckScene scene = across_a_slope();
    World<float> world = *World<float>::make({.terrain = scene.terrain});
    const RoverId twin = *world.add(scene.truck);
    world.step(scene.seconds);
    run_rover(scene, truck, dt, advance);
    const auto travel = [](const auto& joint_of) {
        return joint_of("front_left_suspension")->position - joint_of("front_right_suspension")->position;
    };
    const double expected = travel([&](const char* name) { return world.joint(twin, name); });
    CHECK(expected < -0.01);
    CHECK(travel([&](const char* name) { return truck.joint(name); }) == within(0.05, expected));
}

/// A truck starts braked, and does not creep down a slope.
void check_parked(auto& truck, double dt, const auto& advance) {
    for (long step = std::lround(2 / dt); step > 0; --step) advance();
    const Vec3 parked = truck.telemetry()->position;
    for (long step = std::lround(2 / dt); step > 0; --step) advance();
    CHECK(glm::distance(truck.telemetry()->position, parked) < 1e-3);
    CHECK(glm::length(Vec2(parked)) < 0.1);
}

}  // namespace truck_scenes
