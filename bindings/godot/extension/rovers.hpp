#pragma once
// The rovers that a script can ask for.
#include <filesystem>
#include <string>

#include "item_values.hpp"
#include "powertrain_values.hpp"
#include "sulco/io/urdf.hpp"
#include "sulco/rover/model.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/rover/trucks.hpp"
#include "sulco/terrain/sprung_wheels.hpp"

namespace bridge {

/// Two bogies on each rocker, and every wheel steered.
inline sulco::RoverDef eight_wheeler() {
    sulco::RockerBogieDef def{.name = "eight_wheeler",
                              .chassis = {.mass = 320, .size = {2.0, 0.7, 0.35}, .centre = {0, 0, 0.55}},
                              .wheels = {.shape = {0.24, 0.24, 20}, .mass = 8, .knuckle_height = 0.32},
                              .axles = {},
                              .rocker_pivot = {0, 0.42, 0.55}};
    for (const double x : {1.05, 0.35, -0.35, -1.05}) def.axles.push_back({{x, 0.8, 0}, sulco::degrees(85)});
    return must(sulco::rocker_bogie(def));
}

/// A preset's name, or the path of a URDF.
/// @param files An object whose `read(path)` gives bytes or a message, and whose `locate(filename, beside)`
/// gives the path of a mesh.
inline sulco::UrdfRover read_rover(const std::string& source, const Variant& files) {
    if (source == "eight_wheeler") return {eight_wheeler()};
    if (source.find('.') == std::string::npos) {
        if (auto preset = sulco::rovers::named(source)) return {std::move(*preset)};
        std::string known;
        for (const std::string_view name : sulco::rovers::names) known.append(name).append(", ");
        throw std::invalid_argument("the rover is \"" + source + "\", but must be " + known +
                                    "eight_wheeler or a URDF file");
    }
    sulco::UrdfOptions options;
    options.resolver = [&](const std::string& filename) {
        return std::filesystem::path(files.call("locate", filename, source).as<std::string>());
    };
    options.loader = [&](const std::filesystem::path& path) -> sulco::Result<sulco::Bytes> {
        const Variant read = files.call("read", path.string());
        if (read.is<std::string>()) return sulco::Error{read.as<std::string>()};
        return read.as<sulco::Bytes>();
    };
    return must(sulco::parse_urdf(must(options.loader(source)), source, options));
}

/// @param model Has the `source` and `files` of `read_rover`, and may have a `powertrain` and an `inflation`
/// in place of its own.
inline sulco::UrdfRover rover_from(const Variant& model) {
    sulco::UrdfRover read = read_rover(model["source"].as<std::string>(), model["files"]);
    if (const auto inflation = model["inflation"].as<double>(); inflation != 0)
        read.rover = with_inflation(read.rover, inflation);
    if (model["powertrain"].is_null()) return read;
    auto& own = read.rover.powertrain;
    if (!own) throw std::invalid_argument("rover \"" + read.rover.name + "\" has no powertrain to replace");
    own = powertrain_from(model["powertrain"], *own);
    return read;
}

/// What a script must know of a rover to work it, and to draw its tyres and the soil that they throw.
inline Variant describe(const sulco::UrdfRover& read) {
    const sulco::RoverDef& rover = read.rover;
    const sulco::RoverLayout layout = must(layout_of(rover));
    Variant warnings = Variant::array(), wheels = Variant::array();
    for (const std::string& warning : read.warnings) warnings.append(warning);
    for (std::size_t i = 0; i < rover.wheels.size(); ++i) {
        const sulco::Wheel& shape = rover.wheels[i].shape;
        wheels.append(Variant::dictionary({{"name", rover.multibody.bodies[layout.wheels[i].body].name},
                                           {"radius", shape.radius},
                                           {"width", shape.width},
                                           {"inflation", shape.tyre ? shape.tyre->inflation : 0.0}}));
    }
    return Variant::dictionary({{"name", rover.name},
                                {"warnings", warnings},
                                {"wheels", wheels},
                                {"powertrain", describe(rover.powertrain)}});
}

/// The same, with the body that Godot must have for its chassis, and the look of each of its own bodies.
inline Variant describe_for_sprung_wheels(const sulco::UrdfRover& read) {
    const sulco::HostBody chassis = must(chassis_of(read.rover, body_in_node().rotation));
    const auto model = must(sulco::RoverModel<float>::make(read.rover));
    Variant bodies = Variant::array();
    for (std::size_t i = 0; i < read.rover.multibody.bodies.size(); ++i) {
        bodies.append(Variant::dictionary({{"name", read.rover.multibody.bodies[i].name},
                                           {"is_chassis", i == model.layout().chassis},
                                           {"visuals", describe(*model.visuals(i))}}));
    }
    Variant described = describe(read);
    described.set("bodies", bodies);
    described.set("mass", chassis.mass);
    described.set("centre_of_mass", body_in_node() * chassis.pose.position);
    described.set("inertia", sulco::Vec3(chassis.inertia[0].x, chassis.inertia[1].y, chassis.inertia[2].z));
    return described;
}

}  // namespace bridge
