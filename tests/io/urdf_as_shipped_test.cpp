// URDF files as robots ship them.
#include "approx.hpp"
#include "sulco/io/obj_writer.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"
#include "urdf_text.hpp"

namespace sulco::test::urdf {
namespace {

double mass_of(const UrdfRover& read) {
    double mass = 0;
    for (const BodyDef& body : read.rover.multibody.bodies) mass += body.mass;
    return mass;
}

/// Where a second at 0.2 m/s on rock takes it.
Vec3 place_after_drive(const UrdfRover& read) {
    auto world = accepted(World<float>::make({.terrain = {.soil = soils::rock, .cell = read.cell}}));
    const RoverId rover = accepted(world.add(read.rover));
    REQUIRE(world.drive(rover, {.speed = 0.2}));
    for (int step = 0; step < 60; ++step) REQUIRE_FALSE(world.step(1.0 / 60).flags.any());
    return accepted(world.telemetry(rover)).position;
}

void check_is_the_cart(const Result<UrdfRover>& result) {
    const UrdfRover read = accepted(result);
    CHECK(mass_of(read) == doctest::Approx(5));
    REQUIRE(read.rover.wheels.size() == 4);
    for (const WheelDef& wheel : read.rover.wheels) {
        CHECK(wheel.shape.radius == within(1e-3, 0.05));
        CHECK(wheel.shape.width == within(1e-3, 0.04));
    }
    CHECK(glm::distance(place_after_drive(read), Vec3(0.2, 0, 0.05)) < 0.01);
}

Result<UrdfRover> edited_cart(const char* name, std::string_view from, std::string_view to,
                              const UrdfOptions& options = {}) {
    return parse_urdf(bytes_of(edited_sample(name, from, to)), sample_file(name).string(), options);
}

TEST_CASE("parts finer than the cell do not stop a rover from driving") {
    const UrdfRover plain = accepted(read_urdf(sample_file("cart.urdf")));
    UrdfRover with_aerial = accepted(read_urdf(sample_file("cart_tiny_collider.urdf")));
    for (const Shape& speck :
         {Shape(Sphere{1e-3}), Shape(Capsule{1e-3, 0.02}), Shape(tessellate(Box{Vec3(1e-3)}))})
        with_aerial.rover.colliders.push_back({"hull", speck});
    check_is_the_cart(with_aerial);
    CHECK(glm::distance(place_after_drive(with_aerial), place_after_drive(plain)) < 1e-4);
}

#ifndef SULCO_NO_ASSIMP
TEST_CASE("wheels are measured from COLLADA and glTF") {
    for (const char* mesh : {"tyre.dae", "tyre.gltf", "tyre.glb"})
        check_is_the_cart(edited_cart("cart_dae_wheels.urdf", "tyre.dae", mesh));
}
#endif

TEST_CASE("fixed joints that are named as wheels turn, whatever their axes say") {
    const UrdfOptions named{.wheels = {{"fl_axle", "fr_axle", "rl_axle", "rr_axle"}}};
    for (const char* axis : {"<axis xyz=\"0 1 0\"/>", "<axis xyz=\"0 0 0\"/>", ""})
        check_is_the_cart(edited_cart("cart_fixed_wheels.urdf", "<axis xyz=\"0 1 0\"/>", axis, named));
}

TEST_CASE("an origin's quaternion is the same as its angles") {
    check_is_the_cart(
        edited_cart("cart.urdf", "rpy=\"1.5707963 0 0\"", "quat_xyzw=\"0.7071068 0 0 0.7071068\""));
    check_refused(edited_cart("cart.urdf", "rpy=", "quat_xyzw=\"0 0 0 1\" rpy="), "both rpy and quat_xyzw");
    check_refused(edited_cart("cart.urdf", "rpy=\"1.5707963 0 0\"", "quat_xyzw=\"0 0 0 0\""),
                  "must not be all 0");
}

TEST_CASE("a URDF in millimetres is refused for that") {
    check_refused(edited_cart("cart.urdf", R"(radius="0.05" length="0.04")", R"(radius="50" length="40")"),
                  "millimetres");
    check_refused(edited_cart("cart.urdf", R"(radius="0.05" length="0.04")", R"(radius="5" length="4")"),
                  "centimetres");
    check_refused(edited_cart("cart.urdf", "0.15 0.12 0", "150 120 0"), "millimetres");
    check_refused(edited_cart("cart_tiny_collider.urdf", "0.002 0.002 0.002", "300 200 50"),
                  "<link> \"gyro\": a shape reaches");
}

TEST_CASE("a URDF without masses drives once it is given a total, and one with masses is scaled to it") {
    std::string massless = edited_sample("cart.urdf", "<mass value=\"0.25\"/>", "<mass value=\"0\"/>");
    detail::replace_all(massless, "<mass value=\"4\"/>", "");
    check_refused(parse_urdf(bytes_of(massless), "r.urdf"), "its total mass must be given");
    check_is_the_cart(parse_urdf(bytes_of(massless), "r.urdf", {.mass = 5}));
    const UrdfRover doubled = accepted(read_urdf(sample_file("cart.urdf"), {.mass = 10}));
    CHECK(doubled.rover.multibody.bodies[0].mass == doctest::Approx(8));
    CHECK(doubled.rover.multibody.bodies[0].inertia[2][2] == doctest::Approx(0.1));
}

TEST_CASE("a rover whose z points down is turned over") {
    const UrdfRover read = accepted(
        robot(link("body") + wheel("right", "body", "0 0.5 0.6") + wheel("left", "body", "0 -0.5 0.6")));
    CHECK(glm::distance(joint_named(read, "right").frame.position, Vec3(0, -0.5, -0.6)) < 1e-9);
    CHECK(mentions(read.findings, "turned over"));
    CHECK_FALSE(mentions(accepted(robot(cart)).findings, "turned over"));
}

TEST_CASE("a detailed collision mesh keeps its shape") {
    const std::string ball = ObjWriter().add("ball", tessellate(Sphere{0.1}, 256)).text();
    const UrdfOptions options{.loader = [&](const auto&) -> Result<Bytes> {
        return Bytes(bytes_of(ball).begin(), bytes_of(ball).end());
    }};
    const std::string shape = R"(<collision><geometry><mesh filename="ball.obj"/></geometry></collision>)";
    const UrdfRover read =
        accepted(robot(link("body", one_kilogram + shape) + wheel("wheel", "body", "0 0.5 0"), options));
    const Mesh& mesh = std::get<Mesh>(read.rover.colliders.at(0).shape);
    CHECK(mesh.triangles.size() < 1500);
    for (const Vec3& vertex : mesh.vertices) REQUIRE(glm::length(vertex) == within(0.02, 0.1));
}

TEST_CASE("an include that is not expanded is harmless only if it has no links") {
    const ScratchFolder folder;
    const std::string start = R"(<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">)";
    REQUIRE(
        write_file(folder / "r.urdf", start + cart + R"(<xacro:include filename="more.xacro"/></robot>)"));
    REQUIRE(write_file(folder / "more.xacro", start + R"(<material name="red"/></robot>)"));
    const UrdfRover plain = accepted(read_urdf(folder / "r.urdf", {.xacro = "absent-xacro"}));
    CHECK_FALSE(mentions(plain.warnings, "xacro"));
    REQUIRE(write_file(folder / "more.xacro",
                       start + link("load") + joint("load", "fixed", "body") + "</robot>"));
    check_refused(read_urdf(folder / "r.urdf", {.xacro = "absent-xacro"}), "<xacro:include> is not read");
#ifdef SULCO_XACRO
    CHECK(mass_of(accepted(read_urdf(folder / "r.urdf", {.xacro = SULCO_XACRO}))) == mass_of(plain) + 1);
#endif
}

#ifdef SULCO_XACRO
/// A file of macros in a package that another folder's name hides, which includes the cart from a second.
Result<UrdfRover> expanded(const std::string& more, UrdfOptions options = {}) {
    const ScratchFolder folder;
    for (const char* name : {"src/kit-main/urdf", "src/parts"})
        std::filesystem::create_directories(folder / name);
    const std::string start = R"(<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">)";
    REQUIRE(write_file(folder / "private.yaml", "key: 1"));
    REQUIRE(write_file(folder / "src/kit-main/package.xml", "<package><name>kit</name></package>"));
    REQUIRE(write_file(folder / "src/kit-main/sizes.yaml", "radius: 0.05"));
    REQUIRE(write_file(folder / "src/parts/cart.xacro",
                       edited_sample("cart.urdf", "radius=\"0.05\"", "radius=\"${r}\"")));
    REQUIRE(write_file(folder / "src/kit-main/urdf/r.urdf.xacro",
                       start + more + R"x(<xacro:include filename="$(find parts)/cart.xacro"/></robot>)x"));
    if (options.xacro == "xacro") options.xacro = SULCO_XACRO;
    return read_urdf(folder / "src/kit-main/urdf/r.urdf.xacro", options);
}

