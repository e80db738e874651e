#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "sulco/multibody/detail/block.hpp"
#include "sulco/multibody/detail/layout.hpp"
#include "sulco/multibody/detail/tree.hpp"
#include "sulco/multibody/validate.hpp"

namespace sulco::detail {

/// Three unit vectors at right angles, of which the last is `axis`.
[[nodiscard]] inline Mat3 basis_about(const Vec3& axis) {
    const Vec3 across =
        glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.6 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    return {across, glm::cross(axis, across), axis};
}

/// Turns a valid description into a `Layout`.
template <Scalar Real>
class LayoutBuilder {
public:
    LayoutBuilder(MultibodyDef&& def, Layout<Real>& layout) : layout_(layout), rest_(rest_poses(def)) {
        layout_.def = std::move(def);
    }

    void build() {
        add_tree();
        for (const LoopDef& loop : layout_.def.loops) add_loop(loop);
        for (const CouplingDef& coupling : layout_.def.couplings) {
            if (!coupling.stiffness) add_coupling(coupling);
        }
        for (const SpringDef& spring : layout_.def.springs) add_spring(spring);
        for (const CouplingDef& coupling : layout_.def.couplings) {
            if (coupling.stiffness) add_coupling(coupling);
        }
        find_tied();
    }

private:
    void add_tree() {
        const MultibodyDef& def = layout_.def;
        const Tree tree = *Tree::make(def);
        layout_.root = tree.order[0];
        layout_.link_of_body.assign(def.bodies.size(), 0);
        layout_.link_of_joint.assign(def.joints.size(), 0);
        layout_.dof_of_joint.assign(def.joints.size(), 0);
        layout_.reach = Real(0.01);
        for (const std::size_t body : tree.order) {
            if (body == layout_.root) {
                layout_.links.push_back({});
                add_dofs(def.anchored ? 0 : 6, no_index);
            } else {
                add_joint(tree.joint[body], tree.parent[body]);
            }
            layout_.link_of_body[body] = layout_.links.size() - 1;
            give_mass(body);
            reach_to(rest_[body].position);
        }
    }

    void add_joint(std::size_t index, std::size_t parent_body) {
        const JointDef& joint = layout_.def.joints[index];
        const std::size_t first = layout_.links.size();
        std::size_t parent = layout_.link_of_body[parent_body];
        layout_.dof_of_joint[index] = layout_.dofs.size();
        const auto add = [&](JointMotion motion, const Vec3& axis) {
            parent = add_link(index, parent, motion, axis);
        };

        if (joint.type == JointType::fixed) add(JointMotion::fixed, Vec3(1, 0, 0));
        if (joint.type == JointType::prismatic) add(JointMotion::slide, joint.axis);
        if (joint.type == JointType::revolute || joint.type == JointType::universal)
            add(JointMotion::hinge, joint.axis);
        if (joint.type == JointType::universal) add(JointMotion::hinge, joint.second_axis);
        for (int i = 0; i < 3 && joint.type == JointType::free; ++i) add(JointMotion::slide, Mat3(1)[i]);
        if (joint.type == JointType::spherical || joint.type == JointType::free)
            add(JointMotion::ball, Vec3(1, 0, 0));

        layout_.links[first].offset = layout_.on_link(parent_body, joint.frame.position);
        layout_.links[first].frame = Rotation<Real>(glm::normalize(joint.frame.rotation));
        layout_.link_of_joint[index] = parent;
    }

    std::size_t add_link(std::size_t joint, std::size_t parent, JointMotion motion, const Vec3& axis) {
        layout_.links.push_back({.motion = motion,
                                 .parent = parent,
                                 .carrier = layout_.links[parent].carrier,
                                 .position = layout_.position_count,
                                 .axis = Vector<Real>(glm::normalize(axis))});
        const std::size_t dofs = motion == JointMotion::ball ? 3 : motion == JointMotion::fixed ? 0 : 1;
        add_dofs(dofs, joint);
        layout_.position_count += motion == JointMotion::ball ? 4 : dofs;
        return layout_.links.size() - 1;
    }

    /// Gives the newest link its degrees of freedom, each carried by the one before.
    void add_dofs(std::size_t count, std::size_t joint) {
        Link<Real>& link = layout_.links.back();
        link.first_dof = layout_.dofs.size();
        link.end_dof = link.first_dof + count;
        for (std::size_t dof = link.first_dof; dof < link.end_dof; ++dof) {
            const Dof above = link.carrier == no_index ? Dof{} : layout_.dofs[link.carrier];
            const std::size_t depth = link.carrier == no_index ? 0 : above.depth + 1;
            layout_.dofs.push_back({joint, link.position, depth, layout_.chains.size(), layout_.block_count});
            for (std::size_t i = 0; i < depth; ++i) layout_.chains.push_back(layout_.chains[above.chain + i]);
            layout_.chains.push_back(dof);
            layout_.block_count += Block<Real>::count_for(depth);
            link.carrier = dof;
        }
    }

