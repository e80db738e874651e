#include "jolt/site.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "hosts/truck_checks.hpp"
#include "sulco/drivetrain/detail/engine.hpp"

namespace jolt_test {
namespace {

using truck_scenes::TruckScene;

/// Takes from a scene's truck what Jolt's drivetrain lacks: a torque converter, and losses in the gears. A
/// driver who holds a speed makes up for both.
TruckScene with_plain_clutch(TruckScene scene) {
    if (scene.speed) return scene;
    scene.truck.powertrain->converter.reset();
    scene.truck.powertrain->gearbox.efficiency = 1;
    return scene;
}

/// Where its chassis stands in a `World`.
Pose starting_pose(const TruckScene& scene) {
    World<float> world = *World<float>::make({.terrain = scene.terrain});
    return world.telemetry(*world.add(scene.truck))->pose;
}

/// Such a truck as a user would copy it into a `VehicleConstraint`, with Jolt's own engine, clutch, gearbox,
/// differentials and springs.
class TruckAsCar {
public:
    explicit TruckAsCar(const TruckScene& scene)
        : def_(scene.truck),
          layout_(*layout_of(def_)),
          poses_(rest_poses(def_.multibody)),
          site_(scene.terrain) {
        JPH::VehicleConstraintSettings settings;
        settings.mUp = JPH::Vec3::sAxisZ();
        settings.mForward = JPH::Vec3::sAxisX();
        JPH::Body& chassis = add_chassis(starting_pose(scene));
        for (const WheelMount& mount : layout_.wheels) settings.mWheels.emplace_back(wheel_of(mount));
        settings.mController = drivetrain_for(scene);
        car_ = new JPH::VehicleConstraint(chassis, settings);
        car_->SetVehicleCollisionTester(
            new JPH::VehicleCollisionTesterRay(moving_layer, JPH::Vec3::sAxisZ()));
        site_.system().AddConstraint(car_);
        site_.system().AddStepListener(car_);
        on_soil_.emplace(*JoltCar<float>::make(site_.soil, *car_, {.tyre = def_.wheels[0].shape.tyre}));
        controller().GetTransmission().Set(1, 1);
    }

    JoltCar<float>& on_soil() { return *on_soil_; }

    Result<> drive(const CarCommand& command) {
        steer_ = command.steer;
        throttle_ = command.throttle;
        return on_soil_->lock(command.locks);
    }
    Result<> drive(const DriveCommand& command) {
        wanted_ = command.speed;
        return {};
    }

    Telemetry step() {
        const double pedal = wanted_ ? pedal_for(*wanted_) : 1;
        controller().SetDriverInput(static_cast<float>(std::max(pedal, 1e-3)), static_cast<float>(-steer_),
                                    static_cast<float>(std::max(-pedal, 0.0)), 0);
        slip_clutch(std::max(pedal, 0.0));
        site_.run(dt);
        trip_.follow(wanted_.value_or(1), speed(), dt);
        return {.speed = speed(), .outcome = trip_.stuck() ? Outcome::stuck : Outcome::moving};
    }

private:
    static constexpr double sag = 0.11;  // [m] That of a spring of 1.5 Hz.

    JPH::WheeledVehicleController& controller() {
        return *static_cast<JPH::WheeledVehicleController*>(car_->GetController());
    }
    [[nodiscard]] double speed() const {
        const JPH::Body& body = *car_->GetVehicleBody();
        return body.GetLinearVelocity().Dot(body.GetRotation() * JPH::Vec3::sAxisX());
    }

    /// To move off, a truck's clutch takes what the engine gives at its launch speed. Jolt's is viscous.
    void slip_clutch(double pedal) {
        const double launch = def_.powertrain->engine.idle_rpm * (1 + pedal * throttle_);
        const double slip = (launch - controller().GetWheelSpeedAtClutch()) * detail::rpm;
        const double torque = controller().GetEngine().GetTorque(static_cast<float>(pedal));
        controller().GetTransmission().mClutchStrength =
            slip > 0 ? static_cast<float>(std::clamp(torque / slip, 0.0, 100.0)) : 100;
    }

    /// Below 0 it is the brake. As a truck's driver does, it holds the wheels' speed once they slip by 20%.
    double pedal_for(double wanted) {
        double rim = 0;
        for (const JPH::Wheel* wheel : car_->GetWheels())
            rim += wheel->GetAngularVelocity() * wheel->GetSettings()->mRadius / 4;
        const double lacking = wanted - std::max(speed(), 0.8 * rim);
        learnt_ = std::clamp(learnt_ + 0.6 * lacking * dt, -1.0, 1.0);
        return std::clamp(learnt_ + 0.4 * lacking, -1.0, 1.0);
    }

    /// With the mass of all the truck's parts.
    JPH::Body& add_chassis(const Pose& pose) {
        const std::vector<BodyDef>& bodies = def_.multibody.bodies;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            mass_ += bodies[i].mass;
            centre_ += bodies[i].mass * (poses_[i] * bodies[i].centre_of_mass);
        }
        centre_ /= mass_;
        const ColliderDef& frame = def_.colliders.front();
        const JPH::Ref<JPH::Shape> box = new JPH::RotatedTranslatedShape(
            to_jolt(frame.pose.position), JPH::Quat::sIdentity(),
            new JPH::BoxShape(to_jolt(std::get<Box>(frame.shape).size / 2.0)));
        const JPH::BodyID id =
            add_body(site_, new JPH::OffsetCenterOfMassShape(box, to_jolt(centre_ - frame.pose.position)),
                     pose, static_cast<float>(mass_));
        site_.body(id).GetMotionProperties()->SetLinearDamping(0);
        return site_.body(id);
    }

