#include "jolt/car.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

#include "sulco/world/world.hpp"

namespace jolt_test {
namespace {

struct CarSite : Site {
    explicit CarSite(const Soil& ground, Vec2 slope = Vec2(0.0))
        : Site({.soil = ground, .cell = 0.03, .surface = Plane{.slope = slope}, .frame = y_up()}) {}

    JPH::Ref<JPH::VehicleConstraint> car = add_car(*this);
    JoltCar<float> on_soil = *JoltCar<float>::make(soil, *car);
    JPH::Body& chassis = *car->GetVehicleBody();

    Flags drive(double seconds, float pedal, float brake, float right = 0) {
        static_cast<JPH::WheeledVehicleController*>(car->GetController())
            ->SetDriverInput(pedal, right, brake, 0);
        if (pedal != 0) bodies().ActivateBody(chassis.GetID());
        return run(seconds);
    }

    [[nodiscard]] double speed() const { return chassis.GetLinearVelocity().Length(); }

    [[nodiscard]] double carried() const {
        double total = 0;
        for (std::size_t wheel = 0; wheel < 4; ++wheel) total += on_soil.contact(wheel)->force.y;
        return total;
    }
};

constexpr double top_spin = 30;  // [rad/s]

/// After 3 s of a torque on each wheel [m/s].
double speed_in_jolt(const Soil& soil, float torque) {
    CarSite site(soil);
    site.chassis.SetAllowSleeping(false);
    site.run(2);
    // After the wheels have met the soil, which is when the engine of Jolt gives its torque.
    site.car->SetPostCollideCallback([&](JPH::VehicleConstraint& car, const auto& context) {
        for (JPH::Wheel* wheel : car.GetWheels()) {
            if (wheel->GetAngularVelocity() < top_spin)
                static_cast<JPH::WheelWV*>(wheel)->ApplyTorque(torque, context.mDeltaTime);
        }
    });
    site.run(3);
    return site.speed();
}

/// The same for a rover of the car's mass, wheels and springs. Without the springs it would dig two opposite
/// wheels free, and rock on the others.
double speed_in_world(const Soil& soil, double torque) {
    constexpr double sprung = car_mass - 44;
    // Jolt's springs of 1.5 Hz and half the critical damping, on the 157 kg that a corner of its box seems to
    // have.
    constexpr double stiffness = 13.9e3, damping = 1480;
    const Mat3 inertia = inertia_of(Box{{3.6, 1.6, 0.4}}, car_mass);
    RoverDef twin{.multibody = {.bodies = {{"chassis", sprung, {0, 0, 0.46}, inertia}}}};
    for (int i = 0; i < 4; ++i) {
        const std::string name = "wheel " + std::to_string(i), strut = "strut " + std::to_string(i);
        twin.multibody.bodies.push_back({strut, 1, Vec3(0.0), Mat3(0.01)});
        twin.multibody.bodies.push_back({name, 10, Vec3(0.0), Mat3(0.9)});
        twin.multibody.joints.push_back({.name = strut,
                                         .type = JointType::prismatic,
                                         .parent = "chassis",
                                         .child = strut,
                                         .frame = {{i < 2 ? 1.3 : -1.3, i % 2 == 0 ? 0.85 : -0.85, 0}},
                                         .axis = {0, 0, 1}});
        JointDef& spring = twin.multibody.joints.back();
        spring.stiffness = stiffness;
        spring.damping = damping;
        spring.rest = -sprung / 4 * gravity::earth / stiffness;
        twin.multibody.joints.push_back(
            {.name = name, .parent = strut, .child = name, .motor = MotorDef{torque}});
        twin.wheels.push_back({name, car_wheel});
    }
    auto world = World<float>::make({.terrain = {.soil = soil, .cell = 0.03}});
    const RoverId id = *world->add(twin);
    REQUIRE(world->drive(id, {.speed = top_spin * car_wheel.radius}));
    for (int step = 0; step < 180; ++step) world->step(dt);
    return world->telemetry(id)->speed;
}

}  // namespace

TEST_CASE("Jolt's car gathers speed as a rover of a World does, and stalls where that does") {
    CHECK(speed_in_jolt(soils::lete_sand, 100) == within(0.1, speed_in_world(soils::lete_sand, 100)));
    CHECK(speed_in_jolt(soils::grenville_loam_24, 150) ==
          within(0.1, speed_in_world(soils::grenville_loam_24, 150)));
    // This one only just breaks the wheels loose, so that they dig.
    CHECK(speed_in_jolt(soils::dry_sand, 300) == within(0.1, speed_in_world(soils::dry_sand, 300)));
    // This torque spins the wheels, so that the soil's grip sets the pace.
    CHECK(speed_in_jolt(soils::dry_sand, 800) == within(0.1, speed_in_world(soils::dry_sand, 800)));
    CHECK(std::abs(speed_in_world(soils::dry_sand, 50)) < 0.005);
    CHECK(speed_in_jolt(soils::dry_sand, 50) < 0.005);
}

TEST_CASE("Jolt's car drives off on loam, turns, leaves ruts and brakes") {
    CarSite site(soils::grenville_loam_24);
    REQUIRE(site.soil.add_height_field({.size = 8, .stride = 2}));
    CHECK_FALSE(site.drive(3, 0.4F, 0).any());
    CHECK(site.speed() > 3);
    CHECK(site.terrain.height({0.85, -3}) < -0.01);
    CHECK_FALSE(site.drive(2, 0.3F, 0, 0.5F).any());
    CHECK(site.chassis.GetPosition().GetX() < -1);

    site.drive(4, 0, 1);
    CHECK(site.speed() < 0.005);
    CHECK(site.carried() == within(0.03, car_mass * gravity::earth));
    CHECK(refused(site.on_soil.contact(4), "no wheel 4"));
}

TEST_CASE("Jolt's tracked vehicle feels the soil in its engine, and brakes") {
    Site site({.soil = soils::lete_sand, .cell = 0.05, .frame = y_up()});
    JPH::Body& hull =
        site.body(add_body(site, new JPH::BoxShape({0.8F, 0.2F, 1.8F}), {{0, 0.8, 0}}, car_mass));
    JPH::VehicleConstraintSettings settings;
    auto* drivetrain = new JPH::TrackedVehicleControllerSettings;
    settings.mController = drivetrain;
    for (JPH::uint index = 0; index < 6; ++index) {
        auto* wheel = new JPH::WheelSettingsTV;
        wheel->mPosition = {index < 3 ? 0.85F : -0.85F, -0.1F, 1.3F * (static_cast<float>(index % 3) - 1)};
        wheel->mRadius = car_wheel.radius;
        wheel->mWidth = car_wheel.width;
        settings.mWheels.emplace_back(wheel);
        drivetrain->mTracks[index / 3].mWheels.push_back(index);
        drivetrain->mTracks[index / 3].mDrivenWheel = index;
        drivetrain->mTracks[index / 3].mAngularDamping = 0;
    }
    constexpr double torque = 20;  // [N m]
    drivetrain->mEngine.mMaxTorque = torque;
    drivetrain->mEngine.mNormalizedTorque.mPoints = {{0, 1}, {1, 1}};
    drivetrain->mTransmission.mGearRatios = {4};
    drivetrain->mTransmission.mClutchReleaseTime = 0;
    const JPH::Ref vehicle = new JPH::VehicleConstraint(hull, settings);
    vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
    site.system().AddConstraint(vehicle);
    site.system().AddStepListener(vehicle);
    auto on_soil = JoltCar<float>::make(site.soil, *vehicle);
    CHECK(refused(on_soil->lock(Locks::all), "no differential"));

    auto& driver = static_cast<JPH::TrackedVehicleController&>(*vehicle->GetController());
    driver.SetDriverInput(1, 1, 1, 0);
    CHECK_FALSE(site.run(1).any());
    const double before = hull.GetLinearVelocity().GetZ();
    site.run(1);
    // Each track gets the engine's torque through both gears, and has an inertia of 10 kg m².
    const double thrust = 2 * torque * 4 * 6 / car_wheel.radius;
    const double free = thrust / (car_mass + 2 * 10 / (car_wheel.radius * car_wheel.radius));
    const double gained = hull.GetLinearVelocity().GetZ() - before;
    CHECK(gained < free);
    CHECK(gained > free - 0.1 * gravity::earth);  // a motion resistance under 10%
    driver.SetDriverInput(0, 1, 1, 1);
    site.run(2);
    CHECK(hull.GetLinearVelocity().Length() < 0.005);
}

TEST_CASE("Jolt's car coasts to a halt in sand, and rolls on over rock") {
    const auto speed_left = [](const Soil& soil) {
        CarSite site(soil);
        site.car->GetVehicleBody()->SetLinearVelocity({0, 0, 3});
        for (JPH::Wheel* wheel : site.car->GetWheels()) wheel->SetAngularVelocity(3 / car_wheel.radius);
        site.drive(4, 0, 0);
        return site.speed();
    };
    CHECK(speed_left(soils::dry_sand) < 0.1);
    CHECK(speed_left(soils::rock) > 3 - 4 * 0.02 * gravity::earth);  // a rolling resistance under 2%
}

TEST_CASE("Jolt's car accelerates no harder than the soil's friction allows") {
    Soil slick = soils::lete_sand;
    slick.cohesion = 0;
    slick.friction = degrees(12);
    CarSite site(slick);
    site.drive(1, 1, 0);
    const double limit = gravity::earth * std::tan(slick.friction);
    CHECK(site.speed() < limit);
    CHECK(site.speed() > 0.2 * limit);
}

TEST_CASE("braked on a slope, Jolt's car stays where it is, and as deep") {
    const double grade = std::tan(degrees(5));
    for (const Soil& soil : {soils::grenville_loam_24, soils::dry_sand}) {
        for (const Vec2 slope : {Vec2(0, grade), Vec2(grade, 0)}) {
            CarSite site(soil, slope);
            site.chassis.SetAllowSleeping(false);
            site.drive(3, 0, 1);
            const Vec3 parked = site.position(site.chassis.GetID());
            const double sinkage = site.on_soil.contact(0)->sinkage;
            CHECK_FALSE(site.drive(15, 0, 1).any());
            INFO("kphi ", soil.kphi, ", slope across ", slope.x, ", sinkage ", sinkage);
            CHECK(glm::distance(site.position(site.chassis.GetID()), parked) < 2e-3);
            CHECK(std::abs(site.on_soil.contact(0)->sinkage - sinkage) < 1e-3);
        }
    }
}

TEST_CASE("a wheel of Jolt's car that sinks past its axle raises the flag") {
    CarSite site({.n = 1, .kc = 0, .kphi = 2e4});
    CHECK(site.drive(2, 0, 1).has(Flag::buried));
    CHECK(site.on_soil.contact(0)->sinkage > car_wheel.radius);
}

TEST_CASE("an overturned car rests on its roof, and its chassis may still be added by hand") {
    CarSite site(soils::dry_sand);
    const JPH::BodyID chassis = site.chassis.GetID();
    site.bodies().SetRotation(chassis, to_jolt(rotation_by({0, 0, degrees(180)})),
                              JPH::EActivation::Activate);
    site.drive(2, 0, 1);
    CHECK(site.position(chassis).y == within(0.25, 0.2));

    CHECK(site.soil.add(chassis));
    { const JoltCar<float> gone = std::move(site.on_soil); }
    CHECK(site.soil.contact(chassis));
}

TEST_CASE("Jolt's saved state and the terrain's snapshot roll a car back exactly") {
    CarSite site(soils::lete_sand);
    site.drive(1, 0.2F, 0);
    JPH::StateRecorderImpl state;
    site.system().SaveState(state);
    const Bytes ground = site.terrain.save();
    site.drive(0.25, 0, 1);
    const std::uint64_t first = site.terrain.state_hash();

    REQUIRE(site.system().RestoreState(state));
    REQUIRE(site.terrain.load(ground));
    site.drive(0.25, 0, 1);
    CHECK(site.terrain.state_hash() == first);
}

TEST_CASE("Jolt's car stands on a deck above the soil, and leaves no mark") {
    CarSite site(soils::dry_sand);
    const JPH::BodyCreationSettings deck(new JPH::BoxShape({3, 0.1F, 3}), JPH::RVec3(0, -0.05F, 0),
                                         JPH::Quat::sIdentity(), JPH::EMotionType::Static, fixed_layer);
    const JPH::BodyID id = site.bodies().CreateAndAddBody(deck, JPH::EActivation::DontActivate);
    site.drive(1, 0, 1);
    CHECK(site.car->GetWheel(0)->GetContactBodyID() == id);
    CHECK(site.terrain.volumes().ruts == 0);
}

TEST_CASE("Jolt's car stays on the soil when its tester and callbacks are set later, and calls them") {
    CarSite site(soils::dry_sand);
    int steps = 0;
    const JPH::Ref<JPH::VehicleCollisionTester> tester = new JPH::VehicleCollisionTesterRay(moving_layer);
    site.car->SetVehicleCollisionTester(tester);
    site.car->SetPreStepCallback([&](auto&&...) { ++steps; });
    site.car->SetCombineFriction(
        [](JPH::uint, float& along, float& across, auto&&...) { along = across = 5; });
    site.chassis.SetAllowSleeping(false);
    CHECK_FALSE(site.drive(3, 0, 1).any());
    CHECK(steps == 180);
    CHECK(site.carried() == within(0.03, car_mass * gravity::earth));
    CHECK(static_cast<JPH::WheelWV*>(site.car->GetWheel(0))->mCombinedLateralFriction == 0);

    int chained = 0;
    site.car->SetPreStepCallback([&, earlier = site.car->GetPreStepCallback()](auto&&... all) {
        ++chained;
        earlier(all...);
    });
    site.drive(1, 0, 1);
    CHECK(chained == 60);
    CHECK(steps == 240);

    { const JoltCar<float> gone = std::move(site.on_soil); }
    CHECK(site.car->GetVehicleCollisionTester() == tester.GetPtr());
}

TEST_CASE("Jolt's car wakes when the ground goes from under it") {
    CarSite site(soils::dry_sand);
    site.drive(3, 0, 1);
    REQUIRE_FALSE(site.chassis.IsActive());
    const double rested = site.chassis.GetPosition().GetY();
    REQUIRE(site.terrain.stamp(Crater{.radius = 4, .depth = 0.4}));
    site.drive(1, 0, 1);
    CHECK(site.chassis.GetPosition().GetY() < rested - 0.15);
}

}  // namespace jolt_test
