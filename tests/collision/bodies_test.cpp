#include <numbers>

#include "collision/yard.hpp"
#include "seeded.hpp"

namespace collision_test {

TEST_CASE_TEMPLATE("a crate on a ramp holds or slides as Coulomb says", Real, float, double) {
    constexpr double friction = 0.5, seconds = 1;
    for (const double angle : {degrees(25), degrees(35)}) {
        Yard<Real> yard(restless());
        const Pose ramp{{0, 0, 10}, rotation_by({0, 0, 0.7}) * rotation_by({0, angle, 0})};
        yard.add_slab({20, 4, 1}, ramp, friction);
        const RoverId crate = yard.throw_in(Box{{0.6, 0.5, 0.2}}, 30, ramp * Pose{{0, 0, 0.1}});
        yard.run(seconds);
        const Vec3 velocity = glm::conjugate(ramp.rotation) * yard.of(crate).twist.linear;
        const double expected = std::max(g * (std::sin(angle) - friction * std::cos(angle)), 0.0) * seconds;
        CHECK(glm::distance(velocity, Vec3(expected, 0, 0)) < 1e-4 + 0.002 * expected);
        CHECK_FALSE(yard.flags.any());
    }
}

TEST_CASE("a ball and a drum roll down a ramp as their inertias say") {
    for (const auto& [shape, share] :
         {std::pair<Shape, double>{Sphere{0.2}, 5.0 / 7}, {Wheel{0.2, 0.5}, 2.0 / 3}}) {
        Yard yard;
        const Pose ramp{{0, 0, 10}, rotation_by({0, 0.3, 0})};
        yard.add_slab({20, 4, 1}, ramp);
        const RoverId body = yard.throw_in(shape, 30, ramp * Pose{{0, 0, 0.2}});
        yard.run(2);
        CHECK(glm::length(yard.of(body).twist.linear) == within(0.005, share * g * std::sin(0.3) * 2));
    }
}

TEST_CASE("a crate slides over the seam between two slabs") {
    Yard yard;
    for (const double x : {-5, 5}) yard.add_slab({10, 4, 1}, {{x, 0, 2}}, 0.1);
    const RoverId crate = yard.throw_in(Box{{0.5, 0.5, 0.3}}, 30, {{-2, 0, 2.15}}, {{5, 0, 0}});
    yard.run(1);
    CHECK(yard.of(crate).speed == within(0.005, 5 - 0.1 * g));
}

TEST_CASE("a stack stands, reports the weight on each joint, sleeps, and falls when its table goes") {
    Yard yard;
    const ObstacleId table = yard.add_slab({3, 3, 0.2}, {{0, 0, 1}});
    std::vector<RoverId> crates;
    crates.reserve(5);
    for (int i = 0; i < 5; ++i)
        crates.push_back(yard.throw_in(Box{Vec3(0.5)}, 10 + 20 * i,
                                       {{0.02 * i, 0, 1.26 + 0.51 * i}, rotation_by({0, 0, 0.3 * i})}));
    const StepReport report = yard.run(3);
    CHECK(report.awake == 0);
    CHECK(report.collisions == 5);
    CHECK(glm::distance(yard.at(crates.back()), Vec3(0.08, 0, 3.25)) < 2e-3);
    for (const Collision& collision : yard.collisions()) {
        double above = 0;
        for (const RoverId crate : crates)
            above += yard.at(crate).z > collision.point.z ? yard.of(crate).mass : 0;
        CHECK(glm::dot(collision.force, collision.normal) == within(0.002, above * g));
        CHECK(collision.body == "body");
        CHECK((collision.other ? collision.other_body == "body" : collision.obstacle == table));
    }

    REQUIRE(yard.remove_obstacle(table));
    CHECK(yard.step(frame).awake == 5);
    yard.run(0.2);
    CHECK(yard.of(crates.back()).twist.linear.z == within(0.01, -g * (0.2 + frame)));
}

TEST_CASE("a sleeping stack wakes as one when the ground goes from under it") {
    Yard yard({.terrain = {.cell = 0.05}});
    yard.put(single_body(Box{Vec3(0.5)}, 20));
    const RoverId upper = yard.put(single_body(Box{Vec3(0.5)}, 20), {.drop = 0.5});
    REQUIRE(yard.run(2).awake == 0);
    REQUIRE(yard.terrain().stamp(Crater{.radius = 2, .depth = 0.5}));
    CHECK(yard.step(frame).awake == 2);
    CHECK(yard.of(upper).twist.linear.z == within(0.01, -g * frame));
}

TEST_CASE("nothing goes through a thin wall, neither what is shot at it nor what that strikes") {
    for (const bool with_crate : {false, true}) {
        Yard yard;
        REQUIRE(yard.add_obstacle({Box{{0.01, 9, 9}}, {{5, 0, 5}}}));
        const RoverId ball = yard.throw_in(Sphere{0.1}, 20, {{0, 0, 5}}, {{100, 0, 0}});
        const RoverId crate = yard.throw_in(Box{Vec3(0.3)}, 5, {{4.7, with_crate ? 0 : 3, 5}});
        yard.run(0.1);
        CHECK(yard.at(ball).x == within(0.002, with_crate ? 4.595 : 4.895));
        CHECK(yard.at(crate).x < 4.846);
    }
}

TEST_CASE("a ball that hits a sleeping one wakes it, and they share its momentum") {
    Yard yard({.terrain = {.cell = 0.05, .gravity = 0}});
    const RoverId struck = yard.throw_in(Sphere{0.2}, 30, {{0, 0, 5}});
    yard.run(1);
    REQUIRE(yard.of(struck).asleep);
    const RoverId thrown = yard.throw_in(Sphere{0.2}, 10, {{-3, 0, 5}}, {{8, 0, 0}});
    yard.run(1);
    for (const RoverId ball : {struck, thrown}) CHECK(yard.of(ball).speed == within(0.002, 2));
}

TEST_CASE("shapes that are tossed into a bin gain no energy, stay in it, and do not sink into each other") {
    const Mesh wedge{{{-0.3, -0.2, -0.1}, {0.3, -0.2, -0.1}, {0, 0.3, -0.1}, {0, 0, 0.3}},
                     {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
    const std::vector<Shape> shapes{Box{{0.5, 0.3, 0.2}}, Sphere{0.2}, Capsule{0.1, 0.5}, Wheel{0.25, 0.2},
                                    wedge};
    for (std::uint32_t seed = 0; seed < 2; ++seed) {
        CAPTURE(seed);
        Seeded random(seed);
        Yard yard({.terrain = {.cell = 0.05}});
        if (seed % 2 == 0) yard.add_slab({3, 3, 0.2}, {{0, 0, 0.2}});
        for (int side = 0; side < 4; ++side)
            REQUIRE(yard.add_obstacle(
                {Box{{0.1, 3, 30}},
                 Pose{.rotation = rotation_by({0, 0, side * std::numbers::pi / 2})} * Pose{{0.7, 0, 0}}}));
        for (std::size_t i = 0; i < 10; ++i) {
            yard.throw_in(shapes[i % 5], random.between(5, 50),
                          {{0, 0, 1 + 0.8 * static_cast<double>(i)}, rotation_by(random.vector(3))},
                          {random.vector(3), random.vector(3)});
        }
        double least = yard.energy(), gain = 0;
        const double start = least;
        for (int step = 0; step < 240; ++step) {
            yard.run(frame);
            least = std::min(least, yard.energy());
            gain = std::max(gain, yard.energy() - least);
        }
        CHECK(gain < 0.002 * start);
        CHECK_FALSE(yard.flags.has(Flag::not_finite));
        for (const RoverId body : yard.rovers())
            CHECK(std::max(std::abs(yard.at(body).x), std::abs(yard.at(body).y)) < 0.65);
        for (const Collision& collision : yard.collisions()) CHECK(collision.depth < 2e-3);
    }
}

TEST_CASE("a body that is put into an obstacle comes out slowly") {
    Yard yard;
    yard.add_slab({3, 3, 1}, {{0, 0, 2}});
    const RoverId crate = yard.throw_in(Box{Vec3(0.4)}, 30, {{0, 0, 1.95}});
    for (int step = 0; step < 150; ++step) {
        yard.step(frame);
        CHECK(glm::length(yard.of(crate).twist.linear) < 0.25);
    }
    CHECK(yard.at(crate).z == within(1e-3, 2.2));
}

TEST_CASE("bad obstacles are refused by name, and good ones are in the scene") {
    Yard yard;
    CHECK(says(yard.add_obstacle({Box{{1, -1, 1}}}), "box size y"));
    CHECK(says(yard.add_obstacle({Mesh{}}), "vertex count"));
    CHECK(says(yard.add_obstacle({Mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 3}}}}), "vertex index"));
    CHECK(says(yard.add_obstacle({.pose = {Vec3(std::nan(""))}}), "pose"));
    CHECK(says(yard.add_obstacle({.collision = {.friction = -1}}), "friction"));
    CHECK(says(World<float>::make({.collision = {.friction = 11}}), "friction"));
    CHECK(says(yard.set_collision({}, {}), "stale"));
    CHECK(yard.obstacles().empty());

    const ObstacleId wall = *yard.add_obstacle({.pose = {{1, 2, 3}}, .name = "wall"});
    std::vector<Item> items;
    yard.scene().walk([&](const Item& item) { items.push_back(item); });
    REQUIRE(items.size() == 1);
    CHECK(items[0].name == "wall");
    CHECK(items[0].handle.pose()->position == Vec3(1, 2, 3));
    REQUIRE(yard.remove_obstacle(wall));
    CHECK(items[0].handle.expired());
    CHECK(says(yard.remove_obstacle(wall), "stale"));
}

}  // namespace collision_test
