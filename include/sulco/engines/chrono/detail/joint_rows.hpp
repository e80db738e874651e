#pragma once
#include <chrono/physics/ChSystem.h>
#include <chrono/solver/ChConstraintNgeneric.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/core/detail/spatial.hpp"
#include "sulco/drivetrain/detail/row_solver.hpp"
#include "sulco/engines/chrono/detail/motion.hpp"
#include "sulco/engines/detail/joints.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/rover/car.hpp"

namespace sulco::detail::in_chrono {

using Numbers = chrono::ChVectorDynamic<>;
using Bodies = std::vector<std::shared_ptr<chrono::ChBody>>;

/// A row in Chrono's equations. Its velocities are a body's linear one in the world, then the angular one in
/// the body's own axes.
class Row {
public:
    /// Both bodies of every joint are in its Jacobian, so a differential also turns the chassis.
    Row(JointRow its_def, std::span<const JointState> joints, const Bodies& bodies)
        : def(std::move(its_def)) {
        std::vector<chrono::ChVariables*> variables;
        for (const JointRow::Term& term : def.terms) {
            for (const std::size_t index : {joints[term.joint].parent, joints[term.joint].child}) {
                chrono::ChBody* body = bodies[index].get();
                if (std::ranges::count(blocks_, body, &Block::body) > 0) continue;
                blocks_.push_back({body});
                variables.push_back(&body->Variables());
            }
        }
        constraint.SetVariables(variables);
    }

    JointRow def;
    chrono::ChConstraintNgeneric constraint;
    MotorLaw law{};  ///< Through this step.
    /// The solver holds `law.speed` and finds the torque. Otherwise the torque is given.
    bool active = false;
    double earlier_speed = 0;  ///< As the step before began.
    double torque = 0;         ///< [N m or N]

    void update_jacobian(std::span<const JointState> joints, const Bodies& bodies) {
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            const chrono::ChBody& body = *blocks_[i].body;
            Six sum;
            for (const auto& [index, axis, ratio] : def.terms) {
                const JointState& joint = joints[index];
                const chrono::ChBody& child = *bodies[joint.child];
                const Pose pose = pose_of(child);
                const Six unit = joint.axis(axis, pose_of(*bodies[joint.parent]).rotation, pose.rotation)
                                     .about(from_chrono(body.GetPos()) - pose.position);
                if (&body == &child) sum.add(unit, ratio);
                if (&body == bodies[joint.parent].get()) sum.add(unit, -ratio);
            }
            blocks_[i].jacobian = {sum.linear, glm::conjugate(from_chrono(body).rotation) * sum.angular};
            for (int k = 0; k < 6; ++k) constraint.Get_Cq_N(i)(k) = blocks_[i].jacobian[k];
        }
    }

    [[nodiscard]] double speed() const {
        double sum = 0;
        for (const auto& [body, jacobian] : blocks_)
            sum += dot(jacobian, Six{from_chrono(body->GetPosDt()), from_chrono(body->GetAngVelLocal())});
        return sum;
    }

    /// Its acceleration for each unit of torque, if its bodies were free: at least the true one.
    [[nodiscard]] double inverse_inertia() const {
        double sum = 0;
        for (const auto& [body, jacobian] : blocks_) {
            if (!body->IsActive()) continue;
            const chrono::ChVector3d angular = to_chrono(jacobian.angular);
            sum += glm::dot(jacobian.linear, jacobian.linear) / body->GetMass() +
                   angular.Dot(body->GetInvInertia() * angular);
        }
        return sum;
    }

    void add_to(Numbers& residual, double scaled_torque) const {
        for (const auto& [body, jacobian] : blocks_) {
            if (!body->IsActive()) continue;
            for (unsigned int k = 0; k < 6; ++k)
                residual(body->GetOffset_w() + k) += scaled_torque * jacobian[k];
        }
    }

private:
    /// One body's part of the Jacobian.
    struct Block {
        chrono::ChBody* body;
        Six jacobian{};
    };

    std::vector<Block> blocks_;
};

