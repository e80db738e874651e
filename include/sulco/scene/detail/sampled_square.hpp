#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sulco/scene/ground_vertex.hpp"
#include "sulco/terrain/samples.hpp"

namespace sulco::detail {

/// The cells under the square mesh at (x, y), with a border of one for its normals.
[[nodiscard]] constexpr CellWindow window_of_square(int quads, int x, int y, std::int64_t stride = 1) {
    return {(std::int64_t{x} * quads - 1) * stride, (std::int64_t{y} * quads - 1) * stride, quads + 3,
            quads + 3, stride};
}

/// The samples of such a window, from which its vertices are made.
struct SampledSquare {
    CellWindow window;
    std::span<const GroundSample> samples;
    double cell;  ///< [m]
    Pose frame;   ///< The terrain's, less the origin.

    /// @param seams For the edges at -x, +x, -y and +y: only every so many vertices are the neighbour's too.
    /// The others slide onto those, which leaves no crack.
    void write(std::span<GroundVertex> vertices, const std::array<int, 4>& seams = {1, 1, 1, 1}) const {
        const int last = window.columns - 3;
        std::size_t next = 0;
        for (int y = 0; y <= last; ++y) {
            const int along_x = y == 0 ? seams[2] : (y == last ? seams[3] : 1);
            for (int x = 0; x <= last; ++x) {
                const int along_y = x == 0 ? seams[0] : (x == last ? seams[1] : 1);
                vertices[next++] = vertex(x - x % along_x + 1, y - y % along_y + 1);
            }
        }
    }

private:
    [[nodiscard]] const GroundSample& at(int column, int row) const {
        const int index = row * window.columns + column;
        return samples[static_cast<std::size_t>(index)];
    }

    [[nodiscard]] GroundVertex vertex(int column, int row) const {
        const GroundSample& sample = at(column, row);
        const Vec2 index(window.x + column * window.stride, window.y + row * window.stride);
        const Vec3 normal(at(column - 1, row).height - at(column + 1, row).height,
                          at(column, row - 1).height - at(column, row + 1).height,
                          2 * static_cast<double>(window.stride) * cell);
        const auto narrow = [](const Vec3& v) { return std::array{float(v.x), float(v.y), float(v.z)}; };
        return {.position = narrow(frame * Vec3((index + 0.5) * cell, sample.height)),
                .normal = narrow(frame.rotation * glm::normalize(normal)),
                .lift = sample.lift,
                .compaction = sample.compaction,
                .soil = static_cast<float>(sample.soil),
                .wetness = sample.wetness};
    }
};

}  // namespace sulco::detail
