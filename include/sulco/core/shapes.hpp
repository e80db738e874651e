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
    Vec3 ahead{0.0};
    Vec3 behind{0.0};
};

/// An open tread grips better in mud, and a closed one on a road, where it also rolls more easily.
enum class TreadPattern { road, all_terrain, mud };

/// Makes a wheel pneumatic. The wheel's radius is then that of the tread, unloaded.
struct Tyre {
    double inflation = 240e3;  ///< Above the air around it [Pa]. Lower floats better and rolls harder.
    std::optional<double> rim_radius{};  ///< [m]. Unless given, 0.55 of the wheel's radius.
    TreadPattern tread = TreadPattern::all_terrain;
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
    std::vector<Vec3> vertices{};  ///< [m]
    std::vector<std::array<std::uint32_t, 3>> triangles{};
};

/// Anything that can press into the soil, or be drawn.
using Shape = std::variant<Wheel, Box, Sphere, Capsule, Mesh>;

}  // namespace sulco
