#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sulco/collision/detail/convex.hpp"
#include "sulco/coupling/detail/collider.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/part_index.hpp"
#include "sulco/rover/model.hpp"

namespace sulco::detail {

/// The parts of a rover that move at low detail. It is constant.
struct RunningGear {
    /// The joint of one of the layout's wheels, with all that is geared to it.
    struct Shaft {
        double inertia = 0;  ///< [kg m²]
        double damping = 0;  ///< [N m s/rad]
    };

    /// A body that turns with a shaft.
    struct Disc {
        std::size_t shaft, body, joint;
        Vec3 axis;     ///< Of that joint.
        double ratio;  ///< Its speed over the shaft's.
    };

    /// A wheel that runs on the ground. Those of a track follow each other, front to rear.
    struct RoadWheel {
        std::size_t shaft, body, collider;
        Vec3 centre, axle;     ///< In the body's frame. The axle points to the left.
        double radius, width;  ///< [m]
        double ratio;          ///< Its spin forward, over the shaft's speed.
        double friction = 0;   ///< Its part of that in the joints [N m].
        Vec2 belt{0.0};        ///< The length of the belt on the ground, ahead of it and behind [m].

        [[nodiscard]] bool is_belted() const { return belt != Vec2(0.0); }
    };

    /// What a joint or a body is to the running gear.
    struct Role {
        std::optional<std::uint32_t> disc{};
        std::optional<std::uint32_t> steers{};  ///< A shaft.
    };

    std::vector<Shaft> shafts;
    std::vector<Disc> discs;
    std::vector<RoadWheel> wheels;
    std::vector<Role> joints, bodies;
    std::vector<Bounds> bounds;  ///< Of each collider, in its body's frame.

    /// Whether a joint drives or steers a wheel.
    [[nodiscard]] bool works(std::size_t joint) const { return joints[joint].disc || joints[joint].steers; }

    /// Or says why the rover has no low level of detail.
    template <Scalar Real>
    static Result<RunningGear> of(const RoverModel<Real>& model) {
        const MultibodyDef& def = model.multibody().def();
        const std::vector<Pose> rest = rest_poses(def);
        RunningGear gear;
        gear.joints.resize(def.joints.size());
        gear.bodies.resize(def.bodies.size());
        for (std::size_t i = 0; i < model.layout().wheels.size(); ++i)
            gear.add_shaft(def, rest, model.def().wheels[i], model.layout().wheels[i]);
        for (const Collider& collider : model.colliders()) {
            const Convex convex(collider.shape);
            gear.bounds.push_back(PlacedConvex(convex, collider.pose).bounds());
        }
        const std::string fault = gear.fault(def, rest, model.layout());
        if (fault.empty()) return gear;
        return Error{"rover \"" + model.def().name + "\" cannot run at low detail: " + fault};
    }

private:
    void add_shaft(const MultibodyDef& def, const std::vector<Pose>& rest, const WheelDef& wheel,
                   const WheelMount& mount) {
        const std::size_t shaft = shafts.size(), first = wheels.size();
        shafts.emplace_back();
        if (mount.steering_joint) joints[*mount.steering_joint].steers = static_cast<std::uint32_t>(shaft);
        double friction = 0;
        if (mount.track.empty()) {
            friction = add_disc(def, mount.body, mount.joint, 1);
            wheels.push_back({shaft, mount.body, shaft, mount.hub.position,
                              mount.hub.rotation * Vec3(0, 1, 0), mount.radius, wheel.shape.width,
                              mount.drive_sign});
        }
        const auto bottom = [&](const TrackWheelMount& part) {
            return rest[part.body].position.z - part.radius;
        };
        for (const TrackWheelMount& part : mount.track) {
            const std::size_t joint = *part_index(def.joints, def.bodies[part.body].name, &JointDef::child);
            const double ratio = mount.drive_sign * mount.radius / part.radius;
            friction += add_disc(def, part.body, joint,
                                 glm::dot(def.joints[joint].axis, part.axle) > 0 ? ratio : -ratio);
            if (bottom(part) < bottom(std::ranges::min(mount.track, {}, bottom)) + part.radius / 10)
                wheels.push_back({shaft, part.body, part.collider, Vec3(0.0), part.axle, part.radius,
                                  wheel.shape.width, ratio});
        }
        const auto x_of = [&](const RoadWheel& one) { return rest[one.body].position.x; };
        for (RoadWheel& one : std::span(wheels).subspan(first)) {
            one.friction = friction / std::abs(one.ratio) / static_cast<double>(wheels.size() - first);
            one.belt = glm::abs(Vec2(x_of(wheels[first]), x_of(wheels.back())) - x_of(one));
        }
    }

