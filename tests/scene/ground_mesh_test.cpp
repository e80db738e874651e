#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <map>

#include "allocations.hpp"
#include "approx.hpp"
#include "sulco/scene/ground_view.hpp"
#include "sulco/scene/tile_mesh.hpp"
#include "sulco/soil/presets.hpp"

using namespace sulco;

namespace {

using Point = std::array<float, 3>;
using TileVertices = std::array<GroundVertex, TileMesh::vertex_count>;

Vec3 wide(const Point& point) { return {point[0], point[1], point[2]}; }

/// Hills of sand, with snow where x is above 1.
Terrain<float> hills(const Pose& frame = {}) {
    return *Terrain<float>::make(
        {.cell = 0.03,
         .surface = [](Vec2 point) { return 0.3 * std::sin(point.x) * std::cos(0.7 * point.y); },
         .frame = frame,
         .other_soils = {soils::snow_us},
         .soil_layout = [](Vec2 point) { return static_cast<SoilIndex>(point.x > 1); }});
}

/// Triangles, joined wherever their corners have the same bits.
struct Welded {
    std::map<std::pair<Point, Point>, int> edges;
    double area = 0;  ///< Seen from above; a triangle that faces down counts against it [m²].

    void add(std::span<const GroundVertex> vertices, std::span<const std::uint16_t> indices) {
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](std::size_t i) { return vertices[indices[first + i % 3]].position; };
            area += glm::cross(wide(corner(1)) - wide(corner(0)), wide(corner(2)) - wide(corner(0))).z / 2;
            for (std::size_t i = 0; i < 3; ++i) {
                const auto opposite = edges.find({corner(i + 1), corner(i)});
                if (opposite == edges.end()) {
                    if (corner(i) != corner(i + 1)) ++edges[{corner(i), corner(i + 1)}];
                } else if (--opposite->second == 0) {
                    edges.erase(opposite);
                }
            }
        }
    }

    /// Of the edges that only one triangle has, seen from above. A crack adds to the outline's [m].
    [[nodiscard]] double open_length() const {
        double length = 0;
        for (const auto& [edge, count] : edges)
            length += count * glm::distance(Vec2(wide(edge.first)), Vec2(wide(edge.second)));
        return length;
    }
};

}  // namespace

TEST_CASE("tile meshes lie on the ground, in the world, and carry its soil") {
    auto terrain = hills(Pose{{5, 6, 7}} * y_up());
    REQUIRE(terrain.stamp(Crater{{1, 0.2}, 0.4, 0.1}));
    REQUIRE(terrain.wet({{1, 0.2}, 2}, 1));
    const Vec3 origin(4, 6, 8);
    TileVertices vertices;
    write_tile_mesh(terrain, {2, 0}, vertices, origin);
    for (const GroundVertex& vertex : vertices) {
        const Vec3 point = inverse(terrain.frame()) * (wide(vertex.position) + origin);
        const GroundPoint ground = terrain.ground(Vec2(point));
        CHECK(std::abs(point.z - ground.height) < 1e-5);
        CHECK(std::abs(vertex.lift - (ground.height - ground.base)) < 1e-5);
        CHECK(glm::distance(wide(vertex.normal), terrain.frame().rotation * ground.normal) < 1e-3);
        CHECK(vertex.soil == (point.x > 1 ? 1 : 0));
        CHECK(vertex.wetness == 1);
    }
    CHECK(std::ranges::min(vertices, {}, &GroundVertex::lift).lift < -0.09);
}

TEST_CASE("tile meshes meet without cracks, and face up in either winding") {
    auto terrain = hills();
    REQUIRE(terrain.stamp(Crater{{0, 0}, 0.5, 0.2}));
    Welded counter_clockwise, clockwise;
    TileVertices vertices;
    for (int i = 0; i < 16; ++i) {
        write_tile_mesh(terrain, {i % 4 - 2, i / 4 - 2}, vertices);
        counter_clockwise.add(vertices, TileMesh::indices());
        clockwise.add(vertices, TileMesh::indices(Winding::clockwise));
    }
    const double side = 4 * tile_side * 0.03;
    CHECK(counter_clockwise.open_length() == within(1e-5, 4 * side));
    CHECK(counter_clockwise.area == within(1e-5, side * side));
    CHECK(clockwise.area == within(1e-5, -side * side));
}

