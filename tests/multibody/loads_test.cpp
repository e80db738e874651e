#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "multibody/mechanisms.hpp"

namespace loads_test {

using namespace mechanisms;

/// A car standing on a floor. Corner `i` steers with joint `5 i + 3` and drives with `5 i + 4`.
template <Scalar Real>
struct Car {
    Multibody<Real> body;
    Floor floor;
    double widest_loop = 0;

    explicit Car(const MultibodyDef& def, double stiffness = 1e7)
        : body(built<Real>(def)), floor(def, stiffness, 1e5) {
        REQUIRE(body.teleport({{0, 0, Floor::radius}}));
    }

    void drive(double seconds, double wheel_speed, double steering = 0) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            REQUIRE(body.command(5 * corner + 3, {MotorMode::position, corner < 2 ? steering : -steering}));
            REQUIRE(body.command(5 * corner + 4, {MotorMode::dc, wheel_speed}));
        }
        Flags flags;
        for (long i = std::lround(seconds / frame_time); i > 0; --i) {
            flags |= floor.step(body, frame_time);
            widest_loop = std::max(widest_loop, body.joint_error());
        }
        REQUIRE_FALSE(flags.any());
    }

    [[nodiscard]] double carried() const {
        double sum = 0;
        for (const StiffLoad& load : floor.loads) sum += load.wrench.force.z;
        return sum;
    }
};

double bumps(const Vec3& at) { return 0.03 * std::sin(5 * at.x) * std::sin(3 * at.y); }

TEST_CASE_TEMPLATE("a chassis 1,000 times as heavy as its links rests, drives straight and takes bumps", Real,
                   float, double) {
    Car<Real> car(wishbone_car(1000, 1, 1), 1e9);
    car.drive(5, 0);
    CHECK(car.carried() == about(1020 * 9.81, 5e-3));
    CHECK(glm::length(car.body.twist(0).linear) < 1e-4);

    car.drive(10, 2);
    CHECK(car.body.twist(0).linear.x == about(2 * Floor::radius, 0.01));
    CHECK(std::abs(car.body.pose(0).position.y) < 0.01);

    car.floor.height = bumps;
    car.drive(60, 4, 0.2);
    CHECK(glm::length(car.body.twist(0).linear) == about(1, 0.3));
    CHECK(std::abs(car.body.pose(0).position.z - Floor::radius) < 0.06);
    CHECK(car.widest_loop < 1e-4);
}

TEST_CASE_TEMPLATE("loops stay closed through an hour of driving over bumps", Real, float, double) {
    Car<Real> car(wishbone_car(330, 4, 11));
    car.floor.height = bumps;
    car.drive(3600, 3, 0.1);
    CHECK(car.body.joint(4).position > 2 * 3600);
    MESSAGE("widest loop in an hour [m]: ", car.widest_loop);

    // Measured again from the poses, in case the solver's own figure is wrong.
    const MultibodyModel<Real>& model = car.body.model();
    const auto place_of = [&](const Anchor& end) {
        return car.body.pose(model.find_body(end.body).value_or(0)) * end.point;
    };
    for (const LoopDef& loop : model.def().loops)
        CHECK(glm::distance(place_of(loop.from), place_of(loop.to)) < 1e-4);
    CHECK(car.widest_loop < 1e-4);
}

/// A load on the car's first wheel, whose derivative is full and far from symmetric.
StiffLoad lopsided_load() {
    StiffLoad load{.body = 5, .point = {0.1, 0, -0.2}, .wrench = {{50, -80, 900}, {5, 20, -10}}};
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j)
            load.derivative[i][j] = i == j ? -4e3 : 600 * std::sin(double(7 * i + j * j));
    }
    return load;
}

template <Scalar Real>
Multibody<Real> moving_car() {
    auto car = built<Real>(wishbone_car(330, 4, 11));
    REQUIRE(car.teleport({{1, 2, 3}, rotation_by({0.2, 0.3, 1})}, {{1, 0, 0}, {0.5, -0.3, 1}}));
    REQUIRE(car.command(4, {MotorMode::dc, 3}));
    run(car, 0.2);
    return car;
}

double distance(const Twist& a, const Twist& b) {
    return glm::distance(a.linear, b.linear) + glm::distance(a.angular, b.angular);
}

TEST_CASE_TEMPLATE("a load's derivative gives the step that its final wrench would", Real, float, double) {
    auto car = moving_car<Real>();
    StiffLoad load = lopsided_load();
    REQUIRE_FALSE(car.prepare(frame_time).any());
    REQUIRE_FALSE(car.solve({&load, 1}).any());
    const Twist implicit = car.trial_twist(load.body, load.point);
    for (std::size_t i = 0; i < 6; ++i) {
        double& part = i < 3 ? load.wrench.force[int(i)] : load.wrench.torque[int(i - 3)];
        for (std::size_t j = 0; j < 6; ++j)
            part += load.derivative[i][j] * (j < 3 ? implicit.linear[int(j)] : implicit.angular[int(j - 3)]);
    }
    load.derivative = {};
    REQUIRE_FALSE(car.solve({&load, 1}).any());
    CHECK(distance(car.trial_twist(load.body, load.point), implicit) < (sizeof(Real) == 4 ? 1e-3 : 1e-10));
}

TEST_CASE_TEMPLATE("blending and sensitivity agree with solving", Real, float, double) {
    auto car = moving_car<Real>();
    StiffLoad load = lopsided_load();
    load.twist = car.twist(load.body, load.point);
    const auto trial = [&] { return car.trial_twist(load.body, load.point); };
    REQUIRE_FALSE(car.prepare(frame_time).any());
    REQUIRE_FALSE(car.solve({&load, 1}).any());
    const Twist first = trial();

    const StiffLoad change{.body = load.body, .point = load.point, .wrench = {.force = {10, 20, 30}}};
    const double predicted = car.sensitivity({&change, 1});
    CHECK(distance(trial(), first) == 0);
    load.wrench.force += change.wrench.force;
    REQUIRE_FALSE(car.solve({&load, 1}).any());
    const Twist second = trial();
    CHECK(predicted == about(glm::distance(first.linear, second.linear), 1e-3));

    for (const double share : {0.5, 0.0, 0.25, 1.0}) {
        car.blend(share);
        CHECK(distance(trial(), {glm::mix(first.linear, second.linear, share),
                                 glm::mix(first.angular, second.angular, share)}) < 1e-5);
    }
}

TEST_CASE_TEMPLATE("a body ends the step where its trial twist says", Real, float, double) {
    auto car = moving_car<Real>();
    run(car, 0.5);
    const Pose local{{0, 0.1, 0}};
    const Pose start = car.pose(5) * local;
    const Twist present = car.twist(5, local.position);
    REQUIRE_FALSE(car.prepare(frame_time).any());
    REQUIRE_FALSE(car.solve().any());
    const Pose promised = advanced(start, car.trial_twist(5, local.position), frame_time);
    REQUIRE_FALSE(car.integrate().any());
    const Pose end = car.pose(5) * local;
    CHECK(glm::distance(promised.position, end.position) < 3e-6);
    CHECK(glm::distance(promised.rotation * x_axis, end.rotation * x_axis) < 5e-5);
    CHECK(glm::distance(advanced(start, present, frame_time).position, end.position) > 1e-4);
}

}  // namespace loads_test
