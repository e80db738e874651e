#pragma once
#include <string>
#include <vector>

#include "commands/schedule.hpp"
#include "frame/common_flags.hpp"
#include "sulco/world/saved_soil.hpp"
#include "sulco/world/world.hpp"

namespace cli {

/// Rovers, their ground and their orders, as the command line describes them.
struct Scenario {
    CommonFlags common{};
    sulco::TerrainDef terrain{};
    sulco::RoverDef rover{};
    sulco::Placement start{};  ///< Of the first rover. The others stand in a row to its left.
    int count = 1;
    double initial_speed = 0;  ///< [m/s]
    double drawbar = 0;        ///< A steady backward pull on each chassis, at the height of its hubs [N].
    Schedule schedule{};
    double step = 1.0 / 60;  ///< [s]
    double seconds = 10;
    std::vector<std::string> notes{};  ///< What was found in the rover's file, with any warnings.
    bool low_range = false;
    sulco::Locks locks = sulco::Locks::none;
    std::optional<double> inflation{};  ///< As it was given, in place of that in a snapshot too [Pa].
};

/// The flags that `read_scenario` reads, the common ones among them.
std::vector<OptionGroup> scenario_options();

Scenario read_scenario(const Arguments& arguments);

/// A loaded run goes on over the soil that it was saved on, unless `--soil` names another.
void adopt_soil(Scenario& scenario, const std::optional<sulco::SavedSoil>& saved, const Arguments& arguments);

}  // namespace cli
