#include <algorithm>
#include <map>
#include <numbers>

#include "allocations.hpp"
#include "collision/yard.hpp"
#include "seeded.hpp"
#include "sulco/core/thread_pool.hpp"

namespace collision_test {

/// What a renderer knows of the ground, if it reads only the tiles that it hears of.
class GroundCopy {
public:
    /// Returns how many it heard of.
    template <Scalar Real>
    std::size_t update(const Terrain<Real>& terrain) {
        version_ = terrain.changed_tiles(version_, keys_);
        for (const TileKey key : keys_) terrain.read_tile(key, tiles_[key]);
        return keys_.size();
    }

    template <Scalar Real>
    [[nodiscard]] bool matches(const Terrain<Real>& terrain) const {
        return std::ranges::all_of(tiles_, [&](const auto& known) {
            TileView view;
            terrain.read_tile(known.first, view);
            return view.lift == known.second.lift && view.soil == known.second.soil;
        });
    }

    [[nodiscard]] std::size_t size() const { return tiles_.size(); }

private:
    std::map<TileKey, TileView> tiles_;
    std::vector<TileKey> keys_;
    std::uint64_t version_ = 0;
};

/// Steps on, rolls back, and takes the same steps again.
template <Scalar Real>
void check_replay(World<Real>& world, int steps, const std::invocable auto& meddle) {
    const Bytes then = world.save();
    const CheckpointId checkpoint = world.checkpoint();
    const auto run = [&] {
        for (int step = 0; step < steps; ++step) {
            if (step == 1) meddle();
            world.step(frame);
            world.checkpoint();
        }
        return world.state_hash();
    };
    const std::uint64_t ahead = run();
    REQUIRE(world.roll_back(checkpoint));
    REQUIRE((world.save() == then));
    REQUIRE(run() == ahead);
}

TEST_CASE_TEMPLATE("a world that is rolled back all the time ends as one that never was", Real, float,
                   double) {
    const auto busy_world = [](int workers) {
        Yard<Real> yard(
            {.terrain = {.soil = soils::dirt_road, .cell = 0.06}, .parallel_for = thread_pool(workers)});
        const RoverId truck = yard.put(pickup());
        REQUIRE(yard.link({truck, "", {-2.7, 0, 0.1}},
                          {yard.put(*trailer(), {.position = {-5.1, 0}}), "", TrailerDef().coupler},
                          Hitch{}));
        REQUIRE(yard.drive(truck, CarCommand{.throttle = 1}));
        REQUIRE(yard.drive(yard.put(rovers::m113(), {.position = {0, 10}}), {.speed = 2, .curvature = 0.1}));
        for (const Placement& placement :
             std::vector<Placement>{{{-1.2, -9}}, {{1.2, -8.7}, std::numbers::pi}})
            REQUIRE(yard.drive(yard.put(rovers::viper(), placement), {.speed = 1}));
        yard.put(rovers::viper(), {.position = {0, -20}});  // It goes to sleep.
        return yard;
    };
    auto plain = busy_world(1), rolled = busy_world(3);
    int shifts = 0, crashes = 0;
    for (int round = 0; round < 36; ++round) {
        CAPTURE(round);
        shifts += rolled.of(rolled.rovers()[0]).powertrain->shifting ? 1 : 0;
        check_replay(rolled, 6, [] {});
        crashes += plain.run(6 * frame).collisions > 0 ? 1 : 0;
    }
    CHECK(rolled.state_hash() == plain.state_hash());
    CHECK(shifts > 0);
    CHECK(crashes > 0);
    CHECK(rolled.of(rolled.rovers().back()).asleep);
}

TEST_CASE("readers hear of the tiles that changed back, and of no others") {
    Yard yard({.terrain = {.cell = 0.04}});
    REQUIRE(yard.drive(yard.put(rovers::viper()), {.speed = 1.5, .curvature = 0.4}));
    GroundCopy copy;
    for (int round = 0; round < 7; ++round) {  // In the last ones it meets its oldest ruts.
        CAPTURE(round);
        yard.run(2);
        copy.update(yard.terrain());
        const Bytes then = yard.save();
        const CheckpointId checkpoint = yard.checkpoint();
        yard.run(0.2);
        const std::size_t changed = copy.update(yard.terrain());
        REQUIRE(yard.roll_back(checkpoint));
        CHECK_FALSE(copy.matches(yard.terrain()));
        CHECK(copy.update(yard.terrain()) == changed);
        CHECK(copy.matches(yard.terrain()));
        CHECK((yard.save() == then));
        if (round == 6) CHECK(changed < copy.size() / 3);
    }
}

TEST_CASE("edits and tiles that the memory budget dropped come back") {
    for (const WhenFull when_full : {WhenFull::forget_oldest, WhenFull::stop_rutting}) {
        Yard yard({.terrain = {.cell = 0.03, .memory_budget = 1'000'000, .when_full = when_full}});
        const RoverId rover = yard.put(rovers::viper());
        REQUIRE(yard.drive(rover, {.speed = 2}));
        Terrain<float>& terrain = yard.terrain();
        for (int round = 0; round < 30; ++round) {
            CAPTURE(round);
            const Vec2 here(yard.at(rover));
            check_replay(yard, 12, [&] {
                static_cast<void>(terrain.wet({here + Vec2(1, 0), 0.8}, 0.3));  // A full terrain may refuse.
                static_cast<void>(terrain.stamp(Crater{here + Vec2(0, 2), 0.4, 0.1}));
                static_cast<void>(terrain.restore({here - Vec2(3, 0), 0.7}));
            });
            yard.flags |= yard.step(frame).flags;
        }
        CHECK(yard.flags.has(Flag::memory_full));
    }
}

TEST_CASE("rovers, obstacles and links come back under their ids, and later ones go") {
    Yard yard({.terrain = {.cell = 0.05}});
    const RoverId first = yard.put(rovers::viper()), second = yard.put(pickup(), {.position = {0, 5}});
    const ObstacleId slab = yard.add_slab({6, 3, 1}, {{0, -5, 0.3}});
    yard.put(single_body(Box{Vec3(0.5)}, 20), {.position = {0, -5}});
    const LinkId rope = *yard.link({first}, {second}, Rope{});
    REQUIRE(yard.drive(first, {.speed = 1}));
    yard.run(0.5);
    const auto count_items = [&] {
        int count = 0;
        yard.scene().walk([&](const Item&) { ++count; });
        return count;
    };
    const auto rovers_then = yard.rovers();
    const int items_then = count_items();
    const CheckpointId checkpoint = yard.checkpoint();
    yard.run(0.3);
    const std::uint64_t undisturbed = yard.state_hash();

    REQUIRE((yard.remove(first) && yard.remove_obstacle(slab) && yard.inflate(second, 90e3)));
    const RoverId later = yard.put(rovers::curiosity(), {.position = {1, 0}});
    CHECK(later.index == first.index);
    yard.checkpoint();
    const ObstacleId later_slab = yard.add_slab(Vec3(1), {{9, 9, 1}});
    REQUIRE((yard.remove(yard.put(pickup(), {.position = {0, 20}})) && yard.remove(second)));
    yard.run(0.1);

    REQUIRE(yard.roll_back(checkpoint));
    CHECK(yard.rovers() == rovers_then);
    CHECK(yard.obstacles() == std::vector{slab});
    CHECK(yard.links() == std::vector{rope});
    CHECK(says(yard.telemetry(later), "stale"));
    CHECK(says(yard.remove_obstacle(later_slab), "stale"));
    CHECK(count_items() == items_then);
    yard.scene().walk([&](const Item& item) {
        if (item.name == "viper") CHECK(item.handle.pose(0.5)->position == yard.at(first));
    });
    yard.run(0.3);
    CHECK(yard.state_hash() == undisturbed);
}

TEST_CASE("a terrain alone goes back to any checkpoint in its ring, whatever was done to it") {
    auto terrain = *Terrain<float>::make({.cell = 0.05, .memory_budget = 1'000'000});
    REQUIRE(terrain.keep_checkpoints(8));
    struct Kept {
        CheckpointId id;
        Bytes snapshot;
        std::vector<ShapeId> shapes;
    };
    std::vector<Kept> kept;
    std::vector<ShapeId> shapes;
    Seeded random(7);
    const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.between(0, double(count)));
    };
    Flags flags;
    for (int turn = 0; turn < 600; ++turn) {
        CAPTURE(turn);
        const Vec2 place{random.between(-9, 9), random.between(-9, 9)};
        const std::size_t action = pick(8);
        if (action == 0 && shapes.size() < 5) shapes.push_back(*terrain.add(Sphere{0.3}));
        if (action == 1 && !shapes.empty()) {
            REQUIRE(terrain.remove(shapes.front()));
            shapes.erase(shapes.begin());
        }
        if (action == 2) REQUIRE(terrain.stamp(Crater{place, 0.8, 0.1}));
        if (action == 3 && !kept.empty()) {
            kept.resize(1 + pick(kept.size()));
            REQUIRE(terrain.roll_back(kept.back().id));
            REQUIRE((terrain.save() == kept.back().snapshot));
            shapes = kept.back().shapes;
        }
        for (const ShapeId shape : shapes) {
            const Pose pose{{place + Vec2(shape.index, 0), 0.27}};
            flags |= terrain.move(shape, pose, {{1, 0, 0}}, 0.1).flags;
        }
        flags |= terrain.commit(0.1);
        if (action < 5) continue;
        kept.push_back({terrain.checkpoint(), terrain.save(), shapes});
        if (kept.size() <= 8) continue;
        CHECK(says(terrain.roll_back(kept.front().id), "left the ring"));
        kept.erase(kept.begin());
    }
    CHECK(flags.has(Flag::memory_full));
    CHECK_FALSE(flags.has(Flag::stale_id));
}

