#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "sulco/rig/detail/covariance.hpp"
#include "sulco/rig/soil_tests.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/laws.hpp"

// How far a soil is from each kind of measurement.
namespace sulco::detail {

/// [Pa]
[[nodiscard]] inline Column errors_of(const Soil& soil, std::span<const PlatePoint> points) {
    Column errors;
    for (const PlatePoint& point : points)
        errors.push_back(bekker_pressure(soil, point.sinkage, point.width) - point.pressure);
    return errors;
}

/// [Pa]
[[nodiscard]] inline Column errors_of(const Soil& soil, std::span<const ShearPoint> points) {
    Column errors;
    for (const ShearPoint& point : points)
        errors.push_back(janosi_shear(soil, point.pressure, point.displacement) - point.stress);
    return errors;
}

/// Where each run ends: at another plate or pressure, or where the travel falls back to under half.
template <class Point>
[[nodiscard]] std::vector<std::size_t> run_ends(std::span<const Point> points, double Point::*setting,
                                                double Point::*travel) {
    std::vector<std::size_t> ends;
    double furthest = 0;
    for (const Point& point : points) furthest = std::max(furthest, std::abs(point.*travel));
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point &before = points[i - 1], &now = points[i];
        const double travelled = std::abs(before.*travel);  // Near 0 it falls back by noise alone.
        if (std::abs(now.*setting - before.*setting) > 0.1 * before.*setting ||
            (std::abs(now.*travel) < travelled / 2 && travelled > furthest / 10))
            ends.push_back(i);
    }
    ends.push_back(points.size());
    return ends;
}

/// Of pull, side force, torque and sinkage.
using WheelWeights = std::array<double, 4>;

/// A point's errors as shares of its load and radius. Each is multiplied by its weight.
inline void append_errors(Column& errors, const WheelPoint& point, const WheelResult& result,
                          const WheelWeights& weights) {
    const double load = point.run.load, radius = point.run.wheel.radius;
    if (point.pull) errors.push_back(weights[0] * (result.pull - *point.pull) / load);
    if (point.side && point.run.slip_angle != 0)
        errors.push_back(weights[1] * (result.side - *point.side) / load);
    if (point.torque) errors.push_back(weights[2] * (result.torque - *point.torque) / (load * radius));
    if (point.sinkage) errors.push_back(weights[3] * (result.sinkage - *point.sinkage) / radius);
}

[[nodiscard]] inline std::vector<std::size_t> run_ends(std::span<const WheelPoint> points) {
    std::vector<std::size_t> ends;
    Column errors;
    for (const WheelPoint& point : points) {
        append_errors(errors, point, {}, {});
        if (errors.size() > (ends.empty() ? 0 : ends.back())) ends.push_back(errors.size());
    }
    return ends;
}

/// All of a fit's residuals, each in units of the scatter that its kind of test usually has.
class SoilResiduals {
public:
    using Errors = std::function<Column(const Soil&)>;

    /// @param ends Of the runs, among these errors.
    /// @param scatter What counts as an error of 1 for a whole run.
    void add(Errors errors, std::vector<std::size_t> ends, double scatter) {
        const std::size_t begin = runs_.empty() ? 0 : runs_.back().ends.back();
        for (std::size_t& end : ends) end += begin;
        kinds_.push_back({std::move(errors), scatter});
        runs_.push_back({begin, std::move(ends)});
    }

    [[nodiscard]] Column operator()(const Soil& soil) const {
        Column all;
        for (const auto& [errors, scatter] : kinds_) {
            for (const double error : errors(soil)) all.push_back(error / scatter);
        }
        return all;
    }

    [[nodiscard]] const std::vector<RunEnds>& runs() const { return runs_; }

private:
    std::vector<std::pair<Errors, double>> kinds_;
    std::vector<RunEnds> runs_;
};

}  // namespace sulco::detail
