#include "trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

template <Scalar Real>
Means reference_scene(double dt) {
    Trial<Real> trial(with_smooth_wheels(rovers::viper()), {.soil = soils::chrono_soft});
    trial.drive({.speed = 0.25 * std::numbers::pi, .mode = DriveMode::dc});
    trial.run(3, dt);
    const Means means = trial.run(1, dt);
    CHECK_FALSE(trial.flags.any());
    return means;
}

/// Of the circle through three places on a rover's path, once its steering has come round.
double radius_on_rock(const RoverDef& def, double dt) {
    Trial trial(def, {.soil = soils::rock});
    trial.drive({.speed = 0.5, .curvature = 0.3});
    std::array<Vec2, 3> places{};
    for (Vec2& place : places) {
        trial.run(1.5, dt);
        place = Vec2(trial.now().position);
    }
    CHECK_FALSE(trial.flags.any());
    const Vec2 a = places[1] - places[0];
    const Vec2 b = places[2] - places[0];
    return glm::length(a) * glm::length(b) * glm::distance(a, b) / (2 * (a.x * b.y - a.y * b.x));
}

double pitch_of(const Trial<>& trial, std::string_view link) {
    return std::asin((trial.world.body(trial.rover, link)->pose.rotation * Vec3(1, 0, 0)).z);
}

}  // namespace

TEST_CASE_TEMPLATE("the reference scene runs at about Chrono's speed, at 1/60 s as at 0.5 ms", Real, float,
                   double) {
    const Means fine = reference_scene<Real>(0.0005);
    const Means coarse = reference_scene<Real>(frame);
    for (const double speed : {fine.speed, coarse.speed}) {
        CHECK(speed > 0.58);
        CHECK(speed < 0.70);
    }
    CHECK(coarse.speed == within(0.02, fine.speed));
    CHECK(coarse.sinkage == within(0.05, fine.sinkage));
}

TEST_CASE_TEMPLATE("a rover driving straight for ten seconds strays under 1 cm", Real, float, double) {
    for (const double heading : {0.0, 0.5}) {
        Trial<Real> trial(rovers::viper(), {.soil = soils::dry_sand}, {.heading = heading});
        trial.drive({.speed = 0.5});
        trial.run(10);
        const Vec3 travel = rotation_by({0, 0, -heading}) * trial.now().position;
        CHECK(travel.x > 4);
        CHECK(std::abs(travel.y) < 0.01);
    }
}

TEST_CASE("the Viper's steps converge on every soil, with its joints closed") {
    for (const SoilPreset& preset : soils::all) {
        CAPTURE(preset.name);
        Trial trial(rovers::viper(), {.soil = preset.soil});
        trial.drive({.speed = 0.5, .curvature = 0.3});
        const Means means = trial.run(5);
        // It travels as far as its wheels roll, less their slip, and its motors pay for that.
        const Telemetry end = trial.now();
        CHECK(means.speed == doctest::Approx(0.5 * (1 - means.slip)).epsilon(0.05));
        CHECK(end.energy > end.mass * end.speed * end.speed / 2);
        // In mud, Bekker's closed forms give a wheel 190 N of resistance, and Janosi's 180 N of thrust.
        CHECK((end.distance > 0.5) == (preset.name != "mud"));
        if (means.sinkage < 0.25 / 4) CHECK(means.speed > 0.4);  // Only deep sinking can hold it back.
        for (const WheelTelemetry& wheel : trial.now().wheels) CHECK(wheel.spin > 1);
        CHECK_FALSE(trial.flags.has(Flag::not_finite));
        CHECK_FALSE(trial.flags.has(Flag::not_converged));
        CHECK(trial.widest_gap < 1e-4);
    }
}

TEST_CASE("a circle on rock has the commanded radius at any step") {
    for (const RoverDef& def : {rovers::viper(), rovers::curiosity()}) {
        CAPTURE(def.name);
        const double usual = radius_on_rock(def, 0.01);
        CHECK(usual == within(0.03, 1 / 0.3));
        for (const double dt : {0.001, 0.02}) {
            const double radius = radius_on_rock(def, dt);
            CHECK(radius == within(0.03, 1 / 0.3));
            CHECK(radius == within(0.02, usual));
        }
    }
}

TEST_CASE("rovers turn on the spot, crab, skid steer and brake") {
    Trial spot(rovers::curiosity(), {.soil = soils::rock});
    spot.drive({.turn_rate = 0.2});
    spot.run(4);
    CHECK(spot.now().twist.angular.z == within(0.03, 0.2));
    CHECK(glm::length(Vec2(spot.now().position)) < 0.15);

    Trial crab(rovers::viper(), {.soil = soils::rock});
    crab.drive({.speed = 0.5, .crab = 0.4});
    crab.run(2);
    CHECK(crab.now().twist.linear.y == within(0.03, 0.5 * std::sin(0.4)));
    CHECK(std::abs(crab.now().heading) < 0.01);

    Trial skid(*rigid_chassis(), {.soil = soils::dry_sand}), on_rock(*rigid_chassis(), {.soil = soils::rock});
    for (Trial<>* trial : {&skid, &on_rock}) {
        trial->drive({.speed = 0.5, .curvature = 1});
        trial->run(3);
    }
    // Under Coulomb friction, the wheels' sliding has no moment at this share of the yaw rate that they ask
    // for.
    const Vec3 hub = RigidChassisDef{}.axles[0].wheel;
    const double share = hub.y * hub.y / (hub.x * hub.x + hub.y * hub.y);
    CHECK(on_rock.now().twist.angular.z == within(0.1, share * 0.5 * 1));
    // In sand they must also push soil aside.
    CHECK(skid.now().heading > 0.1);
    CHECK(skid.now().heading < on_rock.now().heading);
    skid.drive({.speed = 0.5, .mode = DriveMode::brake});
    skid.run(3);
    CHECK(skid.now().asleep);
}

