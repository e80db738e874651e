#include <algorithm>

#include "sulco/rover/suitable_cell.hpp"
#include "world/trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

constexpr double m113_weight = 11'325 * gravity::earth;  // [N]

TerrainDef ground_for(const RoverDef& rover, const Soil& soil, Surface surface = {}) {
    return {.soil = soil, .cell = suitable_cell(rover), .surface = std::move(surface)};
}

template <Scalar Real = float>
Trial<Real> trial_on(const RoverDef& rover, const Soil& soil, Surface surface = {}) {
    return {rover, ground_for(rover, soil, std::move(surface))};
}

RoverDef steered_by(RoverDef rover, SkidSteering type) {
    rover.powertrain->steering->type = type;
    return rover;
}

/// The M113 with a strong motor on each sprocket, so that only the soil holds it back.
RoverDef m113_on_motors() {
    RoverDef rover = rovers::m113();
    rover.powertrain.reset();
    for (JointDef& joint : rover.multibody.joints) {
        if (joint.name.ends_with("_drive")) joint.motor = MotorDef{.max_torque = 3e4};
    }
    return rover;
}

/// Means over a stretch of time.
struct Course {
    double speed = 0, turn_rate = 0;
    double sinkage = 0, slip = 0;  ///< Of the left track.
    double left_torque = 0, right_torque = 0;
};

/// @param pull Backward, at the height of the road wheels' hubs [N].
Course follow(Trial<>& trial, double seconds, double pull = 0, double dt = frame) {
    const double steps = std::round(seconds / dt);
    Course mean;
    for (int step = 0; step < steps; ++step) {
        if (pull != 0) REQUIRE(trial.world.apply(trial.rover, "chassis", {{-pull, 0, 0}}, {0, 0, 0.3}));
        trial.flags |= trial.world.step(dt).flags;
        const Telemetry now = trial.now();
        mean.speed += now.speed / steps;
        mean.turn_rate += now.twist.angular.z / steps;
        mean.sinkage += now.wheels[0].sinkage / steps;
        mean.slip += now.wheels[0].slip / steps;
        mean.left_torque += now.wheels[0].torque / steps;
        mean.right_torque += now.wheels[1].torque / steps;
    }
    return mean;
}

/// The steady speed under a pull that is raised gently, once the vehicle is under way [m/s].
double speed_pulling(Trial<>& trial, double share_of_weight) {
    follow(trial, 3);
    for (int i = 1; i <= 10; ++i) follow(trial, 0.3, share_of_weight * m113_weight * i / 10);
    follow(trial, 8, share_of_weight * m113_weight);
    return follow(trial, 2, share_of_weight * m113_weight).speed;
}

}  // namespace

// Tracked vehicles pull 0.5 to 0.6 of their weight on sand (WES TM 3-240, supplement 17).
TEST_CASE("on LETE sand the M113 pulls half its weight, and not 0.6 of it") {
    Trial<> by_engine = trial_on(rovers::m113(), soils::lete_sand);
    REQUIRE(by_engine.world.drive(by_engine.rover, CarCommand{.throttle = 1}));
    CHECK(speed_pulling(by_engine, 0.5) > 0.2);
    CHECK(!by_engine.flags.any());

    Trial<> by_motors = trial_on(m113_on_motors(), soils::lete_sand);
    by_motors.drive({.speed = 1});
    CHECK(speed_pulling(by_motors, 0.6) < 0.05);
}

// An M113A1 climbed 40% on sand (WES TR M-76-5).
TEST_CASE("the M113 climbs a grade of 40% on LETE sand, and parks on it") {
    Trial<> trial = trial_on(rovers::m113(), soils::lete_sand, Plane{.slope = {0.4, 0}});
    trial.drive({.speed = 0.5});
    follow(trial, 6);
    CHECK(follow(trial, 2).speed == within(0.05, 0.5));
    trial.drive({});
    follow(trial, 12);
    CHECK(trial.now().asleep);
}