    /// To the last shaft. Returns the friction that it adds to that [N m].
    double add_disc(const MultibodyDef& def, std::size_t body, std::size_t joint, double ratio) {
        const JointDef& hinge = def.joints[joint];
        const Vec3 axis = glm::normalize(hinge.axis);
        const double inertia = glm::dot(axis, def.bodies[body].inertia * axis);
        shafts.back().inertia += square(ratio) * (inertia + hinge.armature);
        shafts.back().damping += square(ratio) * (hinge.damping + inertia * def.bodies[body].angular_drag);
        bodies[body].disc = joints[joint].disc = static_cast<std::uint32_t>(discs.size());
        discs.push_back({shafts.size() - 1, body, joint, axis, ratio});
        return std::abs(ratio) * hinge.friction;
    }

    [[nodiscard]] std::string fault(const MultibodyDef& def, const std::vector<Pose>& rest,
                                    const RoverLayout& layout) const {
        if (def.anchored) return "it is anchored";
        if (!can_stand(rest)) return "it needs three wheels that are not in a line";
        if (!layout.outputs.empty() && std::ranges::any_of(layout.wheels, &WheelMount::driven))
            return "it has both a powertrain and a wheel with a motor";
        for (const CouplingDef& coupling : def.couplings) {
            if (ties_shafts(def, coupling)) return "coupling \"" + coupling.name + "\" ties its wheels";
        }
        for (const Disc& disc : discs) {
            const JointDef& own = def.joints[disc.joint];
            if (own.limits || own.stiffness > 0) return "joint \"" + own.name + "\" cannot turn freely";
            if (const JointDef* swivel = swivel_above(def, rest, own))
                return "a wheel swivels on joint \"" + swivel->name + "\"";
        }
        return {};
    }

    [[nodiscard]] bool can_stand(const std::vector<Pose>& rest) const {
        const auto arm_of = [&](const RoadWheel& wheel) {
            return Vec2(rest[wheel.body] * wheel.centre - rest[wheels[0].body] * wheels[0].centre);
        };
        return std::ranges::any_of(wheels, [&](const RoadWheel& one) {
            return std::ranges::any_of(wheels, [&](const RoadWheel& other) {
                return arm_of(one).x * arm_of(other).y - arm_of(one).y * arm_of(other).x >
                       square(one.radius) / 10;
            });
        });
    }

    /// Whether it has a wheel's joint, and any joint but those of that wheel's own track.
    [[nodiscard]] bool ties_shafts(const MultibodyDef& def, const CouplingDef& coupling) const {
        const auto shaft_of = [&](const CouplingTerm& term) {
            const auto disc = joints[*part_index(def.joints, term.joint)].disc;
            return disc ? discs[*disc].shaft : shafts.size();
        };
        return std::ranges::any_of(coupling.terms, [&](const CouplingTerm& term) {
            return shaft_of(term) != shaft_of(coupling.terms.front());
        });
    }

    /// A joint without a motor about which a wheel can change its heading, as a caster does. Where there are
    /// loops, they are taken to hold it.
    [[nodiscard]] static const JointDef* swivel_above(const MultibodyDef& def, const std::vector<Pose>& rest,
                                                      const JointDef& below) {
        const auto above = part_index(def.joints, below.parent, &JointDef::child);
        if (!above || !def.loops.empty()) return nullptr;
        const JointDef& joint = def.joints[*above];
        const Vec3 axis = rest[*part_index(def.bodies, joint.child)].rotation * glm::normalize(joint.axis);
        const bool swivels = joint.type == JointType::revolute ? !joint.motor && std::abs(axis.z) > 0.5
                                                               : joint.type > JointType::prismatic;
        return swivels ? &joint : swivel_above(def, rest, joint);
    }
};

}  // namespace sulco::detail
