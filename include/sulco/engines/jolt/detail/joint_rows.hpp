#pragma once
#include "sulco/engines/jolt/detail/constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "sulco/engines/detail/trip_log.hpp"
#include "sulco/multibody/multibody.hpp"

namespace sulco::detail::jolt {

/// See `JointState::axis`.
[[nodiscard]] inline Six axis_of(const JointState& joint, std::size_t axis,
                                 std::span<JPH::Body* const> bodies) {
    return joint.axis(axis, from_jolt(bodies[joint.parent]->GetRotation()),
                      from_jolt(bodies[joint.child]->GetRotation()));
}

/// A row in Jolt's solver, with an impulse that may be bounded or soft.
class Row {
public:
    /// Both bodies of every joint are in its Jacobian, so a differential also turns the chassis.
    Row(JointRow its_def, std::span<const JointState> joints, std::span<JPH::Body* const> bodies)
        : def(std::move(its_def)) {
        for (const JointRow::Term& term : def.terms) {
            for (JPH::Body* body : {bodies[joints[term.joint].parent], bodies[joints[term.joint].child]}) {
                if (body->IsDynamic() && !block_of(body))
                    blocks_.push_back({body->GetMotionProperties(), body});
            }
        }
    }

    JointRow def;
    float impulse = 0;
    float solved_speed = 0;  ///< As the latest iteration left it.

    void prepare(std::span<const JointState> joints, std::span<JPH::Body* const> bodies, double dt) {
        for (Block& block : blocks_) block.linear = block.angular = JPH::Vec3::sZero();
        for (const auto& [index, axis, ratio] : def.terms) {
            const JointState& joint = joints[index];
            const Six wrench = axis_of(joint, axis, bodies) * ratio;
            const JPH::RVec3 point = bodies[joint.child]->GetPosition();
            add_to_block(bodies[joint.child], point, wrench);
            add_to_block(bodies[joint.parent], point, wrench * -1.0);
        }
        mobility_ = 0;
        for (Block& block : blocks_) {
            block.linear_response = block.linear * block.motion->GetInverseMass();
            block.angular_response = block.body->GetInverseInertia().Multiply3x3(block.angular);
            mobility_ += block.linear.Dot(block.linear_response) + block.angular.Dot(block.angular_response);
        }
        const MotorLaw law = def.law(joints, solved_speed, dt);
        speed_ = static_cast<float>(law.speed);
        lowest_ = static_cast<float>(law.lowest * dt);
        highest_ = static_cast<float>(law.highest * dt);
        softness_ = static_cast<float>(law.compliance / dt);
        effective_mass_ = mobility_ > 0 ? 1 / (mobility_ + softness_) : 0;
    }

    void warm_start(float ratio) {
        impulse = std::clamp(impulse * ratio, lowest_, highest_);
        apply(impulse);
    }

    bool solve() {
        if (lowest_ == highest_) return false;
        JPH::Vec3 speeds = JPH::Vec3::sZero();
        for (const Block& block : blocks_) {
            speeds += block.linear * block.motion->GetLinearVelocity() +
                      block.angular * block.motion->GetAngularVelocity();
        }
        const float speed = speeds.Dot(JPH::Vec3::sReplicate(1));
        const float residual = speed_ - softness_ * impulse - speed;
        const float total = std::clamp(impulse + effective_mass_ * residual, lowest_, highest_);
        const float change = total - std::exchange(impulse, total);
        if (change != 0) apply(change);
        solved_speed = speed + mobility_ * change;
        return change != 0;
    }

private:
    /// One body's part of the Jacobian.
    struct Block {
        JPH::MotionProperties* motion;
        JPH::Body* body;
        JPH::Vec3 linear{}, angular{};
        /// Its change of velocity for each unit of impulse.
        JPH::Vec3 linear_response{}, angular_response{};
    };

    Block* block_of(const JPH::Body* body) {
        const auto found = std::ranges::find(blocks_, body, &Block::body);
        return found == blocks_.end() ? nullptr : &*found;
    }

    void add_to_block(const JPH::Body* body, JPH::RVec3Arg point, const Six& wrench) {
        Block* block = block_of(body);
        if (!block) return;
        block->linear += to_jolt(wrench.linear);
        block->angular += to_jolt(wrench.about(from_jolt(body->GetCenterOfMassPosition() - point)).angular);
    }

    void apply(float change) {
        for (const Block& block : blocks_) {
            block.motion->AddLinearVelocityStep(block.linear_response * change);
            block.motion->AddAngularVelocityStep(block.angular_response * change);
        }
    }

