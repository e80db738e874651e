#include <numbers>

#include "collision/yard.hpp"

namespace collision_test {

const Attachment hook{.point = {0, 0, 10}};

TEST_CASE_TEMPLATE("a weight stretches its rope by Hooke's law, sleeps, and falls when it is untied", Real,
                   float, double) {
    Yard<Real> yard;
    const RoverId weight = yard.throw_in(Sphere{0.2}, 100, {{0, 0, 8.5}});
    const LinkId rope = *yard.link({weight}, hook, Rope{.length = 2, .stiffness = 2e4});
    yard.run(0.2);
    CHECK(yard.reading(rope)->tension == 0);
    CHECK(yard.run(6).awake == 0);
    CHECK(8 - yard.at(weight).z == within(0.005, 100 * g / 2e4));
    CHECK(yard.reading(rope)->force.z == within(0.005, 100 * g));
    REQUIRE(yard.unlink(rope));
    yard.run(0.5);
    CHECK(yard.of(weight).twist.linear.z == within(1e-3, -g / 2));
}

TEST_CASE("a weight swings with a pendulum's period, from a rope and from a ball") {
    for (const bool on_ball : {false, true}) {
        Yard yard;
        const Pose start = Pose{hook.point, rotation_by({0, 0.1, 0})} * Pose{{0, 0, -2}};
        const RoverId weight = yard.throw_in(Sphere{0.1}, 10, start);
        const Vec3 point(0, 0, on_ball ? 2 : 0);
        REQUIRE(yard.link({weight, "", point}, hook, on_ball ? Linkage(Hitch{}) : Rope{}));
        yard.run(1.25 * 2 * std::numbers::pi * std::sqrt(2 / g), 0.002);
        CHECK(std::abs(yard.at(weight).x) < 0.005);
        CHECK(yard.of(weight).twist.linear.x == within(0.05, 0.1 * std::sqrt(2 * g)));
    }
}

TEST_CASE("each kind of link holds below its breaking force, and breaks above it") {
    for (const Linkage& linkage : std::vector<Linkage>{Hitch{1500}, Rope{1500}, Winch{1500}}) {
        CAPTURE(linkage.index());
        Yard yard;
        const RoverId weight = yard.throw_in(Sphere{0.2}, 50, {{0, 0, 9}});
        const LinkId link = *yard.link({weight, "body", {0, 0, linkage.index() == 0 ? 1 : 0}}, hook, linkage);
        double pull = 0;
        while (yard.broken_links == 0 && pull < 2000) {
            REQUIRE(yard.apply(weight, "body", {{0, 0, -(pull += 5)}}));
            yard.run(frame);
        }
        CHECK(pull + 50 * g == within(0.01, 1500));
        CHECK(yard.reading(link)->broken);
        yard.run(0.5);
        CHECK(yard.at(weight).z < 8);
        CHECK(yard.broken_links == 1);
    }
}

TEST_CASE("a winch slows under load, stalls, holds, and stops at the ends of its cable") {
    for (const double mass : {250, 1100}) {
        Yard yard;
        const RoverId weight = yard.throw_in(Sphere{0.2}, mass, {{0, 0, 8}});
        const LinkId winch = *yard.link(hook, {weight}, Winch{.capacity = 3, .pull = 1000 * g});
        yard.run(3);
        REQUIRE(yard.reel(winch, 0.4));
        yard.run(3);
        CHECK(std::abs(yard.of(weight).twist.linear.z - 0.4 * std::max(1 - mass / 1000, 0.0)) < 2e-3);
        REQUIRE(yard.reel(winch, -1));
        CHECK(yard.run(9).awake == 0);
        CHECK(yard.reading(winch)->length == 3);
    }
}

TEST_CASE("a truck picks a trailer up and tows it round a circle, inside its own") {
    Yard yard;
    const RoverId truck = yard.put(pickup());
    const TrailerDef def;
    const RoverId towed = yard.put(*trailer(def), {.position = {-5.2, 0.1}});
    yard.run(1);
    const Vec3 ball(-2.7, 0, 0.1);
    const LinkId hitch =
        *yard.link({truck, "", ball}, {towed, "", def.coupler}, Hitch{.breaking_force = 3e4});
    yard.run(3);
    REQUIRE(yard.drive(truck, {.speed = 2, .curvature = 0.1}));
    yard.run(2);
    double widest = 0;
    for (int step = 0; step < 480; ++step) {
        yard.run(frame);
        widest = std::max(widest, glm::distance(yard.reading(hitch)->from, yard.reading(hitch)->to));
    }
    CHECK(widest < 1e-3);
    CHECK(yard.broken_links == 0);
    CHECK_FALSE(yard.flags.any());

    // Its axle does not slide, so it and the ball are two corners of a right triangle about the circle's
    // centre.
    const auto radius_at = [&](const Vec3& point) {
        const Twist twist = yard.body(towed, "chassis", point)->twist;
        return glm::length(Vec2(twist.linear)) / yard.of(truck).twist.angular.z;
    };
    CHECK(radius_at({0, 0, 0}) ==
          within(0.01, std::sqrt(detail::square(radius_at(def.coupler)) - detail::square(def.coupler.x))));

    // The ball bears the share of the trailer that its wheels do not.
    double on_ball = 0, not_on_wheels = 0;
    for (int step = 0; step < 30; ++step) {
        yard.run(frame);
        on_ball -= yard.reading(hitch)->force.z;
        not_on_wheels += yard.of(towed).mass * g - load_on_wheels(yard.of(towed));
    }
    CHECK(on_ball == within(0.1, not_on_wheels));
}

TEST_CASE(
    "links follow rovers that are moved together, break when one is moved away, and go with their rovers") {
    Yard yard;
    const RoverId first = yard.put(single_body(Box{}, 50)),
                  second = yard.put(single_body(Box{}, 50), {.position = {3, 0}});
    const LinkId rope = *yard.link({first}, {second}, Rope{.length = 3.5});
    REQUIRE(yard.place(first, {.position = {50, 0}}));
    REQUIRE(yard.place(second, {.position = {53, 0}}));
    CHECK(yard.step(frame).broken_links == 0);
    REQUIRE(yard.place(second, {.position = {60, 0}}));
    CHECK(yard.step(frame).broken_links == 1);
    CHECK(glm::length(yard.of(first).twist.linear) < 0.01);
    REQUIRE(yard.remove(first));
    CHECK(says(yard.reading(rope), "stale"));
    CHECK(yard.links().empty());
}

TEST_CASE("bad links and trailers are refused by name, and change nothing") {
    Yard yard;
    const RoverId crate = yard.put(single_body(Box{}, 50));
    const LinkId rope = *yard.link({crate}, hook, Rope{});
    const std::uint64_t hash = yard.state_hash();
    CHECK(says(yard.link({crate}, {crate}, Rope{}), "two rovers"));
    CHECK(says(yard.link(hook, hook, Rope{}), "two rovers"));
    CHECK(says(yard.link({crate, "bumper"}, hook, Rope{}), "bumper"));
    CHECK(says(yard.link({crate}, {.body = "tree"}, Rope{}), "no rover"));
    CHECK(says(yard.link({crate, "", Vec3(std::nan(""))}, hook, Rope{}), "point"));
    CHECK(says(yard.link({crate}, hook, Hitch{}), "reach"));
    CHECK(says(yard.link({crate}, hook, Rope{.length = 2}), "length"));
    CHECK(says(yard.link({crate}, hook, Rope{.breaking_force = -1}), "breaking_force"));
    CHECK(says(yard.link({crate}, hook, Rope{.stiffness = 0}), "stiffness"));
    CHECK(says(yard.link({crate}, hook, Winch{.capacity = 5}), "capacity"));
    CHECK(says(yard.reel(rope, 1), "winch"));
    CHECK(says(yard.unlink({}), "stale"));
    CHECK(yard.state_hash() == hash);

    CHECK(says(trailer({.axles = {}}), "axles"));
    CHECK(says(trailer({.coupler = {1, 0, 0}}), "coupler"));
}

}  // namespace collision_test
