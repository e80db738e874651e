#pragma once
/// @file
/// What a mesh's file may hold.

#include <cstddef>

namespace sulco {

/// The most triangles in a mesh's file. It may have three times as many vertices.
inline constexpr std::size_t max_file_triangles = 2'000'000;

/// The largest COLLADA or glTF file or buffer: 128 MiB. It may have 100,000 nodes in 256 levels, and
/// 5,000,000 tags.
inline constexpr std::size_t max_scene_bytes = std::size_t{128} << 20;

/// The most corners of one face, since cutting it into triangles takes time in their square.
inline constexpr std::size_t max_face_corners = 1'024;

}  // namespace sulco
