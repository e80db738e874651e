#pragma once
#include "sulco/engines/jolt/build.hpp"
#include "sulco/engines/jolt/detail/coupling.hpp"
#include "sulco/engines/jolt/detail/shapes.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <memory>
#include <vector>

namespace sulco {

/// How the soil is solved in Jolt.
struct JoltSoilDef {
    /// The least number of velocity iterations for an island that has a body on the soil, 10 to 255. A heavy
    /// body on light wheels needs more.
    int velocity_iterations = 60;
    ParallelFor parallel_for{};  ///< Shares out the terrain's commit. See `jolt_parallel_for`.
};

/// A square of the terrain as a static Jolt body, for all that is not on the soil: balls, characters, rays.
struct JoltHeightFieldDef {
    Vec2 centre{0.0};  ///< In the terrain's frame [m].
    double size = 20;  ///< Of a side [m]. It is rounded up to whole tiles, and to at most 4096 samples.
    int stride = 1;    ///< Cells from one sample to the next: 1, 2, 4 or 8.
    /// How far the ground may come to lie below its lowest point or above its highest before the whole field
    /// is built again [m].
    double headroom = 1;
    JPH::ObjectLayer layer = 0;  ///< The body's object layer.
    double friction = 0.6;       ///< Coulomb's coefficient, for bodies that touch it.
};

template <Scalar Real>
class JoltRover;
template <Scalar Real>
class JoltCar;
template <Scalar Real>
class JoltLink;

/// Puts bodies of a `PhysicsSystem` on a terrain, and commits that terrain in each collision step. The
/// system, the terrain and this may be destroyed in any order. Call it between updates of the system.
///
/// It keeps a step listener and constraints (`EConstraintSubType::User4`) in the system: leave them there.
/// From the start of a step until `update`, it wraps the system's `SimShapeFilter`.
template <Scalar Real>
class JoltSoil {
public:
    /// Adds the soil to a system, which takes only one. The system's gravity must point down the terrain's z.
    static Result<JoltSoil> make(JPH::PhysicsSystem& system, Terrain<Real>& terrain,
                                 const JoltSoilDef& def = {}) {
        const auto valid = detail::Require()
                               .also(verify_jolt_build())
                               .within("velocity_iterations", def.velocity_iterations, 10, 255)
                               .result();
        if (!valid) return valid.error();
        for (const auto& constraint : system.GetConstraints()) {
            if (constraint->GetUserData() == detail::jolt::Sentinel::signature) {
                return Error{"the PhysicsSystem already has a JoltSoil, and takes only one"};
            }
        }
        const JPH::Vec3 down = to_jolt(terrain.frame().rotation * Vec3(0, 0, -1));
        if (system.GetGravity().NormalizedOr(down).Dot(down) < 0.5F) {
            return Error{
                "the system's gravity does not point down the terrain's z; if y is up, give the "
                "terrain .frame = sulco::y_up()"};
        }
        return JoltSoil(
            std::make_shared<Coupling>(system, terrain, def.velocity_iterations, def.parallel_for));
    }

    /// Takes over the other's bodies and its place in the system.
    JoltSoil(JoltSoil&&) noexcept = default;
    /// Gives up its own soil for the other's.
    JoltSoil& operator=(JoltSoil&&) noexcept = default;

    /// Lets a dynamic or kinematic body meet the soil with the shape that it has now. Cylinders are wheels,
    /// and hulls are meshes. Compounds, offsets and scales are followed. It lifts Jolt's default limit on
    /// spin, 47 rad/s.
    ///
    /// The body stays awake while it moves at 1 mm/s or more. One that is destroyed later is forgotten.
    Result<> add(JPH::BodyID body) {
        if (auto usable = accepts(body); !usable) return usable;
        const auto* known = coupling_->find(body);
        if (known && !known->added_by_car) return Error{"the body is already on the soil"};
        return join(body,
                    detail::jolt::colliders_in(*coupling_->system()->GetBodyInterface().GetShape(body)));
    }

    /// Lets a body meet the soil with a shape of your own, such as a wheel with grousers. Each call adds one
    /// more.
    /// @param pose In the body's frame.
    Result<> add(JPH::BodyID body, const Shape& shape, const Pose& pose = {}) {
        if (auto usable = accepts(body); !usable) return usable;
        return join(body, {{.shape = shape, .pose = pose}});
    }

    /// Takes a body off the soil. It stays in the system, and its ruts in the terrain.
    Result<> remove(JPH::BodyID body) { return coupling_->remove(body) ? Result<>() : not_on_soil(); }

