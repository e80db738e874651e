#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/core/detail/hash.hpp"
#include "sulco/core/detail/hints.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/multibody/detail/boxed.hpp"
#include "sulco/multibody/detail/input_checks.hpp"
#include "sulco/multibody/detail/state.hpp"
#include "sulco/multibody/detail/stepper.hpp"
#include "sulco/multibody/model.hpp"
#include "sulco/multibody/stiff_load.hpp"

namespace sulco {

/// One axis of a joint.
struct JointReading {
    double position = 0;  ///< Counting whole turns [rad or m].
    double speed = 0;     ///< [rad/s or m/s]
    double torque = 0;    ///< Of its motor, over the last step [N m or N].
};

/// A mechanism in motion. Bodies and joints are named by their index in the description, and points are given
/// in their body's frame. Reading an index that does not exist is a bug, as in a vector.
template <Scalar Real>
class Multibody {
public:
    /// A copy of it is a complete snapshot, for `set_state`. Its members are not public API.
    using State = detail::MultibodyState<Real>;

    /// At rest, with its root at the origin.
    SULCO_SETUP explicit Multibody(MultibodyModel<Real> model)
        : model_(std::move(model)), parts_(std::make_unique<Parts>(layout(), model_.data_->start)) {}

    SULCO_SETUP static Result<Multibody> make(MultibodyDef def) {
        auto model = MultibodyModel<Real>::make(std::move(def));
        if (!model) return model.error();
        return Multibody(std::move(*model));
    }

    [[nodiscard]] const MultibodyModel<Real>& model() const { return model_; }

    // Reading.

    [[nodiscard]] Pose pose(std::size_t body) const {
        if (body == layout().root) return state().root;
        const detail::Frame<Real>& frame = mechanism().kinematics.frames[site(body, Vec3(0.0)).link];
        return {mechanism().kinematics.origin + Vec3(frame.origin), glm::normalize(Quat(frame.rotation))};
    }

    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point = Vec3(0.0)) const {
        return to_twist(site(body, point).coasting(mechanism().kinematics, 0));
    }

    /// Over the last step, without gravity's part taken out [m/s², rad/s²].
    [[nodiscard]] Twist acceleration(std::size_t body, const Vec3& point = Vec3(0.0)) const {
        const detail::Site<Real> at = site(body, point);
        detail::Frame<Real> frame = mechanism().kinematics.frames[at.link];
        frame.drift = state().links[at.link].acceleration;
        return to_twist(frame.drift_at(at.arm));
    }

    /// A revolute or prismatic joint, or either `axis` of a universal one. Others read as zero: see their
    /// bodies.
    [[nodiscard]] JointReading joint(std::size_t joint, std::size_t axis = 0) const {
        if (!has_angle(joint, axis)) return {};
        const std::size_t dof = layout().dof_of_joint[joint] + axis;
        return {state().positions[layout().dofs[dof].position], state().speeds[dof],
                state().motor_torques[dof]};
    }

    /// All that a joint did to its child over the last step, its motor included, about the child's origin.
    [[nodiscard]] Wrench reaction(std::size_t joint) const {
        SULCO_ASSERT(joint < layout().def.joints.size(), "no such joint");
        const detail::Spatial<Real>& wrench = state().links[layout().link_of_joint[joint]].reaction;
        return {Vec3(wrench.linear), Vec3(wrench.angular)};
    }

    [[nodiscard]] MotorCommand command(std::size_t joint) const {
        SULCO_ASSERT(joint < layout().def.joints.size(), "no such joint");
        return state().commands[joint];
    }

    /// In world axes [m/s²].
    [[nodiscard]] const Vec3& gravity() const { return state().gravity; }

    /// The widest opening of any loop [m].
    [[nodiscard]] double joint_error() const { return mechanism().rows.gap(); }

    // Changing. Each of these abandons a step that has been prepared.

    /// Holds until the next command.
    Result<> command(std::size_t joint, const MotorCommand& command) {
        if (auto known = detail::require_index("joint", joint, layout().def.joints.size()); !known)
            return known;
        if (!layout().def.joints[joint].motor) return joint_fault(joint, "it has no motor");
        if (auto valid = detail::validate_command(command); !valid)
            return joint_fault(joint, valid.error().message);
        edit().commands[joint] = command;
        return {};
    }

