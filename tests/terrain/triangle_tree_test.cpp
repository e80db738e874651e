#include "sulco/terrain/detail/shape/triangle_tree.hpp"

#include "terrain/bed.hpp"

TEST_CASE("a mesh's tree keeps triangles that tie in the mesh's order, with any standard library") {
    // Two stacks, 10 m apart, take turns. Each triangle lies 1 mm above the one before.
    constexpr std::uint32_t count = 64;
    constexpr double spacing = 1e-3;
    Mesh mesh;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 corner(10 * (i % 2), 0, spacing * i);
        mesh.vertices.insert(mesh.vertices.end(), {corner, corner + Vec3(2, 0, 0), corner + Vec3(0, 1, 0)});
        mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    const detail::TriangleTree tree{detail::Facets(mesh)};
    for (std::uint32_t place = 0; place < count; ++place) {
        const float height =
            tree.leaves[place / detail::packet_size].corners[0].z[place % detail::packet_size];
        const long triangle = std::lround((height + tree.bounds.centre.z) / spacing);
        CHECK(triangle == 2 * (place % (count / 2)) + place / (count / 2));
    }
}
