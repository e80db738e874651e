#pragma once
#include <string>

#include "collision/yard.hpp"
#include "sulco/rover/suitable_cell.hpp"

namespace collision_test {

/// A preset on a plane that rises along x, in the cells that suit it.
template <Scalar Real = float>
struct Lone : Yard<Real> {
    Lone(const char* preset, const Soil& soil, double slope_degrees = 0)
        : Lone(*rovers::named(preset),
               {.soil = soil, .surface = Plane{.slope = {std::tan(degrees(slope_degrees)), 0}}}) {}

    Lone(const RoverDef& def, TerrainDef terrain)
        : Yard<Real>({with_cell(std::move(terrain), def)}), rover(this->put(def)) {}

    [[nodiscard]] Telemetry now() const { return this->of(rover); }

    /// Returns the share of the steps that were at low detail.
    double share_at_low_detail(double seconds) {
        const long steps = std::lround(seconds / frame);
        double share = 0;
        for (long step = 0; step < steps; ++step) {
            this->run(frame);
            share += now().low_detail ? 1.0 / static_cast<double>(steps) : 0;
        }
        return share;
    }

    RoverId rover;

private:
    static TerrainDef with_cell(TerrainDef terrain, const RoverDef& def) {
        terrain.cell = suitable_cell(def);
        return terrain;
    }
};

}  // namespace collision_test
