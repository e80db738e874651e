#pragma once
#include <string>
#include <utility>

#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/world/world.hpp"

namespace bench {

/// A preset whose driver holds a speed, in the cells that suit it. Takes `rover`, `soil`, `speed` [m/s] and
/// `heading` [degrees].
class Cruise final : public Simulation {
public:
    explicit Cruise(Fields& settings)
        : Cruise(settings, *sulco::rovers::named(settings.take<std::string>("rover", "pickup"))) {}

    void step(double dt) override { flags_ |= world_.step(dt).flags; }

    void read(Fields& readings) override {
        reference::read_rover(*world_.telemetry(rover_), readings);
        reference::read_flags(std::exchange(flags_, {}), readings);
    }

private:
    Cruise(Fields& settings, const sulco::RoverDef& def)
        : world_(*sulco::World<float>::make(
              {.terrain = {.soil = *sulco::soils::named(settings.take<std::string>("soil", "dirt_road")),
                           .cell = sulco::suitable_cell(def)}})),
          rover_(*world_.add(def, {.heading = sulco::degrees(settings.take("heading", 0.0))})) {
        reference::require(world_.drive(rover_, sulco::DriveCommand{.speed = settings.take("speed", 10.0)}));
    }

    sulco::World<float> world_;
    sulco::RoverId rover_;
    sulco::Flags flags_{};
};

}  // namespace bench
