#pragma once
#include <cstdint>

#include "sulco/terrain/definition.hpp"

namespace sulco {

/// A rectangle of cells. Cell (x, y) is centred at `((x + 0.5) cell, (y + 0.5) cell)`.
struct CellWindow {
    std::int64_t x = 0;       ///< The x of its first cell, in cells.
    std::int64_t y = 0;       ///< The y of its first cell, in cells.
    int columns = 1;          ///< Samples along x.
    int rows = 1;             ///< Samples along y.
    std::int64_t stride = 1;  ///< From each of its cells to the next [cells].
};

/// One cell, for drawing or colliding.
struct GroundSample {
    double height = 0;     ///< In the terrain's frame [m].
    float lift = 0;        ///< Above the base surface [m]: negative in a rut.
    float compaction = 0;  ///< The plastic sinkage that the soil remembers [m].
    SoilIndex soil = 0;    ///< Which soil lies there.
    float wetness = 0;     ///< From 0 to 1.

    /// Exact, with no tolerance.
    friend bool operator==(const GroundSample&, const GroundSample&) = default;
};

}  // namespace sulco
