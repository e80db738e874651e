#include "sulco/drivetrain/powertrain.hpp"

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "approx.hpp"
#include "seeded.hpp"

namespace powertrain_test {

using namespace sulco;

constexpr double frame = 1.0 / 60;
constexpr double per_rpm = std::numbers::pi / 30;

/// 200 N m at any speed, through perfect gears of 10 and 5.
PowertrainDef plain(std::size_t axles = 1) {
    return {.engine = {.curve = {{0, 200}}, .idle_rpm = 800, .max_rpm = 6000, .braking = 60, .inertia = 0.2},
            .gearbox = {.ratios = {2, 1}, .reverse = 2, .final_drive = 5, .efficiency = 1},
            .transfer_case = {.low_range = 4},
            .axles = std::vector<PowerAxleDef>(axles, {.brake = 1000})};
}

/// A powertrain on a dynamometer.
struct Bench {
    Bench(PowertrainDef def, const CarCommand& command, double inertia, double speed = 0)
        : powertrain(*Powertrain::make(std::move(def))),
          wheels(2 * powertrain.def().axles.size(), {inertia, speed}) {
        REQUIRE(powertrain.command(command));
        powertrain.match([&](std::size_t) { return speed; });
    }

    PowertrainReading run(double seconds) {
        Flags flags;
        for (long step = std::lround(seconds / frame); step > 0; --step)
            flags |= powertrain.step(wheels, frame);
        CHECK(!flags.any());
        return powertrain.reading();
    }

    /// On each wheel, through one step.
    std::vector<double> torques() {
        const std::vector<Flywheel> before = wheels;
        run(frame);
        std::vector<double> found(wheels.size());
        for (std::size_t i = 0; i < wheels.size(); ++i)
            found[i] = wheels[i].inertia * (wheels[i].speed - before[i].speed) / frame - wheels[i].torque;
        return found;
    }

