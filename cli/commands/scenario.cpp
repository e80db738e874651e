#include "commands/scenario.hpp"

#include "commands/ground_flags.hpp"
#include "commands/rover_flags.hpp"
#include "frame/bad_input.hpp"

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

}  // namespace cli
