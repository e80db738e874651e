#include "pictures/font.hpp"

#include <bit>
#include <cmath>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace cli {
namespace {

const unsigned char font_bytes[] = {
#include <font_list.inc>
};

/// A stray byte becomes the replacement character.
std::vector<int> code_points(std::string_view text) {
    std::vector<int> points;
    int awaited = 0;
    for (const unsigned char byte : text) {
        const int leading_ones = std::countl_one(byte);
        if (leading_ones == 1 && awaited-- > 0) {
            points.back() = points.back() << 6 | (byte & 0x3f);
        } else if (leading_ones == 1 || leading_ones > 4) {
            points.push_back(0xfffd);
        } else {
            points.push_back(byte & (0x7f >> leading_ones));
            awaited = leading_ones - 1;
        }
    }
    return points;
}

}  // namespace

TextLine typeset(std::string_view text, double size) {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, font_bytes, 0);
    const float scale = stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(size));

    TextLine line;
    int previous = 0;
    for (const int letter : code_points(text)) {
        line.width += scale * stbtt_GetCodepointKernAdvance(&font, previous, letter);
        const auto shift = static_cast<float>(line.width - std::floor(line.width));
        Glyph glyph;
        unsigned char* bitmap =
            stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, shift, 0, letter, &glyph.size.x,
                                             &glyph.size.y, &glyph.corner.x, &glyph.corner.y);
        if (bitmap != nullptr) {
            glyph.corner.x += static_cast<int>(std::floor(line.width));
            glyph.coverage.assign(bitmap, bitmap + glyph.size.x * glyph.size.y);
            line.glyphs.push_back(std::move(glyph));
            stbtt_FreeBitmap(bitmap, nullptr);
        }
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        line.width += scale * advance;
        previous = letter;
    }
    return line;
}

}  // namespace cli
