// Prints the state hashes of one scene, in float and in double. They must be the same on every platform.
#include <cinttypes>
#include <cstdio>

#include "sulco/rover/presets.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"

namespace {

using namespace sulco;

/// A pickup swerves over a rock and a wet patch into an M113, while a rover drives by. Returns 0 if the two
/// never touch.
template <Scalar Real>
std::uint64_t scene_hash() {
    auto world = *World<Real>::make(
        {.terrain = {.soil = soils::lete_sand, .cell = 0.05, .surface = Plane{.slope = {0.02, -0.03}}}});
    const RoverId truck = *world.add(rovers::pickup(), {.position = {-9, 0}, .heading = 0.05});
    const RoverId carrier = *world.add(rovers::m113(), {.position = {4, 0.5}, .heading = 3});
    const RoverId rover = *world.add(rovers::viper(), {.position = {0, 8}, .heading = 1});
    const bool is_set = world.terrain().stamp(Rock{.centre = {-5, 0.9}, .radius = 0.4, .height = 0.12}) &&
                        world.terrain().wet({.centre = {-3, 0}, .radius = 1.5}, 0.6) &&
                        world.set_rolling(truck, 5) && world.inflate(truck, 120e3) &&
                        world.drive(truck, CarCommand{.throttle = 0.6, .steer = 0.05}) &&
                        world.drive(carrier, {.speed = 2, .curvature = 0.02}) &&
                        world.drive(rover, {.speed = 0.5, .curvature = 0.3});
    bool collided = false;
    for (int step = 0; step < 150 && is_set; ++step)
        collided = world.step(1.0 / 60).collisions > 0 || collided;
    return collided ? world.state_hash() : 0;
}

}  // namespace

int main() {
    const std::uint64_t in_float = scene_hash<float>(), in_double = scene_hash<double>();
    std::printf("float %016" PRIx64 ", double %016" PRIx64 "\n", in_float, in_double);
    return in_float == 0 || in_double == 0 ? 1 : 0;
}
