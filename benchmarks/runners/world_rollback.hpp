#pragma once
#include <vector>

#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// The reference rover after `driven` seconds. Each "step" is a plain one, a `save`, or a frame of a game
/// that rolls back and takes `replay` steps, to end one further on.
class WorldRollback final : public Simulation {
public:
    explicit WorldRollback(Fields& settings)
        : world_(*sulco::World<float>::make({reference::terrain()})),
          saves_(settings.take("save", false)),
          checkpoints_(static_cast<std::size_t>(settings.take("replay", 0))) {
        reference::require(
            world_.drive(*world_.add(reference::rover(settings)), reference::command(settings)));
        for (int frames = 60 * settings.take("driven", 10); frames > 0; --frames) world_.step(1.0 / 60);
        if (saves_) world_.save(snapshot_);
        replay(1.0 / 60);
    }

    void step(double dt) override {
        if (saves_) return world_.save(snapshot_);
        if (checkpoints_.empty()) return static_cast<void>(world_.step(dt));
        reference::require(world_.roll_back(checkpoints_.front()));
        replay(dt);
    }

    void read(Fields& readings) override { readings.set("bytes", snapshot_.size()); }

private:
    void replay(double dt) {
        for (sulco::CheckpointId& checkpoint : checkpoints_) {
            world_.step(dt);
            checkpoint = world_.checkpoint();
        }
    }

    sulco::World<float> world_;
    bool saves_;
    std::vector<sulco::CheckpointId> checkpoints_;
    sulco::Bytes snapshot_;
};

}  // namespace bench
