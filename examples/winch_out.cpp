// A pickup hitches a trailer, sticks in a bog, and winches itself out to a tree.
#include <algorithm>
#include <cstdio>

#include "sulco/rover/presets.hpp"
#include "sulco/rover/trailer.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"

int main() {
    using namespace sulco;
    Soil bog = soils::mud;
    bog.thickness = 0.35;
    auto world =
        *World<float>::make({.terrain = {.soil = soils::dirt_road, .cell = 0.05, .other_soils = {bog}}});
    const Vec3 tree(30, 0, 0.6);
    if (!world.terrain().paint({{12, 0}, 6}, 1)) return 1;
    if (!world.add_obstacle({Capsule{0.3, 6}, {tree, rotation_by({degrees(90), 0, 0})}})) return 1;

    TrailerDef laden;
    laden.chassis.mass = 900;
    const RoverId truck = *world.add(rovers::pickup());
    const RoverId towed = *world.add(*trailer(laden), {.position = {-5.3, 0}});
    const auto now = [&] { return *world.telemetry(truck); };
    // Returns whether it came true within a minute.
    const auto run_until = [&](const auto& done) {
        for (int step = 0; step < 3600 && !done(); ++step) world.step(1.0 / 60);
        return done();
    };

    const Vec3 ball(-2.8, 0, 0.1);
    const LinkId hitch = *world.link({.rover = truck, .point = ball},
                                     {.rover = towed, .point = laden.coupler}, Hitch{.breaking_force = 6e4});
    if (!run_until(
            [&] { return glm::distance(world.reading(hitch)->from, world.reading(hitch)->to) < 1e-3; }))
        return 1;
    std::printf("%4.1f s: hitched\n", world.time());

    if (!world.drive(truck, {.speed = 2})) return 1;
    if (!run_until([&] { return now().position.x > 6 && now().outcome == Outcome::stuck; })) return 1;
    std::printf("%4.1f s: stuck at %.1f m, %.0f cm deep\n", world.time(), now().position.x,
                100 * now().wheels[0].sinkage);

    const Vec3 bumper(2.4, 0, 0.2);
    const LinkId winch =
        *world.link({.rover = truck, .point = bumper}, {.point = tree}, Winch{.breaking_force = 7e4});
    if (!world.drive(truck, {.mode = DriveMode::coast}) || !world.reel(winch, 0.5)) return 1;
    double most = 0;
    const bool is_out = run_until([&] {
        most = std::max(most, world.reading(winch)->tension);
        return world.telemetry(towed)->position.x > 18.5;
    });
    if (!is_out) return 1;
    std::printf("%4.1f s: out, after a pull of up to %.1f kN\n", world.time(), most / 1000);

    if (!world.unlink(winch) || !world.drive(truck, {.speed = 2, .curvature = 0.12})) return 1;
    if (!run_until([&] { return world.telemetry(towed)->position.y > 5; })) return 1;
    std::printf("%4.1f s: on its way, with the trailer\n", world.time());
}
