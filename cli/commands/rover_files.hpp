#pragma once
#include <filesystem>
#include <vector>

#include "sulco/io/urdf_options.hpp"

namespace cli {

/// What a rover is made of besides its URDF: included files, meshes, and the buffers of glTF meshes.
std::vector<std::filesystem::path> files_of(const sulco::UrdfRover& rover);

}  // namespace cli
