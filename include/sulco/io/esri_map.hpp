#pragma once
/// @file
/// Height maps as ESRI ASCII grids. Needs glm alone, and GDAL for one that has a coordinate system.

#include <span>
#include <string>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/io/map_options.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// Reads a grid that is placed by corner or centre, with `cellsize` or `dx` and `dy`. Its holes are
/// `NODATA_value`, or else -9999, and `nan`. Without a coordinate system it is in metres, and one that seems
/// to be in degrees is refused until its size is given.
Result<HeightMap> parse_esri_map(std::span<const std::byte> bytes, std::string_view name,
                                 const MapOptions& options = {});

/// Heights keep every digit. Cells that are not square are written as `dx` and `dy`, which GDAL reads.
Result<std::string> format_esri_map(const HeightMap& map);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/esri_map.hpp"
#endif
