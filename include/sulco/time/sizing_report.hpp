#pragma once
#include <functional>
#include <optional>
#include <vector>

#include "sulco/time/clock.hpp"

/// @file
/// What step sizing is asked and what it answers. `sizing.hpp` runs it.

namespace sulco {

/// How finely a scene is simulated.
struct Setting {
    double step = 1.0 / 60;  ///< [s]
    double cell = 0;         ///< [m], or any measure of detail where less is finer. 0 if the scene has none.

    /// Exact, with no tolerance.
    friend constexpr bool operator==(const Setting&, const Setting&) = default;
};

/// What `size_step` tries, and what counts as good enough.
struct SizingDef {
    std::vector<double> steps{};  ///< To try [s]. Unless given, a frame and its halves down to a 32nd.
    std::vector<double> cells{};  ///< To try with each step. Leave it empty for a scene without a grid.
    /// What errors are measured against. Unless given, the shortest step with the smallest cell.
    std::optional<Setting> reference{};
    double seconds = 5;       ///< Simulated at each setting.
    double fps = 60;          ///< The host's frame rate [1/s].
    double budget_ms = 4;     ///< For the steps of one frame.
    double tolerance = 0.05;  ///< On the relative error of every figure.
    /// For each figure, in order, the least size that its error is taken relative to. A figure that can end
    /// near 0 needs one.
    std::vector<double> scales{};
    std::function<void(double share)> progress{};           ///< Called often, with 0 to 1.
    std::function<double()> timer = detail::SteadyTimer{};  ///< The clock that costs are read from [s].
};

/// What one setting costs, and how far off it is.
struct SizingRow {
    Setting setting{};          ///< Its step and its cell.
    double ms_per_frame = 0;    ///< The mean cost of a frame's steps.
    double slow_frame_ms = 0;   ///< 19 in 20 of the frames that step cost no more. The budget must cover it.
    double worst_frame_ms = 0;  ///< The slowest frame, which any pause of the process also lands in.
    std::optional<double> error{};  ///< The largest relative error of the final figures. None if unstable.
    /// Every step succeeded, and every figure stayed finite and within ten times its peak in the reference.
    bool stable = false;
    bool fits = false;  ///< Stable, within the tolerance and within the budget.
};

/// The answer of `size_step`.
struct Sizing {
    /// From the coarsest cell and the longest step. The last is the reference.
    std::vector<SizingRow> rows{};
    std::optional<SizingRow> recommended{};  ///< `cheapest`, if it fits the budget.
    SizingRow cheapest{};                    ///< The cheapest row within the tolerance, at any cost.
    /// The share of real time at which `cheapest` stays within the budget: give it to `SlowMotion`. It is 1
    /// when a row fits.
    double time_scale = 1;
    /// [s], to 1%, at the smallest cell that was tried. None if every step was stable there.
    std::optional<double> longest_stable_step{};
};

}  // namespace sulco
