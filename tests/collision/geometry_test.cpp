#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "approx.hpp"
#include "seeded.hpp"
#include "sulco/collision/detail/box_tree.hpp"
#include "sulco/collision/detail/manifold.hpp"
#include "sulco/scene/tessellate.hpp"

namespace geometry_test {

using namespace sulco;
using namespace sulco::detail;

Shape any_shape(Seeded& random, int kind) {
    const auto size = [&] { return random.between(0.05, 1); };
    if (kind == 0) return Box{Vec3{size(), size(), size()}};
    if (kind == 1) return Sphere{size()};
    if (kind == 2) return Capsule{size() / 3, size()};
    if (kind == 3) return Wheel{size(), size()};
    Mesh cloud;
    for (int i = 0; i < 12; ++i) cloud.vertices.push_back(random.vector(0.5));
    return cloud;
}

/// Between the planes that touch each shape, at right angles to a direction. The distance is the greatest of
/// these.
double gap_along(const PlacedConvex& a, const PlacedConvex& b, const Vec3& direction) {
    return -overlap_along(a, b, glm::normalize(direction)) - a.convex->rounding - b.convex->rounding;
}

TEST_CASE("no direction parts two shapes further than their separation does") {
    Seeded random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        CAPTURE(trial);
        const Convex first(any_shape(random, trial % 5)), second(any_shape(random, trial / 5 % 5));
        const PlacedConvex b(second, {random.vector(100), rotation_by(random.vector(3))});
        PlacedConvex a(first,
                       {b.origin + 3.0 * glm::normalize(random.vector(1)), rotation_by(random.vector(3))});
        const Separation apart = separation_of(a, b);
        for (const double distance : {0.3, 1e-3, 0.0, -1e-3}) {
            const PlacedConvex moved = a.moved(apart.normal * (distance - apart.distance));
            const Separation found = separation_of(moved, b);
            CHECK(std::abs(found.distance - distance) < (distance < 0 ? 1e-3 : 1e-5));
            CHECK(std::abs(gap_along(moved, b, found.normal) - found.distance) < 1e-4);
            double widest = -1e9;
            for (int i = 0; i < 20; ++i)
                widest = std::max(widest, gap_along(moved, b, found.normal + random.vector(0.2)));
            CHECK(widest <= found.distance + (distance < 0 ? 3e-4 : 1e-5));

            const Manifold patch(moved, b, found, 0.5);
            const double narrowest = std::ranges::min(patch.points(), {}, &ManifoldPoint::gap).gap;
            CHECK(std::abs(narrowest - found.distance) < 2e-4);
        }
    }
}

TEST_CASE("a face on a face gives the corners of what they share") {
    const Box crate{{1, 1, 1}};
    const Convex table(Box{{2, 2, 1}});
    for (const Convex& upper : {Convex(crate), Convex(tessellate(crate))}) {
        const PlacedConvex a(upper, {{0.8, 0, 0.99}}), b(table, {});
        const Manifold patch(a, b, separation_of(a, b), 0.1);
        REQUIRE(patch.points().size() == 4);
        for (const auto& [point, gap] : patch.points()) {
            CHECK(gap == within(1e-6, -0.01));
            CHECK(std::abs(point.x - 0.65) == within(1e-6, 0.35));
            CHECK(std::abs(point.y) == within(1e-6, 0.5));
        }
    }
}

TEST_CASE("a cylinder lies on the ends of a line, and a large mesh keeps its size") {
    const Convex table(Box{{9, 9, 1}}), log(Wheel{0.2, 1}), ball(tessellate(Sphere{0.5}, 64));
    const PlacedConvex a(log, {{0, 0, 0.7}}), b(table, {});
    const Manifold line(a, b, separation_of(a, b), 0.1);
    REQUIRE(line.points().size() == 2);
    CHECK(glm::distance(line.points()[0].on_second, line.points()[1].on_second) == within(1e-6, 1));
    CHECK(separation_of({ball, {{0, 0, 2}}}, b).distance == within(0.01, 1));
}

TEST_CASE("a shape that is going to miss another is not stopped by it") {
    const Convex ball(Sphere{0.5});
    const PlacedConvex a(ball, {{-2, 1.01, 0}}), b(ball, {});
    const Vec3 travel(4, 0, 0);
    const Approach missing = first_touch(a, b, separation_of(a, b), travel);
    CHECK(missing.gap() + glm::dot(travel, missing.separation.normal) > 0);

    const PlacedConvex aimed = a.moved({0, -0.41, 0});
    const Approach hitting = first_touch(aimed, b, separation_of(aimed, b), travel);
    CHECK(glm::distance(hitting.separation.normal, Vec3(-0.8, 0.6, 0)) < 0.01);
}

TEST_CASE("a tree of boxes finds what a search of all of them does") {
    Seeded random(2);
    for (const std::uint32_t count : {0, 1, 2, 7, 200}) {
        std::vector<BoxTree::Leaf> leaves;
        BoxTree tree;
        for (std::uint32_t i = 0; i < count; ++i)
            tree.add(leaves.emplace_back(
                BoxTree::Leaf{{random.vector(5), glm::abs(random.vector(2))}, 1 + i % 3, i}));
        tree.build();
        for (const BoxTree::Leaf& asked : leaves) {
            std::vector<std::uint32_t> found, expected;
            tree.query(asked.bounds, asked.layers, [&](std::uint32_t index) { found.push_back(index); });
            for (const BoxTree::Leaf& leaf : leaves) {
                if ((leaf.layers & asked.layers) != 0 && intersect(leaf.bounds, asked.bounds))
                    expected.push_back(leaf.index);
            }
            std::ranges::sort(found);
            CHECK(found == expected);
        }
    }
}

}  // namespace geometry_test
