#pragma once
// Height maps in the formats that GDAL reads.
#include <array>
#include <cmath>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sulco/io/detail/map/coordinate_system.hpp"
#include "sulco/io/detail/map/gdal_folder.hpp"
#include "sulco/io/numbers.hpp"

namespace sulco::detail {

#ifdef SULCO_GDAL

/// The largest strip or tile, which is decoded whole.
inline constexpr double max_raster_block_bytes = 512 << 20;

/// The bands of an open dataset.
class GdalRaster {
public:
    static Result<GdalRaster> make(GDALDatasetH dataset, std::string_view name) {
        GdalRaster raster;
        for (int i = 1; i <= SULCO_GDAL(GDALGetRasterCount)(dataset); ++i) {
            GDALRasterBandH band = SULCO_GDAL(GDALGetRasterBand)(dataset, i);
            if (SULCO_GDAL(GDALGetRasterColorInterpretation)(band) == GCI_AlphaBand) {
                raster.mask_ = band;
            } else {
                raster.bands_.push_back(band);
            }
        }
        const std::size_t bands = raster.bands_.size();
        if (bands != 1 &&
            (bands != 3 || SULCO_GDAL(GDALGetRasterColorInterpretation)(raster.bands_[0]) != GCI_RedBand))
            return error_in(name, "has " + std::to_string(bands) + " bands, but a height map must have one");
        GDALRasterBandH band = raster.bands_[0];
        raster.type_ = SULCO_GDAL(GDALGetRasterDataType)(band);
        if (SULCO_GDAL(GDALDataTypeIsComplex)(raster.type_))
            return error_in(name, "holds complex numbers, not heights");
        int width = 0, height = 0;
        SULCO_GDAL(GDALGetBlockSize)(band, &width, &height);
        if (double(width) * height * double(bands) * SULCO_GDAL(GDALGetDataTypeSizeBytes)(raster.type_) >
            max_raster_block_bytes)
            return error_in(name, "has a strip or tile past the limit of 512 MiB");
        // Asked for a mask, GDAL first opens whatever file or URL this item names.
        const bool names_overviews = SULCO_GDAL(GDALGetMetadataItem)(dataset, "OVERVIEW_FILE", "OVERVIEWS");
        if (!raster.mask_ && !names_overviews && SULCO_GDAL(GDALGetMaskFlags)(band) == GMF_PER_DATASET)
            raster.mask_ = SULCO_GDAL(GDALGetMaskBand)(band);
        return raster;
    }

    /// Unsigned samples with no scale and no place on a planet are a picture's. So are colours.
    [[nodiscard]] MapLayout layout(bool placed, double height_unit) const {
        GDALRasterBandH band = bands_[0];
        const double scale = SULCO_GDAL(GDALGetRasterScale)(band, nullptr);
        MapLayout layout{.columns = SULCO_GDAL(GDALGetRasterBandXSize)(band),
                         .rows = SULCO_GDAL(GDALGetRasterBandYSize)(band),
                         .offset = SULCO_GDAL(GDALGetRasterOffset)(band, nullptr) * height_unit,
                         .has_colour = bands_.size() == 3,
                         .holds_floats = type_ == GDT_Float32};
        const bool is_unsigned = !SULCO_GDAL(GDALDataTypeIsSigned)(type_) && !has_signed_bytes();
        if (is_unsigned) {
            const double bits =
                parse_number(structure("NBITS")).value_or(SULCO_GDAL(GDALGetDataTypeSizeBits)(type_));
            layout.white = std::exp2(bits) - 1;
        } else if (!placed && SULCO_GDAL(GDALDataTypeIsFloating)(type_)) {
            layout.white = 1;
        }
        layout.is_picture = bands_.size() == 3 || (is_unsigned && !placed && scale == 1);
        if (!layout.is_picture) layout.scale = scale * height_unit;
        int has_no_data = 0;
        const double no_data = SULCO_GDAL(GDALGetRasterNoDataValue)(band, &has_no_data);
        if (has_no_data) layout.no_data = no_data;
        return layout;
    }

    /// Empty where the file names none.
    [[nodiscard]] std::string_view unit_name() const {
        return trimmed(SULCO_GDAL(GDALGetRasterUnitType)(bands_[0]));
    }

    /// Decodes only the blocks under the window.
    [[nodiscard]] bool read(MapBuilder& map) const {
        const MapWindow window = map.window();
        const auto columns = static_cast<std::size_t>(window.columns);
        const bool wraps = has_signed_bytes();
        std::vector<double> line(bands_.size() * columns), valid(columns, 1.0);
        for (int row = window.row; row < window.row + window.rows; ++row) {
            const auto read_line = [&](GDALRasterBandH band, double* into) {
                return SULCO_GDAL(GDALRasterIO)(band, GF_Read, window.column, row, window.columns, 1, into,
                                                window.columns, 1, GDT_Float64, 0, 0) == CE_None;
            };
            for (std::size_t i = 0; i < bands_.size(); ++i)
                if (!read_line(bands_[i], &line[i * columns])) return false;
            if (mask_ && !read_line(mask_, valid.data())) return false;
            for (std::size_t i = 0; i < columns; ++i) {
                if (valid[i] == 0) continue;
                const auto column = window.column + std::int64_t(i);
                if (bands_.size() == 3) {
                    map.set_colour(column, row, {line[i], line[columns + i], line[2 * columns + i]});
                } else {
                    map.set(column, row, wraps && line[i] > 127 ? line[i] - 256 : line[i]);
                }
            }
        }
        return true;
    }

private:
    [[nodiscard]] std::string_view structure(const char* key) const {
        const char* value = SULCO_GDAL(GDALGetMetadataItem)(bands_[0], key, "IMAGE_STRUCTURE");
        return value ? value : "";
    }