    [[nodiscard]] JPH::WheelSettingsWV* wheel_of(const WheelMount& mount) const {
        const Vec3 hub = poses_[mount.body].position;
        const double carried = mass_ / 4 * (1 + centre_.x / hub.x);
        const double stiffness = carried * gravity::earth / sag;
        auto* wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = to_jolt(hub + Vec3(0, 0, 0.3));
        wheel->mSuspensionDirection = -JPH::Vec3::sAxisZ();
        wheel->mSteeringAxis = wheel->mWheelUp = JPH::Vec3::sAxisZ();
        wheel->mWheelForward = JPH::Vec3::sAxisX();
        wheel->mSuspensionMinLength = 0.15F;
        wheel->mSuspensionMaxLength = static_cast<float>(0.3 + sag);
        wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, static_cast<float>(stiffness),
                                    static_cast<float>(0.7 * std::sqrt(stiffness * carried))};
        wheel->mRadius = static_cast<float>(mount.radius);
        wheel->mWidth = static_cast<float>(def_.wheels[0].shape.width);
        wheel->mInertia = static_cast<float>(def_.multibody.bodies[mount.body].inertia[1].y);
        wheel->mAngularDamping = 0;
        wheel->mMaxSteerAngle = mount.steering_joint ? static_cast<float>(mount.steering_range.upper) : 0;
        wheel->mMaxBrakeTorque = 3000;
        return wheel;
    }

    /// Its pedal is held down, on the curve that the truck's engine has at the scene's throttle.
    [[nodiscard]] JPH::WheeledVehicleControllerSettings* drivetrain_for(const TruckScene& scene) const {
        const auto& [engine, motor, clutch, converter, gearbox, transfer_case, axles, steering] =
            *def_.powertrain;
        const CarCommand& told = scene.controls;
        auto* made = new JPH::WheeledVehicleControllerSettings;
        made->mEngine.mMaxTorque = 1;
        made->mEngine.mMinRPM = static_cast<float>(engine.idle_rpm);
        made->mEngine.mMaxRPM = static_cast<float>(engine.max_rpm);
        made->mEngine.mInertia = static_cast<float>(engine.inertia);
        made->mEngine.mAngularDamping = 0;
        made->mEngine.mNormalizedTorque.Clear();
        for (int point = 0; point <= 40; ++point) {
            const double spin = engine.max_rpm * detail::rpm * point / 40;
            const double torque =
                std::min(std::lerp(detail::overrun_torque(engine, spin), detail::full_torque(engine, spin),
                                   detail::PedalMap(engine).opening(scene.speed ? 1 : told.throttle)),
                         detail::limited_torque(engine, spin));
            made->mEngine.mNormalizedTorque.AddPoint(static_cast<float>(point) / 40,
                                                     static_cast<float>(torque));
        }

        JPH::VehicleTransmissionSettings& box = made->mTransmission;
        box.mGearRatios.assign(gearbox.ratios.begin(),
                               told.gear ? gearbox.ratios.begin() + 1 : gearbox.ratios.end());
        const double usual =
            gearbox.upshift_rpm.value_or(0.88 * engine.max_rpm) * std::lerp(0.6, 1.0, told.throttle);
        const double clear_of_idle = 1.5 * engine.idle_rpm * gearbox.ratios[0] / gearbox.ratios[1];
        box.mShiftUpRPM = static_cast<float>(std::max(usual, clear_of_idle));
        box.mShiftDownRPM = box.mShiftUpRPM / 3;
        box.mSwitchTime = static_cast<float>(gearbox.shift_time);
        box.mClutchReleaseTime = 0.05F;

        const auto ratio =
            static_cast<float>(gearbox.final_drive * (told.low_range ? transfer_case.low_range : 1));
        made->mDifferentialLimitedSlipRatio = FLT_MAX;
        for (const int left : {0, 2})
            made->mDifferentials.push_back({left, left + 1, ratio, 0.5F, FLT_MAX, 0.5F});
        return made;
    }

    RoverDef def_;
    RoverLayout layout_;
    std::vector<Pose> poses_;
    Site site_;
    JPH::Ref<JPH::VehicleConstraint> car_;
    double mass_ = 0;
    Vec3 centre_{0.0};
    std::optional<double> wanted_;
    double steer_ = 0, throttle_ = 0, learnt_ = 0;
    Trip trip_;
    std::optional<JoltCar<float>> on_soil_;
};

}  // namespace

TEST_CASE("Jolt's car, with a truck's tyres and figures, drives and sticks as that truck does in a World") {
    for (const TruckScene& original : truck_scenes::all()) {
        const TruckScene scene = with_plain_clutch(original);
        TruckAsCar car(scene);
        const auto drive = [&](const auto& command) { return car.drive(command); };
        check_against_world(scene, run(scene, dt, drive, [&] { return car.step(); }));
    }
}

TEST_CASE("the tyres of Jolt's car flatten under their load as they are let down") {
    TruckAsCar car(with_plain_clutch(truck_scenes::full_throttle("asphalt", soils::asphalt)));
    REQUIRE(car.drive(DriveCommand{.speed = 0}));
    for (int step = 0; step < 60; ++step) car.step();
    const double hard = car.on_soil().contact(0)->deflection;
    CHECK(refused(car.on_soil().inflate(-1), "inflation"));
    REQUIRE(car.on_soil().inflate(80e3));
    for (int step = 0; step < 90; ++step) car.step();
    CHECK(hard > 0.01);
    CHECK(car.on_soil().contact(0)->deflection > 1.5 * hard);
}

}  // namespace jolt_test
