#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "sulco/core/flags.hpp"
#include "sulco/core/id.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/terrain/definition.hpp"
#include "sulco/terrain/thrown_soil.hpp"

namespace sulco {

using ShapeId = Id<struct ShapeTag>;  ///< Names a shape in a `Terrain`.

/// Where a shape touches, from the moments of the area that it covers.
struct Patch {
    double area = 0;   ///< [m²]
    Vec2 centre{0.0};  ///< In the terrain's frame [m].
    Vec3 spread{0.0};  ///< The variances xx, xy, yy [m²].

    /// The length along a direction of the rectangle with the same moments [m]; 0 along no direction.
    [[nodiscard]] double length_along(Vec2 direction) const {
        const Vec3 weights(detail::square(direction.x), 2 * direction.x * direction.y,
                           detail::square(direction.y));
        return std::sqrt(12 * std::max(0.0, glm::dot(weights, spread)) / (weights.x + weights.z + 1e-30));
    }
    /// That rectangle's shorter side [m].
    [[nodiscard]] double width() const {
        const double least = (spread.x + spread.z) / 2 -
                             std::sqrt(detail::square((spread.x - spread.z) / 2) + detail::square(spread.y));
        return std::sqrt(12 * std::max(0.0, least));
    }
};

/// What the soil does to a shape during a step, in world axes.
struct Contact {
    Vec3 force{0.0};   ///< The mean over the step [N].
    Vec3 torque{0.0};  ///< About the origin of the shape's pose [N m].
    /// The Jacobian of (force, torque) by (linear, angular velocity). It is not symmetric, and is zero unless
    /// asked for.
    Mat6 derivative{};
    double area = 0;        ///< Of the patch, seen from above [m²]. 0 when the shape is clear of the ground.
    double sinkage = 0;     ///< Of the deepest point that touches, below the base surface [m].
    Vec3 normal{0.0};       ///< Of the base surface under the patch; the terrain's up when there is no patch.
    Flags flags{};          ///< This shape's trouble, such as `buried` or `off_map`.
    Patch patch{};          ///< In the terrain's frame.
    ThrownSoil thrown{};    ///< Only `move` gives it.
    double deflection = 0;  ///< By which a tyre is pressed in [m]. Its sinkage is that of its flat.
};

/// How a soil resists one shape, for each square metre of their patch.
struct Resistance {
    double stiffness = 0;       ///< On unloading and reloading [Pa/m].
    double damping = 0;         ///< [Pa s/m]
    double cohesion = 0;        ///< The shear stress at which the shape slides under no pressure [Pa].
    double friction = 0;        ///< What each pascal of pressure adds to that [-].
    double shear_length = 0;    ///< The sliding over which shear builds up [m].
    double cohesion_onset = 0;  ///< Cohesion is at most this times the pressure [-].

    /// The most shear force [N] under a `load` [N] on an `area` [m²].
    [[nodiscard]] double strength(double load, double area) const {
        return std::min(cohesion * area, cohesion_onset * load) + friction * load;
    }
};

/// The ground at one point, in the terrain's frame.
struct GroundPoint {
    double height = 0;     ///< With ruts, berms and stamps [m].
    double base = 0;       ///< Without them [m].
    Vec3 normal{0, 0, 1};  ///< Of the deformed ground.
    SoilIndex soil = 0;    ///< Which soil lies there.
    bool mapped = true;    ///< False past a map's edge or in a hole, where the nearest data is continued.
    double wetness = 0;    ///< From 0 to 1.
};

/// Where a ray meets the ground, in the world.
struct RayHit {
    Vec3 point{0.0};      ///< [m]
    Vec3 normal{0.0};     ///< Of the ground there, of unit length.
    double distance = 0;  ///< [m]
    SoilIndex soil = 0;   ///< Which soil lies there.
};

/// A rectangle in the terrain's frame [m].
struct Region {
    Vec2 lowest{0.0};   ///< The corner of least x and y [m].
    Vec2 highest{0.0};  ///< The corner of greatest x and y [m].
};

/// The account of all soil that has moved [m³].
struct SoilVolumes {
    double ruts = 0;       ///< Missing below the base surface, craters included.
    double berms = 0;      ///< Standing above it, stamped rocks included.
    double compacted = 0;  ///< Pressed into the ground.
    double carried = 0;    ///< Pushed out by a shape, and not yet laid down.
    double error = 0;      ///< Unaccounted for, as a share of the ruts.
};

/// Cells along each side of a tile.
inline constexpr int tile_side = 16;
inline constexpr int tile_cells = tile_side * tile_side;  ///< Cells in a tile.

/// Cell (i, j) is centred at `((i + 0.5) cell, (j + 0.5) cell)`. Tile (x, y) starts at cell (16 x, 16 y).
struct TileKey {
    std::int32_t x = 0;  ///< Its place along x, in tiles.
    std::int32_t y = 0;  ///< Its place along y, in tiles.

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that an ordering is compared with.
    /// Orders by x, then y. It also has a `std::hash`.
    friend constexpr auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// A copy of one tile for drawing or colliding, indexed by `j * tile_side + i`.
struct TileView {
    std::array<double, tile_cells> height{};     ///< In the terrain's frame [m].
    std::array<float, tile_cells> lift{};        ///< Above the base surface [m]: negative in a rut.
    std::array<float, tile_cells> compaction{};  ///< The plastic sinkage that the soil remembers [m].
    std::array<SoilIndex, tile_cells> soil{};    ///< Which soil lies in each cell.
};

}  // namespace sulco

template <>
struct std::hash<sulco::TileKey> {
    std::size_t operator()(sulco::TileKey key) const noexcept {
        return std::hash<std::uint64_t>()(std::bit_cast<std::uint64_t>(key));
    }
};
