#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <glm/matrix.hpp>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/multibody/detail/default_inertia.hpp"
#include "sulco/multibody/detail/input_checks.hpp"
#include "sulco/multibody/detail/tree.hpp"
#include "sulco/multibody/validate.hpp"

namespace sulco {
namespace detail {

/// The most bodies and joint axes, and the most springs, loops and couplings together, in one multibody.
inline constexpr double most_bodies = 1024;
inline constexpr double most_closures = 256;

/// Symmetric, with no negative principal moment, to the precision with which people write them down.
[[nodiscard]] inline bool is_inertia(const Mat3& inertia) {
    const double slack = 1e-6 * (inertia[0][0] + inertia[1][1] + inertia[2][2]);
    const Mat3 padded = inertia + Mat3(slack);
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        if (!is_finite(inertia[i]) || std::abs(inertia[i][j] - inertia[j][i]) > slack) return false;
        if (padded[i][i] < 0 || padded[i][i] * padded[j][j] < square(padded[i][j])) return false;
    }
    return glm::determinant(padded) >= 0;
}

inline Result<> validate_part(const MultibodyDef& /*whole*/, const BodyDef& body) {
    Require require;
    require.not_negative("mass", body.mass)
        .finite("the length of centre_of_mass", glm::length(body.centre_of_mass))
        .not_negative("linear_drag", body.linear_drag)
        .not_negative("angular_drag", body.angular_drag)
        .not_negative("quadratic_drag", body.quadratic_drag);
    if (!lacks_inertia(body) && !is_inertia(body.inertia))
        require.also(Error{"inertia must be finite and symmetric, with no negative principal moment"});
    return require.result();
}

inline Result<> validate_part(const MultibodyDef& /*whole*/, const JointDef& joint) {
    const std::size_t axes = axis_count(joint.type);
    Require require;
    require.within("type", static_cast<int>(joint.type), 0, static_cast<int>(JointType::free))
        .finite("the length of frame.position", glm::length(joint.frame.position))
        .within("the length of frame.rotation", glm::length(joint.frame.rotation), 0.9, 1.1)
        .not_negative("damping", joint.damping)
        .not_negative("friction", joint.friction)
        .not_negative("armature", joint.armature)
        .not_negative("stiffness", joint.stiffness)
        .finite("rest", joint.rest);
    if (axes == 1 || axes == 2) require.positive("the length of axis", glm::length(joint.axis));
    if (axes == 2) {
        require.positive("the length of second_axis", glm::length(joint.second_axis));
        const double sine =
            glm::length(glm::cross(glm::normalize(joint.axis), glm::normalize(joint.second_axis)));
        require.that(sine > 0.01, "the sine between axis and second_axis", sine, "above 0.01");
    }
    if (axes != 1 && (joint.stiffness != 0 || joint.limits || joint.motor))
        require.also(Error{"only a revolute or prismatic joint takes stiffness, limits or a motor"});
    if (const auto& limits = joint.limits) {
        require.finite("limits.lower", limits->lower)
            .that(limits->upper >= limits->lower, "limits.upper", limits->upper,
                  "finite and at least limits.lower, " + to_text(limits->lower));
    }
    if (const auto& motor = joint.motor) {
        require.not_negative("motor.max_torque", motor->max_torque)
            .positive("motor.max_speed", motor->max_speed)
            .not_negative("motor.response", motor->response)
            .also(validate_command(motor->command));
    }
    return require.result();
}

inline Result<> validate_ends(const MultibodyDef& whole, const Anchor& from, const Anchor& to) {
    for (const Anchor* end : {&from, &to}) {
        if (!index_of(whole.bodies, end->body))
            return Error{part_label("its end", end->body) + " is not a body"};
    }
    if (from.body == to.body) return Error{"both of its ends are on " + part_label("body", from.body)};
    return Require()
        .finite("the length of from.point", glm::length(from.point))
        .finite("the length of to.point", glm::length(to.point))
        .result();
}

inline Result<> validate_part(const MultibodyDef& whole, const SpringDef& spring) {
    return Require()
        .also(validate_ends(whole, spring.from, spring.to))
        .not_negative("stiffness", spring.stiffness)
        .not_negative("damping", spring.damping)
        .not_negative("rest_length", spring.rest_length.value_or(0))
        .result();
}

inline Result<> validate_part(const MultibodyDef& whole, const LoopDef& loop) {
    Require require;
    require.also(validate_ends(whole, loop.from, loop.to)).positive("length", loop.length.value_or(1));
    if (loop.type == LoopType::hinge) require.positive("the length of axis", glm::length(loop.axis));
    if (loop.type != LoopType::rod && loop.length) require.also(Error{"only a rod takes a length"});
    return require.result();
}

inline Result<> validate_part(const MultibodyDef& whole, const CouplingDef& coupling) {
    if (coupling.terms.empty()) return Error{"it has no terms"};
    Require require;
    std::vector<char> seen(whole.joints.size());
    for (const CouplingTerm& term : coupling.terms) {
        const auto joint = index_of(whole.joints, term.joint);
        if (!joint) return Error{part_label("its term", term.joint) + " is not a joint"};
        if (axis_count(whole.joints[*joint].type) != 1)
            return Error{part_label("joint", term.joint) + " is neither revolute nor prismatic"};
        if (seen[*joint]++ != 0) return Error{part_label("joint", term.joint) + " is in it twice"};
        require.finite("ratio", term.ratio);
    }
    return require.finite("offset", coupling.offset)
        .positive("stiffness", coupling.stiffness.value_or(1))
        .result();
}

enum class Naming { required, optional };

template <class Part>
requires requires(Part part) { part.name; }
Result<> validate_parts(const MultibodyDef& whole, std::string_view kind, const std::vector<Part>& parts,
                        Naming naming) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::string& name = parts[i].name;
        Result<> valid = validate_part(whole, parts[i]);
        if (naming == Naming::required && name.empty()) valid = Error{"it has no name"};
        if (!name.empty() && index_of(parts, name) != i) valid = Error{"its name is used twice"};
        if (!valid)
            return part_fault(kind, name.empty() ? "#" + std::to_string(i) : name, valid.error().message);
    }
    return {};
}

}  // namespace detail

