#pragma once
#include <initializer_list>
#include <string>
#include <vector>

#include "frame/command.hpp"
#include "sulco/drivetrain/car_command.hpp"
#include "sulco/rover/description.hpp"

namespace cli {

struct ChosenRover {
    sulco::RoverDef def{};             ///< It has at least one wheel.
    double cell = 0.02;                ///< One that suits its wheels [m].
    std::vector<std::string> notes{};  ///< What was found in its file, with any warnings.
    bool low_range = false;
    sulco::Locks locks = sulco::Locks::none;
    std::optional<double> inflation{};  ///< If it was given [Pa].
};

/// Refuses the first of these flags that was given, unless the rover has a powertrain.
void require_powertrain(const sulco::RoverDef& rover, const Arguments& arguments,
                        std::initializer_list<const char*> flags);

OptionGroup rover_options();
ChosenRover read_rover(const Arguments& arguments);

}  // namespace cli
