#pragma once
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/laws.hpp"

namespace sulco {

/// One reading of a plate that is pressed into the soil.
struct PlatePoint {
    double width = 0;     ///< The plate's shorter side, or its diameter [m].
    double sinkage = 0;   ///< [m]
    double pressure = 0;  ///< [Pa]
};

/// One reading of a shear box or ring.
struct ShearPoint {
    double pressure = 0;      ///< [Pa]
    double displacement = 0;  ///< [m]
    double stress = 0;        ///< [Pa]
};

/// One run of a wheel, with whichever figures of `WheelResult` were measured.
struct WheelPoint {
    WheelRun run{};                   ///< The wheel, its load and its motion.
    std::optional<double> pull{};     ///< Along the heading [N].
    std::optional<double> side{};     ///< Positive against the sideways motion [N].
    std::optional<double> torque{};   ///< Positive when driving [N m].
    std::optional<double> sinkage{};  ///< Of the rim [m].
};

/// Measurements of one soil. Any kind may be left out. The points of a plate or shear run come together, in
/// the order in which they were read.
struct SoilTests {
    std::span<const PlatePoint> plates{};  ///< Pressure against sinkage.
    std::span<const ShearPoint> shear{};   ///< Shear stress against displacement.
    std::span<const WheelPoint> wheels{};  ///< Runs of single wheels.
};

/// The soil that best matches some tests, and how well they pin it down.
struct SoilFit {
    Soil soil{};  ///< The starting soil, with the fitted fields changed.
    /// The residual. With one kind of test it is that kind's figure below. With several it is the root mean
    /// square of each kind's share of its largest reading.
    double rms = 0;
    std::vector<std::string_view> changed{};  ///< The fields of `Soil` that were fitted.
    /// Fields that the others can mimic, or whose standard error passes a factor of 1.6, or 10° of friction.
    /// Those that are not among `changed` keep their starting value.
    std::vector<std::string_view> undetermined{};
    /// Of each field in `changed`, in its own unit. Empty when the tests have no reading to spare.
    std::vector<double> standard_errors{};
    std::vector<std::vector<double>> covariance{};  ///< Of the fields in `changed`, row by row.
    std::optional<double> plate_rms{};              ///< The residual of the plates [Pa].
    std::optional<double> shear_rms{};              ///< The residual of the shear tests [Pa].
    /// Forces over the load, torque over load times radius and sinkage over the radius, taken together.
    std::optional<double> wheel_rms{};
    /// A `kc` that would have made the soil unusable at a wheel's width, so that the fit was made with 0.
    std::optional<double> refused_kc{};

    /// Of one field, by its name. Nothing if it was not fitted, or no reading was to spare.
    [[nodiscard]] std::optional<double> standard_error(std::string_view field) const {
        for (std::size_t i = 0; i < standard_errors.size(); ++i) {
            if (changed[i] == field) return standard_errors[i];
        }
        return std::nullopt;
    }
};

/// Names the first field that is out of its range.
inline Result<> validate(const PlatePoint& point) {
    return detail::Require()
        .positive("width", point.width)
        .within("sinkage", point.sinkage, -10, 10)
        .within("pressure", point.pressure, -1e9, 1e9)
        .result();
}

/// Names the first field that is out of its range.
inline Result<> validate(const ShearPoint& point) {
    return detail::Require()
        .within("pressure", point.pressure, 0, 1e9)
        .within("displacement", point.displacement, -1e3, 1e3)
        .within("stress", point.stress, -1e9, 1e9)
        .result();
}

/// Names the first field that is out of its range.
inline Result<> validate(const WheelPoint& point) {
    return detail::Require()
        .also(validate(point.run))
        .finite("pull", point.pull.value_or(0))
        .finite("side", point.side.value_or(0))
        .finite("torque", point.torque.value_or(0))
        .finite("sinkage", point.sinkage.value_or(0))
        .result();
}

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