// The mean peak pressure under a carrier's road wheels on this sand was 392 kPa (Wong et al. 2018). The
// deepest rut is where Bekker's law reaches the greatest pressure.
TEST_CASE("pressure peaks under the M113's road wheels, and 1/60 s agrees with 1 ms") {
    const auto cruise = [](double dt) {
        Trial<> trial = trial_on(rovers::m113(), soils::lete_sand);
        REQUIRE(trial.world.set_rolling(trial.rover, 5));
        trial.drive({.speed = 5, .curvature = 0.02});
        follow(trial, 5, 0, dt);
        const Course course = follow(trial, 2, 0, dt);
        CHECK(!trial.flags.any());
        return std::pair(course, trial.now().energy);
    };
    const auto [coarse, coarse_energy] = cruise(frame);
    const auto [fine, fine_energy] = cruise(1e-3);
    CHECK(coarse.speed == within(0.05, fine.speed));
    CHECK(coarse.turn_rate == within(0.05, fine.turn_rate));
    CHECK(coarse.sinkage == within(0.05, fine.sinkage));
    CHECK(coarse.left_torque == within(0.05, fine.left_torque));
    CHECK(coarse.right_torque == within(0.05, fine.right_torque));
    CHECK(coarse_energy == within(0.05, fine_energy));

    const Soil& soil = soils::lete_sand;
    CHECK((soil.kc / 0.379 + soil.kphi) * std::pow(coarse.sinkage, soil.n) == within(0.15, 392e3));
}

TEST_CASE("the M113 crosses deep mud in which the HMMWV sticks") {
    const Soil deep_mud{.n = 0.5,
                        .kc = 770,
                        .kphi = 250e3,
                        .cohesion = 5170,
                        .friction = degrees(11),
                        .shear_modulus = 0.025,
                        .density = 1700};
    const auto after_driving = [&](const RoverDef& rover) {
        Trial<> trial = trial_on(rover, deep_mud);
        trial.drive({.speed = 2});
        trial.run(12);
        return trial.now();
    };
    const Telemetry tracked = after_driving(rovers::m113());
    CHECK(tracked.position.x > 15);
    CHECK(tracked.speed == within(0.05, 2));
    CHECK(!tracked.flags.any());
    CHECK(after_driving(rovers::hmmwv()).outcome == Outcome::stuck);
}

TEST_CASE("tracked vehicles turn on the spot") {
    for (const RoverDef& rover : {rovers::m113(), rovers::crawler()}) {
        CAPTURE(rover.name);
        Trial<> trial = trial_on(rover, soils::lete_sand);
        trial.drive({.turn_rate = 0.5});
        follow(trial, 4);
        CHECK(follow(trial, 2).turn_rate == within(0.05, 0.5));
        CHECK(glm::length(Vec2(trial.now().position)) < 0.05);

        REQUIRE(trial.world.drive(trial.rover, CarCommand{.throttle = 0.6, .steer = -0.5, .gear = 0}));
        follow(trial, 2);
        CHECK(follow(trial, 1).turn_rate < -0.1);
        CHECK(glm::length(Vec2(trial.now().position)) < 0.15);
        CHECK(!trial.flags.any());
    }
}

TEST_CASE("each kind of steering follows a curvature, forward and in reverse") {
    const RoverDef by_clutches = steered_by(rovers::m113(), SkidSteering::clutch_brake);
    for (const auto& [rover, speed, curvature] : {std::tuple(rovers::m113(), 3.0, 0.1),
                                                  {rovers::m113(), -2.0, 0.1},
                                                  {by_clutches, 2.0, -0.05},
                                                  {by_clutches, -1.5, 0.05},
                                                  {rovers::crawler(), 0.5, 1.0},
                                                  {rovers::crawler(), -0.5, 1.0}}) {
        CAPTURE(rover.name);
        CAPTURE(speed);
        Trial<> trial = trial_on(rover, soils::lete_sand);
        trial.drive({.speed = speed, .curvature = curvature});
        follow(trial, 7);
        const Course course = follow(trial, 2);
        CHECK(course.speed == within(0.05, speed));
        CHECK(course.turn_rate == within(0.05, speed * curvature));
    }
}