    /// Adds a wrench, in world axes and about `point`, to the next step. A stiff one should be a `StiffLoad`.
    Result<> apply(std::size_t body, const Wrench& wrench, const Vec3& point = Vec3(0.0)) {
        if (auto known = detail::require_index("body", body, layout().def.bodies.size()); !known)
            return known;
        if (!detail::is_modest(wrench.force) || !detail::is_modest(wrench.torque) ||
            !detail::is_modest(point))
            return Error{"an applied wrench and its point must be finite and below 1e15"};
        const detail::Site<Real> at = site(body, point);
        edit().links[at.link].applied.add(at.arm, detail::Vector<Real>(wrench.force),
                                          detail::Vector<Real>(wrench.torque));
        return {};
    }

    /// In world axes [m/s²]. It starts as the Earth's, along -z.
    Result<> set_gravity(const Vec3& gravity) {
        if (!detail::is_modest(gravity)) return Error{"gravity must be finite and below 1e15"};
        edit().gravity = gravity;
        return {};
    }

    /// Puts the root somewhere, and the rest with it.
    Result<> teleport(const Pose& root, const Twist& twist = {}) {
        if (auto valid = detail::require_motion(root, twist); !valid) return valid;
        if (layout().def.anchored && (twist.linear != Vec3(0.0) || twist.angular != Vec3(0.0)))
            return Error{"an anchored root cannot be given a twist"};
        edit().root = {root.position, glm::normalize(root.rotation)};
        const Vec3 centre = state().root.rotation * layout().def.bodies[layout().root].centre_of_mass;
        const auto speeds = detail::Spatial<double>{twist.linear, twist.angular}.at(centre).numbers();
        for (std::size_t k = 0; k < layout().links[0].end_dof; ++k) edit().speeds[k] = Real(speeds[k]);
        mechanism().restart(layout());
        return {};
    }

    /// Sets a revolute or prismatic joint, or one `axis` of a universal one. Loops and couplings follow.
    Result<> set_joint(std::size_t joint, double position, double speed = 0, std::size_t axis = 0) {
        if (auto known = detail::require_index("joint", joint, layout().def.joints.size()); !known)
            return known;
        if (!has_angle(joint, axis)) return joint_fault(joint, "it has no such axis to set by a number");
        const JointLimits limits = layout().def.joints[joint].limits.value_or(JointLimits{-1e15, 1e15});
        const auto valid = detail::Require()
                               .within("position", position, limits.lower, limits.upper)
                               .within("speed", speed, -1e6, 1e6)
                               .result();
        if (!valid) return joint_fault(joint, valid.error().message);
        detail::overwrite(parts_->before, edit());
        return settle_edit(joint, mechanism().move_dof(layout(), layout().dof_of_joint[joint] + axis,
                                                       position, Real(speed)));
    }

    /// Sets a spherical or free joint: the child's pose and twist against the joint's frame, in that frame.
    Result<> set_joint(std::size_t joint, const Pose& pose, const Twist& twist = {}) {
        if (auto known = detail::require_index("joint", joint, layout().def.joints.size()); !known)
            return known;
        const std::size_t axes = detail::axis_count(layout().def.joints[joint].type);
        if (axes < 3) return joint_fault(joint, "only a spherical or free joint is set by a pose");
        if (auto valid = detail::require_motion(pose, twist); !valid)
            return joint_fault(joint, valid.error().message);
        if (axes == 3 && (pose.position != Vec3(0.0) || twist.linear != Vec3(0.0)))
            return joint_fault(joint, "a spherical joint cannot slide");
        detail::overwrite(parts_->before, edit());
        return settle_edit(joint,
                           mechanism().move_ball(layout(), layout().dof_of_joint[joint], axes, pose, twist));
    }

    /// Sets every speed to 0.
    void stop() {
        std::fill(edit().speeds.begin(), edit().speeds.end(), Real(0));
        mechanism().restart(layout());
    }

    // Stepping. After `not_finite` the state is as it was, except that applied wrenches are spent.

    Flags step(double dt, std::span<const StiffLoad> loads = {}) {
        Flags flags = prepare(dt);
        flags |= solve(loads);
        return flags |= integrate();
    }

    /// Starts a staged step, for loads that have to be iterated on. The trial is that no speed changes.
    Flags prepare(double dt) {
        stage_ = detail::is_finite(dt) && dt >= 1e-15 && dt <= 1e6 ? Stage::prepared : Stage::idle;
        if (stage_ == Stage::idle) return Flag::not_finite;
        parts_->stepper.prepare(layout(), mechanism(), dt);
        return {};
    }

    /// The twist which, held through the step, takes a point and its body to where the trial ends.
    [[nodiscard]] Twist trial_twist(std::size_t body, const Vec3& point = Vec3(0.0)) const {
        if (stage_ == Stage::idle) return twist(body, point);
        return to_twist(parts_->stepper.trial_twist(layout(), mechanism().kinematics, site(body, point)));
    }

