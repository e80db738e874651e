#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "sulco/core/pose.hpp"

namespace sulco {

/// The belt of a track, as one of its wheels carries it. The wheel's radius, width and grousers are then the
/// belt's. A vehicle's `TrackDef` makes these.
struct Belt {
    double tension = 1e4;  ///< [N], 0 or more. More spreads the load from the wheel further along the belt.
    double sag = 0.08;     ///< The most that a span gives way, as a share of its length, 0 to 0.5.
    double span = 1;       ///< The longest that a span to the next wheel can be [m].
    double length = 2;     ///< Of the whole belt on the ground [m].
};

/// The straight spans of a belt from where it leaves a wheel to where it meets the next [m]. It passes under
/// a wheel whose y points left, and `ahead` points forward. Zero where there is none.
struct BeltSpans {
    Vec3 ahead{0.0};   ///< Toward the wheel in front, in world axes [m].
    Vec3 behind{0.0};  ///< Toward the wheel behind, in world axes [m].
};

/// An open tread grips better in mud, and a closed one on a road, where it also rolls more easily.
enum class TreadPattern {
    road,         ///< Closed, as a car's.
    all_terrain,  ///< Between the other two.
    mud,          ///< Open, with deep lugs.
};

/// Makes a wheel pneumatic. The wheel's radius and width are then those of the tread, unloaded, and it rolls
/// at that radius however flat it is. Grousers on a tyre take the place of its tread in soil, as chains do.
struct Tyre {
    /// Gauge pressure [Pa]. A softer tyre sinks less in soil, and has more rolling resistance on a road. 0 is
    /// flat.
    double inflation = 240e3;
    /// [m]. Unless given, 0.55 of the wheel's radius. The tyre bottoms out at 85% of the way down to it.
    std::optional<double> rim_radius{};
    TreadPattern tread = TreadPattern::all_terrain;  ///< How open its tread is.
    double carcass = 15e3;  ///< The pressure that the empty tyre puts on the ground [Pa].
};

/// A wheel, or any cylinder, centred on its frame with its axle along y.
struct Wheel {
    double radius = 0.25;  ///< To the rim, without grousers [m].
    double width = 0.2;    ///< [m]
    int grousers = 0;      ///< Cleats around the rim. They grip and dig, but the grid does not draw them.
    double grouser_height = 0;   ///< Above the rim [m]. With grousers, 0 means a fifteenth of the radius.
    std::optional<Tyre> tyre{};  ///< Without one it is rigid.
    std::optional<Belt> belt{};  ///< Makes it a wheel of a track.
};

/// A box centred on its frame.
struct Box {
    Vec3 size{1.0};  ///< Whole edge lengths [m].
};

/// A sphere centred on its frame.
struct Sphere {
    double radius = 0.1;  ///< [m]
};

/// A capsule centred on its frame, along y.
struct Capsule {
    double radius = 0.1;  ///< [m]
    double length = 0.2;  ///< Between the centres of its two ends [m].
};

/// A surface of triangles, counter-clockwise when seen from outside.
struct Mesh {
    std::vector<Vec3> vertices{};                           ///< [m]
    std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Three indices into `vertices` for each.
};

/// Anything that can press into the soil, or be drawn.
using Shape = std::variant<Wheel, Box, Sphere, Capsule, Mesh>;

namespace detail {

/// Of a wheel that has grousers [m].
[[nodiscard]] constexpr double grouser_height_of(const Wheel& wheel) {
    return wheel.grouser_height > 0 ? wheel.grouser_height : wheel.radius / 15;
}

}  // namespace detail
}  // namespace sulco
