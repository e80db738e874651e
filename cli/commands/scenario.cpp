#include "commands/scenario.hpp"

#include <algorithm>

#include "commands/ground_flags.hpp"
#include "commands/rover_flags.hpp"
#include "frame/bad_input.hpp"
#include "frame/soil_text.hpp"

namespace cli {

std::vector<OptionGroup> scenario_options() {
    const OptionGroup run{
        "Run",
        {{"--start", "X,Y", "From the map's centre (0,0)"},
         {"--heading", "DEG", "From +x towards +y (0)"},
         {"--initial-speed", "M_S", "Starts rolling, and holds that unless told otherwise (0)"},
         {"--drawbar", "N", "A steady backward pull at the height of the hubs (0)"},
         {"--seconds", "S", "Simulated time (10)"},
         {"--count", "N", "Rovers side by side on one terrain (1)"},
         {"--memory", "MB", "For ruts; past it the oldest are forgotten (1074)"}}};
    return {rover_options(), schedule_options(), run, ground_options(), common_options()};
}

Scenario read_scenario(const Arguments& arguments) {
    Scenario scenario;
    scenario.common = read_common_flags(arguments);
    scenario.step = scenario.common.step;
    scenario.seconds = arguments.number("--seconds", {0, 1e7}).value_or(scenario.seconds);
    scenario.count = arguments.integer("--count", {1, 10000}).value_or(scenario.count);
    arguments.exclusive("--initial-speed", "--load");
    scenario.initial_speed = arguments.number("--initial-speed", {-1000, 1000}).value_or(0);
    scenario.drawbar = arguments.number("--drawbar", {-1e9, 1e9}).value_or(0);
    scenario.start.heading = sulco::degrees(arguments.number("--heading").value_or(0));
    if (arguments.has("--start")) {
        const std::vector<double> place = arguments.numbers("--start", {-1e6, 1e6}, 2);
        scenario.start.position = {place[0], place[1]};
    }

    ChosenRover chosen = read_rover(arguments);
    scenario.schedule = read_schedule(arguments, chosen);
    scenario.low_range = chosen.low_range;
    scenario.locks = chosen.locks;
    scenario.inflation = chosen.inflation;
    scenario.rover = std::move(chosen.def);
    scenario.notes = std::move(chosen.notes);
    scenario.terrain = terrain_def(scenario.common, chosen.cell);
    scenario.terrain.surface = read_surface(arguments);
    if (const auto megabytes = arguments.number("--memory", {1, 1e6})) {
        scenario.terrain.memory_budget = static_cast<std::size_t>(1e6 * *megabytes);
    }
    return scenario;
}

void adopt_soil(Scenario& scenario, const std::optional<sulco::SavedSoil>& saved,
                const Arguments& arguments) {
    if (!saved) {
        if (!arguments.has("--soil"))
            scenario.notes.emplace_back("A snapshot of format version 1 holds no soil, so it is dry_sand.");
        sulco::Soil& soil = scenario.terrain.soil;
        const bool depth_is_given =
            arguments.text("--soil").value_or("").find("thickness") != std::string::npos;
        if (soil.thickness > 0.0 && !depth_is_given) {
            soil.thickness.reset();
            scenario.notes.emplace_back("Snow had no floor in format version 1, so this run has none.");
        }
        return;
    }
    scenario.terrain.classical = scenario.terrain.classical || saved->classical;
    if (scenario.terrain.soil == saved->soil) return;
    const auto preset = std::ranges::find(sulco::soils::all, saved->soil, &sulco::SoilPreset::soil);
    const bool is_preset = preset != sulco::soils::all.end();
    if (arguments.has("--soil")) {
        scenario.notes.push_back("--soil replaces the saved soil, " +
                                 (is_preset ? std::string(preset->name) : soil_text(saved->soil)) + ".");
        return;
    }
    scenario.terrain.soil = saved->soil;
    scenario.common.soil_name = is_preset ? preset->name : "custom soil";
}

}  // namespace cli
