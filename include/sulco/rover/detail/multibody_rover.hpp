#pragma once
#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/coupling/detail/multibody_step.hpp"
#include "sulco/rover/detail/broad_phase.hpp"
#include "sulco/rover/detail/thin_colliders.hpp"
#include "sulco/rover/detail/tracks.hpp"
#include "sulco/rover/host.hpp"
#include "sulco/rover/model.hpp"

namespace sulco::detail {

/// What bears a wheel other than the soil: an obstacle, or another rover.
struct Support {
    std::size_t collider = 0;
    Vec3 force{0.0};  ///< [N]
    Vec3 normal{0.0};
    double deflection = 0;  ///< Of a tyre [m].
};

/// A rover on a terrain, with sulco's own multibody as its host. It is what a `World` steps, and what settles
/// a rover for the other hosts.
template <Scalar Real, Scalar SoilReal = Real>
struct MultibodyRover {
    explicit MultibodyRover(RoverModel<Real> its_model)
        : model(std::move(its_model)), multibody(model.multibody()), scratch(model.colliders().size()) {}

    RoverModel<Real> model;
    Multibody<Real> multibody;
    std::vector<ColliderState> colliders{};  ///< One for each of the model's colliders.
    Flags flags{};                           ///< Of the latest step that it took.
    MultibodyStepScratch scratch;
    BroadPhase broad_phase{};
    std::optional<Car> car = car_of(model.def(), model.layout());
    Trip trip{};
    double host_mass = 0;             ///< Of a chassis that another engine moves [kg].
    std::vector<Support> supports{};  ///< In the latest step.

    [[nodiscard]] std::size_t chassis() const { return model.layout().chassis; }

    [[nodiscard]] Pose pose(std::size_t body) const { return multibody.pose(body); }
    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        return multibody.twist(body, point);
    }
    [[nodiscard]] JointReading joint(std::size_t index) const { return multibody.joint(index); }
    [[nodiscard]] Contact contact(std::size_t wheel) const {
        Contact all = colliders[wheel].contact;
        for (const Support& support : supports) {
            if (support.collider != wheel) continue;
            if (glm::length(support.force) > glm::length(all.force)) all.normal = support.normal;
            all.force += support.force;
            all.deflection = std::max(all.deflection, support.deflection);
        }
        return all;
    }
    Result<> command(std::size_t joint, const MotorCommand& command) {
        return multibody.command(joint, command);
    }

    /// Whether a wrench waits for the end of a step.
    [[nodiscard]] bool has_applied_wrench() const {
        return std::ranges::any_of(multibody.state().links, [](const LinkRecord<Real>& link) {
            return link.applied.wrench.linear != Vector<Real>(0) ||
                   link.applied.wrench.angular != Vector<Real>(0);
        });
    }

    /// After each step that it takes.
    void add_to_trip(double dt) {
        const auto command_of = [this](std::size_t joint) { return multibody.command(joint); };
        add_step(trip, *this, model.def(), model.layout(), command_of, dt, car);
    }

    /// After it has been put somewhere else.
    void clear_contacts() {
        for (ColliderState& collider : colliders) {
            collider.contact = {};
            collider.overlap = {.unmeasured = true};
        }
        flags = {};
        supports.clear();
    }

    /// That of one of the model's colliders, as it meets cells of this size [m].
    [[nodiscard]] Shape shape_on(std::size_t index, double cell) const {
        const std::size_t wheels = model.layout().rolling_colliders;
        const Shape& shape = model.colliders()[index].shape;
        return wheels > 0 && index >= wheels ? thickened(shape, cell) : shape;
    }

    /// Call it before the rover has moved.
    Result<> add_shapes(Terrain<SoilReal>& terrain) {
        std::vector<Shape> shapes;
        double radius = 0;
        for (std::size_t index = 0; index < model.colliders().size(); ++index) {
            const Collider& own = model.colliders()[index];
            const Collider collider{own.body, shape_on(index, terrain.cell()), own.pose};
            auto shape = add_collider(terrain, collider);
            if (!shape) {
                return Error{"a shape of body \"" + model.def().multibody.bodies[collider.body].name +
                             "\": " + shape.error().message};
            }
            const Pose on_chassis = inverse(pose(chassis())) * pose(own.body);
            keep_underside(shape->local, own.shape, collider.shape,
                           glm::conjugate(on_chassis.rotation) * Vec3(0, 0, 1));
            colliders.push_back(*shape);
            shapes.push_back(collider.shape);
            radius = std::max(radius, glm::length(on_chassis * shape->local.position) + shape->reach);
        }
        supports.reserve(2 * model.layout().rolling_colliders);
        broad_phase = {shapes, colliders, model.layout().rolling_colliders, 3 * radius, terrain.cell()};
        return {};
    }

