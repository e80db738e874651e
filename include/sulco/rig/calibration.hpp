#pragma once
#include <span>

#include "sulco/rig/soil_fit.hpp"
#include "sulco/rig/soil_tests.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/laws.hpp"

namespace sulco {

/// Fits `n` and `kphi`, and `kc` when the plates differ in width.
Result<SoilFit> fit_plates(std::span<const PlatePoint> points, const Soil& start = {});

/// Fits `friction` and `shear_modulus`, and `cohesion` when the runs differ in pressure.
Result<SoilFit> fit_shear(std::span<const ShearPoint> points, const Soil& start = {});

/// Fits at most four parameters by running each wheel on the grid, about a hundred times over.
template <Scalar Real = float>
Result<SoilFit> fit_wheels(std::span<const WheelPoint> points, const Soil& start = {},
                           const RigDef& rig = {});

/// Fits one soil to all kinds of test at once. docs/calibration.md has the weights.
template <Scalar Real = float>
Result<SoilFit> fit_soil(const SoilTests& tests, const Soil& start = {}, const RigDef& rig = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rig/impl/calibration.hpp"
#endif
