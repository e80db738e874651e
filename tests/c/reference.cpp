// What the programs in C and C# must agree with, in C++.
//     c_reference drive     prints the line of examples/c/drive.c
//     c_reference sprung    prints where a pickup on sprung wheels gets to: x, y, z, heading and speed
#include <cinttypes>
#include <cstdio>
#include <string_view>

#include "hosts/euler_host.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/terrain/sprung_wheels.hpp"
#include "sulco/world/world.hpp"

namespace {

using namespace sulco;

bool drive() {
    auto world = *World<float>::make({.terrain = {.cell = 0.04}});
    const RoverId truck = *world.add(rovers::pickup());
    if (!world.inflate(truck, 80e3) ||
        !world.drive(truck, {.throttle = 0.6, .steer = 0.3, .locks = Locks::centre}))
        return false;
    for (int step = 0; step < 300; ++step) world.step(1.0 / 60);
    std::printf("%.1f m in 5 s, state %016" PRIx64 "\n", world.telemetry(truck)->distance,
                world.state_hash());
    return true;
}

bool sprung() {
    auto terrain = *Terrain<float>::make({.cell = 0.04});
    auto wheels = *SprungWheels<float>::of(terrain, rovers::pickup());
    HostBody body = *chassis_of(rovers::pickup());
    body.pose.position.z += 0.4;
    if (!wheels.inflate(80e3) || !wheels.drive({.throttle = 0.6, .steer = -0.3, .locks = Locks::centre}))
        return false;
    for (int step = 0; step < 250; ++step) {
        const ChassisWrench wrench = wheels.step(body, 0.02);
        euler_step(body, wrench.force + body.mass * terrain.gravity(), wrench.torque, 0.02);
        terrain.commit(0.02);
    }
    const Vec3 at = body.pose.position, ahead = body.pose.rotation * Vec3(1, 0, 0);
    std::printf("%f %f %f %f %f\n", at.x, at.y, at.z, std::atan2(ahead.y, ahead.x),
                glm::length(body.twist.linear));
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    return argc == 2 && (std::string_view(argv[1]) == "sprung" ? sprung() : drive()) ? 0 : 1;
}
