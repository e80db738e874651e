// A car of Jolt's own, a VehicleConstraint, drives off on loam and brakes. Three lines put it on the soil.
#include <sulco/engines/jolt.hpp>
#include <sulco/soil/presets.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <cstdio>

constexpr JPH::ObjectLayer fixed_layer = 0, moving_layer = 1;

// Nothing in here is sulco's. The car has four driven wheels, and faces along z.
JPH::Ref<JPH::VehicleConstraint> add_car(JPH::PhysicsSystem& system) {
    JPH::BodyCreationSettings body(new JPH::BoxShape({0.8F, 0.2F, 1.8F}), JPH::RVec3(0, 0.85F, 0),
                                   JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, moving_layer);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = 900;
    JPH::Body& chassis = *system.GetBodyInterface().CreateBody(body);
    system.GetBodyInterface().AddBody(chassis.GetID(), JPH::EActivation::Activate);

    JPH::VehicleConstraintSettings settings;
    auto* drivetrain = new JPH::WheeledVehicleControllerSettings;
    settings.mController = drivetrain;
    drivetrain->mEngine.mMaxTorque = 200;
    for (const int axle : {0, 1}) {
        for (const float side : {0.85F, -0.85F}) {
            auto* wheel = new JPH::WheelSettingsWV;
            wheel->mPosition = {side, -0.1F, axle == 0 ? 1.3F : -1.3F};
            wheel->mRadius = 0.35F;
            wheel->mWidth = 0.3F;
            if (axle == 1) wheel->mMaxSteerAngle = 0;
            settings.mWheels.emplace_back(wheel);
        }
        JPH::VehicleDifferentialSettings& differential = drivetrain->mDifferentials.emplace_back();
        differential.mLeftWheel = 2 * axle;
        differential.mRightWheel = 2 * axle + 1;
        differential.mEngineTorqueRatio = 0.5F;
    }
    JPH::Ref car = new JPH::VehicleConstraint(chassis, settings);
    car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
    system.AddConstraint(car);
    system.AddStepListener(car);
    return car;
}

int drive(JPH::PhysicsSystem& system, JPH::TempAllocator& scratch, JPH::JobSystem& jobs) {
    const JPH::Ref<JPH::VehicleConstraint> car = add_car(system);

    auto terrain = sulco::Terrain<float>::make(
        {.soil = sulco::soils::grenville_loam_24, .cell = 0.04, .frame = sulco::y_up()});
    auto soil = sulco::JoltSoil<float>::make(system, *terrain);
    const auto on_soil = sulco::JoltCar<float>::make(*soil, *car, {.tyre = sulco::Tyre{.inflation = 180e3}});

    auto& driver = static_cast<JPH::WheeledVehicleController&>(*car->GetController());
    const JPH::Body& chassis = *car->GetVehicleBody();
    for (int second = 1; second <= 5; ++second) {
        const float pedal = second <= 3 ? 1 : 0;
        driver.SetDriverInput(pedal, 0, 1 - pedal, 0);
        for (int step = 0; step < 60; ++step) {
            system.Update(1.0F / 60, 1, &scratch, &jobs);
            if (soil->update().any()) return 1;
        }
        std::printf("%d s: %5.2f m on, %4.2f m/s, front wheels %2.0f mm deep\n", second,
                    chassis.GetPosition().GetZ(), chassis.GetLinearVelocity().Length(),
                    1000 * on_soil->contact(0)->sinkage);
    }
    system.RemoveStepListener(car);
    return chassis.GetPosition().GetZ() > 5 && chassis.GetLinearVelocity().Length() < 0.2F ? 0 : 1;
}

// The rest is Jolt's usual set-up, which your program has already.
int main() {
    if (const auto sound = sulco::verify_jolt_build(); !sound) {
        std::fprintf(stderr, "%s\n", sound.error().message.c_str());
        return 1;
    }
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();

    JPH::ObjectLayerPairFilterTable pairs(2);
    pairs.EnableCollision(moving_layer, fixed_layer);
    pairs.EnableCollision(moving_layer, moving_layer);
    JPH::BroadPhaseLayerInterfaceTable trees(2, 2);
    trees.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
    trees.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
    const JPH::ObjectVsBroadPhaseLayerFilterTable tree_pairs(trees, 2, pairs, 2);

    JPH::TempAllocatorImpl scratch(16 << 20);
    JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers);
    JPH::PhysicsSystem system;
    system.Init(1024, 0, 1024, 1024, trees, tree_pairs, pairs);
    return drive(system, scratch, jobs);
}
