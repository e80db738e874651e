#pragma once
#include <optional>
#include <span>

#include "sulco/core/detail/require.hpp"
#include "sulco/soil/wheel_run.hpp"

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

}  // namespace sulco
