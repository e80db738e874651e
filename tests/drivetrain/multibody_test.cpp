#include "approx.hpp"
#include "multibody/mechanisms.hpp"
#include "sulco/drivetrain/powertrain.hpp"

namespace multibody_test {

using namespace mechanisms;

/// Wheels of 1, 2, 3... kg m² on a stand. The second's axis points the other way.
MultibodyDef wheels_on_stand(std::size_t count) {
    MultibodyDef def{.bodies = {{"stand"}}, .anchored = true};
    for (std::size_t i = 0; i < count; ++i) {
        const std::string name = std::to_string(i);
        def.bodies.push_back({.name = name, .inertia = Mat3(double(1 + i))});
        def.joints.push_back(
            {.name = name, .parent = "stand", .child = name, .axis = i == 1 ? -y_axis : y_axis});
    }
    return def;
}

TEST_CASE_TEMPLATE("a powertrain turns a multibody's joints as it does flywheels", Real, float, double) {
    const PowertrainDef def{.converter = ConverterDef{}, .axles = {{.differential = {.preload = 20}}, {}}};
    Powertrain alone = *Powertrain::make(def), hosted = *Powertrain::make(def, {{0}, {1, -1}, {2}, {3}});
    std::vector<Flywheel> wheels{{1}, {2}, {3}, {4}};
    Multibody<Real> multibody = built<Real>(wheels_on_stand(4));
    const auto speed_of = [&](std::size_t joint) { return multibody.joint(joint).speed; };

    for (const CarCommand& command :
         {CarCommand{.throttle = 0.5}, CarCommand{.throttle = 1, .locks = Locks::all},
          CarCommand{.brake = 1, .locks = Locks::all}}) {
        REQUIRE((alone.command(command) && hosted.command(command)));
        for (int step = 0; step < 30; ++step) {
            const double before = speed_of(3);
            REQUIRE(!alone.step(wheels, frame_time).any());
            REQUIRE(multibody.set_shaft_rows(hosted.prepare(speed_of, frame_time)));
            REQUIRE(!multibody.step(frame_time).any());
            hosted.finish(multibody.shaft_torques());
            CHECK(std::abs(multibody.joint(3).torque - 4 * (speed_of(3) - before) / frame_time) < 0.01);
        }
        CHECK(std::abs(speed_of(0) - wheels[0].speed) < 1e-3);
        CHECK(std::abs(speed_of(1) + wheels[1].speed) < 1e-3);
    }
    CHECK(std::abs(speed_of(0)) < 1e-6);
}

TEST_CASE("shaft rows last for one step, yield to a limit, and count in a mobility") {
    MultibodyDef def = wheels_on_stand(3);
    def.joints[2].limits = JointLimits{0, 0};
    Multibody<double> multibody = built<double>(def);
    const std::vector<ShaftRow> tied{{{{0, 1}, {1, 1}}, {0, -100, 100}}, {{{2}}, {5, -7, 7}}};
    REQUIRE(multibody.set_shaft_rows(tied));
    REQUIRE(!multibody.prepare(frame_time).any());
    const std::vector<StiffLoad> push{{.body = 1, .wrench = {.torque = 6.0 * y_axis}}};
    REQUIRE(!multibody.solve(push).any());
    std::vector<Mat6> mobility(1);
    multibody.mobility(push, mobility);
    CHECK(mobility[0][4][4] == within(1e-6, frame_time / 3));
    REQUIRE(!multibody.integrate().any());
    CHECK(multibody.shaft_torques()[0] == within(1e-6, -4));
    CHECK(multibody.shaft_torques()[1] == 7);
    CHECK(multibody.joint(2).speed == 0);

    REQUIRE(!multibody.step(frame_time, push).any());
    CHECK(multibody.joint(0).speed == within(1e-6, (2 + 6) * frame_time));
    CHECK(multibody.joint(1).torque == 0);
    CHECK(!multibody.set_shaft_rows(std::vector<ShaftRow>{{{{3}}}}));
    CHECK(!multibody.set_shaft_rows(std::vector<ShaftRow>{{{{0}}, {0, 1, -1}}}));
}

TEST_CASE("a command's torque limit holds below the motor's own, and is saved") {
    MultibodyDef def = wheels_on_stand(1);
    def.joints[0].motor = MotorDef{.max_torque = 10};
    for (const MotorMode mode : {MotorMode::torque, MotorMode::speed, MotorMode::position, MotorMode::dc}) {
        Multibody<double> multibody = built<double>(def);
        REQUIRE(multibody.command(0, {mode, 100}));
        const std::uint64_t unlimited = multibody.state_hash();
        REQUIRE(multibody.command(0, {mode, 100, 3}));
        CHECK(multibody.state_hash() != unlimited);
        run(multibody, 1, frame_time, [] {});
        CHECK(multibody.joint(0).speed == within(1e-9, 3));
        CHECK(multibody.command(0, {mode, 100, -1}).error().message.find("max_torque") != std::string::npos);
    }
}

TEST_CASE("a sprung coupling is a spring on its sum") {
    MultibodyDef def = wheels_on_stand(3);
    def.joints[0].motor = MotorDef{.command = {MotorMode::torque, 6}};
    def.joints[0].damping = 20;
    def.joints[2].limits = JointLimits{0, 0};
    def.couplings = {{.name = "bar", .terms = {{"0", 2}, {"2", -1}}, .stiffness = 50}};
    Multibody<double> multibody = built<double>(def);
    run(multibody, 3, frame_time, [] {});
    CHECK(multibody.joint(0).position == within(1e-4, 6.0 / (50 * 2 * 2)));

    def.couplings.push_back({.name = "impossible", .terms = {{"2", 1}}, .offset = 1});
    CHECK(Multibody<double>::make(def).error().message.find("impossible") != std::string::npos);
}

TEST_CASE("under quadratic drag a body falls as the hyperbolic tangent has it") {
    Multibody<double> ball = built<double>({.bodies = {{.name = "ball", .mass = 7, .quadratic_drag = 0.1}}});
    const double terminal = std::sqrt(gravity::earth / 0.1);
    run(ball, 1, frame_time, [] {});
    CHECK(-ball.twist(0).linear.z == within(0.01, terminal * std::tanh(gravity::earth / terminal)));
    run(ball, 9, frame_time, [] {});
    CHECK(-ball.twist(0).linear.z == within(1e-6, terminal));
}

}  // namespace multibody_test
