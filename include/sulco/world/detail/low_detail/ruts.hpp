#pragma once
#include <utility>

#include "sulco/world/detail/low_detail/low_body.hpp"

namespace sulco::detail {

/// Extends a wheel's rut to a point in the terrain's frame.
template <Scalar Real>
void lay_rut(LowBody& body, std::size_t index, Terrain<Real>& terrain, Vec2 to) {
    constexpr double shallowest = 0.01;  // [cells] No slope that less could make would show.
    LowState::Wheel& wheel = body.state.wheels[index];
    // As at full detail, it takes in every cell that the wheel covers in part.
    const Stroke stroke{std::exchange(wheel.laid, to), to, body.gear.wheels[index].width + terrain.cell()};
    if (wheel.rut - wheel.compaction > shallowest * terrain.cell()) terrain.lay_rut(stroke, wheel.rut);
}

/// After a stride, on one thread. A rut waits until it is half a tile long.
template <Scalar Real>
void lay_ruts(LowBody& body, Terrain<Real>& terrain) {
    const double shortest = tile_side * terrain.cell() / 2;
    for (std::size_t i = 0; i < body.state.wheels.size(); ++i) {
        const LowState::Wheel& wheel = body.state.wheels[i];
        const Vec2 waiting = wheel.point - wheel.laid;
        if (glm::dot(waiting, waiting) > square(shortest)) lay_rut(body, i, terrain, wheel.point);
    }
}

}  // namespace sulco::detail
