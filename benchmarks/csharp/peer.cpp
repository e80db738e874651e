// The steps of Race.cs, in C++.
#include <optional>

#include "hosts/euler_host.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/terrain/sprung_wheels.hpp"
#include "sulco/world/world.hpp"

namespace {

using namespace sulco;

constexpr double dt = 0.02;
constexpr CarCommand pedals{.throttle = 0.6, .steer = -0.3, .locks = Locks::centre};

struct InWorld {
    World<float> world = *World<float>::make({.terrain = {.cell = 0.04}});
    RoverId truck = *world.add(rovers::pickup());
    Telemetry telemetry{};

    double step() {
        if (!world.drive(truck, pedals)) return 0;
        world.step(dt);
        return world.telemetry(truck, telemetry) ? telemetry.wheels[0].spin : 0;
    }
};

struct OnHost {
    OnHost() { body.pose.position.z += 0.4; }

    Terrain<float> terrain = *Terrain<float>::make({.cell = 0.04});
    SprungWheels<float> wheels = *SprungWheels<float>::of(terrain, rovers::pickup());
    HostBody body = *chassis_of(rovers::pickup());

    double step() {
        if (!wheels.drive(pedals)) return 0;
        const ChassisWrench wrench = wheels.step(body, dt);
        terrain.commit(dt);
        euler_step(body, wrench.force + body.mass * terrain.gravity(), wrench.torque, dt);
        double height = 0;
        for (std::size_t wheel = 0; wheel < 4; ++wheel) height += wheels.wheel(wheel).pose.position.z;
        return height;
    }
};

std::optional<InWorld> in_world;
std::optional<OnHost> on_host;

}  // namespace

extern "C" void peer_start() {
    in_world.emplace();
    on_host.emplace();
}

extern "C" void peer_run(int sprung, int steps) {
    while (steps-- > 0) sprung != 0 ? on_host->step() : in_world->step();
}
