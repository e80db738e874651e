#pragma once
#include <algorithm>
#include <span>
#include <type_traits>
#include <vector>

#include "sulco/coupling/detail/depenetration.hpp"
#include "sulco/coupling/detail/newton.hpp"
#include "sulco/coupling/detail/passivity.hpp"
#include "sulco/multibody/multibody.hpp"

namespace sulco::detail {

/// Gives the ground's answer to a collider's `pose` and `twist` through a step, and records that motion with
/// the terrain.
template <class Function>
concept ContactSource = std::is_invocable_r_v<Contact, Function, const ColliderState&, double, Derivative>;

/// A collider's twist against the ground, which rises under one that overlaps it.
template <Scalar Real>
[[nodiscard]] Six twist_over(const Terrain<Real>& terrain, const ColliderState& collider) {
    return six(collider.twist) - Six{terrain.frame().rotation * Vec3(0, 0, collider.overlap.speed)};
}

/// The soil as a `ContactSource`.
template <Scalar Real>
Contact move_collider(Terrain<Real>& terrain, const ColliderState& collider, double dt,
                      Derivative derivative) {
    const Vec3 raised =
        terrain.frame().rotation * Vec3(0, 0, collider.overlap.depth + collider.overlap.speed * dt);
    const Six twist = twist_over(terrain, collider);
    Contact contact = terrain.move(collider.shape, {collider.pose.position + raised, collider.pose.rotation},
                                   twist.twist(), dt, derivative);
    limit_power(contact, twist, collider.energy_tank / dt);
    return contact;
}

/// A collider's contact, linearised about its twist.
[[nodiscard]] inline StiffLoad load_of(const ColliderState& collider) {
    return {collider.body, collider.local.position, wrench_of(collider.contact).wrench(), collider.twist,
            collider.contact.derivative};
}

/// Memory that lets a step allocate nothing.
struct MultibodyStepScratch {
    explicit MultibodyStepScratch(std::size_t colliders, std::size_t own_loads = 0)
        : newton(colliders), loads(own_loads + colliders) {}

    /// The caller's own loads, and room for those of this many colliders.
    [[nodiscard]] std::span<StiffLoad> loads_for(std::size_t colliders) {
        SULCO_ASSERT(newton.size() >= colliders, "each collider needs its scratch");
        return std::span(loads).first(loads.size() - newton.size() + colliders);
    }

    std::vector<NewtonScratch> newton;
    std::vector<StiffLoad> loads;  ///< The caller's own, and then room for one from each collider.
};

/// A multibody as a `CoupledSystem`.
template <Scalar Real, ContactSource Ground>
struct MultibodySystem {
    Multibody<Real>& multibody;
    std::span<const ColliderState> colliders;
    std::span<StiffLoad> loads;
    const Ground& ground;
    double dt;

    /// The loads for a solve: the caller's own, and one from each collider that touches.
    [[nodiscard]] std::span<const StiffLoad> gather() {
        std::size_t count = loads.size() - colliders.size();
        for (const ColliderState& collider : colliders) {
            if (collider.contact.force != Vec3(0.0)) loads[count++] = load_of(collider);
        }
        return loads.first(count);
    }

    Flags solve() { return multibody.solve(gather()); }

    Contact contact(const ColliderState& collider, Derivative derivative) {
        return ground(collider, dt, derivative);
    }

    void blend(double share) { multibody.blend(share); }

    [[nodiscard]] Twist trial_twist(const ColliderState& collider) const {
        return multibody.trial_twist(collider.body, collider.local.position);
    }
};

/// Readies one of a mechanism's `count` colliders for a step that it starts at `pose`.
inline void begin_contact(ColliderState& collider, const Pose& pose, const Tolerance& tolerance,
                          std::size_t count, double gravity, double dt) {
    // The warm start takes it that the same motion meets the same force. Under a shape slower than this [m/s]
    // the soil is a spring instead, and the force stays the same only if the shape stops.
    constexpr double standing_speed = 1e-3;
    const double weight = std::max(tolerance.weight, tolerance.mass * gravity::moon);  // Never 0.
    collider.pose = pose;
    if (six(collider.twist).norm(collider.reach) < standing_speed) collider.twist = {};
    reduce_overlap(collider.overlap, gravity, dt);
    refill_energy_tank(collider, weight / static_cast<double>(count), dt);
}

/// Readies colliders for a step that starts where their multibody now is.
template <Scalar Real>
void begin_contacts(const Multibody<Real>& multibody, std::span<ColliderState> colliders,
                    const Tolerance& tolerance, double dt) {
    for (ColliderState& collider : colliders) {
        begin_contact(collider, multibody.pose(collider.body) * collider.local, tolerance, colliders.size(),
                      glm::length(multibody.gravity()), dt);
    }
}

/// Whether a solved step is a crash that it is too long for: it was hard to solve, and it turns some collider
/// off its course by a tenth of its size. Such a step can end with any energy.
template <Scalar Real>
[[nodiscard]] bool is_violent(const Multibody<Real>& multibody, std::span<const ColliderState> colliders,
                              const NewtonReport& newton, double dt) {
    return newton.solves > usual_solves && std::ranges::any_of(colliders, [&](const ColliderState& collider) {
               const Six change =
                   six(collider.twist) - six(multibody.twist(collider.body, collider.local.position));
               return change.norm(collider.reach) * dt > 0.1 * collider.reach;
           });
}

/// Books the contacts' work, and adds their flags to those of the step. After a step that was not finite, no
/// rut is made.
template <Scalar Real>
Flags end_contacts(Terrain<Real>& terrain, std::span<ColliderState> colliders, Flags flags, double dt) {
    const bool failed = flags.has(Flag::not_finite);
    for (ColliderState& collider : colliders) {
        if (failed)
            collider.contact = {.flags = terrain.hold(collider.shape)};
        else
            collider.energy_tank -= dot(wrench_of(collider.contact), twist_over(terrain, collider)) * dt;
        flags |= collider.contact.flags;
    }
    return flags;
}

}  // namespace sulco::detail
