#pragma once
#include "sulco/engines/jolt/detail/wheel_tester.hpp"
#include "sulco/engines/jolt/soil.hpp"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sulco/rover/detail/inflation.hpp"

namespace sulco {

/// What every wheel of a car has beyond the radius and the width that Jolt knows.
struct JoltCarDef {
    std::optional<Tyre> tyre{};  ///< Without one the wheels are rigid.
    int grousers = 0;            ///< How many each wheel has around its rim.
    double grouser_height = 0;   ///< [m]. With grousers, 0 means a fifteenth of the radius.
};

/// Keeps a `VehicleConstraint` on the soil while it lives. Engine, gears, brakes and springs stay Jolt's. The
/// wheels sink, slip, dig and leave ruts as any others do, in place of Jolt's tyre curves. The chassis meets
/// the soil too.
///
/// It wraps the car's collision tester, pre-step callback and friction function. One that you set later is
/// wrapped by the next `JoltSoil::update`.
template <Scalar Real>
class JoltCar {
public:
    /// Puts a car that is already in the soil's system on the soil. Its chassis meets the soil with its own
    /// shape, unless you `add` it with another or `remove` it.
    static Result<JoltCar> make(JoltSoil<Real>& soil, JPH::VehicleConstraint& car,
                                const JoltCarDef& def = {}) {
        if (auto usable = soil.coupling_->both_exist(); !usable) return usable.error();
        const JPH::BodyCreationSettings nothing(new JPH::EmptyShape, JPH::RVec3::sZero(),
                                                JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                                car.GetVehicleBody()->GetObjectLayer());
        JPH::Body* ground = soil.coupling_->system()->GetBodyInterface().CreateBody(nothing);
        if (!ground) return Error{"the PhysicsSystem has no room for another body"};
        JoltCar made(std::make_unique<Hooks>(soil.coupling_, car, *ground));
        for (const JPH::Wheel* wheel : car.GetWheels()) {
            const JPH::WheelSettings& settings = *wheel->GetSettings();
            const Wheel shape{settings.mRadius, settings.mWidth, def.grousers, def.grouser_height, def.tyre};
            const auto collider = detail::add_collider(*soil.coupling_->terrain(), {.shape = shape});
            if (!collider) return collider.error();
            made.hooks_->state->wheels.push_back(
                {.collider = *collider, .length = settings.mSuspensionMaxLength});
        }
        made.hooks_->add_chassis();
        return made;
    }

    /// How the soil met a wheel in the latest step, by its index in the car.
    Result<Contact> contact(std::size_t wheel) const {
        const auto& wheels = hooks_->state->wheels;
        if (wheel < wheels.size()) return wheels[wheel].collider.contact;
        return Error{"the car has no wheel " + std::to_string(wheel)};
    }

    /// Pumps up or lets down the tyre of one wheel, by its index, or else every tyre, at once [Pa].
    Result<> inflate(double inflation, std::optional<std::size_t> wheel = {}) {
        const auto& coupling = *hooks_->coupling;
        if (auto usable = coupling.both_exist(); !usable) return usable;
        std::vector<detail::ColliderState> wheels;
        for (const auto& state : hooks_->state->wheels) wheels.push_back(state.collider);
        Result<> done = detail::inflate_tyres<Real>(*coupling.terrain(), wheels, inflation, wheel);
        if (done) coupling.system()->GetBodyInterface().ActivateBody(hooks_->chassis);
        return done;
    }

    /// Locks differentials of a `WheeledVehicleController`, which lists them from the front, until the next
    /// call.
    Result<> lock(Locks locks) {
        if (locks != Locks::none && !hooks_->state->has_locks())
            return Error{"the car has no differential to lock"};
        hooks_->state->locked = locks;
        return {};
    }

private:
    /// Puts sulco between the car and its own functions, and takes it out again.
    struct Hooks {
        Hooks(std::shared_ptr<detail::jolt::Coupling<Real>> its_coupling, JPH::VehicleConstraint& its_car,
              JPH::Body& its_ground)
            : coupling(std::move(its_coupling)),
              car(&its_car),
              ground(its_ground.GetID()),
              tester(new detail::jolt::WheelTester<Real>(*coupling, its_ground, state->wheels)) {
            coupling->system()->AddConstraint(state);
            coupling->cars.push_back(&entry);
            car->SetNumStepsBetweenCollisionTestActive(1);
            attach();
        }
        Hooks(const Hooks&) = delete;
        Hooks& operator=(const Hooks&) = delete;

