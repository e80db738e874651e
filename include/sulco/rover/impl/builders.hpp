#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/rover/builders.hpp"
#include "sulco/rover/detail/assembly.hpp"

namespace sulco {
namespace detail {

[[nodiscard]] inline LinkDef placed(LinkDef link, Side side, const Vec3& origin = Vec3(0.0)) {
    if (link.centre_of_mass) link.centre_of_mass = side.of(origin + *link.centre_of_mass);
    return link;
}

/// One corner's spring, without its ends.
[[nodiscard]] inline SpringDef wishbone_spring(const DoubleWishboneDef& def) {
    const double mass = def.chassis.mass / static_cast<double>(2 * def.axles.size()) +
                        (def.upper_arm.mass + def.lower_arm.mass) / 2;
    // The spring's travel for each metre of the wheel's.
    const double ratio = def.arm_spacing / detail::math::hypot(def.arm_length, def.arm_spacing);
    const double stiffness =
        def.stiffness.value_or(mass * gravity::earth / (0.1 * def.arm_length) / square(ratio));
    const double critical = 2 * std::sqrt(std::max(stiffness * mass, 0.0)) / ratio;
    return {.stiffness = stiffness, .damping = def.damping.value_or(0.7 * critical)};
}

inline void add_wishbone(Assembly& assembly, const DoubleWishboneDef& def, std::size_t index, Side side) {
    const AxleDef& axle = def.axles[index];
    const std::string corner = corner_name(index, def.axles.size(), side);
    const std::string upper = corner + "_upper_arm";
    const std::string lower = corner + "_lower_arm";
    const std::string upright = corner + "_upright";
    const Vec3 station(axle.wheel.x, 0, axle.wheel.z);
    const Vec3 up(0, 0, def.arm_spacing);
    const Vec3 inner = side.of(station + Vec3(0, def.pivot_y, 0)) - up / 2.0;
    const Vec3 outer = inner + side.of({0, def.arm_length, 0});
    const Vec3 axis(-side.sign, 0, 0);

    assembly.add_link(upper, "chassis", placed(def.upper_arm, side, station), inner + up, axis, {outer + up});
    JointDef& pivot =
        assembly.add_link(lower, "chassis", placed(def.lower_arm, side, station), inner, axis, {outer});
    pivot.motor = def.lift;
    pivot.limits = JointLimits{-def.travel, def.travel};
    assembly.add_link(upright, lower, placed(def.upright, side, station), outer, axis, {outer + up});
    assembly.add_wheel(corner, upright, axle, side);
    assembly.multibody().loops.push_back({corner + "_loop", LoopType::hinge,
                                          assembly.anchor(upper, outer + up),
                                          assembly.anchor(upright, outer + up), axis});
    const SpringDef spring = wishbone_spring(def);
    assembly.multibody().springs.push_back({corner + "_spring", assembly.anchor("chassis", inner + up),
                                            assembly.anchor(lower, outer), spring.stiffness, spring.damping});
}

inline void add_rocker(Assembly& assembly, const RockerBogieDef& def, Side side) {
    const std::size_t axles = def.axles.size();
    const std::size_t bogies = axles - 2;
    const std::size_t on_rocker = axles - 2 * bogies;
    const auto add_wheel = [&](std::size_t axle, const std::string& parent) {
        assembly.add_wheel(corner_name(axle, axles, side), parent, def.axles[axle], side);
    };
    const auto add_beam = [&](const std::string& name, const std::string& parent, const LinkDef& link,
                              const Vec3& pivot, const std::vector<Vec3>& ends) {
        assembly.add_link(name, parent, placed(link, side), pivot, {0, 1, 0}, ends).limits =
            JointLimits{-def.travel, def.travel};
    };

    std::vector<Vec3> ends;
    ends.reserve(on_rocker + bogies);
    for (std::size_t i = 0; i < on_rocker; ++i) ends.push_back(assembly.mount(def.axles[i], side));
    for (std::size_t i = 0; i < bogies; ++i) {
        const Vec3 midway =
            (def.axles[on_rocker + 2 * i].wheel + def.axles[on_rocker + 2 * i + 1].wheel) / 2.0;
        const Vec3 usual = midway + Vec3(0, -0.75 * def.wheels.shape.width, def.wheels.shape.radius);
        ends.push_back(side.of(def.bogie_pivots.empty() ? usual : def.bogie_pivots[i]));
    }
    const std::string rocker = side.name + std::string("_rocker");
    add_beam(rocker, "chassis", def.rocker, side.of(def.rocker_pivot), ends);
    for (std::size_t i = 0; i < on_rocker; ++i) add_wheel(i, rocker);
    for (std::size_t i = 0; i < bogies; ++i) {
        const std::size_t first = on_rocker + 2 * i;
        const std::string bogie = (bogies == 1 ? side.name : corner_name(i, 2, side)) + "_bogie";
        add_beam(bogie, rocker, def.bogie, ends[on_rocker + i],
                 {assembly.mount(def.axles[first], side), assembly.mount(def.axles[first + 1], side)});
        add_wheel(first, bogie);
        add_wheel(first + 1, bogie);
    }
}

[[nodiscard]] inline Require require_axles(const std::vector<AxleDef>& axles, int fewest, int most) {
    Require require;
    require.within("the number of axles", static_cast<double>(axles.size()), fewest, most);
    for (const AxleDef& axle : axles) {
        require.positive("an axle's wheel y", axle.wheel.y)
            .within("an axle's max_steering in degrees", to_degrees(axle.max_steering), 0, 180);
    }
    return require;
}

}  // namespace detail

SULCO_FUNCTION Result<RoverDef> rigid_chassis(const RigidChassisDef& def) {
    if (auto valid = detail::require_axles(def.axles, 1, max_axles).result(); !valid) return valid.error();
    detail::Assembly assembly(def.name, def.chassis, def.wheels);
    for (std::size_t i = 0; i < def.axles.size(); ++i) {
        for (const detail::Side side : detail::both_sides) {
            assembly.add_wheel(detail::corner_name(i, def.axles.size(), side), "chassis", def.axles[i], side);
        }
    }
    return assembly.finish();
}

SULCO_FUNCTION Result<RoverDef> double_wishbone(const DoubleWishboneDef& def) {
    const auto valid = detail::require_axles(def.axles, 1, max_axles)
                           .positive("arm_length", def.arm_length)
                           .positive("arm_spacing", def.arm_spacing)
                           .positive("travel", def.travel)
                           .result();
    if (!valid) return valid.error();
    detail::Assembly assembly(def.name, def.chassis, def.wheels);
    for (std::size_t i = 0; i < def.axles.size(); ++i) {
        for (const detail::Side side : detail::both_sides) detail::add_wishbone(assembly, def, i, side);
    }
    return assembly.finish();
}

SULCO_FUNCTION Result<RoverDef> rocker_bogie(const RockerBogieDef& def) {
    const std::size_t pivots = def.bogie_pivots.size();
    const auto valid = detail::require_axles(def.axles, 2, 4)
                           .that(pivots == 0 || pivots + 2 == def.axles.size(), "the number of bogie_pivots",
                                 static_cast<double>(pivots), "0, or two fewer than the axles")
                           .positive("travel", def.travel)
                           .result();
    if (!valid) return valid.error();
    detail::Assembly assembly(def.name, def.chassis, def.wheels);
    for (const detail::Side side : detail::both_sides) detail::add_rocker(assembly, def, side);
    assembly.multibody().couplings.push_back(
        {"differential", {{"left_rocker_pivot", 1}, {"right_rocker_pivot", 1}}});
    return assembly.finish();
}

}  // namespace sulco
