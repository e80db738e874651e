#pragma once
#include <optional>

#include "objects.hpp"
#include "sulco/drivetrain/powertrain_reading.hpp"
#include "sulco/rover/model.hpp"
#include "sulco/rover/placement.hpp"
#include "sulco/rover/steering.hpp"
#include "values.hpp"

namespace sulco::c {

/// What a vehicle in a world and sprung wheels have in common.
class VehicleObject : public Object {
public:
    static constexpr const char* wanted = "a vehicle";

    VehicleObject(std::shared_ptr<Object> ground, RoverModel<float> kind)
        : Object(std::move(ground)), model(std::move(kind)) {}

    virtual Result<> drive(const CarCommand& command) = 0;
    virtual Result<> cruise(const DriveCommand& command) = 0;
    virtual Result<> inflate(double inflation, std::optional<std::size_t> wheel) = 0;
    [[nodiscard]] virtual sulco_wheel_reading wheel(std::size_t index) = 0;
    [[nodiscard]] virtual std::optional<PowertrainReading> powertrain() = 0;

    [[nodiscard]] std::size_t wheel_index(std::int64_t wheel) const {
        return below(wheel, model.def().wheels.size(), "wheel");
    }

    const RoverModel<float> model;
};

inline Placement placement_of(const sulco_placement* pointer) {
    const sulco_placement given = or_defaults(pointer, "placement");
    return {.position = {given.x, given.y}, .heading = given.heading};
}

/// What both kinds of reading have.
/// @param frame That of the wheel's pose, in the vehicle's.
sulco_wheel_reading wheel_reading_of(const auto& wheel, const Pose& frame) {
    return {.size = sizeof(sulco_wheel_reading),
            .thrown_soil = wheel.thrown.soil,
            .pose = to_c(frame * wheel.pose),
            .steering = wheel.steering,
            .spin = wheel.spin,
            .load = wheel.load,
            .pull = wheel.pull,
            .slip = wheel.slip,
            .sinkage = wheel.sinkage,
            .deflection = wheel.deflection,
            .thrown_rate = wheel.thrown.rate,
            .thrown_point = to_c(wheel.thrown.point),
            .thrown_velocity = to_c(wheel.thrown.velocity),
            .host_force = {},
            .belt_travel = 0};
}

}  // namespace sulco::c
