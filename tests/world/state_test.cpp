#include <limits>

#include "allocations.hpp"
#include "sulco/core/thread_pool.hpp"
#include "trial.hpp"

using namespace sulco;
using namespace sulco::test;

namespace {

/// Two Vipers whose paths cross, a Curiosity, and a Viper that stays parked.
template <Scalar Real>
World<Real> busy_world(int workers = 1) {
    auto world =
        *World<Real>::make({.terrain = {.surface = incline(4)}, .parallel_for = thread_pool(workers)});
    const auto viper = *RoverModel<Real>::make(rovers::viper());
    REQUIRE(world.drive(*world.add(viper), {.speed = 0.5, .curvature = 0.3}));
    REQUIRE(world.drive(*world.add(viper, {.position = {2, 0.2}, .heading = 3}), {.speed = 0.7}));
    REQUIRE(world.drive(*world.add(rovers::curiosity(), {.position = {0, -5}}), {.turn_rate = 0.2}));
    REQUIRE(world.add(viper, {.position = {0, 9}}));
    return world;
}

void run_for(auto& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step(frame);
}

bool says(const auto& result, std::string_view words) {
    return !result && result.error().message.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("the state is the same for any number of workers") {
    std::vector<std::uint64_t> hashes;
    for (const int workers : {1, 2, 3, 8}) {
        auto world = busy_world<float>(workers);
        const std::uint64_t start = world.state_hash();
        run_for(world, 120);
        hashes.push_back(world.state_hash());
        CHECK(hashes.back() == hashes.front());
        CHECK(hashes.back() != start);
    }
}

TEST_CASE("a pool covers each item once, even from inside a job") {
    const ParallelFor pool = thread_pool(3);
    std::vector<int> visits(std::size_t{100} * 7);
    detail::for_each_index(pool, 100, 0, [&](std::size_t outer) {
        detail::for_each_index(pool, 7, 0, [&](std::size_t inner) { ++visits[outer * 7 + inner]; });
    });
    CHECK(visits == std::vector<int>(visits.size(), 1));
}

TEST_CASE("a step that makes no tile allocates nothing") {
    auto world = busy_world<float>(2);
    REQUIRE(
        world.drive(*world.add(*tracked_chassis(), {.position = {-9, 0}}), {.speed = 0.1, .curvature = 0.5}));
    world.step(frame);  // The terrain sizes its scratch for the tiles that settling made.
    int steps_without_a_tile = 0;
    for (int step = 0; step < 200; ++step) {
        const std::size_t bytes = world.terrain().memory_used();
        const long before = allocations;
        world.step(frame);
        const long made = allocations - before;
        if (world.terrain().memory_used() != bytes) continue;
        ++steps_without_a_tile;
        CAPTURE(step);
        CHECK(made == 0);
    }
    CHECK(steps_without_a_tile > 50);
}

TEST_CASE_TEMPLATE("five seconds, a save, a load and five more are ten seconds", Real, float, double) {
    auto unbroken = busy_world<Real>();
    run_for(unbroken, 300);
    const Bytes saved = unbroken.save();
    const std::uint64_t halfway = unbroken.state_hash();
    run_for(unbroken, 300);

    auto resumed = busy_world<Real>();
    for (const RoverId rover : resumed.rovers()) REQUIRE(resumed.drive(rover, {.speed = -1}));
    run_for(resumed, 30);
    REQUIRE(resumed.load(saved));
    CHECK(resumed.state_hash() == halfway);
    run_for(resumed, 300);
    CHECK(resumed.state_hash() == unbroken.state_hash());
    CHECK(resumed.time() == doctest::Approx(10));
}

TEST_CASE("a snapshot needs the rovers that were there, not those that came and went") {
    Trial old(single_body(Sphere{0.2}, 9), {}, {.position = {0, 4}});
    const RoverId kept = *old.world.add(rovers::viper());
    REQUIRE(old.world.remove(old.rover));
    old.rover = kept;
    old.drive({.speed = 0.5});
    old.run(0.5);

    Trial fresh(rovers::viper(), {});
    REQUIRE(fresh.world.load(old.world.save()));
    old.run(0.1, 0.0005);
    fresh.run(0.1, 0.0005);
    CHECK(fresh.world.state_hash() == old.world.state_hash());
}

TEST_CASE("a snapshot that does not fit is refused with the reason, and changes nothing") {
    Trial trial(rovers::viper(), {});
    const Bytes saved = trial.world.save();
    trial.drive({.speed = 0.5});
    trial.run(0.2);
    const std::uint64_t hash = trial.world.state_hash();

    CHECK(says(trial.world.load(std::span(saved).first(saved.size() - 1)), "cut short"));
    Bytes damaged = saved;
    damaged[damaged.size() / 2] ^= std::byte{1};
    CHECK(says(trial.world.load(damaged), "checksum"));
    Bytes newer = saved;
    newer[16] = std::byte{99};  // the version follows the magic and the kind
    CHECK(says(trial.world.load(newer), "newer"));
    CHECK_FALSE(trial.world.load(trial.world.terrain().save()));
    CHECK(says(trial.world.load(Trial(rovers::curiosity(), {}).world.save()), "curiosity"));
    CHECK(says(trial.world.load(Trial<double>(rovers::viper(), {}).world.save()), "double"));
    CHECK(says(trial.world.load(Trial(rovers::viper(), {.gravity = gravity::moon}).world.save()), "1.62"));
    CHECK(says(trial.world.load(busy_world<float>().save()), "4 rovers"));
    CHECK_FALSE(trial.world.load(Trial(rovers::viper(), {.surface = incline(5)}).world.save()));
    CHECK(trial.world.state_hash() == hash);
}

TEST_CASE("bad calls are refused and change nothing") {
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    CHECK(says(World<float>::make({.terrain = {.cell = 0}}), "cell"));
    Trial trial(rovers::viper(), {});
    World<float>& world = trial.world;
    const RoverId gone = *world.add(rovers::viper(), {.position = {5, 0}, .settled = false});
    REQUIRE(world.remove(gone));
    const std::uint64_t hash = world.state_hash();

    CHECK_FALSE(world.remove(gone));
    CHECK_FALSE(world.drive(gone, {}));
    CHECK_FALSE(world.telemetry({}));
    CHECK(says(world.drive(trial.rover, {.speed = not_a_number}), "speed"));
    CHECK(says(world.place(trial.rover, {.heading = not_a_number}), "heading"));
    CHECK(says(world.joint(trial.rover, "elbow"), "\"elbow\""));
    CHECK(says(world.apply(trial.rover, "mast", {}), "\"mast\""));
    CHECK(says(world.command(trial.rover, "front_left_upright_pivot", {}), "motor"));
    CHECK_FALSE(world.apply(trial.rover, "chassis", {.force = Vec3(not_a_number)}));
    CHECK_FALSE(world.teleport(trial.rover, {Vec3(not_a_number)}));
    RoverDef flat = rovers::viper();
    flat.colliders[0].shape = Box{{1, 1, -1}};
    CHECK(says(world.add(flat), "chassis"));
    for (const double dt : {0.0, -1.0, not_a_number}) CHECK(world.step(dt).flags == Flag::not_finite);
    CHECK(world.state_hash() == hash);
}

TEST_CASE("joints are commanded and bodies are read by name") {
    Trial trial(rovers::viper(), {.soil = soils::rock});
    const double height = trial.now().position.z;
    for (const std::string corner : {"front_left", "front_right", "rear_left", "rear_right"}) {
        REQUIRE(trial.world.command(trial.rover, corner + "_lower_arm_pivot", {MotorMode::position, 0.05}));
    }
    trial.run(1);
    CHECK(trial.world.joint(trial.rover, "rear_left_lower_arm_pivot")->position == within(0.01, 0.05));
    CHECK(trial.now().position.z - height == within(0.02, 0.32 * std::sin(0.05)));

    REQUIRE(trial.world.place(trial.rover, {.drop = 1}));
    trial.run(0.1);
    const BodyReading falling = *trial.world.body(trial.rover, "front_left_wheel");
    CHECK(falling.acceleration.linear.z == within(0.001, -gravity::earth));
    CHECK(falling.twist.linear.z == within(0.001, -0.1 * gravity::earth));
}

TEST_CASE("the scene shows each body where it is, and loses a rover that is removed") {
    Trial trial(rovers::viper(), {});
    trial.drive({.speed = 0.5});
    trial.run(0.5);
    const Vec3 before = trial.now().pose.position;
    trial.run(frame);

    std::size_t bodies = 0;
    ItemHandle chassis;
    trial.world.scene().walk([&](const Item& item) {
        if (!item.parent) return;
        ++bodies;
        CHECK_FALSE(item.visuals.empty());
        CHECK(item.handle.pose().value_or(Pose{}).position ==
              trial.world.body(trial.rover, item.name)->pose.position);
        if (item.name == "chassis") chassis = item.handle;
    });
    CHECK(bodies == 21);
    CHECK(chassis.pose(0).value_or(Pose{}).position == before);

    REQUIRE(trial.world.place(trial.rover, {.position = {20, 0}}));
    CHECK(chassis.pose(0.5).value_or(Pose{}).position.x == within(1e-3, 20));
    CHECK(trial.world.terrain().height({10, 0.6}) == 0);
    REQUIRE(trial.world.remove(trial.rover));
    CHECK(chassis.expired());
}

TEST_CASE("a rover without visuals is shown by its wheels and colliders") {
    RoverDef bare = rovers::viper();
    bare.visuals.clear();
    std::size_t shown = 0;
    Trial(bare, {}).world.scene().walk([&](const Item& item) { shown += item.visuals.size(); });
    CHECK(shown == bare.wheels.size() + bare.colliders.size());
}

TEST_CASE("a world refuses another world's id, and keeps its own rover") {
    Trial here(rovers::viper(), {}), there(rovers::viper(), {});
    CHECK(here.world.remove(there.rover).error().message.ends_with("is not of this world"));
    CHECK_FALSE(here.world.drive(there.rover, {.speed = 1}));
    CHECK_FALSE(here.world.telemetry(there.rover));
    CHECK(here.world.rovers() == std::vector{here.rover});
}

TEST_CASE("telemetry outlives its rover and its world") {
    RoverDef def = single_body(Sphere{0.2}, 10);
    const std::string name(100, 'w');  // Too long to lie inside a string.
    def.multibody.bodies.push_back({name});
    def.multibody.joints.push_back(
        {.name = "axle", .parent = def.multibody.bodies[0].name, .child = name, .motor = MotorDef{}});
    def.wheels.push_back({"axle", Wheel{0.25, 0.2}});
    const Telemetry kept = Trial(def, {}).now();
    const std::vector<std::string> in_the_freed_memory(100, std::string(100, 'x'));
    CHECK(kept.wheels[0].name == name);
}

TEST_CASE("a world that has been moved from gives errors, and may be assigned to") {
    Trial trial(rovers::viper(), {});
    const Bytes snapshot = trial.world.save();
    World<float> moved = std::move(trial.world);
    World<float>& empty = trial.world;  // NOLINT(bugprone-use-after-move)
    const std::string message = "this world has been moved from";
    CHECK(empty.add(rovers::viper()).error().message == message);
    CHECK(empty.remove(trial.rover).error().message == message);
    CHECK(empty.drive(trial.rover, {}).error().message == message);
    CHECK(empty.telemetry(trial.rover).error().message == message);
    CHECK(empty.body(trial.rover, "chassis").error().message == message);
    CHECK(empty.load(snapshot).error().message == message);
    CHECK(empty.step(frame).flags == Flag::stale_id);
    CHECK(empty.rovers().empty());
    CHECK_FALSE(moved.load(empty.save()));
    empty = std::move(moved);
    CHECK(empty.save() == snapshot);
}
