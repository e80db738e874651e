#pragma once
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "sulco/core/detail/math.hpp"
#include "sulco/rover/detail/assembly.hpp"
#include "sulco/rover/tracked_def.hpp"

namespace sulco::detail {

/// Puts a tracked vehicle together from a valid definition.
class TrackAssembly {
public:
    explicit TrackAssembly(const TrackedChassisDef& def)
        : def_(def), rover_(Assembly(def.name, def.chassis, {}).finish()) {
        add_belts_to_chassis();
        for (const Side side : both_sides) add_track(side);
        if (def.powertrain) add_powertrain();
    }

    [[nodiscard]] RoverDef finish() { return std::move(rover_); }

private:
    [[nodiscard]] bool is_sprung() const { return def_.road_wheels.travel > 0; }

    /// Of all that the springs carry [kg].
    [[nodiscard]] double sprung_mass() const {
        return def_.chassis.mass + 2 * (def_.belt.mass + def_.sprocket.mass + def_.idler.mass);
    }

    /// On Earth [N].
    [[nodiscard]] double weight() const {
        const RoadWheelsDef& wheels = def_.road_wheels;
        return gravity::earth *
               (sprung_mass() + 2 * wheels.count * (wheels.mass + (is_sprung() ? wheels.carrier_mass : 0)));
    }

    [[nodiscard]] double belt_thickness() const {
        return std::min({def_.sprocket.radius, def_.idler.radius, def_.road_wheels.radius}) / 8;
    }

    /// As the vehicle moves, each belt is a rod from end wheel to end wheel. Its running is the sprocket's
    /// armature.
    void add_belts_to_chassis() {
        BodyDef& chassis = rover_.multibody.bodies.front();
        const double belts = 2 * def_.belt.mass, mass = chassis.mass + belts;
        const Vec3 arm =
            Vec3((def_.sprocket.x + def_.idler.x) / 2, 0, def_.road_wheels.z) - chassis.centre_of_mass;
        const double along = square(def_.sprocket.x - def_.idler.x) / 12, across = square(def_.gauge / 2);
        chassis.inertia +=
            inertia_matrix(belts * Vec3(across, along, along + across)) +
            (Mat3(glm::dot(arm, arm)) - glm::outerProduct(arm, arm)) * (belts * chassis.mass / mass);
        chassis.centre_of_mass += arm * (belts / mass);
        chassis.mass = mass;
    }

    void add_track(Side side) {
        const std::string prefix = side.name + std::string("_");
        const double radius = def_.sprocket.radius;
        const auto place = [&](double x, double z) { return side.of({x, def_.gauge / 2, z}); };
        JointDef& drive = add_wheel(prefix + "track", "chassis", place(def_.sprocket.x, def_.sprocket.z),
                                    radius, def_.sprocket.mass);
        drive.name = prefix + "drive";
        drive.armature = def_.belt.mass * square(radius);
        drive.friction = def_.belt.resistance * weight() / 2 * radius;
        if (!def_.powertrain)
            drive.motor = MotorDef{.max_torque = def_.max_torque.value_or(weight() / 2 * radius),
                                   .command = {MotorMode::speed, 0}};

        const TrackWheelDef sprocket{drive.name, radius};
        const auto geared = [&](const JointDef& joint, double its_radius) {
            rover_.multibody.couplings.push_back(
                {joint.child + "_gear", {{joint.name, 1}, {sprocket.joint, -radius / its_radius}}});
            return TrackWheelDef{joint.name, its_radius};
        };
        const EndWheelDef& end = def_.idler;
        const TrackWheelDef idler = geared(
            add_wheel(prefix + "idler", "chassis", place(end.x, end.z), end.radius, end.mass), end.radius);

        const bool drives_in_front = def_.sprocket.x > end.x;
        TrackDef track{.wheels = {drives_in_front ? sprocket : idler},
                       .tension = def_.belt.tension.value_or(weight() / 10),
                       .sag = def_.belt.sag,
                       .thickness = belt_thickness()};
        const RoadWheelsDef& wheels = def_.road_wheels;
        for (int i = 0; i < wheels.count; ++i) {
            const std::string name = prefix + "wheel_" + std::to_string(i + 1);
            const Vec3 centre =
                place(math::lerp(wheels.front, wheels.rear, i / std::max(wheels.count - 1.0, 1.0)), wheels.z);
            if (is_sprung()) add_carrier(name, centre);
            const JointDef& joint = add_wheel(name, is_sprung() ? name + "_carrier" : "chassis",
                                              is_sprung() ? Vec3(0.0) : centre, wheels.radius, wheels.mass);
            track.wheels.push_back(geared(joint, wheels.radius));
        }
        track.wheels.push_back(drives_in_front ? idler : sprocket);
        rover_.wheels.push_back(
            {.joint = sprocket.joint,
             .shape = {radius, def_.belt.width, def_.belt.grousers, def_.belt.grouser_height},
             .track = std::move(track)});
    }

    void add_powertrain() {
        PowertrainDef& powertrain = rover_.powertrain.emplace(*def_.powertrain);
        powertrain.axles.resize(1);
        powertrain.axles.front().left = rover_.wheels.front().joint;
        powertrain.axles.front().right = rover_.wheels.back().joint;
        if (!powertrain.steering) powertrain.steering.emplace();
    }

    /// A slide on the chassis, whose spring is at 0 under its share of the weight.
    void add_carrier(const std::string& wheel, const Vec3& centre) {
        const RoadWheelsDef& wheels = def_.road_wheels;
        const double mass = sprung_mass() / (2 * wheels.count), load = mass * gravity::earth;
        const double stiffness = wheels.stiffness.value_or(3 * load / wheels.travel);
        rover_.multibody.bodies.push_back({wheel + "_carrier", wheels.carrier_mass, Vec3(0.0),
                                           Mat3(wheels.carrier_mass * square(wheels.radius) / 4)});
        rover_.multibody.joints.push_back(
            {.name = wheel + "_spring",
             .type = JointType::prismatic,
             .parent = "chassis",
             .child = wheel + "_carrier",
             .frame = {centre},
             .axis = {0, 0, 1},
             .damping = wheels.damping.value_or(0.8 * std::sqrt(stiffness * mass)),
             .stiffness = stiffness,
             .rest = -load / stiffness,
             .limits = JointLimits{-wheels.travel, wheels.travel}});
    }

    /// A disc on a hinge. The reference lasts until the next body is added.
    JointDef& add_wheel(const std::string& name, const std::string& parent, const Vec3& centre, double radius,
                        double mass) {
        const Wheel disc{radius - belt_thickness(), 0.7 * def_.belt.width};
        rover_.multibody.bodies.push_back({name, mass, Vec3(0.0), inertia_of(disc, mass)});
        rover_.visuals.push_back({name, {disc, {}, {0.36, 0.38, 0.35}}});
        return rover_.multibody.joints.emplace_back(
            JointDef{.name = name + "_axle", .parent = parent, .child = name, .frame = {centre}});
    }

    const TrackedChassisDef& def_;
    RoverDef rover_;
};

}  // namespace sulco::detail
