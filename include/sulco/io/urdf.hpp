#pragma once
/// @file
/// Rovers from URDF. Needs tinyxml2.

#include <filesystem>
#include <span>
#include <string_view>

#include "sulco/io/files.hpp"
#include "sulco/io/urdf_options.hpp"
#include "sulco/rover/layout.hpp"

namespace sulco {

/// `name` is what messages call the file. Meshes are looked for from its folder, unless the options say how.
Result<UrdfRover> parse_urdf(std::span<const std::byte> bytes, std::string_view name,
                             const UrdfOptions& options = {});

/// Reads a rover from a URDF or xacro file. Links on fixed joints are merged, under the name of the topmost.
///
/// **What it finds**, unless the options say otherwise:
/// - Forward and up are the root link's x and z. A rover whose body would lie under its wheels is turned
///   over.
/// - A wheel's joint can go right round, on an axle within 30° of y. Its collision shapes, or else its
///   visuals, are round about that axle. It carries no other wheel, and is not raised clear of the ground.
/// - A steering joint is the nearest upright one that carries one wheel alone. If the wheel trails it by more
///   than a quarter of its radius it is a caster, and has no motors.
/// - A rocker or bogie has wheels on both sides of its pivot, and no motor. If the chassis rests on just two
///   rockers on one axis that no `mimic` ties, a differential is added.
/// - A spring comes from `springStiffness` and `springReference` in a joint's `gazebo` block.
/// - `mimic` becomes a coupling, except on steering, where each wheel follows its own path.
/// - A position motor holds any other joint at 0, such as a mast's.
///
/// **Motors** take `effort` and `velocity` from `limit`. Without an effort, a wheel can pull twice its share
/// of the rover's weight on Earth. An `origin` may have `rpy` or `quat_xyzw`.
///
/// **Meshes** may be named by a relative path, `file://` or `package://`. A package is looked for in each
/// folder above the file, then in `AMENT_PREFIX_PATH` and `ROS_PACKAGE_PATH`. A collision mesh of more than
/// 500 triangles is simplified to the cell, and a part finer than the cell meets the soil as one cell thick.
///
/// **Mended, with a warning:** a moving body without mass gets a thousandth of the rover's, an impossible
/// inertia becomes a ball's, a missing visual mesh is replaced by the collision shapes, and a missing
/// collision mesh is left out. **Refused, with the line:** broken XML, a cycle, an unknown parent, two roots,
/// a name used twice, a negative mass, a `planar` joint, no wheels, no mass, and lengths in millimetres or
/// centimetres.
///
/// **Macros** are expanded by the `xacro` program, on Linux and macOS, within 10 s and 900 MiB. Without it, a
/// file whose macros matter is refused.
Result<UrdfRover> read_urdf(const std::filesystem::path& path, const UrdfOptions& options = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/urdf.hpp"
#endif
