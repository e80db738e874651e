// Low detail against full detail, which is its reference.
#include <algorithm>
#include <numbers>
#include <optional>

#include "fleet.hpp"

namespace collision_test {

struct Drive {
    const char* preset;
    const char* soil;
    double slope;                 ///< [degrees]
    std::optional<double> speed;  ///< [m/s]. Unless given, at full throttle.
    double curvature = 0;         ///< [1/m]
    double seconds = 6;           ///< From rest, before it is measured.

    [[nodiscard]] std::string name() const {
        return std::string(preset) + " on " + soil + " at " + std::to_string(slope) + " degrees";
    }

    template <Scalar Real = float>
    [[nodiscard]] Lone<Real> start(bool low_detail) const {
        Lone<Real> lone(preset, *soils::named(soil), slope);
        REQUIRE(lone.set_low_detail(lone.rover, low_detail));
        REQUIRE((speed ? lone.drive(lone.rover, {.speed = *speed, .curvature = curvature})
                       : lone.drive(lone.rover, CarCommand{.throttle = 1})));
        lone.run(seconds);
        return lone;
    }
};

/// What a rover did in two seconds.
struct Progress {
    explicit Progress(auto& lone) {
        const Telemetry before = lone.now();
        low_detail = lone.share_at_low_detail(2);
        const Telemetry after = lone.now();
        distance = glm::distance(after.position, before.position);
        odometer = after.distance - before.distance;
        turn = std::remainder(after.heading - before.heading, 2 * std::numbers::pi);
        energy = after.energy - before.energy;
    }

