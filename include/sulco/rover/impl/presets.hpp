#pragma once
#include <string>
#include <variant>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/rover/detail/assembly.hpp"
#include "sulco/rover/presets.hpp"

namespace sulco {
namespace rovers {

SULCO_FUNCTION RoverDef viper() {
    RoverDef rover = *double_wishbone({
        .name = "viper",
        .chassis = {.mass = 328.82,
                    .size = {1.4, 0.42, 0.4},
                    .centre = {0, 0, 0.12},
                    .centre_of_mass = Vec3(-0.0165, 0, 0.6818),
                    .inertia = Vec3(80.25, 86.79, 109.07)},
        .wheels = {.shape = {.radius = 0.25, .width = 0.3, .grousers = 24, .grouser_height = 0.02},
                   .mass = 11.05,
                   .inertia = Vec3(0.270, 0.434, 0.270),
                   .max_torque = 300},
        .axles = {{{0.6418, 0.6098, 0}, degrees(30)}, {{-0.6418, 0.6098, 0}, degrees(30)}},
        .pivot_y = 0.2067,
        .arm_length = 0.32,
        .arm_spacing = 0.105,
        .stiffness = 8e5,
        .damping = 1e4,
        .upper_arm = {.mass = 2.71, .inertia = Vec3(0.021, 0.0022, 0.0217)},
        .lower_arm = {.mass = 6.96, .inertia = Vec3(0.064, 0.0062, 0.0653)},
        .upright = {.mass = 4.80, .inertia = Vec3(0.0293, 0.0256, 0.0105)},
        .lift = MotorDef{.max_torque = 3000, .max_speed = 0.5, .command = {MotorMode::position, 0}},
        .travel = degrees(60),
    });
    const auto add = [&rover](const Shape& shape, const Vec3& centre, const Vec3& colour) {
        detail::add_solid(rover, "chassis", shape, {centre}, colour);
    };
    const Vec3 solar_panel(0.1, 0.15, 0.35);
    add(Box{{1.15, 0.86, 0.75}}, {-0.02, 0, 0.695}, {0.85, 0.7, 0.35});
    add(Box{{1.0, 0.02, 0.65}}, {-0.02, 0.445, 0.72}, solar_panel);
    add(Box{{1.0, 0.02, 0.65}}, {-0.02, -0.445, 0.72}, solar_panel);
    add(Box{{0.02, 0.76, 0.65}}, {-0.61, 0, 0.72}, solar_panel);
    add(Box{{0.9, 0.7, 0.03}}, {-0.1, 0, 1.085}, {0.92, 0.92, 0.9});
    add(Box{{0.06, 0.06, 0.65}}, {0.46, 0, 1.39}, {0.5, 0.52, 0.55});
    add(Box{{0.12, 0.42, 0.11}}, {0.46, 0, 1.75}, {0.92, 0.92, 0.9});
    return rover;
}

SULCO_FUNCTION RoverDef curiosity() {
    RoverDef rover = *rocker_bogie({
        .name = "curiosity",
        .chassis = {.mass = 757,  // with the differential's bar and links
                    .size = {1.7, 1.15, 0.5},
                    .centre = {0, 0, 0.91},
                    .centre_of_mass = Vec3(0, 0, 0.95),
                    .inertia = Vec3(637.5, 637.5, 750)},
        .wheels = {.shape = {.radius = 0.25, .width = 0.4, .grousers = 24, .grouser_height = 0.0075},
                   .mass = 10,
                   .max_torque = 600,
                   .knuckle_mass = 6,
                   .knuckle_height = 0.391},
        .axles = {{{1.095, 1.063, 0.249}, degrees(85)},
                  {{-0.089, 1.194, 0.249}},
                  {{-1.163, 1.063, 0.249}, degrees(85)}},
        .rocker_pivot = {0.214, 0.604, 0.8754},
        .bogie_pivots = {{-0.540, 0.845, 0.6433}},
        .rocker = {.mass = 14, .centre_of_mass = Vec3(0.301, 0.859, 0.794)},
        .bogie = {.mass = 5.6, .centre_of_mass = Vec3(-0.594, 0.957, 0.607)},
    });
    const Pose generator{{-1.05, 0, 1.25},
                         rotation_by({0, degrees(30), 0}) * rotation_by({0, 0, degrees(90)})};
    detail::add_solid(rover, "chassis", Wheel{0.24, 0.65}, generator, {0.55, 0.55, 0.56});
    detail::add_solid(rover, "chassis", Box{{0.09, 0.09, 0.8}}, {{0.7, -0.42, 1.56}}, {0.5, 0.52, 0.55});
    detail::add_solid(rover, "chassis", Box{{0.22, 0.38, 0.2}}, {{0.72, -0.42, 2.05}}, {0.92, 0.92, 0.9});
    return rover;
}

SULCO_FUNCTION Result<RoverDef> named(std::string_view name) {
    if (name == "viper") return viper();
    if (name == "curiosity") return curiosity();
    if (name == "m113") return m113();
    if (name == "crawler") return crawler();
    if (name == "hmmwv") return hmmwv();
    if (name == "pickup") return pickup();
    std::string known;
    for (const std::string_view preset : names)
        known.append(known.empty() ? "" : preset == names.back() ? " and " : ", ").append(preset);
    return Error{"there is no rover preset named \"" + std::string(name) + "\"; there are " + known};
}

}  // namespace rovers

SULCO_FUNCTION RoverDef with_grousers(RoverDef rover, int count, double height) {
    const auto refit = [&](Wheel& wheel) {
        wheel.grousers = count;
        wheel.grouser_height = count > 0 ? height : 0;
    };
    for (WheelDef& wheel : rover.wheels) {
        refit(wheel.shape);
        wheel.mesh.reset();
        for (VisualDef& part : rover.visuals) {
            Shape* shape = std::get_if<Shape>(&part.visual.geometry);
            Wheel* drawn = shape ? std::get_if<Wheel>(shape) : nullptr;
            // Struts and hubs are cylinders too.
            if (drawn && drawn->radius == wheel.shape.radius && drawn->width == wheel.shape.width)
                refit(*drawn);
        }
    }
    return rover;
}

SULCO_FUNCTION RoverDef with_smooth_wheels(RoverDef rover) { return with_grousers(std::move(rover), 0); }

}  // namespace sulco
