#pragma once
#include "sulco/engines/jolt/detail/constraint.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <algorithm>
#include <span>
#include <vector>

namespace sulco::detail::jolt {

/// Closes the joints of a mechanism that a crash has pulled apart. Jolt closes a fifth of a gap in each
/// position iteration, and then pushes the bodies out of their contacts one by one, which opens it again. So
/// this runs after its update. It changes no velocity.
class JointProjection {
public:
    JointProjection() = default;

    explicit JointProjection(std::span<const JPH::Ref<JPH::Constraint>> constraints) {
        for (JPH::Constraint* constraint : constraints) {
            if (constraint->GetType() == JPH::EConstraintType::TwoBodyConstraint)
                joints_.push_back(static_cast<JPH::TwoBodyConstraint*>(constraint));
        }
    }

    void run(JPH::PhysicsSystem& system) const {
        constexpr float torn = 5e-3F, closed = 1e-3F;  // [m]
        constexpr int most_sweeps = 500;
        if (widest_gap() < torn) return;
        for (int sweeps = 0; sweeps < most_sweeps && widest_gap() > closed; ++sweeps) {
            for (JPH::TwoBodyConstraint* joint : joints_) {
                if (joint->IsActive()) joint->SolvePositionConstraint(1, 1);
            }
        }
        // That brings their bounds in the broad phase up to date.
        for (const JPH::TwoBodyConstraint* joint : joints_) {
            for (const JPH::Body* body : {joint->GetBody1(), joint->GetBody2()})
                system.GetBodyInterface().SetPosition(body->GetID(), body->GetPosition(),
                                                      JPH::EActivation::DontActivate);
        }
    }

private:
    /// Of those that hold two points together, or on a line [m].
    [[nodiscard]] float widest_gap() const {
        float widest = 0;
        for (const JPH::TwoBodyConstraint* joint : joints_) {
            if (!joint->IsActive() || joint->GetSubType() == JPH::EConstraintSubType::Distance) continue;
            const JPH::RMat44 from =
                joint->GetBody1()->GetCenterOfMassTransform() * joint->GetConstraintToBody1Matrix();
            const JPH::RVec3 to = joint->GetBody2()->GetCenterOfMassTransform() *
                                  joint->GetConstraintToBody2Matrix().GetTranslation();
            const JPH::Vec3 gap(to - from.GetTranslation());
            const bool slides = joint->GetSubType() == JPH::EConstraintSubType::Slider;
            widest = std::max(widest, (slides ? gap.Cross(from.GetAxisX()) : gap).Length());
        }
        return widest;
    }

    std::vector<JPH::TwoBodyConstraint*> joints_;
};

}  // namespace sulco::detail::jolt
