#pragma once
#include "sulco/engines/jolt/detail/joint_projection.hpp"
#include "sulco/engines/jolt/detail/link_constraint.hpp"
#include "sulco/engines/jolt/detail/rut_field.hpp"
#include "sulco/engines/jolt/detail/soil_constraint.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/PhysicsStepListener.h>

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "sulco/core/assert.hpp"

namespace sulco::detail::jolt {

/// A limit that no wheel reaches [rad/s].
inline constexpr float fastest_spin = 1e4;

/// An idle constraint that only the system owns, and that detects two events which Jolt does not announce. It
/// is destroyed with the system. And it is asked whether it is active once all step listeners have run.
class Sentinel final : public Constraint {
public:
    static constexpr JPH::uint64 signature = 0x73756c636f;  // "sulco"

    Sentinel() { SetUserData(signature); }

    bool IsActive() const override {
        *step_begun = false;
        return false;
    }

    const std::shared_ptr<bool> step_begun = std::make_shared<bool>(false);
};

/// A `VehicleConstraint` on the soil.
struct CarOnSoil {
    JPH::BodyID chassis;
    std::function<void()> attach;  ///< Wraps any of its functions that the user has set since the last call.
};

/// All that ties one terrain to one physics system. Either may be destroyed before it.
template <Scalar Real>
class Coupling final : JPH::PhysicsStepListener, JPH::SimShapeFilter {
public:
    Coupling(JPH::PhysicsSystem& system, Terrain<Real>& terrain, int iterations, ParallelFor parallel_for)
        : system_(&system),
          terrain_(terrain.weak()),
          sentinel_(new Sentinel),
          step_begun_(sentinel_->step_begun),
          iterations_(iterations),
          parallel_for_(std::move(parallel_for)),
          by_index_(system.GetMaxBodies(), nullptr) {
        system.AddConstraint(sentinel_);
        system.AddStepListener(this);
        changed_.reserve(1024);
    }

    ~Coupling() override {
        while (!bodies_.empty()) remove(bodies_.back()->id);
        if (!system()) return;
        for (const RutField& field : fields) discard_body(*system_, field.body);
        return_filter();
        system_->RemoveStepListener(this);
        system_->RemoveConstraint(sentinel_);
    }

    std::vector<RutField> fields;
    std::vector<CarOnSoil*> cars;
    std::vector<LinkConstraint*> links;
    std::vector<const JointProjection*> projections;  ///< One for each rover.

    [[nodiscard]] JPH::PhysicsSystem* system() const { return step_begun_.expired() ? nullptr : system_; }
    [[nodiscard]] Terrain<Real>* terrain() const {
        const auto held = terrain_.lock();
        return held ? *held : nullptr;
    }
    [[nodiscard]] int iterations() const { return iterations_; }
    Result<> both_exist() const {
        if (!system()) return Error{"the PhysicsSystem has been destroyed"};
        if (!terrain()) return Error{"the terrain has been destroyed"};
        return {};
    }

    [[nodiscard]] SoilConstraint<Real>* find(JPH::BodyID id) const {
        SoilConstraint<Real>* found = id.GetIndex() < by_index_.size() ? by_index_[id.GetIndex()] : nullptr;
        return found && found->id == id ? found : nullptr;
    }

    [[nodiscard]] bool is_field(JPH::BodyID id) const {
        return std::ranges::any_of(fields, [&](const RutField& field) { return field.body == id; });
    }

    /// Takes the colliders' shapes over.
    void add(JPH::BodyID id, const std::vector<ColliderState>& colliders) {
        JPH::Body* body = find_body(*system_, id);
        SULCO_ASSERT(body && !body->IsStatic(), "only a moving body of the system is put on the soil");
        // Jolt's usual limit of 47 rad/s holds a wheel of 0.25 m to 12 m/s. One that the user chose stays.
        JPH::MotionProperties& motion = *body->GetMotionProperties();
        if (motion.GetMaxAngularVelocity() == JPH::BodyCreationSettings().mMaxAngularVelocity)
            motion.SetMaxAngularVelocity(fastest_spin);
        if (SoilConstraint<Real>* known = find(id)) {
            known->colliders.insert(known->colliders.end(), colliders.begin(), colliders.end());
            return;
        }
        if (const auto* destroyed = by_index_[id.GetIndex()]) remove(destroyed->id);
        bodies_.emplace_back(new SoilConstraint<Real>(id, colliders, iterations_));
        by_index_[id.GetIndex()] = bodies_.back();
        system_->AddConstraint(bodies_.back());
        system_->GetBodyInterface().InvalidateContactCache(id);
    }

    bool remove(JPH::BodyID id) {
        SoilConstraint<Real>* body = find(id);
        if (!body) return false;
        if (terrain()) remove_colliders(*terrain(), body->colliders);
        if (system()) {
            system_->RemoveConstraint(body);
            system_->GetBodyInterface().InvalidateContactCache(id);
        }
        by_index_[id.GetIndex()] = nullptr;
        std::erase_if(bodies_, [&](const auto& other) { return other.GetPtr() == body; });
        return true;
    }

    /// Any step listener may call it before it uses the terrain. Only the first call of a step counts.
    void begin_step(double dt) {
        const std::scoped_lock lock(listeners_);
        if (std::exchange(*sentinel_->step_begun, true)) return;
        borrow_filter();
        commit();
        for (LinkConstraint* link : links) link->begin_step(*system_);
        Terrain<Real>* ground = terrain();
        for (const auto& body : bodies_) body->begin_step(find_body(*system_, body->id), ground, dt);
        uncommitted_ = dt;
    }

