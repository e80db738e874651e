#pragma once
#include <algorithm>
#include <string_view>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/hash.hpp"
#include "sulco/core/detail/hints.hpp"
#include "sulco/multibody/detail/input_checks.hpp"
#include "sulco/multibody/detail/stepper.hpp"
#include "sulco/multibody/impl/model.hpp"
#include "sulco/multibody/multibody.hpp"

namespace sulco {
namespace detail {

enum class StepStage { idle, prepared, solved };

}  // namespace detail

template <Scalar Real>
struct Multibody<Real>::Parts {
    MultibodyModel<Real> model;
    detail::Mechanism<Real> mechanism;
    detail::Stepper<Real> stepper;
    State before;  ///< To go back to when a change fails.
    detail::StepStage stage = detail::StepStage::idle;

    explicit Parts(MultibodyModel<Real> its_model)
        : model(std::move(its_model)),
          mechanism(layout(), model.data_->start),
          stepper(layout(), mechanism),
          before(mechanism.state) {}

    [[nodiscard]] const detail::Layout<Real>& layout() const { return model.data_->layout; }

    /// The state, for a change that abandons a prepared step.
    State& edit() {
        stage = detail::StepStage::idle;
        return mechanism.state;
    }

    void restore() {
        edit() = before;
        mechanism.refresh(layout());
    }

    Result<> undo_unless_closed(std::size_t joint, bool closed) {
        if (closed) return {};
        restore();
        return joint_fault(joint, "its loops and couplings cannot follow it there");
    }

    /// Of a body's link.
    [[nodiscard]] const detail::Frame<Real>& frame(std::size_t body) const {
        SULCO_ASSERT(body < layout().def.bodies.size(), "no such body");
        return mechanism.kinematics.frames[layout().link_of_body[body]];
    }

    [[nodiscard]] detail::BodyPoint<Real> site(std::size_t body, const Vec3& point) const {
        SULCO_ASSERT(body < layout().def.bodies.size(), "no such body");
        return {layout(), mechanism.kinematics, body, point};
    }

    [[nodiscard]] bool has_angle(std::size_t joint, std::size_t axis) const {
        SULCO_ASSERT(joint < layout().def.joints.size(), "no such joint");
        const std::size_t axes = detail::axis_count(layout().def.joints[joint].type);
        return axis < axes && axes <= 2;
    }

    Result<> require_joint(std::size_t joint) const {
        return detail::require_index("joint", joint, layout().def.joints.size());
    }

    Result<> require_motor(std::size_t joint) const {
        if (auto known = require_joint(joint); !known) return known;
        return layout().def.joints[joint].motor ? Result<>() : joint_fault(joint, "it has no motor");
    }

    [[nodiscard]] bool are_on_bodies(std::span<const StiffLoad> loads) const {
        return std::all_of(loads.begin(), loads.end(),
                           [&](const StiffLoad& load) { return load.body < layout().def.bodies.size(); });
    }

