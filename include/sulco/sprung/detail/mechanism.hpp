#pragma once
#include <cstddef>
#include <string>
#include <utility>

#include "sulco/rover/description.hpp"
#include "sulco/terrain/sprung_wheel.hpp"

namespace sulco::detail {

/// A wheel's joints, from the chassis down.
struct WheelJoints {
    explicit WheelJoints(std::size_t wheel) : strut(3 * wheel), steering(strut + 1), hub(strut + 2) {}

    std::size_t strut, steering, hub;
};

/// About its axle [kg m²].
[[nodiscard]] inline double spin_inertia(const SprungWheelDef& wheel) {
    return wheel.inertia.value_or(0.6 * wheel.mass * square(wheel.shape.radius));
}

/// Valid sprung wheels as a rover, whose chassis only stands in for the host's body.
class SprungMechanism {
public:
    RoverDef rover{.name = "sprung wheels"};

    explicit SprungMechanism(const SprungWheelsDef& def) {
        const Pose frame{def.frame.position, glm::normalize(def.frame.rotation)};
        rover.multibody.bodies = {{"chassis", def.wheels.front().mass, inverse(frame).position}};
        for (const SprungWheelDef& wheel : def.wheels) add_wheel(wheel, def.powertrain.has_value());
        for (const SprungAxleDef& axle : def.axles) {
            if (axle.anti_roll > 0) add_anti_roll_bar(axle, track_of(def, axle));
        }
        if (def.powertrain) add_powertrain(def);
    }

private:
    /// Hangs a body from `parent` by a joint of the same name, and returns that name.
    std::string add(const std::string& parent, const BodyDef& body, JointDef joint) {
        joint.name = joint.child = body.name;
        joint.parent = parent;
        rover.multibody.bodies.push_back(body);
        rover.multibody.joints.push_back(std::move(joint));
        return body.name;
    }

    void add_wheel(const SprungWheelDef& wheel, bool is_powered) {
        constexpr double unlimited = 1e12;  // [N m]
        const std::string number = std::to_string(rover.wheels.size());
        const std::string strut = add("chassis", {"strut " + number, 0, Vec3(0.0), Mat3(0.0)},
                                      {.type = JointType::prismatic,
                                       .frame = {wheel.position},
                                       .axis = {0, 0, 1},
                                       .damping = wheel.damping,
                                       .stiffness = wheel.stiffness,
                                       .limits = JointLimits{0, wheel.travel}});
        const bool steers = !is_powered || wheel.max_steering > 0;
        JointDef steering{.type = steers ? JointType::revolute : JointType::fixed, .axis = {0, 0, 1}};
        if (steers) steering.motor = MotorDef{unlimited, wheel.steering_speed, 0};
        if (steers && is_powered) steering.limits = JointLimits{-wheel.max_steering, wheel.max_steering};
        const std::string knuckle = add(strut, {"knuckle " + number, 0, Vec3(0.0), Mat3(0.0)}, steering);
        const double inertia = spin_inertia(wheel);
        const std::string hub = add(
            knuckle,
            {"wheel " + number, wheel.mass, Vec3(0.0), principal_inertia(inertia / 2, inertia, inertia / 2)},
            {});
        rover.wheels.push_back({.joint = hub, .shape = wheel.shape, .steering_joint = steers ? knuckle : ""});
    }

    void add_anti_roll_bar(const SprungAxleDef& axle, double track) {
        const auto strut = [&](std::size_t wheel) {
            return rover.multibody.joints[WheelJoints(wheel).strut].name;
        };
        rover.multibody.couplings.push_back({.terms = {{strut(axle.left), 1}, {strut(axle.right), -1}},
                                             .stiffness = axle.anti_roll / square(track)});
    }

    void add_powertrain(const SprungWheelsDef& def) {
        auto& axles = rover.powertrain.emplace(*def.powertrain).axles;
        if (axles.empty()) {
            axles.resize(def.axles.size());
            axles.back().handbrake = axles.back().brake;
        }
        for (std::size_t i = 0; i < axles.size(); ++i) {
            axles[i].left = rover.wheels[def.axles[i].left].joint;
            axles[i].right = rover.wheels[def.axles[i].right].joint;
            if (def.axles[i].locked) axles[i].differential.lock = Lockable::always;
        }
    }
};

}  // namespace sulco::detail