    /// Makes the solution under these loads the trial.
    Flags solve(std::span<const StiffLoad> loads = {}) {
        if (stage_ == Stage::idle) return Flag::not_finite;
        stage_ = Stage::prepared;
        if (!are_on_bodies(loads)) return Flag::stale_id;
        stage_ = Stage::solved;
        return parts_->stepper.solve(layout(), mechanism(), loads);
    }

    /// For a line search: puts the trial a `share` of the way from the one before the last solve to its
    /// solution.
    void blend(double share) {
        if (stage_ == Stage::solved) parts_->stepper.blend(Real(share));
    }

    /// How much the last solution would change if these loads' wrenches were added to it: the largest change
    /// in the velocity of their points [m/s]. It costs a fraction of a solve.
    [[nodiscard]] double sensitivity(std::span<const StiffLoad> changes) {
        if (stage_ != Stage::solved || !are_on_bodies(changes)) return 1e30;
        return parts_->stepper.sensitivity(layout(), mechanism(), changes);
    }

    /// Ends the step with the trial. There must have been a solve.
    Flags integrate() {
        const bool solved = stage_ == Stage::solved;
        detail::overwrite(parts_->before, edit());
        const Flags flags = solved ? parts_->stepper.integrate(layout(), mechanism()) : Flag::not_finite;
        if (!flags.has(Flag::not_finite)) return flags;
        for (detail::LinkRecord<Real>& link : parts_->before.links) link.applied = {};
        restore();
        return flags;
    }

    // Snapshots.

    [[nodiscard]] const State& state() const { return mechanism().state; }

    Result<> set_state(const State& state) {
        if (!detail::fits(state, layout()))
            return Error{"the multibody's state is damaged, or is another model's"};
        detail::overwrite(edit(), state);
        mechanism().refresh(layout());
        return {};
    }

    [[nodiscard]] std::uint64_t state_hash() const {
        Bytes bytes;
        detail::ByteWriter writer(bytes);
        detail::write_state(writer, state());
        return detail::hash_of(bytes);
    }

private:
    enum class Stage { idle, prepared, solved };

    struct Parts {
        detail::Mechanism<Real> mechanism;
        detail::Stepper<Real> stepper;
        State before;  ///< To go back to when a change fails.

        SULCO_SETUP Parts(const detail::Layout<Real>& layout, const State& start)
            : mechanism(layout, start), stepper(layout, mechanism), before(start) {}
    };

    [[nodiscard]] detail::Mechanism<Real>& mechanism() { return parts_->mechanism; }
    [[nodiscard]] const detail::Mechanism<Real>& mechanism() const { return parts_->mechanism; }

    [[nodiscard]] const detail::Layout<Real>& layout() const { return model_.data_->layout; }

    State& edit() {
        stage_ = Stage::idle;
        return mechanism().state;
    }

    void restore() {
        detail::overwrite(edit(), parts_->before);
        mechanism().refresh(layout());
    }

    Result<> settle_edit(std::size_t joint, bool closed) {
        if (closed) return {};
        restore();
        return joint_fault(joint, "its loops and couplings cannot follow it there");
    }

    [[nodiscard]] detail::Site<Real> site(std::size_t body, const Vec3& point) const {
        SULCO_ASSERT(body < layout().def.bodies.size(), "no such body");
        return {layout(), mechanism().kinematics, body, point};
    }

    [[nodiscard]] bool has_angle(std::size_t joint, std::size_t axis) const {
        SULCO_ASSERT(joint < layout().def.joints.size(), "no such joint");
        const std::size_t axes = detail::axis_count(layout().def.joints[joint].type);
        return axis < axes && axes <= 2;
    }

    [[nodiscard]] bool are_on_bodies(std::span<const StiffLoad> loads) const {
        return std::all_of(loads.begin(), loads.end(),
                           [&](const StiffLoad& load) { return load.body < layout().def.bodies.size(); });
    }

    [[nodiscard]] SULCO_SETUP Error joint_fault(std::size_t joint, std::string_view fault) const {
        return detail::part_fault("joint", layout().def.joints[joint].name, fault);
    }

    [[nodiscard]] static Twist to_twist(const detail::Spatial<Real>& motion) {
        return {Vec3(motion.linear), Vec3(motion.angular)};
    }

    MultibodyModel<Real> model_;
    detail::Boxed<Parts> parts_;
    Stage stage_ = Stage::idle;
};

}  // namespace sulco
