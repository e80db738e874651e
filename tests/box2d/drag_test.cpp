#include <box2d/box2d.h>
#include <doctest/doctest.h>

#include "drag/pushed_body.hpp"

namespace drag_test {
namespace {

constexpr auto box2d = sulco::DragEngine::box2d2;

double speed_in_box2d(const PushedBody& pushed) {
    b2World world(b2Vec2(0, 0));
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.linearDamping = def.angularDamping = static_cast<float>(pushed.coefficient);
    b2Body* body = world.CreateBody(&def);
    const auto mass = static_cast<float>(pushed.push.mass);
    const b2MassData mass_data{mass, b2Vec2(0, 0), mass};
    body->SetMassData(&mass_data);

    const bool angular = pushed.push.angular;
    const auto push = static_cast<float>(pushed.force());
    for (int i = 0; i < pushed.steps(); ++i) {
        angular ? body->ApplyTorque(push, true) : body->ApplyForceToCenter(b2Vec2(push, 0), true);
        world.Step(static_cast<float>(pushed.def.step), 8, 3);
    }
    return angular ? body->GetAngularVelocity() : body->GetLinearVelocity().x;
}

}  // namespace

TEST_CASE("a body in Box2D 2.4 reaches the wanted speed") { check_top_speeds(box2d, speed_in_box2d); }

TEST_CASE("Box2D 2.4 needs no correction, and Unity's makes it too fast") {
    CHECK(uncorrected_speed(box2d, speed_in_box2d, 10, 20) == about(20));
    CHECK(uncorrected_speed(box2d, speed_in_box2d, 50, 15) == about(15));
    const double for_unity = *sulco::engine_drag({sulco::DragEngine::unity, 0.02}, 50, 15);
    CHECK(speed_in_box2d({{box2d, 0.02}, 50, for_unity}) == about(16));
}

TEST_CASE("Box2D 2.4 limits how far a body moves and turns in a step") {
    const sulco::EngineDragDef def{box2d, 0.02};
    for (const sulco::Push& push : {sulco::Push(900), sulco::torque_on(900, 1)}) {
        CHECK(speed_in_box2d({def, push, 1}) == about(*sulco::engine_top_speed(def, push, 1)));
    }
}

}  // namespace drag_test
