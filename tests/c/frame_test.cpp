// What a game does in each frame: the clock, the ground's meshes, and no allocation.
#include <array>
#include <cmath>
#include <map>

#include "allocations.hpp"
#include "c/calls.hpp"

namespace {

/// Keeps the meshes that a view tells it to.
struct Renderer {
    Renderer(sulco_terrain terrain, const sulco_view_def& def) {
        size_t count = 0;
        REQUIRE_OK(sulco_view_create(terrain, &def, &view));
        REQUIRE_OK(sulco_view_vertex_count(view, &count));
        vertices.resize(count);
        REQUIRE_OK(sulco_view_indices(view, nullptr, 0, &count));
        indices.resize(count);
        REQUIRE_OK(sulco_view_indices(view, indices.data(), count, &count));
    }

    void catch_up() {
        for (auto change = sized<sulco_mesh_change>();;) {
            REQUIRE_OK(sulco_view_next(view, vertices.data(), vertices.size(), &change));
            if (change.change == SULCO_CHANGE_NONE) return;
            const std::array key{change.level, change.x, change.y};
            meshes[key] = vertices;
            if (change.change == SULCO_CHANGE_DROP) meshes.erase(key);
        }
    }

    /// Seen from above. Clockwise counts as negative [m²].
    [[nodiscard]] double area() const {
        double sum = 0;
        for (const auto& [key, mesh] : meshes) {
            for (size_t i = 0; i < indices.size(); i += 3) {
                const sulco_vertex &a = mesh[indices[i]], &b = mesh[indices[i + 1]],
                                   &c = mesh[indices[i + 2]];
                sum += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
            }
        }
        return sum;
    }

    [[nodiscard]] sulco_vertex lowest() const {
        sulco_vertex found{};
        for (const auto& [key, mesh] : meshes) {
            for (const sulco_vertex& vertex : mesh) found = vertex.lift < found.lift ? vertex : found;
        }
        return found;
    }

    sulco_view view = 0;
    std::vector<sulco_vertex> vertices;
    std::vector<uint16_t> indices;
    std::map<std::array<int32_t, 3>, std::vector<sulco_vertex>> meshes;
};

}  // namespace

TEST_CASE("a view covers the ground once, and follows its focus also if changes are taken late") {
    const Sand ground;
    Renderer renderer(ground, {.size = sizeof(sulco_view_def), .reach = 6});
    REQUIRE_OK(sulco_view_update(renderer.view, 0, 0));
    renderer.catch_up();
    // Of the first size that is past its reach.
    const double nine_squares = std::pow(3 * 128 * coarse_cell, 2);
    CHECK(renderer.area() == doctest::Approx(nine_squares).epsilon(1e-3));

    REQUIRE_OK(sulco_terrain_edit(ground, SULCO_EDIT_CRATER, 40, 1, 1, 0.3));
    for (int frame = 0; frame < 60; ++frame) REQUIRE_OK(sulco_view_update(renderer.view, 40, 0));
    renderer.catch_up();
    CHECK(renderer.area() == doctest::Approx(nine_squares).epsilon(1e-3));
    CHECK(renderer.lowest().z == doctest::Approx(-0.3).epsilon(0.01));
}

TEST_CASE("a view of ruts has only what changed, wound and shifted as asked") {
    const Sand ground;
    Renderer renderer(
        ground, {.size = sizeof(sulco_view_def), .ruts_only = 1, .clockwise = 1, .origin = {100, 0, 0}});
    REQUIRE_OK(sulco_view_update(renderer.view, 0, 0));
    renderer.catch_up();
    CHECK(renderer.meshes.empty());

    REQUIRE_OK(sulco_terrain_edit(ground, SULCO_EDIT_CRATER, 103, 1, 1, 0.3));
    REQUIRE_OK(sulco_terrain_edit(ground, SULCO_EDIT_WET, 103, 1, 1, 1));
    REQUIRE_OK(sulco_view_update(renderer.view, 0, 0));
    auto change = sized<sulco_mesh_change>();
    CHECK(sulco_view_next(renderer.view, renderer.vertices.data(), 10, &change) == SULCO_SMALL_BUFFER);
    renderer.catch_up();
    CHECK(renderer.area() ==
          doctest::Approx(-std::pow(16 * coarse_cell, 2) * renderer.meshes.size()).epsilon(1e-3));
    const sulco_vertex bottom = renderer.lowest();
    CHECK(std::hypot(bottom.x - 3, bottom.y - 1) < coarse_cell);
    CHECK(bottom.normal_z > 0.99);
    CHECK(bottom.wetness == 1);
}

