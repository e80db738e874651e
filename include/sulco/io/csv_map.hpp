#pragma once
/// @file
/// Height maps as a spreadsheet's grid of heights in metres. Needs glm alone.

#include <span>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/io/map_options.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// A row of the file is a row of the map, and an empty cell is a hole. The options must give its size. It may
/// have a title, and the header and row numbers that pandas or R write. A list of x, y, z points is refused.
Result<HeightMap> parse_csv_map(std::span<const std::byte> bytes, std::string_view name,
                                const MapOptions& options);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/csv_map.hpp"
#endif
