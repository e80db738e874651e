#pragma once
#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/drag/ideal.hpp"
#include "sulco/drivetrain/powertrain.hpp"
#include "sulco/rover/detail/assembly.hpp"
#include "sulco/rover/detail/mass.hpp"
#include "sulco/rover/trucks.hpp"

namespace sulco {
namespace detail {

/// The share of a weight at `x` that each wheel of an axle carries, under a rigid frame on equal springs.
[[nodiscard]] inline double load_share(const std::vector<TruckAxleDef>& axles, std::size_t index, double x) {
    const auto count = static_cast<double>(axles.size());
    double middle = 0, spread = 0;
    for (const TruckAxleDef& axle : axles) middle += axle.wheel.x / count;
    for (const TruckAxleDef& axle : axles) spread += square(axle.wheel.x - middle);
    return (1 / count + (x - middle) * (axles[index].wheel.x - middle) / spread) / 2;
}

[[nodiscard]] inline Vec3 centre_of_mass(const ChassisDef& chassis) {
    return chassis.centre_of_mass.value_or(chassis.centre);
}

inline Result<> validate_truck(const TruckDef& def) {
    const std::size_t count = def.axles.size(), powered = def.powertrain.axles.size();
    Require require;
    require.within("the number of axles", double(count), 2, max_power_axles)
        .that(powered == 0 || powered == count, "the number of powertrain.axles", double(powered),
              "0, or that of the axles")
        .positive("chassis.mass", def.chassis.mass)
        .positive("wheels.mass", def.wheels.mass)
        .positive("wheels.shape.radius", def.wheels.shape.radius)
        .not_negative("drag_area", def.drag_area);
    for (std::size_t i = 0; i < count && require.result(); ++i) {
        const auto& [wheel, max_steering, driven, suspension] = def.axles[i];
        const std::string axle = "axles[" + std::to_string(i) + "].";
        require
            .that(i == 0 || wheel.x < def.axles[i - 1].wheel.x, axle + "wheel.x", wheel.x,
                  "behind the one before")
            .positive(axle + "wheel.y", wheel.y)
            .within(axle + "max_steering in degrees", to_degrees(max_steering), 0, 80)
            .positive(axle + "suspension.mass", suspension.mass)
            .positive(axle + "suspension.stiffness", suspension.stiffness.value_or(1))
            .not_negative(axle + "suspension.damping", suspension.damping.value_or(0))
            .not_negative(axle + "suspension.anti_roll", suspension.anti_roll)
            .not_negative(axle + "suspension.bump", suspension.bump)
            .not_negative(axle + "suspension.droop", suspension.droop)
            .within(axle + "suspension.spring_base", suspension.spring_base, 0.1, 1);
    }
    const double x = centre_of_mass(def.chassis).x;
    for (std::size_t i = 0; i < count && require.result(); ++i)
        require.that(load_share(def.axles, i, x) > 0, "chassis.centre_of_mass.x", x,
                     "such that every axle has a load");
    return require.result();
}

/// Hangs one axle's wheels from the chassis.
class AxleBuilder {
public:
    AxleBuilder(Assembly& assembly, const TruckDef& truck, std::size_t index)
        : assembly_(assembly),
          axle_(truck.axles[index]),
          def_(axle_.suspension),
          name_(axle_name(index, truck.axles.size())),
          sprung_(truck.chassis.mass * load_share(truck.axles, index, centre_of_mass(truck.chassis).x)),
          stiffness_(def_.stiffness.value_or(sprung_ * square(2 * std::numbers::pi * 1.5))),
          damping_(def_.damping.value_or(0.35 * 2 * std::sqrt(stiffness_ * sprung_))) {}

    void add_struts() {
        CouplingDef bar{.name = name_ + "_anti_roll_bar",
                        .stiffness = def_.anti_roll / square(2 * axle_.wheel.y)};
        for (const Side side : both_sides) {
            const std::string corner = name_ + "_" + side.name;
            const Vec3 foot = assembly_.mount({axle_.wheel}, side);
            add_slide(corner + "_strut", corner + "_suspension", foot, {foot + Vec3(0, 0, 2 * def_.bump)}, 1);
            assembly_.add_wheel(corner, corner + "_strut", {axle_.wheel, axle_.max_steering, false}, side);
            bar.terms.push_back({corner + "_suspension", side.sign});
        }
        if (def_.anti_roll > 0) assembly_.multibody().couplings.push_back(std::move(bar));
    }

