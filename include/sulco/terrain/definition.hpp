#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "sulco/core/pose.hpp"
#include "sulco/soil/soil.hpp"
#include "sulco/soil/traction.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// The ground `z = height + dot(slope, (x, y))`.
struct Plane {
    double height = 0;  ///< [m]
    Vec2 slope{0.0};    ///< Rise for each metre along x and y.
};

/// Height [m] at a point. It must always give the same answer, on any thread. NaN is a hole in the data.
using HeightFunction = std::function<double(Vec2)>;

/// The ground before anything touches it, in the terrain's frame.
using Surface = std::variant<Plane, HeightMap, HeightFunction>;

/// 0 is a terrain's `soil`, 1 the first of its `other_soils`, and so on.
using SoilIndex = std::uint8_t;

/// Every terrain has `soils::rock` under this index.
inline constexpr SoilIndex rock_index = 255;

/// Soils on a regular grid, laid out like a `HeightMap`. A point has the soil of the nearest sample.
struct SoilMap {
    int columns = 0;                 ///< Samples along x.
    int rows = 0;                    ///< Samples along y.
    Vec2 size{0.0};                  ///< From the first sample to the last [m].
    std::vector<SoilIndex> soils{};  ///< Row after row.
};

/// The soil at a point, under the rules of `HeightFunction`. An index that names no soil counts as 0.
using SoilFunction = std::function<SoilIndex(Vec2)>;

/// Where each soil lies: one everywhere, a map or a function.
using SoilLayout = std::variant<SoilIndex, SoilMap, SoilFunction>;

/// What a terrain does when its ruts have used up their memory. Either raises `Flag::memory_full`.
enum class WhenFull {
    forget_oldest,  ///< The ruts that changed longest ago return to the base surface.
    stop_rutting,   ///< Fresh ground still carries and grips, but keeps no rut.
};

inline constexpr double default_cell = 0.02;  ///< The cell of a terrain that is given none [m].

/// What a terrain is made from. The default is level dry sand on Earth, with z up and no edge.
struct TerrainDef {
    Soil soil{};  ///< The soil of index 0, which lies wherever no other does.
    /// The grid's spacing [m], 0.0005 to 10. Cost goes with 1/cell², and `suitable_cell` gives one for a
    /// rover. Unless given it is `default_cell`, and a rover with wheels under 8 cm in radius or 6 cm in
    /// width is refused.
    std::optional<double> cell{};
    Surface surface{};  ///< The ground before anything touches it: a plane, a map or a function.
    double gravity = gravity::earth;  ///< [m/s²], 0 or more, along the frame's -z.
    /// Bekker and Janosi alone: no berms, excavation, grousers, inertia or wall thrust.
    bool classical = false;
    Pose frame{};                     ///< The terrain's own frame, with z up, in the world. See `y_up`.
    std::vector<Soil> other_soils{};  ///< Those of index 1 and up: at most 254.
    SoilLayout soil_layout{};         ///< Where each soil lies.
    /// For ruts [bytes], 1 MB or more. A tenth of it is kept for the tiles that are in use.
    std::size_t memory_budget = std::size_t{1} << 30;
    WhenFull when_full = WhenFull::forget_oldest;  ///< What gives way when that memory is spent.
    TractionConstants traction{};  ///< Of the default law. Fit a `Soil` to your own data, and leave these.
};

/// The terrain frame for a world whose up is +y. The terrain's x is the world's x, and its y the world's -z.
[[nodiscard]] inline Pose y_up() { return {.rotation = rotation_by(Vec3(degrees(-90), 0, 0))}; }

}  // namespace sulco