    double low_detail, distance, odometer, turn, energy;
};

TEST_CASE("low detail has the speed of full detail within a tenth") {
    for (const Drive& drive : std::vector<Drive>{{"viper", "dry_sand", 0, 0.5},
                                                 {"viper", "dry_sand", 10, 0.5},
                                                 {"viper", "dry_sand", -15, 0.5},
                                                 {"viper", "dry_sand", 8, 0.5, 0.4},
                                                 {"viper", "grc1", 15, 0.5},
                                                 {"viper", "snow_us", 5, 0.5},
                                                 {"viper", "rock", 25, 1},
                                                 {"curiosity", "dry_sand", 5, 0.3, 0.3},
                                                 {"pickup", "dirt_road", 0, {}},
                                                 {"pickup", "dirt_road", 0, 12, 0.03},
                                                 {"pickup", "asphalt", 10, {}},
                                                 {"pickup", "dry_sand", 0, {}},
                                                 {"pickup", "dry_sand", 5, 3},
                                                 {"pickup", "mud", 0, 3, 0, 9},
                                                 {"hmmwv", "clayey_soil_38", 0, {}, 0, 8},
                                                 {"m113", "dry_sand", 0, {}},
                                                 {"m113", "lete_sand", 20, {}},
                                                 {"m113", "dry_sand", 0, 2, 0.1},
                                                 {"crawler", "dry_sand", 10, 1, 0.3}}) {
        CAPTURE(drive.name());
        Lone<> full_rover = drive.start(false), low_rover = drive.start(true);
        const Progress full(full_rover), low(low_rover);
        CHECK(low.low_detail > 0.99);
        CHECK(low.distance == within(0.1, full.distance));
        CHECK(low.odometer == within(0.1, full.odometer));
        CHECK(std::abs(low.turn - full.turn) < 0.1 * std::abs(full.turn) + 0.01);
        CHECK(low.energy == within(0.25, full.energy));
        CHECK_FALSE(low_rover.flags.any());
    }
}

TEST_CASE("low detail sticks where full detail does") {
    for (const Drive& drive : std::vector<Drive>{{"viper", "dry_sand", 18, 0.5},
                                                 {"viper", "clayey_soil_38", 15, 0.5},
                                                 {"pickup", "dry_sand", 12, 3},
                                                 {"pickup", "dirt_road", 35, 3},
                                                 {"m113", "dry_sand", 25, 3}}) {
        CAPTURE(drive.name());
        for (const bool low_detail : {false, true})
            CHECK(drive.start(low_detail).now().outcome == Outcome::stuck);
    }
}

TEST_CASE("low detail gets through where full detail only just does") {
    const Drive drive{"viper", "dry_sand", 14, 0.5};
    Lone<> full_rover = drive.start(false), low_rover = drive.start(true);
    const Progress full(full_rover), low(low_rover);
    CHECK(full_rover.now().wheels[0].slip > 0.7);
    CHECK(low.distance == within(0.1, full.distance));
}

TEST_CASE("in double precision, over hills and with y up, it goes where full detail goes") {
    const TerrainDef hills{
        .soil = soils::dirt_road,
        .surface = [](Vec2 point) { return 0.8 * std::sin(point.x / 9) * std::cos(point.y / 12); },
        .frame = y_up()};
    Lone<double> full(pickup(), hills), low(pickup(), hills);
    REQUIRE(low.set_low_detail(low.rover));
    for (auto* lone : {&full, &low}) REQUIRE(lone->drive(lone->rover, {.speed = 6, .curvature = 0.02}));
    full.run(8);
    CHECK(low.share_at_low_detail(8) > 0.99);
    CHECK(glm::distance(low.now().position, full.now().position) < 0.03 * full.now().distance);
    const auto clearance = [](const auto& lone) {
        return lone.now().position.z - lone.terrain().ground(Vec2(lone.now().position)).base;
    };
    CHECK(std::abs(clearance(low) - clearance(full)) < 0.02);
    CHECK(std::abs(low.now().pitch - full.now().pitch) < degrees(1));
    CHECK(load_on_wheels(low.now()) == within(0.02, low.now().mass * g));
}

TEST_CASE("it leaves a rut as deep as that of full detail, and the soil's account balances") {
    const Drive drive{"viper", "dry_sand", 0, 0.5, 0.2};
    const Lone<> full = drive.start(false), low = drive.start(true);
    const auto rut = [](const Lone<>& lone, double radius) {
        double depth = 0;
        for (int i = 0; i < 20; ++i)
            depth -= lone.terrain().height(
                         Vec2(0, 5) + radius * Vec2(std::sin(0.2 + 0.01 * i), -std::cos(0.2 + 0.01 * i))) /
                     20;
        return depth;
    };
    for (const double radius : {5 - 0.57, 5 + 0.65})
        CHECK(rut(low, radius) == within(0.2, rut(full, radius)));
    CHECK(rut(low, 5) == 0);
    CHECK(low.terrain().volumes().ruts == within(0.25, full.terrain().volumes().ruts));
    CHECK(low.terrain().volumes().error < 1e-4);
}

TEST_CASE("it meets the wetness and the rock that are painted on the ground, and leaves no rut in rock") {
    std::vector<double> sinkages;
    for (const bool low_detail : {false, true}) {
        Lone lone("pickup", soils::dirt_road);
        REQUIRE((lone.terrain().wet({{20, 0}, 12}, 0.6) && lone.terrain().paint({{5, 0}, 2}, rock_index)));
        REQUIRE((lone.set_low_detail(lone.rover, low_detail) && lone.drive(lone.rover, {.speed = 4})));
        lone.run(5);
        CHECK(lone.now().low_detail == low_detail);
        CHECK(lone.terrain().height({5, 0.83}) == 0);
        sinkages.push_back(lone.now().wheels[0].sinkage);
        CHECK(sinkages.back() > -2 * lone.terrain().height({2, 0.83}));
    }
    CHECK(sinkages[1] == within(0.2, sinkages[0]));
}

TEST_CASE("switching either way does not jolt") {
    for (const Drive& drive : std::vector<Drive>{{"viper", "dry_sand", 5, 0.5, 0.2},
                                                 {"viper", "rock", 10, 1},
                                                 {"pickup", "dirt_road", 0, 10, 0.02},
                                                 {"hmmwv", "dry_sand", 3, 3},
                                                 {"m113", "dry_sand", 5, 3, 0.05}}) {
        CAPTURE(drive.name());
        Lone<> lone = drive.start(false);
        for (const bool low_detail : {true, false}) {
            CAPTURE(low_detail);
            const Telemetry start = lone.now();
            REQUIRE(lone.set_low_detail(lone.rover, low_detail));
            CHECK(glm::distance(lone.now().position, start.position) < 1e-9);
            CHECK(lone.now().wheels[0].spin == within(1e-5, start.wheels[0].spin));
            CHECK(std::abs(lone.now().wheels[0].steering - start.wheels[0].steering) < 1e-6);
            const Vec3 up(-std::sin(degrees(drive.slope)), 0, std::cos(degrees(drive.slope)));
            Telemetry before = start;
            double acceleration = 0, heave = 0;
            for (int step = 0; step < 61; ++step) {
                lone.run(frame);
                const Telemetry after = lone.now();
                REQUIRE(after.low_detail == low_detail);
                acceleration = std::max(acceleration, std::abs(after.speed - before.speed) / frame);
                heave = std::max(heave, std::abs(glm::dot(after.position - before.position, up)));
                before = after;
            }
            CHECK(acceleration < 0.15 * g);
            CHECK(heave < 1e-3);
            CHECK(before.speed == within(0.05, start.speed));
        }
    }
}

TEST_CASE("braked on a slope it stops, sleeps, does not creep, and drives on when it is told to") {
    for (const char* preset : {"viper", "pickup"}) {
        CAPTURE(std::string(preset));
        Lone<> lone = Drive{preset, "dirt_road", 10, 1, 0, 3}.start(true);
        REQUIRE(lone.drive(lone.rover, {.mode = DriveMode::brake}));
        CHECK(lone.run(6).awake == 0);
        const Telemetry parked = lone.now();
        CHECK((parked.low_detail && parked.asleep && parked.outcome == Outcome::stopped));
        REQUIRE(lone.set_low_detail(lone.rover, false));
        lone.run(2);
        CHECK(glm::distance(lone.now().position, parked.position) < 0.01);
        REQUIRE((lone.set_low_detail(lone.rover) && lone.drive(lone.rover, {.speed = -1})));
        CHECK(lone.share_at_low_detail(4) > 0.8);
        CHECK(lone.now().speed < -0.9);
    }
}

TEST_CASE("the step's length hardly matters") {
    Lone<> usual = Drive{"viper", "dry_sand", 8, 0.5, 0.1, 0}.start(true);
    usual.run(6);
    for (const double dt : {1e-3, 1.0 / 30, 0.5}) {
        Lone<> lone = Drive{"viper", "dry_sand", 8, 0.5, 0.1, 0}.start(true);
        lone.run(6, dt);
        CHECK(lone.now().low_detail);
        CHECK(lone.now().distance == within(0.05, usual.now().distance));
    }
}

}  // namespace collision_test
