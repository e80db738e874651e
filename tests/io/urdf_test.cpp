#include "sulco/io/obj_writer.hpp"
#include "urdf_text.hpp"

namespace sulco::test::urdf {
namespace {

/// A rocker on each side, the right one about -y, with two wheels each.
std::string rockers(const std::string& on_right_joint = "") {
    return link("body") + link("left") + link("right") + joint("left", "continuous", "body", "0 0.5 0") +
           joint("right", "continuous", "body", "0 -0.5 0", "0 -1 0", on_right_joint) +
           wheel("a", "left", "0.5 0 0") + wheel("b", "left", "-0.5 0 0") + wheel("c", "right", "0.5 0 0") +
           wheel("d", "right", "-0.5 0 0");
}

std::string mesh_wheel(const std::string& filename) {
    return link("body") +
           link("wheel", one_kilogram + "<collision><geometry><mesh filename=\"" + filename +
                             R"(" scale="0.001 0.001 0.001"/></geometry></collision>)") +
           joint("wheel", "continuous", "body", "0 0.5 0", "0 -1 0");
}

/// In millimetres: radius 150, from y = 0 to 80.
std::string wheel_obj() { return ObjWriter().add("wheel", tessellate(Wheel{150, 80}), {{0, 40, 0}}).text(); }

TEST_CASE("fixed links merge by the parallel-axis theorem") {
    const std::string turned =
        R"(<joint name="j" type="fixed"><parent link="body"/><child link="load"/><origin xyz="2 0 0" rpy="1.5707963267948966 0 1.5707963267948966"/></joint>)";
    const UrdfRover read =
        accepted(robot(link("body") + link("load") + turned + wheel("wheel", "load", "0 0 1"),
                       {.wheels = std::vector<std::string>{"wheel"}, .up = {0, 1, 0}}));
    REQUIRE(read.rover.multibody.bodies.size() == 2);
    // The load's x, y and z lie along the root's y, z and x; the root's y is up, and its z to the right.
    const BodyDef& body = read.rover.multibody.bodies[0];
    CHECK(body.mass == 2);
    CHECK(glm::distance(body.centre_of_mass, Vec3(1, 0, 0)) < 1e-12);
    const Mat3 expected = principal_inertia(0.1 + 0.3, 0.3 + 0.2 + 2, 0.2 + 0.1 + 2);
    for (int i = 0; i < 3; ++i) CHECK(glm::distance(body.inertia[i], expected[i]) < 1e-12);
    CHECK(joint_named(read, "wheel").parent == "body");
    CHECK(glm::distance(joint_named(read, "wheel").frame.position, Vec3(3, 0, 0)) < 1e-12);
}

TEST_CASE("only what is round, level and on the ground is a wheel") {
    const std::string paddle = R"(<collision><geometry><box size="0.4 0.1 0.4"/></geometry></collision>)";
    const std::string file = cart + wheel("winch", "body", "0 0 1") + link("paddle", one_kilogram + paddle) +
                             joint("paddle", "continuous", "body") + link("lidar", one_kilogram + tyre) +
                             joint("lidar", "continuous", "body", "0 0 0", "0 0 1");
    const UrdfRover read = accepted(robot(file));
    REQUIRE(read.rover.wheels.size() == 1);
    CHECK(read.rover.wheels[0].shape.radius == doctest::Approx(0.2));
    CHECK(read.rover.wheels[0].shape.width == doctest::Approx(0.1));
    CHECK(read.cell == 0.02);
    CHECK(read.rover.colliders.size() == 3);
    CHECK(motor_of(read, "wheel").max_torque == doctest::Approx(2 * 5 * 9.81 * 0.2));
    CHECK(motor_of(read, "winch").command.mode == MotorMode::position);
    CHECK(mentions(read.findings, "held in place by a motor: winch, paddle, lidar"));

    CHECK(accepted(robot(file, {.wheels = {{"wheel", "paddle", "winch"}}})).rover.wheels.size() == 3);
    check_refused(robot(file, {.wheels = std::vector<std::string>{"tyre"}}),
                  "no revolute or continuous joint \"tyre\"");
}

TEST_CASE("a swivel over its wheel steers, and one that it trails is a caster") {
    const std::string file =
        cart + link("knuckle") + joint("knuckle", "continuous", "body", "1 0 0.3", "0 0 -1") +
        wheel("front", "knuckle", "0 0.1 -0.3") + link("fork") +
        joint("fork", "continuous", "body", "-1 0 0.3", "0 0 1") + wheel("rear", "fork", "-0.1 0 -0.3");
    const UrdfRover read = accepted(robot(file));
    CHECK(read.rover.wheels[1].steering_joint == "knuckle");
    CHECK(read.rover.wheels[2].steering_joint.empty());
    CHECK_FALSE(joint_named(read, "fork").motor);
    CHECK_FALSE(joint_named(read, "rear").motor);

    const UrdfRover overruled = accepted(robot(file, {.steering = std::vector<std::string>{"fork"}}));
    CHECK(overruled.rover.wheels[1].steering_joint.empty());
    CHECK(overruled.rover.wheels[2].steering_joint == "fork");
}

TEST_CASE("two free rockers get a differential, unless they have one or need none") {
    const UrdfRover read = accepted(robot(rockers()));
    REQUIRE(read.rover.multibody.couplings.size() == 1);
    const auto& terms = read.rover.multibody.couplings[0].terms;
    CHECK(terms[0].ratio == -terms[1].ratio);  // since their axes are opposed
    CHECK_FALSE(joint_named(read, "left").motor);
    CHECK(mentions(read.findings, "added a differential between the free rockers left and right"));

    CHECK(accepted(robot(rockers(), {.couple_rockers = false})).rover.multibody.couplings.empty());
    CHECK(accepted(robot(rockers() + wheel("e", "body", "-1 0 0"))).rover.multibody.couplings.empty());
    const auto mimicked = accepted(robot(rockers(R"(<mimic joint="left" multiplier="2" offset="0.1"/>)")))
                              .rover.multibody.couplings;
    REQUIRE(mimicked.size() == 1);
    CHECK(mimicked[0].terms[1].joint == "left");
    CHECK(mimicked[0].terms[1].ratio == -2);
    CHECK(mimicked[0].offset == 0.1);
}

TEST_CASE("limits, dynamics and springs are kept, and an unsprung leg is held") {
    const std::string limit =
        R"(<limit lower="-0.1" upper="0.2" effort="7" velocity="3"/><dynamics damping="4" friction="5"/>)";
    const std::string file = link("body") + link("leg") +
                             joint("leg", "prismatic", "body", "0 0 0", "0 0 1", limit) +
                             wheel("wheel", "leg", "0 0 0", limit);
    const UrdfRover read = accepted(robot(file));
    const JointDef& leg = joint_named(read, "leg");
    CHECK(leg.type == JointType::prismatic);
    CHECK(leg.limits.value_or(JointLimits()).upper == 0.2);
    CHECK(Vec2(leg.damping, leg.friction) == Vec2(4, 5));
    CHECK(motor_of(read, "leg").max_torque == 7);
    CHECK(motor_of(read, "wheel").max_speed == 3);
    CHECK_FALSE(joint_named(read, "wheel").limits);

    const UrdfRover sprung =
        accepted(robot(file + R"(<gazebo reference="leg"><springStiffness>900</springStiffness></gazebo>)"));
    CHECK(joint_named(sprung, "leg").stiffness == 900);
    CHECK_FALSE(joint_named(sprung, "leg").motor);
}

TEST_CASE("an off-centre mesh wheel is found through packages, relative paths and the user's resolver") {
    const auto check_wheel = [](const Result<UrdfRover>& read) {
        const WheelDef found = accepted(read).rover.wheels.at(0);
        CHECK(found.shape.radius == doctest::Approx(0.15));
        CHECK(found.shape.width == doctest::Approx(0.08));
        CHECK(glm::distance(found.centre, Vec3(0, 0.04, 0)) < 1e-6);
    };
    const ScratchFolder folder;
    for (const char* name : {"kit/urdf", "kit/meshes"}) std::filesystem::create_directories(folder / name);
    REQUIRE(write_file(folder / "kit/meshes/w.obj", wheel_obj()));
    for (const char* filename : {"package://kit/meshes/w.obj", "package://renamed/meshes/w.obj",
                                 "../meshes/w.obj", "..\\meshes\\w.obj", "file://$(find kit)/meshes/w.obj"}) {
        CAPTURE(filename);
        REQUIRE(write_file(folder / "kit/urdf/r.urdf", "<robot>" + mesh_wheel(filename) + "</robot>"));
        check_wheel(read_urdf(folder / "kit/urdf/r.urdf"));
    }
    check_wheel(robot(mesh_wheel("pack:7"),
                      {.resolver = [&](const std::string&) { return folder / "kit/meshes/w.obj"; }}));
    check_wheel(robot(mesh_wheel("in_a_pack.obj"),
                      {.loader = [&](const auto&) { return read_file(folder / "kit/meshes/w.obj"); }}));
    check_refused(robot(mesh_wheel("absent.obj")),
                  "r.urdf:3: <link> \"wheel\": the mesh \"absent.obj\" is not found");
}

TEST_CASE("what does not matter gives a warning") {
    const std::string unseen = R"(<visual><geometry><mesh filename="absent.dae"/></geometry></visual>)";
    const UrdfRover read =
        accepted(robot(cart + link("imu", "") + joint("imu", "fixed", "body", "$(arg x) 0 0") +
                       link("light", tyre + unseen) +
                       joint("light", "revolute", "body", "0 -0.5 0", "0 1 0",
                             R"(<limit lower="0" upper="0" effort="0" velocity="0"/>)") +
                       link("fan", R"(<inertial><mass value="1"/></inertial>)" + unseen) +
                       joint("fan", "continuous", "body")));
    CHECK(read.rover.wheels.size() == 2);
    CHECK(motor_of(read, "light").max_torque > 0);
    for (const char* warning :
         {"r.urdf:5: <link> \"imu\" has no mass", "r.urdf:6: <joint> \"imu\": <origin> xyz",
          "r.urdf:7: <link> \"light\" moves, but has no mass", "r.urdf:7: the visual mesh \"absent.dae\"",
          "r.urdf:8: <joint> \"light\": <limit> allows no effort", "r.urdf:9: <link> \"fan\" has an inertia"})
        CHECK_MESSAGE(mentions(read.warnings, warning), std::string(warning));
}

TEST_CASE("a faulty URDF is refused with the element and its line") {
    const std::string back =
        R"(<joint name="back" type="fixed"><parent link="body"/><child link="wheel"/></joint>)";
    check_refused(robot(cart + back), "r.urdf:5: <joint> \"back\" closes a cycle");
    check_refused(robot(cart + joint("body", "fixed", "wheel")), "closes a cycle");
    check_refused(robot(cart + link("a") + joint("a", "fixed", "a")),
                  "r.urdf:6: <joint> \"a\" closes a cycle");
    check_refused(robot(cart + link("a") + joint("a", "fixed", "bodyy")),
                  "r.urdf:6: <joint> \"a\" has the unknown parent \"bodyy\"");
    check_refused(robot(cart + link("a")),
                  "r.urdf:5: <link> \"a\" is a second root, beside \"body\" on line 2");
    check_refused(robot(cart + link("body")), "r.urdf:5: <link> \"body\" has the name of the one on line 2");
    check_refused(robot(cart + link("a", R"(<inertial><mass value="-1"/></inertial>)")),
                  "r.urdf:5: <link> \"a\": <mass> value is \"-1\"");
    check_refused(robot(link("body")), "r.urdf:1: <robot> \"r\" has no wheels");
    check_refused(robot(cart + link("a") + joint("a", "planar", "body")),
                  "r.urdf:6: <joint> \"a\": <joint> type is \"planar\"");
    check_refused(robot(cart + link("a") + joint("a", "revolute", "body", "0 0 0", "0 0 0")),
                  "r.urdf:6: <joint> \"a\": <axis>");
    check_refused(robot(cart + link("a") + joint("a", "fixed", "body", "0,5 0 0")), "must be 3 numbers");
    check_refused(robot(cart + link("a", "<inertial>")), "r.urdf:5: broken XML: <inertial> is not closed");
    check_refused(robot(cart + "<link name=a/>\n"), "r.urdf:5: broken XML in <link>");
    check_refused(parse_urdf(bytes_of("<robot>\n" + cart), "r.urdf"),
                  "r.urdf:1: broken XML at \"<robot>\", which is never closed");
    check_refused(parse_urdf(bytes_of("<sdf/>"), "r.urdf"), "begins with <sdf>");
}

TEST_CASE("xacro that matters is refused with the way to expand it") {
    const std::string unsized = R"(<collision><geometry><sphere radius="${r}"/></geometry></collision>)";
    for (const std::string& more :
         {link("a") + joint("a", "fixed", "body", "${x} 0 0"), link("a", "<xacro:ball_inertia/>"),
          link("a", unsized) + joint("a", "continuous", "body"), std::string("<xacro:wheel side=\"left\"/>")})
        check_refused(robot(cart + more), "expand it with: xacro FILE.xacro > FILE.urdf");
    check_refused(robot(link("body") + "<xacro:include filename=\"wheels.xacro\"/>"), "expand it with");
}

TEST_CASE("a URDF past a limit is refused") {
    std::string links;
    for (std::size_t i = 0; i <= max_urdf_links; ++i) links += "<link/>";
    check_refused(robot(links), "more links or joints than the limit");
    std::string attributes, shapes;
    for (int i = 0; i <= max_xml_attributes; ++i) attributes += " a" + std::to_string(i) + "='>'";
    check_refused(robot(cart + "<!-- it's > -->\n<a" + attributes + "/>"),
                  "r.urdf:6: an element has more attributes");
    for (std::size_t i = 0; i < max_urdf_triangles / 1000 + 2; ++i) shapes += tyre;
    check_refused(robot(link("body", shapes) + wheel("wheel", "body", "0 0 0")),
                  "more triangles than the limit");
    for (const int depth : {max_xml_depth, 100'000}) {
        std::string nested;
        for (const char* tag : {"<a>", "</a>"})
            for (int i = 0; i < depth; ++i) nested += tag;
        check_refused(robot(cart + nested), "r.urdf:5: elements are nested deeper than the limit");
    }
}

}  // namespace
}  // namespace sulco::test::urdf
