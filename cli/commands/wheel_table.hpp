#pragma once
#include <string>
#include <vector>

#include "frame/common_flags.hpp"
#include "sulco/io/table.hpp"
#include "sulco/rig/calibration.hpp"

namespace cli {

/// Grousers on a wheel whose table or flags give only their height.
inline constexpr int usual_grouser_count = 24;

/// One run of a wheel, with its soil and whatever was measured.
struct WheelRow {
    std::string set{};    ///< The name of the series that it belongs to.
    std::string where{};  ///< "file:line", for messages.
    sulco::Soil soil{};
    double gravity = sulco::gravity::earth;
    sulco::WheelPoint point{};
    std::optional<double> slip_radius{};  ///< At which its source defines slip [m]. Without it, the rim's.

    /// As its source gives it. `point.run.slip()` is always the rim's.
    [[nodiscard]] double slip() const;
};

/// The rows of a table of wheel runs. `--soil` and `--gravity` overrule it, and `--set` picks from it. What
/// had to be assumed goes into the report's notes.
std::vector<WheelRow> read_wheel_rows(const sulco::Table& table, const Arguments& arguments, Report& report);

/// The test bed as the common flags say.
sulco::RigDef rig_def(const Arguments& arguments, double gravity);

/// The model is validated up to a slip of 0.8. This and the bounds below allow for rounding in tables.
inline constexpr double highest_validated_slip = 0.805;

inline bool is_driving(double slip, double highest = highest_validated_slip) {
    return slip > -0.005 && slip < highest;
}
inline bool is_skidding(double slip) { return slip < -0.1; }

/// Runs straight, with a slip at which the model is validated.
bool is_straight_drive(const sulco::WheelRun& run);
/// The same, by the row's own slip.
bool is_straight_drive(const WheelRow& row);

}  // namespace cli
