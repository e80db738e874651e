#pragma once
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "sulco/core/detail/require.hpp"
#include "sulco/multibody/detail/default_inertia.hpp"
#include "sulco/multibody/detail/dynamics.hpp"
#include "sulco/multibody/detail/layout_builder.hpp"
#include "sulco/multibody/detail/mechanism.hpp"
#include "sulco/multibody/model.hpp"

namespace sulco {
namespace detail {

template <Scalar Real>
Result<> require_closed(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
    const auto& loops = layout.def.loops;
    const auto fault = [&](std::size_t closure, const std::string& text) {
        const bool is_loop = closure < loops.size();
        std::size_t index = is_loop ? closure : closure - loops.size();
        // Only the rigid couplings were counted.
        for (std::size_t i = 0; !is_loop && i <= index; ++i)
            index += layout.def.couplings[i].stiffness ? 1 : 0;
        const std::string& name = is_loop ? loops[index].name : layout.def.couplings[index].name;
        return part_fault(is_loop ? "loop" : "coupling", name.empty() ? "#" + std::to_string(index) : name,
                          text);
    };
    for (std::size_t i = 0; i < loops.size(); ++i) {
        if (loops[i].type == LoopType::rod && layout.closures[i].length < 1e-6)
            return fault(i, "a rod must be longer than 0; use a point loop");
    }
    const bool closed = mechanism.assemble(layout, 0, 0);
    const auto [closure, error] = mechanism.rows.widest_opening();
    if (closed && error < Real(5e-5)) return {};
    return fault(closure,
                 "the joints cannot close it within their limits: it stays open by " + to_text(error));
}

/// A degree of freedom that moves no mass has no acceleration to solve for.
template <Scalar Real>
Result<> require_inertia(const Layout<Real>& layout, Mechanism<Real>& mechanism) {
    auto& system = mechanism.system;
    Dynamics<Real>(layout).prepare(layout, mechanism.kinematics, mechanism.state.links, {}, system.matrix,
                                   mechanism.unknowns.impulses);
    for (std::size_t k = 0; k < layout.dofs.size(); ++k) {
        const std::size_t joint = layout.dofs[k].joint;
        if (joint != no_index) system.matrix.diagonal[k] += Real(layout.def.joints[joint].armature);
        system.held[k] = 0;
    }
    const std::vector<Real> whole = system.matrix.diagonal;
    system.factor_tree(layout);
    for (std::size_t k = layout.dofs.size(); k-- > 0;) {
        const Real own = system.matrix.diagonal[k];
        if (is_finite(own) && own > whole[k] * std::numeric_limits<Real>::epsilon() + Real(1e-20)) continue;
        const std::size_t joint = layout.dofs[k].joint;
        const std::string_view fault = is_finite(own) ? "it can move without moving any mass or inertia"
                                                      : "what it moves is too large for this precision";
        if (joint != no_index) return part_fault("joint", layout.def.joints[joint].name, fault);
        return part_fault("body", layout.def.bodies[layout.root].name, fault);
    }
    return {};
}

}  // namespace detail

template <Scalar Real>
struct MultibodyModel<Real>::Data {
    detail::Layout<Real> layout;
    detail::MultibodyState<Real> start;
};

template <Scalar Real>
Result<MultibodyModel<Real>> MultibodyModel<Real>::make(MultibodyDef def) {
    if (auto valid = validate(def); !valid) return valid.error();
    detail::complete_inertias(def);
    auto data = std::make_shared<Data>();
    const detail::Layout<Real>& layout = data->layout;
    detail::LayoutBuilder<Real>(std::move(def), data->layout).build();

    detail::Mechanism<Real> mechanism(layout, detail::zero_state(layout));
    if (auto closed = detail::require_closed(layout, mechanism); !closed) return closed.error();
    if (auto heavy = detail::require_inertia(layout, mechanism); !heavy) return heavy.error();
    data->start = std::move(mechanism.state);
    return MultibodyModel(std::move(data));
}

template <Scalar Real>
const MultibodyDef& MultibodyModel<Real>::def() const {
    return data_->layout.def;
}

template <Scalar Real>
std::size_t MultibodyModel<Real>::root() const {
    return data_->layout.root;
}

template <Scalar Real>
double MultibodyModel<Real>::mass() const {
    double sum = 0;
    for (const BodyDef& body : def().bodies) sum += body.mass;
    return sum;
}

template <Scalar Real>
std::optional<std::size_t> MultibodyModel<Real>::find_body(std::string_view name) const {
    return detail::index_of(def().bodies, name);
}

template <Scalar Real>
std::optional<std::size_t> MultibodyModel<Real>::find_joint(std::string_view name) const {
    return detail::index_of(def().joints, name);
}

}  // namespace sulco
