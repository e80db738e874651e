#pragma once
/// @file
/// What the URDF reader can be told, and what it hands back. Needs glm alone.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sulco/core/bytes.hpp"
#include "sulco/core/result.hpp"
#include "sulco/rover/description.hpp"

namespace sulco {

inline constexpr std::size_t max_urdf_bytes = std::size_t{16} << 20;  ///< The largest URDF file: 16 MiB.
/// The most links, before fixed ones are merged, and the most joints.
inline constexpr std::size_t max_urdf_links = 4'096;
/// The most triangles in all collision shapes together. A primitive counts as 1,000.
inline constexpr std::size_t max_urdf_triangles = 10'000'000;
inline constexpr int max_xml_depth = 64;        ///< The most levels of nested elements.
inline constexpr int max_xml_attributes = 256;  ///< The most attributes of one element.

/// Overrules what the reader finds for itself.
struct UrdfOptions {
    /// The names of the wheels' joints, which may be fixed ones.
    std::optional<std::vector<std::string>> wheels{};
    std::optional<std::vector<std::string>> steering{};  ///< The names of the joints that steer them.
    bool couple_rockers = true;   ///< Whether two free rockers get the differential that the file lacks.
    Vec3 forward{1.0, 0.0, 0.0};  ///< In the root link's frame.
    Vec3 up{0.0, 0.0, 1.0};       ///< In the root link's frame.

    /// From a mesh's `filename`, as written, to its path. Where it gives none, the usual places are searched.
    std::function<std::optional<std::filesystem::path>(const std::string& filename)> resolver{};

    /// Gives a mesh's bytes in place of the disk, which is then not touched. The path is the resolver's, or
    /// else the `filename` as written.
    std::function<Result<Bytes>(const std::filesystem::path&)> loader{};

    /// Of the whole rover [kg]. The file's masses are scaled to it. If it has none, the wheels get a tenth,
    /// the other moving bodies a tenth, and the chassis the rest.
    std::optional<double> mass{};
    std::string xacro = "xacro";                 ///< The program that expands a `.xacro` file.
    std::vector<std::string> xacro_arguments{};  ///< Each as `name:=value`.
};

/// A rover as read, and what its user should be told.
struct UrdfRover {
    RoverDef rover{};                     ///< Ready for any host, and free to edit.
    double cell = 0.02;                   ///< A terrain cell that suits its wheels [m].
    std::vector<std::string> findings{};  ///< Wheels, steering, differential and held joints, a line each.
    std::vector<std::string> warnings{};  ///< What was amiss, and what was done about it.
    std::vector<std::filesystem::path> meshes{};  ///< The files that it names, and that were found.
    /// The other files that went into it: those that it includes, and any that its macros read.
    std::vector<std::filesystem::path> includes{};
};

}  // namespace sulco
