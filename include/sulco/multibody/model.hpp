#pragma once
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/multibody/detail/dynamics.hpp"
#include "sulco/multibody/detail/lay_out.hpp"
#include "sulco/multibody/detail/mechanism.hpp"

namespace sulco {

template <Scalar Real>
class Multibody;

/// A checked description, ready to simulate. It never changes, and copies share it, across threads too.
template <Scalar Real>
class MultibodyModel {
public:
    /// Joints start at 0, or as near to it as their limits, loops and couplings allow.
    SULCO_SETUP static Result<MultibodyModel> make(MultibodyDef def) {
        if (auto valid = validate(def); !valid) return valid.error();
        auto data = std::make_shared<Data>();
        const detail::Layout<Real>& layout = data->layout;
        detail::LayoutBuilder<Real>(std::move(def), data->layout).build();

        detail::Mechanism<Real> mechanism(layout, detail::zero_state(layout));
        if (auto closed = close(layout, mechanism); !closed) return closed.error();
        if (auto heavy = require_inertia(layout, mechanism); !heavy) return heavy.error();
        data->start = std::move(mechanism.state);
        return MultibodyModel(std::move(data));
    }

    [[nodiscard]] const MultibodyDef& def() const { return data_->layout.def; }

    /// The index of the body that carries all others.
    [[nodiscard]] std::size_t root() const { return data_->layout.root; }

    /// Of all bodies together [kg].
    [[nodiscard]] double mass() const {
        double sum = 0;
        for (const BodyDef& body : def().bodies) sum += body.mass;
        return sum;
    }

    [[nodiscard]] std::optional<std::size_t> find_body(std::string_view name) const {
        return detail::index_of(def().bodies, name);
    }
    [[nodiscard]] std::optional<std::size_t> find_joint(std::string_view name) const {
        return detail::index_of(def().joints, name);
    }

private:
    friend class Multibody<Real>;

    struct Data {
        detail::Layout<Real> layout;
        detail::MultibodyState<Real> start;
    };

    explicit MultibodyModel(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    SULCO_SETUP static Result<> close(const detail::Layout<Real>& layout,
                                      detail::Mechanism<Real>& mechanism) {
        const auto& loops = layout.def.loops;
        const auto fault = [&](std::size_t closure, const std::string& text) {
            const bool is_loop = closure < loops.size();
            const std::size_t index = is_loop ? closure : closure - loops.size();
            const std::string& name = is_loop ? loops[index].name : layout.def.couplings[index].name;
            return detail::part_fault(is_loop ? "loop" : "coupling",
                                      name.empty() ? "#" + std::to_string(index) : name, text);
        };
        for (std::size_t i = 0; i < loops.size(); ++i) {
            if (loops[i].type == LoopType::rod && layout.closures[i].length < 1e-6)
                return fault(i, "a rod must be longer than 0; use a point loop");
        }
        const bool closed = mechanism.assemble(layout, 0, 0);
        const auto [closure, error] = mechanism.rows.widest_opening();
        if (closed && error < Real(5e-5)) return {};
        return fault(closure, "the joints cannot close it within their limits: it stays open by " +
                                  detail::to_text(error));
    }

    /// A degree of freedom that moves no mass has no acceleration to solve for.
    SULCO_SETUP static Result<> require_inertia(const detail::Layout<Real>& layout,
                                                detail::Mechanism<Real>& mechanism) {
        auto& system = mechanism.system;
        detail::Dynamics<Real>(layout).prepare(layout, mechanism.kinematics, mechanism.state.links, {},
                                               system.matrix, mechanism.unknowns.impulses);
        for (std::size_t k = 0; k < layout.dofs.size(); ++k) {
            const std::size_t joint = layout.dofs[k].joint;
            if (joint != detail::no_index)
                system.matrix.diagonal[k] += Real(layout.def.joints[joint].armature);
            system.held[k] = 0;
        }
        const std::vector<Real> whole = system.matrix.diagonal;
        system.factor_tree(layout);
        for (std::size_t k = layout.dofs.size(); k-- > 0;) {
            const Real own = system.matrix.diagonal[k];
            if (detail::is_finite(own) && own > whole[k] * std::numeric_limits<Real>::epsilon() + Real(1e-20))
                continue;
            const std::size_t joint = layout.dofs[k].joint;
            const std::string_view fault = detail::is_finite(own)
                                               ? "it can move without moving any mass or inertia"
                                               : "what it moves is too large for this precision";
            if (joint != detail::no_index)
                return detail::part_fault("joint", layout.def.joints[joint].name, fault);
            return detail::part_fault("body", layout.def.bodies[layout.root].name, fault);
        }
        return {};
    }

    std::shared_ptr<const Data> data_;
};

}  // namespace sulco
