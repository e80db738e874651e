#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <numbers>
#include <span>
#include <string>
#include <vector>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/detail/spatial.hpp"
#include "sulco/drivetrain/detail/motor_law.hpp"
#include "sulco/drivetrain/shaft_row.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/part_index.hpp"

// A description's joints in an engine that gives each body six degrees of freedom, and ties them by
// constraints.
namespace sulco::detail {

/// A joint between two of an engine's bodies.
struct JointState {
    /// The axis about which a universal joint may not turn, after its own two.
    static constexpr std::size_t cross_axis = 2;

    const JointDef* def;
    std::size_t parent;
    std::size_t child;
    MotorCommand command{};
    double position = 0;  ///< At the start of the latest step, counting whole turns [rad or m].

    [[nodiscard]] bool has_one_axis() const {
        return def->type == JointType::revolute || def->type == JointType::prismatic;
    }

    [[nodiscard]] std::size_t axis_count() const {
        using enum JointType;
        if (def->type == fixed) return 0;
        return has_one_axis() ? 1 : def->type == universal ? 2 : def->type == spherical ? 3 : 6;
    }

    /// The wrench on the child, about its origin, of a unit torque or force in one of the joint's axes.
    [[nodiscard]] Six axis(std::size_t index, const Quat& of_parent, const Quat& of_child) const {
        const Quat frame = of_parent * def->frame.rotation;
        if (def->type == JointType::prismatic) return {of_child * glm::normalize(def->axis)};
        if (def->type == JointType::revolute) return {Vec3(0.0), of_child * glm::normalize(def->axis)};
        if (def->type == JointType::universal) {
            const Vec3 first = frame * glm::normalize(def->axis);
            const Vec3 second = of_child * glm::normalize(def->second_axis);
            return {Vec3(0.0), std::array{first, second, glm::cross(second, first)}[index]};
        }
        const Vec3 unit = Mat3(1.0)[static_cast<int>(index % 3)];
        return index < 3 ? Six{Vec3(0.0), of_child * unit} : Six{frame * unit};
    }

    /// Its coordinate with its bodies at these poses. The whole turns are those nearest to `position`. A
    /// universal joint's is its error about `cross_axis`, and other joints have none.
    [[nodiscard]] double position_at(const Pose& of_parent, const Pose& of_child) const {
        if (!has_one_axis() && def->type != JointType::universal) return 0;
        const Pose moved = inverse(of_parent * def->frame) * of_child;
        const Vec3 along = glm::normalize(def->axis);
        if (def->type == JointType::prismatic) return glm::dot(moved.position, along);
        const Quat& turn = moved.rotation;
        if (def->type == JointType::universal) {
            const Vec3 second = glm::normalize(def->second_axis);
            return glm::dot(along, turn * second - second);
        }
        const double angle = 2 * std::atan2(glm::dot(Vec3(turn.x, turn.y, turn.z), along), turn.w);
        return position + std::remainder(angle - position, 2 * std::numbers::pi);
    }

    /// Refuses a command for a joint that has no motor, or one that is not finite.
    Result<> set_command(const MotorCommand& next) {
        if (!def->motor) return Error{"joint \"" + def->name + "\" has no motor"};
        Result<> valid = Require()
                             .finite("the command's target", next.target)
                             .not_negative("the command's max_torque", next.max_torque)
                             .result();
        if (valid) command = next;
        return valid;
    }
};

/// @param positions One for each joint.
[[nodiscard]] inline std::vector<JointState> joint_states(const MultibodyDef& def,
                                                          std::span<const double> positions) {
    std::vector<JointState> joints;
    joints.reserve(def.joints.size());
    for (const JointDef& joint : def.joints) {
        joints.push_back({&joint, *part_index(def.bodies, joint.parent), *part_index(def.bodies, joint.child),
                          joint.motor.value_or(MotorDef{}).command, positions[joints.size()]});
    }
    return joints;
}

/// The index of a revolute or prismatic joint.
inline Result<std::size_t> find_axis(std::span<const JointState> joints, const std::string& rover,
                                     std::string_view name) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (joints[i].def->name == name && joints[i].has_one_axis()) return i;
    }
    return Error{"rover \"" + rover + "\" has no revolute or prismatic joint named \"" + std::string(name) +
                 "\""};
}

/// A velocity constraint on a weighted sum of joint speeds. All but a coupling and a shaft have one term.
struct JointRow {
    enum class Role { motor, spring, armature, friction, limit, coupling, shaft };
    struct Term {
        std::size_t joint;
        std::size_t axis = 0;
        double ratio = 1;

        friend bool operator==(const Term&, const Term&) = default;
    };

    Role role;
    std::vector<Term> terms;
    double offset = 0;     ///< Of a coupling.
    double softness = 0;   ///< Of a coupling: the inverse of its stiffness.
    MotorLaw shaft_law{};  ///< In this step.

    /// Takes this step's ratios and law from one of a powertrain's rows, whose joints never change.
    void follow(const ShaftRow& row) {
        terms.resize(row.terms.size());
        for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = {row.terms[i].shaft, 0, row.terms[i].ratio};
        shaft_law = row.law;
    }

    /// How much of its torque drives a joint, as a motor's and a powertrain's do.
    [[nodiscard]] double drive_ratio(std::size_t joint) const {
        const auto term = std::ranges::find(terms, joint, &Term::joint);
        return term != terms.end() && (role == Role::motor || role == Role::shaft) ? term->ratio : 0;
    }

