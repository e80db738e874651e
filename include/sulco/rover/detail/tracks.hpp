#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>
#include <string>
#include <vector>

#include "sulco/coupling/detail/collider.hpp"
#include "sulco/rover/detail/belt_loop.hpp"
#include "sulco/rover/detail/directions.hpp"

// How a rover's tracks meet the soil, in any host.
namespace sulco::detail {

/// Puts each wheel of a track, with its part of the belt, in its place among a rover's colliders.
/// @param rest The bodies' poses with every joint at 0.
inline void put_track_colliders(const WheelDef& sprocket, const WheelMount& mount,
                                const std::vector<Pose>& rest, std::vector<Collider>& colliders) {
    constexpr double stretch = 1.25;  // Of a span, as the suspension works.
    const BeltLoop loop(mount.track, [&](std::size_t body) { return rest[body]; });
    for (std::size_t i = 0; i < mount.track.size(); ++i) {
        const TrackWheelMount& wheel = mount.track[i];
        const BeltSpans spans = loop.spans(i);
        Wheel shape = sprocket.shape;
        shape.radius = wheel.radius;
        if (shape.grousers > 0) {  // They are as high and as far apart as on the sprocket.
            if (shape.grouser_height == 0) shape.grouser_height = grouser_height_of(sprocket.shape);
            shape.grousers = static_cast<int>(
                std::clamp(std::round(shape.grousers * wheel.radius / mount.radius), 1.0, 1e6));
        }
        shape.belt = Belt{.tension = sprocket.track->tension,
                          .sag = sprocket.track->sag,
                          .span = stretch * std::max(glm::length(spans.ahead), glm::length(spans.behind)),
                          .length = mount.track_length};
        colliders[wheel.collider] = {wheel.body, shape, {.rotation = turn_y_onto(wheel.axle)}};
    }
}

/// Tells the terrain where the belts run. A host calls it before each step.
/// @param pose_of Gives a body's pose by its index.
/// @param shape_of Gives a collider's shape by its index in the model.
template <Scalar Real>
void wrap_belts(Terrain<Real>& terrain, const RoverLayout& layout,
                const std::invocable<std::size_t> auto& pose_of,
                const std::invocable<std::size_t> auto& shape_of) {
    for (const WheelMount& mount : layout.wheels) {
        if (mount.track.empty()) continue;
        const BeltLoop loop(mount.track, pose_of);
        for (std::size_t i = 0; i < mount.track.size(); ++i)
            static_cast<void>(terrain.wrap(shape_of(mount.track[i].collider), loop.spans(i)));
    }
}

/// For a host that does not call `wrap_belts`.
inline Result<> require_no_tracks(const RoverDef& rover, const std::string& host) {
    if (std::ranges::none_of(rover.wheels, [](const WheelDef& wheel) { return wheel.track.has_value(); }))
        return {};
    return Error{"rover \"" + rover.name + "\" has tracks, which run in World and Jolt but not in " + host};
}

}  // namespace sulco::detail
