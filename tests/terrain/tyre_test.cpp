#include "sulco/coupling/detail/host_grip.hpp"
#include "terrain/bed.hpp"

namespace {

const Wheel truck_wheel{.radius = 0.4, .width = 0.27, .tyre = Tyre{}};
constexpr double truck_load = 5400;
const TerrainDef road{.soil = soils::asphalt, .cell = 0.02};

Twist driving(double speed, double slip = 0, double sideways = 0) {
    return {{speed * (1 - slip), sideways, 0}, {0, speed / truck_wheel.radius, 0}};
}

/// The derivative of a wrench by the twist, from central differences.
Mat6 differences_of(const std::invocable<const Twist&> auto& contact_at, const Twist& twist) {
    constexpr double nudge = 2e-3;
    Mat6 differences{};
    for (std::size_t column = 0; column < 6; ++column) {
        detail::Six change;
        change[column] = nudge;
        const detail::Six more = detail::wrench_of(contact_at((detail::six(twist) + change).twist()));
        const detail::Six less = detail::wrench_of(contact_at((detail::six(twist) - change).twist()));
        for (std::size_t row = 0; row < 6; ++row) differences[row][column] = (more - less)[row] / (2 * nudge);
    }
    return differences;
}

}  // namespace

TEST_CASE_TEMPLATE("a tyre wraps a stone that lifts a rigid wheel", Real, float, double) {
    const auto lift_by_stone = [](const Wheel& wheel) {
        Bed<Real> bed(road, wheel, at(0, 0, 0.4));
        REQUIRE(bed.terrain.stamp(Rock{.centre = {0.9, 0}, .radius = 0.06, .height = 0.04}));
        bed.run(truck_load, driving(1), 0.4);
        const double level = bed.carriage.pose.position.z;
        double highest = level;
        for (int i = 0; i < 60; ++i) {
            bed.carriage.step(truck_load, frame_step);
            highest = std::max(highest, bed.carriage.pose.position.z);
        }
        CHECK(bed.carriage.pose.position.z == within(2e-3, level));
        return highest - level;
    };
    CHECK(lift_by_stone({.radius = 0.4, .width = 0.27}) > 0.02);
    CHECK(lift_by_stone(truck_wheel) < 0.008);
}

TEST_CASE_TEMPLATE("a tyre takes a kerb's height in work, over a longer way than its radius gives", Real,
                   float, double) {
    constexpr double kerb = 0.1;
    TerrainDef def = road;
    def.surface = [](Vec2 point) { return point.x > 1 ? kerb : 0; };
    Bed<Real> bed(def, truck_wheel, at(0, 0, 0.4));
    const double rolling_loss = -bed.run(truck_load, driving(1), 0.4).torque.y / truck_wheel.radius;
    const double level = bed.carriage.pose.position.z;
    double work = 0, level_at = 0;
    for (int i = 0; i < 240; ++i) {
        const Contact contact = bed.carriage.step(truck_load, 0.005);
        work -= (contact.force.x + contact.torque.y / truck_wheel.radius + rolling_loss) * 0.005;
        if (bed.carriage.pose.position.z < level + kerb - 1e-3) level_at = bed.carriage.pose.position.x;
    }
    CHECK(bed.carriage.pose.position.z - level == within(0.01, kerb));
    CHECK(work > truck_load * kerb);
    CHECK(work < 1.25 * truck_load * kerb);
    CHECK(level_at > 1.05);  // A rigid wheel is up when its hub is over the edge.
}

TEST_CASE("a leaning tyre is pushed the way that it leans only while it rolls") {
    constexpr double camber = 0.05;
    const auto thrust = [](double speed) {
        const Quat lean = rotation_by({-camber, 0, 0});
        Bed<float> bed(road, truck_wheel, {{0, 0, 0.4}, lean});
        const Twist twist{{speed, 0, 0}, lean * Vec3(0, speed / truck_wheel.radius, 0)};
        return bed.run(truck_load, twist, 0.6).force.y / (truck_load * camber);
    };
    CHECK(std::abs(thrust(0)) < 0.1);
    // Radial tyres give about their load for each radian.
    CHECK(thrust(3) > 0.6);
    CHECK(thrust(3) < 1.4);
}

TEST_CASE_TEMPLATE("a braked tyre stands still on a slope", Real, float, double) {
    const double slope = degrees(25), mass = truck_load / gravity::earth;
    TerrainDef def = road;
    def.surface = Plane{.slope = {std::tan(slope), 0}};
    auto terrain = *Terrain<Real>::make(def);
    Slider<Real> slider{terrain, *terrain.add(truck_wheel), at(0, 0, 0.38 / std::cos(slope)), mass};
    const auto wait = [&](double damping) {
        for (int i = 0; i < 2000; ++i)
            slider.step(Vec3(0, 0, -truck_load) - slider.twist.linear * damping, 1e-3);
        return slider.pose.position;
    };
    wait(1e4);
    const Vec3 settled = wait(1e4);
    CHECK(std::abs(settled.x) < 0.03);
    CHECK(glm::distance(wait(0), settled) < 1e-4);
}