TEST_CASE("a checkpoint that has left the ring is refused, and nothing changes") {
    Yard yard({.terrain = {.cell = 0.05, .memory_budget = 1'000'000}}), other;
    REQUIRE(yard.drive(yard.put(rovers::viper()), {.speed = 1}));
    const auto is_refused = [&](CheckpointId checkpoint, std::string_view reason = "left the ring") {
        const std::uint64_t before = yard.state_hash();
        return says(yard.roll_back(checkpoint), reason) && yard.state_hash() == before;
    };
    CHECK(is_refused({}));
    std::vector<CheckpointId> ids;
    for (int step = 0; step < 17; ++step) {
        ids.push_back(yard.checkpoint());
        yard.step(frame);
    }
    CHECK(is_refused(other.checkpoint()));
    CHECK(is_refused(ids[0]));
    CHECK(says(yard.keep_checkpoints(0), "the number of checkpoints is 0"));
    CHECK_FALSE(yard.load({}));
    REQUIRE(yard.roll_back(ids[1]));
    CHECK(yard.time() == frame);
    CHECK(is_refused(ids[2]));
    REQUIRE(yard.roll_back(ids[1]));
    REQUIRE(yard.load(yard.save()));
    CHECK(is_refused(ids[1]));

    // A checkpoint that is never followed by another does not gather tiles for ever.
    const CheckpointId forgotten = yard.checkpoint();
    for (int i = 0; i < 100; ++i) {
        REQUIRE(yard.terrain().stamp(Crater{{5.0 * i, 9}, 0.8, 0.1}));
        yard.step(frame);
    }
    CHECK(is_refused(forgotten, "memory_budget"));
    check_replay(yard, 6, [] {});
}

TEST_CASE("steps and checkpoints allocate nothing once the ring is warm") {
    Yard yard({.terrain = {.cell = 0.03, .memory_budget = 1'000'000}});
    const RoverId truck = yard.put(pickup());
    REQUIRE(yard.link({truck}, {yard.put(single_body(Box{{1, 1, 0.3}}, 40), {.position = {-5, 0}})}, Rope{}));
    REQUIRE(yard.drive(truck, {.speed = 3}));
    const auto allocations_in = [&](int steps) {
        const long before = allocations;
        for (int step = 0; step < steps; ++step) {
            yard.checkpoint();
            yard.step(frame);
        }
        return allocations - before;
    };
    CHECK(allocations_in(600) > 0);  // By then old tiles make room for new ones.
    CHECK(allocations_in(120) == 0);
}

}  // namespace collision_test