    /// The torque that it gives through a step of `dt` seconds.
    /// @param earlier_speed Its own, one step before the speed that the law is applied to.
    [[nodiscard]] MotorLaw law(std::span<const JointState> joints, double earlier_speed, double dt) const {
        if (role == Role::shaft) return shaft_law;
        const JointState& joint = joints[terms.front().joint];
        const JointDef& def = *joint.def;
        if (role == Role::motor) return motor_law(*def.motor, joint.command, joint.position, dt);
        if (role == Role::limit) return limit_law(*def.limits, joint.position, dt);
        if (role == Role::friction) return {0, -def.friction, def.friction};
        if (role == Role::armature) return {earlier_speed, -unbounded, unbounded, dt / def.armature};
        if (role == Role::spring) {
            const double damping = def.damping + def.stiffness * dt;
            return {def.stiffness * (def.rest - joint.position) / damping, -unbounded, unbounded,
                    1 / damping};
        }
        double error = -offset;
        for (const Term& term : terms) error += term.ratio * joints[term.joint].position;
        return {-(softness > 0 ? 1 : baumgarte) * error / dt, -unbounded, unbounded, softness / dt};
    }

private:
    static constexpr double unbounded = 1e30;
    /// The share of a position's error that one step takes away.
    static constexpr double baumgarte = 0.2;

    [[nodiscard]] static MotorLaw limit_law(const JointLimits& limits, double position, double dt) {
        const bool upper = limits.upper - position < position - limits.lower;
        const bool locked = limits.lower == limits.upper;
        const double gap = (upper ? limits.upper : limits.lower) - position;
        return {gap / dt * (upper == (gap > 0) ? 1 : baumgarte), upper || locked ? -unbounded : 0,
                !upper || locked ? unbounded : 0};
    }
};

/// The rows of each axis together, in the order of their roles, and then the couplings. A revolute joint's
/// armature is no row but a part of `solver_mass`, where it helps the solver.
[[nodiscard]] inline std::vector<JointRow> joint_rows(const MultibodyDef& def,
                                                      std::span<const JointState> joints) {
    using enum JointRow::Role;
    std::vector<JointRow> rows;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const JointDef& joint = def.joints[i];
        for (std::size_t axis = 0; axis < joints[i].axis_count(); ++axis) {
            if (joint.motor) rows.push_back({motor, {{i, axis}}});
            if (joint.stiffness > 0 || joint.damping > 0) rows.push_back({spring, {{i, axis}}});
            if (joint.armature > 0 && joint.type != JointType::revolute)
                rows.push_back({armature, {{i, axis}}});
            if (joint.friction > 0) rows.push_back({friction, {{i, axis}}});
            if (joint.limits) rows.push_back({limit, {{i, axis}}});
        }
        // To the engine, a universal joint is a spherical one.
        if (joint.type == JointType::universal) rows.push_back({coupling, {{i, JointState::cross_axis}}});
    }
    for (const CouplingDef& tie : def.couplings) {
        JointRow& row = rows.emplace_back(
            JointRow{coupling, {}, tie.offset, tie.stiffness ? 1 / std::max(*tie.stiffness, 1e-9) : 0});
        for (const auto& [joint, ratio] : tie.terms)
            row.terms.push_back({*part_index(def.joints, joint), 0, ratio});
    }
    return rows;
}

/// A description with every joint at 0, which gives its loops and springs their lengths and axes.
class RestShape {
public:
    explicit RestShape(const MultibodyDef& def) : def_(def), poses_(rest_poses(def)) {}

    [[nodiscard]] std::size_t index_of(const std::string& body) const {
        return *part_index(def_.bodies, body);
    }

    [[nodiscard]] double length(const Anchor& from, const Anchor& to) const {
        return glm::distance(poses_[index_of(from.body)] * from.point, poses_[index_of(to.body)] * to.point);
    }

    /// A loop's second end, turned as its first body is.
    [[nodiscard]] Pose far_end(const LoopDef& loop) const {
        return {loop.to.point,
                (inverse(poses_[index_of(loop.to.body)]) * poses_[index_of(loop.from.body)]).rotation};
    }

    /// The widest that any joint or loop has come apart [m].
    /// @param pose_of Gives a body's pose by its index.
    [[nodiscard]] double widest_gap(const std::invocable<std::size_t> auto& pose_of) const {
        const auto point_of = [&](const Anchor& anchor) {
            return pose_of(index_of(anchor.body)) * anchor.point;
        };
        double widest = 0;
        for (const JointDef& joint : def_.joints) {
            if (joint.type == JointType::free) continue;
            Vec3 gap =
                inverse(pose_of(index_of(joint.child))) * point_of({joint.parent, joint.frame.position});
            if (joint.type == JointType::prismatic) gap = glm::cross(gap, glm::normalize(joint.axis));
            widest = std::max(widest, glm::length(gap));
        }
        for (const LoopDef& loop : def_.loops) {
            const double apart =
                loop.type == LoopType::rod ? loop.length.value_or(length(loop.from, loop.to)) : 0;
            widest =
                std::max(widest, std::abs(glm::distance(point_of(loop.from), point_of(loop.to)) - apart));
        }
        return widest;
    }

private:
    const MultibodyDef& def_;
    std::vector<Pose> poses_;
};

}  // namespace sulco::detail
