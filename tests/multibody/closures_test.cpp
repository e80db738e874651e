#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "multibody/mechanisms.hpp"

namespace closures_test {

using namespace mechanisms;

/// The rocker's angle for a crank's angle in `four_bar`, by the law of cosines.
double rocker_angle(double crank) {
    const Vec2 to_crank(0.2 * std::sin(crank) - 0.6, 0.2 * std::cos(crank));
    const double span = glm::length(to_crank);
    return std::atan2(to_crank.x, to_crank.y) + std::acos((span * span + 0.25 - 0.45) / (2 * span * 0.5));
}

TEST_CASE_TEMPLATE("a four-bar follows its geometry, however it is closed", Real, float, double) {
    MultibodyDef def = four_bar();
    SUBCASE("at a point") {}
    SUBCASE("at a hinge") { def = four_bar(LoopType::hinge); }
    SUBCASE("three times over") {
        def.loops.push_back({"again", LoopType::hinge, def.loops[0].to, def.loops[0].from});
        def.loops.push_back({"brace", LoopType::rod, {"crank", {0, 0, 0.2}}, def.loops[0].to});
    }
    SUBCASE("by a rod") { def.loops = {{"rod", LoopType::rod, {"crank", {0, 0, 0.2}}, def.loops[0].to}}; }
    def.joints[0].motor = MotorDef{.max_torque = 1e3, .command = {MotorMode::speed, 10}};
    auto linkage = built<Real>(def);
    REQUIRE(linkage.teleport({.rotation = rotation_by({0.3, 0.5, 0.7})}));
    double worst = 0;
    run(linkage, 10, frame_time, [&] {
        worst =
            std::max(worst, std::abs(linkage.joint(2).position - rocker_angle(linkage.joint(0).position)));
    });
    CHECK(linkage.joint(0).position == about(100, 1e-6));
    CHECK(worst < 2e-5);
}

TEST_CASE_TEMPLATE("a swinging four-bar does not gain energy at 1/60 s", Real, float, double) {
    auto linkage = built<Real>(four_bar());
    REQUIRE(linkage.set_joint(0, 1.5));
    const double start = totals(linkage).energy;
    run(linkage, 5);
    CHECK(totals(linkage).energy > start - 1);
    double most = start;
    run(linkage, 120, frame_time, [&] { most = std::max(most, totals(linkage).energy); });
    // It has 4.9 J to swing with, and speeds that are half a step old make that read up to a tenth off.
    CHECK(most < start + 0.6);
}

TEST_CASE_TEMPLATE("setting a joint takes its loop along", Real, float, double) {
    auto linkage = built<Real>(four_bar());
    REQUIRE(linkage.set_joint(0, 4, 2));
    CHECK(linkage.joint(2).position == about(rocker_angle(4), 1e-4));
    CHECK(linkage.joint(2).speed == about((rocker_angle(4 + 1e-6) - rocker_angle(4 - 1e-6)) / 1e-6, 1e-3));

    const auto hash = linkage.state_hash();
    CHECK(linkage.set_joint(2, 1.5).error().message ==
          "joint 'rocker': its loops and couplings cannot follow it there");
    CHECK(linkage.state_hash() == hash);
}

TEST_CASE_TEMPLATE("a parallelogram with a third, redundant link swings as a pendulum", Real, float, double) {
    const Vec3 down(0, 0, -0.5);
    MultibodyDef def = on_stand(bar("first", 1, down), {});
    hang(def, "first", bar("deck", 1000, {2, 0, 0}), {.frame = {down}});
    for (const double x : {1.0, 2.0}) {
        const std::string name = std::to_string(x);
        hang(def, "stand", bar(name, 1, down), {.frame = {{x, 0, 0}}});
        def.loops.push_back({name, LoopType::hinge, {name, down}, {"deck", {x, 0, 0}}});
    }
    auto swing = built<Real>(def);
    auto pendulum = built<Real>(on_stand({"bob", 1, down, Mat3(0.0)}, {}));
    REQUIRE(swing.set_joint(0, 0.8));
    REQUIRE(pendulum.set_joint(0, 0.8));
    double worst = 0;
    run(swing, 3, frame_time, [&] {
        run(pendulum, frame_time);
        worst = std::max(worst, std::abs(swing.joint(3).position - pendulum.joint(0).position));
    });
    CHECK(worst < 0.02);
    run(swing, 120, frame_time, [&] { worst = std::max(worst, std::abs(swing.joint(3).position)); });
    CHECK(worst == about(0.8, 0.02));
    CHECK(swing.joint_error() < 1e-4);
}

TEST_CASE_TEMPLATE("a hinge loop makes a door of a free body", Real, float, double) {
    const Vec3 axis(0.6, 0.8, 0);
    const BodyDef leaf{"leaf", 3, {0.4, -0.1, 0.1}, principal_inertia(0.1, 0.2, 0.25)};
    MultibodyDef def = on_stand(leaf, {.type = JointType::free});
    def.loops = {{"hinge", LoopType::hinge, {"stand"}, {"leaf"}, axis}};
    auto looped = built<Real>(def);
    auto jointed = built<Real>(on_stand(leaf, {.axis = axis}));
    run(looped, 2, 1e-3);
    run(jointed, 2, 1e-3);
    CHECK(glm::distance(looped.pose(1) * x_axis, jointed.pose(1) * x_axis) < 1e-3);
    CHECK(glm::length(looped.reaction(0).force) < 1e-2);
}

TEST_CASE_TEMPLATE("a rod carries its share of a shelf", Real, float, double) {
    MultibodyDef def = on_stand(bar("shelf", 4, x_axis), {});
    def.loops = {{"stay", LoopType::rod, {"stand", z_axis}, {"shelf", x_axis}}};
    auto shelf = built<Real>(def);
    run(shelf, 1);
    CHECK(shelf.reaction(0).force.z == about(2 * 9.81, 1e-4));
    CHECK(shelf.reaction(0).force.x == about(2 * 9.81, 1e-4));
}

/// Joints 0 and 1 are the left and right rocker.
MultibodyDef rockers(const JointDef& left = {}, const JointDef& right = {}) {
    MultibodyDef def{.bodies = {{"chassis", 500, {0, 0, 0.3}, Mat3(100.0)}}};
    hang(def, "chassis", bar("left", 5, x_axis), left);
    hang(def, "chassis", bar("right", 5, x_axis), right);
    def.couplings = {{"differential", {{"left", 1}, {"right", 1}}}};
    return def;
}

TEST_CASE_TEMPLATE("a differential turns the other rocker back, and the chassis takes the mean", Real, float,
                   double) {
    for (const Vec3& lie : {Vec3(0.0), Vec3(0, 0.4, 0), Vec3(1, -2, 0.5)}) {
        auto rover = built<Real>(rockers({.motor = MotorDef{.command = {MotorMode::position, degrees(10)}}}));
        const Quat start = rotation_by(lie);
        REQUIRE(rover.teleport({.rotation = start}));
        run(rover, 3);
        CHECK(rover.joint(0).position == about(degrees(10), 1e-5));
        CHECK(rover.joint(1).position == about(degrees(-10), 1e-5));
        const auto pitch = [&](std::size_t body) {
            const Vec3 forward = glm::conjugate(start) * (rover.pose(body).rotation * x_axis);
            return std::atan2(-forward.z, forward.x);
        };
        CHECK(std::abs(pitch(0) - (pitch(1) + pitch(2)) / 2) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("coupled joints stop at whichever limit comes first", Real, float, double) {
    for (const double other_limit : {-0.3, -0.29, -0.31}) {
        auto rover = built<Real>(rockers(
            {.limits = JointLimits{-0.3, 0.3}, .motor = MotorDef{.command = {MotorMode::torque, 100}}},
            {.limits = JointLimits{other_limit, 0.3}}));
        run(rover, 2);
        CHECK(rover.joint(0).position == about(std::min(0.3, -other_limit), 1e-4));
        CHECK(rover.joint(1).position == about(std::max(-0.3, other_limit), 1e-4));
        REQUIRE(rover.command(0, {MotorMode::torque, -100}));
        run(rover, 2);
        CHECK(rover.joint(1).position == about(0.3, 1e-4));
    }
}

TEST_CASE_TEMPLATE("when coupled motors fight, the stronger wins", Real, float, double) {
    auto rover =
        built<Real>(rockers({.motor = MotorDef{.max_torque = 30, .command = {MotorMode::speed, 0.1}}},
                            {.motor = MotorDef{.max_torque = 80, .command = {MotorMode::speed, 0.2}}}));
    run(rover, 1);
    CHECK(rover.joint(0).speed == about(-0.2, 1e-3));
    CHECK(rover.joint(1).speed == about(0.2, 1e-6));
    CHECK(rover.joint(0).torque == about(30, 1e-6));
    CHECK(rover.joint(1).torque == about(30, 0.02));
}

TEST_CASE_TEMPLATE("an axle's differential splits torque evenly", Real, float, double) {
    MultibodyDef def = stand();
    hang(def, "stand", {"left", 1, Vec3(0.0), Mat3(1.0)}, {.damping = 10});
    hang(def, "stand", {"right", 1, Vec3(0.0), Mat3(1.0)}, {.damping = 30});
    hang(def, "stand", {"shaft"}, {.axis = x_axis, .motor = MotorDef{.command = {MotorMode::torque, 60}}});
    def.couplings = {{.terms = {{"left", 1}, {"right", 1}, {"shaft", -2}}, .offset = 0.5}};
    auto axle = built<Real>(def);
    run(axle, 100);
    CHECK(axle.joint(0).speed == about(3, 1e-4));
    CHECK(axle.joint(1).speed == about(1, 1e-4));
    CHECK(axle.joint(0).position + axle.joint(1).position - 2 * axle.joint(2).position == about(0.5, 1e-4));
}

TEST_CASE_TEMPLATE("friction on both sides of a differential holds their sum, and then slips", Real, float,
                   double) {
    for (const double torque : {29.0, 31.0}) {
        auto rover = built<Real>(rockers({.friction = 10, .motor = MotorDef{}}, {.friction = 20}));
        REQUIRE(rover.set_joint(0, 0.1, 1));
        run(rover, 1);
        const double stopped = rover.joint(0).position;
        REQUIRE(rover.command(0, {MotorMode::torque, torque}));
        run(rover, 1);
        CHECK((std::abs(rover.joint(0).position - stopped) < 1e-5) == (torque < 30));
    }
}

TEST_CASE_TEMPLATE("random commands never confound motors, friction and limits in a loop", Real, float,
                   double) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        std::mt19937 engine(seed);
        const auto draw = [&](double most) { return most * double(engine() % 1000) / 1000; };
        MultibodyDef def = four_bar();
        for (JointDef& joint : def.joints) {
            joint.friction = std::max(0.0, draw(2) - 1);
            joint.limits = JointLimits{-draw(0.6), draw(0.6)};
            joint.motor = MotorDef{.max_torque = draw(10), .max_speed = 3};
        }
        auto linkage = built<Real>(def);
        double excess = 0;
        for (int i = 0; i < 50; ++i) {
            const MotorCommand command{MotorMode(engine() % 4), engine() % 3 == 0 ? 0 : draw(4) - 2};
            REQUIRE(linkage.command(engine() % 3, command));
            run(linkage, 0.3, frame_time, [&] {
                for (std::size_t j = 0; j < 3; ++j) {
                    const auto [position, speed, torque] = linkage.joint(j);
                    const auto [lower, upper] = def.joints[j].limits.value_or(JointLimits{});
                    excess =
                        std::max({excess, position - upper, lower - position,
                                  std::abs(torque) - def.joints[j].motor.value_or(MotorDef{}).max_torque});
                }
            });
        }
        CHECK(excess < 1e-3);
    }
}

}  // namespace closures_test
