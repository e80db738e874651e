#pragma once
#include "sulco/engines/jolt/detail/constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <numbers>
#include <vector>

#include "sulco/multibody/description.hpp"

namespace sulco::detail::jolt {

/// The coordinate of a revolute or prismatic joint, read from its two bodies.
struct JointAxis {
    const JointDef* def;
    JPH::Body* parent;
    JPH::Body* child;
    double position = 0;  ///< Counting whole turns [rad or m].
    MotorCommand command{};

    [[nodiscard]] bool slides() const { return def->type == JointType::prismatic; }
    [[nodiscard]] bool is_axial() const { return slides() || def->type == JointType::revolute; }
    [[nodiscard]] JPH::Vec3 axis() const { return child->GetRotation() * to_jolt(glm::normalize(def->axis)); }

    /// The whole turns are those that bring it nearest to `position`.
    [[nodiscard]] double measured() const {
        const Pose moved = inverse(pose_of(*parent) * def->frame) * pose_of(*child);
        const Vec3 along = glm::normalize(def->axis);
        if (slides()) return glm::dot(moved.position, along);
        const Quat& turn = moved.rotation;
        const double angle = 2 * std::atan2(glm::dot(Vec3(turn.x, turn.y, turn.z), along), turn.w);
        return position + std::remainder(angle - position, 2 * std::numbers::pi);
    }

    [[nodiscard]] double speed() const {
        if (!slides()) return axis().Dot(child->GetAngularVelocity() - parent->GetAngularVelocity());
        return axis().Dot(child->GetLinearVelocity() -
                          parent->GetPointVelocity(child->GetCenterOfMassPosition()));
    }
};

/// Keeps a weighted sum of joint speeds at a target, with an impulse that may be bounded or soft.
class Row {
public:
    enum class Role { motor, spring, friction, limit, coupling };
    struct Term {
        JointAxis* joint;
        double ratio;
    };
    struct Law {
        double speed = 0;
        double lowest = -1e30, highest = 1e30;  ///< Impulses.
        double softness = 0;                    ///< Speed given up for each unit of impulse.
    };

    /// Both bodies of every joint get their share, so a differential also turns the chassis.
    Row(Role its_role, std::vector<Term> its_terms, double its_offset = 0)
        : role(its_role), terms(std::move(its_terms)), offset(its_offset) {
        for (const Term& term : terms) {
            for (JPH::Body* body : {term.joint->parent, term.joint->child}) {
                if (body->IsDynamic() && !share_of(body))
                    shares_.push_back({body->GetMotionProperties(), body});
            }
        }
    }

    Role role;
    std::vector<Term> terms;
    double offset;
    float impulse = 0;

    void prepare(const Law& law) {
        for (Share& share : shares_) share.linear = share.angular = JPH::Vec3::sZero();
        for (const auto& [joint, ratio] : terms) {
            const JPH::Vec3 axis = joint->axis() * static_cast<float>(ratio);
            add_share(*joint, joint->child, axis);
            add_share(*joint, joint->parent, -axis);
        }
        float mobility = 0;
        for (Share& share : shares_) {
            share.shift = share.linear * share.motion->GetInverseMass();
            share.turn = share.body->GetInverseInertia().Multiply3x3(share.angular);
            mobility += share.linear.Dot(share.shift) + share.angular.Dot(share.turn);
        }
        speed_ = static_cast<float>(law.speed);
        lowest_ = static_cast<float>(law.lowest);
        highest_ = static_cast<float>(law.highest);
        softness_ = static_cast<float>(law.softness);
        mass_ = mobility > 0 ? 1 / (mobility + softness_) : 0;
    }

    void warm_start(float ratio) {
        impulse = std::clamp(impulse * ratio, lowest_, highest_);
        push(impulse);
    }

    bool solve() {
        if (lowest_ == highest_) return false;
        JPH::Vec3 speeds = JPH::Vec3::sZero();
        for (const Share& share : shares_) {
            speeds += share.linear * share.motion->GetLinearVelocity() +
                      share.angular * share.motion->GetAngularVelocity();
        }
        const float lacking = speed_ - softness_ * impulse - speeds.Dot(JPH::Vec3::sReplicate(1));
        const float whole = std::clamp(impulse + mass_ * lacking, lowest_, highest_);
        const float change = whole - std::exchange(impulse, whole);
        if (change != 0) push(change);
        return change != 0;
    }

private:
    struct Share {
        JPH::MotionProperties* motion;
        JPH::Body* body;
        JPH::Vec3 linear{}, angular{};  ///< Of the Jacobian.
        JPH::Vec3 shift{}, turn{};      ///< The change of velocity for each unit of impulse.
    };

    Share* share_of(const JPH::Body* body) {
        const auto found = std::ranges::find(shares_, body, &Share::body);
        return found == shares_.end() ? nullptr : &*found;
    }

    void add_share(const JointAxis& joint, const JPH::Body* body, JPH::Vec3Arg axis) {
        Share* share = share_of(body);
        if (!share) return;
        const JPH::Vec3 arm(joint.child->GetCenterOfMassPosition() - body->GetCenterOfMassPosition());
        if (joint.slides()) share->linear += axis;
        share->angular += joint.slides() ? arm.Cross(axis) : axis;
    }

    void push(float change) {
        for (const Share& share : shares_) {
            share.motion->AddLinearVelocityStep(share.shift * change);
            share.motion->AddAngularVelocityStep(share.turn * change);
        }
    }

