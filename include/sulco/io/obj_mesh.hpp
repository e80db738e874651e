#pragma once
/// @file
/// Meshes as Wavefront OBJ. Needs glm alone.

#include <span>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/io/mesh_limits.hpp"

namespace sulco {

/// All of a file's objects as one mesh. Materials, normals and texture coordinates are left out.
Result<Mesh> parse_obj_mesh(std::span<const std::byte> bytes, std::string_view name);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/obj_mesh.hpp"
#endif
