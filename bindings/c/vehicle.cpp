// Driving any vehicle.
#include "vehicle.hpp"

using namespace sulco;
using namespace sulco::c;

namespace {

std::optional<int> gear_of(const sulco_car_command& command) {
    below(command.selector, SULCO_SELECTOR_REVERSE + 1, "selector");
    if (command.selector == SULCO_SELECTOR_REVERSE) return -1;
    if (command.selector == SULCO_SELECTOR_NEUTRAL) return 0;
    return command.gear == 0 ? std::nullopt : std::optional(from_c(command.gear));
}

}  // namespace

sulco_status sulco_vehicle_drive(sulco_vehicle vehicle, const sulco_car_command* command) {
    return guarded([&] {
        const Held<VehicleObject> held(vehicle, "vehicle");
        const sulco_car_command& given = needed(command, "command");
        take(held->drive({.throttle = given.throttle,
                          .brake = given.brake,
                          .steer = given.steer,
                          .gear = gear_of(given),
                          .handbrake = given.handbrake,
                          .clutch = given.clutch,
                          .low_range = given.low_range != 0,
                          .locks = static_cast<Locks>(given.locks)}));
    });
}

sulco_status sulco_vehicle_cruise(sulco_vehicle vehicle, const sulco_drive_command* command) {
    return guarded([&] {
        const Held<VehicleObject> held(vehicle, "vehicle");
        const sulco_drive_command& given = needed(command, "command");
        take(held->cruise({.speed = given.speed,
                           .curvature = given.curvature,
                           .turn_rate = given.turn_rate,
                           .mode = given.coast ? DriveMode::coast : DriveMode::speed}));
    });
}

sulco_status sulco_vehicle_inflate(sulco_vehicle vehicle, double inflation, int32_t wheel) {
    return guarded([&] {
        const Held<VehicleObject> held(vehicle, "vehicle");
        take(held->inflate(inflation, wheel == -1 ? std::nullopt : std::optional(held->wheel_index(wheel))));
    });
}

sulco_status sulco_vehicle_wheel(sulco_vehicle vehicle, uint32_t wheel, sulco_wheel_reading* reading) {
    return guarded([&] {
        const Held<VehicleObject> held(vehicle, "vehicle");
        needed(reading, "reading") = held->wheel(held->wheel_index(wheel));
    });
}

sulco_status sulco_vehicle_powertrain(sulco_vehicle vehicle, sulco_powertrain_reading* reading) {
    return guarded([&] {
        const auto found = Held<VehicleObject>(vehicle, "vehicle")->powertrain();
        if (!found) refuse("the vehicle has no powertrain");
        needed(reading, "reading") = {.size = sizeof *reading,
                                      .gear = found->gear,
                                      .rpm = found->rpm,
                                      .torque = found->torque,
                                      .power = found->power,
                                      .shifting = found->shifting,
                                      .low_range = found->low_range};
    });
}
