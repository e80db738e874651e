#include <doctest/doctest.h>

#include "bed.hpp"

namespace {

/// The last step of a loaded wheel's steady run.
Contact after_running(Bed<float>& bed, const Twist& twist) {
    bed.run(600, twist, 2);
    return bed.carriage.step(600, frame_step);
}

double thrown_rate(const Soil& soil, const Wheel& wheel, double slip) {
    Bed<float> bed({.soil = soil}, wheel, at(0, 0, 0.25));
    return after_running(bed, rolling(1, slip)).thrown.rate;
}

}  // namespace

TEST_CASE("a slipping wheel throws as much soil as it cuts from under itself") {
    // Without slip it only presses. What it sinks beyond that is cut away, along the whole of its path.
    Bed<float> rolls({}, test_wheel, at(0, 0, 0.25)), slips({}, test_wheel, at(0, 0, 0.25));
    const double pressed = after_running(rolls, rolling(0.5)).sinkage;
    const Contact contact = after_running(slips, rolling(1, 0.5));
    const double cut = (contact.sinkage - pressed) * test_wheel.width * 0.5 * Soil{}.density;
    CHECK(contact.thrown.rate == within(0.1, cut));
}

TEST_CASE("soil leaves the rim behind the wheel, at the surface, with the rim's velocity") {
    for (const double speed : {3.0, -3.0}) {
        Bed<float> bed({.soil = soils::rock, .other_soils = {Soil{}}, .soil_layout = SoilIndex{1}},
                       test_wheel, at(0, 0, 0.25));
        const ThrownSoil thrown = after_running(bed, rolling(speed, 0.6)).thrown;
        const Vec3 arm = thrown.point - bed.carriage.pose.position;
        const Vec3 relative = thrown.velocity - bed.carriage.twist.linear;
        CHECK(thrown.soil == 1);
        CHECK(arm.x * speed < 0);
        CHECK(std::abs(thrown.point.z) < 0.02);
        CHECK(glm::length(arm) == within(0.05, test_wheel.radius));
        CHECK(glm::length(relative) == within(0.05, 3));
        CHECK(std::abs(glm::dot(glm::normalize(arm), glm::normalize(relative))) < 0.05);
        CHECK(thrown.velocity.x * speed < 0);
        CHECK(thrown.velocity.z > 0);
    }
}

TEST_CASE("more is thrown with slip and with grousers, and none by a free wheel or from rock") {
    const double some = thrown_rate({}, test_wheel, 0.2);
    CHECK(thrown_rate({}, test_wheel, 0.5) > some);
    CHECK(thrown_rate({}, {0.25, 0.2, 20}, 0.2) > some);
    CHECK(thrown_rate({}, test_wheel, 0) < some / 20);
    CHECK(thrown_rate(soils::rock, {0.25, 0.2, 20}, 0.5) == 0);
}

TEST_CASE("thrown soil is told in the world") {
    const auto thrown_in = [](const Pose& frame) {
        auto terrain = *Terrain<double>::make({.frame = frame});
        const ShapeId wheel = *terrain.add(test_wheel);
        const Twist twist{Vec3(0.0), frame.rotation * Vec3(0, 8, 0)};
        return terrain.move(wheel, frame * at(0, 0, 0.22), twist, frame_step).thrown;
    };
    const Pose frame = Pose{{1, 2, 3}} * y_up();
    const ThrownSoil plain = thrown_in({}), turned = thrown_in(frame);
    REQUIRE(plain.rate > 0);
    CHECK(turned.rate == within(1e-6, plain.rate));
    CHECK(glm::distance(turned.point, frame * plain.point) < 1e-6);
    CHECK(glm::distance(turned.velocity, frame.rotation * plain.velocity) < 1e-6);
}
