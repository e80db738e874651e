#pragma once
/// @file
/// What the readers of height maps can be told. Needs glm alone.

#include <optional>
#include <string>

#include "sulco/core/pose.hpp"

namespace sulco {

/// The most samples along one side of a map's file. `max_map_samples` limits what is kept of it.
inline constexpr int max_map_side = 1'000'000;

/// A rectangle of a file's samples, counted from its first row and column.
struct MapWindow {
    int column = 0;   ///< The first that is kept, from 0.
    int row = 0;      ///< The first that is kept, from 0.
    int columns = 0;  ///< How many are kept across.
    int rows = 0;     ///< How many are kept down.
};

/// Of the 16-bit samples of a RAW file.
enum class ByteOrder {
    little,  ///< Low byte first. Unity calls it Windows.
    big,     ///< High byte first. Unity calls it Mac.
};

/// How a colour holds a height. The channels R, G and B run from 0 to 255.
enum class ColourPacking {
    brightness,   ///< Its Rec. 709 brightness, as a share of the full scale.
    terrain_rgb,  ///< Mapbox's: (65536 R + 256 G + B) / 10 - 10000 [m].
    terrarium,    ///< Mapzen's: 256 R + G + B / 256 - 32768 [m].
};

/// What a file does not say for itself. Whatever is given overrules the file.
struct MapOptions {
    std::optional<Vec2> size{};                ///< Of the whole file, from its first sample to its last [m].
    std::optional<double> full_scale{};        ///< The height of an image's largest pixel value, white [m].
    std::optional<MapWindow> window{};         ///< The part to keep. Its centre becomes the origin.
    std::optional<double> no_data{};           ///< The stored value that marks a hole.
    ByteOrder byte_order = ByteOrder::little;  ///< Of a RAW file.
    int raw_columns = 0;                       ///< Of RAW. 0 means that it is square.
    std::optional<ColourPacking> packing{};    ///< An image in more than one hue is refused without it.
    bool south_first = false;                  ///< The first row is the southern one, as in Unity's RAW.
    /// Of an ESRI grid: what its `.prj` holds. `read_height_map` looks for it.
    std::string coordinate_system{};
};

}  // namespace sulco