SULCO_FUNCTION Result<> validate(const MultibodyDef& def) {
    using detail::Naming;
    std::size_t axes = 0;
    for (const JointDef& joint : def.joints) axes += detail::axis_count(joint.type);
    const std::size_t closures = def.springs.size() + def.loops.size() + def.couplings.size();
    detail::Require require;
    require.within("the number of bodies", double(def.bodies.size()), 1, detail::most_bodies)
        .within("the number of joints", double(def.joints.size()), 0, detail::most_bodies)
        .within("the number of joint axes", double(axes), 0, detail::most_bodies)
        .within("the number of springs, loops and couplings", double(closures), 0, detail::most_closures);
    if (!require.result()) return require.result();

    require.also(detail::validate_parts(def, "body", def.bodies, Naming::required))
        .also(detail::validate_parts(def, "joint", def.joints, Naming::required));
    if (const auto tree = detail::Tree::make(def); !tree) require.also(tree.error());
    return require.also(detail::validate_parts(def, "spring", def.springs, Naming::optional))
        .also(detail::validate_parts(def, "loop", def.loops, Naming::optional))
        .also(detail::validate_parts(def, "coupling", def.couplings, Naming::optional))
        .result();
}

SULCO_FUNCTION std::vector<Pose> rest_poses(const MultibodyDef& def) {
    const auto tree = detail::Tree::make(def);
    if (!tree) return {};
    std::vector<Pose> poses(def.bodies.size());
    for (const std::size_t body : tree->order) {
        if (tree->parent[body] == detail::Tree::none) continue;
        const Pose& frame = def.joints[tree->joint[body]].frame;
        poses[body] = poses[tree->parent[body]] * Pose{frame.position, glm::normalize(frame.rotation)};
    }
    return poses;
}

}  // namespace sulco
