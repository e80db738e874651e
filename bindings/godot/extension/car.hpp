#pragma once
// Sprung wheels under one of Godot's own bodies. All values are in the frame of the world's node.
#include <memory>
#include <utility>

#include "backend.hpp"
#include "powertrain_values.hpp"
#include "sulco/terrain/sprung_wheels.hpp"
#include "telemetry_values.hpp"

namespace bridge {

using SprungWheels = sulco::SprungWheels<float>;

/// From a `SulcoWheel`, at a `position` from the body's centre of mass.
inline sulco::SprungWheelDef sprung_wheel_from(const Variant& node, const sulco::Vec3& position) {
    sulco::SprungWheelDef def{.position = inverse(body_in_node()) * position};
    read(node, "radius", def.shape.radius);
    read(node, "width", def.shape.width);
    read(node, "grousers", def.shape.grousers);
    read(node, "mass", def.mass);
    read(node, "travel", def.travel);
    read(node, "stiffness", def.stiffness);
    read(node, "damping", def.damping);
    read(node, "max_steering", def.max_steering);
    if (!node["pneumatic"].as<bool>()) return def;
    sulco::Tyre& tyre = def.shape.tyre.emplace();
    read(node, "inflation", tyre.inflation);
    read(node, "rim_radius", tyre.rim_radius);
    read(node, "tread", tyre.tread);
    read(node, "carcass", tyre.carcass);
    return def;
}

/// From the `SulcoWheel` that has the axle's settings.
inline sulco::PowerAxleDef power_axle_from(const Variant& node) {
    sulco::PowerAxleDef axle;
    read(node, "drive_share", axle.share);
    read(node, "max_brake", axle.brake);
    read(node, "handbrake", axle.handbrake);
    read(node, "differential_preload", axle.differential.preload);
    read(node, "differential_bias_ratio", axle.differential.bias_ratio);
    read(node, "differential_lock", axle.differential.lock);
    return axle;
}

inline sulco::SprungWheelsDef sprung_wheels_from(const Variant& settings) {
    sulco::SprungWheelsDef def{.frame = body_in_node()};
    if (!settings["powertrain"].is_null()) def.powertrain = powertrain_from(settings["powertrain"]);
    settings["wheels"].for_each([&](const Variant& wheel) {
        def.wheels.push_back(sprung_wheel_from(wheel["node"], wheel["position"].as<sulco::Vec3>()));
    });
    settings["axles"].for_each([&](const Variant& axle) {
        def.axles.push_back({.left = axle["left"].as<std::size_t>(),
                             .right = axle["right"].as<std::size_t>(),
                             .anti_roll = axle["node"]["anti_roll"].as<double>()});
        if (def.powertrain) def.powertrain->axles.push_back(power_axle_from(axle["node"]));
    });
    return def;
}

class Car {
public:
    static constexpr const char* godot_name = "SulcoCarCore";

    Car() = default;
    explicit Car(SprungWheels made) : wheels(std::make_shared<SprungWheels>(std::move(made))) {}

    std::shared_ptr<SprungWheels> wheels;

    sulco::Result<> command(std::size_t wheel, double torque, double brake, double steering,
                            double top_spin) {
        return made().command(wheel, {torque, brake, steering, top_spin});
    }

    /// Returns the body's transform, moved to its centre of mass.
    Variant put_down(const sulco::Vec3& point, double yaw) {
        return sulco::y_up() * must(made().put_down(placement_at(point, yaw)));
    }

    sulco::Result<> lock(std::size_t axle, bool locked) { return made().lock(axle, locked); }
    sulco::Result<> drive(const Variant& command) { return made().drive(command_from(command)); }
    sulco::Result<> operate(const Variant& command) { return made().drive(car_command_from(command)); }

    /// @param wheel Its index, or -1 for all.
    sulco::Result<> inflate(double inflation, int wheel) {
        return made().inflate(inflation, one_or_all(wheel));
    }

    sulco::Result<> touch(std::size_t wheel, const sulco::Vec3& point, const sulco::Vec3& normal,
                          double friction, const sulco::Vec3& velocity) {
        return made().touch(wheel, {from_godot(point), from_godot(normal), friction, from_godot(velocity)});
    }

    /// @param centre The body's transform, moved to its centre of mass.
    Variant step(const sulco::Pose& centre, const sulco::Vec3& linear, const sulco::Vec3& angular,
                 double mass, const sulco::Mat3& inertia, double dt) {
        const sulco::ChassisWrench wrench = made().step(
            {inverse(sulco::y_up()) * centre, {from_godot(linear), from_godot(angular)}, mass, inertia}, dt);
        return Variant::dictionary({{"force", to_godot(wrench.force)}, {"torque", to_godot(wrench.torque)}});
    }

    /// A wheel's transform is from the body's centre of mass, with the axle along x.
    Variant telemetry() {
        Variant readings = Variant::array();
        for (std::size_t i = 0; i < made().size(); ++i) {
            const sulco::SprungWheelReading wheel = made().wheel(i);
            Variant reading = describe_wheel(wheel);
            reading.set("transform", wheel.pose * inverse(body_in_node()));
            reading.set("compression", wheel.compression);
            readings.append(reading);
        }
        return describe(must(made().telemetry()), readings);
    }

    /// Of one of a model's bodies, from the centre of mass.
    sulco::Pose pose(std::size_t body) { return made().pose(body) * inverse(body_in_node()); }

private:
    [[nodiscard]] SprungWheels& made() const {
        if (!wheels) throw std::logic_error("a car must come from SulcoCore.make_car");
        return *wheels;
    }
};

}  // namespace bridge
