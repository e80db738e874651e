#pragma once
#include "jolt/jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <algorithm>

#include "sulco/core/shapes.hpp"

namespace bench {

/// Jolt's `VehicleConstraint` with the pickup's mass and wheelbase, and Jolt's defaults otherwise. Each of
/// its four driven wheels casts one ray. It starts above z = 0, rolling along x.
class StockJoltCar {
public:
    /// @param speed Which it holds [m/s].
    StockJoltCar(JPH::PhysicsSystem& system, const sulco::Wheel& wheel, double speed) : wanted_(speed) {
        JPH::VehicleConstraintSettings settings;
        settings.mUp = JPH::Vec3::sAxisZ();
        settings.mForward = JPH::Vec3::sAxisX();
        auto* drivetrain = new JPH::WheeledVehicleControllerSettings;
        settings.mController = drivetrain;
        for (const int left : {0, 2}) {
            const float x = left == 0 ? 1.6F : -1.6F;
            for (const float y : {0.83F, -0.83F})
                settings.mWheels.emplace_back(wheel_at({x, y, -0.2F}, wheel));
            drivetrain->mDifferentials.push_back(
                {.mLeftWheel = left, .mRightWheel = left + 1, .mEngineTorqueRatio = 0.5F});
        }
        car_ = new JPH::VehicleConstraint(add_chassis(system), settings);
        car_->SetVehicleCollisionTester(
            new JPH::VehicleCollisionTesterRay(jolt_test::moving_layer, JPH::Vec3::sAxisZ()));
        for (JPH::Wheel* made : car_->GetWheels())
            made->SetAngularVelocity(static_cast<float>(speed / wheel.radius));
        system.AddConstraint(car_);
        system.AddStepListener(car_);
    }

    [[nodiscard]] JPH::VehicleConstraint& constraint() { return *car_; }
    [[nodiscard]] double speed() const { return car_->GetVehicleBody()->GetLinearVelocity().GetX(); }

    void hold_speed() {
        const auto throttle = static_cast<float>(std::clamp(wanted_ - speed(), 0.01, 1.0));
        static_cast<JPH::WheeledVehicleController*>(car_->GetController())->SetDriverInput(throttle, 0, 0, 0);
    }

private:
    JPH::Body& add_chassis(JPH::PhysicsSystem& system) const {
        JPH::BodyCreationSettings settings(new JPH::BoxShape({2.2F, 0.65F, 0.3F}), {0, 0, 1.05F},
                                           JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                                           jolt_test::moving_layer);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 2200;
        settings.mLinearDamping = 0;
        settings.mLinearVelocity = {static_cast<float>(wanted_), 0, 0};
        JPH::Body& chassis = *system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(chassis.GetID(), JPH::EActivation::Activate);
        return chassis;
    }

    static JPH::WheelSettingsWV* wheel_at(JPH::Vec3 position, const sulco::Wheel& shape) {
        auto* wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = position;
        wheel->mSuspensionDirection = -JPH::Vec3::sAxisZ();
        wheel->mSteeringAxis = wheel->mWheelUp = JPH::Vec3::sAxisZ();
        wheel->mWheelForward = JPH::Vec3::sAxisX();
        wheel->mRadius = static_cast<float>(shape.radius);
        wheel->mWidth = static_cast<float>(shape.width);
        return wheel;
    }

    double wanted_;
    JPH::Ref<JPH::VehicleConstraint> car_;
};

}  // namespace bench
