// Presets, and trucks of one's own.
#include "model.hpp"

#include <array>

#include "sulco/rover/presets.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "values.hpp"

namespace sulco::c {
namespace {

struct ModelObject final : Object {
    static constexpr const char* wanted = "a model";

    explicit ModelObject(RoverDef def) : model(take(RoverModel<float>::make(std::move(def)))) {}
    [[nodiscard]] const char* kind() const override { return wanted; }

    RoverModel<float> model;
};

void set_body(TruckDef& def, const sulco_truck_def& given) {
    set_if_given(def.chassis.mass, given.mass);
    set_if_given(def.chassis.size, given.box);
    set_if_given(def.chassis.centre, given.centre);
    set_if_given(def.chassis.centre_of_mass, given.centre_of_mass);
    set_if_given(def.chassis.inertia, given.inertia);
    set_if_given(def.drag_area, given.drag_area);
}

void set_wheels(RunningGearDef& wheels, const sulco_truck_def& given) {
    constexpr std::array treads{TreadPattern::all_terrain, TreadPattern::road, TreadPattern::mud};
    Tyre& tyre = *wheels.shape.tyre;
    tyre.tread = treads[below(given.tread, treads.size(), "tread")];
    set_if_given(tyre.rim_radius, given.rim_radius);
    set_if_given(tyre.inflation, given.inflation);
    set_if_given(wheels.shape.radius, given.wheel_radius);
    set_if_given(wheels.shape.width, given.wheel_width);
    set_if_given(wheels.mass, given.wheel_mass);
}

TruckAxleDef axle_of(const sulco_axle_def& given) {
    TruckAxleDef axle{.max_steering = given.max_steering, .driven = !given.undriven};
    set_if_given(axle.wheel, given.wheel);
    SuspensionDef& suspension = axle.suspension;
    if (given.solid) suspension.type = SuspensionType::solid_axle;
    set_if_given(suspension.mass, given.unsprung_mass);
    set_if_given(suspension.stiffness, given.stiffness);
    set_if_given(suspension.damping, given.damping);
    set_if_given(suspension.anti_roll, given.anti_roll);
    set_if_given(suspension.bump, given.bump);
    set_if_given(suspension.droop, given.droop);
    return axle;
}

PowertrainDef powertrain_of(const sulco_powertrain_def& given) {
    constexpr std::size_t longest_list = 1024;
    PowertrainDef def;
    below(given.source, SULCO_SOURCE_ELECTRIC + 1, "source");
    if (given.source == SULCO_SOURCE_CONVERTER) def.converter.emplace();
    if (given.source == SULCO_SOURCE_ELECTRIC) {
        set_if_given(def.motor.emplace().max_torque, given.motor_torque);
        set_if_given(def.motor->max_power, given.motor_power);
    }
    set_if_given(def.motor ? def.motor->max_rpm : def.engine.max_rpm, given.max_rpm);
    set_if_given(def.engine.idle_rpm, given.idle_rpm);
    if (given.curve_count > 0) def.engine.curve.clear();
    for (const sulco_torque_point& point :
         items_of(given.curve, given.curve_count, longest_list, "curve points"))
        def.engine.curve.push_back({point.rpm, point.torque});

    const auto ratios = items_of(given.ratios, given.ratio_count, longest_list, "ratios");
    if (!ratios.empty()) def.gearbox.ratios.assign(ratios.begin(), ratios.end());
    def.gearbox.automatic = !given.manual;
    set_if_given(def.gearbox.reverse, given.reverse);
    set_if_given(def.gearbox.final_drive, given.final_drive);
    set_if_given(def.transfer_case.low_range, given.low_range);
    return def;
}

RoverDef truck_of(const sulco_truck_def& given, const sulco_powertrain_def& powertrain,
                  std::span<const sulco_axle_def> axles) {
    TruckDef def{.powertrain = powertrain_of(powertrain)};
    set_body(def, given);
    set_wheels(def.wheels, given);
    if (!axles.empty()) def.axles.clear();
    for (const sulco_axle_def& axle : axles) def.axles.push_back(axle_of(needed(&axle, "axles")));

    RoverDef rover = take(truck(def));
    for (std::size_t i = 0; i < axles.size(); ++i)
        set_if_given(rover.powertrain->axles[i].differential.bias_ratio, axles[i].bias_ratio);
    return given.top_speed == 0 ? rover : take(with_top_speed(rover, given.top_speed));
}

}  // namespace

RoverModel<float> model_of(sulco_model model) { return Held<ModelObject>(model, "model")->model; }

}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_model_named(const char* name, sulco_model* model) {
    return guarded([&] {
        sulco_handle& out = needed(model, "model");
        out = enrol(std::make_shared<ModelObject>(take(rovers::named(text_of(name, "name")))));
    });
}

sulco_status sulco_model_truck(const sulco_truck_def* truck, const sulco_powertrain_def* powertrain,
                               const sulco_axle_def axles[], size_t axle_count, sulco_model* model) {
    return guarded([&] {
        sulco_handle& out = needed(model, "model");
        out = enrol(std::make_shared<ModelObject>(
            truck_of(or_defaults(truck, "truck"), or_defaults(powertrain, "powertrain"),
                     items_of(axles, axle_count, max_power_axles, "axles"))));
    });
}

sulco_status sulco_model_read(sulco_model model, sulco_model_info* info) {
    return guarded([&] {
        const RoverModel<float> found = model_of(model);
        const std::vector<WheelMount>& wheels = found.layout().wheels;
        const BodyDef& chassis = found.def().multibody.bodies[found.layout().chassis];
        needed(info, "info") = {
            .size = sizeof *info,
            .wheel_count = static_cast<uint32_t>(wheels.size()),
            .wheel_radius = std::ranges::max_element(wheels, {}, &WheelMount::radius)->radius,
            .cell = suitable_cell(found.def()),
            .chassis_mass = chassis.mass,
            .centre_of_mass = to_c(chassis.centre_of_mass),
            .inertia = {chassis.inertia[0].x, chassis.inertia[1].y, chassis.inertia[2].z}};
    });
}

sulco_status sulco_model_body(sulco_model model, const char* name, uint32_t* body) {
    return guarded([&] {
        const RoverModel<float> found = model_of(model);
        needed(body, "body") = static_cast<uint32_t>(take(found.find_body(text_of(name, "name"))));
    });
}

sulco_status sulco_model_joint(sulco_model model, const char* name, uint32_t* joint) {
    return guarded([&] {
        const RoverModel<float> found = model_of(model);
        needed(joint, "joint") = static_cast<uint32_t>(take(found.find_joint(text_of(name, "name"))));
    });
}
