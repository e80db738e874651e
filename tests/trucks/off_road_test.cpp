#include "trucks/truck_trial.hpp"

namespace sulco::test {
namespace {

TEST_CASE("trucks get through or stick as they should, and 1/60 s agrees with 1 ms") {
    for (const truck_scenes::TruckScene& scene : truck_scenes::all()) {
        CAPTURE(scene.name);
        const truck_scenes::TruckRun coarse = run_in_world(scene), fine = run_in_world(scene, 1e-3);
        INFO(coarse.speed, " m/s, and at 1 ms ", fine.speed);
        CHECK(coarse.stuck == scene.sticks);
        CHECK(fine.stuck == scene.sticks);
        if (scene.sticks) continue;
        CHECK(coarse.speed > 0.9);
        CHECK(coarse.speed == within(0.05, fine.speed));
    }
}

TEST_CASE("after 25 s of full throttle the pickup is slower on each softer ground") {
    const auto speed_on = [](const Soil& soil) {
        return run_in_world(truck_scenes::full_throttle("", soil, 25)).speed;
    };
    Soil snow = soils::snow_us;
    snow.thickness = 0.15;
    const double on_asphalt = speed_on(soils::asphalt), on_dirt = speed_on(soils::dirt_road);
    const double in_snow = speed_on(snow), in_mud = speed_on(soils::mud);
    INFO(on_asphalt, ", ", on_dirt, ", ", in_snow, " and ", in_mud, " m/s");
    CHECK(on_asphalt > 30);
    CHECK((on_dirt > 20 && on_dirt < on_asphalt));
    CHECK((in_snow > 10 && in_snow < on_dirt));
    CHECK((in_mud > 1 && in_mud < 10));
}

TEST_CASE("the pickup parks on 22 degrees of dirt, sleeps, and climbs away in low range") {
    TruckTrial trial(rovers::pickup(), ground(soils::dirt_road, 22));
    // The rear tyres alone would slide, so the handbrake holds the front ones through the lock.
    const CarCommand parked{.gear = 0, .handbrake = 1, .locks = Locks::centre};
    trial.work(parked);
    trial.run(6);
    CHECK(trial.now().asleep);
    CHECK(std::abs(trial.now().position.x) < 0.05);
    trial.work(parked);
    CHECK(trial.now().asleep);

    trial.work({.throttle = 0.5, .low_range = true});
    trial.run(8);
    CHECK(trial.now().position.x > 10);
    CHECK(trial.engine().low_range);
    CHECK(!trial.flags.any());
}

TEST_CASE("stuck on a dune at road pressure, the pickup gets out when let down") {
    const truck_scenes::TruckScene scene = truck_scenes::dune(truck_scenes::road_pressure);
    TruckTrial trial(scene.truck, scene.terrain);
    trial.work(scene.controls);
    trial.drive({.speed = 1});
    trial.run(2);
    REQUIRE(trial.now().outcome == Outcome::stuck);
    REQUIRE(trial.world.inflate(trial.rover, truck_scenes::sand_pressure));
    trial.run(8);
    CHECK(trial.now().position.x > 4);
    CHECK(trial.now().speed == within(0.15, 1));
}

TEST_CASE("let down while it is parked on a dune, the pickup climbs away") {
    const truck_scenes::TruckScene scene = truck_scenes::dune(truck_scenes::road_pressure);
    TruckTrial trial(scene.truck, scene.terrain);
    trial.run(1);
    REQUIRE(trial.world.inflate(trial.rover, truck_scenes::sand_pressure));
    trial.run(1);
    trial.work(scene.controls);
    trial.drive({.speed = 1});
    trial.run(10);
    CHECK(trial.now().position.x > 4);
}

TEST_CASE("a driver crawls up a dune on a slipping clutch") {
    truck_scenes::TruckScene scene = truck_scenes::dune(truck_scenes::sand_pressure);
    scene.truck.powertrain->converter.reset();
    CHECK(run_in_world(scene).speed == within(0.15, 1));
}

TEST_CASE("let down, the HMMWV pulls 0.2 to 0.4 of its weight on dry sand") {
    // As measured for wheeled vehicles: Waterways Experiment Station, TM 3-240, supplement 17.
    const auto speed_against = [](double share) {
        TruckTrial trial(with_inflation(rovers::hmmwv(), 70e3), ground(soils::dry_sand));
        trial.work({.low_range = true, .locks = Locks::all});
        trial.drive({.speed = 1});
        trial.run(2);
        const double weight = trial.now().mass * gravity::earth;
        for (int step = 0; step < 600; ++step) {
            const double pull = share * weight * std::min(step / 120.0, 1.0);
            REQUIRE(trial.world.apply(trial.rover, "chassis", {.force = {-pull, 0, 0}}));
            trial.run(frame);
        }
        return trial.now().speed;
    };
    CHECK(speed_against(0.2) > 0.8);
    CHECK(speed_against(0.4) < 0.05);
}

TEST_CASE("a six-wheeler's driver holds a speed and a curvature on sand, forward and back") {
    const SuspensionDef beam{.type = SuspensionType::solid_axle, .mass = 60};
    const RoverDef lorry = *truck({.chassis = {.mass = 3000, .size = {5, 1.3, 0.7}, .centre = {0, 0, 0.4}},
                                   .axles = {{{2, 0.9, 0}, degrees(35), true, {.anti_roll = 2e4}},
                                             {{-0.7, 0.9, 0}, 0, true, beam},
                                             {{-1.7, 0.9, 0}, 0, true, beam}}});
    TruckTrial trial(lorry, ground(soils::lete_sand));
    for (const double speed : {4.0, -2.0}) {
        trial.drive({.speed = speed, .curvature = 0.05});
        trial.run(8);
        const double heading = trial.now().heading;
        CHECK(trial.run(2).speed == within(0.02, speed));
        const double turned = std::remainder(trial.now().heading - heading, 2 * std::numbers::pi);
        CHECK(turned == within(0.03, 2 * speed * 0.05));
    }
    trial.drive({});
    trial.run(8);
    CHECK(trial.now().asleep);
    CHECK(!trial.flags.any());
}

}  // namespace
}  // namespace sulco::test