    void give_mass(std::size_t index) {
        const BodyDef& body = layout_.def.bodies[index];
        const Mat3 inertia = 0.5 * (body.inertia + glm::transpose(body.inertia));
        double minors = 0;
        for (int i = 0, j = 2; i < 3; j = i++)
            minors += inertia[i][i] * inertia[j][j] - square(inertia[i][j]);

        Link<Real>& link = layout_.links.back();
        link.mass = Real(body.mass);
        link.centre = layout_.on_link(index, body.centre_of_mass);
        link.inertia = Matrix<Real>(inertia);
        link.least_inertia = minors > 0 ? Real(std::max(0.0, glm::determinant(inertia) / minors)) : 0;
        link.linear_drag = Real(body.linear_drag);
        link.angular_drag = Real(body.angular_drag);
        link.quadratic_drag = Real(body.quadratic_drag);
    }

    [[nodiscard]] std::size_t body_of(const Anchor& end) const {
        return index_of(layout_.def.bodies, end.body).value_or(0);
    }

    void reach_to(const Vec3& point) {
        layout_.reach = std::max(layout_.reach, glm::length(layout_.on_link(layout_.root, point)));
    }

    /// A closure between two points, with the degrees of freedom on the way from one to the other.
    Closure<Real>& add_span(ClosureType type, const Anchor& from, const Anchor& to) {
        Closure<Real>& closure = layout_.closures.emplace_back();
        closure.type = type;
        closure.from = layout_.link_of_body[body_of(from)];
        closure.to = layout_.link_of_body[body_of(to)];
        closure.from_point = layout_.on_link(body_of(from), from.point);
        closure.to_point = layout_.on_link(body_of(to), to.point);
        closure.length = glm::distance(rest_[body_of(from)] * from.point, rest_[body_of(to)] * to.point);
        reach_to(rest_[body_of(from)] * from.point);
        reach_to(rest_[body_of(to)] * to.point);

        const auto down = layout_.supporting_dofs(closure.from);
        const auto up = layout_.supporting_dofs(closure.to);
        std::size_t shared = 0;
        while (shared < down.size() && shared < up.size() && down[shared] == up[shared]) ++shared;
        for (const std::size_t dof : down.subspan(shared)) closure.terms.push_back({dof, -1});
        for (const std::size_t dof : up.subspan(shared)) closure.terms.push_back({dof, 1});
        closure.along_chain = type == ClosureType::spring && shared == std::min(down.size(), up.size());
        return closure;
    }

    void add_loop(const LoopDef& loop) {
        const ClosureType type = loop.type == LoopType::rod     ? ClosureType::rod
                                 : loop.type == LoopType::hinge ? ClosureType::hinge
                                                                : ClosureType::point;
        Closure<Real>& closure = add_span(type, loop.from, loop.to);
        closure.length = loop.length.value_or(closure.length);
        const Quat& from = rest_[body_of(loop.from)].rotation;
        const Vec3 axis =
            type == ClosureType::hinge ? from * glm::normalize(loop.axis) : likely_normal(closure);
        closure.directions = Matrix<Real>(basis_about(glm::conjugate(from) * axis));
        closure.to_axis = Vector<Real>(glm::conjugate(rest_[body_of(loop.to)].rotation) * axis);
    }

    /// If a loop is planar, this is its normal. A row along it is then empty and costs the solver nothing.
    [[nodiscard]] Vec3 likely_normal(const Closure<Real>& closure) const {
        for (const Term& term : closure.terms) {
            const JointDef& joint = layout_.def.joints[layout_.dofs[term.dof].joint];
            if (joint.type != JointType::revolute) continue;
            return rest_[body_of({joint.child})].rotation * glm::normalize(joint.axis);
        }
        return {0, 0, 1};
    }

    void add_coupling(const CouplingDef& coupling) {
        Closure<Real>& closure = layout_.closures.emplace_back();
        closure.type = coupling.stiffness ? ClosureType::sprung_coupling : ClosureType::coupling;
        closure.stiffness = Real(coupling.stiffness.value_or(0));
        closure.length = coupling.offset;
        for (const CouplingTerm& term : coupling.terms) {
            const std::size_t joint = index_of(layout_.def.joints, term.joint).value_or(0);
            closure.terms.push_back({layout_.dof_of_joint[joint], term.ratio});
        }
    }

    void add_spring(const SpringDef& spring) {
        Closure<Real>& closure = add_span(ClosureType::spring, spring.from, spring.to);
        closure.length = spring.rest_length.value_or(closure.length);
        closure.stiffness = Real(spring.stiffness);
        closure.damping = Real(spring.damping);
    }

    void find_tied() {
        std::vector<char> tied(layout_.dofs.size());
        for (const Closure<Real>& closure : layout_.closures) {
            if (closure.along_chain) continue;
            layout_.most_rows += closure.most_rows();
            for (const Term& term : closure.terms) {
                tied[term.dof] = 1;
                for (const std::size_t ancestor : layout_.ancestors(term.dof)) tied[ancestor] = 1;
            }
        }
        for (std::size_t dof = tied.size(); dof-- > 0;) {
            if (tied[dof] != 0) layout_.tied.push_back(dof);
        }
    }

    Layout<Real>& layout_;
    std::vector<Pose> rest_;
};

}  // namespace sulco::detail