    std::vector<Block> blocks_;
    float speed_ = 0, lowest_ = 0, highest_ = 0, softness_ = 0, mobility_ = 0, effective_mass_ = 0;
};

/// All that acts along a mechanism's joints: motors, springs, friction, limits, couplings and a powertrain.
/// Jolt's own joints have no DC motor and no limit past half a turn, and its gear ties only two bodies.
class JointRows final : public Constraint {
public:
    JointRows(const MultibodyDef& def, std::span<JPH::Body* const> bodies, std::span<const double> positions,
              std::optional<Car> its_car)
        : joints(joint_states(def, positions)),
          car(std::move(its_car)),
          bodies_(bodies.begin(), bodies.end()),
          dynamic_(bodies_) {
        std::erase_if(dynamic_, [](const JPH::Body* body) { return !body->IsDynamic(); });
        for (JointRow& row : joint_rows(def, joints)) rows_.emplace_back(std::move(row), joints, bodies_);
        if (!car) return;
        shaft_torques_.resize(car->rows().size());
        for (const ShaftRow& shaft : car->rows()) {
            JointRow row{JointRow::Role::shaft, {}};
            row.follow(shaft);
            rows_.emplace_back(std::move(row), joints, bodies_);
        }
    }

    std::vector<JointState> joints;  ///< As the description lists them.
    TripLog log;                     ///< Here, so that it is saved with the system.
    std::optional<Car> car;          ///< Its owner begins each of its steps.

    /// Of a revolute or prismatic joint.
    [[nodiscard]] JointReading reading(std::size_t index) const {
        const JointState& joint = joints[index];
        const Vec3 point = from_jolt(bodies_[joint.child]->GetPosition());
        const Six motion =
            six(twist_at(*bodies_[joint.child], point)) - six(twist_at(*bodies_[joint.parent], point));
        JointReading reading{position_of(joint), dot(axis_of(joint, 0, bodies_), motion)};
        for (const Row& row : rows_) reading.torque += row.def.drive_ratio(index) * row.impulse / dt_;
        return reading;
    }

    bool IsActive() const override {
        return GetEnabled() && !dynamic_.empty() && std::ranges::all_of(dynamic_, &JPH::Body::IsActive);
    }
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        const JPH::uint32 first = dynamic_.front()->GetIndexInActiveBodiesInternal();
        for (const JPH::Body* body : dynamic_)
            islands.LinkBodies(first, body->GetIndexInActiveBodiesInternal());
        link_to_island(islands, index, *dynamic_.front());
    }

    void SetupVelocityConstraint(float dt) override {
        dt_ = dt;
        for (JointState& joint : joints) joint.position = position_of(joint);
        for (std::size_t i = 0; i < shaft_torques_.size(); ++i) shaft_rows()[i].def.follow(car->rows()[i]);
        for (Row& row : rows_) row.prepare(joints, bodies_, dt);
        has_ended_ = false;
    }
    void ResetWarmStart() override {
        for (Row& row : rows_) row.impulse = 0;
    }
    void WarmStartVelocityConstraint(float ratio) override {
        for (Row& row : rows_) row.warm_start(ratio);
    }
    bool SolveVelocityConstraint(float /*dt*/) override {
        bool pushed = false;
        for (Row& row : rows_) pushed |= row.solve();
        return pushed;
    }

    /// The first call says that the impulses are final.
    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (std::exchange(has_ended_, true) || !car) return false;
        for (std::size_t i = 0; i < shaft_torques_.size(); ++i)
            shaft_torques_[i] = shaft_rows()[i].impulse / dt_;
        car->end_step(shaft_torques_);
        return false;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        stream.Write(log);
        for (const JointState& joint : joints) {
            stream.Write(joint.position);
            stream.Write(joint.command.mode);
            stream.Write(joint.command.target);
            stream.Write(joint.command.max_torque);
        }
        for (const Row& row : rows_) {
            stream.Write(row.impulse);
            stream.Write(row.solved_speed);
        }
        if (!car) return;
        const Car::State state = car->state();
        for_each_field(state, [&](const auto& field) { stream.Write(field); });
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        stream.Read(log);
        for (JointState& joint : joints) {
            stream.Read(joint.position);
            stream.Read(joint.command.mode);
            stream.Read(joint.command.target);
            stream.Read(joint.command.max_torque);
        }
        for (Row& row : rows_) {
            stream.Read(row.impulse);
            stream.Read(row.solved_speed);
        }
        if (!car) return;
        Car::State state = car->state();
        for_each_field(state, [&](auto& field) { stream.Read(field); });
        static_cast<void>(car->set_state(state));
    }

private:
    [[nodiscard]] std::span<Row> shaft_rows() { return std::span(rows_).last(shaft_torques_.size()); }

    [[nodiscard]] double position_of(const JointState& joint) const {
        return joint.position_at(pose_of(*bodies_[joint.parent]), pose_of(*bodies_[joint.child]));
    }

    std::vector<JPH::Body*> bodies_;
    std::vector<JPH::Body*> dynamic_;
    std::vector<Row> rows_;
    std::vector<double> shaft_torques_;  ///< One for each of the car's rows, which are the last.
    double dt_ = 1;
    bool has_ended_ = true;
};

}  // namespace sulco::detail::jolt
