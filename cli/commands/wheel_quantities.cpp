#include "commands/wheel_quantities.hpp"

#include "sulco/rig/detail/least_squares.hpp"

namespace cli {

std::vector<double> residuals(std::span<const sulco::WheelPoint> points,
                              std::span<const sulco::WheelResult> results, const Quantity& quantity,
                              ErrorUnit unit) {
    std::vector<double> errors;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const sulco::WheelRun& run = points[i].run;
        const std::optional<double>& measured = points[i].*quantity.measured;
        if (!measured || (quantity.measured == &sulco::WheelPoint::side && run.slip_angle == 0)) continue;
        const double scale =
            (quantity.per_load ? run.load : 1) * (quantity.per_radius ? run.wheel.radius : 1);
        errors.push_back((results[i].*quantity.predicted - *measured) / (unit == ErrorUnit::si ? 1 : scale));
    }
    return errors;
}

std::optional<double> rms(const std::vector<double>& errors) {
    return errors.empty() ? std::nullopt : std::optional(sulco::detail::rms_of(errors));
}

}  // namespace cli