    /// Its housing rises, and its beam rolls on that. Each has half of the mass.
    void add_solid_axle() {
        const Vec3 middle = axle_.wheel * Vec3(1, 0, 1);
        const std::string beam = name_ + "_axle";
        add_slide(name_ + "_housing", name_ + "_suspension", middle, {}, 2);
        const std::vector ends{assembly_.mount({axle_.wheel}, both_sides[0]),
                               assembly_.mount({axle_.wheel}, both_sides[1])};
        JointDef& roll = assembly_.add_link(beam, name_ + "_housing", {def_.mass}, middle, {1, 0, 0}, ends);
        const double arm = def_.spring_base * axle_.wheel.y;
        const double most = detail::math::atan((def_.bump + def_.droop) / (2 * arm));
        roll.name = name_ + "_roll";
        roll.stiffness = 2 * stiffness_ * square(arm) + def_.anti_roll;
        roll.damping = 2 * damping_ * square(arm);
        roll.limits = JointLimits{-most, most};
        for (const Side side : both_sides)
            assembly_.add_wheel(name_ + "_" + side.name, beam, {axle_.wheel, axle_.max_steering, false},
                                side);
    }

private:
    void add_slide(const std::string& body, const std::string& name, const Vec3& place,
                   const std::vector<Vec3>& ends, double springs) {
        JointDef& joint = assembly_.add_link(body, "chassis", {def_.mass, place}, place, {0, 0, 1}, ends);
        joint.name = name;
        joint.type = JointType::prismatic;
        joint.stiffness = springs * stiffness_;
        joint.damping = springs * damping_;
        joint.rest = -sprung_ * gravity::earth / stiffness_;
        joint.limits = JointLimits{-def_.droop, def_.bump};
    }

    Assembly& assembly_;
    const TruckAxleDef& axle_;
    const SuspensionDef& def_;
    std::string name_;
    double sprung_;  ///< The mass on each side [kg].
    double stiffness_;
    double damping_;
};

/// The brakes are in proportion to the wheels' loads at 0.9 g, so on any usual ground the front locks first.
[[nodiscard]] inline PowerAxleDef usual_power_axle(const TruckDef& def, std::size_t index, double weight) {
    const double radius = def.wheels.shape.radius;
    const Vec3 centre = centre_of_mass(def.chassis);
    const double height = centre.z - def.axles[index].wheel.z + radius;
    const double share = std::max(load_share(def.axles, index, centre.x + 0.9 * height),
                                  load_share(def.axles, index, centre.x) / 4);
    return {.brake = 1.3 * share * weight * radius,
            .handbrake = index + 1 == def.axles.size() ? weight * radius / 4 : 0};
}

}  // namespace detail

SULCO_FUNCTION Result<RoverDef> truck(const TruckDef& def) {
    if (auto valid = detail::validate_truck(def); !valid) return valid.error();
    detail::Assembly assembly(def.name, def.chassis, def.wheels);
    for (std::size_t i = 0; i < def.axles.size(); ++i) {
        detail::AxleBuilder axle(assembly, def, i);
        def.axles[i].suspension.type == SuspensionType::struts ? axle.add_struts() : axle.add_solid_axle();
    }
    RoverDef rover = assembly.finish();
    // They are inside the wheels.
    std::erase_if(rover.colliders, [](const ColliderDef& part) {
        return part.body.ends_with("_knuckle") || part.body.ends_with("_strut");
    });
    rover.multibody.bodies.front().quadratic_drag = air_density * def.drag_area / 2 / def.chassis.mass;

    std::vector<PowerAxleDef>& axles = rover.powertrain.emplace(def.powertrain).axles;
    for (std::size_t i = 0; i < def.axles.size(); ++i) {
        if (i == axles.size())
            axles.push_back(detail::usual_power_axle(def, i, detail::mass_of(rover) * gravity::earth));
        axles[i].left = rover.wheels[2 * i].joint;
        axles[i].right = rover.wheels[2 * i + 1].joint;
        if (!def.axles[i].driven) axles[i].share = 0;
    }
    if (auto valid = validate(rover); !valid) return valid.error();
    return rover;
}

SULCO_FUNCTION RoverDef with_inflation(RoverDef rover, double inflation) {
    for (WheelDef& wheel : rover.wheels) {
        if (wheel.shape.tyre) wheel.shape.tyre->inflation = inflation;
    }
    return rover;
}

SULCO_FUNCTION Result<RoverDef> with_top_speed(RoverDef rover, double speed, double rolling_resistance) {
    const auto layout = layout_of(rover);
    if (!layout) return layout.error();
    if (!rover.powertrain) return Error{"rover \"" + rover.name + "\" has no powertrain"};
    detail::Require require;
    require.within("speed", speed, 1e-3, 1e3).within("rolling_resistance", rolling_resistance, 0, 1);
    if (auto valid = require.result(); !valid) return valid.error();

    const double radius = std::ranges::find(layout->wheels, true, &WheelMount::powered)->radius;
    BodyDef& chassis = rover.multibody.bodies[layout->chassis];
    const double spare = greatest_torque(*rover.powertrain, speed / radius) / radius -
                         rolling_resistance * detail::mass_of(rover) * gravity::earth -
                         chassis.linear_drag * chassis.mass * speed;
    require.that(spare > 0, "speed", speed, "one that the powertrain reaches without air drag");
    if (auto valid = require.result(); !valid) return valid.error();
    const auto drag = quadratic_drag(force_on(spare, chassis.mass), speed);
    if (!drag) return drag.error();
    chassis.quadratic_drag = *drag;
    return rover;
}

}  // namespace sulco
