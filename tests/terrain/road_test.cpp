#include "terrain/bed.hpp"

namespace {

const Wheel road_tyre{.radius = 0.4, .width = 0.27, .tyre = Tyre{}};
constexpr double road_load = 5400;

/// At 12 m/s along x.
Twist at_speed(const Quat& rotation, double slip = 0, double drift = 0, double speed = 12) {
    return {{speed * (1 - slip), speed * drift, 0}, rotation * Vec3(0, speed / 0.4, 0)};
}

/// Whether a drive has made any tile.
template <Scalar Real>
bool uses_grid(TerrainDef def) {
    Bed<Real> bed(std::move(def), road_tyre, at(0, 0, 0.38));
    const std::size_t before = bed.terrain.memory_used();
    CHECK(bed.run(road_load, at_speed(Pose().rotation), 0.5).force.z == within(1e-3, road_load));
    return bed.terrain.memory_used() > before;
}

}  // namespace

TEST_CASE_TEMPLATE("a fast rigid wheel bears on rock as on an elastic foundation", Real, float, double) {
    const Wheel wheel{.radius = 0.4, .width = 0.27};
    Bed<Real> bed({.soil = frictionless(soils::rock)}, wheel, at(0, 0, 0.4));
    const double depth = bed.run(road_load, at_speed(Pose().rotation), 0.5).sinkage;
    const double cut_area = 4.0 / 3 * depth * std::sqrt(2 * wheel.radius * depth);
    CHECK(soils::rock.elastic * wheel.width * cut_area == within(0.005, road_load));
}

TEST_CASE_TEMPLATE("a road gives the forces that the grid gives at a short step", Real, float, double) {
    struct Case {
        double slip, drift, camber;
    };
    for (const auto [slip, drift, camber] :
         {Case{0, 0, 0}, {0.02, 0, 0}, {-0.3, 0, 0}, {0, 0.03, 0}, {0.05, -0.1, 0}, {0, 0, 0.06}}) {
        for (const Wheel& wheel : {road_tyre, Wheel{.radius = 0.4, .width = 0.27}}) {
            const Pose start{{0, 0, wheel.tyre ? 0.38 : 0.398}, rotation_by({camber, 0, 0})};
            const auto mean_at = [&, twist = at_speed(start.rotation, slip, drift)](double dt) {
                Bed<Real> bed({.soil = soils::asphalt, .cell = wheel.tyre ? 0.02 : 0.003}, wheel, start);
                return bed.run(road_load, twist, dt == frame_step || wheel.tyre ? 0.4 : 0.03, dt);
            };
            const Contact road = mean_at(frame_step), grid = mean_at(wheel.tyre ? 5e-4 : 1e-4);
            CAPTURE(slip);
            CAPTURE(drift);
            CAPTURE(camber);
            CHECK(glm::distance(road.force, grid.force) < 0.02 * road_load);
            CHECK(glm::distance(road.torque, grid.torque) < 0.02 * road_load * wheel.radius);
        }
    }
}

TEST_CASE_TEMPLATE("only flat, hard ground spares the grid", Real, float, double) {
    const auto swell = [](Vec2 point) { return 0.002 * std::sin(point.x / 3); };
    const auto rib = [](Vec2 point) { return point.x > 2 && point.x < 2.05 ? 0.02 : 0; };
    const auto verge_from = [](double y) {
        return [y](Vec2 point) { return static_cast<SoilIndex>(point.y > y ? 1 : 0); };
    };
    CHECK(!uses_grid<Real>({.soil = soils::asphalt}));
    CHECK(!uses_grid<Real>({.soil = soils::asphalt, .surface = swell}));
    CHECK(!uses_grid<Real>(
        {.soil = soils::asphalt, .other_soils = {soils::mud}, .soil_layout = verge_from(1)}));
    CHECK(uses_grid<Real>(
        {.soil = soils::asphalt, .other_soils = {soils::mud}, .soil_layout = verge_from(0.1)}));
    CHECK(uses_grid<Real>({.soil = soils::asphalt, .surface = rib}));
    CHECK(uses_grid<Real>({.soil = soils::dirt_road}));
}

TEST_CASE_TEMPLATE("a fast tyre feels a stone that lies between the ends of two steps", Real, float, double) {
    auto terrain = *Terrain<Real>::make({.soil = soils::asphalt});
    const ShapeId tyre = *terrain.add(road_tyre);
    const auto load = [&] {
        return terrain.evaluate(tyre, at(0, 0, 0.38), at_speed(Pose().rotation, 0, 0, 50), frame_step)
            .force.z;
    };
    const double level = load();
    REQUIRE(terrain.stamp(Rock{.centre = {0.4, 0}, .radius = 0.1, .height = 0.05}));
    CHECK(load() > 1.1 * level);
}

TEST_CASE_TEMPLATE("grip does not jump as a braking tyre slows from the road onto the grid", Real, float,
                   double) {
    Bed<Real> bed({.soil = soils::asphalt}, road_tyre, at(0, 0, 0.38));
    const auto braking_at = [](double speed) { return at_speed(Pose().rotation, -0.04, 0, speed); };
    const double fast = bed.run(road_load, braking_at(8), 0.4).force.x;
    CHECK(fast < -0.2 * road_load);
    for (int step = 0; step < 70; ++step)
        CHECK(bed.run(road_load, braking_at(8 - 0.1 * step), 2 * frame_step).force.x == within(0.04, fast));
}
