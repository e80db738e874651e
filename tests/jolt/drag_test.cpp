#include "jolt/jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <doctest/doctest.h>

#include "drag/pushed_body.hpp"

namespace drag_test {
namespace {

constexpr auto jolt = sulco::DragEngine::jolt;

double speed_in_jolt(const PushedBody& pushed) {
    jolt_test::JoltWorld world;
    world.system().SetGravity(JPH::Vec3::sZero());
    JPH::BodyCreationSettings settings(new JPH::SphereShape(1), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, jolt_test::moving_layer);
    const auto mass = static_cast<float>(pushed.push.mass);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {mass, JPH::Mat44::sScale(mass)};
    settings.mLinearDamping = settings.mAngularDamping = static_cast<float>(pushed.coefficient);
    const JPH::BodyID body = world.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);

    const bool angular = pushed.push.angular;
    const JPH::Vec3 push(static_cast<float>(pushed.force()), 0, 0);
    for (int i = 0; i < pushed.steps(); ++i) {
        angular ? world.bodies().AddTorque(body, push) : world.bodies().AddForce(body, push);
        world.step(pushed.def.step, pushed.def.substeps);
    }
    return (angular ? world.bodies().GetAngularVelocity(body) : world.bodies().GetLinearVelocity(body))
        .GetX();
}

}  // namespace

TEST_CASE("a body in Jolt reaches the wanted speed") { check_top_speeds(jolt, speed_in_jolt); }

TEST_CASE("a body in Jolt reaches it with four collision steps") { check_top_speeds(jolt, speed_in_jolt, 4); }

TEST_CASE("uncorrected, Jolt falls short by one step's push") {
    CHECK(uncorrected_speed(jolt, speed_in_jolt, 10, 20) == about(19.8));
    CHECK(uncorrected_speed(jolt, speed_in_jolt, 50, 15) == about(14));
}

TEST_CASE("Jolt stops a body whose drag is past one over the step, and clamps a fast one") {
    const sulco::EngineDragDef def{jolt, 0.02};
    CHECK(speed_in_jolt({def, 50, 60}) == 0);
    for (const sulco::Push& push : {sulco::Push(900), sulco::torque_on(900, 1)}) {
        CHECK(speed_in_jolt({def, push, 1}) == about(*sulco::engine_top_speed(def, push, 1)));
    }
}

}  // namespace drag_test
