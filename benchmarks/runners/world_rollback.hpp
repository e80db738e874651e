#pragma once
#include <algorithm>

#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// The reference rover after `driven` seconds. Each "step" is one of the things that rollback does.
class WorldRollback final : public Simulation {
public:
    explicit WorldRollback(Fields& settings)
        : world_(*sulco::World<float>::make({reference::terrain()})),
          saves_(settings.take("save", false)),
          copies_(settings.take("copy", false)),
          replayed_(settings.take("replay", 0)) {
        reference::require(
            world_.drive(*world_.add(reference::rover(settings)), reference::command(settings)));
        for (int frames = 60 * settings.take("driven", 10); frames > 0; --frames) world_.step(1.0 / 60);
        copy_ = snapshot_ = world_.save();
    }

    void step(double dt) override {
        if (saves_) world_.save(snapshot_);
        if (copies_) std::ranges::copy(snapshot_, copy_.begin());
        if (replayed_ > 0) reference::require(world_.load(snapshot_));
        for (int frame = 0; frame < replayed_; ++frame) world_.step(dt);
    }

    void read(Fields& readings) override { readings.set("bytes", copy_.size()); }

private:
    sulco::World<float> world_;
    bool saves_, copies_;
    int replayed_;  ///< Steps after a load.
    sulco::Bytes snapshot_, copy_;
};

}  // namespace bench
