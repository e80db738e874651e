#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/detail/grid/queries.hpp"
#include "sulco/terrain/detail/rolling/steady_wheel.hpp"

// One step of a wheel at low detail: a `SteadyWheel` on the soil under it, and the history that it leaves.
namespace sulco::detail {

/// Sums up the step of a wheel, as `history_after` does from the kernel's sums.
[[nodiscard]] inline PatchSummary summary_of(const Rolling& wheel, const PatchLoads& loads, double length) {
    const double rim = wheel.spin * loads.reach;
    const double counted = wheel.seconds * beyond_jitter(glm::length(wheel.velocity) + std::abs(rim));
    const Vec2 travel = wheel.velocity * counted;
    const double roll = rim * counted;
    const double rolled = rolled_distance(travel.x, roll);
    return {.seconds = wheel.seconds,
            .pressure = loads.pressure,
            .length = std::max(loads.load / (loads.pressure * wheel.width + 1e-30), wheel.width / 200),
            .bekker_width = std::clamp(length, wheel.width / 20, wheel.width),
            .radius = loads.reach,
            .travelled = glm::length(travel),
            .advanced = std::abs(travel.x),
            .sideways = std::abs(travel.y),
            .dragged = std::abs(travel.x) - rolled,
            .spun = std::abs(roll) - rolled,
            .flat_share = loads.flat_share};
}

/// The patch of a rectangle whose length lies along a unit vector.
[[nodiscard]] inline Patch rectangle(Vec2 centre, Vec2 along, double length, double width) {
    const auto spread = [](Vec2 side) {
        return Vec3(side.x * side.x, side.x * side.y, side.y * side.y) / 12.0;
    };
    return {length * width, centre, spread(along * length) + spread(Vec2(-along.y, along.x) * width)};
}

/// Rolls a shape through a step. It advances the same history as the kernel, so either can go on where the
/// other stopped.
template <Scalar Real>
Traction roll(const Ground<Real>& ground, ContactShape<Real>& shape, const Rolling& wheel) {
    const Geometry& geometry = shape.geometry;
    ContactHistory& history = shape.history;
    const TractionLaw& law = ground.law_for(geometry.tread);
    const Material material =
        ground.wet_material(soil_at(ground, wheel.point), wetness_at(ground, wheel.point));
    const ShapeLaws laws = shape.laws(law, material, history);
    const Wheel* belted = geometry.belted();
    const SteadyWheel steady(
        wheel, laws, history.tyre,
        belted ? bend_radius(*belted, laws.soil, std::max(history.depth, wheel.radius / 1000))
               : wheel.radius);

    Traction found = steady.traction();
    found.drag += law.drag(history.law) * wheel.load;
    found.torque = law.rolling_drag(history.law) * wheel.load;
    const PatchLoads loads = steady.loads();
    if (const Wheel* pneumatic = geometry.pneumatic()) {
        const Carcass carcass(*pneumatic);
        found.torque += carcass.rolling_loss(history.tyre.deflection()) * wheel.load;
        history.tyre = tyre_after(carcass, history.tyre, wheel.seconds, wheel.up, wheel.ahead, loads);
        found.deflection = history.tyre.deflection();
    }

    const PatchSummary summary = summary_of(wheel, loads, found.length);
    const Vec2 forward = glm::normalize(Vec2(wheel.ahead)) * (wheel.spin < 0 ? -1.0 : 1.0);
    history.patch = rectangle(wheel.point, forward, found.length, wheel.width);
    history.width = summary.bekker_width;
    history.depth = loads.depth;
    history.to_tail = -forward * (found.length / 2 + half_chord(wheel.radius, loads.depth));
    history.law = law.advance(material, geometry.tread, summary, history.law);
    shape.is_rolled = true;
    return found;
}

}  // namespace sulco::detail
