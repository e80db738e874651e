#pragma once
// What a rover and sprung wheels both report.
#include "axes.hpp"
#include "powertrain_values.hpp"
#include "sulco/rover/telemetry.hpp"
#include "variant.hpp"

namespace bridge {

inline Variant names_of(sulco::Flags flags) {
    Variant names = Variant::array();
    for (const std::string_view name : flags.names()) names.append(name);
    return names;
}

inline Variant describe(const sulco::ThrownSoil& thrown) {
    return Variant::dictionary({{"rate", thrown.rate},
                                {"point", to_godot(thrown.point)},
                                {"velocity", to_godot(thrown.velocity)},
                                {"soil", thrown.soil}});
}

/// @param wheel A `WheelTelemetry` or a `SprungWheelReading`.
Variant describe_wheel(const auto& wheel) {
    return Variant::dictionary({{"load", wheel.load},
                                {"pull", wheel.pull},
                                {"slip", wheel.slip},
                                {"sinkage", wheel.sinkage},
                                {"spin", wheel.spin},
                                {"steering", wheel.steering},
                                {"deflection", wheel.deflection},
                                {"thrown", describe(wheel.thrown)}});
}

inline Variant describe(const sulco::Telemetry& now, const Variant& wheels) {
    Variant told = Variant::dictionary({{"speed", now.speed},
                                        {"velocity", to_godot(now.twist.linear)},
                                        {"mass", now.mass},
                                        {"outcome", name_of(now.outcome)},
                                        {"flags", names_of(now.flags)},
                                        {"wheels", wheels}});
    if (now.powertrain) told.set("powertrain", describe(*now.powertrain));
    return told;
}

}  // namespace bridge
