// Seeded calls in any order, to find state that a snapshot or a checkpoint misses where features meet.
#include <array>
#include <map>

#include "collision/yard.hpp"
#include "seeded.hpp"
#include "sulco/core/thread_pool.hpp"

namespace collision_test {

/// A small, crowded world on a turned terrain, and a player who does anything to it.
class Playground {
public:
    World<float> world = empty_world(2);

    /// One call. With `may_add`, rovers and obstacles also come and go. The world may refuse any of them.
    void play(World<float>& on, Seeded& random, bool may_add) {
        const auto pick = [&](std::size_t count) {
            return static_cast<std::size_t>(random.between(0, static_cast<double>(count)));
        };
        const auto any_of = [&]<class Id>(const std::vector<Id>& ids) {
            const std::size_t index = pick(ids.size());
            return ids.empty() ? Id() : ids[index];
        };
        const RoverId rover = any_of(on.rovers()), other = any_of(on.rovers());
        const LinkId link = any_of(on.links());
        const Vec3 spot = random.vector(5);
        const Placement placement{Vec2(spot), spot.z};
        const double amount = random.between(-1, 1);
        const auto now = on.telemetry(rover);
        const Vec2 under = now ? Vec2(now->position) : Vec2(0.0);
        const auto call = [](const auto& /*result*/) {};
        switch (pick(may_add ? 30 : 25)) {
            case 0:
                return call(on.drive(rover, {.speed = 2 * amount, .curvature = spot.x / 20}));
            case 1:
                return call(on.drive(rover, DriveCommand{}));
            case 2:
                return call(on.set_low_detail(rover, amount > 0));
            case 3:
                return call(on.set_low_detail(rover));
            case 4:
                return call(on.place(rover, placement));
            case 5:
                return call(on.teleport(rover, frame_ * Pose{{spot.x, spot.y, 1 + amount}}));
            case 6:
                return call(on.set_rolling(rover, 2 * amount));
            case 7:
                return call(on.apply(rover, "chassis", {spot * 20.0}));
            case 8:
                return call(on.inflate(rover, 150e3 + 50e3 * amount));
            case 9:
                return call(on.link({rover}, {other}, Rope{.breaking_force = 5e3}));
            case 10:
                return call(on.link({rover}, {.point = frame_ * spot}, Winch{.pull = 500}));
            case 11:
                return call(on.reel(link, amount));
            case 12:
            case 13:
                return call(on.unlink(link));
            case 14:
                return call(on.set_collision(rover, {.layers = amount > -0.5 ? 1U : 0U}));
            case 15:
                return call(on.terrain().stamp(Crater{under + Vec2(amount, 0), 1, 0.1}));
            case 16:
                return call(on.terrain().restore({under, 2}));
            case 17:
                for (int step = 0; step < 20; ++step) on.step(1.0 / 30);  // Long enough to fall asleep.
                return;
            case 18:
                return call(on.step(0.001));
            case 19:
                return call(on.step(0.1));
            case 25:
            case 26:
                return add_rover(pick(models_.size()), placement);
            case 27:
                return call(on.remove(rover));
            case 28:
                return add_obstacle({Box{{2, 2, 0.4}}, frame_ * Pose{{spot.x, spot.y, 0}}});
            case 29:
                return call(on.remove_obstacle(any_of(on.obstacles())));
            default:
                return call(on.step(frame));
        }
    }

    void add_rover(std::size_t model, const Placement& placement) {
        if (world.rovers().size() < 4) models_of_[*world.add(models_[model], placement)] = model;
    }

    /// A new world that has loaded a snapshot of this one.
    [[nodiscard]] World<float> twin() const {
        World<float> made = empty_world(1);
        for (const RoverId rover : world.rovers())
            REQUIRE(made.add(models_[models_of_.at(rover)], {.settled = false}));
        for (const ObstacleId obstacle : world.obstacles())
            REQUIRE(made.add_obstacle(obstacles_.at(obstacle)));
        const Result<> loaded = made.load(world.save());
        REQUIRE_MESSAGE(loaded, loaded.error().message);
        return made;
    }

private:
    static inline const Pose frame_{{3, -2, 1}, rotation_by({-1.2, 0.3, 0.5})};

    static World<float> empty_world(int workers) {
        return *World<float>::make({.terrain = {.soil = soils::dirt_road, .cell = 0.05, .frame = frame_},
                                    .parallel_for = thread_pool(workers)});
    }

    void add_obstacle(const ObstacleDef& def) { obstacles_[*world.add_obstacle(def)] = def; }

    std::array<RoverModel<float>, 4> models_{*RoverModel<float>::make(rovers::viper()),
                                             *RoverModel<float>::make(pickup()),
                                             *RoverModel<float>::make(rovers::crawler()),
                                             *RoverModel<float>::make(single_body(Box{Vec3(0.6)}, 40))};
    std::map<RoverId, std::size_t> models_of_;
    std::map<ObstacleId, ObstacleDef> obstacles_;
};

/// How often the calls reached the states that matter.
struct Reached {
    int asleep = 0, low_detail = 0, touching = 0, linked = 0;

    void count(const World<float>& world) {
        for (const RoverId rover : world.rovers()) {
            asleep += world.telemetry(rover)->asleep ? 1 : 0;
            low_detail += world.telemetry(rover)->low_detail ? 1 : 0;
        }
        touching += world.collisions().empty() ? 0 : 1;
        linked += world.links().empty() ? 0 : 1;
    }
};

void check_random_calls(std::uint32_t seed, Reached& reached) {
    CAPTURE(seed);
    Playground ground;
    for (std::size_t model = 0; model < 3; ++model)
        ground.add_rover(model, {{0, 3.0 * static_cast<double>(model) - 3}});
    for (std::uint32_t round = 0; round < 20; ++round) {
        CAPTURE(round);
        const auto play = [&](World<float>& world, bool may_add) {
            Seeded random(1000 * seed + 2 * round + (may_add ? 1 : 0));
            for (int call = 0; call < 8; ++call) ground.play(world, random, may_add);
            return world.state_hash();
        };
        const std::uint64_t before = ground.world.state_hash();
        const CheckpointId checkpoint = ground.world.checkpoint();
        const std::uint64_t after = play(ground.world, true);
        REQUIRE(ground.world.roll_back(checkpoint));
        REQUIRE(ground.world.state_hash() == before);
        REQUIRE(play(ground.world, true) == after);

        reached.count(ground.world);
        World<float> twin = ground.twin();
        REQUIRE(twin.state_hash() == after);
        REQUIRE(play(twin, false) == play(ground.world, false));
    }
}

TEST_CASE("after any calls, a world repeats itself from a checkpoint, and its twin from a snapshot") {
    Reached reached;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) check_random_calls(seed, reached);
    CHECK(reached.asleep > 0);
    CHECK(reached.low_detail > 0);
    CHECK(reached.touching > 0);
    CHECK(reached.linked > 0);
}

}  // namespace collision_test
