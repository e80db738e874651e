#pragma once
/// @file
/// Height maps in every format. Needs libpng, and for some formats GDAL or OpenEXR.

#include <filesystem>

#include "sulco/io/csv_map.hpp"
#include "sulco/io/esri_map.hpp"
#include "sulco/io/files.hpp"
#include "sulco/io/obj_writer.hpp"
#include "sulco/io/png_map.hpp"
#include "sulco/io/raw_map.hpp"
#include "sulco/io/tiff_map.hpp"

namespace sulco {

/// Tells PNG, TIFF, EXR and ESRI ASCII by their content, and other formats by the end of `name`, which is
/// also what messages call the file.
Result<HeightMap> parse_height_map(std::span<const std::byte> bytes, std::string_view name,
                                   const MapOptions& options = {});

/// Reads a height map, and the files that belong with it, such as a `.prj`. GDAL's formats are read only
/// under the window, so they may be of any size. GDAL sees the files of the same stem beside the map, and no
/// other file or server.
///
/// **Holes** are transparent pixels, NaN, masks and the file's no-data value. A customary mark such as -9999
/// or -32768 is a hole even if the file does not declare it, unless other heights come within 10% of it.
///
/// **Images.** A height is `pixel / white x full_scale`, with no gamma. A TIFF that has no place on a planet
/// needs `size`, and `full_scale` if it is unsigned. An EXR's channel Y, R or Z is read, unless its
/// compression is lossy, and needs `full_scale` if it runs from 0 to 1. A strip or tile may take 512 MiB, or
/// in EXR 128 MiB.
///
/// **Projections.** A map with a coordinate system gets its size on the ground of its own planet. Its scale
/// and offset are applied, and heights become metres from the band's unit, else the vertical datum's, else
/// the plan's. Over the window, a projection may:
/// - be true within 0.8%, as UTM is: the map keeps its samples and its spacing;
/// - have one scale, as Web Mercator has over a few kilometres: the samples get their spacing on the ground;
/// - shear or vary more: the map is resampled around its centre, with holes in the corners;
/// - reach further than 0.24 of the planet's radius from the centre: it is refused, so read a window.
Result<HeightMap> read_height_map(const std::filesystem::path& path, const MapOptions& options = {});

/// Writes a map whole or not at all, in the format that the path ends in:
/// - `.png`: 16-bit grey from the lowest height to the highest, with black, transparent holes. The text chunk
///   `sulco scale` has the size in x and y, the height of black and the full scale, so it reads back without
///   options;
/// - `.asc`: ESRI ASCII, with every digit;
/// - `.obj`: two triangles for each cell, z up, without those that touch a hole.
Result<> write_height_map(const std::filesystem::path& path, const HeightMap& map);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/height_maps.hpp"
#endif