    /// The soil's wrench in the body's latest step awake, about its centre of mass and without a derivative.
    Result<Contact> contact(JPH::BodyID body) const {
        const auto* found = coupling_->find(body);
        return found ? Result<Contact>(found->contact()) : not_on_soil();
    }

    /// Adds a static body that follows the ruts to within 1 mm, and that bodies on the soil pass through. It
    /// goes when this does, unless you destroy it sooner.
    ///
    /// Other threads may query it during `update`, which swaps in a second shape. So ask the body for its
    /// shape each time, and do not keep one.
    Result<JPH::BodyID> add_height_field(const JoltHeightFieldDef& def) {
        if (auto usable = validate(def); !usable) return usable.error();
        const Terrain<Real>& terrain = *coupling_->terrain();
        const double tile = tile_side * terrain.cell();
        const int tiles = std::max(2, static_cast<int>(std::ceil(def.size / tile)));
        const glm::ivec2 first(glm::round(def.centre / tile - tiles / 2.0));
        detail::jolt::RutField field({first.x, first.y + tiles - 1}, tiles, def.stride, def.headroom,
                                     terrain.height(def.centre));
        if (auto built = field.build(terrain); !built) return built.error();

        const Pose pose = terrain.frame() * field.pose(terrain.cell());
        JPH::BodyCreationSettings settings(field.shape(), to_jolt_position(pose.position),
                                           to_jolt(pose.rotation), JPH::EMotionType::Static, def.layer);
        settings.mFriction = static_cast<float>(def.friction);
        // Without it, a ball stumbles and sinks on level ground.
        settings.mEnhancedInternalEdgeRemoval = true;
        field.body = coupling_->system()->GetBodyInterface().CreateAndAddBody(settings,
                                                                              JPH::EActivation::DontActivate);
        if (field.body.IsInvalid()) return Error{"the PhysicsSystem has no room for another body"};
        return coupling_->fields.emplace_back(std::move(field)).body;
    }

    /// Call after `PhysicsSystem::Update`. It commits the last collision step, writes changed ground to the
    /// height fields, and wakes what slept there. Returns the flags since the last call, or `stale_id` if the
    /// system or the terrain has gone.
    Flags update() { return coupling_->update(); }

private:
    friend class JoltRover<Real>;
    friend class JoltCar<Real>;
    friend class JoltLink<Real>;
    using Coupling = detail::jolt::Coupling<Real>;

    explicit JoltSoil(std::shared_ptr<Coupling> coupling) : coupling_(std::move(coupling)) {}

    static Error not_on_soil() { return {"the body is not on the soil"}; }

    Result<> accepts(JPH::BodyID id) const {
        if (auto usable = coupling_->both_exist(); !usable) return usable;
        const JPH::Body* body = detail::jolt::find_body(*coupling_->system(), id);
        if (!body) return Error{"the body's id is stale: it was destroyed, or is not of this PhysicsSystem"};
        if (body->IsStatic() || body->IsSoftBody())
            return Error{"the body must be rigid, and dynamic or kinematic"};
        return {};
    }

    Result<> validate(const JoltHeightFieldDef& def) const {
        if (auto usable = coupling_->both_exist(); !usable) return usable;
        const double cell = coupling_->terrain()->cell();
        const bool is_stride = def.stride > 0 && def.stride < tile_side && tile_side % def.stride == 0;
        return detail::Require()
            .within("the height field's distance", glm::length(def.centre), 0, 1e8 * cell)
            .that(is_stride, "the height field's stride", def.stride, "1, 2, 4 or 8")
            .within("the height field's size at this stride", def.size, cell, 4096 * cell * def.stride)
            .within("the height field's headroom", def.headroom, 1e-3, 1e4)
            .not_negative("the height field's friction", def.friction)
            .result();
    }

    Result<> join(JPH::BodyID body, const std::vector<detail::Collider>& shapes) {
        if (shapes.empty()) return Error{"the body has no convex shape or mesh to meet the soil with"};
        const auto colliders = detail::add_colliders(*coupling_->terrain(), shapes);
        if (!colliders) return colliders.error();
        if (const auto* known = coupling_->find(body); known && known->added_by_car) coupling_->remove(body);
        coupling_->add(body, *colliders);
        return {};
    }

    std::shared_ptr<Coupling> coupling_;  ///< Shared with its rovers and cars.
};

}  // namespace sulco
