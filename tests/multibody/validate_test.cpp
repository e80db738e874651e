#include <doctest/doctest.h>

#include <algorithm>
#include <limits>

#include "multibody/mechanisms.hpp"

namespace validate_test {

using namespace mechanisms;

/// The error for a four-bar that `spoil` has changed.
std::string error_after(void (*spoil)(MultibodyDef&)) {
    MultibodyDef def = four_bar();
    spoil(def);
    return MultibodyModel<float>::make(def).error().message;
}

TEST_CASE("a description that is no tree is refused by name") {
    CHECK(error_after([](auto& def) { def = {}; }) ==
          "the number of bodies is 0, but must be from 1 to 1024");
    CHECK(error_after([](auto& def) { def.bodies.resize(100'000); }) ==
          "the number of bodies is 100000, but must be from 1 to 1024");
    CHECK(error_after([](auto& def) { def.joints[1].parent = "krank"; }) ==
          "joint 'coupler': its parent 'krank' is not a body");
    CHECK(error_after([](auto& def) { def.joints.pop_back(); }) ==
          "body 'rocker': no joint carries it, but body 'stand' is the root already");
    CHECK(error_after([](auto& def) { def.joints[0].parent = "coupler"; }) ==
          "joint 'crank': it is on a cycle of joints, so body 'crank' would carry itself; close it with a "
          "loop");
    CHECK(error_after([](auto& def) { def.joints[2].child = "coupler"; }) ==
          "joint 'rocker': its child 'coupler' already hangs from joint 'coupler'; close it with a loop");
    CHECK(error_after([](auto& def) { def.bodies[2].name = "crank"; }) ==
          "body 'crank': its name is used twice");
    CHECK(error_after([](auto& def) { def.joints[2].name = ""; }) == "joint '#2': it has no name");
}

TEST_CASE("an impossible number is refused with its part and field") {
    CHECK(error_after([](auto& def) { def.bodies[1].mass = -1; }) ==
          "body 'crank': mass is -1, but must be finite and 0 or more");
    CHECK(error_after([](auto& def) {
              def.bodies[1].inertia[0][2] = def.bodies[1].inertia[2][0] = 1;
          }).starts_with("body 'crank': inertia must"));
    CHECK(error_after([](auto& def) { def.joints[0].type = static_cast<JointType>(6); }) ==
          "joint 'crank': type is 6, but must be from 0 to 5");
    CHECK(error_after([](auto& def) { def.joints[0].axis = Vec3(0.0); }) ==
          "joint 'crank': the length of axis is 0, but must be finite and above 0");
    CHECK(error_after([](auto& def) {
              def.joints[0].limits = JointLimits{1, -1};
          }) == "joint 'crank': limits.upper is -1, but must be finite and at least limits.lower, 1");
    CHECK(error_after([](auto& def) {
              def.joints[0].damping = std::numeric_limits<double>::quiet_NaN();
          }).starts_with("joint 'crank': damping is"));
    CHECK(error_after([](auto& def) {
              def.joints[0].motor = MotorDef{.max_torque = -5};
          }).starts_with("joint 'crank': motor.max_torque is -5"));
    CHECK(error_after([](auto& def) {
              def.joints[0].type = JointType::spherical;
              def.joints[0].motor = MotorDef{};
          }) == "joint 'crank': only a revolute or prismatic joint takes stiffness, limits or a motor");
}

TEST_CASE("springs, loops and couplings must have real ends, and must close") {
    CHECK(error_after([](auto& def) {
              def.springs = {{"coil", {"stand"}, {"roof"}}};
          }) == "spring 'coil': its end 'roof' is not a body");
    CHECK(error_after([](auto& def) { def.loops[0].to.body = "coupler"; }) ==
          "loop 'pin': both of its ends are on body 'coupler'");
    CHECK(error_after([](auto& def) {
              def.couplings = {{"gear", {{"cog"}}}};
          }) == "coupling 'gear': its term 'cog' is not a joint");
    CHECK(error_after([](auto& def) { def.loops[0].type = LoopType::rod; }) ==
          "loop 'pin': a rod must be longer than 0; use a point loop");
    CHECK(error_after([](auto& def) {
              def.loops[0].to.point.z = 5;
          }).starts_with("loop 'pin': the joints cannot close it"));
    CHECK(error_after([](auto& def) { def.loops[0].to.point.y = 0.01; }) ==
          "loop 'pin': the joints cannot close it within their limits: it stays open by 0.01");
    CHECK(error_after([](auto& def) {
              def.joints[0].limits = JointLimits{-0.1, 0.1};
              def.couplings = {{"gear", {{"crank"}}, 1}};
          }).starts_with("coupling 'gear': the joints cannot close it"));
}

TEST_CASE("a massless link is fine until nothing beyond it has mass") {
    MultibodyDef def = on_stand({"yoke", 0, Vec3(0.0), Mat3(0.0)}, {});
    CHECK(MultibodyModel<float>::make(def).error().message ==
          "joint 'yoke': it can move without moving any mass or inertia");
    hang(def, "yoke", {"bob"}, {.axis = x_axis});
    CHECK(MultibodyModel<float>::make(def));
}

TEST_CASE("a loop that is roughly closed is assembled, whatever the order of the parts") {
    MultibodyDef def = four_bar();
    def.loops[0].to.point.z = 0.55;
    std::reverse(def.bodies.begin(), def.bodies.end());
    std::reverse(def.joints.begin(), def.joints.end());
    const auto linkage = built<double>(def);
    CHECK(linkage.model().root() == 3);
    CHECK(linkage.model().mass() == 5.5);
    CHECK(linkage.model().find_joint("crank") == 2);
    CHECK_FALSE(linkage.model().find_body("flywheel"));
    CHECK(glm::distance(linkage.pose(1) * def.loops[0].from.point, linkage.pose(0) * def.loops[0].to.point) <
          1e-7);
    CHECK(rest_poses(def)[1].position == Vec3(0, 0, 0.2));
}

}  // namespace validate_test
