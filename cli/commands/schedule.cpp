#include "commands/schedule.hpp"

#include <algorithm>

#include "commands/columns.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "sulco/io/detail/table/columns.hpp"
#include "sulco/io/table.hpp"

namespace cli {
namespace {

/// A column without a unit is in SI. One with a unit is asked for by the name that converts or refuses it.
std::string_view column_name(const sulco::Table& table, std::string_view bare, std::string_view with_unit) {
    const auto states_unit = [&](const std::string& column) {
        const sulco::detail::ColumnKey key(column);
        return key.quantity == bare && !key.unit.empty();
    };
    return std::ranges::any_of(table.columns(), states_unit) ? with_unit : bare;
}

Order order_in_row(const sulco::Table& table, std::size_t row, std::string_view time_column,
                   std::string_view speed_column) {
    const auto or_zero = [&](std::string_view column) {
        return take(table.optional_number(row, column)).value_or(0);
    };
    const double time = take(table.number(row, time_column));
    const double speed = take(table.number(row, speed_column));
    const sulco::DriveCommand command{.speed = speed,
                                      .curvature = or_zero("curvature"),
                                      .turn_rate = sulco::degrees(or_zero("turn_rate_deg_s")),
                                      .crab = sulco::degrees(or_zero("crab_deg"))};
    take(validate(command), table.where(row));
    return {time, command};
}

Schedule schedule_from_file(const std::string& path, std::vector<std::string>& notes) {
    const sulco::Table table = take(sulco::read_table(path_of(path)));
    const std::string_view time = column_name(table, "time", "time_s"),
                           speed = column_name(table, "speed", "speed_m_s");
    take(table.require({time, speed}));
    const auto unused = check_columns(table, {time, speed, "curvature", "turn_rate_deg_s", "crab_deg"});
    // A lone third column is more likely the steering under another name than something to pass over.
    const bool steers_otherwise = table.has("turn_rate_deg_s") || table.has("crab_deg");
    if (unused && !steers_otherwise) take(table.require({"curvature"}));
    if (unused) notes.push_back(*unused);
    Schedule schedule;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Order order = order_in_row(table, row, time, speed);
        if (order.time < (schedule.empty() ? 0 : schedule.back().time)) {
            throw BadInput(table.where(row) + ": times must start at 0 or later, and never go back");
        }
        schedule.push_back(order);
    }
    return schedule;
}

sulco::CarCommand read_pedals(const Arguments& arguments, const ChosenRover& rover) {
    for (const char* pedal : {"--throttle", "--brake", "--gear"}) {
        for (const char* flag :
             {"--speed", "--wheel-speed", "--coast", "--curvature", "--turn-rate", "--crab"})
            arguments.exclusive(pedal, flag);
    }
    const auto gears = static_cast<int>(rover.def.powertrain->gearbox.ratios.size());
    return {.throttle = arguments.number("--throttle", {0, 1}).value_or(0),
            .brake = arguments.number("--brake", {0, 1}).value_or(0),
            .steer = arguments.number("--steer", {-1, 1}).value_or(0),
            .gear = arguments.integer("--gear", {-1, static_cast<double>(gears)}),
            .low_range = rover.low_range,
            .locks = rover.locks};
}

sulco::DriveCommand read_motion(const Arguments& arguments, double wheel_radius) {
    arguments.exclusive("--speed", "--wheel-speed");
    arguments.exclusive("--coast", "--speed");
    arguments.exclusive("--coast", "--wheel-speed");
    arguments.exclusive("--steer", "--curvature");
    arguments.exclusive("--steer", "--turn-rate");
    constexpr Range sane{-1000, 1000};
    const double usual_speed = arguments.number("--initial-speed", sane)
                                   .value_or(arguments.has("--turn-rate") ? 0 : 2 * wheel_radius);
    sulco::DriveCommand command{
        .speed = arguments.number("--speed", sane).value_or(usual_speed),
        .curvature = arguments.number("--curvature", sane).value_or(0),
        .turn_rate = sulco::degrees(arguments.number("--turn-rate", sane).value_or(0)),
        .crab = sulco::degrees(arguments.number("--crab", {-180, 180}).value_or(0)),
        .steer = arguments.number("--steer", {-1, 1})};
    if (const auto spin = arguments.number("--wheel-speed", sane)) {
        command.speed = *spin * wheel_radius;
        command.mode = sulco::DriveMode::dc;
    }
    if (arguments.has("--coast")) command.mode = sulco::DriveMode::coast;
    return command;
}

}  // namespace

OptionGroup schedule_options() {
    return {"Driving",
            {{"--speed", "M_S", "Rim speed, held by a controller (2 rad/s: 0.5 for the Viper)"},
             {"--wheel-speed", "RAD_S", "Or the no-load speed of DC motors; 0 brakes"},
             {"--coast", "", "Or no drive and no brake"},
             {"--curvature", "1/M", "One over the path's radius, positive to the left (0)"},
             {"--turn-rate", "DEG_S", "Added to the curve; alone, it turns on the spot (0)"},
             {"--crab", "DEG", "From the heading to the path, if all wheels steer (0)"},
             {"--throttle", "X", "Or a truck's pedals, from 0 to 1 (0)"},
             {"--brake", "X", "The same (0)"},
             {"--gear", "N", "With them: -1 is reverse, 0 neutral (it shifts by itself)"},
             {"--steer", "X", "With them or a speed: from -1 to 1, positive to the left (0)"},
             {"--commands", "FILE.csv", "Or columns time, speed and curvature"}}};
}

bool has_schedule(const Arguments& arguments) {
    const std::vector<Option> options = schedule_options().options;
    return std::any_of(options.begin(), options.end(),
                       [&](const Option& flag) { return arguments.has(flag.name); });
}

Schedule read_schedule(const Arguments& arguments, ChosenRover& rover) {
    for (const Option& option : schedule_options().options) {
        if (option.name != "--commands") arguments.exclusive("--commands", option.name);
    }
    if (const auto path = arguments.text("--commands")) return schedule_from_file(*path, rover.notes);
    require_powertrain(rover.def, arguments, {"--throttle", "--brake", "--gear", "--steer"});
    if (arguments.has("--throttle") || arguments.has("--brake") || arguments.has("--gear"))
        return {{0, read_pedals(arguments, rover)}};
    return {{0, read_motion(arguments, rover.def.wheels.front().shape.radius)}};
}

}  // namespace cli
