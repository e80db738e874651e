#pragma once
#include <string>
#include <variant>

#include "sulco/core/shapes.hpp"

namespace sulco {

/// A mesh that the renderer loads for itself.
struct MeshFile {
    std::string path{};  ///< Where the file is.
    Vec3 scale{1.0};     ///< From the file's units to metres, along each of its axes.
};

/// One piece of how something looks. It has no part in the physics.
struct Visual {
    /// A shape, which `tessellate` turns into triangles, or a file.
    std::variant<Shape, MeshFile> geometry{};
    Pose pose{};       ///< In the frame of what it belongs to.
    Vec3 colour{0.7};  ///< Red, green and blue, each 0 to 1, in sRGB.
};

}  // namespace sulco
