#pragma once
#include "sulco/engines/jolt/detail/constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "sulco/coupling/detail/collider.hpp"
#include "sulco/engines/jolt/detail/soil_balance.hpp"

namespace sulco::detail::jolt {

/// A dynamic body's change of twist for each unit of impulse.
[[nodiscard]] inline Mat6 mobility_of(const JPH::Body& body) {
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    const JPH::Vec3 linear = motion.LockTranslation(JPH::Vec3::sReplicate(motion.GetInverseMass()));
    const JPH::Mat44 angular = body.GetInverseInertia();
    Mat6 mobility{};
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        mobility[axis][axis] = linear[axis];
        mobility[axis + 3] = Six{Vec3(0.0), from_jolt(angular.GetColumn3(axis))}.numbers();
    }
    return mobility;
}

/// The soil under one body, as a soft constraint on all six of its velocities.
template <Scalar Real>
class SoilConstraint final : public Constraint {
public:
    SoilConstraint(JPH::BodyID body, std::vector<ColliderState> its_colliders, int iterations)
        : id(body), colliders(std::move(its_colliders)) {
        // Last in each iteration, so that what the solver leaves unsolved does not dent the soil.
        SetConstraintPriority(std::numeric_limits<JPH::uint32>::max());
        SetNumVelocityStepsOverride(static_cast<JPH::uint>(iterations));
        SetNumPositionStepsOverride(2);
    }

    const JPH::BodyID id;
    std::vector<ColliderState> colliders;
    bool added_by_car = false;  ///< Until the user adds the chassis, which replaces this.

    /// Before each collision step. Either pointer is null once its object has gone.
    void begin_step(JPH::Body* body, Terrain<Real>* terrain, double dt) {
        body_ = body && terrain && body->IsInBroadPhase() ? body : nullptr;
        terrain_ = terrain;
        dt_ = dt;
        if (!body_) {
            for (ColliderState& collider : colliders) collider.contact = {};
            ResetWarmStart();
        } else if (body_->IsKinematic()) {
            locate();
            balance_.twist = body_twist();
            imprint();
        } else {
            // The solver will move them instead, if the body is awake.
            for (const ColliderState& collider : colliders) terrain->hold(collider.shape);
            if (body_->IsActive() && contact().area > 0) stay_awake_while_creeping();
        }
    }

    /// The sum over its shapes. The torque is about the centre of mass.
    [[nodiscard]] Contact contact() const { return total_contact(colliders, centre_); }

    bool IsActive() const override {
        return GetEnabled() && body_ && body_->IsActive() && body_->IsDynamic();
    }
    void ResetWarmStart() override { balance_.impulse = {}; }

    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        link_to_island(islands, index, *body_);
    }
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const override {
        return splitter.AssignSplit(body_, &JPH::Body::sFixedToWorld);
    }

    void SetupVelocityConstraint(float /*dt*/) override {
        locate();
        imprinted_ = false;
    }

    /// On the ground, the last step's twist is a better guess than one that has had gravity added.
    void WarmStartVelocityConstraint(float ratio) override {
        if (dot(balance_.impulse, balance_.impulse) == 0) balance_.twist = body_twist();
        balance_.begin(
            sample(balance_.twist), mobility_of(*body_), arm_,
            {dt_, glm::length(terrain_->gravity()), static_cast<int>(GetNumVelocityStepsOverride())});
        balance_.impulse = balance_.impulse * ratio;
        apply(balance_.impulse);
    }

    bool SolveVelocityConstraint(float /*dt*/) override {
        const Six twist = body_twist();
        if (balance_.skip(twist)) return false;
        apply(balance_.iterate(twist, [this](const Six& at) { return sample(at); }));
        return balance_.wants_more(twist);
    }

    /// The first call says that the velocities are final.
    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (!std::exchange(imprinted_, true)) imprint();
        return false;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        stream.Write(balance_.impulse);
        stream.Write(balance_.twist);
        stream.Write(crept_);
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        stream.Read(balance_.impulse);
        stream.Read(balance_.twist);
        stream.Read(crept_);
    }

private:
    /// Jolt puts a body to sleep that moves less than 15 mm in half a second, as a rover's wheel may. This
    /// makes that 0.5 mm.
    void stay_awake_while_creeping() {
        crept_.add(body_twist(), dt_);
        if (crept_.norm(arm_) < 5e-4) return;
        crept_ = {};
        body_->ResetSleepTimer();
    }

    void locate() {
        const Pose pose = pose_of(*body_);
        centre_ = pose * from_jolt(body_->GetShape()->GetCenterOfMass());
        arm_ = std::max(0.5 * body_->GetShape()->GetLocalBounds().GetExtent().Length(), 1e-3);
        for (ColliderState& collider : colliders) collider.pose = pose * collider.local;
    }

    [[nodiscard]] Six body_twist() const {
        return {from_jolt(body_->GetLinearVelocity()), from_jolt(body_->GetAngularVelocity())};
    }

    [[nodiscard]] Twist twist_of(const ColliderState& collider, const Six& twist) const {
        return twist.at(collider.pose.position - centre_).twist();
    }

    void apply(const Six& impulse) {
        const Six change = balance_.response(impulse);
        body_->GetMotionProperties()->AddLinearVelocityStep(to_jolt(change.linear));
        body_->GetMotionProperties()->AddAngularVelocityStep(to_jolt(change.angular));
    }

    /// Asks the soil, and carries its answers from each shape's origin to the centre of mass.
    [[nodiscard]] SoilSample sample(const Six& twist) const {
        SoilSample sum{twist};
        for (const ColliderState& collider : colliders) {
            const Contact contact =
                terrain_->evaluate(collider.shape, collider.pose, twist_of(collider, twist), dt_);
            if (contact.area <= 0) continue;
            const Vec3 to_centre = centre_ - collider.pose.position;
            sum.impulse.add(wrench_of(contact).about(to_centre), dt_);
            for (std::size_t row = 0; row < 6; ++row) {
                Six unit{};
                unit[row] = 1;
                add_outer_product(sum.jacobian, dt_, unit.about(to_centre),
                                  six(contact.derivative[row]).about(to_centre));
            }
            sum.up = contact.normal;
        }
        if (sum.up != Vec3(0.0)) sum.jacobian = dissipative(sum.jacobian, arm_);
        return sum;
    }

    void imprint() {
        for (ColliderState& collider : colliders)
            collider.contact =
                terrain_->move(collider.shape, collider.pose, twist_of(collider, balance_.twist), dt_);
    }

    JPH::Body* body_ = nullptr;
    Terrain<Real>* terrain_ = nullptr;
    double dt_ = 0;
    Vec3 centre_{0.0};  ///< Of mass, in the world.
    double arm_ = 1;    ///< At which a spin counts as much as a speed [m].

    Six crept_{};  ///< Since the timer of its sleep was last reset [m and rad].

    SoilBalance balance_;
    bool imprinted_ = true;
};

}  // namespace sulco::detail::jolt
