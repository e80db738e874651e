#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sulco/rover/description.hpp"
#include "sulco/rover/detail/directions.hpp"
#include "sulco/rover/parts.hpp"

namespace sulco::detail {

/// The left or the right of a rover.
struct Side {
    const char* name;
    double sign;

    [[nodiscard]] Vec3 of(const Vec3& on_the_left) const { return on_the_left * Vec3(1, sign, 1); }
};
inline constexpr std::array both_sides{Side{"left", 1}, Side{"right", -1}};

/// "front", "middle" and "rear", or "middle_1" and so on where there are several.
[[nodiscard]] inline std::string axle_name(std::size_t axle, std::size_t axles) {
    if (axle == 0) return "front";
    if (axle + 1 == axles) return "rear";
    return axles == 3 ? "middle" : "middle_" + std::to_string(axle);
}

/// Such as "front_left".
[[nodiscard]] inline std::string corner_name(std::size_t axle, std::size_t axles, Side side) {
    return axle_name(axle, axles) + "_" + side.name;
}

/// Adds a part that is drawn and that meets the soil.
inline void add_solid(RoverDef& rover, const std::string& body, const Shape& shape, const Pose& pose,
                      const Vec3& colour) {
    rover.colliders.push_back({body, shape, pose});
    rover.visuals.push_back({body, {shape, pose, colour}});
}

/// Puts a rover together from positions in the chassis frame. Every body's axes are the chassis's.
class Assembly {
public:
    Assembly(std::string name, const ChassisDef& chassis, const RunningGearDef& gear) : gear_(gear) {
        rover_.name = std::move(name);
        rover_.multibody.bodies.push_back(
            {"chassis", chassis.mass, chassis.centre_of_mass.value_or(chassis.centre),
             inertia_matrix(chassis.inertia.value_or(chassis.mass * moments_of(Box{chassis.size})))});
        add_solid(rover_, "chassis", Box{chassis.size}, {chassis.centre}, {0.88, 0.87, 0.83});
    }

    /// Hangs a link from `parent` on a hinge, with struts from the pivot to each of `ends`. The reference
    /// lasts until the next body is added.
    JointDef& add_link(const std::string& name, const std::string& parent, const LinkDef& link,
                       const Vec3& pivot, const Vec3& axis, const std::vector<Vec3>& ends) {
        Vec3 lowest = pivot;
        Vec3 highest = pivot;
        for (const Vec3& end : ends) {
            lowest = glm::min(lowest, end);
            highest = glm::max(highest, end);
        }
        const Vec3 centre = link.centre_of_mass.value_or((lowest + highest) / 2.0);
        const Vec3 moments = link.mass * moments_of(Box{highest - lowest + 4 * strut_radius()});
        JointDef& joint =
            add_body({name, link.mass, centre - pivot, inertia_matrix(link.inertia.value_or(moments))},
                     parent, pivot, axis);
        for (const Vec3& end : ends) add_strut(name, pivot, end);
        return joint;
    }

    /// Where the link that carries an axle's wheel should end.
    [[nodiscard]] Vec3 mount(const AxleDef& axle, Side side) const {
        if (axle.max_steering != 0) return side.of(axle.wheel + Vec3(0, 0, gear_.knuckle_height));
        return side.of(axle.wheel - Vec3(0, gear_.shape.width / 2 + strut_radius(), 0));
    }

    /// Hangs a wheel from `parent`, through a knuckle if it steers.
    void add_wheel(const std::string& corner, std::string parent, const AxleDef& axle, Side side) {
        WheelDef wheel{.joint = corner + "_drive", .shape = gear_.shape};
        if (axle.max_steering != 0) {
            wheel.steering_joint = corner + "_steering";
            parent = add_knuckle(corner, parent, axle, side);
        }
        const double spin = 0.65 * square(gear_.shape.radius);
        const double across = spin / 2 + square(gear_.shape.width) / 12;
        const Mat3 inertia = inertia_matrix(gear_.inertia.value_or(gear_.mass * Vec3(across, spin, across)));
        const std::string name = corner + "_wheel";
        JointDef& joint =
            add_body({name, gear_.mass, Vec3(0.0), inertia}, parent, side.of(axle.wheel), {0, 1, 0});
        joint.name = wheel.joint;
        if (axle.driven) joint.motor = MotorDef{.command = {MotorMode::speed, 0}};
        rover_.visuals.push_back({name, {gear_.shape, {}, {0.3, 0.31, 0.33}}});
        rover_.wheels.push_back(std::move(wheel));
    }

    [[nodiscard]] Anchor anchor(const std::string& body, const Vec3& point) {
        return {body, point - origins_[body]};
    }
    [[nodiscard]] MultibodyDef& multibody() { return rover_.multibody; }

    /// Sizes the motors, now that the mass is known, and hands the rover over.
    [[nodiscard]] RoverDef finish() {
        double weight = 0;
        for (const BodyDef& body : rover_.multibody.bodies) weight += body.mass * gravity::earth;
        const double share = weight / static_cast<double>(std::max<std::size_t>(rover_.wheels.size(), 1));
        for (JointDef& joint : rover_.multibody.joints) {
            if (joint.name.ends_with("_steering")) joint.motor->max_torque = 2 * share * gear_.shape.radius;
            if (joint.name.ends_with("_drive") && joint.motor) {
                joint.motor->max_torque = gear_.max_torque.value_or(share * gear_.shape.radius);
            }
        }
        return std::move(rover_);
    }

private:
    [[nodiscard]] double strut_radius() const { return gear_.shape.radius / 10; }

    JointDef& add_body(BodyDef body, const std::string& parent, const Vec3& pivot, const Vec3& axis) {
        origins_[body.name] = pivot;
        rover_.multibody.joints.push_back({.name = body.name + "_pivot",
                                           .parent = parent,
                                           .child = body.name,
                                           .frame = {pivot - origins_[parent]},
                                           .axis = axis});
        rover_.multibody.bodies.push_back(std::move(body));
        return rover_.multibody.joints.back();
    }

    std::string add_knuckle(const std::string& corner, const std::string& parent, const AxleDef& axle,
                            Side side) {
        std::string name = corner + "_knuckle";
        const Vec3 pivot = mount(axle, side);
        const Vec3 hub = mount({.wheel = axle.wheel}, side);
        const Vec3 shoulder(hub.x, hub.y, pivot.z);
        JointDef& joint = add_link(name, parent, {.mass = gear_.knuckle_mass}, pivot, {0, 0, 1}, {shoulder});
        joint.name = corner + "_steering";
        joint.limits = JointLimits{-axle.max_steering, axle.max_steering};
        joint.motor = MotorDef{.max_speed = gear_.steering_speed, .command = {MotorMode::position, 0}};
        add_strut(name, shoulder, hub);
        return name;
    }

    void add_strut(const std::string& body, const Vec3& from, const Vec3& to) {
        const Vec3 along = to - from;
        const double length = glm::length(along);
        if (!(length > 0)) return;
        const Pose pose{(from + to) / 2.0 - origins_[body], turn_y_onto(along / length)};
        add_solid(rover_, body, Capsule{strut_radius(), length}, pose, {0.5, 0.52, 0.55});
    }

    RunningGearDef gear_;
    RoverDef rover_;
    std::map<std::string, Vec3> origins_{{"chassis", Vec3(0.0)}};
};

}  // namespace sulco::detail