        /// A function of the user's that keeps sulco's wrapper is taken to call it, and is left alone.
        void attach() {
            if (tester->GetRefCount() == 1) {
                tester->users_tester = car->GetVehicleCollisionTester();
                car->SetVehicleCollisionTester(tester);
            }
            if (step_hook.use_count() == 1) {
                users_step = car->GetPreStepCallback();
                car->SetPreStepCallback([hook = step_hook](auto&&... all) { (*hook)->begin_step(all...); });
            }
            if (friction_hook.use_count() == 1) {
                users_friction = car->GetCombineFriction();
                car->SetCombineFriction(
                    [hook = friction_hook](auto&&... all) { (*hook)->combine_friction(all...); });
            }
        }

        void begin_step(JPH::VehicleConstraint& vehicle, const JPH::PhysicsStepListenerContext& context) {
            if (users_step) users_step(vehicle, context);
            tester->dt = context.mDeltaTime;
            state->terrain = coupling->terrain();
            coupling->begin_step(context.mDeltaTime);
        }

        /// On the soil, `CarWheels` takes the place of Jolt's tyre.
        void combine_friction(JPH::uint index, float& along, float& across, const JPH::Body& body,
                              const JPH::SubShapeID& part) const {
            if (!state->wheels[index].on_soil) return users_friction(index, along, across, body, part);
            along = across = 0;
        }

        /// Leaves out a part that the terrain refuses, such as an aerial finer than a cell.
        void add_chassis() {
            const JPH::Body& body = *car->GetVehicleBody();
            if (coupling->find(chassis)) return;
            for (const detail::Collider& part : detail::jolt::colliders_in(*body.GetShape())) {
                if (const auto added = detail::add_collider(*coupling->terrain(), part))
                    coupling->add(chassis, {*added});
            }
            if (auto* on_soil = coupling->find(chassis)) on_soil->added_by_car = true;
        }

        ~Hooks() {
            attach();
            std::erase(coupling->cars, &entry);
            if (const auto* on_soil = coupling->find(chassis); on_soil && on_soil->added_by_car)
                coupling->remove(chassis);
            car->SetVehicleCollisionTester(tester->users_tester);
            car->SetNumStepsBetweenCollisionTestActive(users_interval);
            car->SetPreStepCallback(users_step);
            car->SetCombineFriction(users_friction);
            if (JPH::PhysicsSystem* system = coupling->system()) {
                system->RemoveConstraint(state);
                detail::jolt::discard_body(*system, ground);
            }
            if (Terrain<Real>* terrain = coupling->terrain()) {
                for (const auto& wheel : state->wheels)
                    static_cast<void>(terrain->remove(wheel.collider.shape));
            }
        }

        std::shared_ptr<detail::jolt::Coupling<Real>> coupling;
        JPH::Ref<JPH::VehicleConstraint> car;
        JPH::BodyID chassis = car->GetVehicleBody()->GetID();
        JPH::BodyID ground;
        JPH::uint users_interval = car->GetNumStepsBetweenCollisionTestActive();
        JPH::VehicleConstraint::StepCallback users_step{};
        JPH::VehicleConstraint::CombineFunction users_friction{};
        /// Each is shared by every copy of one wrapper, so its count tells whether that is still in use.
        std::shared_ptr<Hooks*> step_hook = std::make_shared<Hooks*>(this);
        std::shared_ptr<Hooks*> friction_hook = std::make_shared<Hooks*>(this);
        detail::jolt::CarOnSoil entry{chassis, [this] { attach(); }};
        JPH::Ref<detail::jolt::CarWheels<Real>> state =
            new detail::jolt::CarWheels<Real>(*car, coupling->iterations());
        JPH::Ref<detail::jolt::WheelTester<Real>> tester;
    };

    explicit JoltCar(std::unique_ptr<Hooks> hooks) : hooks_(std::move(hooks)) {}

    std::unique_ptr<Hooks> hooks_;
};

}  // namespace sulco