    void remove_shapes(Terrain<SoilReal>& terrain) {
        remove_colliders(terrain, colliders);
        colliders.clear();
    }

    /// Before each step.
    void wrap_belts(Terrain<SoilReal>& terrain) const {
        detail::wrap_belts(
            terrain, model.layout(), [this](std::size_t body) { return pose(body); },
            [this](std::size_t collider) { return colliders[collider].shape; });
    }

    [[nodiscard]] Tolerance tolerance(const Terrain<SoilReal>& terrain) const {
        return Tolerance::of(terrain, model.multibody().mass() + host_mass);
    }

    /// Steps it alone, and returns the number of solves that it took.
    int step(Terrain<SoilReal>& terrain, double dt, const Tolerance& allowed,
             const ContactSource auto& ground, AppliedWrenches applied = AppliedWrenches::spend) {
        const auto solve = [&] {
            auto coupled = system(ground, dt);
            return Newton(coupled, active_colliders(), newton_scratch(), allowed, dt).run();
        };
        begin_step(terrain, dt);
        NewtonReport newton = solve();
        int solves = newton.solves;
        for (int cuts = 0; cuts < max_cuts && is_violent(multibody, active_colliders(), newton, dt); ++cuts) {
            dt = cut_step(terrain, dt);
            newton = solve();
            solves += newton.solves;
        }
        end_step(terrain, dt, newton.flags, applied);
        return solves;
    }

    // The stages of a step, by which rovers that touch are stepped together.

    static constexpr int max_cuts = 3;

    /// Brings the colliders that may meet the ground to the front, until `end_step`.
    void begin_step(const Terrain<SoilReal>& terrain, double dt) {
        picked_ = broad_phase.pick(multibody, colliders, terrain, dt);
        for (std::size_t i = 0; i < picked_.size(); ++i) swap_picked(i);
        prepare(terrain, dt);
    }

    /// Those that `begin_step` brought to the front.
    [[nodiscard]] std::span<ColliderState> active_colliders() {
        return std::span(colliders).first(picked_.size());
    }
    [[nodiscard]] std::span<NewtonScratch> newton_scratch() {
        return std::span(scratch.newton).first(picked_.size());
    }

    template <ContactSource Ground>
    [[nodiscard]] MultibodySystem<Real, Ground> system(const Ground& ground, double dt) {
        return {multibody, active_colliders(), scratch.loads_for(picked_.size()), ground, dt};
    }

    /// As in continuous collision detection, it then moves through only a part of the step, which is
    /// returned.
    double cut_step(const Terrain<SoilReal>& terrain, double dt) {
        for (ColliderState& collider : active_colliders()) collider.contact = {};
        prepare(terrain, dt / 4);
        flags |= Flag::step_too_long;
        return dt / 4;
    }

    void end_step(Terrain<SoilReal>& terrain, double dt, Flags solved, AppliedWrenches applied) {
        flags = end_contacts(terrain, active_colliders(), flags | solved | multibody.integrate(applied), dt);
        if (car && !flags.has(Flag::not_finite)) car->end_step(multibody.shaft_torques());
        for (std::size_t i = picked_.size(); i-- > 0;) swap_picked(i);
        picked_ = {};
        supports.clear();
    }

private:
    void prepare(const Terrain<SoilReal>& terrain, double dt) {
        if (car) car->begin_step(*this, multibody.gravity(), dt);
        flags = multibody.prepare(dt);
        if (car && !multibody.set_shaft_rows(car->rows())) flags |= Flag::not_finite;
        begin_contacts(multibody, active_colliders(), tolerance(terrain), dt);
    }

    void swap_picked(std::size_t i) {
        if (picked_[i] != i) std::swap(colliders[i], colliders[picked_[i]]);
    }

    std::span<const std::size_t> picked_{};
};

}  // namespace sulco::detail
