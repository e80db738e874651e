#include <doctest/doctest.h>

#include "allocations.hpp"
#include "approx.hpp"
#include "hosts/buggy.hpp"
#include "hosts/sprung_host.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/world/world.hpp"

namespace sprung_trucks_test {
namespace {

using namespace sulco;

const TerrainDef asphalt{.soil = soils::asphalt, .cell = 0.05};
const TerrainDef sand{.soil = soils::dry_sand, .cell = 0.05};
const TerrainDef abyss{.cell = 0.05, .surface = Plane{-100}};
const HostBody chassis{{{0, 0, buggy::start_height}}, {}, buggy::chassis_mass, buggy::inertia};
const Pose on_its_wheels{{0, 0, 0.4}};

/// The buggy, with front wheels that steer.
SprungWheelsDef powered(const PowertrainDef& powertrain) {
    SprungWheelsDef def = buggy::wheels();
    def.wheels[0].max_steering = def.wheels[1].max_steering = degrees(30);
    def.powertrain = powertrain;
    return def;
}

const PowertrainDef electric{.motor = ElectricMotorDef{.max_torque = 100},
                             .gearbox = {.ratios = {1}, .final_drive = 4, .efficiency = 0.9}};

double speed_of(const SprungHost<>& host) { return glm::length(host.body.twist.linear); }

}  // namespace

TEST_CASE("anti-roll bars add their stiffness to that of the springs") {
    for (const double bar : {0.0, 2e4}) {
        SprungWheelsDef def = buggy::wheels();
        for (SprungAxleDef& axle : def.axles) axle.anti_roll = bar;
        SprungHost host({.surface = Plane{-100}}, def, chassis);
        host.floor = HostContact{};
        host.torque = {500, 0, 0};
        host.run(5);
        // Its centre of mass swings out over the ground as it rolls.
        const double toppling = buggy::chassis_mass * gravity::earth * host.body.pose.position.z;
        const double stiffness = 2 * (buggy::stiffness * 1.6 * 1.6 / 2 + bar) - toppling;
        CHECK((host.body.pose.rotation * Vec3(0, 1, 0)).z == within(0.04, 500 / stiffness));
    }
}

TEST_CASE("a tyre flattens alike on a road and on the host's floor, and more when it is let down under way") {
    SprungHost on_road(asphalt, rovers::pickup(), on_its_wheels),
        on_floor(abyss, rovers::pickup(), on_its_wheels);
    on_floor.floor = HostContact{.friction = 0.87};
    double before = 0;
    for (const double inflation : {240e3, 100e3}) {
        for (SprungHost<>* host : {&on_road, &on_floor}) {
            REQUIRE(host->wheels.drive({.speed = 3}));
            REQUIRE(host->wheels.inflate(inflation));
            host->run(4);
            CHECK(speed_of(*host) == within(0.1, 3));
            const SprungWheelReading wheel = host->wheels.wheel(0);
            CHECK((host->body.pose * wheel.pose).position.z == within(0.01, 0.4 - wheel.deflection));
            CHECK_FALSE(host->flags.any());
        }
        const double deflection = on_road.wheels.wheel(0).deflection;
        CHECK(on_floor.wheels.wheel(0).deflection == within(0.1, deflection));
        CHECK(deflection > 1.6 * std::exchange(before, deflection));
    }
}

TEST_CASE("a powertrain pushes sprung wheels by Newton's law, and steers them about one centre") {
    SprungHost host({.surface = Plane{-100}}, powered(electric), chassis);
    host.floor = HostContact{};
    host.run(1);
    REQUIRE(host.wheels.drive({.throttle = 1}));
    host.run(1);
    const double before = speed_of(host);
    host.run(1);
    const double moved_mass = buggy::mass + 4 * 0.6 * buggy::wheel_mass;
    CHECK(speed_of(host) - before == within(0.02, 100 * 4 * 0.9 / buggy::radius / moved_mass));
    CHECK(host.wheels.powertrain()->rpm ==
          within(0.02, 4 * speed_of(host) / buggy::radius * 60 / degrees(360)));

    REQUIRE(host.wheels.drive({.speed = 1, .curvature = 0.2}));
    host.run(10);
    CHECK(host.body.twist.angular.z == within(0.05, 0.2));
    CHECK(host.wheels.wheel(0).steering == within(0.05, std::atan(2.2 / (5 - 0.8))));
    CHECK(host.wheels.wheel(1).steering == within(0.05, std::atan(2.2 / (5 + 0.8))));
    CHECK(host.wheels.wheel(2).steering == 0);
    CHECK_FALSE(host.flags.any());
}

TEST_CASE("with one wheel on ice, a powertrain moves sprung wheels only when it is locked") {
    for (const Locks locks : {Locks::none, Locks::all}) {
        SprungHost host({.surface = Plane{-100}}, powered(electric), chassis);
        host.push = {-500, 0, 0};
        REQUIRE(host.wheels.drive({.throttle = 1, .locks = locks}));
        for (int step = 0; step < 240; ++step) {
            for (std::size_t i = 0; i < 4; ++i)
                REQUIRE(host.wheels.touch(i, {.friction = i == 0 ? 0.0 : 0.8}));
            host.run(host.dt);
        }
        CHECK((host.body.pose.position.x > 5) == (locks == Locks::all));
    }
}

TEST_CASE("a rover on sprung wheels goes where it does in a World, also in a body of other axes") {
    const DriveCommand command{.speed = 0.8, .curvature = 0.2};
    auto world = *World<float>::make({.terrain = sand});
    const RoverId rover = *world.add(rovers::curiosity());
    const Quat axes = y_up().rotation;
    SprungHost host(sand, rovers::curiosity(), {}, axes);
    host.body.pose = *host.wheels.put_down();
    REQUIRE(world.drive(rover, command));
    REQUIRE(host.wheels.drive(command));
    for (int step = 0; step < 240; ++step) world.step(host.dt);
    host.run(4);
    const Pose expected = world.telemetry(rover)->pose, found = host.body.pose * host.wheels.pose(0);
    CHECK(expected.position.x > 2);
    CHECK(glm::distance(found.position, expected.position) < 0.06);
    CHECK(std::abs(glm::dot(found.rotation, expected.rotation)) > std::cos(degrees(1)));
    CHECK_FALSE(host.wheels.powertrain());
}

TEST_CASE("a truck on sprung wheels goes on bit for bit from a snapshot in mid-shift") {
    SprungHost first(asphalt, rovers::pickup(), on_its_wheels),
        second(asphalt, rovers::pickup(), on_its_wheels);
    REQUIRE(first.wheels.inflate(150e3));
    REQUIRE(first.wheels.drive({.throttle = 0.6, .steer = 0.02, .locks = Locks::centre}));
    first.run(1);
    for (int step = 0; step < 600 && !first.wheels.powertrain()->shifting; ++step) first.run(first.dt);
    REQUIRE(first.wheels.powertrain()->shifting);
    REQUIRE(second.terrain.load(first.terrain.save()));
    REQUIRE(second.wheels.load(first.wheels.save()));
    second.body = first.body;
    CHECK(second.run(1) == first.run(1));
    CHECK(second.wheels.save() == first.wheels.save());
}

TEST_CASE("no step of sprung wheels allocates, the first included") {
    SprungHost plain(sand, buggy::wheels(), chassis), truck(sand, rovers::pickup(), on_its_wheels);
    REQUIRE(plain.wheels.command(0, {.torque = 100}));
    REQUIRE(truck.wheels.drive({.throttle = 0.3}));
    for (SprungHost<>* host : {&plain, &truck}) {
        for (int step = 0; step < 30; ++step) {
            const long before = allocations;
            const ChassisWrench wrench = host->wheels.step(host->body, host->dt);
            CHECK(allocations == before);
            euler_step(host->body, wrench.force + host->body.mass * host->terrain.gravity(), wrench.torque,
                       host->dt);
            host->terrain.commit(host->dt);
        }
    }
}

TEST_CASE("sprung wheels say why they cannot take a truck or a command") {
    SprungHost plain(sand, buggy::wheels(), chassis), truck(sand, powered({}), chassis);
    const auto says = [](const auto& result, const char* words) {
        return !result && result.error().message.find(words) != std::string::npos;
    };
    const auto made = [&](const auto& change) {
        SprungWheelsDef def = powered({});
        change(def);
        return SprungWheels<float>::make(plain.terrain, def);
    };
    const std::uint64_t ground = plain.terrain.state_hash();
    CHECK(says(made([](auto& def) { def.axles.clear(); }), "axles with a powertrain is 0"));
    CHECK(says(made([](auto& def) { def.powertrain->axles.resize(3); }), "powertrain.axles is 3"));
    CHECK(says(made([](auto& def) { def.powertrain->engine.inertia = -1; }), "engine.inertia is -1"));
    CHECK(says(made([](auto& def) { def.axles[1].anti_roll = -1; }), "anti_roll is -1"));
    CHECK(says(made([](auto& def) { def.wheels[0].max_steering = 30; }), "max_steering in degrees"));
    CHECK(says(made([](auto& def) { def.wheels[0].shape.tyre = Tyre{240}; }), "tyre inflation is 240"));
    CHECK(says(SprungWheels<float>::of(plain.terrain, rovers::m113()), "has tracks"));
    CHECK(plain.terrain.state_hash() == ground);
    CHECK(says(plain.wheels.drive({.throttle = 1}), "no powertrain"));
    CHECK(says(plain.wheels.put_down(), "only a rover"));
    CHECK(says(plain.wheels.inflate(1e5), "no tyre"));
    CHECK(says(truck.wheels.command(0, {}), "worked by drive"));
    CHECK(says(truck.wheels.lock(0, true), "CarCommand::locks"));
    CHECK(says(truck.wheels.drive({.throttle = 2}), "throttle is 2"));
    CHECK_FALSE(truck.wheels.load(plain.wheels.save()));
}

}  // namespace sprung_trucks_test
