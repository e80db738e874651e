#pragma once
#include "sulco/engines/jolt/detail/soil_constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "sulco/collision/detail/link_law.hpp"

namespace sulco::detail::jolt {

/// A point on a body, or in the world if the id is invalid.
struct LinkPoint {
    JPH::BodyID id{};
    Vec3 point{0.0};

    JPH::Body* body = nullptr;  ///< As `find` left it.

    /// False if its body has gone.
    bool find(const JPH::PhysicsSystem& system) {
        body = find_body(system, id);
        return id.IsInvalid() || body != nullptr;
    }

    [[nodiscard]] bool moves() const { return body && body->IsDynamic(); }
    [[nodiscard]] Vec3 position() const { return body ? pose_of(*body) * point : point; }
};

/// A `LinkLaw` in Jolt's solver.
class LinkConstraint final : public Constraint {
public:
    LinkConstraint(const std::array<LinkPoint, 2>& its_ends, const LinkLaw& its_law)
        : ends(its_ends), law(its_law), span_(span()) {
        // After the joints, and before the soil.
        SetConstraintPriority(std::numeric_limits<JPH::uint32>::max() - 1);
    }

    std::array<LinkPoint, 2> ends;
    LinkLaw law;

    /// Before each collision step. The bodies sleep and wake together.
    void begin_step(JPH::PhysicsSystem& system) {
        constexpr double jump = 0.25;  // [m] Jolt moves no body so far after this has last seen it.
        const auto is_in_system = [&](LinkPoint& end) {
            return end.find(system) && (!end.body || end.body->IsInBroadPhase());
        };
        if (!law.broken && !std::ranges::all_of(ends, is_in_system)) {
            law.snap();
            wake(system);
        }
        if (law.broken) return;
        const bool jumped = glm::distance(span(), span_) > jump;
        if (jumped) law.move_ends(glm::length(span_ = span()));
        const auto is_awake = [](const LinkPoint& end) { return end.body && end.body->IsActive(); };
        if (jumped || law.is_reeling() || (!IsActive() && std::ranges::any_of(ends, is_awake))) wake(system);
    }

    void wake(JPH::PhysicsSystem& system) const {
        for (const LinkPoint& end : ends) {
            const JPH::Body* body = find_body(system, end.id);
            if (body && body->IsDynamic() && body->IsInBroadPhase())
                system.GetBodyInterfaceNoLock().ActivateBodies(&end.id, 1);
        }
    }

    bool IsActive() const override {
        const auto sleeps = [](const LinkPoint& end) { return end.moves() && !end.body->IsActive(); };
        return GetEnabled() && !law.broken && std::ranges::any_of(ends, &LinkPoint::moves) &&
               std::ranges::none_of(ends, sleeps);
    }

    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        if (ends[0].moves() && ends[1].moves())
            islands.LinkBodies(ends[0].body->GetIndexInActiveBodiesInternal(),
                               ends[1].body->GetIndexInActiveBodiesInternal());
        link_to_island(islands, index, *ends[ends[0].moves() ? 0 : 1].body);
    }

    void SetupVelocityConstraint(float dt) override {
        law.prepare(span(), dt);
        finished_ = false;
        mobility_ = Mat3(0.0);
        for (std::size_t i = 0; i < 2; ++i) {
            Lever& lever = levers_[i] = {};
            const JPH::Body* body = ends[i].body;
            if (!body) continue;
            const Vec3 spin = from_jolt(body->GetAngularVelocity());
            lever.arm = ends[i].position() - from_jolt(body->GetCenterOfMassPosition());
            lever.curving = glm::cross(spin, glm::cross(spin, lever.arm)) * (dt / 2.0);
            if (!ends[i].moves()) continue;
            const Mat6 mobility = mobility_of(*body);
            for (int axis = 0; axis < 3; ++axis) {
                const Six response = mobility * Six{Mat3(dt)[axis]}.about(-lever.arm);
                lever.linear[axis] = response.linear;
                lever.angular[axis] = response.angular;
                mobility_[axis] += response.at(lever.arm).linear;
            }
        }
    }

    void ResetWarmStart() override { law.force = Vec3(0.0); }
    void WarmStartVelocityConstraint(float /*ratio*/) override { apply(law.force); }

    bool SolveVelocityConstraint(float /*dt*/) override {
        const Vec3 change = law.relax(velocity_of(1) - velocity_of(0), mobility_);
        apply(change);
        return change != Vec3(0.0);
    }

    /// The first call says that the velocities are final.
    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (!std::exchange(finished_, true)) law.finish();
        span_ = span();
        return false;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        visit_link_numbers(law, [&](double number) { stream.Write(number); });
        stream.Write(law.broken);
        stream.Write(span_);
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        visit_link_numbers(law, [&](double& number) { stream.Read(number); });
        stream.Read(law.broken);
        stream.Read(span_);
    }

private:
    /// One end through a step.
    struct Lever {
        Vec3 arm{0.0};                   ///< From its body's centre of mass [m].
        Vec3 curving{0.0};               ///< What its circular path adds to its mean velocity [m/s].
        Mat3 linear{0.0}, angular{0.0};  ///< Its body's change of velocity for each newton on it.
    };

    [[nodiscard]] Vec3 span() const { return ends[1].position() - ends[0].position(); }

    [[nodiscard]] Vec3 velocity_of(std::size_t end) const {
        const JPH::Body* body = ends[end].body;
        return body ? from_jolt(body->GetPointVelocityCOM(to_jolt(levers_[end].arm))) + levers_[end].curving
                    : Vec3(0.0);
    }

    void apply(const Vec3& force) {
        for (std::size_t i = 0; i < 2; ++i) {
            if (!ends[i].moves()) continue;
            const Vec3 own = i == 0 ? -force : force;
            ends[i].body->GetMotionProperties()->AddLinearVelocityStep(to_jolt(levers_[i].linear * own));
            ends[i].body->GetMotionProperties()->AddAngularVelocityStep(to_jolt(levers_[i].angular * own));
        }
    }

    Vec3 span_;  ///< As the latest step left it.
    std::array<Lever, 2> levers_{};
    Mat3 mobility_{0.0};
    bool finished_ = true;
};

}  // namespace sulco::detail::jolt
