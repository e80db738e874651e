#pragma once
// Where the soils lie, from a picture in their colours.
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "sulco/core/bytes.hpp"
#include "sulco/terrain/definition.hpp"

namespace bridge {

struct SoilColour {
    sulco::SoilIndex soil;
    glm::ivec3 colour;  ///< Each 0 to 255.
};

/// A pixel of none of the colours has the terrain's own soil, unless it comes after or below one that has
/// one: an edge that was smoothed must not leave a line of a third soil.
/// @param pixels Red, green, blue and alpha, row after row.
inline sulco::SoilMap soil_map_of(const sulco::Bytes& pixels, int columns, sulco::Vec2 size,
                                  const std::vector<SoilColour>& key) {
    const auto soil_of = [&](std::size_t pixel) -> std::optional<sulco::SoilIndex> {
        constexpr int tolerance = 3, opaque = 128;
        const auto channel = [&](std::size_t i) { return std::to_integer<int>(pixels[4 * pixel + i]); };
        if (channel(3) < opaque) return std::nullopt;
        const glm::ivec3 found(channel(0), channel(1), channel(2));
        for (const auto& [soil, colour] : key) {
            if (glm::all(glm::lessThanEqual(glm::abs(found - colour), glm::ivec3(tolerance)))) return soil;
        }
        return std::nullopt;
    };
    const std::size_t width = static_cast<std::size_t>(columns), count = pixels.size() / 4;
    sulco::SoilMap map{columns, static_cast<int>(count / width), size, std::vector<sulco::SoilIndex>(count)};
    bool has_any = false;
    for (std::size_t pixel = 0; pixel < count; ++pixel) {
        auto soil = soil_of(pixel);
        if (!soil && pixel % width > 0) soil = soil_of(pixel - 1);
        if (!soil && pixel >= width) soil = soil_of(pixel - width);
        map.soils[pixel] = soil.value_or(0);
        has_any |= soil.has_value();
    }
    if (!has_any) throw std::invalid_argument("soil_image has no pixel in any of the soil_colors");
    return map;
}

}  // namespace bridge
