#pragma once
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "sulco/core/shapes.hpp"

namespace sulco::detail {

/// A triangle that knows its neighbours.
struct Facet {
    std::array<Vec3, 3> corners;
    Vec3 normal;                 ///< Outward on a closed mesh.
    std::array<Vec3, 3> beyond;  ///< The normal past the edge from corner i to the next; zero at a border.
};

/// The triangles of a mesh that have an area, and what they make together.
class Facets {
public:
    std::vector<Facet> all;
    /// Its triangles' backs cannot be touched. A few flawed edges, which most real meshes have, do not count.
    bool closed = true;

    /// The mesh's indices must be in range, and its vertices finite.
    explicit Facets(const Mesh& mesh) {
        double volume = 0;
        for (const auto& indices : mesh.triangles) {
            const std::array corners{mesh.vertices[indices[0]], mesh.vertices[indices[1]],
                                     mesh.vertices[indices[2]]};
            const Vec3 doubled_area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const double length = glm::length(doubled_area);
            if (length < 1e-18) continue;
            all.push_back({corners, doubled_area / length, {Vec3(0.0), Vec3(0.0), Vec3(0.0)}});
            facing_ += glm::outerProduct(doubled_area, doubled_area) / (2 * length);
            volume += glm::dot(corners[0] - mesh.vertices[0], doubled_area);
        }
        if (volume < 0) {
            for (Facet& facet : all) facet.normal *= -1.0;
        }
        join_edges();
    }

    /// About the least area that the mesh turns to any one direction [m²].
    [[nodiscard]] double least_facing_area() const {
        const auto pair_minor = [&](int i, int j) {
            return facing_[i][i] * facing_[j][j] - square(facing_[i][j]);
        };
        const double minors = pair_minor(0, 1) + pair_minor(1, 2) + pair_minor(0, 2);
        const double trace = facing_[0][0] + facing_[1][1] + facing_[2][2];
        return minors > 1e-12 * square(trace) ? glm::determinant(facing_) / minors : 0;
    }

private:
    struct Edge {
        std::array<double, 6> ends;  ///< The lesser first. By position, because STL files share no vertices.
        bool reversed;
        Facet* facet;
        std::size_t side;
    };

    void join_edges() {
        std::vector<Edge> edges(3 * all.size());
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const Vec3& a = all[i / 3].corners[i % 3];
            const Vec3& b = all[i / 3].corners[(i + 1) % 3];
            const std::array forward{a.x, a.y, a.z, b.x, b.y, b.z}, backward{b.x, b.y, b.z, a.x, a.y, a.z};
            edges[i] = {std::min(forward, backward), backward < forward, &all[i / 3], i % 3};
        }
        std::stable_sort(edges.begin(), edges.end(),
                         [](const Edge& a, const Edge& b) { return a.ends < b.ends; });

        std::size_t flaws = 0;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (i + 1 == edges.size() || edges[i].ends != edges[i + 1].ends) {
                ++flaws;
                continue;
            }
            const Edge& one = edges[i];
            const Edge& twin = edges[++i];
            if (one.reversed == twin.reversed) ++flaws;
            one.facet->beyond[one.side] = twin.facet->normal;
            twin.facet->beyond[twin.side] = one.facet->normal;
        }
        closed = 1000 * flaws <= edges.size();
    }

    Mat3 facing_{0.0};  ///< The sum of area x normal x normal.
};

}  // namespace sulco::detail
