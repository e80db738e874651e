#include "sulco/drag/step.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace {

/// The motion under `dv/dt = rate(v)`, by many midpoint steps.
sulco::DragStep<double> by_brute_force(double velocity, double seconds, auto rate) {
    constexpr int steps = 20'000;
    const double h = seconds / steps;
    double displacement = 0;
    for (int i = 0; i < steps; ++i) {
        const double halfway = velocity + rate(velocity) * h / 2;
        displacement += halfway * h;
        velocity += rate(halfway) * h;
    }
    return {velocity, displacement};
}

template <class Real>
void check_any_split(double velocity, double seconds, auto step, auto rate) {
    const auto expected = by_brute_force(velocity, seconds, rate);
    for (const int parts : {1, 7, 120}) {
        sulco::DragStep<Real> sum{Real(velocity), 0};
        for (int i = 0; i < parts; ++i) {
            const auto part = step(sum.velocity, Real(seconds / parts));
            sum = {part.velocity, sum.displacement + part.displacement};
        }
        CHECK(sum.velocity == doctest::Approx(expected.velocity).epsilon(1e-4));
        CHECK(sum.displacement == doctest::Approx(expected.displacement).epsilon(1e-4));
    }
}

}  // namespace

TEST_CASE("a step takes a game's float vectors with a clock's double, and whole numbers") {
    const double expected = 50.0 / 3 * (1 - std::exp(-0.3));
    CHECK(sulco::drag_step(glm::vec3(0), {50, 0, 0}, 3, 0.1).velocity.x == doctest::Approx(expected));
    CHECK(sulco::drag_step(0.0F, 50, 3, 0.1).velocity == doctest::Approx(expected));
}

TEST_CASE_TEMPLATE("the drag steps solve their equations at any step size", Real, float, double) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> signed_size(-20, 20);
    for (const Real drag : {Real(0), Real(1e-9), Real(0.004), Real(0.3), Real(4)}) {
        for (int trial = 0; trial < 12; ++trial) {
            const double start = signed_size(random);
            const Real push = trial < 3 ? 0 : Real(signed_size(random));
            check_any_split<Real>(
                start, 2, [&](Real v, Real dt) { return sulco::drag_step(v, push, drag, dt); },
                [&](double v) { return push - drag * v; });
            check_any_split<Real>(
                start, 2, [&](Real v, Real dt) { return sulco::quadratic_drag_step(v, push, drag, dt); },
                [&](double v) { return push - drag * v * std::abs(v); });
        }
    }
}

TEST_CASE_TEMPLATE("one enormous step ends at the top speed", Real, float, double) {
    CHECK(sulco::drag_step(Real(-3), Real(10), 0.5, Real(1e6)).velocity == doctest::Approx(20));
    const auto step = sulco::quadratic_drag_step(Real(-3), 8, 0.5, 1e6);
    CHECK(step.velocity == doctest::Approx(4));
    CHECK(step.displacement == doctest::Approx(4e6));
}

TEST_CASE_TEMPLATE("vectors level off along the push, at the top speed", Real, float, double) {
    using Vector = glm::vec<3, Real>;
    const Vector direction(0.6, 0, 0.8);
    for (const Real dt : {Real(0.02), Real(5)}) {
        Vector linear(0, 30, 0);
        Vector quadratic = linear;
        for (int i = 0; i < 2000; ++i) {
            linear = sulco::drag_step(linear, direction * Real(8), 0.5, dt).velocity;
            quadratic = sulco::quadratic_drag_step(quadratic, direction * Real(8), 0.5, dt).velocity;
        }
        CHECK(glm::distance(linear, direction * Real(16)) < 1e-3);
        CHECK(glm::distance(quadratic, direction * Real(4)) < 1e-3);
    }
}
