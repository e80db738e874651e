#include <limits>
#include <map>

#include "terrain/bed.hpp"

namespace {

bool mentions(const Error& error, const char* part) { return error.message.find(part) != std::string::npos; }
const double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

TEST_CASE_TEMPLATE("bulldozed soil is all accounted for, and berms settle to the angle of repose", Real,
                   float, double) {
    Soil soil = soils::dry_sand;
    soil.repose = degrees(20);
    Bed<Real> bed({.soil = soil}, test_wheel, at(0, 0, 0.25));
    bed.run(1500, rolling(0.4, 0.4), 6);
    for (int i = 0; i < 600; ++i) bed.terrain.commit(frame_step);

    double below = 0, above = 0, steepest = 0;
    for (int x = -50; x < 150; ++x) {
        for (int y = -50; y < 50; ++y) {
            const Vec2 point = (Vec2(x, y) + 0.5) * 0.02;
            const double height = bed.terrain.height(point);
            (height < 0 ? below : above) += std::abs(height) * 0.02 * 0.02;
            for (const Vec2 step : {Vec2(0.02, 0), Vec2(-0.02, 0), Vec2(0, 0.02), Vec2(0, -0.02)}) {
                if (height > 1e-4)
                    steepest = std::max(steepest, (height - bed.terrain.height(point + step)) / 0.02);
            }
        }
    }
    CHECK(above > 0.02 * below);
    CHECK(above + bed.terrain.volumes().compacted == within(1e-3, below));
    CHECK(bed.terrain.volumes().error < 1e-3);
    CHECK(std::abs(std::atan(steepest) - degrees(20)) < degrees(1.5));

    std::vector<TileKey> changed;
    const auto version = bed.terrain.changed_tiles(0, changed);
    bed.terrain.commit(frame_step);
    CHECK(bed.terrain.changed_tiles(version, changed) == version);
}

TEST_CASE_TEMPLATE("two readers at different rates each see every change", Real, float, double) {
    struct Reader {
        int period;
        std::uint64_t version = 0;
        std::map<TileKey, std::array<double, tile_cells>> copy{};
    };
    std::array readers{Reader{1}, Reader{40}};
    Bed<Real> bed({}, test_wheel, at(0, 0, 0.25));
    const Bytes untouched = bed.terrain.save();
    bed.carriage.twist = rolling(0.8, 0.2);
    std::vector<TileKey> keys;
    TileView view;
    for (int step = 1; step <= 120; ++step) {
        if (step == 70) REQUIRE(bed.terrain.load(untouched));
        bed.carriage.step(500, frame_step);
        for (Reader& reader : readers) {
            if (step % reader.period != 0) continue;
            reader.version = bed.terrain.changed_tiles(reader.version, keys);
            for (const TileKey key : keys) {
                bed.terrain.read_tile(key, view);
                reader.copy[key] = view.height;
            }
        }
    }
    for (int i = 0; i < 40; ++i) {
        const TileKey key{i / 4 - 2, i % 4 - 2};
        bed.terrain.read_tile(key, view);
        for (Reader& reader : readers) CHECK(reader.copy[key] == view.height);
    }
    CHECK(bed.terrain.height({0.2, 0}) == 0);
    CHECK(bed.terrain.height({1.0, 0}) < -0.01);
}

TEST_CASE("a height map passes through its samples, smoothly, and flags what it lacks") {
    const HeightMap map{3, 3, {20, 10}, {1, 2, 4, 0, 1, 3, not_a_number, 0, 2}};
    auto terrain = *Terrain<float>::make({.surface = map});
    CHECK(terrain.height({10, 5}) == doctest::Approx(4));
    CHECK(terrain.height({-10, 0}) == doctest::Approx(0));
    CHECK(glm::distance(terrain.ground({-0.02, 2}).normal, terrain.ground({0.02, 2}).normal) < 2e-3);
    CHECK(terrain.ground({0, 0}).mapped);
    CHECK_FALSE(terrain.ground({-9, -4}).mapped);
    CHECK(terrain.height({50, 5}) == doctest::Approx(4));
    const ShapeId shape = *terrain.add(test_wheel);
    CHECK(terrain.evaluate(shape, at(11, 0, 3.24), {}, frame_step).flags == Flag::off_map);
    CHECK(terrain.evaluate(shape, at(0, 0, 1.24), {}, frame_step).flags == Flags());
}

TEST_CASE("a height map stays between the samples around each point, at a cliff too") {
    const HeightMap map{5, 4, {4, 3}, {0, 0, 10, 10, 10, 0, 0.1, 10, 10, 3, 0, 0, 0, 10, 10, 5, 0, 0, 0, 10}};
    const auto terrain = *Terrain<double>::make({.cell = 0.02, .surface = map});
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            const double* corner = &map.heights[5 * row + column];
            const auto [lowest, highest] = std::minmax({corner[0], corner[1], corner[5], corner[6]});
            for (int i = 0; i < 81; ++i) {
                const int across = i % 9 + 1, down = i / 9 + 1;
                const double height = terrain.height({column - 2 + 0.1 * across, 1.5 - row - 0.1 * down});
                REQUIRE(height > lowest - 1e-6);
                REQUIRE(height < highest + 1e-6);
            }
        }
    }
}

