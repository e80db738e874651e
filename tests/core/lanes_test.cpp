#include "sulco/core/detail/lanes/powers.hpp"

#include "approx.hpp"

namespace target = sulco::detail::SULCO_TARGET;

TEST_CASE_TEMPLATE("the lanes' exp and pow agree with the standard library", Real, float, double) {
    using V = target::WideLanes<Real>;
    const double tolerance = sizeof(Real) == 4 ? 1e-5 : 1e-12;
    for (int i = 0; i <= 400; ++i) {
        const auto x = static_cast<Real>(-20 + 0.06 * i);
        CHECK(largest(exp(V(x))) == within(tolerance, std::exp(double{x})));
        const auto depth = static_cast<Real>(std::pow(10.0, -9 + 0.024 * i));
        for (const Real n : {Real(0.11), Real(1), Real(1.6)}) {
            CHECK(largest(pow(V(depth), V(n))) == within(tolerance, std::pow(double{depth}, double{n})));
        }
        CHECK(largest(mean_decay(V(depth))) ==
              within(std::max(tolerance, 1e-10), -std::expm1(-double{depth}) / depth));
    }
}

TEST_CASE_TEMPLATE("lanes cover a block of cells row after row", Real, float, double) {
    using V = target::WideLanes<Real>;
    std::array<Real, 32> cells{};
    for (int i = 0; i < 32; ++i) cells[i] = static_cast<Real>(i);
    const V block = V::load(cells.data(), 16);
    const auto each = block.spread();
    double total = 0;
    for (int lane = 0; lane < V::count; ++lane) {
        const int cell = lane / V::columns * 16 + lane % V::columns;
        CHECK(each[lane] == cell);
        CHECK(bits(abs(block - cell) < 0.5) == 1U << lane);
        total += cell;
    }
    CHECK(sum(block) == total);
}
