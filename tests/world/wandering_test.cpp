#include "seeded.hpp"
#include "trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

/// Drives the Viper over sand dunes, with a new speed and curve every ten seconds.
void check_wandering(int minutes, std::size_t budget) {
    const auto dunes = [](Vec2 point) { return 0.5 * std::sin(point.x / 7) * std::sin(point.y / 5); };
    Trial trial(rovers::viper(), {.soil = soils::dry_sand, .surface = dunes, .memory_budget = budget});
    Seeded random(1);
    std::size_t most_bytes = 0;
    for (int leg = 0; leg < 6 * minutes; ++leg) {
        const double speed = random.between(0.2, 0.8);
        trial.drive({.speed = speed, .curvature = random.between(-0.3, 0.3)});
        CAPTURE(leg);
        REQUIRE(trial.run(10).speed > 0.5 * speed);
        most_bytes = std::max(most_bytes, trial.world.terrain().memory_used());
    }
    CHECK(trial.flags == Flag::memory_full);
    CHECK(most_bytes <= budget);
    CHECK(trial.widest_gap < 1e-4);
}

}  // namespace

TEST_CASE("a rover wanders on once its ruts have filled their memory") { check_wandering(4, 6'000'000); }

TEST_CASE("a rover wanders for ten hours in 256 MB" * doctest::test_suite("soak")) {
    check_wandering(600, 256'000'000);
}
