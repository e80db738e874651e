#include <cmath>
#include <filesystem>

#include "approx.hpp"
#include "sulco/io/table.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/presets.hpp"

using namespace sulco;

TEST_CASE("a tyre's deflection on hard ground is within 15% of the measured one" *
          doctest::skip(!std::filesystem::exists(SULCO_DATA_DIR))) {
    constexpr double psi = 6894.76;  // [Pa]
    const Table table = *read_table(std::filesystem::path(SULCO_DATA_DIR) / "vehicles/tyre_deflection.csv");
    double squares = 0;
    int count = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto given = [&](const char* column) { return *table.number(row, column); };
        if (given("deflection_m") < 0.015) continue;
        const Tyre tyre{.inflation = psi * given("inflation_psi"), .rim_radius = given("rim_radius_m")};
        const WheelRun run{.wheel = {.radius = given("radius_m"), .width = given("width_m"), .tyre = tyre},
                           .load = given("load_n")};
        squares += detail::square(run_wheel(soils::asphalt, run)->deflection / given("deflection_m") - 1);
        ++count;
    }
    REQUIRE(count == 16);
    MESSAGE("RMS error: ", std::sqrt(squares / count));
    CHECK(std::sqrt(squares / count) < 0.15);
}