/// All that acts along a mechanism's joints: motors, springs, friction, limits, couplings and a powertrain.
///
/// Chrono's linear solvers ignore bounds on a constraint, and its solvers disagree on the sign of a
/// compliance. So the active set is chosen as each step begins, from the last step's torques. An active row
/// is a plain bilateral constraint, and any other is a force. A powertrain's rows repeat each other, which
/// the direct solvers cannot factor, so they are solved here and are always forces.
class JointRows final : public chrono::ChPhysicsItem {
public:
    JointRows(const MultibodyDef& def, Bodies bodies, std::span<const double> positions,
              std::optional<Car> its_car, std::size_t steps_taken)
        : joints(joint_states(def, positions)),
          car(std::move(its_car)),
          bodies_(std::move(bodies)),
          step_(steps_taken) {
        std::vector<JointRow> rows = joint_rows(def, joints);
        first_shaft_ = rows.size();
        if (car) solver_.set_rows(car->rows(), [](std::size_t) { return 0.0; });
        for (const std::size_t joint : solver_.shafts()) rows.push_back({JointRow::Role::shaft, {{joint}}});
        rows_.reserve(rows.size());
        active_.reserve(rows.size());
        for (JointRow& row : rows) rows_.emplace_back(std::move(row), joints, bodies_);
    }

    std::vector<JointState> joints;  ///< As the description lists them.
    std::optional<Car> car;
    /// Told the length of each step, while the readings are still those of the last. It begins the car's
    /// step.
    std::function<void(double)> before_step;

    /// Of a revolute or prismatic joint.
    [[nodiscard]] JointReading reading(std::size_t index) const {
        const JointState& joint = joints[index];
        const chrono::ChBody& parent = *bodies_[joint.parent];
        const chrono::ChBody& child = *bodies_[joint.child];
        const Pose pose = pose_of(child);
        const Six motion = six(twist_at(child, pose.position)) - six(twist_at(parent, pose.position));
        JointReading reading{position_of(joint),
                             dot(joint.axis(0, pose_of(parent).rotation, pose.rotation), motion)};
        for (const Row& row : rows_)
            reading.torque +=
                row.def.drive_ratio(index) * std::clamp(row.torque, row.law.lowest, row.law.highest);
        return reading;
    }

    /// Chrono calls it at least once as each step begins, and at other times too.
    void Setup() override {
        if (!system || std::exchange(step_, system->GetNumSteps()) == system->GetNumSteps()) return;
        if (before_step) before_step(system->GetStep());
        began_ = system->GetChTime();
        for (JointState& joint : joints) joint.position = position_of(joint);
        active_.clear();
        for (Row& row : std::span(rows_).first(first_shaft_)) prepare(row, system->GetStep());
        if (car) drive_shafts(system->GetStep());
    }

    unsigned int GetNumConstraintsBilateral() override { return static_cast<unsigned int>(active_.size()); }

    void InjectConstraints(chrono::ChSystemDescriptor& descriptor) override {
        for (Row* row : active_) descriptor.InsertConstraint(&row->constraint);
    }
    void LoadConstraintJacobians() override {
        for (Row* row : active_) row->update_jacobian(joints, bodies_);
    }

    void IntLoadResidual_F(unsigned int /*offset*/, Numbers& residual, double scale) override {
        for (const Row& row : rows_) {
            if (!row.active) row.add_to(residual, scale * row.torque);
        }
    }
    void IntLoadResidual_CqL(unsigned int offset, Numbers& residual, const Numbers& torques,
                             double scale) override {
        for (const Row* row : active_) row->add_to(residual, scale * torques(offset++));
    }

    /// How far each row is ahead of where its speed takes it in this step.
    void IntLoadConstraint_C(unsigned int offset, Numbers& errors, double scale, bool /*clamped*/,
                             double /*most*/) override {
        for (const Row* row : active_) {
            const double elapsed = system->GetChTime() - began_;
            double error = -row->law.speed * elapsed;
            for (const auto& [index, axis, ratio] : row->def.terms) {
                const JointState& joint = joints[index];
                // A joint of several axes has no coordinates.
                error += joint.has_one_axis() ? ratio * (position_of(joint) - joint.position)
                                              : row->speed() * elapsed;
            }
            errors(offset++) += scale * error;
        }
    }
    void IntLoadConstraint_Ct(unsigned int offset, Numbers& errors, double scale) override {
        for (const Row* row : active_) errors(offset++) -= scale * row->law.speed;
    }

