#include "sulco/core/detail/math.hpp"

#include "approx.hpp"
#include "seeded.hpp"

namespace math = sulco::detail::math;

TEST_CASE("the portable functions agree with the standard library's") {
    Seeded random(7);
    const auto near_to = [](double expected) { return within(2e-15, expected); };
    for (int trial = 0; trial < 4000; ++trial) {
        const double size = std::pow(10.0, random.between(-9, 2.5));
        const double x = trial % 2 == 0 ? size : -size, y = random.between(-3, 3),
                     share = random.between(-1, 1);
        INFO(x, " ", y, " ", share);
        CHECK(math::sin(x) == near_to(std::sin(x)));
        CHECK(math::cos(x) == near_to(std::cos(x)));
        CHECK(math::tan(x) == near_to(std::tan(x)));
        CHECK(math::atan2(y, x) == near_to(std::atan2(y, x)));
        CHECK(math::atan(x) == near_to(std::atan(x)));
        CHECK(math::asin(share) == near_to(std::asin(share)));
        CHECK(math::exp(x) == near_to(std::exp(x)));
        CHECK(math::expm1(x) == near_to(std::expm1(x)));
        CHECK(math::log(size) == near_to(std::log(size)));
        CHECK(math::log1p(size) == near_to(std::log1p(size)));
        CHECK(math::log1p(share) == near_to(std::log1p(share)));
        CHECK(math::atanh(share) == near_to(std::atanh(share)));
        // A power has the rounding of a logarithm that may be as large as 60.
        CHECK(math::pow(size, y) == within(3e-14, std::pow(size, y)));
        CHECK(math::cbrt(x) == within(3e-14, std::cbrt(x)));
    }
}

TEST_CASE("the portable functions are exact where a model counts on it") {
    CHECK(math::sin(0) == 0);
    CHECK(math::cos(0) == 1);
    CHECK(math::exp(0) == 1);
    CHECK(math::exp(-1e300) == 0);
    CHECK(math::expm1(-1e300) == -1);
    CHECK(math::log(1) == 0);
    CHECK(math::pow(0, 1.1) == 0);
    CHECK(math::pow(5, 0) == 1);
    CHECK(math::atan2(0, 0) == 0);
    CHECK(math::atan2(0, -1) == std::numbers::pi);
    CHECK(math::lerp(0.1, 0.7, 1) == 0.7);
}

TEST_CASE("the sine of a wheel's angle after a long drive is as good as the angle") {
    for (const double angle : {9.9e5, -3e6, 1e9})
        CHECK(std::abs(math::sin(angle) - std::sin(angle)) < 1e-16 * std::abs(angle));
}
