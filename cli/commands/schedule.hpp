#pragma once
#include <variant>
#include <vector>

#include "commands/rover_flags.hpp"
#include "frame/command.hpp"
#include "sulco/rover/steering.hpp"

namespace cli {

/// A command that holds from its time until the next one's.
struct Order {
    double time = 0;  ///< [s]
    std::variant<sulco::DriveCommand, sulco::CarCommand> command{};
};

/// Orders by rising time. Until the first, a rover does as it did before: a new one stands braked.
using Schedule = std::vector<Order>;

OptionGroup schedule_options();

/// Whether any flag of `schedule_options` was given.
bool has_schedule(const Arguments& arguments);

/// It may add to the rover's notes.
Schedule read_schedule(const Arguments& arguments, ChosenRover& rover);

}  // namespace cli
