#include "sulco/terrain/sprung_wheels.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "../../examples/own_integrator/host_units.hpp"
#include "hosts/buggy.hpp"
#include "hosts/sprung_host.hpp"

namespace sprung_wheels_test {
namespace {

using namespace sulco;

constexpr double weight = buggy::mass * gravity::earth;

template <Scalar Real = float>
struct Car : SprungHost<Real> {
    explicit Car(const TerrainDef& ground, const SprungWheelsDef& def = buggy::wheels())
        : SprungHost<Real>(ground, def,
                           {.pose = ground.frame * Pose{{0, 0, buggy::start_height}} * inverse(def.frame),
                            .mass = buggy::chassis_mass,
                            .inertia = buggy::inertia}) {}

    /// Returns the way that it went.
    Vec3 run(double seconds, const SprungWheelCommand& command) {
        REQUIRE(buggy::command(this->wheels, command));
        return SprungHost<Real>::run(seconds);
    }
};

const TerrainDef sand{.soil = soils::lete_sand, .cell = 0.04};
const TerrainDef abyss{.surface = Plane{-100}};
constexpr SprungWheelCommand braked{.brake = 1000};

}  // namespace

TEST_CASE_TEMPLATE("sprung wheels carry a parked car on any soil, at the springs' own sag", Real, float,
                   double) {
    for (const Soil& soil : {soils::dry_sand, soils::heavy_clay_25, soils::snow_us, soils::rock}) {
        INFO("kphi ", soil.kphi);
        Car<Real> car({.soil = soil, .cell = 0.04});
        car.run(4, braked);
        CHECK(glm::length(car.run(1, braked)) < 2e-5);
        CHECK(car.wheels.wheel(0).load == doctest::Approx(weight / 4).epsilon(0.03));
        CHECK(car.wheels.wheel(0).compression /
                  (buggy::chassis_mass * gravity::earth / 4 / buggy::stiffness) ==
              doctest::Approx(1).epsilon(0.01));
        CHECK_FALSE(car.flags.any());
    }
}

TEST_CASE("a braked car stays on a slope, and against a push that only the host knows of") {
    Car car({.soil = soils::lete_sand, .cell = 0.04, .surface = Plane{.slope = {std::tan(degrees(15)), 0}}});
    car.body.pose.rotation = rotation_by({0, degrees(-15), 0});
    car.push = {0, 500, 0};
    car.run(4, braked);
    CHECK(glm::length(car.run(5, braked)) < 5e-4);
    CHECK(car.run(2, {}).x < -1);
}

TEST_CASE("a car that sleeps on a slope wakes where it was, at 50 Hz too") {
    Car car({.soil = soils::lete_sand, .cell = 0.04, .surface = Plane{.slope = {std::tan(degrees(15)), 0}}});
    car.dt = 1.0 / 50;
    car.body.pose.rotation = rotation_by({0, degrees(-15), 0});
    car.run(5, braked);
    for (int step = 0; step < 10; ++step) {
        car.flags |= car.wheels.hold();
        car.terrain.commit(car.dt);
    }
    CHECK(glm::length(car.run(1, braked)) < 1e-4);
    CHECK_FALSE(car.flags.any());
}

TEST_CASE("on the host's ground, torque, brakes and friction follow Newton and Coulomb") {
    Car car(abyss);
    car.floor = HostContact{.friction = 0.6};
    car.run(2, {});
    const double moved_mass = buggy::mass + 4 * 0.6 * buggy::wheel_mass;
    const auto acceleration = [&](const SprungWheelCommand& command) {
        car.run(0.5, command);
        const double before = car.body.twist.linear.x;
        car.run(0.5, command);
        return 2 * (car.body.twist.linear.x - before);
    };
    CHECK(acceleration({.torque = 100}) == doctest::Approx(400 / buggy::radius / moved_mass).epsilon(0.02));
    car.run(6, {.torque = 100, .top_spin = 12 / buggy::radius});
    CHECK(car.body.twist.linear.x == doctest::Approx(12).epsilon(0.005));
    CHECK(acceleration({.brake = 50}) == doctest::Approx(-200 / buggy::radius / moved_mass).epsilon(0.02));
    CHECK(acceleration(braked) == doctest::Approx(-0.6 * gravity::earth).epsilon(0.03));
    CHECK(car.wheels.wheel(0).slip == doctest::Approx(-1).epsilon(0.01));
    CHECK(car.wheels.wheel(0).host_force.z > weight / 4);
    CHECK_FALSE(car.flags.any());
}

TEST_CASE("a parked car goes along with ground that moves") {
    Car car(abyss);
    car.floor = HostContact{.velocity = {0, 0.5, 0}};
    car.run(3, braked);
    CHECK(car.run(1, braked).y == doctest::Approx(0.5).epsilon(0.001));
}

TEST_CASE("at a crawl, steering gives the circle of its wheelbase") {
    Car car(abyss);
    car.floor = HostContact{};
    car.run(4, {.torque = 100, .steering = 0.1, .top_spin = 3});
    const double curvature = car.body.twist.angular.z / glm::length(car.body.twist.linear);
    // The front wheels are parallel, so they scrub a little.
    CHECK(curvature / (std::tan(0.1) / 2.2) == doctest::Approx(1).epsilon(0.05).scale(0));
}

TEST_CASE("an open axle halves its torque, and a locked one turns as one") {
    Car car({.surface = Plane{-100}, .gravity = 0});
    car.body.inertia = Mat3(1e9);
    const auto spin_up = [&] {
        REQUIRE(car.wheels.command(0, {.torque = 10}));
        REQUIRE(car.wheels.command(1, {.brake = 8}));
        for (int step = 0; step < 60; ++step) car.wheels.step(car.body, buggy::frame);
    };
    const double inertia = 0.6 * buggy::wheel_mass * buggy::radius * buggy::radius;
    SUBCASE("open") {
        spin_up();
        CHECK(car.wheels.wheel(0).spin == doctest::Approx(5 / inertia));
        CHECK(std::abs(car.wheels.wheel(1).spin) < 1e-6);
    }
    SUBCASE("locked") {
        REQUIRE(car.wheels.lock(0, true));
        spin_up();
        CHECK(car.wheels.wheel(0).spin == doctest::Approx((10 - 8) / (2 * inertia)));
        CHECK(car.wheels.wheel(1).spin == doctest::Approx(car.wheels.wheel(0).spin));
    }
}

TEST_CASE("a car that is dropped lands on its stops and comes to rest") {
    Car car({.soil = soils::rock, .cell = 0.04});
    car.body.pose.position.z += 3;
    double deepest = 0;
    for (int step = 0; step < 300; ++step) {
        car.run(buggy::frame, braked);
        deepest = std::max(deepest, car.wheels.wheel(0).compression);
    }
    CHECK(deepest == doctest::Approx(buggy::wheels().wheels[0].travel));
    CHECK(glm::length(car.body.twist.linear) < 1e-3);
}

TEST_CASE("a car that its host puts into the ground comes out at a bounded speed") {
    Car car({.soil = soils::rock, .cell = 0.04});
    for (const double depth : {0.5, 2.0}) {  // Before its first step, and later.
        car.body.pose.position.z -= depth;
        double highest = -depth, fastest = 0;
        for (int step = 0; step < 240; ++step) {
            car.run(buggy::frame, braked);
            highest = std::max(highest, car.body.pose.position.z);
            fastest = std::max(fastest, glm::length(car.body.twist.linear));
        }
        const double sag = buggy::chassis_mass * gravity::earth / 4 / buggy::stiffness;
        CHECK(fastest < 2.5);  // The ground's 2 m/s, and the springs' overshoot.
        CHECK(highest < buggy::start_height);
        CHECK(std::abs(car.body.pose.position.z - (buggy::start_height - sag)) < 5e-3);
    }
}

TEST_CASE("a car drives the same in a world whose up is y") {
    TerrainDef turned = sand;
    turned.frame = y_up();
    SprungWheelsDef def = buggy::wheels();
    def.frame = y_up();
    Car upright(sand), lying(turned, def);
    lying.body.inertia = Mat3(120, 0, 0, 0, 350, 0, 0, 0, 300);
    const SprungWheelCommand command{.torque = 150, .steering = 0.2, .top_spin = 8};
    const Vec3 way = upright.run(3, command);
    CHECK(way.x > 3);
    CHECK(glm::distance(lying.run(3, command), y_up().rotation * way) < 0.02);
}

TEST_CASE("a car drives the same in a left-handed world, in any unit of length") {
    const SprungWheelCommand command{.torque = 150, .steering = 0.2, .top_spin = 8};
    Car right_handed(sand);
    right_handed.body.inertia = Mat3(120, 30, 10, 30, 300, 20, 10, 20, 350);
    right_handed.run(3, command);
    const Vec3 end = right_handed.body.pose.position;
    CHECK(end.y > 0.5);

    const auto end_in_host = [&](const HostUnits& units, const Pose& frame, HostBody body,
                                 const Vec3& gravity) {
        TerrainDef ground = sand;
        SprungWheelsDef def = buggy::wheels();
        ground.frame = def.frame = frame;
        Car car(ground, def);
        REQUIRE(buggy::command(car.wheels, command));
        for (int step = 0; step < 180; ++step) {
            const ChassisWrench wrench = car.wheels.step(units.to_sulco(body), car.dt);
            euler_step(body, units.to_host(wrench.force) + body.mass * gravity,
                       units.torque_to_host(wrench.torque), car.dt);
            car.terrain.commit(car.dt);
        }
        return body.pose.position;
    };
    SUBCASE("z up, in centimetres") {
        const HostBody body{{{0, 0, 60}}, {}, 400, 1e4 * Mat3(120, -30, 10, -30, 300, -20, 10, -20, 350)};
        CHECK(glm::distance(end_in_host({{1, -1, 1}, 0.01}, {}, body, {0, 0, -981}),
                            100.0 * Vec3(end.x, -end.y, end.z)) < 1);
    }
    SUBCASE("y up, in metres") {
        const HostBody body{{{0, 0.6, 0}}, {}, 400, Mat3(120, 10, 30, 10, 350, 20, 30, 20, 300)};
        CHECK(glm::distance(end_in_host({{1, 1, -1}}, y_up(), body, {0, -9.81, 0}),
                            Vec3(end.x, end.z, end.y)) < 0.01);
    }
}

TEST_CASE("sprung wheels go on from a snapshot bit for bit, and refuse one of another vehicle") {
    Car first(sand, buggy::wheels(true)), second(sand);
    first.push = second.push = {0, 300, 0};
    first.floor = second.floor = HostContact{.point = {0, 0, -0.005}};
    const SprungWheelCommand command{.torque = 150, .brake = 20, .steering = 0.4, .top_spin = 8};
    first.run(1, {.torque = 200, .steering = -0.2});
    const Bytes snapshot = first.wheels.save();
    REQUIRE(second.terrain.load(first.terrain.save()));
    REQUIRE(second.wheels.load(snapshot));
    second.body = first.body;
    CHECK(second.wheels.wheel(0).pose.position == first.wheels.wheel(0).pose.position);
    CHECK(second.run(1, command) == first.run(1, command));

    const Bytes before = second.wheels.save();
    CHECK(second.wheels.load(std::span(snapshot).first(100)).error().message == "the snapshot is cut short");
    CHECK(second.wheels.load(first.terrain.save()).error().message ==
          "the snapshot does not hold a wheelset");
    const auto unicycle = SprungWheels<float>::make(first.terrain, {{{}}});
    CHECK(
        second.wheels.load(unicycle->save()).error().message.ends_with("another number of wheels or axles"));
    CHECK(second.wheels.save() == before);
}

TEST_CASE("sprung wheels refuse bad input, and name the cause") {
    Car car(sand);
    const auto refusal = [&](const SprungWheelsDef& def) {
        return SprungWheels<float>::make(car.terrain, def).error().message;
    };
    CHECK(refusal({}) == "the number of wheels is 0, but must be from 1 to 32");
    CHECK(refusal({{{.mass = -1}}}).starts_with("wheel mass is -1"));
    CHECK(refusal({{{.shape = {.width = 0.001}}}}).find("wheel width is 0.001") != std::string::npos);
    CHECK(refusal({{{}, {}}, {{0, 2}}}).starts_with("an axle's wheel is 2"));
    CHECK(refusal({{{}, {}}, {{1, 1}}}).starts_with("an axle's wheel is 1"));
    CHECK(car.wheels.command(4, {}).error().message == "wheel is 4, but must be below 4");
    CHECK(car.wheels.command(0, {.brake = -1}).error().message.starts_with("brake is -1"));
    CHECK(car.wheels.lock(2, true).error().message == "axle is 2, but must be below 2");
    CHECK_FALSE(car.wheels.touch(0, {.normal = Vec3(0.0)}));

    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(car.wheels.step({.twist = {{nan, 0, 0}}}, buggy::frame).flags == Flag::not_finite);
    CHECK(car.wheels.step(car.body, 0).flags == Flag::not_finite);
    CHECK(car.run(2, {.torque = 100}).x > 1);
}

TEST_CASE("a ray that grazes the end of a ramp gives no kick") {
    Car car(abyss);
    const Vec3 hub = car.body.pose * car.wheels.wheel(0).pose.position;
    REQUIRE(car.wheels.touch(0, {hub - Vec3(0, 0, buggy::radius + 0.1), glm::normalize(Vec3(1, 0, 0.1))}));
    CHECK_FALSE(car.wheels.step(car.body, buggy::frame).flags.any());
    CHECK(car.wheels.wheel(0).host_force == Vec3(0.0));
}

TEST_CASE("sprung wheels and their terrain may be moved, and either may go first") {
    Car car(sand);
    const std::uint64_t with_one_car = car.terrain.state_hash();
    {
        const auto other = SprungWheels<float>::make(car.terrain, buggy::wheels());
        CHECK(car.terrain.state_hash() != with_one_car);
    }
    CHECK(car.terrain.state_hash() == with_one_car);
    {
        const Terrain<float> moved = std::move(car.terrain);
        CHECK_FALSE(car.wheels.step(car.body, buggy::frame).flags.any());
    }
    CHECK(car.wheels.step(car.body, buggy::frame).flags == Flag::stale_id);
}

}  // namespace sprung_wheels_test
