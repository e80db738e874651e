#pragma once
/// @file
/// Meshes as STL, binary or ASCII. Needs glm alone.

#include <span>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/io/mesh_limits.hpp"

namespace sulco {

/// STL has no unit: the numbers are taken as they stand.
Result<Mesh> parse_stl_mesh(std::span<const std::byte> bytes, std::string_view name);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/stl_mesh.hpp"
#endif
