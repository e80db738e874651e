#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "approx.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/laws.hpp"
#include "sulco/soil/presets.hpp"

using namespace sulco;

namespace {

WheelRun on_tyre(double radius, double width, double load, double inflation, double speed = 0.5) {
    return {.wheel = {.radius = radius, .width = width, .tyre = Tyre{.inflation = inflation}},
            .load = load,
            .rim_speed = speed,
            .hub_speed = speed};
}

WheelRun pickup_tyre(double inflation = 240e3, double speed = 0.5) {
    return on_tyre(0.4, 0.27, 5400, inflation, speed);
}

WheelResult at_slip(const Soil& soil, const WheelRun& run, double slip, const RigDef& rig = {.cell = 0.02}) {
    return *run_wheel(soil, *with_slip(run, slip), rig);
}

WheelResult cornering(WheelRun run, double angle, double slip = 0) {
    run.slip_angle = angle;
    return at_slip(soils::asphalt, run, slip);
}

struct Footprint {
    double sinkage, length;
};

/// Wong's flexible tyre: a flat at the tyre's pressure, and ahead of it an arc under Bekker's. Nothing if the
/// arc alone carries the load, when he takes the tyre as rigid.
std::optional<Footprint> wong_flexible(const Soil& soil, const WheelRun& run) {
    const double radius = run.wheel.radius, width = run.wheel.width;
    const double pressure = run.wheel.tyre->inflation + run.wheel.tyre->carcass;
    const double sinkage = bekker_sinkage(soil, pressure, width);
    const auto reach = [&](double depth) { return std::sqrt(depth * (2 * radius - depth)); };
    const auto load_at = [&](double deflection) {
        constexpr int strips = 100;
        const double flat = reach(deflection), strip = (reach(sinkage + deflection) - flat) / strips;
        double load = 2 * flat * pressure;
        for (int i = 0; i < strips; ++i) {
            const double x = flat + (i + 0.5) * strip;
            const double depth = sinkage + deflection - radius + std::sqrt(radius * radius - x * x);
            load += strip * bekker_pressure(soil, depth, width);
        }
        return load * width;
    };
    if (sinkage > radius || load_at(0) > run.load) return std::nullopt;
    double low = 0, high = radius - sinkage;
    while (high - low > 1e-7) (load_at((low + high) / 2) < run.load ? low : high) = (low + high) / 2;
    return Footprint{sinkage, reach(low) + reach(sinkage + low)};
}

}  // namespace

TEST_CASE("on soil, a tyre's sinkage and patch are those of Wong's flexible tyre") {
    int flexible = 0;
    for (const char* name : {"dry_sand", "lete_sand", "grc1", "grenville_loam_24", "rubicon_sandy_loam_43",
                             "sandy_loam_hanamoto_26", "clayey_soil_38"}) {
        for (const double inflation : {40e3, 70e3, 120e3, 170e3}) {
            const Soil soil = *soils::named(name);
            const WheelRun run = on_tyre(0.47, 0.3175, 6300, inflation);
            const auto expected = wong_flexible(soil, run);
            if (!expected) continue;
            ++flexible;
            const WheelResult result = at_slip(soil, run, 0.03);
            INFO(std::string(name), " at ", inflation);
            CHECK(result.sinkage / expected->sinkage == within(0.2, 1));
            CHECK(std::abs(result.patch_length / expected->length - 1) < 0.2);
        }
    }
    CHECK(flexible > 12);
}

TEST_CASE("in very soft ground a tyre is a rigid wheel") {
    WheelRun run = pickup_tyre();
    run.load = 2000;
    const WheelResult tyre = at_slip(soils::chrono_viper_demo, run, 0.1);
    run.wheel.tyre.reset();
    const WheelResult rigid = at_slip(soils::chrono_viper_demo, run, 0.1);
    CHECK(tyre.sinkage == within(0.03, rigid.sinkage));
    CHECK(tyre.deflection < 0.01 * tyre.sinkage);
    CHECK(std::abs(tyre.pull - rigid.pull) < 0.03 * run.load);
}

TEST_CASE("a tyre goes from flexible to rigid without a step") {
    std::optional<WheelResult> before;
    for (int kilopascals = 60; kilopascals <= 160; kilopascals += 10) {
        const WheelResult result = at_slip(soils::dry_sand, pickup_tyre(1e3 * kilopascals), 0.2);
        if (before) {
            CHECK(result.deflection < before->deflection);
            CHECK(result.pull < before->pull);
            CHECK(before->pull - result.pull < 0.07 * 5400);
            CHECK(result.sinkage == within(0.13, before->sinkage));
        }
        before = result;
    }
}

// He (2020) measured 0.33, 0.20 and 0.12 of the load at these pressures, with a P225/60R16 under 5 kN.
TEST_CASE("in loose sand the greatest pull falls with inflation") {
    Soil as_rutted_as_his = soils::dry_sand;  // His ruts were about 35 mm deep.
    as_rutted_as_his.kphi = 8e6;
    for (const Soil& sand : {soils::dry_sand, soils::grc1, as_rutted_as_his}) {
        const auto greatest_pull = [&](double inflation) {
            WheelRun run = on_tyre(0.338, 0.225, 5000, inflation);
            run.wheel.tyre->tread = TreadPattern::road;
            return std::max(at_slip(sand, run, 0.2).pull, at_slip(sand, run, 0.55).pull);
        };
        const double soft = greatest_pull(124e3), usual = greatest_pull(207e3), hard = greatest_pull(290e3);
        CHECK(hard > 0);
        CHECK(usual > hard);
        CHECK(soft > usual);
        CHECK(soft > 1.5 * hard);
    }
}

