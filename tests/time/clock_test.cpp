#include "sulco/time/clock.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <random>
#include <vector>

namespace {

using sulco::Clock;

constexpr auto idle = [](double) {};

/// The first 600 states of a driven pendulum, under frames whose lengths `next_frame` gives.
template <class Real>
std::vector<Real> pendulum_states(auto next_frame) {
    auto clock = *Clock::make({});
    std::vector<Real> angles;
    Real angle = 1;
    Real rate = 0;
    while (angles.size() < 600) {
        clock.advance(next_frame(), [&](double dt) {
            rate += Real(dt) * (Real(std::cos(clock.time())) - 10 * std::sin(angle));
            angle += Real(dt) * rate;
            angles.push_back(angle);
        });
    }
    angles.resize(600);
    return angles;
}

}  // namespace

TEST_CASE_TEMPLATE("an hour of 144 Hz frames is 216,000 steps", Real, float, double) {
    auto clock = *Clock::make({.step = 1.0 / 60});
    for (int frame = 0; frame < 144 * 3600; ++frame) clock.advance(Real(1) / 144, idle);
    CHECK(std::abs(clock.steps() - 216'000) <= 1);
    CHECK(clock.dropped_seconds() == 0);
    CHECK(clock.time() == doctest::Approx(3600));
}

TEST_CASE_TEMPLATE("states do not depend on the frame rate", Real, float, double) {
    const auto expected = pendulum_states<Real>([] { return 1.0 / 60; });
    CHECK(pendulum_states<Real>([] { return 1.0 / 30; }) == expected);
    CHECK(pendulum_states<Real>([] { return 1.0 / 144; }) == expected);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> jitter(0.001, 0.05);
    CHECK(pendulum_states<Real>([&] { return jitter(random); }) == expected);
}

TEST_CASE("frames that are a whole number of steps never stutter") {
    auto clock = *Clock::make({.step = 0.1 / 3});
    for (int frame = 0; frame < 1000; ++frame) REQUIRE(clock.advance(0.1, idle).steps == 3);
}

TEST_CASE_TEMPLATE("a stall is capped, and the rest is reported as dropped", Real, float, double) {
    auto clock = *Clock::make({.step = Real(1) / 60, .max_steps = 8});
    int calls = 0;
    const auto stall = clock.advance(5, [&](double) { ++calls; });
    CHECK(calls == 8);
    CHECK(stall.steps == 8);
    CHECK(std::abs(stall.dropped_steps - 292) <= 1);
    CHECK(stall.dropped_seconds == doctest::Approx(292.0 / 60));
    CHECK(clock.advance(Real(1) / 60, idle).steps == 1);
    CHECK(clock.advance(1e308, idle).steps == 8);
}

TEST_CASE_TEMPLATE("one step of 0.5 ms a frame at 60 Hz is a time scale of 0.03", Real, float, double) {
    auto clock = *Clock::make({.step = Real(0.0005), .max_steps = 1});
    for (int frame = 0; frame < 10; ++frame) {
        CHECK(clock.advance(Real(1) / 60, idle).time_scale == doctest::Approx(0.03));
    }
}

TEST_CASE("by default a fine step keeps up") {
    auto clock = *Clock::make({.step = 0.0005});
    for (int frame = 0; frame < 60; ++frame) CHECK(clock.advance(1.0 / 60, idle).time_scale == 1);
    CHECK(clock.steps() == 2000);
}

TEST_CASE_TEMPLATE("an unusable frame time takes no step and does no harm", Real, float, double) {
    using JointLimits = std::numeric_limits<Real>;
    auto clock = *Clock::make({.step = 0.02});
    clock.advance(0.01, idle);
    for (const Real seconds : {Real(0), Real(-1), JointLimits::quiet_NaN(), JointLimits::infinity()}) {
        const auto frame = clock.advance(seconds, idle);
        CHECK(frame.steps == 0);
        CHECK(frame.blend == doctest::Approx(0.5));
    }
    CHECK(clock.advance(0.01, idle).steps == 1);
}

TEST_CASE("steps, blend and dropped time account for every frame") {
    auto clock = *Clock::make({.step = 0.01, .max_steps = 3});
    std::mt19937 random(2);
    double wall = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const double seconds = std::uniform_real_distribution<double>(0, 0.05)(random);
        const double blend = clock.advance(seconds, idle).blend;
        wall += seconds;
        REQUIRE((blend >= 0 && blend < 1));
        REQUIRE(clock.time() + blend * 0.01 + clock.dropped_seconds() == doctest::Approx(wall).epsilon(1e-9));
    }
    CHECK(clock.dropped_seconds() > 0);
}

TEST_CASE("slow motion runs at its scale whatever the frame rate, and drops nothing") {
    for (const int rate : {30, 144}) {
        auto clock = *Clock::make({.step = 0.0005, .pacing = sulco::SlowMotion{0.03}});
        for (int frame = 0; frame < rate; ++frame)
            REQUIRE(clock.advance(1.0 / rate, idle).time_scale == 0.03);
        CHECK(clock.steps() == 60);
        CHECK(clock.dropped_seconds() == 0);
    }
}

TEST_CASE("a budget stops before the step that would overrun it") {
    auto clock = *Clock::make({.step = 0.001, .pacing = sulco::Budget{4}});
    double wall = 0;
    const auto frame_at_cost = [&](double cost) {
        return clock.advance(
            0.02, [&](double) { wall += cost; }, [&] { return wall; });
    };
    const auto cheap = frame_at_cost(0.0001);
    CHECK(cheap.steps == 20);
    CHECK(cheap.time_scale == 1);
    const auto costly = frame_at_cost(0.0007);
    CHECK(costly.steps == 5);
    CHECK(costly.dropped_steps == 15);
    CHECK(costly.time_scale == doctest::Approx(0.25));
    CHECK(frame_at_cost(0.1).steps == 1);
}

TEST_CASE("a bad clock is refused by the name of its field") {
    for (const double step : {0.0, -1.0, std::nan("")}) {
        CHECK(Clock::make({.step = step}).error().message.starts_with("step is"));
    }
    CHECK(Clock::make({.max_steps = -1}).error().message.starts_with("max_steps is -1"));
    CHECK(Clock::make({.pacing = sulco::SlowMotion{2}}).error().message.starts_with("time_scale is 2"));
    CHECK(Clock::make({.pacing = sulco::Budget{0}}).error().message.starts_with("milliseconds is 0"));
}