    /// For `update` to return. Any step listener may call it.
    void raise(Flags flags) {
        if (!flags.any()) return;
        const std::scoped_lock lock(listeners_);
        flags_ |= flags;
    }

    /// Ends the latest collision step, if that is still to do.
    void commit() {
        const double dt = std::exchange(uncommitted_, 0);
        Terrain<Real>* ground = terrain();
        if (dt <= 0 || !ground) return;
        flags_ |= ground->commit(dt, parallel_for_);
        for (const auto& body : bodies_) {
            for (const ColliderState& collider : body->colliders) flags_ |= collider.contact.flags;
        }
    }

    /// The work that Jolt forbids during a step.
    Flags update() {
        if (system()) return_filter();
        if (!system() || !terrain()) return Flag::stale_id;
        commit();
        for (CarOnSoil* car : cars) car->attach();
        for (const JointProjection* projection : projections) projection->run(*system_);
        for (std::size_t i = bodies_.size(); i-- > 0;) {
            if (!find_body(*system_, bodies_[i]->id)) remove(bodies_[i]->id);
        }
        std::erase_if(fields, [&](const RutField& field) { return !find_body(*system_, field.body); });
        version_ = terrain()->changed_tiles(version_, changed_);
        for (RutField& field : fields) {
            if (!field.write(*terrain(), changed_)) continue;
            system_->GetBodyInterface().SetShape(field.body, field.shape(), false,
                                                 JPH::EActivation::DontActivate);
        }
        for (const TileKey key : changed_) wake_over(key);
        return std::exchange(flags_, {});
    }

private:
    void OnStep(const JPH::PhysicsStepListenerContext& context) override { begin_step(context.mDeltaTime); }

    /// Only a step reads the system's filter, so between steps it is the user's to change.
    void borrow_filter() {
        if (system_->GetSimShapeFilter() == this) return;
        users_filter_ = system_->GetSimShapeFilter();
        system_->SetSimShapeFilter(this);
    }
    void return_filter() {
        if (system_->GetSimShapeFilter() == this) system_->SetSimShapeFilter(users_filter_);
    }

    bool ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& part_a,
                       const JPH::Body& b, const JPH::Shape* shape_b,
                       const JPH::SubShapeID& part_b) const override {
        if ((is_field(b.GetID()) && find(a.GetID())) || (is_field(a.GetID()) && find(b.GetID())))
            return false;
        return !users_filter_ || users_filter_->ShouldCollide(a, shape_a, part_a, b, shape_b, part_b);
    }

    /// Wakes the sleepers that a changed tile may have carried.
    void wake_over(TileKey key) {
        constexpr double deepest_edit = 10;  // [m]
        const Terrain<Real>& ground = *terrain();
        const double side = tile_side * ground.cell();
        const Vec2 middle = (Vec2(key.x, key.y) + 0.5) * side;
        const Vec3 centre = ground.frame() * Vec3(middle, ground.height(middle));
        const Mat3 axes = glm::mat3_cast(ground.frame().rotation);
        const Vec3 half =
            (glm::abs(axes[0]) + glm::abs(axes[1])) * (side / 2) + glm::abs(axes[2]) * deepest_edit;
        nearby_.Reset();
        system_->GetBroadPhaseQuery().CollideAABox({to_jolt(centre - half), to_jolt(centre + half)}, nearby_);
        for (const JPH::BodyID id : nearby_.mHits) {
            const JPH::Body* body = find_body(*system_, id);
            if (!body || !body->IsDynamic() || body->IsActive()) continue;
            if (body->GetShape()->GetSubType() == JPH::EShapeSubType::Empty) continue;
            const bool rests_on_colliders =
                find(id) && std::ranges::count(cars, id, &CarOnSoil::chassis) == 0;
            if (!rests_on_colliders || is_unsettled(*find(id), *body))
                system_->GetBodyInterface().ActivateBody(id);
        }
    }

    /// Whether the soil's force on a sleeping body has changed by more than 10%.
    [[nodiscard]] bool is_unsettled(const SoilConstraint<Real>& sleeper, const JPH::Body& body) const {
        constexpr double any_step = 1.0 / 60;
        return std::ranges::any_of(sleeper.colliders, [&](const ColliderState& collider) {
            const Vec3 force =
                terrain()->evaluate(collider.shape, pose_of(body) * collider.local, {}, any_step).force;
            return glm::distance(force, collider.contact.force) > 0.1 * glm::length(collider.contact.force);
        });
    }

    JPH::PhysicsSystem* system_;
    std::weak_ptr<Terrain<Real>* const> terrain_;
    Sentinel* sentinel_;
    std::weak_ptr<bool> step_begun_;  ///< Expires with the sentinel, and so with the system.
    const JPH::SimShapeFilter* users_filter_ = nullptr;
    int iterations_;
    ParallelFor parallel_for_;

    std::vector<JPH::Ref<SoilConstraint<Real>>> bodies_;
    std::vector<SoilConstraint<Real>*> by_index_;  ///< By the index in a body's id.
    std::mutex listeners_;                         ///< Jolt runs step listeners side by side.
    double uncommitted_ = 0;                       ///< The length of a step that has not been committed [s].
    Flags flags_;

    std::uint64_t version_ = 0;
    std::vector<TileKey> changed_;
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> nearby_;
};

}  // namespace sulco::detail::jolt