TEST_CASE("on asphalt a tyre rolls against 1 to 2% of its load, and brakes with 70 to 90%") {
    const RigDef game{.cell = 0.04, .step = 1.0 / 60};
    for (const TreadPattern tread : {TreadPattern::road, TreadPattern::all_terrain, TreadPattern::mud}) {
        for (const double speed : {1.0, 10.0, 30.0}) {
            WheelRun run = pickup_tyre(240e3, speed);
            run.wheel.tyre->tread = tread;
            const WheelResult rolling = at_slip(soils::asphalt, run, 0, game);
            const double resistance = (rolling.torque / run.wheel.radius - rolling.pull) / run.load;
            CHECK(resistance > 0.01);
            CHECK(resistance < 0.02);
            const double braking = -at_slip(soils::asphalt, run, -1, game).pull / run.load;
            CHECK(braking > 0.7);
            CHECK(braking < 0.9);
        }
    }
}

TEST_CASE("a tyre that is let down rolls harder on a road") {
    CHECK(at_slip(soils::asphalt, pickup_tyre(80e3), 0).torque >
          1.3 * at_slip(soils::asphalt, pickup_tyre(), 0).torque);
}

TEST_CASE("a tyre corners as a brush does") {
    const WheelRun run = pickup_tyre();
    const WheelResult slight = cornering(run, 0.005), more = cornering(run, 0.01);

    SUBCASE("side force starts in a line, at a stiffness usual for light trucks") {
        CHECK(more.side == within(0.05, 2 * slight.side));
        CHECK(slight.side / 0.005 / run.load > 7);
        CHECK(slight.side / 0.005 / run.load < 14);
    }
    SUBCASE("it acts behind the hub, and that trail goes as the tyre slides") {
        // The pressure is nearly a parabola along the patch, which puts it a tenth of the length behind.
        CHECK(slight.aligning / slight.side == within(0.2, slight.patch_length / 10));
        const WheelResult sliding = cornering(run, 0.5);
        CHECK(sliding.aligning / sliding.side < 0.2 * slight.aligning / slight.side);
    }
    SUBCASE("braking takes grip from it") {
        const WheelResult free = cornering(run, 0.1), braked = cornering(run, 0.1, -0.4);
        CHECK(braked.side < 0.5 * free.side);
        CHECK(std::hypot(braked.side, braked.pull) < std::tan(soils::asphalt.friction) * run.load);
    }
    SUBCASE("twice the load gives less than twice the force") {
        WheelRun heavy = run;
        heavy.load *= 2;
        for (const double angle : {0.01, 0.5}) {
            const double gain = cornering(heavy, angle).side / cornering(run, angle).side;
            CHECK(gain > 1.5);
            CHECK(gain < 1.95);
        }
    }
}

TEST_CASE("a tyre's forces on a road do not depend on the cell or the step") {
    WheelRun run = pickup_tyre(240e3, 20);
    run.slip_angle = 0.03;
    const WheelResult fine = at_slip(soils::asphalt, run, 0.03, {.cell = 0.02, .step = 1e-3});
    const WheelResult coarse = at_slip(soils::asphalt, run, 0.03, {.cell = 0.08, .step = 1.0 / 60});
    CHECK(coarse.pull == within(0.03, fine.pull));
    CHECK(coarse.side == within(0.03, fine.side));
    CHECK(coarse.deflection == within(0.03, fine.deflection));
}

TEST_CASE("a flat tyre rides on its rim") {
    WheelRun run = pickup_tyre(0);
    run.wheel.tyre->rim_radius = 0.25;
    for (const Soil& ground : {soils::asphalt, soils::lete_sand}) {
        const double deflection = at_slip(ground, run, 0).deflection;
        CHECK(deflection > 0.8 * (0.4 - 0.25));
        CHECK(deflection < 0.4 - 0.25);
    }
}

TEST_CASE("a mud tread pulls more in mud than a road tread, and less on asphalt") {
    const auto pull = [](const Soil& ground, TreadPattern tread) {
        WheelRun run = pickup_tyre();
        run.wheel.tyre->tread = tread;
        return at_slip(ground, run, 0.4).pull;
    };
    CHECK(pull(soils::mud, TreadPattern::mud) > pull(soils::mud, TreadPattern::road) + 100);
    CHECK(pull(soils::asphalt, TreadPattern::mud) < pull(soils::asphalt, TreadPattern::road) - 100);
}

TEST_CASE("a bad tyre is refused by its field") {
    const auto message = [](const Tyre& tyre) {
        WheelRun run = pickup_tyre();
        run.wheel.tyre = tyre;
        return doctest::String(run_wheel(soils::asphalt, run).error().message.c_str());
    };
    CHECK(message({.inflation = 240}) == doctest::Contains("write 240e3"));
    CHECK(message({.inflation = std::numeric_limits<double>::quiet_NaN()}) == doctest::Contains("inflation"));
    CHECK(message({.rim_radius = 0.4}) == doctest::Contains("rim_radius"));
    CHECK(message({.carcass = 0}) == doctest::Contains("carcass"));
}