    Powertrain powertrain;
    std::vector<Flywheel> wheels;
};

TEST_CASE("in neutral an engine revs to its limiter without overshoot, and falls back to idle") {
    Bench bench(plain(), {.throttle = 1, .gear = 0}, 1);
    CHECK(bench.run(0.25).rpm == within(1e-6, 800 + 200 / 0.2 * 0.25 / per_rpm));
    for (int step = 0; step < 60; ++step) CHECK(bench.run(frame).rpm <= 6000.001);
    CHECK(bench.powertrain.reading().rpm == within(1e-4, 6000));
    REQUIRE(bench.powertrain.command({.gear = 0}));
    CHECK(bench.run(frame).torque == within(1e-3, -60));
    CHECK(bench.run(6).rpm == within(1e-4, 800));
    CHECK(bench.powertrain.is_idle());
}

TEST_CASE("from idle, a light throttle gives its share of the engine's torque") {
    for (const double throttle : {0.02, 0.1, 0.5}) {
        Bench bench(plain(), {.throttle = throttle, .gear = 0}, 1);
        CHECK(bench.run(frame).torque == within(1e-6, throttle * 200));
    }
}

TEST_CASE("wheels gain speed with the engine's inertia, however far it is geared down") {
    for (const bool low_range : {false, true}) {
        for (const double inertia : {0.5, 200.0}) {
            const double ratio = low_range ? 40 : 10, start = 200 / ratio;
            Bench bench(plain(), {.throttle = 1, .gear = 1, .low_range = low_range}, inertia, start);
            bench.run(0.3);
            const double gained = 0.3 * 200 * ratio / (2 * inertia + 0.2 * ratio * ratio);
            CHECK(bench.wheels[0].speed - start == within(1e-6, gained));
            if (inertia < 1) CHECK(bench.run(3).rpm == within(1e-3, 6000));
        }
    }
}

TEST_CASE("gears lose their share of the power in either direction") {
    PowertrainDef def = plain();
    def.gearbox.efficiency = 0.8;
    Bench driving(def, {.throttle = 1, .gear = 1}, 1e9, 30),
        overrun(def, {.gear = 1}, 1e9, 1500 * per_rpm / 10);
    CHECK(driving.run(0.1).output_torque == within(1e-4, 200 * 10 * 0.8));
    CHECK(overrun.run(0.1).output_torque == within(1e-4, -30 * 10 / 0.8));
}

TEST_CASE("a clutch slips at its launch speed, and opens so that the engine never stalls") {
    Bench bench(plain(), {.throttle = 1, .gear = -1}, 1e9);
    const PowertrainReading held = bench.run(5);
    CHECK(held.rpm == within(1e-6, 1600));
    CHECK(held.output_torque == within(1e-6, -2000));
    REQUIRE(bench.powertrain.command({.throttle = 0.5, .gear = -1}));
    const double at_half = bench.run(5).output_torque;
    REQUIRE(bench.powertrain.command({.throttle = 0.6, .gear = -1}));
    CHECK(bench.run(frame).output_torque < at_half);  // More throttle never takes torque away.
    REQUIRE(bench.powertrain.command({.throttle = 1, .clutch = 0.5}));
    CHECK(bench.run(3).output_torque == within(1e-6, 10 * 1.5 * 200 / 2));

    Bench stopping(plain(), {.brake = 1, .gear = 2}, 20, 40);
    for (int step = 0; step < 120; ++step) CHECK(stopping.run(frame).rpm > 750);
    CHECK(std::abs(stopping.wheels[0].speed) < 1e-8);
}

TEST_CASE("a converter stalls at its K-factor, and never lets light wheels overtake the engine") {
    PowertrainDef def = plain();
    def.converter = {.capacity = 15, .stall_ratio = 2.2};
    const PowertrainReading stalled = Bench(def, {.throttle = 1}, 1e12).run(3);
    CHECK(stalled.rpm == within(1e-4, 15 * std::sqrt(200) / per_rpm));
    CHECK(stalled.output_torque == within(1e-4, 2.2 * 200 * 10));

    Bench in_the_air(def, {.throttle = 1, .gear = 1, .low_range = true}, 0.5);
    for (int step = 0; step < 30; ++step) {
        const double engine = in_the_air.run(frame).rpm * per_rpm;
        CHECK(40 * in_the_air.wheels[0].speed <= engine);
    }
}

TEST_CASE("an automatic shifts up at its speed with the clutch open, and no shift over-revs the engine") {
    Bench bench(plain(), {.throttle = 1}, 100);
    double rpm = 0;
    while (bench.run(frame).gear == 1) rpm = bench.powertrain.reading().rpm;
    CHECK(rpm == within(0.01, 0.88 * 6000));
    int open_steps = 0;
    for (; bench.powertrain.reading().shifting; bench.run(frame)) {
        CHECK(bench.powertrain.reading().output_torque == 0);
        ++open_steps;
    }
    CHECK(open_steps == 18);

    bench.run(4);
    REQUIRE(bench.powertrain.command({.brake = 0.5, .gear = 1, .low_range = true}));
    CHECK(bench.run(frame).gear == 2);
    for (int step = 0; step < 900; ++step) CHECK(bench.run(frame).rpm <= 6000);
    CHECK(bench.powertrain.reading().gear == 1);
    CHECK(bench.powertrain.reading().low_range);
}

TEST_CASE("an electric motor gives its torque, then its power, and brakes to a stop") {
    PowertrainDef def = plain();
    def.motor = {.max_torque = 300, .max_power = 60e3, .max_rpm = 6000, .regeneration = 50};
    CHECK(Bench(def, {.throttle = 1, .gear = 1}, 1e9).run(0.1).output_torque == within(1e-6, 3000));
    CHECK(Bench(def, {.throttle = 1, .gear = 1}, 1e9, 40).run(0.1).power == within(1e-6, 60e3));
    Bench bench(def, {.throttle = 1, .gear = -1}, 5);
    bench.run(1);
    CHECK(bench.wheels[0].speed == within(1e-6, -6000 * per_rpm / 10));
    REQUIRE(bench.powertrain.command({.gear = -1}));
    CHECK(bench.run(0.5).output_torque == within(1e-6, 500));
    bench.run(1);
    CHECK(std::abs(bench.wheels[0].speed) < 1e-8);
}

TEST_CASE("open differentials share the torque whatever each wheel does, and locked ones the speed") {
    PowertrainDef def = plain(4);
    def.axles[0].share = 2;
    def.axles[2].share = 0;
    const auto spun = [&](Locks locks) {
        Bench bench(def, {.throttle = 1, .gear = 1, .locks = locks}, 50, 20);
        for (std::size_t i = 0; i < 8; ++i) bench.wheels[i].inertia = 20.0 * double(1 + i);
        bench.run(0.5);
        return bench;
    };
    Bench open = spun(Locks::none);
    const std::vector<double> torques = open.torques();
    const double whole = open.powertrain.reading().output_torque;
    for (std::size_t i = 0; i < 8; ++i)
        CHECK(torques[i] == doctest::Approx(whole * def.axles[i / 2].share / 8));

    const std::vector<Flywheel> centre = spun(Locks::centre).wheels, rear = spun(Locks::rear).wheels;
    CHECK(centre[0].speed + centre[1].speed == within(1e-8, centre[6].speed + centre[7].speed));
    CHECK(centre[6].speed > centre[7].speed + 0.01);
    CHECK(rear[2].speed == within(1e-8, rear[7].speed));
    CHECK(rear[0].speed > rear[1].speed + 0.01);
    const std::vector<Flywheel> all = spun(Locks::all).wheels;
    CHECK(all[0].speed == within(1e-8, all[7].speed));
    CHECK(all[4].speed == 20);
}

TEST_CASE("a limited-slip differential gives the slower wheel its bias ratio, or its preload") {
    const auto torques = [](const DifferentialDef& differential) {
        PowertrainDef def = plain();
        def.axles[0].differential = differential;
        Bench bench(def, {.throttle = 1, .gear = 1}, 1e6, 20);
        bench.wheels[1].inertia = 100;
        bench.run(0.5);
        return bench.torques();
    };
    const std::vector<double> biased = torques({.bias_ratio = 3}), preloaded = torques({.preload = 150});
    CHECK(biased[0] == within(1e-3, 3 * biased[1]));
    CHECK(preloaded[0] - preloaded[1] == within(1e-3, 150));
}

TEST_CASE("brakes hold up to their torque, and together under a lock") {
    const auto speed_under = [](double torque, Locks locks) {
        Bench bench(plain(2), {.brake = 0.5, .gear = 0, .locks = locks}, 2);
        bench.wheels[0].torque = torque;
        bench.run(1);
        return bench.wheels[0].speed;
    };
    CHECK(std::abs(speed_under(499, Locks::none)) < 1e-7);
    CHECK(speed_under(510, Locks::none) == within(1e-6, 10.0 / 2));
    CHECK(std::abs(speed_under(1999, Locks::all)) < 1e-7);
    CHECK(speed_under(2040, Locks::all) == within(1e-5, 40.0 / 8));
}

TEST_CASE("under any commands the wheels and the engine gain no more energy than the engine's work") {
    Seeded random(7);
    for (int round = 0; round < 24; ++round) {
        PowertrainDef def = plain(std::size_t(1 + round % 4));
        def.gearbox.efficiency = 0.9;
        def.transfer_case.differential = {.preload = random.between(0, 200),
                                          .bias_ratio = random.between(1, 4)};
        if (round % 3 == 0) def.converter.emplace();
        Bench bench(def, {}, 1);
        for (Flywheel& wheel : bench.wheels) wheel.inertia = std::pow(10, random.between(-0.5, 2.5));
        const auto energy = [&] {
            double sum = 0.2 * std::pow(bench.powertrain.reading().rpm * per_rpm, 2) / 2;
            for (const Flywheel& wheel : bench.wheels) sum += wheel.inertia * wheel.speed * wheel.speed / 2;
            return sum;
        };
        double allowed = energy();
        for (int change = 0; change < 20; ++change) {
            const auto pedal = [&] { return std::clamp(random.between(-1, 1.5), 0.0, 1.0); };
            REQUIRE(bench.powertrain.command({.throttle = pedal(),
                                              .brake = pedal() * pedal(),
                                              .gear = int(random.between(0, 4)) - 1,
                                              .low_range = pedal() > 0,
                                              .locks = Locks(int(random.between(0, 4)))}));
            for (int step = 0; step < 20; ++step) allowed += std::max(bench.run(frame).power, 0.0) * frame;
            CHECK(energy() <= allowed * 1.001);
            allowed = energy();
        }
    }
}

TEST_CASE("a bad powertrain is refused by its field") {
    const auto refuses = [](std::string_view field, const std::function<void(PowertrainDef&)>& spoil) {
        PowertrainDef def = plain(2);
        spoil(def);
        const std::string message = Powertrain::make(def).error().message;
        INFO(message);
        CHECK(message.find(field) != std::string::npos);
    };
    using Def = PowertrainDef;
    refuses("engine.curve", [](Def& def) { def.engine.curve.clear(); });
    refuses("engine.curve[1].rpm", [](Def& def) { def.engine.curve = {{2000, 100}, {1000, 200}}; });
    refuses("engine.curve[0].torque", [](Def& def) { def.engine.curve[0].torque = std::nan(""); });
    refuses("engine.max_rpm", [](Def& def) { def.engine.max_rpm = 600; });
    refuses("engine.inertia", [](Def& def) { def.engine.inertia = 0; });
    refuses("clutch.launch_rpm", [](Def& def) { def.clutch.launch_rpm = 7000; });
    refuses("converter.stall_ratio", [](Def& def) { def.converter = {.stall_ratio = 0.5}; });
    refuses("motor.max_power", [](Def& def) { def.motor = {.max_power = 0}; });
    refuses("gearbox.ratios[1]", [](Def& def) { def.gearbox.ratios = {1, 2}; });
    refuses("gearbox.reverse", [](Def& def) { def.gearbox.reverse = -3; });
    refuses("gearbox.efficiency", [](Def& def) { def.gearbox.efficiency = 90; });
    refuses("transfer_case.low_range", [](Def& def) { def.transfer_case.low_range = 0.4; });
    refuses("axles[1].differential.bias_ratio", [](Def& def) { def.axles[1].differential.bias_ratio = 0; });
    refuses("axles[0].brake", [](Def& def) { def.axles[0].brake = -1; });
    refuses("share", [](Def& def) { def.axles[0].share = def.axles[1].share = 0; });
    refuses("the number of axles", [](Def& def) { def.axles.resize(17); });
    refuses("steering.type", [](Def& def) { def.steering = {SkidSteering::motors}; });
    CHECK(!Powertrain::make(plain(), {{3}, {3}}));

    Bench bench(plain(), {}, 0);
    CHECK(bench.powertrain.step(bench.wheels, frame).has(Flag::not_finite));
    CHECK(bench.powertrain.step({}, frame).has(Flag::stale_id));
    Powertrain::State state = bench.powertrain.state();
    state.gears.gear = 3;
    CHECK(!bench.powertrain.set_state(state));
}

}  // namespace powertrain_test
