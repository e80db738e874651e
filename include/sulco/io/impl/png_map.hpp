#pragma once
#include "sulco/core/detail/linkage.hpp"
#include "sulco/io/detail/map/png_codec.hpp"
#include "sulco/io/png_map.hpp"

namespace sulco {

SULCO_FUNCTION Result<HeightMap> parse_png_map(std::span<const std::byte> bytes, std::string_view name,
                                               const MapOptions& options) {
    detail::PngCodec codec(bytes);
    const auto broken = [&] { return detail::error_in(name, "is not a valid PNG: " + codec.fault()); };
    if (!codec.attempt([&] { png_read_info(codec.png, codec.info); })) return broken();
    const detail::MapLayout layout = detail::png_layout(codec);
    auto map = detail::MapBuilder::make(layout, options, name);
    if (!map) return map.error();
    std::vector<png_byte> line(static_cast<std::size_t>(layout.columns) * 8);  // RGBA of 16 bits at most
    if (!codec.attempt([&] { detail::read_png_pixels(codec, layout, line.data(), *map); })) return broken();
    return map->finish();
}

SULCO_FUNCTION Result<Bytes> format_png_map(const HeightMap& map) {
    const auto range = detail::height_range(map);
    if (!range) return range.error();
    const detail::PngLevels levels(*range);
    std::string key(detail::png_scale_key);
    std::string scale = format_number(map.size.x) + ' ' + format_number(map.size.y) + ' ' + levels.text();
    png_text chunk{};
    chunk.compression = PNG_TEXT_COMPRESSION_NONE;
    chunk.key = key.data();
    chunk.text = scale.data();
    const png_color_16 black{};

    Bytes bytes;
    std::vector<png_byte> line(static_cast<std::size_t>(map.columns) * 2);
    detail::PngCodec codec(&bytes);
    const bool written = codec.attempt([&] {
        png_set_IHDR(codec.png, codec.info, png_uint_32(map.columns), png_uint_32(map.rows), 16,
                     PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        png_set_text(codec.png, codec.info, &chunk, 1);
        if (range->has_holes) png_set_tRNS(codec.png, codec.info, nullptr, 0, &black);
        png_write_info(codec.png, codec.info);
        for (const double* height = map.heights.data(); height != map.heights.data() + map.heights.size();) {
            for (std::size_t i = 0; i < line.size(); i += 2)
                png_save_uint_16(&line[i], unsigned(levels.level(*height++)));
            png_write_row(codec.png, line.data());
        }
        png_write_end(codec.png, nullptr);
    });
    if (!written) return Error{"the map cannot be written as PNG: " + codec.fault()};
    return bytes;
}

}  // namespace sulco
