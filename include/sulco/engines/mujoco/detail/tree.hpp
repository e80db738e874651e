#pragma once
#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sulco/coupling/detail/multibody_step.hpp"
#include "sulco/engines/mujoco/detail/body_load.hpp"
#include "sulco/engines/mujoco/detail/tree_response.hpp"

namespace sulco::detail::in_mujoco {

/// One of MuJoCo's kinematic trees, with its geoms that are on the soil.
template <Scalar Real>
class Tree {
public:
    Tree(const DofRange& dofs, double mass)
        : response(dofs),
          mass_(mass),
          force_(dofs.count),
          slopes_(square(dofs.count)),
          trial_(dofs.count),
          before_(dofs.count),
          solution_(dofs.count) {}

    TreeResponse response;
    std::vector<ColliderState> colliders;  ///< In the step that was last begun.

    void add(const Arrays& arrays, const ColliderState& collider) {
        colliders.push_back(collider);
        committed_.push_back(collider);
        scratch_.emplace_back();
        applied_.emplace_back();
        jacobians_.resize(colliders.size() * response.dofs.count);
        const auto body = static_cast<std::size_t>(arrays.geom_bodyid[collider.body]);
        if (loads_.empty() || loads_.back().body != body) loads_.emplace_back(body, arrays.xfrc_applied);
    }

    /// Starts from the last step that was committed, so a step may be begun any number of times.
    /// @param last_dt Of that step, or 0 if this one does not follow it [s].
    void begin(const Arrays& arrays, const Terrain<Real>& terrain, double dt, double last_dt) {
        const Tolerance tolerance = Tolerance::of(terrain, mass_);
        for (std::size_t i = 0; i < colliders.size(); ++i) {
            ColliderState& collider = colliders[i] = committed_[i];
            const Pose pose = arrays.pose_of(collider.body) * collider.local;
            if (last_dt == 0 || was_teleported(collider, pose, last_dt)) {
                collider = {collider.shape, collider.body, collider.local, collider.reach};
                measure_overlap(terrain, collider, pose, tolerance.weight);
            }
            begin_contact(collider, pose, tolerance, colliders.size(), glm::length(terrain.gravity()), dt);
            read_jacobian(arrays, i);
            applied_[i] = wrench_of(collider.contact);
        }
        write_loads(arrays);
    }

    /// Whether MuJoCo, under the forces that it has been given, moves the colliders as the soil took them to.
    [[nodiscard]] bool agrees() const {
        return std::ranges::all_of(colliders, [&](const ColliderState& collider) {
            const Six error = twist_under(response.velocity, collider) - six(collider.twist);
            return error.norm(collider.reach) <= 1e-5 + 2e-3 * six(collider.twist).norm(collider.reach);
        });
    }

    /// Balances the soil against `response`, and gives MuJoCo the forces.
    void balance(const Arrays& arrays, Terrain<Real>& terrain, const InverseInertia& inertia, double dt) {
        System system{*this, terrain, inertia, dt};
        flags_ =
            Newton(system, std::span(colliders), scratch_, Tolerance::of(terrain, mass_), dt).run().flags;
        for (std::size_t i = 0; i < colliders.size(); ++i)
            applied_[i] = flags_.has(Flag::not_finite) ? Six{} : scratch_[i].applied;
        write_loads(arrays);
    }

    /// Once MuJoCo has taken the step.
    Flags end(Terrain<Real>& terrain, double dt) {
        const Flags flags = end_contacts(terrain, std::span(colliders), flags_, dt);
        committed_ = colliders;
        return flags;
    }

    /// Takes the soil's forces off its bodies.
    void unload() {
        for (BodyLoad& load : loads_) load.write({});
    }

private:
    /// A `CoupledSystem`.
    struct System {
        Tree& tree;
        Terrain<Real>& terrain;
        const InverseInertia& inertia;
        double dt;

        Flags solve() {
            tree.linearise();
            tree.before_ = tree.trial_;
            if (!tree.response.respond(tree.force_, tree.slopes_, inertia, dt, tree.solution_))
                return Flag::not_finite;
            tree.trial_ = tree.solution_;
            return {};
        }
        void blend(double share) {
            for (std::size_t i = 0; i < tree.trial_.size(); ++i)
                tree.trial_[i] = std::lerp(tree.before_[i], tree.solution_[i], share);
        }
        [[nodiscard]] Twist trial_twist(const ColliderState& collider) const {
            return tree.twist_under(tree.trial_, collider).twist();
        }
        Contact contact(const ColliderState& collider, Derivative derivative) {
            return move_collider(terrain, collider, dt, derivative);
        }
    };

