#include "sulco/terrain/terrain.hpp"

#include "snapshots.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/terrain/detail/snapshot/terrain_writer.hpp"

using namespace sulco;

namespace {

/// A wheel in its rut, beside a painted patch.
struct Scene {
    Terrain<float> terrain = *Terrain<float>::make({.soil = soils::dry_sand, .cell = 0.05});
    ShapeId wheel = *terrain.add(Wheel{});
    Bytes snapshot;

    Scene() {
        expect(static_cast<bool>(terrain.paint({{0.7, 0.7}, 0.05}, rock_index)), "a patch of rock");
        for (int step = 0; step < 5; ++step) roll(step);
        snapshot = terrain.save();
    }

    Contact roll(int step) {
        const Contact contact =
            terrain.move(wheel, {{0.35 + 0.01 * step, 0.4, 0.22}}, {{0.5, 0, 0}, {0, 3, 0}}, 0.02);
        terrain.commit(0.02);
        return contact;
    }
};

}  // namespace

void fuzz(std::span<const std::byte> input) {
    static Scene scene;
    if (!loads_edited(scene.terrain, detail::terrain_snapshot, scene.snapshot, input)) return;
    for (int step = 5; step < 7; ++step)
        expect(detail::is_finite(scene.roll(step).force), "a finite force after a load");
}
