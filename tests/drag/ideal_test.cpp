#include "sulco/drag/ideal.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "sulco/drag/step.hpp"

static_assert(*sulco::ideal_drag(10, 20) == 0.5);
static_assert(*sulco::top_speed(10, 0.5) == 20);
static_assert(*sulco::acceleration_needed(20, 0.5) == 10);
static_assert(*sulco::quadratic_drag(8, 4) == 0.5);
static_assert(!sulco::ideal_drag(10, 0));

TEST_CASE_TEMPLATE("the ideal drag is the acceleration over the speed", Real, float, double) {
    CHECK(*sulco::ideal_drag(Real(10), Real(20)) == 0.5);
    CHECK(*sulco::ideal_drag(Real(50), Real(15)) == doctest::Approx(3.33333));
}

TEST_CASE_TEMPLATE("any mass reaches the same speed", Real, float, double) {
    for (const Real mass : {Real(0.01), Real(1), Real(1500)}) {
        const auto drag = Real(*sulco::ideal_drag(sulco::force_on(10 * mass, mass), 20));
        CHECK(drag == doctest::Approx(0.5));
        CHECK(sulco::drag_step(Real(0), Real(10), drag, Real(60)).velocity == doctest::Approx(20));
    }
    CHECK(*sulco::top_speed(sulco::force_on(10, 4), 0.5) == 5);
    CHECK(*sulco::ideal_drag(sulco::torque_on(6, 2), 12) == 0.25);
}

TEST_CASE_TEMPLATE("a vacuum has no top speed", Real, float, double) {
    CHECK(!sulco::top_speed(10, Real(0)));
    CHECK(!sulco::quadratic_top_speed(10, Real(0)));
    CHECK(!sulco::time_to_reach(0.5, Real(0)));
    CHECK(!sulco::distance_to_reach(0.5, 10, Real(0)));
}

TEST_CASE("the time and distance to a share of the top speed") {
    const double share = 1 - std::exp(-1.0);  // After one time constant.
    CHECK(sulco::time_to_reach(share, 0.5).value_or(0) == doctest::Approx(2));
    CHECK(sulco::distance_to_reach(share, 10, 0.5).value_or(0) == doctest::Approx(40 * std::exp(-1.0)));
    CHECK(*sulco::time_to_reach(0, 0.5) == 0);
    for (const double never : {1.0, -0.1, std::nan("")}) CHECK(!sulco::time_to_reach(never, 0.5));
    CHECK(*sulco::quadratic_top_speed(8, 0.5) == 4);
}

TEST_CASE("an impossible speed, push or mass is refused by name") {
    for (const double bad : {0.0, -1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
        CHECK(sulco::ideal_drag(10, bad).error().message.starts_with("speed is"));
        CHECK(sulco::quadratic_drag(10, bad).error().message.starts_with("speed is"));
        CHECK(sulco::acceleration_needed(bad, 1).error().message.starts_with("speed is"));
        CHECK(sulco::ideal_drag(bad, 20).error().message.starts_with("acceleration is"));
        CHECK(sulco::ideal_drag(sulco::force_on(10, bad), 20).error().message.starts_with("mass is"));
    }
    CHECK(sulco::ideal_drag(10, -2).error().message == "speed is -2, but must be finite and above 0");
    CHECK(!sulco::ideal_drag(1e300, 1e-300));
}