    void IntToDescriptor(unsigned int /*of_speeds*/, const chrono::ChStateDelta& /*speeds*/,
                         const Numbers& /*residual*/, unsigned int offset, const Numbers& multipliers,
                         const Numbers& errors) override {
        for (Row* row : active_) {
            row->constraint.SetLagrangeMultiplier(multipliers(offset));
            row->constraint.SetRightHandSide(errors(offset++));
        }
    }
    void IntFromDescriptor(unsigned int /*of_speeds*/, chrono::ChStateDelta& /*speeds*/, unsigned int offset,
                           Numbers& multipliers) override {
        for (const Row* row : active_) multipliers(offset++) = row->constraint.GetLagrangeMultiplier();
    }
    void IntStateGatherReactions(unsigned int offset, Numbers& torques) override {
        for (const Row* row : active_) torques(offset++) = row->torque;
    }
    void IntStateScatterReactions(unsigned int offset, const Numbers& torques) override {
        for (Row* row : active_) row->torque = torques(offset++);
    }

private:
    [[nodiscard]] double position_of(const JointState& joint) const {
        return joint.position_at(pose_of(*bodies_[joint.parent]), pose_of(*bodies_[joint.child]));
    }

    /// One Gauss-Seidel iteration from the last torque. A rigid row that it leaves within bounds is active.
    void prepare(Row& row, double dt) {
        using enum JointRow::Role;
        row.update_jacobian(joints, bodies_);
        const double speed = row.speed();
        row.law = row.def.law(joints, std::exchange(row.earlier_speed, speed), dt);
        const double mobility = std::max(row.inverse_inertia(), 1e-30) * dt;
        row.torque = row.law.torque(speed - mobility * row.torque, mobility);
        row.active = row.law.compliance == 0 && row.torque > row.law.lowest && row.torque < row.law.highest;
        if (!row.active) return;
        // An axis has only one speed to hold. A limit overrides its motor, and both override friction.
        const bool is_held =
            row.def.role != coupling && !active_.empty() && active_.back()->def.terms == row.def.terms;
        if (is_held && row.def.role == limit) {
            active_.back()->active = false;
            active_.pop_back();
        }
        row.active = !is_held || row.def.role == limit;
        if (row.active) active_.push_back(&row);
    }

    /// Each shaft is taken to meet the load that it met in the last step, with the inertia of its two bodies
    /// alone. What that misses is made up in the next step, so a brake does not creep.
    void drive_shafts(double dt) {
        const std::span<Row> shafts = std::span(rows_).subspan(first_shaft_);
        solver_.set_rows(car->rows(), [this](std::size_t joint) { return reading(joint).speed; });
        for (std::size_t i = 0; i < shafts.size(); ++i) {
            Row& shaft = shafts[i];
            shaft.update_jacobian(joints, bodies_);
            const double speed = shaft.speed();
            const double gain = last_dt_ > 0 ? (speed - shaft.earlier_speed) * dt / last_dt_ : 0;
            shaft.earlier_speed = speed;
            solver_.mobility(i, i) = shaft.inverse_inertia() * dt;
            solver_.free_speed(i) = speed + gain - solver_.mobility(i, i) * shaft.torque;
        }
        solver_.solve();
        for (std::size_t i = 0; i < shafts.size(); ++i)
            shafts[i].law.lowest = shafts[i].law.highest = shafts[i].torque = solver_.shaft_torques()[i];
        car->end_step(solver_.row_torques());
        last_dt_ = dt;
    }

    Bodies bodies_;
    std::vector<Row> rows_;
    /// The rows from here on are the powertrain's outputs, as `solver_` lists them.
    std::size_t first_shaft_ = 0;
    RowSolver solver_;
    double last_dt_ = 0;  ///< [s]
    std::vector<Row*> active_;
    std::size_t step_;  ///< The system's count of steps when the active set was chosen.
    double began_ = 0;  ///< The system's time then [s].
};

}  // namespace sulco::detail::in_chrono
