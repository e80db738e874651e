#pragma once
#include <optional>

#include "sulco/soil/soil.hpp"
#include "sulco/soil/traction.hpp"
#include "sulco/soil/wheel_run.hpp"

namespace sulco {

/// How a test bed is simulated.
struct RigDef {
    double gravity = gravity::earth;  ///< [m/s²]
    bool classical = false;           ///< As in `TerrainDef`.
    std::optional<double> cell{};     ///< [m] Without it, one that suits the wheel and its patch.
    std::optional<double> step{};  ///< [s] Without it, one in which nothing moves more than part of a cell.
    TractionConstants traction{};  ///< The constants of the default traction law.
};

/// The cell [m] that a run gets unless one is given: fine enough for the patch that Bekker's law predicts.
[[nodiscard]] double suitable_cell(const Soil& soil, const WheelRun& run);

/// Runs one wheel over fresh, level soil on the grid until it is steady, and gives the means.
template <Scalar Real = float>
Result<WheelResult> run_wheel(const Soil& soil, const WheelRun& run, const RigDef& rig = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rig/impl/wheel_rig.hpp"
#endif
