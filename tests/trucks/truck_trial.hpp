#pragma once
#include "hosts/truck_scenes.hpp"
#include "world/trial.hpp"

namespace sulco::test {

using truck_scenes::ground;

struct TruckTrial : Trial<> {
    using Trial::Trial;

    void work(const CarCommand& command) { REQUIRE(world.drive(rover, command)); }
    void roll_at(double speed) { REQUIRE(world.set_rolling(rover, speed)); }
    [[nodiscard]] PowertrainReading engine() const { return *now().powertrain; }
};

}  // namespace sulco::test
