#pragma once
/// @file
/// Height maps as TIFF and GeoTIFF. Needs GDAL.

#include <filesystem>
#include <span>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/io/map_options.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// Takes the size on the ground, the unit and scale of heights and the no-data value from the file's tags.
Result<HeightMap> parse_tiff_map(std::span<const std::byte> bytes, std::string_view name,
                                 const MapOptions& options = {});

/// Reads only what lies under the window, so the file may be of any size.
Result<HeightMap> read_tiff_map(const std::filesystem::path& path, const MapOptions& options = {});

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/tiff_map.hpp"
#endif
