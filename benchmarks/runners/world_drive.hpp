#pragma once
#include <algorithm>
#include <utility>
#include <vector>

#include "runners/heap.hpp"
#include "runners/scenes.hpp"
#include "runners/serve.hpp"
#include "sulco/core/thread_pool.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// Rovers side by side in sulco's `World`, or in several worlds that share their model. Takes `rovers`,
/// `worlds`, `workers`, `heading` [degrees], `collisions`, `parked`, `low_detail`, and `staged` to time each
/// stage.
class WorldDrive final : public Simulation {
public:
    WorldDrive(Scene scene, Fields& settings) : workers_(sulco::thread_pool(settings.take("workers", 1))) {
        const auto model = *sulco::RoverModel<float>::make(scene.rover);
        const sulco::WorldDef def{scene.terrain, workers_, true, settings.take("staged", false),
                                  settings.take("collisions", true)};
        if (settings.take("parked", false)) scene.command = {};

        const int rovers = settings.take("rovers", 1);
        const double heading = sulco::degrees(settings.take("heading", 0.0));
        const bool low_detail = settings.take("low_detail", false);
        for (int count = settings.take("worlds", 1); count > 0; --count) {
            sulco::World<float>& world = sites_.emplace_back(Site{*sulco::World<float>::make(def)}).world;
            for (int lane = 0; lane < rovers; ++lane) {
                const sulco::RoverId rover = *world.add(
                    model, {.position = scene.start(lane), .heading = heading, .settled = !low_detail});
                reference::require(world.set_low_detail(rover, low_detail));
                if (scene.starts_rolling) reference::require(world.set_rolling(rover, scene.command.speed));
                reference::require(world.drive(rover, scene.command));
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
        readings.set("rovers", world.rovers().size()).set("allocations", tally.allocations);
        readings.set("low_detail", std::ranges::count_if(world.rovers(), [&](sulco::RoverId rover) {
                         return world.telemetry(rover)->low_detail;
                     }));

        std::vector<sulco::TileKey> tiles;
        world.terrain().changed_tiles(0, tiles);
        readings.set("cells", tiles.size() * sulco::tile_cells).set("bytes", world.terrain().memory_used());
    }

private:
    /// Sums over a lap.
    struct Tally {
        sulco::Flags flags{};
        sulco::StageTimes times{};
        long solves = 0;
        std::size_t allocations = 0;  ///< In the steps that made no tile.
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
            if (world.terrain().memory_used() == bytes) tally.allocations += allocations() - allocated;
        }
    };

    sulco::ParallelFor workers_;
    std::vector<Site> sites_;
};

template <Scene (*SceneOf)(Fields&)>
std::unique_ptr<Simulation> drive_in(Fields& settings) {
    return std::make_unique<WorldDrive>(SceneOf(settings), settings);
}

}  // namespace bench
