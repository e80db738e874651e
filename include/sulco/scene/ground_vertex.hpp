#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sulco {

/// Floats alone and without padding, so that an array of them is a vertex buffer as it stands.
struct GroundVertex {
    std::array<float, 3> position{};  ///< In the world, less the origin that was asked for [m].
    std::array<float, 3> normal{};    ///< In the world.
    float lift = 0;                   ///< Above the base surface [m]: negative in a rut.
    float compaction = 0;             ///< The plastic sinkage that the soil remembers [m].
    float soil = 0;                   ///< Its `SoilIndex`.
    float wetness = 0;                ///< From 0 to 1.

    /// Exact, with no tolerance.
    friend bool operator==(const GroundVertex&, const GroundVertex&) = default;
};

/// Of a triangle, seen from above in right-handed axes.
enum class Winding {
    counter_clockwise,  ///< OpenGL's front face.
    clockwise,          ///< Direct3D's front face.
};

/// A mesh of `Quads` by `Quads` squares, whose vertices run row after row.
template <int Quads>
struct SquareMesh {
    static constexpr int quads = Quads;  ///< Along each side.
    /// The length of its vertex buffer.
    static constexpr std::size_t vertex_count = std::size_t{Quads + 1} * (Quads + 1);
    /// The length of its index buffer: three for each triangle.
    static constexpr std::size_t index_count = std::size_t{6} * Quads * Quads;

    using Vertices = std::span<GroundVertex, vertex_count>;  ///< Your memory for one mesh.

    /// The same for every mesh of its size, so one index buffer serves them all.
    [[nodiscard]] static constexpr std::array<std::uint16_t, index_count> indices(
        Winding winding = Winding::counter_clockwise) {
        constexpr int right = 1, up = Quads + 1;
        const auto corners = winding == Winding::counter_clockwise
                                 ? std::array{0, right, right + up, 0, right + up, up}
                                 : std::array{0, right + up, right, 0, up, right + up};
        std::array<std::uint16_t, index_count> all{};
        std::size_t next = 0;
        for (int quad = 0; quad < Quads * Quads; ++quad) {
            for (const int corner : corners)
                all[next++] = static_cast<std::uint16_t>(quad / Quads * up + quad % Quads + corner);
        }
        return all;
    }
};

}  // namespace sulco
