#pragma once
#include <algorithm>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/rover/detail/track_assembly.hpp"

namespace sulco {

SULCO_FUNCTION Result<RoverDef> tracked_chassis(const TrackedChassisDef& def) {
    const RoadWheelsDef& wheels = def.road_wheels;
    const auto [rear, front] = std::minmax(def.sprocket.x, def.idler.x);
    const auto valid =
        detail::Require()
            .positive("chassis mass", def.chassis.mass)
            .positive("gauge", def.gauge)
            .positive("sprocket radius", def.sprocket.radius)
            .positive("idler radius", def.idler.radius)
            .within("road_wheels count", wheels.count, 1, max_track_wheels - 2)
            .that(wheels.front > rear && wheels.front < front, "road_wheels front", wheels.front,
                  "between the sprocket and the idler")
            .that(wheels.count == 1 || (wheels.rear > rear && wheels.rear < wheels.front), "road_wheels rear",
                  wheels.rear, "between the first road wheel and the end of the track")
            .positive("road_wheels radius", wheels.radius)
            .not_negative("road_wheels travel", wheels.travel)
            .positive("road_wheels stiffness", wheels.stiffness.value_or(1))
            .not_negative("road_wheels damping", wheels.damping.value_or(0))
            .positive("belt width", def.belt.width)
            .not_negative("belt mass", def.belt.mass)
            .within("belt resistance", def.belt.resistance, 0, 1)
            .within("the number of powertrain.axles",
                    def.powertrain ? static_cast<double>(def.powertrain->axles.size()) : 0, 0, 1)
            .result();
    if (!valid) return valid.error();
    RoverDef rover = detail::TrackAssembly(def).finish();
    if (const Result<> whole = validate(rover); !whole) return whole.error();
    return rover;
}

namespace rovers {

SULCO_FUNCTION RoverDef m113() {
    // The torsion bars as springs at the ends of their arms. Their preload lowers the wheels by 85 mm.
    constexpr double arm = 0.318, sprocket_x = 1.989, sprocket_z = 0.305 + 0.215 + 0.085;
    RoverDef rover = *tracked_chassis({
        .name = "m113",
        .chassis = {.mass = 7819.24,
                    .size = {3.9, 1.7, 0.6},
                    .centre = {0, 0, 0.73},
                    .centre_of_mass = Vec3(sprocket_x - 2.006, 0, sprocket_z + 0.406),
                    .inertia = Vec3(13983, 27288, 28806)},
        .gauge = 2.159,
        .sprocket = {.x = sprocket_x, .z = sprocket_z, .radius = 0.245, .mass = 28},
        .idler = {.x = sprocket_x - 3.95, .z = sprocket_z - 0.12, .radius = 0.255, .mass = 26},
        .road_wheels = {.count = 5,
                        .front = 1.334,
                        .rear = -1.334,
                        .z = 0.305,
                        .radius = 0.305,
                        .mass = 35.56,
                        .travel = 0.17,
                        .carrier_mass = 75.26,
                        .stiffness = 25000 / (arm * arm),
                        .damping = 500 / (arm * arm)},
        .belt =
            {.width = 0.379, .mass = 63.5 * 18.02, .grousers = 10, .grouser_height = 0.03, .tension = 1e4},
        .powertrain =
            PowertrainDef{
                .engine =
                    {.curve = {{1000, 610}, {1500, 603}, {2000, 590}, {2500, 556}, {2800, 536}, {3000, 515}},
                     .idle_rpm = 650,
                     .max_rpm = 3150,
                     .braking = 90,
                     .inertia = 1.1},
                .converter = ConverterDef{.capacity = 7, .stall_ratio = 2},
                .gearbox = {.ratios = {4.167, 2.342, 1.46, 1.04},
                            .reverse = 6.623,
                            .final_drive = 4,
                            .shift_time = 0.5},
                .transfer_case = {.low_range = 1},
                .axles = {{.brake = 1e4, .handbrake = 1e4}},
                .steering = SkidSteeringDef{.max_torque = 2.4e4, .ratio = 40}},
    });
    const Vec3 olive(0.36, 0.4, 0.27);
    rover.visuals.front().visual.colour = olive;
    detail::add_solid(rover, "chassis", Box{{3.9, 2.54, 0.9}}, {{-0.35, 0, 1.42}}, olive);
    detail::add_solid(rover, "chassis", Box{{0.636, 2.53, 0.636}},
                      {{1.6, 0, 1.42}, rotation_by({0, degrees(45), 0})}, olive);
    detail::add_solid(rover, "chassis", Wheel{0.36, 0.18}, {{0.1, 0, 1.96}, rotation_by({degrees(90), 0, 0})},
                      olive * 0.85);
    return rover;
}

SULCO_FUNCTION RoverDef crawler() {
    RoverDef rover = *tracked_chassis({
        .name = "crawler",
        .chassis = {.mass = 19.4, .size = {0.56, 0.3, 0.14}, .centre = {0, 0, 0.15}},
        .gauge = 0.42,
        .sprocket = {.x = -0.32, .z = 0.13, .radius = 0.08, .mass = 0.5},
        .idler = {.x = 0.34, .z = 0.17, .radius = 0.08, .mass = 0.4},
        .road_wheels =
            {.count = 3, .front = 0.17, .rear = -0.17, .z = 0.08, .radius = 0.08, .mass = 0.3, .travel = 0},
        .belt = {.width = 0.09,
                 .mass = 1,
                 .grousers = 12,
                 .grouser_height = 0.008,
                 .tension = 150,
                 .sag = 0.04,
                 .resistance = 0.05},
        .powertrain =
            PowertrainDef{
                .motor =
                    ElectricMotorDef{
                        .max_torque = 0.55, .max_power = 150, .max_rpm = 6000, .regeneration = 0.05},
                .gearbox = {.ratios = {1}, .reverse = 1, .final_drive = 25, .shift_time = 0},
                .transfer_case = {.low_range = 1},
                .axles = {{.brake = 12, .handbrake = 12}},
                .steering = SkidSteeringDef{.type = SkidSteering::motors}},
    });
    rover.visuals.front().visual.colour = {0.9, 0.6, 0.12};
    detail::add_solid(rover, "chassis", Box{{0.1, 0.14, 0.07}}, {{0.19, 0, 0.255}}, Vec3(0.25));
    return rover;
}

}  // namespace rovers
}  // namespace sulco
