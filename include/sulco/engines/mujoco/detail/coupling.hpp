#pragma once
#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sulco/engines/mujoco/detail/rut_field.hpp"
#include "sulco/engines/mujoco/detail/tree.hpp"

namespace sulco::detail::in_mujoco {

/// All that ties a terrain to a model and its data. Once positions and velocities are computed, a shell does:
///
///     if (begin(step)) {
///         mj_solveM(inertia().forces into inertia().accelerations);  mj_fwdActuation();
///         do { mj_fwdAcceleration();  mj_fwdConstraint(); } while (solve(constraints));
///     }
///
/// The forces that this leaves are those of the soil at the end of the step, so any step is stable.
template <Scalar Real>
class Coupling {
public:
    static Result<std::unique_ptr<Coupling>> make(Arrays arrays, Terrain<Real>& terrain,
                                                  const MujocoSoilDef& def) {
        if (glm::dot(arrays.gravity, up_of(terrain.frame())) > -0.5 * glm::length(arrays.gravity))
            return Error{"the model's gravity does not point down the terrain's z"};
        const auto ground = find_ground(arrays, def);
        if (!ground) return ground.error();
        const auto colliders = colliders_of(arrays, def);
        if (!colliders) return colliders.error();
        const bool shows_ruts = *ground && arrays.type_of(**ground) == GeomType::height_field;
        if (auto fits = shows_ruts ? can_show(arrays, **ground, terrain.frame()) : Result<>(); !fits)
            return fits.error();

        std::unique_ptr<Coupling> made(new Coupling(std::move(arrays), terrain));
        for (const Collider& collider : *colliders) {
            if (auto added = made->add(terrain, collider); !added) return added.error();
        }
        if (auto opened = *ground ? open_ground(made->arrays_, **ground, *colliders) : Result<>(); !opened)
            return opened.error();
        if (shows_ruts) {
            hollow_out_base(made->arrays_, **ground);
            made->field_.emplace(HeightField(made->arrays_, **ground), terrain);
            made->field_id_ = made->arrays_.geom_dataid[**ground];
        }
        return made;
    }

    Coupling(const Coupling&) = delete;
    Coupling& operator=(const Coupling&) = delete;

    /// It touches neither the model nor the data, which may have gone.
    ~Coupling() {
        for (const Tree<Real>& tree : trees_) {
            if (terrain()) remove_colliders(*terrain(), tree.colliders);
        }
    }

    [[nodiscard]] InverseInertia& inertia() { return inertia_; }

    /// Returns whether there is anything to solve. A step that starts where the last one ends commits that
    /// one. Any other takes its place, so `mj_forward` and a reset leave no mark.
    bool begin(const Step& step) {
        if (is_later_stage(step)) return false;
        if (pending_ && follows(*pending_, step)) commit();
        const Terrain<Real>* ground = terrain();
        if (!ground || !is_step(step.dt)) {
            flags_ |= ground ? Flag::not_finite : Flag::stale_id;
            unload();
            return false;
        }
        pending_ = step;
        rounds_ = 0;
        const double last_dt = follows(committed_, step) ? committed_.dt : 0;
        for (Tree<Real>& tree : trees_) tree.begin(arrays_, *ground, step.dt, last_dt);
        return true;
    }

    /// Returns whether it has changed the forces, and wants to see what MuJoCo's solver makes of them. That
    /// differs from what it expects only where a constraint comes on or lets go.
    bool solve(const Constraints& constraints) {
        constexpr int max_rounds = 4;
        if (!pending_ || !terrain()) return false;
        const Step step = *pending_;
        bool changed = false;
        for (Tree<Real>& tree : trees_) {
            if (rounds_ == 0) tree.response.read_damping(arrays_, step, inertia_);
            tree.response.read_velocity(arrays_, step);
            if (rounds_ > 0 && tree.agrees()) continue;
            tree.response.read_constraints(constraints, inertia_);
            tree.balance(arrays_, *terrain(), inertia_, step.dt);
            changed = true;
        }
        return changed && ++rounds_ < max_rounds;
    }

    /// Commits the step that was last begun, if MuJoCo's clock shows that it has been taken.
    void commit_by(double time) {
        if (pending_ && follows(*pending_, {time})) commit();
    }