TEST_CASE("a renderer that rewrites only the changed tile meshes has them all right") {
    auto terrain = hills();
    std::map<TileKey, TileVertices> drawn;
    for (int i = 0; i < 64; ++i) {
        const TileKey key{i % 8 - 4, i / 8 - 4};
        write_tile_mesh(terrain, key, drawn[key]);
    }
    std::uint64_t version = 0;
    std::vector<TileKey> changed;
    // The first lies wholly on one tile, and touches its first cell.
    for (const Rock& rock : {Rock{{0.03, 0.03}, 0.03, 0.02}, Rock{{0.45, -0.03}, 0.03, 0.02}}) {
        REQUIRE(terrain.stamp(rock));
        version = changed_tile_meshes(terrain, version, changed);
        CHECK(changed.size() <= 16);
        for (const TileKey key : changed) write_tile_mesh(terrain, key, drawn.at(key));
        for (const auto& [key, vertices] : drawn) {
            TileVertices fresh;
            const long before = allocations;
            write_tile_mesh(terrain, key, fresh);
            CHECK(allocations == before);
            CHECK((fresh == vertices));
        }
    }
    changed_tile_meshes(terrain, version, changed);
    CHECK(changed.empty());
}

TEST_CASE("a view stays whole and true while its focus moves and the ground changes") {
    auto terrain = hills();
    auto view = *GroundView<float>::make({.detail = 0.5, .reach = 6});
    std::map<ChunkKey, std::vector<GroundVertex>> drawn;
    const auto write = [&](ChunkKey key) {
        static std::array<GroundVertex, ChunkMesh::vertex_count> vertices;
        const long before = allocations;
        const bool is_shown = view.write_mesh(key, vertices);
        CHECK(allocations == before);
        if (is_shown) drawn[key].assign(vertices.begin(), vertices.end());
    };
    for (int frame = 0; frame < 30; ++frame) {
        const Vec2 focus(0.15 * frame, 0.05 * frame);
        REQUIRE(terrain.stamp(Crater{focus, 0.3, 0.1}));
        const GroundChanges& changes = view.update(terrain, focus);
        for (const ChunkKey key : changes.redrawn) write(key);
        for (const ChunkKey key : changes.stitched) write(key);
        for (const ChunkKey key : changes.dropped) drawn.erase(key);
    }
    Welded whole;
    std::set<int> levels;
    double worst = 0;
    for (const auto& [key, vertices] : drawn) {
        whole.add(vertices, ChunkMesh::indices());
        levels.insert(key.level);
        for (const GroundVertex& vertex : vertices)
            worst =
                std::max(worst, std::abs(vertex.position[2] - terrain.height(Vec2(wide(vertex.position)))));
    }
    const double side = 3 * 4 * 64 * 0.03;  // Three of the first chunks that are wider than the reach.
    CHECK(levels == std::set{0, 1, 2});
    CHECK(whole.area == within(1e-5, side * side));
    CHECK(whole.open_length() == within(1e-5, 4 * side));
    CHECK(worst < 1e-5);
}

TEST_CASE("a view names a bad setting, and outlasts a bad focus") {
    CHECK(GroundView<float>::make({.detail = 9}).error().message.starts_with("detail is 9"));
    CHECK(GroundView<float>::make({.reach = 0}).error().message.starts_with("reach is 0"));
    const auto terrain = hills();
    auto view = *GroundView<float>::make({.reach = 1});
    CHECK(view.update(terrain, Vec2(std::numeric_limits<double>::quiet_NaN())).stitched.size() == 9);
    CHECK(view.update(terrain, Vec2(1e30)).redrawn.empty());
}
