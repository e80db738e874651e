#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "sulco/core/flags.hpp"
#include "sulco/drivetrain/shaft_row.hpp"
#include "sulco/multibody/detail/body_frame.hpp"
#include "sulco/multibody/detail/state.hpp"
#include "sulco/multibody/model.hpp"
#include "sulco/multibody/stiff_load.hpp"

namespace sulco {

/// One axis of a joint.
struct JointReading {
    double position = 0;  ///< Counting whole turns [rad or m].
    double speed = 0;     ///< [rad/s or m/s]
    double torque = 0;    ///< Of its motor and any shaft rows, over the last step [N m or N].
};

/// Where to put a revolute or prismatic joint.
struct JointSetting {
    std::size_t joint = 0;  ///< Its index.
    double position = 0;    ///< [rad or m]
    double speed = 0;       ///< [rad/s or m/s]
};

/// What a step does with the wrenches from `apply`.
enum class AppliedWrenches {
    spend,  ///< They act in this step alone.
    keep,   ///< They act in the next step too.
};

/// A mechanism in motion. Bodies and joints are named by their index in the description, and points are given
/// in their body's frame. Reading an index that does not exist is a bug, as in a vector.
template <Scalar Real>
class Multibody {
public:
    /// A copy of it is a complete snapshot, for `set_state`. Its members are not public API.
    using State = detail::MultibodyState<Real>;

    /// At rest, with its root at the origin.
    explicit Multibody(MultibodyModel<Real> model);
    /// Checks a description, and closes the loops and couplings that are open with the joints at 0. An error
    /// names the part at fault.
    static Result<Multibody> make(MultibodyDef def);

    /// A copy of the state, which shares the model.
    Multibody(const Multibody& other);
    /// Takes over the other's state, without allocating.
    Multibody(Multibody&& other) noexcept;
    /// Takes the other's model and state.
    Multibody& operator=(Multibody other) noexcept;
    ~Multibody();

    /// The description, prepared for the solver.
    [[nodiscard]] const MultibodyModel<Real>& model() const;

    // Reading.

    /// Of a body's frame, in the world.
    [[nodiscard]] Pose pose(std::size_t body) const;

    /// Of a point of a body, in world axes.
    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point = Vec3(0.0)) const;

    /// @cond
    /// The pose and the twist together, as the solver has them, for sulco's own hosts.
    [[nodiscard]] detail::BodyFrame<Real> frame(std::size_t body) const;
    /// @endcond

    /// Over the last step, without gravity's part taken out [m/s², rad/s²].
    [[nodiscard]] Twist acceleration(std::size_t body, const Vec3& point = Vec3(0.0)) const;

    /// A revolute or prismatic joint, or either `axis` of a universal one. Others read as zero: see their
    /// bodies.
    [[nodiscard]] JointReading joint(std::size_t joint, std::size_t axis = 0) const;

    /// All that a joint did to its child over the last step, its motor included, about the child's origin.
    [[nodiscard]] Wrench reaction(std::size_t joint) const;

    /// The command that a joint's motor follows.
    [[nodiscard]] MotorCommand command(std::size_t joint) const;

    /// In world axes [m/s²].
    [[nodiscard]] const Vec3& gravity() const;

    /// The widest opening of any loop [m].
    [[nodiscard]] double joint_error() const;

    // Changing. Each of these abandons a step that has been prepared.

    /// Commands a joint's motor, until the next command. Where two motors in one loop disagree, the stronger
    /// wins.
    Result<> command(std::size_t joint, const MotorCommand& command);

    /// Adds a wrench, in world axes and about `point`, to the next step. A stiff one should be a `StiffLoad`.
    Result<> apply(std::size_t body, const Wrench& wrench, const Vec3& point = Vec3(0.0));

    /// In world axes [m/s²]. It starts as the Earth's, along -z.
    Result<> set_gravity(const Vec3& gravity);

    /// Puts the root somewhere, and the rest with it.
    Result<> teleport(const Pose& root, const Twist& twist = {});

    /// Sets a revolute or prismatic joint, or one `axis` of a universal one. Loops and couplings follow.
    Result<> set_joint(std::size_t joint, double position, double speed = 0, std::size_t axis = 0);

    /// Sets a spherical or free joint: the child's pose and twist against the joint's frame, in that frame.
    Result<> set_joint(std::size_t joint, const Pose& pose, const Twist& twist = {});

    /// Sets several joints at once, by any distance, and stops all others. Loops follow only a short way, so
    /// give every joint of a coupling.
    Result<> set_joints(std::span<const JointSetting> settings);

    /// Sets every speed to 0.
    void stop();

    // Stepping.

    /// Advances by `dt` seconds, implicitly in the loads, and allocates nothing. It may raise:
    /// - `not_finite`: the step or a load was unusable. The state is as it was, but applied wrenches are
    ///   spent;
    /// - `not_converged`: motors, friction and limits found no consistent answer, or a loop stayed open;
    /// - `stale_id`: a load named no body, and nothing was solved.
    Flags step(double dt, std::span<const StiffLoad> loads = {});

    /// Starts a staged step, for loads that have to be iterated on: `solve` at least once, then `integrate`.
    /// The first trial is that no speed changes. Any change to the state abandons the step.
    Flags prepare(double dt);

    /// For the prepared step alone, a joint's motor follows `law` in place of its command and its ratings.
    Result<> set_motor_law(std::size_t joint, const MotorLaw& law);

    /// Adds rows on its revolute or prismatic joints, such as a `Powertrain`'s, to the next step or to the
    /// prepared one. It allocates only for more of them than it has had before.
    Result<> set_shaft_rows(std::span<const ShaftRow> rows);

    /// Of each of the rows last set: in the trial, or through the step that ended with it [N m].
    [[nodiscard]] std::span<const double> shaft_torques() const;

    /// The twist which, held through the step, takes a point and its body to where the trial ends.
    [[nodiscard]] Twist trial_twist(std::size_t body, const Vec3& point = Vec3(0.0)) const;

    /// Makes the solution under these loads the trial.
    Flags solve(std::span<const StiffLoad> loads = {});

    /// Replaces the last solution with the one under these loads. `blend` starts where it did before.
    Flags solve_again(std::span<const StiffLoad> loads);

    /// How the last solution would answer further wrenches at these loads' points, with its active set. Of
    /// `n` points, `blocks[i * n + j]` becomes the derivative of the twist at `i` by the wrench at `j`.
    void mobility(std::span<const StiffLoad> points, std::span<Mat6> blocks);

    /// For a line search: puts the trial a `share` of the way from the one before the last solve to its
    /// solution.
    void blend(double share);

    /// How much the last solution would change if these loads' wrenches were added to it: the largest change
    /// in the velocity of their points [m/s]. It costs a fraction of a solve.
    [[nodiscard]] double sensitivity(std::span<const StiffLoad> changes);

    /// Ends the step with the trial. There must have been a solve.
    Flags integrate(AppliedWrenches applied = AppliedWrenches::spend);

    // Snapshots.

    /// All that affects the next step.
    [[nodiscard]] const State& state() const;

    /// Goes back to a state of the same model, from which a run repeats bit for bit.
    Result<> set_state(const State& state);

    /// A hash of that state, to compare runs by.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/multibody/impl/multibody.hpp"
#endif
