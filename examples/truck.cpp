// The pickup sticks on a dune at road pressure. Its tyres are let down, and it climbs out.
#include <cmath>
#include <cstdio>
#include <string>

#include "sulco/rover/presets.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"

int main() {
    const sulco::Plane dune{.slope = {std::tan(sulco::degrees(15)), 0}};
    auto world = *sulco::World<float>::make(
        {.terrain = {.soil = sulco::soils::dry_sand, .cell = 0.05, .surface = dune}});
    const sulco::RoverId truck = *world.add(sulco::rovers::pickup());

    const auto drive_for = [&](int seconds) {
        for (int step = 0; step < 60 * seconds; ++step) world.step(1.0 / 60);
        const sulco::Telemetry now = *world.telemetry(truck);
        std::printf("%4.1f m up, %4.1f m/s, gear %d, %4.0f rpm, slip %.2f: %s\n", now.position.x, now.speed,
                    now.powertrain->gear, now.powertrain->rpm, now.wheels[0].slip,
                    std::string(name_of(now.outcome)).c_str());
        return now.outcome;
    };

    // A game would send this in every frame, from its keys or its pad.
    if (!world.drive(truck, {.throttle = 0.4, .steer = 0, .low_range = true, .locks = sulco::Locks::all}))
        return 1;
    if (drive_for(2) != sulco::Outcome::stuck) return 1;

    // Or the truck's own driver works the pedals. It keeps the low range and the locks.
    if (!world.inflate(truck, 50e3) || !world.drive(truck, {.speed = 1, .curvature = 0})) return 1;
    return drive_for(10) == sulco::Outcome::moving ? 0 : 1;
}
