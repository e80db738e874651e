#include "approx.hpp"
#include "sulco/soil/detail/classical_law.hpp"
#include "sulco/soil/detail/excavation_law.hpp"
#include "sulco/soil/detail/tyre_laws.hpp"
#include "sulco/soil/presets.hpp"

using namespace sulco;

namespace {

/// Each law on a sand over a firm layer, on a clay and on rock.
std::vector<detail::CellLaw<double>> all_cell_laws() {
    Soil layered = soils::dry_sand;
    layered.thickness = 0.05;
    layered.damping = 3e4;
    const detail::ClassicalLaw classical;
    const detail::ExcavationLaw excavation({}, gravity::mars);
    std::vector<detail::CellLaw<double>> laws;
    for (const detail::TractionLaw* law :
         std::array<const detail::TractionLaw*, 2>{&classical, &excavation}) {
        for (const Soil& soil : {layered, soils::lean_clay_32, soils::rock})
            laws.push_back(law->cell_law(law->prepare(soil), {}, 0.1, {}));
    }
    return laws;
}

double central_difference(const std::invocable<double> auto& function, double at) {
    const double nudge = 1e-6 * std::abs(at);
    return (function(at + nudge) - function(at - nudge)) / (2 * nudge);
}

}  // namespace

TEST_CASE("the pressure's slope matches finite differences on every branch") {
    struct Cell {
        const char* branch;
        double compaction, depth, retreat;
    };
    const std::array cells{
        Cell{"first loading", 0, 0.01, 0},          Cell{"reloading", 0.03, 1e-5, 0},
        Cell{"yielding again", 0.03, 0.005, 0},     Cell{"unloading", 0.03, 1e-6, 1e-4},
        Cell{"past its deepest", 0.03, 1e-3, 1e-4}, Cell{"on the firm layer", 0.045, 0.01, 0}};
    for (const auto& law : all_cell_laws()) {
        for (const Cell& cell : cells) {
            INFO(std::string(cell.branch));
            // A faster descent adds as much to the depth as it takes from the retreat.
            const auto at = [&](double depth) {
                const double retreat = cell.retreat > 0 ? cell.retreat - (depth - cell.depth) : 0;
                const auto curve = detail::bekker(law.modulus, law.exponent, cell.compaction + depth);
                return detail::bearing(law, curve, depth, retreat, -cell.compaction);
            };
            CHECK(at(cell.depth).pressure > 0);
            CHECK(at(cell.depth).by_depth ==
                  within(0.01,
                         central_difference([&](double depth) { return at(depth).pressure; }, cell.depth)));
        }
    }
}

TEST_CASE("under a tyre that is rising, the pressure stays between nothing and the tyre's own") {
    constexpr double depth = 1e-3, compaction = 0.01;
    int outran_the_tyre = 0;
    for (const auto& law : all_cell_laws()) {
        const auto curve = detail::bekker(law.modulus, law.exponent, compaction + depth);
        for (const double retreat : {0.0, 1e-3, 1e-2}) {
            const auto rigid = detail::bearing(law, curve, depth, retreat, -compaction);
            for (const double left_to_yield : {0.0, 0.5 * depth, 1.1 * depth, 2 * depth, 1.0}) {
                const detail::TyreLaw<double> tyre{1e5, 0.01, 0.1, compaction + left_to_yield, 1, 0};
                const auto air = detail::under_air(law, tyre, rigid, depth, compaction);
                CHECK(air.pressure >= 0);
                CHECK(air.pressure <= tyre.pressure);
                // Earlier in the sub-step, a rigid wheel would have been deeper than this tyre can go.
                if (depth < left_to_yield && left_to_yield < rigid.yielded) ++outran_the_tyre;
            }
        }
    }
    CHECK(outran_the_tyre > 0);
}

TEST_CASE("the slopes of strength and damping match finite differences on every branch") {
    for (const auto& law : all_cell_laws()) {
        for (const double pressure : {10.0, 2e3, 5e5}) {
            const auto value = [&](double trial) { return detail::strength(law, trial).value; };
            CHECK(detail::strength(law, pressure).slope == within(1e-6, central_difference(value, pressure)));
        }
    }
    constexpr double depth = 1e-3, dt = 0.01;
    const auto at = [&](double sinking) {
        // The depth at the sub-step's end grows with the speed, from where it started.
        const double end = depth + (sinking - 0.5) * dt;
        return detail::viscous(3e4, sinking, std::min(end / (sinking * dt), 1.0));
    };
    CHECK(at(0.5).slope == within(1e-6, central_difference([&](double v) { return at(v).value; }, 0.5)));
    CHECK(detail::viscous(3e4, 0.5, 1.0).value == 1.5e4);
    CHECK(detail::viscous(3e4, 0.5, 1.0).slope == 3e4);
}
