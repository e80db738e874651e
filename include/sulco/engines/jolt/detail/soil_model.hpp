#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/dense.hpp"
#include "sulco/core/detail/spatial.hpp"
#include "sulco/coupling/detail/dissipative.hpp"

// Twists and impulses here are at a body's centre of mass. `arm` is the radius at which a spin counts as much
// as a speed [m].
namespace sulco::detail::jolt {

/// The soil's impulse on a body over one step, at one twist.
struct SoilSample {
    Six twist{};
    Six impulse{};
    Mat6 jacobian{};  ///< Of the impulse by the twist. Jolt's iterations diverge unless it is `dissipative`.
    Vec3 up{0.0};     ///< The ground's normal, or zero where the body is clear of it.
};

/// Pressure is S-shaped in depth and shear saturates, so tangents alone would jump back and forth over the
/// steep part. This is a sample whose Jacobian is no softer than the secant to an earlier one.
[[nodiscard]] inline SoilSample stiffened(SoilSample sample, const SoilSample& earlier, double arm) {
    const Six run = sample.twist - earlier.twist;
    const Six rise = sample.impulse - earlier.impulse;
    const double secant = -dot(rise, run);
    const double tangent = -dot(run, sample.jacobian * run);
    if (secant <= std::max(tangent, 1e-30)) return sample;
    // A rise that is nearly across the run says little, and would lock the body.
    const double weight =
        (secant - tangent) / square(std::max(secant, 0.1 * run.norm(arm) * rise.norm(1 / arm)));
    add_outer_product(sample.jacobian, -weight, rise, rise);
    return sample;
}

/// The soil as a linear function of one body's twist, which is cheap enough for every iteration of a solver.
class SoilModel {
public:
    SoilModel() = default;

    /// @param mobility The body's change of twist for each unit of impulse.
    SoilModel(const SoilSample& sample, const Mat6& mobility)
        : jacobian_(sample.jacobian), at_rest_(sample.impulse - jacobian_ * sample.twist) {
        if (jacobian_ == Mat6{}) {
            for (std::size_t i = 0; i < 6; ++i) gain_[i][i] = 1;
            return;
        }
        Mat6 feedback;
        for (std::size_t row = 0; row < 6; ++row) {
            feedback[row] = (mobility * six(jacobian_[row]) * -1.0).numbers();
            feedback[row][row] += 1;
        }
        gain_ = inverted(feedback).value_or(Mat6{});
    }

    /// What to add to `applied`, under which the body has `twist`, for the two to agree with the model.
    [[nodiscard]] Six correction(const Six& twist, const Six& applied) const {
        return gain_ * (at_rest_ - applied + jacobian_ * twist);
    }

private:
    Mat6 jacobian_{}, gain_{};
    Six at_rest_{};
};

}  // namespace sulco::detail::jolt