    std::vector<Share> shares_;
    float speed_ = 0, lowest_ = 0, highest_ = 0, softness_ = 0, mass_ = 0;
};

/// The share of a position's error that one step takes away.
inline constexpr double recovery = 0.2;

[[nodiscard]] inline Row::Law motor_law(const JointAxis& joint, double dt) {
    const MotorDef& motor = *joint.def->motor;
    const auto [mode, target] = joint.command;
    const double most = motor.max_torque * dt;
    if (mode == MotorMode::torque) {
        const double impulse = std::clamp(target * dt, -most, most);
        return {0, impulse, impulse};
    }
    if (mode == MotorMode::dc && most > 0) return {target, -most, most, std::abs(target) / most};
    const double share = motor.response > 0 ? -std::expm1(-dt / motor.response) : 1;
    const double speed = mode == MotorMode::position ? (target - joint.position) * share / dt : target;
    return {std::clamp(speed, -motor.max_speed, motor.max_speed), -most, most};
}

[[nodiscard]] inline Row::Law limit_law(const JointLimits& limits, double position, double dt) {
    const bool upper = limits.upper - position < position - limits.lower;
    const double gap = (upper ? limits.upper : limits.lower) - position;
    const double speed = gap / dt * (upper == (gap > 0) ? 1 : recovery);
    if (limits.lower == limits.upper) return {speed};
    return upper ? Row::Law{.speed = speed, .highest = 0} : Row::Law{.speed = speed, .lowest = 0};
}

[[nodiscard]] inline Row::Law law_of(const Row& row, double dt) {
    const JointAxis& joint = *row.terms.front().joint;
    const JointDef& def = *joint.def;
    if (row.role == Row::Role::motor) return motor_law(joint, dt);
    if (row.role == Row::Role::limit) return limit_law(*def.limits, joint.position, dt);
    if (row.role == Row::Role::friction) return {0, -def.friction * dt, def.friction * dt};
    if (row.role == Row::Role::spring) {
        const double resistance = def.damping + def.stiffness * dt;
        return {.speed = def.stiffness * (def.rest - joint.position) / resistance,
                .softness = 1 / (resistance * dt)};
    }
    double error = -row.offset;
    for (const Row::Term& term : row.terms) error += term.ratio * term.joint->position;
    return {-recovery * error / dt};
}

/// All that acts along a mechanism's joints: motors, springs, friction, limits and couplings. Jolt's own
/// joints have no DC motor and no limit past half a turn, and its gear ties only two bodies.
class JointRows final : public Constraint {
public:
    JointRows(std::vector<JPH::Body*> bodies, std::vector<JointAxis> its_joints)
        : joints(std::move(its_joints)), bodies_(std::move(bodies)) {
        std::erase_if(bodies_, [](const JPH::Body* body) { return !body->IsDynamic(); });
        for (JointAxis& joint : joints) {
            if (!joint.is_axial()) continue;
            const JointDef& def = *joint.def;
            const auto add = [&](Row::Role role) { rows.push_back(Row(role, {{&joint, 1}})); };
            if (def.motor) add(Row::Role::motor);
            if (def.stiffness > 0 || def.damping > 0) add(Row::Role::spring);
            if (def.friction > 0) add(Row::Role::friction);
            if (def.limits) add(Row::Role::limit);
        }
    }

    std::vector<JointAxis> joints;  ///< As the description lists them.
    std::vector<Row> rows;

    /// Over the latest step [N m or N].
    [[nodiscard]] double motor_torque(const JointAxis& joint) const {
        for (const Row& row : rows) {
            if (row.role == Row::Role::motor && row.terms.front().joint == &joint) return row.impulse / dt_;
        }
        return 0;
    }

    bool IsActive() const override {
        return GetEnabled() && !bodies_.empty() && std::ranges::all_of(bodies_, &JPH::Body::IsActive);
    }
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        const JPH::uint32 first = bodies_.front()->GetIndexInActiveBodiesInternal();
        for (const JPH::Body* body : bodies_)
            islands.LinkBodies(first, body->GetIndexInActiveBodiesInternal());
        link_to_island(islands, index, *bodies_.front());
    }

    void SetupVelocityConstraint(float dt) override {
        dt_ = dt;
        for (JointAxis& joint : joints) {
            if (joint.is_axial()) joint.position = joint.measured();
        }
        for (Row& row : rows) row.prepare(law_of(row, dt));
    }
    void ResetWarmStart() override {
        for (Row& row : rows) row.impulse = 0;
    }
    void WarmStartVelocityConstraint(float ratio) override {
        for (Row& row : rows) row.warm_start(ratio);
    }
    bool SolveVelocityConstraint(float /*dt*/) override {
        bool pushed = false;
        for (Row& row : rows) pushed |= row.solve();
        return pushed;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        for (const JointAxis& joint : joints) {
            stream.Write(joint.position);
            stream.Write(joint.command.mode);
            stream.Write(joint.command.target);
        }
        for (const Row& row : rows) stream.Write(row.impulse);
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        for (JointAxis& joint : joints) {
            stream.Read(joint.position);
            stream.Read(joint.command.mode);
            stream.Read(joint.command.target);
        }
        for (Row& row : rows) stream.Read(row.impulse);
    }

private:
    std::vector<JPH::Body*> bodies_;  ///< The dynamic ones.
    double dt_ = 1;
};

}  // namespace sulco::detail::jolt
