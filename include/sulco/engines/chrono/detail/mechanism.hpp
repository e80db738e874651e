#pragma once
#include <chrono/collision/ChCollisionShapes.h>
#include <chrono/physics/ChBodyAuxRef.h>
#include <chrono/physics/ChLinkDistance.h>
#include <chrono/physics/ChLinkMate.h>
#include <chrono/physics/ChLinkTSDA.h>

#include <memory>
#include <vector>

#include "sulco/coupling/detail/collider.hpp"
#include "sulco/engines/chrono/detail/joint_rows.hpp"
#include "sulco/engines/detail/solver_mass.hpp"
#include "sulco/rover/detail/directions.hpp"

// A description's bodies and joints as Chrono's.
namespace sulco::detail::in_chrono {

/// Turns z, the axis of Chrono's cylinders and joints, onto y.
[[nodiscard]] inline Quat z_onto_y() { return rotation_by({degrees(-90), 0, 0}); }

/// A body whose reference frame is the description's. Its inertia is in the same axes.
class Body final : public chrono::ChBodyAuxRef {
public:
    Body(const BodyDef& def, const SolverMass& mass, const Pose& pose)
        : extra_mass_(mass.mass - def.mass),
          linear_drag_(def.mass * def.linear_drag),
          quadratic_drag_(def.mass * def.quadratic_drag),
          angular_drag_(def.inertia * def.angular_drag) {
        chrono::ChMatrix33d inertia;
        for (int i = 0; i < 9; ++i) inertia(i / 3, i % 3) = mass.inertia[i % 3][i / 3];
        SetName(def.name);
        SetMass(mass.mass);
        SetInertia(inertia);
        SetFrameCOMToRef(to_chrono(Pose{def.centre_of_mass}));
        SetFrameRefToAbs(to_chrono(pose));
        SetSleepingAllowed(false);
    }

    /// Lets it meet Chrono's other bodies. A mesh does so with its convex hull.
    void add_shape(const Collider& collider, const std::shared_ptr<chrono::ChContactMaterial>& material) {
        const bool is_along_y =
            std::holds_alternative<Wheel>(collider.shape) || std::holds_alternative<Capsule>(collider.shape);
        AddCollisionShape(
            std::visit([&](const auto& form) { return shape_of(form, material); }, collider.shape),
            to_chrono(is_along_y ? collider.pose * Pose{.rotation = z_onto_y()} : collider.pose));
        EnableCollision(true);
    }

    /// What Chrono lacks: drag, and no weight for the mass that was added for the solver.
    void add_forces(Numbers& residual, double scale) {
        if (!IsActive()) return;
        const Six wrench{-extra_mass_ * from_chrono(system->GetGravitationalAcceleration()) -
                             (linear_drag_ + quadratic_drag_ * GetPosDt().Length()) * from_chrono(GetPosDt()),
                         -angular_drag_ * from_chrono(GetAngVelLocal())};
        for (unsigned int k = 0; k < 6; ++k) residual(GetOffset_w() + k) += scale * wrench[k];
    }

private:
    using Solid = std::shared_ptr<chrono::ChCollisionShape>;
    using Material = std::shared_ptr<chrono::ChContactMaterial>;

    static Solid shape_of(const Wheel& wheel, const Material& material) {
        return std::make_shared<chrono::ChCollisionShapeCylinder>(material, wheel.radius, wheel.width);
    }
    static Solid shape_of(const Box& box, const Material& material) {
        return std::make_shared<chrono::ChCollisionShapeBox>(material, to_chrono(box.size));
    }
    static Solid shape_of(const Sphere& sphere, const Material& material) {
        return std::make_shared<chrono::ChCollisionShapeSphere>(material, sphere.radius);
    }
    static Solid shape_of(const Capsule& capsule, const Material& material) {
        return std::make_shared<chrono::ChCollisionShapeCapsule>(material, capsule.radius, capsule.length);
    }
    static Solid shape_of(const Mesh& mesh, const Material& material) {
        std::vector<chrono::ChVector3d> points;
        points.reserve(mesh.vertices.size());
        for (const Vec3& vertex : mesh.vertices) points.push_back(to_chrono(vertex));
        return std::make_shared<chrono::ChCollisionShapeConvexHull>(material, points);
    }

