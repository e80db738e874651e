#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/spatial.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::detail {

/// A shape on a body, which meets the soil. It is model data: constant, and shared by every instance.
struct Collider {
    std::size_t body = 0;  ///< As its owner numbers them.
    Shape shape{};
    Pose pose{};  ///< In the body's frame.
};

/// How far a collider is inside ground that it did not press into, after a teleport or an edit of the
/// terrain. It meets the ground as if that were lower by `depth`, and rising at `speed`. See
/// depenetration.hpp.
struct Overlap {
    bool unmeasured = false;  ///< `measure_overlap` is due before the next step.
    double depth = 0;         ///< At the end of the latest step [m].
    double speed = 0;         ///< Through that step [m/s].
};

/// A collider that has been added to a terrain, with the soil's latest answer to it.
struct ColliderState {
    ShapeId shape{};
    std::size_t body = 0;
    Pose local{};      ///< In the body's frame.
    double reach = 0;  ///< From its origin to its furthest point [m].

    Pose pose{};        ///< In the world, at the start of the latest step that it took.
    Twist twist{};      ///< Of its origin through that step.
    Contact contact{};  ///< For that pose and twist.
    Overlap overlap{};
    double energy_tank = 0;  ///< The most work that the soil may do on it [J]. See passivity.hpp.
};

[[nodiscard]] inline double reach_of(const Wheel& wheel) {
    const double bare = math::hypot(wheel.radius, wheel.width / 2);
    return wheel.belt ? math::hypot(bare, wheel.belt->span / 2) : bare;
}
[[nodiscard]] inline double reach_of(const Box& box) { return glm::length(box.size) / 2; }
[[nodiscard]] inline double reach_of(const Sphere& sphere) { return sphere.radius; }
[[nodiscard]] inline double reach_of(const Capsule& capsule) { return capsule.radius + capsule.length / 2; }
[[nodiscard]] inline double reach_of(const Mesh& mesh) {
    double reach = 0;
    for (const Vec3& vertex : mesh.vertices) reach = std::max(reach, glm::length(vertex));
    return reach;
}

/// From a shape's origin to its furthest point [m].
[[nodiscard]] inline double reach_of(const Shape& shape) {
    return std::visit([](const auto& solid) { return reach_of(solid); }, shape);
}

[[nodiscard]] inline Six wrench_of(const Contact& contact) { return {contact.force, contact.torque}; }

template <Scalar Real>
Result<ColliderState> add_collider(Terrain<Real>& terrain, const Collider& collider) {
    if (!is_sound(collider.pose)) return Error{"a shape needs a finite pose with a rotation of unit length"};
    const auto shape = terrain.add(collider.shape);
    if (!shape) return shape.error();
    return ColliderState{.shape = *shape,
                         .body = collider.body,
                         .local = {collider.pose.position, glm::normalize(collider.pose.rotation)},
                         .reach = reach_of(collider.shape)};
}

template <Scalar Real>
void remove_colliders(Terrain<Real>& terrain, std::span<const ColliderState> colliders) {
    for (const ColliderState& collider : colliders) static_cast<void>(terrain.remove(collider.shape));
}

/// Adds all of them, or none.
template <Scalar Real>
Result<std::vector<ColliderState>> add_colliders(Terrain<Real>& terrain,
                                                 std::span<const Collider> colliders) {
    std::vector<ColliderState> added;
    for (const Collider& collider : colliders) {
        const auto state = add_collider(terrain, collider);
        if (!state) {
            remove_colliders(terrain, added);
            return state.error();
        }
        added.push_back(*state);
    }
    return added;
}

/// What a snapshot holds of a collider: its contact, and from version 2 the rest of the next warm start.
void visit_stored(auto& collider, std::uint32_t version, const auto& visit) {
    auto& contact = collider.contact;
    visit_vectors(visit, contact.force, contact.torque, contact.normal);
    visit(contact.sinkage);
    if (version < 2) return;
    visit(contact.deflection);
    visit_vectors(visit, collider.twist.linear, collider.twist.angular);
    for (auto& row : contact.derivative) {
        for (auto& slope : row) visit(slope);
    }
}

/// What version 2 holds of every collider, touching or not: the state of depenetration.hpp and passivity.hpp.
void visit_guards(auto& collider, const auto& visit) {
    visit(collider.overlap.unmeasured);
    visit(collider.overlap.depth);
    visit(collider.overlap.speed);
    visit(collider.energy_tank);
}

/// The sum of their contacts, with the torque about a point in the world.
[[nodiscard]] inline Contact total_contact(std::span<const ColliderState> colliders, const Vec3& centre) {
    Contact total;
    for (const ColliderState& collider : colliders) {
        const Contact& part = collider.contact;
        if (part.area >= total.area) total.normal = part.normal;
        if (part.thrown.rate > total.thrown.rate) total.thrown = part.thrown;
        total.force += part.force;
        total.torque += wrench_of(part).about(centre - collider.pose.position).angular;
        total.area += part.area;
        total.sinkage = std::max(total.sinkage, part.sinkage);
        total.deflection = std::max(total.deflection, part.deflection);
        total.flags |= part.flags;
    }
    return total;
}

}  // namespace sulco::detail
