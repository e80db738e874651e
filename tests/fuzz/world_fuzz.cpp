#include "sulco/world/detail/snapshot.hpp"
#include "sulco/world/world.hpp"

#include "snapshots.hpp"
#include "sulco/rover/builders.hpp"
#include "sulco/rover/single_body.hpp"
#include "sulco/soil/presets.hpp"

using namespace sulco;

namespace {

/// A rover with loops, springs and steering, half on a slab, and a crate on a winch that lies on it. The
/// cells are so coarse that most of the snapshot is not terrain.
struct Drive {
    World<float> world = *World<float>::make({.terrain = {.soil = soils::dry_sand, .cell = 0.15}});
    RoverId rover = *world.add(*double_wishbone({}), {.position = {1.2, 1.2}});
    Bytes snapshot;

    Drive() {
        expect(static_cast<bool>(world.add_obstacle({Box{{1, 3, 0.2}}, {{1.9, 1.2, -0.1}}})), "an obstacle");
        const RoverId crate =
            *world.add(single_body(Box{Vec3(0.3)}, 9), {.position = {1.2, 1.2}, .drop = 0.6});
        expect(static_cast<bool>(world.link({crate}, {.point = {0, 0, 3}}, Winch{.length = 4})), "a link");
        expect(static_cast<bool>(world.drive(rover, {.speed = 0.5, .curvature = 0.2})), "a command");
        for (int step = 0; step < 5; ++step) world.step(1.0 / 60);
        snapshot = world.save();
    }
};

}  // namespace

void fuzz(std::span<const std::byte> input) {
    static Drive drive;
    if (!loads_edited(drive.world, detail::world_snapshot, drive.snapshot, input)) return;
    drive.world.step(1.0 / 60);
    expect(detail::is_finite(drive.world.telemetry(drive.rover)->position), "a finite position after a load");
}
