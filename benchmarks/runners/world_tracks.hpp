#pragma once
#include <utility>

#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// The M113 on sand, in the cells that suit it. Takes `heading` [degrees].
class TrackedDrive final : public Simulation {
public:
    explicit TrackedDrive(Fields& settings)
        : world_(
              *sulco::World<float>::make({.terrain = {.soil = sulco::soils::lete_sand,
                                                      .cell = sulco::suitable_cell(sulco::rovers::m113())}})),
          rover_(*world_.add(sulco::rovers::m113(),
                             {.heading = sulco::degrees(settings.take("heading", 0.0))})) {
        reference::require(world_.drive(rover_, sulco::DriveCommand{.speed = 5}));
    }

    void step(double dt) override { flags_ |= world_.step(dt).flags; }

    void read(Fields& readings) override {
        reference::read_rover(*world_.telemetry(rover_), readings);
        reference::read_flags(std::exchange(flags_, {}), readings);
    }

private:
    sulco::World<float> world_;
    sulco::RoverId rover_;
    sulco::Flags flags_{};
};

}  // namespace bench