TEST_CASE("telemetry accounts for the work of a climb") {
    Trial trial(with_smooth_wheels(rovers::viper()), {.soil = soils::rock, .surface = incline(10)});
    trial.drive({.speed = 0.5});
    trial.run(2);
    double pull = 0;
    double power = 0;
    for (int step = 0; step < 60; ++step) {
        trial.run(frame);
        for (const WheelTelemetry& wheel : trial.now().wheels) {
            pull += wheel.pull / 60;
            power += wheel.power / 60;
            CHECK(wheel.spin == within(1e-3, 2));
            CHECK(wheel.power == within(1e-3, 2 * wheel.torque));
        }
    }
    const double downhill = 434.9 * gravity::earth * std::sin(degrees(10));
    CHECK(pull == within(0.02, downhill));
    CHECK(power == within(0.1, 0.5 * downhill));
}

TEST_CASE("Curiosity crosses a rock as high as its wheel radius, on all six wheels") {
    Trial trial(rovers::curiosity(), {.soil = soils::dry_sand});
    REQUIRE(trial.world.terrain().stamp(Rock{.centre = {2.1, 1.12}, .radius = 0.5, .height = 0.25}));
    trial.drive({.speed = 0.15});
    double least_load = 1e9;
    double most_pitch = 0;
    double most_mismatch = 0;
    std::array<double, 6> highest{};
    for (int step = 0; step < 32 * 60; ++step) {
        trial.run(frame);
        const Telemetry now = trial.now();
        for (std::size_t i = 0; i < 6; ++i) {
            least_load = std::min(least_load, now.wheels[i].load);
            highest[i] = std::max(highest[i],
                                  trial.world.body(trial.rover, now.wheels[i].name)->pose.position.z - 0.25);
        }
        const double rockers = (pitch_of(trial, "left_rocker") + pitch_of(trial, "right_rocker")) / 2;
        most_pitch = std::max(most_pitch, std::abs(rockers));
        most_mismatch = std::max(most_mismatch, std::abs(pitch_of(trial, "chassis") - rockers));
    }
    CHECK(trial.now().position.x > 4);
    for (std::size_t left = 0; left < 3; ++left) CHECK(highest[left] > 0.22);
    CHECK(least_load > 100);
    CHECK(most_pitch > degrees(3));
    CHECK(most_mismatch < degrees(0.05));
    CHECK_FALSE(trial.flags.any());
}

TEST_CASE("the Viper's slip rises with the slope of sand, until it stops climbing and digs in") {
    const auto climb = [](double slope) {
        Trial trial(rovers::viper(), {.soil = soils::dry_sand, .surface = incline(slope)});
        trial.drive({.speed = 0.3});
        trial.run(6);
        return trial.run(1);
    };
    const Means flat = climb(0);
    CHECK(flat.slip < 0.2);
    Means last = flat;
    int slope = 0;
    while (last.speed > 0.03 && slope < 28) {  // the sand's angle of friction
        slope += 4;
        CAPTURE(slope);
        const Means steeper = climb(slope);
        CHECK(steeper.slip > last.slip);
        last = steeper;
    }
    CHECK(slope > 12);
    CHECK(last.speed < 0.03);
    CHECK(last.sinkage > 2 * flat.sinkage);
}

TEST_CASE("sprung wishbones stay closed through an hour over bumps") {
    const auto bumps = [](Vec2 point) { return 0.04 * std::sin(2 * point.x) * std::sin(3 * point.y); };
    Trial trial(*double_wishbone(), {.soil = soils::rock, .cell = 0.05, .surface = bumps});
    trial.drive({.speed = 0.5, .curvature = 0.2});
    CHECK(trial.run(3600).speed == within(0.05, 0.5));
    CHECK(trial.widest_gap < 1e-4);
    CHECK_FALSE(trial.flags.any());
}

TEST_CASE_TEMPLATE("a Y-up world far from its origin drives as a Z-up one does", Real, float, double) {
    // In float, a change in gravity's seventh digit alone moves the end of this path by 2 mm.
    constexpr double allowed = std::is_same_v<Real, float> ? 5e-3 : 1e-4;
    const Pose y_up{{5000, 2000, -300}, rotation_by({-degrees(90), 0, 0})};
    std::vector<Telemetry> ends;
    for (const Pose& terrain_frame : {Pose{}, y_up}) {
        Trial<Real> trial(rovers::viper(), {.surface = incline(5), .frame = terrain_frame}, {.heading = 0.3});
        trial.drive({.speed = 0.5, .curvature = 0.3});
        trial.run(3);
        ends.push_back(trial.now());
    }
    CHECK(glm::distance(ends[0].position, ends[1].position) < allowed);
    CHECK(ends[1].heading == within(0.005, ends[0].heading));
    CHECK(glm::distance(ends[1].pose.position, y_up * ends[0].position) < allowed);
}

TEST_CASE("a rover that leaves the map or sinks past its axles says so and stays finite") {
    Trial edge(rovers::viper(), {.surface = HeightMap{2, 2, {4, 4}, {7, 7, 7, 7}}});
    edge.drive({.speed = 1});
    edge.run(0.5);
    CHECK_FALSE(edge.flags.any());
    edge.run(3);
    CHECK(edge.flags == Flag::off_map);

    Trial bog(rovers::viper(), {.soil = {.n = 1, .kc = 0, .kphi = 5e3}});
    bog.drive({.speed = 0.5});
    bog.run(1);
    CHECK(bog.flags.has(Flag::buried));
    CHECK_FALSE(bog.flags.has(Flag::not_finite));
}
