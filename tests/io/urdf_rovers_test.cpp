#include <numbers>

#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"
#include "urdf_text.hpp"

namespace sulco::test::urdf {
namespace {

/// A rover that others made, with the figures that its source gives.
struct Published {
    const char* file;
    double mass;
    std::size_t wheels;
    double radius;
    double width;
    int steered;
    std::size_t differentials;
};

constexpr Published published[]{
    {"rovers/husky/husky.urdf", 44.003, 4, 0.17775, 0.1143, 0, 0},
    {"rovers/sawppy/curio_description/urdf/curio.urdf", 4.76, 6, 0.06, 0.10, 4, 1},
    {"rovers/small_rocker_bogie/rover/urdf/rover.urdf", 0.860, 6, 0.0345, 0.041, 0, 0},
};

struct Journey {
    Vec3 moved{0.0};
    double turned = 0;    ///< [rad]
    double farthest = 0;  ///< From the start [m].
};

/// Drives on dry sand at 1/60 s for some seconds, or until the rover has turned right round.
Journey drive_on_sand(const UrdfRover& read, const DriveCommand& command, int seconds) {
    auto world = accepted(World<float>::make({.terrain = {.soil = soils::dry_sand, .cell = read.cell}}));
    const RoverId rover = accepted(world.add(read.rover));
    REQUIRE(world.drive(rover, command));
    const Telemetry start = accepted(world.telemetry(rover));
    Journey journey;
    double heading = start.heading;
    for (int step = 0; step < 60 * seconds && journey.turned < 2 * std::numbers::pi; ++step) {
        REQUIRE_FALSE(world.step(1.0 / 60).flags.any());
        const Telemetry now = accepted(world.telemetry(rover));
        journey.turned +=
            std::remainder(now.heading - std::exchange(heading, now.heading), 2 * std::numbers::pi);
        journey.moved = now.position - start.position;
        journey.farthest = std::max(journey.farthest, glm::length(journey.moved));
    }
    return journey;
}

TEST_CASE("published rovers load unedited, with their mass and wheels" *
          doctest::skip(lacks_reference("rovers"))) {
    for (const Published& expected : published) {
        INFO(std::string(expected.file));
        const RoverDef rover = accepted(read_urdf(reference(expected.file))).rover;
        double mass = 0;
        for (const BodyDef& body : rover.multibody.bodies) mass += body.mass;
        CHECK(std::abs(mass - expected.mass) < 5e-4);
        CHECK(rover.wheels.size() == expected.wheels);
        CHECK(rover.multibody.couplings.size() == expected.differentials);
        int steered = 0;
        for (const WheelDef& wheel : rover.wheels) {
            CHECK(std::abs(wheel.shape.radius - expected.radius) < 5e-5);
            CHECK(std::abs(wheel.shape.width - expected.width) < 5e-5);
            steered += !wheel.steering_joint.empty();
        }
        CHECK(steered == expected.steered);
    }
}

TEST_CASE("published rovers drive straight and round a circle on dry sand" *
          doctest::skip(lacks_reference("rovers"))) {
    for (const Published& rover : published) {
        INFO(std::string(rover.file));
        const UrdfRover read = accepted(read_urdf(reference(rover.file)));
        const double speed = 5 * rover.radius;
        const Journey straight = drive_on_sand(read, {.speed = speed}, 4);
        CHECK(straight.moved.x > 0.75 * 4 * speed);
        CHECK(straight.moved.x < 4 * speed);
        CHECK(std::abs(straight.moved.y) < 0.02 * straight.moved.x);

        const double radius = (rover.steered > 0 ? 12 : 4) * rover.radius;
        const Journey circle = drive_on_sand(read, {.speed = speed, .curvature = 1 / radius}, 150);
        CHECK(circle.turned >= 2 * std::numbers::pi);
        CHECK(glm::length(circle.moved) < 0.15 * circle.farthest);
        // Skid steering runs wide of the path that its wheels' speeds describe.
        if (rover.steered > 0) CHECK(circle.farthest == doctest::Approx(2 * radius).scale(0).epsilon(0.05));
    }
}

}  // namespace
}  // namespace sulco::test::urdf
