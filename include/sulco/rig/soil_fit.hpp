#pragma once
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "sulco/soil/soil.hpp"

namespace sulco {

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

}  // namespace sulco
