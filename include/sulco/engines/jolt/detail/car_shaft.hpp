#pragma once
#include "sulco/engines/jolt/convert.hpp"

#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace sulco::detail::jolt {

/// What turns with a wheel of a `VehicleConstraint`: the wheel itself, or its whole track. Speeds and
/// impulses are the wheel's. Under a controller of the user's own, the soil cannot change its speed.
class CarShaft {
public:
    CarShaft() = default;

    /// Once the controller has run its engine and its brakes for the step.
    CarShaft(JPH::VehicleConstraint& car, JPH::uint index) : wheel_(car.GetWheel(index)) {
        const JPH::WheelSettings* settings = wheel_->GetSettings();
        if (JPH::IsKindOf(settings, JPH_RTTI(JPH::WheelSettingsWV))) {
            const auto& wheel = static_cast<const JPH::WheelWV&>(*wheel_);
            mobility = 1 / wheel.GetSettings()->mInertia;
            brake = wheel.mBrakeImpulse * settings->mRadius;
        } else if (JPH::IsKindOf(settings, JPH_RTTI(JPH::WheelSettingsTV))) {
            const auto& wheel = static_cast<const JPH::WheelTV&>(*wheel_);
            track_ = &static_cast<JPH::TrackedVehicleController*>(car.GetController())
                          ->GetTracks()[wheel.mTrackIndex];
            ratio_ = car.GetWheel(track_->mDrivenWheel)->GetSettings()->mRadius / settings->mRadius;
            mobility = ratio_ * ratio_ / track_->mInertia;
            brake = wheel.mBrakeImpulse * settings->mRadius;
        }
    }

    double mobility = 0;  ///< The inverse of its inertia [1/(kg m²)].
    double brake = 0;     ///< What its brake has left to hold it with in this step [N m s].

    /// [rad/s]
    [[nodiscard]] double speed() const {
        return track_ ? ratio_ * track_->mAngularVelocity : wheel_->GetAngularVelocity();
    }

    /// [N m s]
    void push(double impulse) {
        const double after = speed() + mobility * impulse;
        wheel_->SetAngularVelocity(static_cast<float>(after));
        if (track_) track_->mAngularVelocity = static_cast<float>(after / ratio_);
    }

    /// Shows the controller the soil's impulses as those of its own tyre [N s]. From them a clutch foresees
    /// its load, and a motorcycle its lean.
    void report(double along, double across) {
        (wheel_->*&Parts::mLongitudinalPart).SetTotalLambda(static_cast<float>(along));
        (wheel_->*&Parts::mLateralPart).SetTotalLambda(static_cast<float>(across));
    }

private:
    struct Parts : JPH::Wheel {
        using JPH::Wheel::mLateralPart;
        using JPH::Wheel::mLongitudinalPart;
    };

    JPH::Wheel* wheel_ = nullptr;
    JPH::VehicleTrack* track_ = nullptr;
    double ratio_ = 1;  ///< Of the wheel's speed to the track's.
};

}  // namespace sulco::detail::jolt