    double extra_mass_;      ///< [kg]
    double linear_drag_;     ///< [N s/m]
    double quadratic_drag_;  ///< [N s²/m²]
    Mat3 angular_drag_;      ///< [N m s/rad]
};

/// Adds its bodies' own forces to the system's equations.
struct BodyForces final : chrono::ChPhysicsItem {
    std::vector<std::shared_ptr<Body>> bodies;

    void IntLoadResidual_F(unsigned int /*offset*/, Numbers& residual, double scale) override {
        for (const auto& body : bodies) body->add_forces(residual, scale);
    }
};

/// Makes the links between a description's bodies, wherever those stand.
class LinkBuilder {
public:
    using Link = std::shared_ptr<chrono::ChLinkBase>;

    LinkBuilder(const MultibodyDef& def, const Bodies& bodies) : def_(def), bodies_(bodies), rest_(def) {}

    [[nodiscard]] std::vector<Link> links() const {
        std::vector<Link> made;
        const auto add = [&](const Link& link, const std::string& name) {
            made.emplace_back(link)->SetName(name);
        };
        for (const JointDef& joint : def_.joints) {
            if (joint.type != JointType::free) add(make(joint), joint.name);
        }
        for (const LoopDef& loop : def_.loops) add(make(loop), loop.name);
        for (const SpringDef& spring : def_.springs) add(make(spring), spring.name);
        return made;
    }

private:
    /// A frame on a body, from its centre of mass.
    struct End {
        std::shared_ptr<chrono::ChBody> body;
        chrono::ChFramed frame;
    };

    [[nodiscard]] End end_at(const std::string& body, const Pose& frame) const {
        const std::size_t index = rest_.index_of(body);
        return {bodies_[index], to_chrono(Pose{-def_.bodies[index].centre_of_mass} * frame)};
    }

    [[nodiscard]] static Pose z_along(const Vec3& axis) {
        return {.rotation = turn_y_onto(glm::normalize(axis)) * z_onto_y()};
    }

    /// The ends have their z along the axis. A universal joint's third axis is held by a row.
    [[nodiscard]] static Link mate(JointType type, const End& parent, const End& child) {
        const bool no_tilt = type != JointType::spherical && type != JointType::universal;
        const auto link = chrono_types::make_shared<chrono::ChLinkMateGeneric>(
            true, true, type != JointType::prismatic, no_tilt, no_tilt,
            no_tilt && type != JointType::revolute);
        link->Initialize(child.body, parent.body, true, child.frame, parent.frame);
        return link;
    }

    [[nodiscard]] Link make(const JointDef& joint) const {
        const bool has_axis = joint.type == JointType::revolute || joint.type == JointType::prismatic;
        const Pose turned = has_axis ? z_along(joint.axis) : Pose{};
        return mate(joint.type, end_at(joint.parent, joint.frame * turned), end_at(joint.child, turned));
    }

    [[nodiscard]] Link make(const LoopDef& loop) const {
        const Pose turned = loop.type == LoopType::hinge ? z_along(loop.axis) : Pose{};
        const End from = end_at(loop.from.body, Pose{loop.from.point} * turned);
        const End to = end_at(loop.to.body, rest_.far_end(loop) * turned);
        if (loop.type != LoopType::rod)
            return mate(loop.type == LoopType::hinge ? JointType::revolute : JointType::spherical, from, to);
        const auto link = chrono_types::make_shared<chrono::ChLinkDistance>();
        link->Initialize(from.body, to.body, true, from.frame.GetPos(), to.frame.GetPos(), false,
                         loop.length.value_or(rest_.length(loop.from, loop.to)));
        return link;
    }

    [[nodiscard]] Link make(const SpringDef& spring) const {
        const End from = end_at(spring.from.body, {spring.from.point});
        const End to = end_at(spring.to.body, {spring.to.point});
        const auto link = chrono_types::make_shared<chrono::ChLinkTSDA>();
        link->SetRestLength(spring.rest_length.value_or(rest_.length(spring.from, spring.to)));
        link->SetSpringCoefficient(spring.stiffness);
        link->SetDampingCoefficient(spring.damping);
        link->Initialize(from.body, to.body, true, from.frame.GetPos(), to.frame.GetPos());
        return link;
    }

    const MultibodyDef& def_;
    const Bodies& bodies_;
    RestShape rest_;
};

}  // namespace sulco::detail::in_chrono
