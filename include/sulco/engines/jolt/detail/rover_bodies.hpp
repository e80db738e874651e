#pragma once
#include "sulco/engines/jolt/detail/coupling.hpp"
#include "sulco/engines/jolt/detail/mechanism.hpp"

#include <memory>
#include <span>
#include <vector>

#include "sulco/rover/detail/inflation.hpp"
#include "sulco/rover/detail/tracks.hpp"
#include "sulco/rover/put_down.hpp"

namespace sulco::detail::jolt {

/// A rover's bodies and constraints in a system, which it takes out again when it goes. A `RoverHost`.
template <Scalar Real>
class RoverBodies final : JPH::PhysicsStepListener {
public:
    RoverBodies(std::shared_ptr<Coupling<Real>> its_coupling, RoverModel<Real> its_model)
        : coupling(std::move(its_coupling)), model(std::move(its_model)) {
        coupling->system()->AddStepListener(this);
    }
    RoverBodies(const RoverBodies&) = delete;
    RoverBodies& operator=(const RoverBodies&) = delete;

    ~RoverBodies() override {
        std::erase(coupling->projections, &projection_);
        for (const JPH::BodyID id : ids) coupling->remove(id);
        JPH::PhysicsSystem* system = coupling->system();
        if (!system) return;
        system->RemoveStepListener(this);
        for (const auto& constraint : constraints_) system->RemoveConstraint(constraint);
        for (const JPH::BodyID id : ids) discard_body(*system, id);
    }

    const std::shared_ptr<Coupling<Real>> coupling;
    const RoverModel<Real> model;
    std::vector<JPH::BodyID> ids;  ///< As the description lists its bodies.
    std::vector<JPH::Body*> bodies;
    JPH::Ref<JointRows> rows;

    /// They are not yet added to the system.
    Result<> create_bodies(JPH::BodyCreationSettings settings, double least_share) {
        const MultibodyDef& def = model.def().multibody;
        const JPH::Ref<JPH::GroupFilter> apart = new JPH::GroupFilterTable(1);
        for (std::size_t i = 0; i < def.bodies.size(); ++i) {
            const auto shape = shape_of(def.bodies[i], i, model.colliders());
            if (!shape) return shape.error();
            const bool fixed = def.anchored && i == model.layout().chassis;
            settings.SetShape(*shape);
            settings.mMotionType = fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic;
            settings.mMassPropertiesOverride =
                mass_properties(solver_mass(def, model.layout(), i, least_share));
            settings.mGravityFactor =
                static_cast<float>(def.bodies[i].mass) / settings.mMassPropertiesOverride.mMass;
            settings.mLinearDamping = static_cast<float>(def.bodies[i].linear_drag);
            settings.mAngularDamping = static_cast<float>(def.bodies[i].angular_drag);
            JPH::Body* body = coupling->system()->GetBodyInterface().CreateBody(settings);
            if (!body) return Error{"the PhysicsSystem has no room for body \"" + def.bodies[i].name + "\""};
            ids.push_back(body->GetID());
            bodies.push_back(body);
            // One subgroup of a group that no user is likely to have: the rover's parts pass through each
            // other.
            body->SetCollisionGroup({apart, 0xC0000000U | ids.front().GetIndex(), 0});
        }
        return {};
    }

    /// Adds them to the system where the rover was placed, and takes its colliders over.
    void assemble(const PlacedRover& placed, JPH::uint velocity_iterations, JPH::uint position_iterations) {
        JPH::BodyInterface& system_bodies = coupling->system()->GetBodyInterface();
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const auto [position, rotation] = placed.poses[i];
            system_bodies.SetPositionAndRotation(ids[i], to_jolt_position(position), to_jolt(rotation),
                                                 JPH::EActivation::DontActivate);
            system_bodies.AddBody(ids[i], JPH::EActivation::Activate);
        }
        connect(placed, velocity_iterations, position_iterations);
        stand_on_soil(placed.colliders, velocity_iterations);
    }

