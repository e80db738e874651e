#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/detail/contact/rim_exit.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

namespace sulco::detail {

/// What the kernel found of a patch, beyond its `Contact`.
struct PatchLoads {
    double load;      ///< The integral of the pressure [N].
    double pressure;  ///< Its mean, weighted by itself, so that cells which bear nothing do not count [Pa].
    /// From the origin to the tangent planes, with the tread's soil. A wheel's is its rolling radius [m].
    double reach;
    double depth;  ///< Of the deepest point, below the soil as it lay before any shape worked it [m].

    // Of a tyre, as in `TyreState` and `TyreSum`.
    double flat_share = 0, flattening = 0;
    Vec3 push{0.0};
};

/// The plane that a tyre rolls on is pitched as its pressure pushes, which shows a kerb. Its roll is the
/// ground's, since a leaning tyre pushes sideways on level ground too.
[[nodiscard]] inline TyreState tyre_after(const Carcass& carcass, TyreState state, double seconds,
                                          const Vec3& up, const Vec3& ahead, const PatchLoads& loads) {
    state.flattening = loads.flattening;
    state.pressure = loads.pressure;
    state.length = loads.load / (loads.pressure * carcass.width + 1e-30);
    state.flat_share = loads.flat_share;
    const double pitch = glm::dot(loads.push, ahead) / std::max(glm::dot(loads.push, up), 1e-9);
    const Vec3 normal = up + ahead * std::clamp(pitch, -2.0, 2.0);
    state.road_slope = -Vec2(normal) / std::max(normal.z, least_floor_normal);
    const double on_road =
        std::min(std::sqrt(loads.flat_share) * loads.load / carcass.stiffness(), carcass.travel);
    state.move_ring(on_road - loads.flattening, seconds);
    return state;
}

/// The way along the ground in which a shape rolls. A wheel has its own, unless it lies on its side. Any
/// other shape rolls the way that it turns, or if it hardly turns, the way that it travels.
[[nodiscard]] inline Vec3 rolling_direction(const Geometry& geometry, const Vec3& wheel_heading,
                                            const Vec3& turn, const Vec3& travel) {
    Vec3 way = turn + 0.05 * travel;
    if (std::holds_alternative<Wheel>(geometry.form) && glm::length(wheel_heading) > least_floor_normal)
        way = glm::dot(way, wheel_heading) < 0 ? -wheel_heading : wheel_heading;
    return glm::length(Vec2(way)) > 1e-30 ? glm::normalize(way) : Vec3(1, 0, 0);
}

/// The share of a motion at this speed [m/s] that counts. A solver leaves a parked shape trembling, and that
/// path would add up to a hole.
[[nodiscard]] inline double beyond_jitter(double speed) {
    constexpr double jitter = 5e-4;  // [m/s]
    return speed < jitter ? square(speed / jitter) : 1;
}

/// The distance that a shape covers in pure rolling [m]. The rest of its `advance` is skid, and the rest of
/// its surface's `roll` is spin.
[[nodiscard]] inline double rolled_distance(double advance, double roll) {
    return advance * roll > 0 ? std::min(std::abs(advance), std::abs(roll)) : 0;
}

/// The part of a velocity that carries a shape over the ground. To sink straight down into a slope is not to
/// slide down it: that would plough, and so sink further.
[[nodiscard]] inline Vec3 over_ground(const Vec3& velocity, const Vec3& up) {
    const double rising = glm::dot(velocity, up);
    const Vec3 along = velocity - up * rising;
    const Vec3 from_sinking = (Vec3(0, 0, 1 / up.z) - up) * std::min(rising, 0.0);
    const double share = glm::dot(along, from_sinking) / (glm::dot(from_sinking, from_sinking) + 1e-30);
    return along - from_sinking * std::clamp(share, 0.0, 1.0);
}

/// Sums up a step for the next one, and lets the law advance its state. Tells the contact what soil is
/// thrown.
[[nodiscard]] inline ContactHistory history_after(const TractionLaw& law, const Material& material,
                                                  const Geometry& geometry, const Sweep& sweep,
                                                  Contact& contact, const PatchLoads& loads) {
    const SubStep& end = sweep.sub_steps().back();
    const Vec3& up = contact.normal;
    const Vec3 middle = end.axes * geometry.bounds.centre;
    const double reach = loads.load > 0 ? loads.reach : end.origin.z - end.lowest.z;
    const double radius = std::max(reach + glm::dot(middle, up), 1e-6);

    // How far the shape's middle goes, and how far the turning would roll it [m].
    const Vec3 along = over_ground(sweep.twist.linear + glm::cross(sweep.twist.angular, middle), up);
    const Vec3 rolling = glm::cross(sweep.twist.angular, up) * radius;
    const double counted = sweep.seconds * beyond_jitter(glm::length(along) + glm::length(rolling));
    const Vec3 travel = along * counted, turn = rolling * counted;
    const Vec3 ahead = rolling_direction(geometry, glm::cross(end.axes[1], up), turn, travel);
    const double advance = glm::dot(travel, ahead), roll = glm::dot(turn, ahead);
    const double rolled = rolled_distance(advance, roll);

    // A patch of one row has no spread, so a share of the shape's own width is the least width.
    const Patch& patch = contact.patch;
    const double least = geometry.usual_patch_width() / 20;
    const double width = std::max(patch.length_along({-ahead.y, ahead.x}), least);
    const PatchSummary summary{.seconds = sweep.seconds,
                               .pressure = loads.pressure,
                               .length = std::max(loads.load / (loads.pressure * width + 1e-30), least / 10),
                               .bekker_width = std::max(patch.width(), least),
                               .radius = radius,
                               .travelled = glm::length(travel),
                               .advanced = std::abs(advance),
                               .sideways = std::abs(glm::dot(travel, glm::cross(up, ahead))),
                               .dragged = std::abs(advance) - rolled,
                               .spun = std::abs(roll) - rolled,
                               .flat_share = loads.flat_share};

    const LawState& state = sweep.history.law;
    const LawState next = law.advance(material, geometry.tread, summary, state);

    // Soil leaves a rim where that comes out of the ground.
    const double carried = width * law.carried_out(material, geometry.tread, summary, state, next);
    contact.thrown = thrown_from({middle, up, -ahead, radius, loads.depth}, end.origin, sweep.twist,
                                 material.soil.density * carried / sweep.seconds);
    const Vec2 rearward = -glm::normalize(Vec2(ahead));
    const double tail = std::max(
        half_chord(radius, loads.depth) + glm::dot(Vec2(end.origin + middle) - patch.centre, rearward),
        patch.length_along(rearward) / 2);
    const Wheel* wheel = geometry.pneumatic();
    return {.patch = patch,
            .width = summary.bekker_width,
            .depth = std::min(loads.depth, 2 * radius),
            .to_tail = rearward * std::max(tail, 1e-6),
            .mobilised = sweep.mobilised.share,
            .law = next,
            .tyre = wheel ? tyre_after(Carcass(*wheel), sweep.history.tyre, sweep.seconds, up, ahead, loads)
                          : TyreState{}};
}

}  // namespace sulco::detail