    /// GDAL before 3.7 hands these over as unsigned.
    [[nodiscard]] bool has_signed_bytes() const { return structure("PIXELTYPE") == "SIGNEDBYTE"; }

    std::vector<GDALRasterBandH> bands_;
    GDALRasterBandH mask_ = nullptr;  ///< Is 0 at holes.
    GDALDataType type_ = GDT_Unknown;
};

[[nodiscard]] inline std::optional<CoordinateSystem> coordinate_system_of(GDALDatasetH dataset) {
    OGRSpatialReferenceH system = SULCO_GDAL(GDALGetSpatialRef)(dataset);
    return system ? std::optional(CoordinateSystem(system)) : std::nullopt;
}

/// GDAL gives the outer corner of the first sample's cell.
[[nodiscard]] inline std::optional<GridPlacement> placement_of(GDALDatasetH dataset) {
    std::array<double, 6> t{};
    if (SULCO_GDAL(GDALGetGeoTransform)(dataset, t.data()) != CE_None) return std::nullopt;
    GridPlacement grid{{t[0], t[3]}, {t[1], t[4]}, {t[2], t[5]}};
    grid.first = grid.at(Vec2(0.5));
    return grid;
}

inline Result<HeightMap> read_gdal_folder(const GdalFolder& folder, std::string_view name,
                                          const MapOptions& options) {
    const GdalScope scope;
    const std::string source = folder.source();
    const auto broken = [&] {
        std::string cause = GdalScope::latest_error();
        replace_all(cause, GdalFolder::prefix(), "");
        if (extension_of(name) == "hgt") cause += " An SRTM tile must keep its name, such as N10E010.hgt.";
        return error_in(name, "is not a valid height map, or is cut short: " + cause);
    };
    const GdalHandle dataset(SULCO_GDAL(GDALOpenEx)(source.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR,
                                                    gdal_drivers.data(), nullptr, nullptr),
                             [](void* handle) {
                                 SULCO_GDAL(GDALClose)
                                 (handle);
                             });
    if (!dataset) return broken();
    const auto system = coordinate_system_of(dataset.get());
    auto grid = placement_of(dataset.get());
    const auto raster = GdalRaster::make(dataset.get(), name);
    if (!raster) return raster.error();
    std::optional<double> unit = system ? system->height_unit() : 1.0;
    if (!is_one_of(raster->unit_name(), {"", "unknown", "none", "n/a"}))
        unit = length_unit_named(raster->unit_name());
    if (!unit)
        return error_in(name, "holds values in " + in_quotes(raster->unit_name()) +
                                  ", which is not a known unit of length");

    MapLayout layout = raster->layout(grid.has_value(), *unit);
    if (grid) layout.spacing = grid->spacing();
    auto builder = MapBuilder::make(layout, options, name);
    if (!builder) return builder.error();
    if (!raster->read(*builder)) return broken();
    auto map = builder->finish();
    if (!map || !grid) return map;
    if (options.size || !system) {
        if (grid->is_mirrored()) reverse_rows(*map);
        if (options.size) return map;
        return refuse_degrees(*std::move(map), name);
    }
    grid->first = grid->at(Vec2(builder->window().column, builder->window().row));
    map = system->put_on_ground(*std::move(map), *grid);
    if (!map) return error_in(name, map.error().message);
    return map;
}

#endif

inline Result<HeightMap> read_gdal_map(const std::filesystem::path& path,
                                       [[maybe_unused]] const MapOptions& options) {
    std::error_code fault;
    [[maybe_unused]] const auto size = std::filesystem::file_size(path, fault);
    if (fault) return error_in(name_of(path), "cannot be read: " + fault.message());
#ifdef SULCO_GDAL
    if (gdal_library()) return read_gdal_folder(GdalFolder(path), name_of(path), options);
#endif
    return needs_library(name_of(path), "GDAL");
}

inline Result<HeightMap> parse_gdal_map([[maybe_unused]] std::span<const std::byte> bytes,
                                        std::string_view name, [[maybe_unused]] const MapOptions& options) {
#ifdef SULCO_GDAL
    if (bytes.empty()) return error_in(name, "is empty");
    if (gdal_library()) return read_gdal_folder(GdalFolder(bytes, name), name, options);
#endif
    return needs_library(name, "GDAL");
}

}  // namespace sulco::detail
