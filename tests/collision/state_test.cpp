#include <numbers>

#include "allocations.hpp"
#include "collision/yard.hpp"
#include "sulco/core/thread_pool.hpp"

namespace collision_test {

/// Five islands: a crash, a towed trailer, a winch, a sleeping stack and a rover on a slab; and a pair that
/// pass through each other.
template <Scalar Real>
Yard<Real> busy_yard(int workers, bool with_links = true, bool with_gaps = false) {
    Yard<Real> yard({.terrain = {.cell = 0.05}, .parallel_for = thread_pool(workers)});
    const RoverId gone =
        with_gaps ? *yard.add(single_body(Box{}, 9), {.position = {0, -90}, .drop = 1}) : RoverId{};
    const ObstacleId gone_too = with_gaps ? yard.add_slab(Vec3(1), {{0, -99, 0}}) : ObstacleId{};
    const RoverDef cart = *rigid_chassis();
    yard.add_slab({6, 3, 1}, {{0, 20, 0.3}});
    for (const Placement& placement :
         std::vector<Placement>{{{-1.2, 0}}, {{1.2, 0.3}, std::numbers::pi}, {{0, 20}}, {{0, 30}}, {{0, 30}}})
        REQUIRE(yard.drive(yard.put(cart, placement), {.speed = 1}));
    for (const double drop : {0.0, 0.5})
        yard.put(single_body(Box{Vec3(0.5)}, 20), {.position = {0, 10}, .drop = drop});
    const RoverId truck = yard.put(pickup(), {.position = {0, 5}});
    const RoverId towed = yard.put(*trailer(), {.position = {-5.1, 5}});
    const RoverId sledge = yard.put(single_body(Box{{1, 1, 0.3}}, 40), {.position = {0, 15}});
    REQUIRE(yard.drive(truck, {.speed = 1, .curvature = 0.05}));
    if (with_gaps) REQUIRE((yard.remove(gone) && yard.remove_obstacle(gone_too)));
    if (!with_links) return yard;
    REQUIRE(yard.link({truck, "", {-2.7, 0, 0.1}}, {towed, "", TrailerDef().coupler}, Hitch{}));
    REQUIRE(yard.reel(*yard.link({sledge}, {.point = {9, 15, 1}}, Winch{}), 0.3));
    return yard;
}

TEST_CASE("a world with contacts and links has one hash on 1, 2 and 8 workers") {
    std::vector<std::uint64_t> hashes;
    for (const int workers : {1, 2, 8}) {
        auto yard = busy_yard<float>(workers);
        CHECK(yard.run(2).collisions >= 6);
        hashes.push_back(yard.state_hash());
        CHECK(hashes.back() == hashes.front());
    }
}

TEST_CASE_TEMPLATE("a snapshot brings its contacts and links to a world that has none", Real, float, double) {
    for (const double seconds : {0.0, 0.9, 1.6}) {
        CAPTURE(seconds);
        auto unbroken = busy_yard<Real>(1, true, true);
        unbroken.run(seconds);
        auto resumed = busy_yard<Real>(1, false);
        resumed.run(0.3);
        REQUIRE(resumed.load(unbroken.save()));
        CHECK(resumed.state_hash() == unbroken.state_hash());
        CHECK(resumed.links().size() == 2);
        CHECK(resumed.collisions().size() == unbroken.collisions().size());
        CHECK(load_on_wheels(resumed.of(resumed.rovers()[2])) ==
              load_on_wheels(unbroken.of(unbroken.rovers()[2])));
        unbroken.run(0.7);
        resumed.run(0.7);
        CHECK(resumed.state_hash() == unbroken.state_hash());
    }
}

TEST_CASE("a load keeps the ids of links, and undoes those that came and went") {
    auto yard = busy_yard<float>(1);
    const std::vector<LinkId> before = yard.links();
    const Bytes saved = yard.save();
    REQUIRE(yard.unlink(before[0]));
    const LinkId later = *yard.link({yard.rovers()[0]}, {}, Rope{});
    REQUIRE(yard.load(saved));
    REQUIRE(yard.links().size() == 2);
    CHECK(yard.links()[1] == before[1]);
    CHECK_FALSE(yard.reading(later));

    REQUIRE(yard.remove_obstacle(yard.obstacles()[0]));
    CHECK(says(yard.load(saved), "number of obstacles"));
    yard.add_slab({6, 3, 1}, {{0, 21, 0.3}});
    CHECK(says(yard.load(saved), "another pose"));
}

TEST_CASE("contacts and links that last allocate nothing") {
    Yard yard(restless());
    yard.add_slab({40, 9, 1}, {{10, 0, 1}});
    const RoverId truck = yard.put(pickup());
    const RoverId sledge = yard.put(single_body(Box{{1, 1, 0.3}}, 40), {.position = {-5, 0}});
    REQUIRE(yard.link({truck}, {sledge}, Rope{}));
    REQUIRE(yard.drive(truck, {.speed = 1}));
    yard.run(2);
    const long before = allocations;
    const int collisions = yard.run(1).collisions;
    CHECK(allocations == before);
    CHECK(collisions == 5);
}

TEST_CASE("a force lasts for one step, even if that is long enough to fall asleep in") {
    Yard yard;
    const RoverId crate = yard.put(single_body(Box{{1, 1, 0.2}}, 100));
    for (int step = 0; step < 40; ++step) {  // Together, the forces would be twice its weight.
        REQUIRE(yard.apply(crate, "body", {{0, 0, 100 * g / 20}}));
        yard.step(1);
        REQUIRE(yard.at(crate).z < 0.101);
    }
}

TEST_CASE("a sleeper wakes when its tyres' pressures change, even if their sum does not") {
    Yard yard;
    const RoverId truck = yard.put(with_inflation(pickup(), 200e3));
    REQUIRE((yard.inflate(truck, 150e3, 0) && yard.inflate(truck, 250e3, 1)));
    yard.run(10);
    REQUIRE((yard.of(truck).asleep && yard.inflate(truck, 200e3)));
    CHECK_FALSE(yard.of(truck).asleep);
    yard.run(10);
    REQUIRE(yard.inflate(truck, 200e3));
    CHECK(yard.of(truck).asleep);
}

TEST_CASE("a body is not read at a point that is not finite") {
    Yard yard;
    CHECK(says(yard.body(yard.put(single_body(Box{}, 9)), "body", {0, std::nan(""), 0}), "point"));
}

}  // namespace collision_test
