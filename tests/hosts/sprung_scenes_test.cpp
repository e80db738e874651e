#include <doctest/doctest.h>

#include "hosts/sprung_host.hpp"
#include "hosts/truck_checks.hpp"

namespace sprung_scenes_test {
namespace {

using namespace truck_scenes;

SprungHost<> settled(const TruckScene& scene, double dt) {
    SprungHost host(scene.terrain, scene.truck, {});
    host.body.pose = *host.wheels.put_down();
    host.dt = dt;
    return host;
}

}  // namespace

TEST_CASE("trucks on sprung wheels go as fast as in a World, and stick where they do") {
    for (const TruckScene& scene : all()) {
        for (const double rate : {50.0, 60.0}) {
            CAPTURE(rate);
            SprungHost host = settled(scene, 1 / rate);
            check_against_world(scene, run_rover(scene, host.wheels, host.dt, [&] { host.run(host.dt); }));
            CHECK_FALSE(host.flags.has(Flag::not_finite));
        }
    }
}

TEST_CASE("a truck on sprung wheels is let down under way as in a World, and parks on a slope") {
    SprungHost on_sand = settled(letting_down(), 1.0 / 60), on_slope = settled(dirt_climb(), 1.0 / 60);
    check_letting_down(on_sand.wheels, on_sand.dt, [&] { on_sand.run(on_sand.dt); });
    check_parked(on_slope.wheels, on_slope.dt, [&] { on_slope.run(on_slope.dt); });
}

}  // namespace sprung_scenes_test