    /// Forgets the last step, so that the next starts as the first did.
    void restart() {
        pending_.reset();
        committed_ = {};
        unload();
    }

    /// Brings the height field that shows the ruts up to date, and gives its id.
    std::optional<int> height_field() {
        if (field_ && terrain()) field_->refresh(*terrain());
        since_refresh_ = 0;
        return field_id_;
    }

    Result<Contact> contact(const std::string& name) const {
        const auto collider = find_collider(name);
        if (!collider) return collider.error();
        Contact contact = (*collider)->contact;
        contact.derivative = {};
        return contact;
    }

    Result<ShapeId> shape(const std::string& name) const {
        const auto collider = find_collider(name);
        return collider ? Result<ShapeId>((*collider)->shape) : collider.error();
    }

    Flags take_flags() { return std::exchange(flags_, {}); }

private:
    Coupling(Arrays arrays, Terrain<Real>& terrain)
        : arrays_(std::move(arrays)), terrain_(terrain.weak()), inertia_(arrays_) {}

    [[nodiscard]] Terrain<Real>* terrain() const {
        const auto held = terrain_.lock();
        return held ? *held : nullptr;
    }

    Result<> add(Terrain<Real>& terrain, const Collider& collider) {
        const auto state = add_collider(terrain, collider);
        if (!state) return Error{arrays_.title_of(collider.body) + ": " + state.error().message};
        const auto dof = static_cast<std::size_t>(arrays_.last_dof_of(collider.body));
        auto tree =
            std::ranges::find_if(trees_, [&](const auto& one) { return one.response.dofs.holds(dof); });
        if (tree == trees_.end()) {
            const int root = arrays_.body_rootid[arrays_.geom_bodyid[collider.body]];
            tree = trees_.emplace(tree, tree_with(arrays_, dof), arrays_.body_subtreemass[root]);
        }
        tree->add(arrays_, *state);
        return {};
    }

    Result<const ColliderState*> find_collider(const std::string& name) const {
        const auto geom = find_geom(arrays_, name);
        if (!geom) return geom.error();
        for (const Tree<Real>& tree : trees_) {
            const auto found = std::ranges::find(tree.colliders, *geom, &ColliderState::body);
            if (found != tree.colliders.end()) return &*found;
        }
        return Error{arrays_.title_of(*geom) + " is not on the soil"};
    }

    [[nodiscard]] static bool follows(const Step& earlier, const Step& later) {
        return std::abs(earlier.time + earlier.dt - later.time) < earlier.dt / 100;
    }

    /// Runge-Kutta asks again twice in the middle of a step and once at its end. The forces stay as they are.
    bool is_later_stage(const Step& step) {
        const bool was_midway = std::exchange(is_midway_, false);
        if (!pending_ || step.integrator != Integrator::runge_kutta) return false;
        is_midway_ = follows({pending_->time, pending_->dt / 2}, step);
        return is_midway_ || (was_midway && follows(*pending_, step));
    }

    void commit() {
        constexpr double refresh_interval = 0.01;  // [s]
        committed_ = *std::exchange(pending_, std::nullopt);
        Terrain<Real>* ground = terrain();
        if (!ground) return;
        for (Tree<Real>& tree : trees_) flags_ |= tree.end(*ground, committed_.dt);
        flags_ |= ground->commit(committed_.dt);
        since_refresh_ += committed_.dt;
        if (since_refresh_ >= refresh_interval) height_field();
    }

    void unload() {
        for (Tree<Real>& tree : trees_) tree.unload();
    }

    Arrays arrays_;
    std::weak_ptr<Terrain<Real>* const> terrain_;
    InverseInertia inertia_;
    std::vector<Tree<Real>> trees_;
    std::optional<RutField> field_;
    std::optional<int> field_id_;
    double since_refresh_ = 0;  ///< [s]

    std::optional<Step> pending_;  ///< Begun, and not known to have been taken.
    Step committed_;
    int rounds_ = 0;  ///< Of `solve`, in the pending step.
    bool is_midway_ = false;
    Flags flags_;
};

}  // namespace sulco::detail::in_mujoco
