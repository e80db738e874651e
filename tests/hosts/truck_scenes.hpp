#pragma once
#include <doctest/doctest.h>

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "sulco/rover/presets.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"

// Short drives on which every host must agree with `World`.
namespace truck_scenes {

using namespace sulco;

/// The truck is put down at the origin, settled and heading along x.
struct TruckScene {
    std::string name;
    TerrainDef terrain;
    RoverDef truck;
    CarCommand controls;
    std::optional<double> speed{};  ///< If given, its driver then takes over and holds this [m/s].
    double seconds = 5;
    bool sticks = false;
};

struct TruckRun {
    double speed = 0;  ///< The mean over the last second [m/s].
    bool stuck = false;
};

/// Rising along x.
inline TerrainDef ground(const Soil& soil, double slope_degrees = 0) {
    return {.soil = soil, .cell = 0.05, .surface = Plane{.slope = {std::tan(degrees(slope_degrees)), 0}}};
}

inline TruckScene full_throttle(const std::string& name, const Soil& soil, double seconds = 5) {
    return {"full throttle on " + name, ground(soil), rovers::pickup(), {.throttle = 1}, {}, seconds};
}

inline TruckScene dirt_climb() {
    return {"22 degrees of dirt",
            ground(soils::dirt_road, 22),
            rovers::pickup(),
            {.throttle = 0.5, .gear = 1, .low_range = true, .locks = Locks::centre}};
}

/// Up a road, with the left wheels in the mud beside it.
inline TruckScene one_side_in_mud(Locks locks) {
    TerrainDef terrain = ground(soils::asphalt, 15);
    terrain.other_soils = {soils::mud};
    terrain.soil_layout = SoilFunction([](Vec2 point) { return SoilIndex(point.y > 0.5 ? 1 : 0); });
    const bool is_open = locks == Locks::none;
    return {is_open ? "one side in mud, open" : "one side in mud, locked",
            terrain,
            rovers::pickup(),
            {.low_range = true, .locks = locks},
            1,
            5,
            is_open};
}

inline constexpr double road_pressure = 240e3, sand_pressure = 50e3;  // [Pa]

inline TruckScene dune(double inflation) {
    return {"a dune at " + std::to_string(std::lround(inflation / 1e3)) + " kPa",
            ground(soils::dry_sand, 15),
            with_inflation(rovers::pickup(), inflation),
            {.low_range = true, .locks = Locks::all},
            1,
            5,
            inflation == road_pressure};
}

inline TruckScene hmmwv_in_a_bend() {
    return {"the HMMWV in a bend on dirt",
            ground(soils::dirt_road),
            rovers::hmmwv(),
            {.throttle = 0.4, .steer = 0.2}};
}

inline std::vector<TruckScene> all() {
    return {full_throttle("asphalt", soils::asphalt),
            dirt_climb(),
            hmmwv_in_a_bend(),
            one_side_in_mud(Locks::none),
            one_side_in_mud(Locks::all),
            dune(road_pressure),
            dune(sand_pressure)};
}

/// @param drive Takes either kind of command, and returns a `Result`.
/// @param step Advances by `dt`, and returns the truck's telemetry.
TruckRun run(const TruckScene& scene, double dt, const auto& drive, const auto& step) {
    REQUIRE(drive(scene.controls));
    if (scene.speed) REQUIRE(drive(DriveCommand{.speed = *scene.speed}));
    const long averaged = std::lround(1 / dt);
    TruckRun result;
    for (long left = std::lround(scene.seconds / dt); left > 0; --left) {
        const Telemetry now = step();
        if (left <= averaged) result.speed += now.speed / static_cast<double>(averaged);
        result.stuck = now.outcome == Outcome::stuck;
    }
    return result;
}

inline TruckRun run_in_world(const TruckScene& scene, double dt = 1.0 / 60) {
    World<float> world = *World<float>::make({.terrain = scene.terrain});
    const RoverId truck = *world.add(scene.truck);
    const auto drive = [&](const auto& command) { return world.drive(truck, command); };
    return run(scene, dt, drive, [&] {
        REQUIRE(!world.step(dt).flags.has(Flag::not_finite));
        return *world.telemetry(truck);
    });
}

}  // namespace truck_scenes
