#pragma once
#include "sulco/core/detail/linkage.hpp"
#include "sulco/rover/detail/assembly.hpp"
#include "sulco/rover/presets.hpp"

namespace sulco::rovers {

SULCO_FUNCTION RoverDef hmmwv() {
    // Chrono's map less its losses.
    const std::vector<TorquePoint> curve{{0, 279},    {800, 336},  {900, 442},  {1000, 529}, {1100, 598},
                                         {1200, 652}, {1300, 690}, {1400, 716}, {1500, 729}, {1600, 731},
                                         {1700, 724}, {1800, 708}, {1900, 686}, {2000, 658}, {2100, 625},
                                         {2200, 590}, {2300, 552}, {2400, 515}, {2500, 478}};
    // Chrono's springs are progressive. These are their rates under the truck's weight, at the wheels.
    const SuspensionDef front{.mass = 56.5, .stiffness = 92.8e3, .damping = 4566, .bump = 0.11};
    const SuspensionDef rear{.mass = 63.9, .stiffness = 122.5e3, .damping = 8818, .bump = 0.11};
    RoverDef rover = *truck({
        .name = "hmmwv",
        .chassis = {.mass = 2086.52,
                    .size = {4.4, 1.4, 0.6},
                    .centre = {0, 0, 0.24},
                    .centre_of_mass = Vec3(0.056, 0, 0.239),
                    .inertia = Vec3(1078.52, 2955.66, 3570.2)},
        .wheels = {.shape = {.radius = 0.4699, .width = 0.3175, .tyre = Tyre{200e3, 0.2095}},
                   .mass = 56.4,
                   .inertia = Vec3(4.13, 7.31, 4.13),
                   .knuckle_mass = 10,
                   .steering_speed = 1},
        .axles = {{{1.689, 0.91, 0}, degrees(30.23), true, front}, {{-1.689, 0.91, 0}, 0, true, rear}},
        .powertrain =
            {.engine = {.curve = curve, .idle_rpm = 700, .max_rpm = 2600, .braking = 82, .inertia = 1.1},
             .converter = ConverterDef{.capacity = 15, .stall_ratio = 2},
             .gearbox = {.ratios = {5, 2.5, 1.25},
                         .reverse = 10,
                         .final_drive = 5,
                         .efficiency = 1,
                         .upshift_rpm = 2150},
             .axles = {{.brake = 4000}, {.brake = 4000, .handbrake = 4000}}},
        .drag_area = 2.6,
    });
    const Vec3 olive(0.36, 0.4, 0.25);
    rover.visuals.front().visual.colour = {0.2, 0.22, 0.17};
    detail::add_solid(rover, "chassis", Box{{4.6, 2.16, 0.25}}, {{0, 0, 0.665}}, olive);
    detail::add_solid(rover, "chassis", Box{{2.0, 2.0, 0.57}}, {{-0.25, 0, 1.075}}, olive);
    rover.visuals.push_back({"chassis", {Box{{1.9, 2.02, 0.3}}, {{-0.19, 0, 1.1}}, {0.12, 0.16, 0.2}}});
    return rover;
}

SULCO_FUNCTION RoverDef pickup() {
    const SuspensionDef beam{.type = SuspensionType::solid_axle, .mass = 45, .anti_roll = 2e4};
    RoverDef rover = *truck({
        .name = "pickup",
        .chassis = {.mass = 1884,
                    .size = {4.4, 1.3, 0.6},
                    .centre = {0, 0, 0.22},
                    .centre_of_mass = Vec3(0.2, 0, 0.36),
                    .inertia = Vec3(750, 3900, 4200)},
        .wheels = {.shape = {.radius = 0.4, .width = 0.265, .tyre = Tyre{240e3, 0.216}},
                   .mass = 30,
                   .knuckle_mass = 8,
                   .steering_speed = 1},
        .axles = {{{1.6, 0.83, 0}, degrees(35), true, beam}, {{-1.6, 0.83, 0}, 0, true, beam}},
        .powertrain = {.converter = ConverterDef{}},
    });
    const Vec3 red(0.62, 0.14, 0.11);
    rover.visuals.front().visual.colour = {0.2, 0.2, 0.22};
    detail::add_solid(rover, "chassis", Box{{5.1, 1.9, 0.36}}, {{-0.15, 0, 0.7}}, red);
    detail::add_solid(rover, "chassis", Box{{1.8, 1.76, 0.55}}, {{0.15, 0, 1.155}}, red);
    rover.visuals.push_back({"chassis", {Box{{1.7, 1.78, 0.34}}, {{0.21, 0, 1.16}}, {0.12, 0.16, 0.2}}});
    return rover;
}

}  // namespace sulco::rovers
