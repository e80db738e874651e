#pragma once
#include <optional>
#include <span>
#include <vector>

#include "sulco/rig/calibration.hpp"

// What is measured of a wheel, and how far a model is from it.
namespace cli {

struct Quantity {
    const char* label;
    double to_label_unit;
    std::optional<double> sulco::WheelPoint::*measured;
    double sulco::WheelResult::*predicted;
    bool per_load, per_radius;  ///< What makes it dimensionless.
};

namespace quantity {

using sulco::WheelPoint;
using sulco::WheelResult;

inline constexpr Quantity pull{"pull [N]", 1, &WheelPoint::pull, &WheelResult::pull, true, false};
inline constexpr Quantity side{"side force [N]", 1, &WheelPoint::side, &WheelResult::side, true, false};
inline constexpr Quantity torque{"torque [N m]", 1, &WheelPoint::torque, &WheelResult::torque, true, true};
inline constexpr Quantity sinkage{"sinkage [mm]",        1000,  &WheelPoint::sinkage,
                                  &WheelResult::sinkage, false, true};

}  // namespace quantity

enum class ErrorUnit { dimensionless, si };

/// Predicted less measured, for the points that have the quantity. A side force counts only at a slip angle.
std::vector<double> residuals(std::span<const sulco::WheelPoint> points,
                              std::span<const sulco::WheelResult> results, const Quantity& quantity,
                              ErrorUnit unit = ErrorUnit::dimensionless);

/// Empty if there are none.
std::optional<double> rms(const std::vector<double>& errors);

}  // namespace cli
