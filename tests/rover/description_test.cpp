#include <doctest/doctest.h>

#include "sulco/rover/presets.hpp"
#include "sulco/rover/single_body.hpp"

using namespace sulco;

namespace {

double total_mass(const RoverDef& rover) {
    double mass = 0;
    for (const BodyDef& body : rover.multibody.bodies) mass += body.mass;
    return mass;
}

/// The Viper, once spoilt, is refused with a message that has these words.
void check_refusal(const char* words, void (*spoil)(RoverDef&)) {
    RoverDef rover = rovers::viper();
    spoil(rover);
    const std::string message = validate(rover).error().message;
    CHECK_MESSAGE(message.find(words) != std::string::npos, words, " is not in: ", message);
}

}  // namespace

TEST_CASE("the Viper has the masses and the linkage of Chrono's") {
    const RoverDef viper = rovers::viper();
    CHECK(total_mass(viper) == doctest::Approx(434.9));
    CHECK(viper.multibody.bodies.size() == 21);
    CHECK(viper.multibody.loops.size() == 4);
    const RoverLayout layout = *layout_of(viper);
    REQUIRE(layout.wheels.size() == 4);
    for (const WheelMount& wheel : layout.wheels) {
        CHECK(glm::distance(glm::abs(wheel.centre), Vec2(0.6418, 0.6098)) < 1e-12);
        CHECK(wheel.steering_range.upper == doctest::Approx(degrees(30)));
    }
    const RoverDef smooth = with_smooth_wheels(viper);
    for (const WheelDef& wheel : smooth.wheels) CHECK(wheel.shape.grousers == 0);
}

TEST_CASE("Curiosity steers its corners about its middle axle") {
    const RoverLayout layout = *layout_of(*rovers::named("curiosity"));
    REQUIRE(layout.wheels.size() == 6);
    CHECK(layout.centre.x == doctest::Approx(-0.089));
    for (const WheelMount& wheel : layout.wheels)
        CHECK(wheel.steering_joint.has_value() == (std::abs(wheel.centre.x) > 1));
    CHECK_FALSE(rovers::named("opportunity"));
}

TEST_CASE("builders take any number of axles that their suspension can carry") {
    std::vector<AxleDef> axles;
    for (std::size_t count = 0; count <= 5; ++count) {
        const auto wheels = [](const Result<RoverDef>& rover) {
            return rover ? layout_of(*rover)->wheels.size() : 0;
        };
        CHECK(wheels(rigid_chassis({.axles = axles})) == 2 * count);
        CHECK(wheels(double_wishbone({.axles = axles})) == 2 * count);
        CHECK(wheels(rocker_bogie({.axles = axles})) == (count >= 2 && count <= 4 ? 2 * count : 0));
        axles.push_back({{1 - 0.6 * static_cast<double>(count), 0.7, 0}, count == 0 ? 0.5 : 0.0});
    }
    CHECK_FALSE(rocker_bogie({.bogie_pivots = {Vec3(0.0), Vec3(1.0)}}));
}

TEST_CASE("a single body has its solid's inertia") {
    const auto inertia = [](const Shape& shape) {
        return single_body(shape, 10).multibody.bodies[0].inertia;
    };
    CHECK(inertia(Sphere{0.5})[0][0] == doctest::Approx(1));
    CHECK(inertia(Box{{1, 2, 3}})[2][2] == doctest::Approx(50.0 / 12));
    CHECK(inertia(Wheel{1, 2})[1][1] == doctest::Approx(5));
    CHECK(inertia(Capsule{1e-6, 3})[0][0] == doctest::Approx(7.5));  // a rod
}

TEST_CASE("a faulty rover is refused by the name of the part") {
    check_refusal("\"axle\": there is no such joint",
                  [](RoverDef& rover) { rover.wheels[1].joint = "axle"; });
    check_refusal("listed twice", [](RoverDef& rover) { rover.wheels[1] = rover.wheels[0]; });
    check_refusal("radius is -1", [](RoverDef& rover) { rover.wheels[0].shape.radius = -1; });
    check_refusal("\"helm\" does not exist",
                  [](RoverDef& rover) { rover.wheels[0].steering_joint = "helm"; });
    check_refusal("does not carry",
                  [](RoverDef& rover) { rover.wheels[0].steering_joint = "rear_left_steering"; });
    check_refusal("have a motor",
                  [](RoverDef& rover) { rover.wheels[0].steering_joint = "front_left_upright_pivot"; });
    check_refusal("of vertical",
                  [](RoverDef& rover) { rover.wheels[0].steering_joint = "front_left_lower_arm_pivot"; });
    check_refusal("of level", [](RoverDef& rover) { rover.wheels[0].joint = "front_left_steering"; });
    check_refusal("\"hull\"", [](RoverDef& rover) { rover.colliders[0].body = "hull"; });
    check_refusal("unit length", [](RoverDef& rover) { rover.visuals[0].visual.pose.rotation *= 3.0; });
    check_refusal("mass", [](RoverDef& rover) { rover.multibody.bodies[0].mass = -1; });
}
