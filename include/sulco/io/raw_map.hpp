#pragma once
/// @file
/// Height maps as 16-bit RAW, as Unity and Unreal export them. Needs glm alone.

#include <span>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/io/map_options.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// The file is bare samples, so the options must give its size and full scale.
Result<HeightMap> parse_raw_map(std::span<const std::byte> bytes, std::string_view name,
                                const MapOptions& options);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/raw_map.hpp"
#endif
