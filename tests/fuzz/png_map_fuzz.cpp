#include "sulco/io/png_map.hpp"

#include <png.h>
#include <zlib.h>

#include "fuzz.hpp"

/// Without this, libpng would refuse nearly every mutation at its first chunk.
static sulco::Bytes with_true_checksums(std::span<const std::byte> input) {
    sulco::Bytes file(input.begin(), input.end());
    auto* bytes = reinterpret_cast<png_byte*>(file.data());
    for (std::size_t chunk = 8; chunk + 12 <= file.size();) {
        const png_uint_32 length = png_get_uint_32(bytes + chunk);
        if (length > file.size() - chunk - 12) break;
        png_save_uint_32(bytes + chunk + 8 + length,
                         static_cast<png_uint_32>(crc32(0, bytes + chunk + 4, length + 4)));
        chunk += length + 12;
    }
    return file;
}

void fuzz(std::span<const std::byte> input) {
    const sulco::Bytes file = with_true_checksums(input);
    sulco::MapOptions options = options_for(input);
    if (options.size) options.full_scale = 2;
    if ((input.size() & 8) != 0) options.packing = static_cast<sulco::ColourPacking>(input.size() % 3);
    const auto map = sulco::parse_png_map(file, "input", options);
    expect_sound(map);
    if (map) expect(static_cast<bool>(sulco::format_png_map(*map)), "what is read can be written");
}
