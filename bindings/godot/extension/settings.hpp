#pragma once
// From the dictionaries that scripts write to sulco's definitions. What one leaves out keeps its default.
#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "axes.hpp"
#include "soil_image.hpp"
#include "sulco/io/height_maps.hpp"
#include "sulco/io/numbers.hpp"
#include "sulco/rover/steering.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/time/clock.hpp"
#include "variant.hpp"

namespace bridge {

/// The value, or an exception that the binding turns back into the message.
template <class Value>
Value must(sulco::Result<Value> result) {
    if (!result) throw std::invalid_argument(result.error().message);
    if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

inline void must_be_within(const std::string& name, double value, double lowest, double highest) {
    if (value >= lowest && value <= highest) return;
    const auto text = [](double number) { return sulco::format_number(number, 6); };
    throw std::invalid_argument(name + " is " + text(value) + ", but must be from " + text(lowest) + " to " +
                                text(highest));
}

/// Overwrites a field with an entry of a dictionary or a property of an object, if there is one.
template <class Field>
void read(const Variant& settings, const char* key, Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        int number = static_cast<int>(field);
        settings.read(key, number);
        field = static_cast<Field>(number);
    } else {
        settings.read(key, field);
    }
}

/// In a script, 0 stands for a number that is not given.
inline void read(const Variant& settings, const char* key, std::optional<double>& field) {
    double number = field.value_or(0);
    settings.read(key, number);
    field = number != 0 ? std::optional(number) : std::nullopt;
}

/// In a script, -1 stands for every wheel.
inline std::optional<std::size_t> one_or_all(int wheel) {
    return wheel < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(wheel));
}

/// A terrain has its own soil at index 0 and then every preset, so that scripts can paint any by name.
inline sulco::SoilIndex soil_index(const std::string& name) {
    if (must(sulco::soils::named(name)) == sulco::soils::rock) return sulco::rock_index;
    const auto* preset = std::ranges::find(sulco::soils::all, name, &sulco::SoilPreset::name);
    return static_cast<sulco::SoilIndex>(1 + (preset - sulco::soils::all.data()));
}

/// A file's bytes with its name, or an image's floats with their number in a row.
inline sulco::HeightMap height_map_from(const Variant& map) {
    const auto bytes = map["bytes"].as<sulco::Bytes>();
    const auto size = map["size"].as<sulco::Vec2>();
    const auto full_scale = map["full_scale"].as<double>();
    if (!map["name"].is_null()) {
        sulco::MapOptions options;
        if (size != sulco::Vec2(0.0)) options.size = size;
        if (full_scale != 0) options.full_scale = full_scale;
        return must(sulco::parse_height_map(bytes, map["name"].as<std::string>(), options));
    }
    std::vector<float> pixels(bytes.size() / sizeof(float));
    std::copy_n(bytes.begin(), pixels.size() * sizeof(float),
                std::as_writable_bytes(std::span(pixels)).begin());
    const int columns = std::max(1, map["columns"].as<int>());
    sulco::HeightMap made{columns, static_cast<int>(pixels.size()) / columns, size};
    for (const float pixel : pixels) made.heights.push_back(pixel * (full_scale != 0 ? full_scale : 1));
    return made;
}

inline sulco::SoilMap soil_map_from(const Variant& image) {
    std::vector<SoilColour> key;
    image["colors"].for_each([&](const Variant& entry) {
        key.push_back({soil_index(entry["soil"].as<std::string>()),
                       glm::round(255.0 * entry["color"].as<sulco::Vec3>())});
    });
    return soil_map_of(image["bytes"].as<sulco::Bytes>(), std::max(1, image["columns"].as<int>()),
                       image["size"].as<sulco::Vec2>(), key);
}

inline sulco::TerrainDef terrain_from(const Variant& settings) {
    sulco::TerrainDef def{.soil = must(sulco::soils::named(settings["soil"].as<std::string>()))};
    settings.read("cell", def.cell.emplace(sulco::default_cell));
    settings.read("gravity", def.gravity);
    for (const sulco::SoilPreset& preset : sulco::soils::all) def.other_soils.push_back(preset.soil);
    if (!settings["map"].is_null()) def.surface = height_map_from(settings["map"]);
    if (!settings["soil_map"].is_null()) def.soil_layout = soil_map_from(settings["soil_map"]);
    return def;
}

inline sulco::ClockDef clock_from(const Variant& settings) {
    sulco::ClockDef def;
    settings.read("step", def.step);
    if (!settings["time_scale"].is_null())
        def.pacing = sulco::SlowMotion{settings["time_scale"].as<double>()};
    if (!settings["budget"].is_null()) def.pacing = sulco::Budget{settings["budget"].as<double>()};
    return def;
}

inline sulco::DriveCommand command_from(const Variant& settings) {
    sulco::DriveCommand command;
    settings.read("speed", command.speed);
    settings.read("curvature", command.curvature);
    settings.read("turn_rate", command.turn_rate);
    settings.read("crab", command.crab);
    int mode = 0;
    settings.read("mode", mode);
    must_be_within("mode", mode, 0, 3);
    command.mode = static_cast<sulco::DriveMode>(mode);
    return command;
}

}  // namespace bridge
