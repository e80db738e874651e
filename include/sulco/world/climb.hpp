#pragma once
#include <optional>
#include <vector>

#include "sulco/core/workers.hpp"
#include "sulco/rover/description.hpp"
#include "sulco/world/climb_def.hpp"

/// @file
/// How a rover climbs: it is driven straight up a plane in a `World` of its own, until its motion is steady.

namespace sulco {

/// Which slopes are driven, and how.
struct SlopeCurveDef {
    ClimbDef climb{};  ///< The conditions on every slope.
    /// Slopes to report, each within 60° of level [rad]. Unless given, all that the search drives: every 2°
    /// up to the first on which the rover is stuck, and those that close in on the steepest.
    std::vector<double> slopes{};
    double max_slip = 0.8;       ///< The most at which a slope counts as climbed.
    ParallelFor parallel_for{};  ///< Shares out the slopes.
};

/// A rover's climbs, and its limit.
struct SlopeCurve {
    std::vector<Climb> climbs{};  ///< From the gentlest slope to the steepest.
    /// The steepest slope climbed, to 0.1° and at most 60° [rad]. Nothing if even level ground is too much.
    std::optional<double> steepest{};
};

/// Drives a rover up one plane of fresh soil. It gathers speed over one turn of its wheels, and goes on until
/// its rear wheels run in the ruts and two turns make the same way within 0.4% of the way rolled. One that
/// overturns, or makes under 3% of its speed, is stuck.
/// @param slope Positive uphill, within 60° of level [rad].
template <Scalar Real>
Result<Climb> climb(const RoverDef& rover, double slope, const ClimbDef& def = {});

/// Slip, sinkage and energy against slope, and the steepest slope.
template <Scalar Real>
Result<SlopeCurve> slope_curve(const RoverDef& rover, const SlopeCurveDef& def = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/world/impl/climb.hpp"
#endif
