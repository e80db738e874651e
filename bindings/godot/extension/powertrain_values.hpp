#pragma once
// A powertrain, its commands and its readings, as scripts have them.
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "settings.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/drivetrain/powertrain_reading.hpp"

namespace bridge {

/// A `SulcoPowertrain`, which has settings for every source of power and says which one counts.
struct PowertrainSettings {
    enum class Source { engine_and_clutch, engine_and_converter, electric_motor };

    explicit PowertrainSettings(sulco::PowertrainDef from)
        : def(std::move(from)),
          source(def.motor ? Source::electric_motor
                           : (def.converter ? Source::engine_and_converter : Source::engine_and_clutch)),
          converter(def.converter.value_or(sulco::ConverterDef{})),
          motor(def.motor.value_or(sulco::ElectricMotorDef{})) {}

    sulco::PowertrainDef def;
    Source source;
    sulco::ConverterDef converter;
    sulco::ElectricMotorDef motor;

    void for_each(const auto& visit) {
        visit("source", source);
        visit("engine_curve", def.engine.curve);
        visit("engine_idle_rpm", def.engine.idle_rpm);
        visit("engine_max_rpm", def.engine.max_rpm);
        visit("engine_braking", def.engine.braking);
        visit("engine_inertia", def.engine.inertia);
        visit("clutch_max_torque", def.clutch.max_torque);
        visit("clutch_launch_rpm", def.clutch.launch_rpm);
        visit("converter_capacity", converter.capacity);
        visit("converter_stall_ratio", converter.stall_ratio);
        visit("motor_max_torque", motor.max_torque);
        visit("motor_max_power", motor.max_power);
        visit("motor_max_rpm", motor.max_rpm);
        visit("motor_regeneration", motor.regeneration);
        visit("gearbox_ratios", def.gearbox.ratios);
        visit("gearbox_reverse", def.gearbox.reverse);
        visit("gearbox_final_drive", def.gearbox.final_drive);
        visit("gearbox_efficiency", def.gearbox.efficiency);
        visit("gearbox_automatic", def.gearbox.automatic);
        visit("gearbox_upshift_rpm", def.gearbox.upshift_rpm);
        visit("gearbox_shift_time", def.gearbox.shift_time);
        visit("transfer_low_range", def.transfer_case.low_range);
        visit("transfer_preload", def.transfer_case.differential.preload);
        visit("transfer_bias_ratio", def.transfer_case.differential.bias_ratio);
        visit("transfer_lock", def.transfer_case.differential.lock);
    }
};

inline void read(const Variant& settings, const char* key, std::vector<double>& numbers) {
    numbers.clear();
    settings[key].for_each([&](const Variant& number) { numbers.push_back(number.as<double>()); });
}

inline void read(const Variant& settings, const char* key, std::vector<sulco::TorquePoint>& curve) {
    curve.clear();
    settings[key].for_each([&](const Variant& entry) {
        const auto point = entry.as<sulco::Vec2>();
        curve.push_back({point.x, point.y});
    });
}

template <class Field>
Variant value_of(const Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        return static_cast<int>(field);
    } else {
        return field;
    }
}
inline Variant value_of(const std::optional<double>& number) { return number.value_or(0); }
inline Variant value_of(const std::vector<double>& numbers) {
    return Variant::packed<double>(numbers, "to_float64_array");
}
inline Variant value_of(const std::vector<sulco::TorquePoint>& curve) {
    std::vector<glm::vec2> points;
    points.reserve(curve.size());
    for (const auto& [rpm, torque] : curve) points.emplace_back(rpm, torque);
    return Variant::packed<glm::vec2>(points, "to_vector2_array");
}

/// @param def Keeps its axles and its steering.
inline sulco::PowertrainDef powertrain_from(const Variant& settings, sulco::PowertrainDef def = {}) {
    using Source = PowertrainSettings::Source;
    PowertrainSettings all(std::move(def));
    all.for_each([&](const char* key, auto& field) { read(settings, key, field); });
    must_be_within("source", static_cast<int>(all.source), 0, static_cast<int>(Source::electric_motor));
    all.def.converter =
        all.source == Source::engine_and_converter ? std::optional(all.converter) : std::nullopt;
    all.def.motor = all.source == Source::electric_motor ? std::optional(all.motor) : std::nullopt;
    return all.def;
}

/// Null if there is none.
inline Variant describe(const std::optional<sulco::PowertrainDef>& def) {
    if (!def) return {};
    Variant settings = Variant::dictionary({});
    PowertrainSettings(*def).for_each(
        [&](const char* key, auto& field) { settings.set(key, value_of(field)); });
    return settings;
}

/// From a `SulcoCarCommand`.
inline sulco::CarCommand car_command_from(const Variant& settings) {
    constexpr int drive = 1000;
    if (settings["gear"].is_null()) throw std::invalid_argument("the command is null");
    sulco::CarCommand command;
    read(settings, "throttle", command.throttle);
    read(settings, "brake", command.brake);
    read(settings, "steer", command.steer);
    read(settings, "handbrake", command.handbrake);
    read(settings, "clutch", command.clutch);
    read(settings, "low_range", command.low_range);
    read(settings, "locks", command.locks);
    if (const int gear = settings["gear"].as<int>(); gear != drive) command.gear = gear;
    return command;
}

inline Variant describe(const sulco::PowertrainReading& now) {
    return Variant::dictionary({{"rpm", now.rpm},
                                {"torque", now.torque},
                                {"power", now.power},
                                {"gear", now.gear},
                                {"shifting", now.shifting},
                                {"low_range", now.low_range}});
}

}  // namespace bridge