    [[nodiscard]] static bool was_teleported(const ColliderState& collider, const Pose& pose, double dt) {
        constexpr double slack = 3e-3;  // [m]
        const Vec3 stride = collider.twist.linear * dt;
        return glm::distance(pose.position, collider.pose.position + stride) >
               slack + glm::length(stride) / 2;
    }

    /// A collider's twist for each unit of each of the tree's velocities.
    [[nodiscard]] std::span<const Six> jacobian_of(const ColliderState& collider) const {
        const std::size_t n = response.dofs.count;
        return std::span(jacobians_).subspan(static_cast<std::size_t>(&collider - colliders.data()) * n, n);
    }

    /// `cdof` has each axis's twist at the centre of mass of its root body's subtree, the angular part first.
    void read_jacobian(const Arrays& arrays, std::size_t index) {
        const std::size_t geom = colliders[index].body;
        const Vec3 arm = colliders[index].pose.position -
                         Arrays::vector_at(arrays.subtree_com, arrays.body_rootid[arrays.geom_bodyid[geom]]);
        for (int dof = arrays.last_dof_of(geom); dof >= 0; dof = arrays.dof_parentid[dof]) {
            const auto at = static_cast<std::size_t>(dof);
            const Six axis{Arrays::vector_at(arrays.cdof, 2 * at + 1),
                           Arrays::vector_at(arrays.cdof, 2 * at)};
            jacobians_[index * response.dofs.count + at - response.dofs.first] = axis.at(arm);
        }
    }

    [[nodiscard]] Six twist_under(Numbers velocity, const ColliderState& collider) const {
        const std::span<const Six> jacobian = jacobian_of(collider);
        Six twist;
        for (std::size_t i = 0; i < jacobian.size(); ++i) twist.add(jacobian[i], velocity[i]);
        return twist;
    }

    /// In joint coordinates: what the contacts give beyond the forces that MuJoCo has, and their slopes.
    void linearise() {
        const std::size_t n = response.dofs.count;
        std::ranges::fill(force_, 0.0);
        std::ranges::fill(slopes_, 0.0);
        for (std::size_t index = 0; index < colliders.size(); ++index) {
            const ColliderState& collider = colliders[index];
            const std::span<const Six> jacobian = jacobian_of(collider);
            const Mat6& derivative = collider.contact.derivative;
            const Six change = twist_under(response.velocity, collider) - six(collider.twist);
            const Six excess = wrench_of(collider.contact) + derivative * change - applied_[index];
            for (std::size_t j = 0; j < n; ++j) {
                force_[j] += dot(jacobian[j], excess);
                if (collider.contact.force == Vec3(0.0) || dot(jacobian[j], jacobian[j]) == 0) continue;
                const Six slope = derivative * jacobian[j];
                for (std::size_t i = 0; i < n; ++i) slopes_[i * n + j] += dot(jacobian[i], slope);
            }
        }
    }

    void write_loads(const Arrays& arrays) {
        std::size_t i = 0;
        for (BodyLoad& load : loads_) {
            const Vec3 centre = Arrays::vector_at(arrays.xipos, load.body);
            Six sum;
            for (; i < colliders.size() && std::size_t(arrays.geom_bodyid[colliders[i].body]) == load.body;
                 ++i)
                sum = sum + applied_[i].about(centre - colliders[i].pose.position);
            load.write(sum);
        }
    }

    double mass_;  ///< [kg]
    std::vector<ColliderState> committed_;
    std::vector<NewtonScratch> scratch_;
    std::vector<Six> applied_;  ///< What MuJoCo has of each collider.
    std::vector<Six> jacobians_;
    std::vector<BodyLoad> loads_;  ///< In the colliders' order: a body's geoms are numbered in a row.
    std::vector<double> force_, slopes_, trial_, before_, solution_;
    Flags flags_;
};

}  // namespace sulco::detail::in_mujoco