TEST_CASE("the clock steps a world, or counts steps, and keeps to its pacing") {
    const SandWorld paced, by_hand;
    for (const SandWorld* world : {&paced, &by_hand}) world->add("pickup");
    const auto frame_of = [](const sulco_clock_def& def, double seconds, sulco_world world) {
        Owned clock;
        auto report = sized<sulco_frame_report>();
        REQUIRE_OK(sulco_clock_create(&def, &clock.handle));
        REQUIRE_OK(sulco_clock_advance(clock, seconds, world, &report));
        return report;
    };
    constexpr uint32_t size = sizeof(sulco_clock_def);
    const sulco_frame_report report = frame_of({size}, 3.5 / 60, paced);
    by_hand.run(3);
    CHECK(hash_of(paced) == hash_of(by_hand));
    CHECK(report.blend == doctest::Approx(0.5));
    CHECK(report.time == doctest::Approx(0.05));
    CHECK(frame_of({.size = size, .step = 0.01, .time_scale = 0.5}, 0.1, 0).steps == 5);
    CHECK(frame_of({.size = size, .max_steps = 4, .step = 0.01}, 0.1, 0).dropped_seconds ==
          doctest::Approx(0.06));
    CHECK(frame_of({.size = size, .budget = 1e-9}, 0.1, paced).steps == 1);
}

TEST_CASE("Unity's drag is I / (1 + I h), and gives the speed back") {
    const sulco_drag_def def{.size = sizeof def, .step = 0.02, .force = 4000, .mass = 80};
    double coefficient = 0, speed = 0;
    REQUIRE_OK(sulco_drag_for_speed("unity", &def, 15, &coefficient));
    CHECK(coefficient == doctest::Approx(3.125));
    REQUIRE_OK(sulco_drag_top_speed("Unity", &def, 50.0 / 15, &speed));
    CHECK(speed == doctest::Approx(14));

    const sulco_drag_def spin{.size = sizeof spin, .angular = 1, .force = 50};
    CHECK(sulco_drag_for_speed("unity", &spin, 60, &coefficient) == SULCO_BAD_ARGUMENT);
    CHECK(error_has("at most 50"));
}

TEST_CASE("a frame of commands, steps and readings allocates nothing, on ground that has its tiles") {
    const SandWorld world;
    const sulco_vehicle truck = world.add("pickup"), carrier = world.add("m113", 0, 6);
    sulco_handle wheels = 0, rope = 0;
    Owned clock;
    REQUIRE_OK(sulco_wheels_create(world, Preset("pickup"), &wheels));
    REQUIRE_OK(sulco_world_link(world, truck, carrier, nullptr, &rope));
    REQUIRE_OK(sulco_clock_create(nullptr, &clock.handle));
    Renderer renderer(world, {.size = sizeof(sulco_view_def), .ruts_only = 1});

    const sulco_host_body chassis{sizeof chassis, {{0, -6, 0.7}}, {}, 1900, {750, 3900, 4200}};
    auto telemetry = sized<sulco_telemetry>();
    auto wheel = sized<sulco_wheel_reading>();
    auto engine = sized<sulco_powertrain_reading>();
    auto link = sized<sulco_link_reading>();
    auto change = sized<sulco_mesh_change>();
    const auto frame = [&](int index) {
        const sulco_drive_command rock{.size = sizeof rock, .speed = index / 30 % 2 == 0 ? 0.1 : -0.1};
        sulco_wrench wrench;
        sulco_vec3 points[128];
        size_t count = 0;
        sulco_status worst = sulco_wheels_step(wheels, &chassis, 1.0 / 60, &wrench, nullptr);
        worst |= sulco_clock_advance(clock, 1.0 / 60, world, nullptr);
        for (const sulco_vehicle vehicle : {truck, carrier, wheels}) {
            worst |= sulco_vehicle_cruise(vehicle, &rock) | sulco_vehicle_wheel(vehicle, 1, &wheel) |
                     sulco_vehicle_powertrain(vehicle, &engine);
        }
        worst |= sulco_vehicle_inflate(truck, 1e5, -1) | sulco_vehicle_telemetry(truck, &telemetry) |
                 sulco_vehicle_belt(carrier, 0, points, 128, &count) | sulco_link_read(rope, &link) |
                 sulco_view_update(renderer.view, 0, 0);
        do {
            worst |=
                sulco_view_next(renderer.view, renderer.vertices.data(), renderer.vertices.size(), &change);
        } while (change.change != SULCO_CHANGE_NONE);
        return worst;
    };
    // An edit makes the tiles.
    REQUIRE_OK(sulco_terrain_edit(world, SULCO_EDIT_WET, 0, 0, 10, 0.01));
    for (int index = 0; index < 120; ++index) REQUIRE_OK(frame(index));
    const long before = allocations;
    sulco_status worst = SULCO_OK;
    for (int index = 0; index < 120; ++index) worst |= frame(index);
    const long made = allocations - before;
    CHECK(made == 0);
    CHECK(worst == SULCO_OK);
    CHECK(telemetry.distance > 0.01);
}
