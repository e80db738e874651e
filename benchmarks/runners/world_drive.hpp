#pragma once
#include <cmath>
#include <utility>
#include <vector>

#include "runners/heap.hpp"
#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/core/thread_pool.hpp"
#include "sulco/io/meshes.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// Gentle swells. Maps of any size have the same heights where they overlap.
inline sulco::HeightMap rolling_map(double size) {
    constexpr double spacing = 2.5;  // [m]
    const int half = static_cast<int>(size / spacing / 2);
    std::vector<double> swell;
    for (int i = -half; i <= half; ++i) swell.push_back(0.05 * std::sin(i));

    sulco::HeightMap map{2 * half + 1, 2 * half + 1, sulco::Vec2(2 * half * spacing)};
    map.heights.reserve(swell.size() * swell.size());
    for (const double along_y : swell) {
        for (const double along_x : swell) map.heights.push_back(along_x + along_y);
    }
    return map;
}

/// Chrono turns the mesh around for the left side.
inline void fit_chronos_wheels(sulco::RoverDef& rover) {
    const sulco::Mesh right = *sulco::read_mesh(BENCH_CHRONO_DATA "/robot/viper/col/viper_wheel.obj");
    sulco::Mesh left = right;
    for (sulco::Vec3& vertex : left.vertices) vertex *= sulco::Vec3(-1, -1, 1);
    for (sulco::WheelDef& wheel : rover.wheels) {
        wheel.mesh = wheel.joint.find("left") == std::string::npos ? right : left;
    }
}

/// Rovers side by side in sulco's `World`, or in several worlds that share their model.
class WorldDrive final : public Simulation {
public:
    explicit WorldDrive(Fields& settings)
        : workers_(sulco::thread_pool(settings.take("workers", 1))), hashed_(settings.take("hashed", false)) {
        sulco::RoverDef rover = reference::rover(settings);
        if (settings.take("mesh", false)) fit_chronos_wheels(rover);
        const auto model = *sulco::RoverModel<float>::make(std::move(rover));
        const sulco::WorldDef def{ground(settings), workers_, true, settings.take("staged", false),
                                  settings.take("collisions", true)};
        sulco::DriveCommand command = reference::command(settings);
        if (settings.take("parked", false)) command = {};

        const int rovers = settings.take("rovers", 1);
        for (int count = settings.take("worlds", 1); count > 0; --count) {
            sulco::World<float>& world = sites_.emplace_back(Site{*sulco::World<float>::make(def)}).world;
            for (int lane = 0; lane < rovers; ++lane) {
                reference::require(world.drive(*world.add(model, {start(lane, command)}), command));
            }
        }
    }

    void step(double dt) override {
        const auto step_sites = [this, dt](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) sites_[i].step(dt);
        };
        if (workers_) return workers_(sites_.size(), step_sites);
        step_sites(0, sites_.size());
    }

    /// Of the first rover of the first world.
    void read(Fields& readings) override {
        const sulco::World<float>& world = sites_.at(0).world;
        const Tally tally = std::exchange(sites_[0].tally, {});
        reference::read_rover(*world.telemetry(world.rovers().at(0)), readings);
        reference::read_flags(tally.flags, readings);
        readings.set("contact", tally.times.contact).set("solve", tally.times.solve);
        readings.set("commit", tally.times.commit)
            .set("other", tally.times.other)
            .set("solves", tally.solves);
        readings.set("steps_without_tile", tally.steps_without_tile).set("allocations", tally.allocations);

        std::vector<sulco::TileKey> tiles;
        world.terrain().changed_tiles(0, tiles);
        readings.set("cells", tiles.size() * sulco::tile_cells).set("bytes", world.terrain().memory_used());
        readings.set("resident", peak_resident_bytes());
        if (hashed_) readings.set("hash", world.state_hash());
    }

private:
    /// Sums over a lap.
    struct Tally {
        sulco::Flags flags{};
        sulco::StageTimes times{};
        long solves = 0;
        long steps_without_tile = 0;
        std::size_t allocations = 0;  ///< In those steps.
    };

    struct Site {
        sulco::World<float> world;
        Tally tally{};

        void step(double dt) {
            const std::size_t bytes = world.terrain().memory_used();
            const std::size_t allocated = allocations();
            const sulco::StepReport report = world.step(dt);
            tally.flags |= report.flags;
            tally.solves += report.solves;
            tally.times = {tally.times.contact + report.times.contact, tally.times.solve + report.times.solve,
                           tally.times.commit + report.times.commit, tally.times.other + report.times.other};
            if (world.terrain().memory_used() != bytes) return;
            ++tally.steps_without_tile;
            tally.allocations += allocations() - allocated;
        }
    };

    /// Takes `slope` [degrees], `map` [m] and `classical`.
    static sulco::TerrainDef ground(Fields& settings) {
        sulco::TerrainDef def = reference::terrain();
        def.classical = settings.take("classical", false);
        def.surface = sulco::Plane{.slope = {std::tan(sulco::degrees(settings.take("slope", 0.0))), 0}};
        if (const double size = settings.take("map", 0.0); size > 0) def.surface = rolling_map(size);
        return def;
    }

    /// Lanes are staggered, so that their rovers do not all reach new tiles in the same step. A circle is
    /// centred on the origin.
    static sulco::Vec2 start(int lane, const sulco::DriveCommand& command) {
        const double radius = command.curvature == 0 ? 0 : 1 / command.curvature;
        return {std::fmod(lane * std::numbers::phi, 1), lane * 2.53 - radius};
    }

    sulco::ParallelFor workers_;
    bool hashed_;
    std::vector<Site> sites_;
};

}  // namespace bench