    [[nodiscard]] Error joint_fault(std::size_t joint, std::string_view fault) const {
        return detail::part_fault("joint", layout().def.joints[joint].name, fault);
    }
};

template <Scalar Real>
Multibody<Real>::Multibody(MultibodyModel<Real> model) : parts_(std::make_unique<Parts>(std::move(model))) {}

template <Scalar Real>
Result<Multibody<Real>> Multibody<Real>::make(MultibodyDef def) {
    auto model = MultibodyModel<Real>::make(std::move(def));
    if (!model) return model.error();
    return Multibody(std::move(*model));
}

template <Scalar Real>
Multibody<Real>::Multibody(const Multibody& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

template <Scalar Real>
Multibody<Real>::Multibody(Multibody&& other) noexcept = default;

template <Scalar Real>
Multibody<Real>& Multibody<Real>::operator=(Multibody other) noexcept {
    parts_.swap(other.parts_);
    return *this;
}

template <Scalar Real>
Multibody<Real>::~Multibody() = default;

template <Scalar Real>
const MultibodyModel<Real>& Multibody<Real>::model() const {
    return parts_->model;
}

template <Scalar Real>
Pose Multibody<Real>::pose(std::size_t body) const {
    if (body == parts_->layout().root) return state().root;
    const detail::Frame<Real>& frame = parts_->frame(body);
    return {parts_->mechanism.kinematics.origin + Vec3(frame.origin), glm::normalize(Quat(frame.rotation))};
}

template <Scalar Real>
Twist Multibody<Real>::twist(std::size_t body, const Vec3& point) const {
    const detail::Frame<Real>& frame = parts_->frame(body);
    return frame.velocity.at(frame.axes * parts_->layout().on_link(body, point)).twist();
}

template <Scalar Real>
SULCO_STAGE detail::BodyFrame<Real> Multibody<Real>::frame(std::size_t body) const {
    const detail::Frame<Real>& frame = parts_->frame(body);
    if (body != parts_->layout().root)
        return {parts_->mechanism.kinematics.origin + Vec3(frame.origin), frame.axes, frame.velocity};
    return {state().root.position, frame.axes,
            frame.velocity.at(frame.axes * parts_->layout().on_link(body, Vec3(0.0)))};
}

template <Scalar Real>
Twist Multibody<Real>::acceleration(std::size_t body, const Vec3& point) const {
    const detail::BodyPoint<Real> at = parts_->site(body, point);
    detail::Frame<Real> frame = parts_->mechanism.kinematics.frames[at.link];
    frame.bias = state().links[at.link].acceleration;
    return frame.bias_at(at.arm).twist();
}

template <Scalar Real>
JointReading Multibody<Real>::joint(std::size_t joint, std::size_t axis) const {
    const detail::Layout<Real>& layout = parts_->layout();
    if (!parts_->has_angle(joint, axis)) return {};
    const std::size_t dof = layout.dof_of_joint[joint] + axis;
    return {state().positions[layout.dofs[dof].position], state().speeds[dof], state().motor_torques[dof]};
}

template <Scalar Real>
Wrench Multibody<Real>::reaction(std::size_t joint) const {
    const detail::Layout<Real>& layout = parts_->layout();
    SULCO_ASSERT(joint < layout.def.joints.size(), "no such joint");
    return state().links[layout.link_of_joint[joint]].reaction.wrench();
}

template <Scalar Real>
MotorCommand Multibody<Real>::command(std::size_t joint) const {
    SULCO_ASSERT(joint < parts_->layout().def.joints.size(), "no such joint");
    return state().commands[joint];
}

template <Scalar Real>
const Vec3& Multibody<Real>::gravity() const {
    return state().gravity;
}

template <Scalar Real>
double Multibody<Real>::joint_error() const {
    return parts_->mechanism.rows.gap();
}

template <Scalar Real>
Result<> Multibody<Real>::command(std::size_t joint, const MotorCommand& command) {
    if (auto motor = parts_->require_motor(joint); !motor) return motor;
    if (auto valid = detail::validate_command(command); !valid)
        return parts_->joint_fault(joint, valid.error().message);
    parts_->edit().commands[joint] = command;
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::apply(std::size_t body, const Wrench& wrench, const Vec3& point) {
    if (auto known = detail::require_index("body", body, parts_->layout().def.bodies.size()); !known)
        return known;
    if (auto valid = detail::require_wrench(wrench, point); !valid) return valid;
    const detail::BodyPoint<Real> at = parts_->site(body, point);
    parts_->edit().links[at.link].applied.add(at.arm, detail::Vector<Real>(wrench.force),
                                              detail::Vector<Real>(wrench.torque));
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::set_gravity(const Vec3& gravity) {
    if (!detail::is_bounded(gravity)) return Error{"gravity must be finite and below 1e15"};
    parts_->edit().gravity = gravity;
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::teleport(const Pose& root, const Twist& twist) {
    const detail::Layout<Real>& layout = parts_->layout();
    if (auto valid = detail::require_motion(root, twist); !valid) return valid;
    if (layout.def.anchored && (twist.linear != Vec3(0.0) || twist.angular != Vec3(0.0)))
        return Error{"an anchored root cannot be given a twist"};
    parts_->edit().root = {root.position, glm::normalize(root.rotation)};
    const Vec3 centre = state().root.rotation * layout.def.bodies[layout.root].centre_of_mass;
    const auto speeds = detail::six(twist).at(centre).numbers();
    for (std::size_t k = 0; k < layout.links[0].end_dof; ++k) parts_->edit().speeds[k] = Real(speeds[k]);
    parts_->mechanism.restart(layout);
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::set_joint(std::size_t joint, double position, double speed, std::size_t axis) {
    const detail::Layout<Real>& layout = parts_->layout();
    if (auto known = parts_->require_joint(joint); !known) return known;
    if (!parts_->has_angle(joint, axis))
        return parts_->joint_fault(joint, "it has no such axis to set by a number");
    const JointLimits limits = layout.def.joints[joint].limits.value_or(JointLimits{-1e15, 1e15});
    const auto valid = detail::Require()
                           .within("position", position, limits.lower, limits.upper)
                           .within("speed", speed, -1e6, 1e6)
                           .result();
    if (!valid) return parts_->joint_fault(joint, valid.error().message);
    parts_->before = parts_->edit();
    return parts_->undo_unless_closed(
        joint, parts_->mechanism.move_dof(layout, layout.dof_of_joint[joint] + axis, position, Real(speed)));
}

template <Scalar Real>
Result<> Multibody<Real>::set_joint(std::size_t joint, const Pose& pose, const Twist& twist) {
    const detail::Layout<Real>& layout = parts_->layout();
    if (auto known = parts_->require_joint(joint); !known) return known;
    const std::size_t axes = detail::axis_count(layout.def.joints[joint].type);
    if (axes < 3) return parts_->joint_fault(joint, "only a spherical or free joint is set by a pose");
    if (auto valid = detail::require_motion(pose, twist); !valid)
        return parts_->joint_fault(joint, valid.error().message);
    if (axes == 3 && (pose.position != Vec3(0.0) || twist.linear != Vec3(0.0)))
        return parts_->joint_fault(joint, "a spherical joint cannot slide");
    parts_->before = parts_->edit();
    return parts_->undo_unless_closed(
        joint, parts_->mechanism.move_ball(layout, layout.dof_of_joint[joint], axes, pose, twist));
}

template <Scalar Real>
Result<> Multibody<Real>::set_joints(std::span<const JointSetting> settings) {
    const detail::Layout<Real>& layout = parts_->layout();
    for (const auto& [joint, position, speed] : settings) {
        if (auto known = parts_->require_joint(joint); !known) return known;
        if (detail::axis_count(layout.def.joints[joint].type) != 1 ||
            !detail::is_bounded(Vec3(position, speed, 0)))
            return parts_->joint_fault(joint,
                                       "it must be revolute or prismatic, and be given finite numbers");
    }
    State& state = parts_->edit();
    parts_->before = state;
    const std::size_t root_dofs = layout.links[0].end_dof;
    std::ranges::fill(std::span(state.speeds).subspan(root_dofs), Real(0));
    for (const auto& [joint, position, speed] : settings) {
        state.positions[layout.dofs[layout.dof_of_joint[joint]].position] = position;
        state.speeds[layout.dof_of_joint[joint]] = Real(speed);
    }
    if (parts_->mechanism.assemble(layout, 0, root_dofs)) return {};
    parts_->restore();
    return Error{"the loops and couplings cannot follow those joints there"};
}

template <Scalar Real>
void Multibody<Real>::stop() {
    std::ranges::fill(parts_->edit().speeds, Real(0));
    parts_->mechanism.restart(parts_->layout());
}

template <Scalar Real>
Flags Multibody<Real>::step(double dt, std::span<const StiffLoad> loads) {
    Flags flags = prepare(dt);
    flags |= solve(loads);
    return flags |= integrate();
}

template <Scalar Real>
Flags Multibody<Real>::prepare(double dt) {
    const bool is_usable = detail::is_finite(dt) && dt >= 1e-15 && dt <= 1e6;
    parts_->stage = is_usable ? detail::StepStage::prepared : detail::StepStage::idle;
    if (!is_usable) return Flag::not_finite;
    parts_->stepper.prepare(parts_->layout(), parts_->mechanism, dt);
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::set_motor_law(std::size_t joint, const MotorLaw& law) {
    if (auto motor = parts_->require_motor(joint); !motor) return motor;
    if (parts_->stage == detail::StepStage::idle) return Error{"a motor's law needs a prepared step"};
    if (auto valid = detail::validate_law(law); !valid)
        return parts_->joint_fault(joint, valid.error().message);
    parts_->stepper.set_motor_law(parts_->layout(), state(), joint, law);
    return {};
}

template <Scalar Real>
Result<> Multibody<Real>::set_shaft_rows(std::span<const ShaftRow> rows) {
    const std::vector<JointDef>& joints = parts_->layout().def.joints;
    if (auto valid =
            detail::Require().within("the number of shaft rows", double(rows.size()), 0, 256).result();
        !valid)
        return valid;
    for (const ShaftRow& row : rows) {
        if (auto valid = detail::validate_law(row.law); !valid) return valid;
        for (const auto& [joint, ratio] : row.terms) {
            if (auto known = parts_->require_joint(joint); !known) return known;
            if (detail::axis_count(joints[joint].type) != 1 || !detail::is_finite(ratio))
                return parts_->joint_fault(joint,
                                           "a shaft must be revolute or prismatic, with a finite ratio");
        }
    }
    if (parts_->stage == detail::StepStage::solved) parts_->stage = detail::StepStage::prepared;
    parts_->stepper.set_shaft_rows(parts_->layout(), parts_->mechanism, rows);
    return {};
}

template <Scalar Real>
std::span<const double> Multibody<Real>::shaft_torques() const {
    return parts_->stepper.row_torques();
}

template <Scalar Real>
Twist Multibody<Real>::trial_twist(std::size_t body, const Vec3& point) const {
    if (parts_->stage == detail::StepStage::idle) return twist(body, point);
    return parts_->stepper
        .trial_twist(parts_->layout(), parts_->mechanism.kinematics, parts_->site(body, point))
        .twist();
}

template <Scalar Real>
Flags Multibody<Real>::solve(std::span<const StiffLoad> loads) {
    if (parts_->stage == detail::StepStage::idle) return Flag::not_finite;
    parts_->stage = detail::StepStage::prepared;
    if (!parts_->are_on_bodies(loads)) return Flag::stale_id;
    parts_->stage = detail::StepStage::solved;
    return parts_->stepper.solve(parts_->layout(), parts_->mechanism, loads);
}

template <Scalar Real>
Flags Multibody<Real>::solve_again(std::span<const StiffLoad> loads) {
    if (parts_->stage != detail::StepStage::solved) return Flag::not_finite;
    if (!parts_->are_on_bodies(loads)) return Flag::stale_id;
    return parts_->stepper.solve_again(parts_->layout(), parts_->mechanism, loads);
}

template <Scalar Real>
void Multibody<Real>::mobility(std::span<const StiffLoad> points, std::span<Mat6> blocks) {
    SULCO_ASSERT(parts_->stage == detail::StepStage::solved, "there must have been a solve");
    SULCO_ASSERT(parts_->are_on_bodies(points) && blocks.size() == detail::square(points.size()),
                 "each pair of points on bodies needs a block");
    parts_->stepper.mobility(parts_->layout(), parts_->mechanism, points, blocks);
}

template <Scalar Real>
void Multibody<Real>::blend(double share) {
    if (parts_->stage == detail::StepStage::solved) parts_->stepper.blend(Real(share));
}

template <Scalar Real>
double Multibody<Real>::sensitivity(std::span<const StiffLoad> changes) {
    if (parts_->stage != detail::StepStage::solved || !parts_->are_on_bodies(changes)) return 1e30;
    return parts_->stepper.sensitivity(parts_->layout(), parts_->mechanism, changes);
}

template <Scalar Real>
Flags Multibody<Real>::integrate(AppliedWrenches applied) {
    const bool solved = parts_->stage == detail::StepStage::solved;
    parts_->before = parts_->edit();
    const Flags flags =
        solved ? parts_->stepper.integrate(parts_->layout(), parts_->mechanism) : Flag::not_finite;
    if (flags.has(Flag::not_finite)) parts_->restore();
    parts_->stepper.clear_shaft_rows();
    for (std::size_t i = 0; i < parts_->before.links.size(); ++i) {
        parts_->edit().links[i].applied =
            applied == AppliedWrenches::keep ? parts_->before.links[i].applied : detail::ForceSum<Real>{};
    }
    return flags;
}

template <Scalar Real>
const detail::MultibodyState<Real>& Multibody<Real>::state() const {
    return parts_->mechanism.state;
}

template <Scalar Real>
Result<> Multibody<Real>::set_state(const State& state) {
    const detail::Layout<Real>& layout = parts_->layout();
    if (!detail::fits(state, layout)) return Error{"the multibody's state is damaged, or is another model's"};
    parts_->edit() = state;
    parts_->mechanism.refresh(layout);
    return {};
}

template <Scalar Real>
std::uint64_t Multibody<Real>::state_hash() const {
    Bytes bytes;
    detail::ByteWriter writer(bytes);
    detail::write_state(writer, state());
    return detail::hash_of(bytes);
}

}  // namespace sulco
