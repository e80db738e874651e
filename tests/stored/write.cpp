// Saves a snapshot of each kind into the folder that it is given. Run it once for a new format version, just
// before its release: cmake --build build/release --target store_snapshots
#include <cstdio>
#include <cstdlib>
#include <string>

#include "hosts/euler_host.hpp"
#include "stored/scenes.hpp"
#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/io/files.hpp"

namespace {

using namespace sulco;

constexpr double frame = 1.0 / 60;

template <class Value>
void must(const Result<Value>& result) {
    if (result) return;
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(EXIT_FAILURE);
}

void store(const std::filesystem::path& folder, const std::string& kind, const Bytes& snapshot) {
    const auto version = detail::ByteReader(std::span(snapshot).subspan(16)).read<std::uint32_t>();
    must(write_file(folder / (kind + "_" + std::to_string(version) + ".sulco"), snapshot));
}

void store_world(const std::filesystem::path& folder) {
    auto [world, slab, truck, towed, carrier, crate] = stored::Yard();
    must(world.terrain().wet({.centre = {0, -4}, .radius = 0.5}, 0.6));
    must(world.link({truck, "", {-2.7, 0, 0.1}}, {towed, "", TrailerDef().coupler}, Hitch{}));
    must(world.inflate(truck, 120e3));
    must(world.drive(truck, CarCommand{.low_range = true}));
    for (const RoverId rover : {truck, carrier}) must(world.drive(rover, DriveCommand{.speed = 1}));
    for (int step = 0; step < 180; ++step) world.step(frame);
    store(folder, "world", world.save());
}

void store_sprung_truck(const std::filesystem::path& folder) {
    auto [terrain, wheels] = stored::SprungTruck();
    HostBody chassis = *chassis_of(rovers::pickup());
    chassis.pose = *wheels.put_down();
    must(terrain.wet({.centre = {0, -4}, .radius = 0.5}, 0.6));
    must(wheels.inflate(120e3));
    must(wheels.drive(CarCommand{.low_range = true}));
    must(wheels.drive(DriveCommand{.speed = 1}));
    for (int step = 0; step < 180; ++step) {
        const ChassisWrench wrench = wheels.step(chassis, frame);
        euler_step(chassis, wrench.force + chassis.mass * terrain.gravity(), wrench.torque, frame);
        terrain.commit(frame);
    }
    store(folder, "terrain", terrain.save());
    store(folder, "wheelset", wheels.save());
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return EXIT_FAILURE;
    store_world(argv[1]);
    store_sprung_truck(argv[1]);
}
