#pragma once
/// @file
/// Height maps as PNG. Needs libpng 1.6.

#include <span>
#include <string_view>

#include "sulco/core/bytes.hpp"
#include "sulco/core/result.hpp"
#include "sulco/io/map_options.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// A height is `pixel / white x full scale`. The options must give the size and the full scale, unless
/// `format_png_map` wrote the file.
Result<HeightMap> parse_png_map(std::span<const std::byte> bytes, std::string_view name,
                                const MapOptions& options = {});

/// 16-bit grey from the lowest height to the highest, with its scale in a text chunk.
Result<Bytes> format_png_map(const HeightMap& map);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/png_map.hpp"
#endif