std::string radius_as(const std::string& value) {
    return R"(<xacro:property name="r" value=")" + value + "\"/>";
}

TEST_CASE("a xacro file reads alike as a Windows editor saves it") {
    const ScratchFolder folder;
    const std::string text = edited_sample("cart.urdf", "radius=\"0.05\"", "radius=\"${0.1 / 2}\"");
    for (const std::string& saved : {in_utf16(text), "\xef\xbb\xbf" + text, text + "<!-- 5\xb0 -->\r\n"}) {
        REQUIRE(write_file(folder / "r.xacro", saved));
        check_is_the_cart(read_urdf(folder / "r.xacro", {.xacro = SULCO_XACRO}));
    }
}

TEST_CASE("the files that went into a xacro file are listed, whatever their names") {
    const UrdfRover read =
        accepted(expanded(radius_as("${xacro.load_yaml('$(find kit)/sizes.yaml')['radius']}")));
    REQUIRE(read.includes.size() == 2);
    CHECK(read.includes[0].filename() == "sizes.yaml");
    CHECK(read.includes[1].filename() == "cart.xacro");
}

TEST_CASE("a xacro file is expanded, with its packages and arguments") {
    check_is_the_cart(expanded(radius_as("${xacro.load_yaml('$(find kit)/sizes.yaml')['radius']}")));
    check_is_the_cart(expanded(radius_as("$(arg size)"), {.xacro_arguments = {"size:=0.05"}}));
    check_refused(expanded(radius_as("$(arg size)")), "xacro says: ");
    check_refused(expanded("", {.xacro_arguments = {"-o"}}), "must be name:=value");
    check_refused(expanded("", {.xacro = "absent-xacro"}), "the xacro program is not installed");
    check_refused(expanded(radius_as("${xacro.load_yaml('$(find kit)/../../private.yaml')['key']}")),
                  "may only read the robot's packages");
}

#endif

}  // namespace
}  // namespace sulco::test::urdf