TEST_CASE_TEMPLATE("a tyre is let down while it rolls, and a snapshot keeps its pressure", Real, float,
                   double) {
    Bed<Real> bed({.soil = soils::dry_sand, .cell = 0.04}, truck_wheel, at(0, 0, 0.4));
    const double hard = bed.run(truck_load, driving(1, 0.1), 1.5).sinkage;
    REQUIRE(bed.terrain.inflate(bed.shape, 40e3));
    const double soft = bed.run(truck_load, driving(1, 0.1), 1.5).sinkage;
    CHECK(soft < 0.7 * hard);

    auto other = *Terrain<Real>::make({.soil = soils::dry_sand, .cell = 0.04});
    const ShapeId twin = *other.add(truck_wheel);
    REQUIRE(other.load(bed.terrain.save()));
    CHECK(other.tyre(twin)->inflation == 40e3);
    const Contact expected = bed.terrain.move(bed.shape, bed.carriage.pose, bed.carriage.twist, frame_step);
    CHECK(other.move(twin, bed.carriage.pose, bed.carriage.twist, frame_step).force == expected.force);
}

TEST_CASE("a tyre does not ride higher in soil than on a road") {
    for (const double inflation : {70e3, 240e3}) {
        const auto hub_height = [&](const Soil& soil) {
            Bed<float> bed({.soil = soil, .cell = 0.02}, truck_wheel, at(0, 0, 0.4));
            REQUIRE(bed.terrain.inflate(bed.shape, inflation));
            bed.run(truck_load, driving(1), 1.2);
            return bed.carriage.pose.position.z;
        };
        const double on_road = hub_height(soils::asphalt);
        for (const Soil& soil :
             {soils::dirt_road, soils::lete_sand, soils::grenville_loam_24, soils::dry_sand})
            CHECK(hub_height(soil) < on_road + 0.003);
    }
}

TEST_CASE("only a tyre can be inflated, and only to a pressure that makes sense") {
    auto terrain = *Terrain<float>::make({});
    const ShapeId tyre = *terrain.add(truck_wheel), rigid = *terrain.add(test_wheel);
    CHECK_FALSE(terrain.inflate(rigid, 1e5));
    CHECK_FALSE(terrain.inflate({}, 1e5));
    CHECK_FALSE(terrain.inflate(tyre, -1));
    CHECK_FALSE(terrain.inflate(tyre, 35));
    CHECK(terrain.tyre(tyre)->inflation == Tyre{}.inflation);
    CHECK_FALSE(terrain.tyre(rigid));
}

TEST_CASE("a tyre's derivative agrees with finite differences") {
    for (const Soil& soil : {soils::asphalt, soils::dirt_road}) {
        Bed<double> bed({.soil = soil, .cell = 0.02}, truck_wheel, at(0, 0, 0.4));
        bed.run(truck_load, driving(1, 0.03, 0.02), 1);
        const auto contact_at = [&](const Twist& twist) {
            return bed.terrain.evaluate(bed.shape, bed.carriage.pose, twist, 0.004);
        };
        const Mat6 differences = differences_of(contact_at, bed.carriage.twist);
        CHECK(distance(contact_at(bed.carriage.twist).derivative, differences) <
              0.1 * distance(differences, {}));
    }
}

TEST_CASE("on a host's plane a tyre has the forces that it has on the grid") {
    const HostContact plane{.friction = std::tan(soils::asphalt.friction)};
    for (const Twist& twist : {driving(5), driving(5, 0.02), driving(5, 0, 0.1), driving(5, 0.1, 0.5),
                               driving(5, -1), driving(-5, 0, 0.1)}) {
        Bed<double> bed(road, truck_wheel, at(0, 0, 0.4));
        const Contact expected = bed.run(truck_load, twist, 0.4);
        detail::HostGrip grip;
        const auto contact_at = [&](const Twist& trial) {
            Contact contact;
            static_cast<void>(
                grip.press(plane, bed.carriage.pose, trial, frame_step, truck_wheel, 1e7, contact));
            return contact;
        };
        Contact ignored;
        for (int i = 0; i < 30; ++i)
            grip = grip.press(plane, bed.carriage.pose, twist, frame_step, truck_wheel, 1e7, ignored);
        const Contact found = contact_at(twist);
        CHECK(glm::distance(found.force, expected.force) < 0.04 * truck_load);
        CHECK(std::abs(found.torque.y - expected.torque.y) < 2 + 0.08 * std::abs(expected.torque.y));
        CHECK(std::abs(found.torque.z - expected.torque.z) < 1 + 0.25 * std::abs(expected.torque.z));
        const Mat6 differences = differences_of(contact_at, twist);
        CHECK(distance(found.derivative, differences) < 0.1 * distance(differences, {}));
    }
}