    [[nodiscard]] Pose pose(std::size_t body) const { return pose_of(*bodies[body]); }
    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        return twist_at(*bodies[body], pose(body) * point);
    }
    [[nodiscard]] JointReading joint(std::size_t index) const { return rows->reading(index); }

    /// None for a wheel that has been taken off the soil.
    [[nodiscard]] Contact contact(std::size_t wheel) const {
        const ColliderState* found = on_soil(wheel);
        return found ? found->contact : Contact{};
    }

    [[nodiscard]] Trip trip() const { return rows->log.whole(*this, model, rows->joints, rows->car); }

    /// Only a new command wakes it.
    Result<> command(std::size_t joint, const MotorCommand& command) {
        const MotorCommand before = rows->joints[joint].command;
        Result<> done = rows->joints[joint].set_command(command);
        if (done && before != command) wake();
        return done;
    }

    /// Of a rover with a powertrain. Only a new command wakes it.
    template <class Command>
    Result<> drive_car(const Command& command) {
        const bool is_new = !rows->car->follows(command);
        Result<> done = rows->car->drive(command);
        if (done && is_new) wake();
        return done;
    }

    Result<> inflate(double inflation, std::optional<std::size_t> wheel) {
        std::vector<ColliderState> wheels(model.layout().wheels.size());
        for (std::size_t i = 0; i < wheels.size(); ++i)
            wheels[i] = on_soil(i) ? *on_soil(i) : ColliderState{};
        Result<> done = inflate_tyres<Real>(*coupling->terrain(), wheels, inflation, wheel);
        if (done) wake();
        return done;
    }

private:
    /// One of the rolling colliders, or null.
    [[nodiscard]] const ColliderState* on_soil(std::size_t wheel) const {
        const auto* found = coupling->find(ids[model.colliders()[wheel].body]);
        return found ? &found->colliders.front() : nullptr;
    }

    void connect(const PlacedRover& placed, JPH::uint velocity_iterations, JPH::uint position_iterations) {
        rows = new JointRows(model.def().multibody, bodies, placed.positions,
                             car_of(model.def(), model.layout()));
        constraints_ = ConstraintBuilder(model.def().multibody, bodies).constraints();
        projection_ = JointProjection(constraints_);
        coupling->projections.push_back(&projection_);
        constraints_.emplace_back(rows.GetPtr());
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            // The order of solving, which would otherwise change as the system's other constraints go.
            constraints_[i]->SetConstraintPriority(static_cast<JPH::uint32>(i));
            constraints_[i]->SetNumVelocityStepsOverride(velocity_iterations);
            constraints_[i]->SetNumPositionStepsOverride(position_iterations);
            coupling->system()->AddConstraint(constraints_[i]);
        }
    }

    void stand_on_soil(std::span<const ColliderState> colliders, JPH::uint iterations) {
        for (const ColliderState& collider : colliders) {
            if (bodies[collider.body]->IsDynamic()) {
                coupling->add(ids[collider.body], {collider});
                coupling->find(ids[collider.body])->SetNumVelocityStepsOverride(iterations);
            } else {
                static_cast<void>(coupling->terrain()->remove(collider.shape));
            }
        }
    }

    void wake() {
        coupling->system()->GetBodyInterfaceNoLock().ActivateBodies(ids.data(), static_cast<int>(ids.size()));
    }

    void set_air_drag() {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const BodyDef& body = model.def().multibody.bodies[i];
            if (body.quadratic_drag == 0 || !bodies[i]->IsDynamic()) continue;
            JPH::MotionProperties& motion = *bodies[i]->GetMotionProperties();
            const double rate = drag_rate(body, motion.GetLinearVelocity().Length());
            motion.SetLinearDamping(static_cast<float>(rate * body.mass) * motion.GetInverseMass());
        }
    }

    void OnStep(const JPH::PhysicsStepListenerContext& context) override {
        coupling->begin_step(context.mDeltaTime);  // Or it might change the contacts on another thread.
        if (Terrain<Real>* terrain = coupling->terrain()) {
            wrap_belts(
                *terrain, model.layout(), [this](std::size_t body) { return pose(body); },
                [this](std::size_t wheel) { return on_soil(wheel) ? on_soil(wheel)->shape : ShapeId{}; });
        }
        rows->log = {trip(), context.mDeltaTime};
        if (rows->car)
            rows->car->begin_step(*this, from_jolt(context.mPhysicsSystem->GetGravity()), context.mDeltaTime);
        set_air_drag();
        // Jolt would wake the parts one link in each step, and put a rover that creeps to sleep.
        const bool working = std::ranges::any_of(rows->joints, [](const JointState& joint) {
            const auto [mode, target, max_torque] = joint.command;
            return mode == MotorMode::position ? std::abs(target - joint.position) > 1e-3 : target != 0;
        });
        const bool running = rows->car && !rows->car->is_idle();
        if (working || running || (!rows->IsActive() && std::ranges::any_of(bodies, &JPH::Body::IsActive)))
            wake();
    }

    std::vector<JPH::Ref<JPH::Constraint>> constraints_;
    JointProjection projection_;
};

}  // namespace sulco::detail::jolt
