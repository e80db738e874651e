#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "sulco/terrain/detail/shape/facets.hpp"

namespace sulco::detail {

/// A box along the axes of its frame.
struct Bounds {
    Vec3 centre{0.0};
    Vec3 half{0.0};

    static Bounds between(const Vec3& lowest, const Vec3& highest) {
        return {(lowest + highest) / 2.0, (highest - lowest) / 2.0};
    }
    [[nodiscard]] Vec3 lowest() const { return centre - half; }
    [[nodiscard]] Vec3 highest() const { return centre + half; }

    /// The bounds of this box after a rotation.
    [[nodiscard]] Bounds turned(const Mat3& axes) const {
        return {axes * centre,
                glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z};
    }
};

/// Triangles and boxes come in packets of this many, so that lanes can take a packet at once.
inline constexpr std::size_t packet_size = 8;

using NumberPacket = std::array<float, packet_size>;

struct VectorPacket {
    NumberPacket x{}, y{}, z{};

    void set(std::size_t index, const Vec3& vector) {
        x[index] = static_cast<float>(vector.x);
        y[index] = static_cast<float>(vector.y);
        z[index] = static_cast<float>(vector.z);
    }
};

/// As `Facet`. A spare place has no normal.
struct FacetPacket {
    std::array<VectorPacket, 3> corners;
    VectorPacket normal;
    std::array<VectorPacket, 3> beyond;
};

struct BoundsPacket {
    VectorPacket centre, half;
    std::size_t count = 0;
};

/// A mesh, sorted into a tree of boxes so that the few triangles near the ground are found quickly. All its
/// vectors start at the centre of its bounds, which keeps floats fine wherever the mesh's origin is.
struct TriangleTree {
    Bounds bounds;
    bool closed;
    std::vector<FacetPacket> leaves;
    /// Box `i` of level 0 holds leaf `i`, and that of a higher level holds packet `i` of the level below. The
    /// last level is one packet.
    std::vector<std::vector<BoundsPacket>> levels;

    /// There must be a facet.
    explicit TriangleTree(const Facets& mesh) : closed(mesh.closed) {
        std::vector<const Facet*> order(mesh.all.size());
        for (std::size_t i = 0; i < order.size(); ++i) order[i] = &mesh.all[i];
        bounds = bounds_of(order, 0, order.size());
        sort_into_halves(order, 0, order.size());
        fill_leaves(order);
        std::size_t span = packet_size;
        do {
            add_level(order, span);
            span *= packet_size;
        } while (span < order.size());
    }

private:
    using Order = std::vector<const Facet*>;

    static Bounds bounds_of(const Order& order, std::size_t first, std::size_t count) {
        Vec3 lowest = order[first]->corners[0], highest = lowest;
        for (std::size_t i = first; i < std::min(first + count, order.size()); ++i) {
            for (const Vec3& corner : order[i]->corners) {
                lowest = glm::min(lowest, corner);
                highest = glm::max(highest, corner);
            }
        }
        return Bounds::between(lowest, highest);
    }

    /// Splits fall on powers of two, so that each packet of each level is one compact part of the mesh. Ties,
    /// and the triangles within a leaf, go by the mesh's own order, since standard libraries would each leave
    /// another.
    static void sort_into_halves(Order& order, std::size_t first, std::size_t count) {
        const Facet** part = order.data() + first;
        if (count <= packet_size) return std::sort(part, part + count);
        const Vec3 size = bounds_of(order, first, count).half;
        const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        const auto place = [axis](const Facet* facet) {
            return facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis];
        };
        const std::size_t lower = std::bit_floor(count - 1);
        std::nth_element(part, part + lower, part + count, [&](const Facet* a, const Facet* b) {
            return std::pair(place(a), a) < std::pair(place(b), b);
        });
        sort_into_halves(order, first, lower);
        sort_into_halves(order, first + lower, count - lower);
    }

    void fill_leaves(const Order& order) {
        leaves = std::vector<FacetPacket>((order.size() + packet_size - 1) / packet_size);
        for (std::size_t i = 0; i < order.size(); ++i) {
            FacetPacket& leaf = leaves[i / packet_size];
            leaf.normal.set(i % packet_size, order[i]->normal);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                leaf.corners[corner].set(i % packet_size, order[i]->corners[corner] - bounds.centre);
                leaf.beyond[corner].set(i % packet_size, order[i]->beyond[corner]);
            }
        }
    }

    /// @param span The triangles in each of its boxes.
    void add_level(const Order& order, std::size_t span) {
        const std::size_t count = (order.size() + span - 1) / span;
        auto& level = levels.emplace_back((count + packet_size - 1) / packet_size);
        for (std::size_t i = 0; i < count; ++i) {
            const Bounds box = bounds_of(order, i * span, span);
            BoundsPacket& packet = level[i / packet_size];
            packet.centre.set(packet.count, box.centre - bounds.centre);
            packet.half.set(packet.count++, box.half);
        }
    }
};

}  // namespace sulco::detail
