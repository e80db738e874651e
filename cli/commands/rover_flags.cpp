#include "commands/rover_flags.hpp"

#include <algorithm>

#include "commands/rover_files.hpp"
#include "commands/wheel_table.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "sulco/io/urdf.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/terrain/definition.hpp"

namespace cli {
namespace {

std::optional<std::vector<std::string>> joint_names(const Arguments& arguments, const std::string& flag) {
    const std::optional<std::string> text = arguments.text(flag);
    if (!text) return std::nullopt;
    return *text == "none" ? std::vector<std::string>() : split(*text, ',');
}

std::optional<sulco::Vec3> named_axis(const Arguments& arguments, const std::string& flag) {
    const std::optional<std::string> name = arguments.choice(flag, {"x", "y", "z", "-x", "-y", "-z"});
    if (!name) return std::nullopt;
    sulco::Vec3 axis(0.0);
    axis[name->back() - 'x'] = name->front() == '-' ? -1 : 1;
    return axis;
}

ChosenRover rover_from_file(const std::string& path, const Arguments& arguments) {
    sulco::UrdfOptions options;
    options.wheels = joint_names(arguments, "--wheels");
    options.steering = joint_names(arguments, "--steering");
    options.couple_rockers = !arguments.has("--free-rockers");
    options.forward = named_axis(arguments, "--forward").value_or(options.forward);
    options.up = named_axis(arguments, "--up").value_or(options.up);
    options.mass = arguments.number("--mass", {1e-3, 1e7});
    if (const auto text = arguments.text("--xacro")) options.xacro_arguments = split(*text, ',');
    auto result = sulco::read_urdf(path_of(path), options);
    if (result.error().message.ends_with("total mass must be given"))
        throw BadInput(result.error().message + " (--mass KG gives it)");
    auto read = take(std::move(result));
    for (const std::filesystem::path& file : files_of(read)) arguments.reserve_file("--rover", file);

    ChosenRover chosen{std::move(read.rover), read.cell, std::move(read.findings)};
    for (const std::string& warning : read.warnings) chosen.notes.push_back("Warning: " + warning);
    return chosen;
}

ChosenRover rover_from_preset(const std::string& name, const Arguments& arguments) {
    for (const char* flag :
         {"--wheels", "--steering", "--free-rockers", "--forward", "--up", "--mass", "--xacro"}) {
        if (arguments.has(flag)) throw BadInput(flag + std::string(" needs --rover FILE.urdf"));
    }
    auto preset = sulco::rovers::named(name);
    if (!preset) throw BadInput("--rover: " + preset.error().message + ", or give a URDF file");
    const double cell = preset->powertrain ? sulco::suitable_cell(*preset) : sulco::default_cell;
    return {*std::move(preset), cell};
}

/// What the flags leave unsaid stays as on the first wheel.
sulco::RoverDef with_grouser_flags(sulco::RoverDef rover, const Arguments& arguments) {
    arguments.exclusive("--smooth-wheels", "--grousers");
    arguments.exclusive("--smooth-wheels", "--grouser-height");
    const auto count = arguments.integer("--grousers", {0, 1000});
    const sulco::Wheel wheel = rover.wheels.front().shape;
    const auto height = arguments.number("--grouser-height", {0, wheel.radius});
    if (arguments.has("--smooth-wheels") || height == 0.0) return sulco::with_smooth_wheels(std::move(rover));
    if (!count && !height) return rover;
    return sulco::with_grousers(std::move(rover),
                                count.value_or(wheel.grousers > 0 ? wheel.grousers : usual_grouser_count),
                                height.value_or(wheel.grouser_height));
}

/// [Pa]
std::optional<double> read_inflation(const sulco::RoverDef& rover, const Arguments& arguments) {
    const auto kilopascals = arguments.number("--inflation", {0, 5000});
    if (!kilopascals) return std::nullopt;
    if (*kilopascals > 0 && *kilopascals < 1)
        throw BadInput("--inflation is in kPa, and must be 0 or from 1 to 5000");
    if (std::ranges::none_of(rover.wheels,
                             [](const sulco::WheelDef& wheel) { return wheel.shape.tyre.has_value(); }))
        throw BadInput("--inflation needs a rover with tyres, such as hmmwv or pickup");
    return 1e3 * *kilopascals;
}

}  // namespace

void require_powertrain(const sulco::RoverDef& rover, const Arguments& arguments,
                        std::initializer_list<const char*> flags) {
    for (const std::string flag : flags) {
        if (arguments.has(flag) && !rover.powertrain)
            throw BadInput(flag + " needs a rover with a powertrain, such as hmmwv or pickup");
    }
}

OptionGroup rover_options() {
    return {"Rover",
            {{"--rover", "NAME|FILE",
              "viper (the default), curiosity, hmmwv, pickup, m113, crawler, URDF or xacro"},
             {"--smooth-wheels", "", "Plain cylinders without grousers"},
             {"--grousers", "N", "On every wheel (its own, or 24 if only a height is given)"},
             {"--grouser-height", "M", "Above the rim (its own, or a fifteenth of the radius)"},
             {"--inflation", "KPA", "Of every tyre (its own)"},
             {"--low-range", "", "Of a truck's transfer case"},
             {"--lock-differentials", "", "All that it can lock"},
             {"--wheels", "JOINT,...", "A URDF's wheels, in place of those found"},
             {"--steering", "JOINT,...", "Its steering, in place of that found; or none"},
             {"--mass", "KG", "Its total mass, if the file has none or another"},
             {"--xacro", "NAME:=V,...", "The arguments of a xacro file"},
             {"--free-rockers", "", "Do not couple its two rockers by a differential"},
             {"--forward", "AXIS", "Its root link's forward: x, -y and so on (x)"},
             {"--up", "AXIS", "Its root link's up (z)"}}};
}

ChosenRover read_rover(const Arguments& arguments) {
    const std::string name = arguments.text("--rover").value_or("viper");
    const bool is_file = name.find_first_of("./\\") != std::string::npos;
    ChosenRover chosen = is_file ? rover_from_file(name, arguments) : rover_from_preset(name, arguments);
    if (chosen.def.wheels.empty()) throw BadInput("--rover: " + name + " has no wheels");
    chosen.def = with_grouser_flags(std::move(chosen.def), arguments);
    chosen.inflation = read_inflation(chosen.def, arguments);
    if (chosen.inflation) chosen.def = sulco::with_inflation(std::move(chosen.def), *chosen.inflation);
    require_powertrain(chosen.def, arguments, {"--low-range", "--lock-differentials"});
    chosen.low_range = arguments.has("--low-range");
    if (arguments.has("--lock-differentials")) chosen.locks = sulco::Locks::all;
    return chosen;
}

}  // namespace cli