TEST_CASE("at short steps, the crawler's driver holds its speed and does not shake it") {
    Trial<> trial = trial_on(rovers::crawler(), soils::dry_sand);
    trial.drive({.speed = 0.4});
    trial.run(2, 1e-3);
    CHECK(trial.run(0.5, 1e-3).speed == within(0.05, 0.4));
    for (int look = 0; look < 20; ++look) {
        trial.run(0.01, 1e-3);
        CHECK(trial.now().wheels[0].spin == within(0.2, trial.now().wheels[1].spin));
    }
}

TEST_CASE("steered by clutch and brake, it swings about its braked track") {
    Trial<> trial = trial_on(steered_by(rovers::m113(), SkidSteering::clutch_brake), soils::lete_sand);
    REQUIRE(trial.world.drive(trial.rover, CarCommand{.throttle = 0.8, .steer = 1}));
    follow(trial, 3);
    CHECK(follow(trial, 1).turn_rate > 0.2);
    CHECK(std::abs(trial.now().wheels[0].spin) < 1e-3);
}

// Each of its ten wheels carries a tenth of the weight, and slides on a circle about the middle. The belts'
// slip u along them turns that friction forward, until its moment is nothing.
TEST_CASE("turning on rock, the M113's sprockets give the force that Coulomb's law asks") {
    constexpr double half_gauge = 2.159 / 2, spacing = 0.667, radius = 0.245, own_friction = 0.025;
    const auto thrust_and_moment = [](double slip) {
        Vec2 sum(0.0);
        for (int wheel = -2; wheel <= 2; ++wheel) {
            const double x = wheel * spacing;
            sum += Vec2(slip, slip * half_gauge - x * x) / std::hypot(slip, x) * 0.8 * m113_weight / 10.0;
        }
        return sum;
    };
    double slip = 0.01;  // [m], as u over the rate of turn
    while (thrust_and_moment(slip).y < 0) slip += 1e-3;

    Trial<> trial = trial_on(m113_on_motors(), soils::rock);
    trial.drive({.turn_rate = 0.5});
    follow(trial, 3);
    const Course course = follow(trial, 2);
    CHECK(course.turn_rate == within(0.05, 0.5 * half_gauge / (half_gauge + slip)));
    CHECK(course.right_torque / radius - own_friction * m113_weight / 2 ==
          within(0.05, thrust_and_moment(slip).x));
}

TEST_CASE("a belt climbs a step that is higher than its wheels' radius, and bridges a ditch") {
    const auto step_of = [](double at, double height) {
        return HeightFunction([=](Vec2 point) { return point.x > at ? height : 0; });
    };
    const auto reached = [](const RoverDef& rover, Surface surface, double speed) {
        Trial<> trial = trial_on(rover, soils::rock, std::move(surface));
        trial.drive({.speed = speed});
        double steepest = 0;
        for (int i = 0; i < 60; ++i) {
            trial.run(0.25);
            steepest = std::max(steepest, std::abs(trial.now().pitch));
        }
        return std::pair(trial.now().position, steepest);
    };
    CHECK(reached(rovers::m113(), step_of(3, 0.5), 0.7).first.z == within(0.03, 0.5));
    CHECK(reached(rovers::m113(), step_of(3, 1.0), 0.7).first.x < 2);
    CHECK(reached(rovers::crawler(), step_of(1, 0.12), 0.3).first.z == within(0.03, 0.12));

    // It is wider than two spans, so two wheels in turn hang over it.
    const auto [position, steepest] =
        reached(rovers::m113(),
                HeightFunction([](Vec2 point) { return point.x > 3 && point.x < 4.4 ? -2 : 0; }), 0.7);
    CHECK(position.x > 8);
    CHECK(steepest < degrees(10));
}

TEST_CASE("tracks that spin on the spot dig themselves in") {
    Trial<> trial = trial_on(m113_on_motors(), soils::dry_sand);
    trial.drive({.speed = 2});
    const double before = follow(trial, 1, 0.45 * m113_weight).sinkage;
    CHECK(follow(trial, 6, 0.6 * m113_weight).sinkage > before + 0.05);
    CHECK(trial.now().wheels[0].thrown.rate > 0);
    CHECK(trial.world.terrain().volumes().error < 1e-3);
}
