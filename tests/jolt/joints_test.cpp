#include "jolt/site.hpp"

#include "sulco/world/world.hpp"

namespace jolt_test {
namespace {

/// An arm of 2 kg that sticks out along x from a fixed post, in the air.
RoverDef arm_on(JointDef joint) {
    joint.name = "shoulder";
    joint.parent = "post";
    joint.child = "arm";
    joint.frame = {{0.1, 0.2, 0.3}, rotation_by({0, 0, degrees(30)})};
    return {.multibody = {.bodies = {{"post"}, {"arm", 2, {0.5, 0, 0}, Mat3(0.1)}},
                          .joints = {joint},
                          .anchored = true}};
}

/// Checks that the arm's tip follows its twin in a `World` for a second.
void check_swing(const char* what, const RoverDef& def) {
    constexpr int substeps = 8;
    const Vec3 tip(1, 0, 0);
    auto world = World<float>::make({});
    const RoverId id = *world->add(def, {.drop = 10});
    Site site;
    site.collision_steps = substeps;
    const auto rover = site.add_rover(def, {.drop = 10});

    double widest = 0;
    for (int step = 0; step < 60; ++step) {
        site.run(dt);
        for (int i = 0; i < substeps; ++i) world->step(dt / substeps);
        const Vec3 in_jolt = from_jolt(site.bodies().GetWorldTransform(rover.bodies()[1]) * to_jolt(tip));
        widest = std::max(widest, glm::distance(in_jolt, world->body(id, "arm", tip)->pose.position));
    }
    INFO(std::string(what));
    CHECK(widest < 0.03);
}

}  // namespace

TEST_CASE("each kind of joint moves in Jolt as in a World") {
    check_swing("fixed", arm_on({.type = JointType::fixed}));
    check_swing("revolute", arm_on({.axis = {0, 2, 1}}));
    check_swing("prismatic", arm_on({.type = JointType::prismatic, .axis = {1, 0, 0.2}}));
    check_swing("universal", arm_on({.type = JointType::universal}));
    check_swing("spherical", arm_on({.type = JointType::spherical}));
    check_swing("free", arm_on({.type = JointType::free}));
}

TEST_CASE("springs, friction, limits, armature and motors act in Jolt as in a World") {
    check_swing("spring", arm_on({.damping = 1, .stiffness = 20, .rest = -0.3}));
    check_swing("friction", arm_on({.friction = 4}));
    check_swing("limit", arm_on({.limits = JointLimits{-0.1, 0.6}}));
    check_swing("armature", arm_on({.armature = 2}));
    for (const MotorMode mode : {MotorMode::torque, MotorMode::speed, MotorMode::position, MotorMode::dc}) {
        check_swing("motor",
                    arm_on({.motor = MotorDef{.max_torque = 20, .max_speed = 2, .command = {mode, -1}}}));
    }

    const Anchor overhead{"post", {0.1, 0.2, 1.3}}, hand{"arm", {1, 0, 0}};
    RoverDef sprung = arm_on({}), tied = arm_on({.type = JointType::spherical});
    sprung.multibody.springs = {{"strut", overhead, hand, 60, 2}};
    tied.multibody.loops = {{"stay", LoopType::rod, {"post", {0.4, 0, 1.3}}, hand}};
    check_swing("strut", sprung);
    check_swing("rod", tied);
}

}  // namespace jolt_test