TEST_CASE_TEMPLATE("each cell bears by its own soil", Real, float, double) {
    Soil stiff = soil_a;
    stiff.kphi *= 3;
    const SoilLayout by_map = SoilMap{2, 2, {1, 1}, {0, 1, 0, 1}};
    const SoilLayout by_function = SoilFunction([](Vec2 p) -> SoilIndex { return p.x > 0.1 ? 1 : 0; });
    for (const auto& [layout, border] : {std::pair(by_map, 0.0), std::pair(by_function, 0.1)}) {
        auto terrain = *Terrain<Real>::make({.soil = soil_a, .other_soils = {stiff}, .soil_layout = layout});
        const ShapeId shape = *terrain.add(plate);
        const auto force = [&, x = border] {
            return terrain.evaluate(shape, at(x, 0, 0.04), {}, frame_step).force.z;
        };
        CHECK(force() == within(1e-3, 820'000 * 0.01 * (0.02 + 3 * 0.02)));
        REQUIRE(terrain.paint({{border, 0}, 1}, 1));
        CHECK(force() == within(1e-3, 820'000 * 0.01 * 3 * 0.04));
        REQUIRE(terrain.restore({{border, 0}, 1}));
        CHECK(terrain.ground({border - 0.05, 0}).soil == 0);
    }
}

TEST_CASE("stamps change the ground, rays find it, and restoring undoes them") {
    auto terrain = *Terrain<float>::make({.surface = Plane{100}, .frame = y_up()});
    REQUIRE(terrain.stamp(Rock{{1, 2}, 0.5, 0.2}));
    REQUIRE(terrain.stamp(Crater{{-3, 0}, 1, 0.3}));
    CHECK(terrain.height({-3, 0}) - 100 == within(0.01, -0.3));
    CHECK(terrain.volumes().error < 1e-6);

    const auto top = terrain.cast_ray({1, 110, -2}, {0, -5, 0});
    CHECK(top->distance == within(1e-4, 9.8));
    CHECK(top->soil == rock_index);
    CHECK(top->normal.y == within(1e-3, 1));
    CHECK(terrain.cast_ray({-1, 100.15, -2}, {1, 0, 0})->point.x == within(0.01, 0.75));
    CHECK_FALSE(terrain.cast_ray({0, 101, 0}, {1, 0.1, 0}));
    CHECK_FALSE(terrain.cast_ray({0, 101, 0}, {0, -1, 0}, 0.5));
    CHECK_FALSE(terrain.cast_ray({0, 101, 0}, {0, 0, 0}));
    CHECK_FALSE(terrain.cast_ray({0, 101, 0}, {0, -1, 0}, not_a_number));
    const auto unbounded = terrain.cast_ray({0, 101, 0}, {0, -1, 0}, std::numeric_limits<double>::infinity());
    REQUIRE(unbounded);
    CHECK(unbounded->distance == within(1e-4, 1));

    REQUIRE(terrain.restore({{1, 2}, 1}));
    CHECK(terrain.height({1, 2}) == 100);
    CHECK(terrain.ground({1, 2}).soil == 0);
    CHECK(mentions(terrain.paint({}, 3).error(), "soil is 3"));
    CHECK(mentions(terrain.stamp(Rock{.radius = 1e4}).error(), "radius"));
}

TEST_CASE("at its memory budget a terrain forgets the oldest ruts, or makes no more") {
    for (const WhenFull choice : {WhenFull::forget_oldest, WhenFull::stop_rutting}) {
        Bed<float> bed({.memory_budget = 1'000'000, .when_full = choice}, test_wheel, at(0, 0, 0.25));
        CHECK_FALSE(bed.run(500, rolling(2), 5).flags.any());
        CHECK(bed.run(500, rolling(2), 45).flags == Flag::memory_full);
        CHECK(bed.terrain.memory_used() < 1'100'000);
        CHECK((bed.terrain.height({1, 0}) < 0) == (choice == WhenFull::stop_rutting));
        CHECK((bed.terrain.height({99, 0}) < 0) == (choice == WhenFull::forget_oldest));
        CHECK(bed.terrain.volumes().error < 1e-3);
    }
}

TEST_CASE("a bad definition or shape is refused by name") {
    const auto refusal = [](const TerrainDef& def) { return Terrain<float>::make(def).error(); };
    CHECK(mentions(refusal({.cell = 0}), "cell is 0"));
    CHECK(mentions(refusal({.cell = 1e-6}), "cell"));
    CHECK(mentions(refusal({.cell = not_a_number}), "cell"));
    CHECK(mentions(refusal({.other_soils = {{.n = 0}}}), "other_soils[0]: soil n"));
    CHECK(mentions(refusal({.surface = HeightMap{2, 2, {1, 1}, {0, 0, 0}}}), "sample count"));
    CHECK(mentions(refusal({.surface = HeightFunction()}), "empty"));
    CHECK(mentions(refusal({.soil_layout = SoilIndex{1}}), "soil 1"));

    auto terrain = *Terrain<float>::make({});
    CHECK(mentions(terrain.add(Sphere{0.005}).error(), "smaller cells"));
    CHECK(mentions(terrain.add(Wheel{.width = -1}).error(), "width"));
    CHECK(mentions(terrain.add(Box{{100, 1, 1}}).error(), "cells across"));
    CHECK(mentions(terrain.add(Mesh{{{0, 0, 0}}, {{0, 1, 2}}}).error(), "index"));
    CHECK(
        mentions(terrain.add(Mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}}).error(), "fall through"));
}

TEST_CASE("trouble in a step raises a flag and leaves the terrain whole") {
    auto terrain = *Terrain<float>::make({});
    const ShapeId shape = *terrain.add(test_wheel);
    CHECK(terrain.move(shape, at(not_a_number, 0, 0.2), {}, frame_step).flags == Flag::not_finite);
    CHECK(terrain.move(shape, at(1e12, 0, 0.2), {}, frame_step).flags == Flag::not_finite);
    CHECK(terrain.move(shape, at(1e8, 0, 0.2), {.linear = {-1e5, 0, 0}}, 1e3).flags == Flag::not_finite);
    CHECK(terrain.move(shape, at(0, 0, 0.2), {}, 0).flags == Flag::not_finite);
    CHECK(terrain.commit(not_a_number) == Flag::not_finite);
    CHECK_FALSE(terrain.commit(frame_step).any());
    CHECK(terrain.memory_used() == 0);
    CHECK(terrain.evaluate(shape, at(0, 0, 0.2), rolling(500), frame_step).flags == Flag::step_too_long);
    REQUIRE(terrain.remove(shape));
    REQUIRE(terrain.add(test_wheel));
    CHECK(terrain.evaluate(shape, {}, {}, frame_step).flags == Flag::stale_id);
    CHECK_FALSE(terrain.remove(shape));
}

TEST_CASE_TEMPLATE("saving, loading and going on gives the bits of a run that never stopped", Real, float,
                   double) {
    const TerrainDef def{.surface = [](Vec2 p) { return 0.05 * std::sin(p.x); }};
    Bed<Real> whole(def, test_wheel, at(0, 0, 0.25));
    whole.run(800, rolling(0.5, 0.3), 2);
    Bed<Real> resumed(def, test_wheel, whole.carriage.pose);
    resumed.carriage.twist = whole.carriage.twist;
    const Bytes snapshot = whole.terrain.save();
    REQUIRE(resumed.terrain.load(snapshot));
    CHECK(resumed.run(800, rolling(0.5, 0.3), 2).force == whole.run(800, rolling(0.5, 0.3), 2).force);
    CHECK(resumed.terrain.state_hash() == whole.terrain.state_hash());

    CHECK(mentions(Terrain<Real>::make({})->load(snapshot).error(), "another base surface"));
    CHECK(mentions(Terrain<Real>::make({.cell = 0.01})->load(snapshot).error(), "cells of 0.02"));
}
