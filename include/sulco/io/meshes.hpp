#pragma once
/// @file
/// Meshes in every format. Needs glm alone, and Assimp for COLLADA and glTF.

#include <filesystem>
#include <functional>

#include "sulco/io/files.hpp"
#include "sulco/io/obj_mesh.hpp"
#include "sulco/io/stl_mesh.hpp"

namespace sulco {

/// STL, OBJ, COLLADA or glTF, by the end of `name`, which is also what messages call the file.
/// @param load_buffer Gives the `.bin` files of a `.gltf`, by their paths from the folder of `name`.
Result<Mesh> parse_mesh(std::span<const std::byte> bytes, std::string_view name,
                        const std::function<Result<Bytes>(const std::filesystem::path&)>& load_buffer = {});

/// Reads a file as one mesh of triangles, without materials, normals or texture coordinates.
/// - STL, binary or ASCII, and OBJ keep the file's own units.
/// - COLLADA is in metres, where its nodes put it. Its up axis is ignored, as in RViz and Gazebo.
/// - glTF is where its nodes put it. Its buffers must lie in its own folder or below.
Result<Mesh> read_mesh(const std::filesystem::path& path);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/meshes.hpp"
#endif
