#include <numbers>

#include "approx.hpp"
#include "geotiff.hpp"

#ifdef SULCO_GDAL
namespace sulco::test {
namespace {

constexpr double survey_foot = 1200.0 / 3937;

TEST_CASE("a GeoTIFF gives its spacing and heights, whole or in a window") {
    const std::vector<const char*> layouts[]{
        {"COMPRESS=LZW"},
        {"TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16", "COMPRESS=DEFLATE"},
        {"ENDIANNESS=BIG"},
        {"BIGTIFF=YES"}};
    for (const GDALDataType type : {GDT_Float32, GDT_Float64, GDT_Int16, GDT_UInt32}) {
        for (const auto& layout : layouts) {
            for (const MapWindow window : {MapWindow{0, 0, 40, 20}, MapWindow{13, 7, 22, 12}}) {
                const HeightMap map = accepted(map_of({.type = type, .options = layout}, {.window = window}));
                CHECK(map.size == Vec2(5 * (window.columns - 1), 2 * (window.rows - 1)));
                for (int i = 0; i < window.columns * window.rows; ++i)
                    REQUIRE(map.heights[i] ==
                            window.column + i % window.columns + 100 * (window.row + i / window.columns));
            }
        }
    }
    CHECK(accepted(map_of({.place = {500000, 5, 0, 5000000, 0, 2}})).heights[0] ==
          1900);                                                                // from south to north
    CHECK(accepted(map_of({.options = {"NBITS=16"}})).heights.back() == 1939);  // half floats
}

TEST_CASE("a GeoTIFF's no-data value, scale and offset are applied, under a vertical datum too") {
    for (const char* system : {"EPSG:32632", "EPSG:32632+5773"}) {
        const HeightMap map =
            accepted(map_of({.system = system, .type = GDT_Int16, .describe = [](auto, GDALRasterBandH band) {
                                 SULCO_GDAL(GDALSetRasterNoDataValue)(band, 1);
                                 SULCO_GDAL(GDALSetRasterScale)(band, 0.01);
                                 SULCO_GDAL(GDALSetRasterOffset)(band, 100);
                             }}));
        CHECK_FALSE(detail::is_finite(map.heights[1]));
        CHECK(map.heights[400] == doctest::Approx(110));  // stored as 1,000
    }
}

TEST_CASE("feet become metres, whether a code, a vertical datum or the band names them") {
    const std::array<double, 6> in_colorado{3000000, 5, 0, 1700000, 0, -2};
    const HeightMap by_code = accepted(map_of({"EPSG:2232", in_colorado}));
    CHECK(by_code.size.x == doctest::Approx(39 * 5 * survey_foot));
    CHECK(by_code.heights[10] == doctest::Approx(10 * survey_foot));
    CHECK(accepted(map_of({"EPSG:2232+5703", in_colorado})).heights[10] == 10);
    for (const char* version : {"GEOTIFF_VERSION=1.0", "GEOTIFF_VERSION=1.1"})
        CHECK(accepted(map_of({.system = "EPSG:26913+6360", .options = {version}})).heights[10] ==
              doctest::Approx(10 * survey_foot));

    const auto in_unit = [](const char* unit) {
        return map_of({.describe = [=](auto, GDALRasterBandH band) {
            SULCO_GDAL(GDALSetRasterUnitType)(band, unit);
        }});
    };
    for (const auto& [unit, metres] :
         {std::pair("ft", 0.3048), {"US survey foot", survey_foot}, {"Centimetres", 0.01}, {"metre", 1.0}})
        CHECK(accepted(in_unit(unit)).heights[10] == doctest::Approx(10 * metres));
    check_refused(in_unit("degC"), "not a known unit of length");
}

struct Projected {
    const char* system;
    Vec2 centre;     ///< Longitude and latitude [°].
    double spacing;  ///< In the system's unit.
    double height_unit = 1;
};

/// A cone of slope 0.1 about the map's centre, by chords through the planet's ellipsoid.
GeoTiff cone_in(const Projected& map) {
    const detail::GdalHandle system = coordinate_system(map.system);
    const detail::GdalHandle globe(SULCO_GDAL(OSRCloneGeogCS)(system.get()), SULCO_GDAL(OSRRelease));
    SULCO_GDAL(OSRSetAxisMappingStrategy)(globe.get(), OAMS_TRADITIONAL_GIS_ORDER);
    const auto transformation = [](const auto& from, const auto& to) {
        const std::shared_ptr<void> by(SULCO_GDAL(OCTNewCoordinateTransformation)(from.get(), to.get()),
                                       SULCO_GDAL(OCTDestroyCoordinateTransformation));
        return [by](Vec2 point) {
            REQUIRE(SULCO_GDAL(OCTTransform)(by.get(), 1, &point.x, &point.y, nullptr));
            return point;
        };
    };
    const double a = SULCO_GDAL(OSRGetSemiMajor)(globe.get(), nullptr),
                 b = SULCO_GDAL(OSRGetSemiMinor)(globe.get(), nullptr);
    const auto in_space = [a, b](Vec2 angles) {
        const double longitude = degrees(angles.x), reduced = std::atan(b / a * std::tan(degrees(angles.y)));
        return Vec3(a * std::cos(reduced) * Vec2(std::cos(longitude), std::sin(longitude)),
                    b * std::sin(reduced));
    };
    const Vec2 centre = transformation(globe, system)(map.centre);
    const double step = map.spacing;
    return {.system = map.system,
            .place = {centre.x - 20.5 * step, step, 0, centre.y + 20.5 * step, 0, -step},
            .type = GDT_Float64,
            .columns = 41,
            .rows = 41,
            .sample = [=, to_globe = transformation(system, globe)](int column, int row) {
                const Vec2 angles = to_globe(centre + Vec2(column - 20, 20 - row) * step);
                return 0.1 * glm::distance(in_space(angles), in_space(map.centre)) / map.height_unit;
            }};
}

TEST_CASE("in any projection, on any planet, distances are within 1% of those on the ground") {
    const Projected maps[]{
        {"EPSG:3857", {10, 60}, 10},
        {"EPSG:32632", {11, 45}, 10},
        {"EPSG:4326", {-150, 68}, 1.0 / 3600},
        {"EPSG:2232", {-105, 39}, 30, survey_foot},
        {"EPSG:3031", {40, -60}, 10},
        {"EPSG:5070", {-122, 48}, 10},
        {"EPSG:3035", {-20, 64}, 10},
        {"+proj=eqc +lat_ts=0 +R=3396190", {77, 50}, 10},
        {"+proj=sinu +R=3396190", {77, 40}, 10},
        {"+proj=merc +a=3396190 +b=3376200 +units=ft", {137, -45}, 30, 0.3048},
        {"+proj=longlat +a=3396190 +b=3376200", {137, -5}, 0.001},
        {"+proj=stere +lat_0=-90 +R=1737400", {30, -70}, 5},
    };
    for (const Projected& projected : maps) {
        INFO(std::string(projected.system));
        const HeightMap map = accepted(map_of(cone_in(projected)));
        int checked = 0;
        double worst = 0;
        for (int i = 0; i < map.columns * map.rows; ++i) {
            const Vec2 share =
                Vec2(glm::ivec2(i % map.columns, i / map.columns)) / Vec2(map.columns - 1, map.rows - 1) -
                0.5;
            if (!detail::is_finite(map.heights[i]) || glm::length(share) < 0.2)
                continue;  // the tip is rounded off
            worst = std::max(worst, std::abs(0.1 * glm::length(share * map.size) / map.heights[i] - 1));
            ++checked;
        }
        CHECK(checked > 1000);
        CHECK(worst < 0.01);
    }
    check_refused(map_of({"EPSG:4326", {-100, 5, 0, 50, 0, -5}}), "spans too much of its planet");
    check_refused(map_of({"EPSG:3857", {1e30, 5, 0, 0, 0, -5}}), "cannot be measured");
}

TEST_CASE("ramps in Web Mercator, in feet and with an alpha band have their size on the ground") {
    const auto rise_of = [](const HeightMap& map) { return map.heights[20] - map.heights[0]; };
    const HeightMap mercator = accepted(read_height_map(sample_file("ramp_web_mercator.tif")));
    CHECK(mercator.size.x == within(0.005, 100));
    CHECK(rise_of(mercator) == doctest::Approx(20));
    const HeightMap feet = accepted(read_height_map(sample_file("ramp_feet.asc")));
    CHECK(feet.size.x == within(1e-4, 60.96));
    CHECK(rise_of(feet) == within(1e-4, 6.096));
    const HeightMap alpha = accepted(read_height_map(sample_file("ramp_alpha.tif")));
    CHECK(alpha.size.x == doctest::Approx(200));
    CHECK(rise_of(alpha) == doctest::Approx(20));
}

TEST_CASE("a .prj that is empty or unknown is refused, since the units would be a guess") {
    const ScratchFolder folder;
    std::filesystem::copy_file(sample_file("ramp_feet.asc"), folder / "m.asc");
    for (const char* text : {"", "PROJCS[cut short"}) {
        REQUIRE(write_file(folder / "m.prj", text));
        check_refused(read_height_map(folder / "m.asc"), ".prj");
    }
}

TEST_CASE("a map that its projection shears to a sliver is refused, not left without heights") {
    const MapOptions sinusoidal{
        .coordinate_system =
            R"(PROJCS["s",GEOGCS["g",DATUM["d",SPHEROID["m",3396190,0]],PRIMEM["p",0],)"
            R"(UNIT["Degree",0.0174532925199433]],PROJECTION["Sinusoidal"],UNIT["Meter",1]])"};
    const std::string grid =
        "ncols 3\nnrows 3\nxllcorner 5000000\nyllcorner 3999790\ncellsize 10\n1 2 3\n4 5 6\n7 8 9\n";
    check_refused(parse_esri_map(bytes_of(grid), "m", sinusoidal), "too few heights");
}

TEST_CASE("an SRTM tile is placed by its name, and its voids are holes") {
    std::string tile = "\x80";
    tile += '\0';
    for (int i = 1; i < 1201 * 1201; ++i) tile += "\x01\xf4";
    const HeightMap map = accepted(parse_height_map(bytes_of(tile), "N10E010.hgt"));
    CHECK(map.heights[map.heights.size() / 2] == 500);
    CHECK_FALSE(detail::is_finite(map.heights[0]));
    CHECK(map.size.x == within(0.005, 111'320 * std::cos(degrees(10.5))));
    CHECK(map.size.y == within(0.005, 110'610));
    check_refused(parse_height_map(bytes_of(tile), "tile.hgt"), "must keep its name");
}

TEST_CASE("a mask makes holes, and so does a customary mark that the file does not declare") {
    const HeightMap marked = accepted(
        map_of({.type = GDT_Int16, .sample = [](int column, int) { return column == 3 ? -32768 : 300; }}));
    CHECK_FALSE(detail::is_finite(marked.heights[3]));
    const HeightMap masked = accepted(map_of({.describe = [](GDALDatasetH file, GDALRasterBandH band) {
        SULCO_GDAL(GDALCreateDatasetMaskBand)(file, GMF_PER_DATASET);
        std::vector<GByte> valid(800, 255);
        valid[3] = 0;
        REQUIRE(SULCO_GDAL(GDALRasterIO)(SULCO_GDAL(GDALGetMaskBand)(band), GF_Write, 0, 0, 40, 20,
                                         valid.data(), 40, 20, GDT_Byte, 0, 0) == CE_None);
    }}));
    CHECK_FALSE(detail::is_finite(masked.heights[3]));
    CHECK(masked.heights[4] == 4);
}

TEST_CASE("a TIFF without a place is a picture") {
    const GeoTiff plain{.system = nullptr, .place = {}, .type = GDT_UInt16};
    check_refused(map_of(plain), "size and full scale must be given");
    CHECK(accepted(map_of(plain, {.size = Vec2(1.0), .full_scale = 2 * 65535})).heights[3] == 6);
}

TEST_CASE("a TIFF reads from bytes, unless it is cut short or past the limit") {
    const ScratchFolder folder;
    write_geotiff(folder / "m.tif", {});
    const Bytes bytes = accepted(read_file(folder / "m.tif"));
    CHECK(accepted(parse_height_map(bytes, "m")).heights.back() == 1939);
    check_refused(parse_height_map(std::span(bytes).first(bytes.size() / 2), "m"),
                  "m: is not a valid height map, or is cut short");

    const GeoTiff huge{
        .options = {"TILED=YES", "SPARSE_OK=YES"}, .columns = 30'000, .rows = 30'000, .sample = nullptr};
    check_refused(map_of(huge), "30000 x 30000 samples, past the limit");
    CHECK(accepted(map_of(huge, {.window = MapWindow{100, 100, 3, 3}})).heights ==
          std::vector<double>(9, 0.0));
}

TEST_CASE("a map's label reaches its own image, and no other file") {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder / "maps");
    const auto labelled = [&](const std::string& image) {
        REQUIRE(write_file(folder / "maps" / image, std::string("\1\0\2\0\3\0\4\0", 8)));
        REQUIRE(write_file(
            folder / "maps/m.lbl",
            "PDS_VERSION_ID = PDS3\nRECORD_TYPE = FIXED_LENGTH\nRECORD_BYTES = 4\n^IMAGE = \"" + image +
                "\"\nOBJECT = IMAGE\nLINES = 2\nLINE_SAMPLES = 2\nSAMPLE_TYPE = LSB_INTEGER\n"
                "SAMPLE_BITS = 16\nEND_OBJECT = IMAGE\nEND\n"));
        return read_height_map(folder / "maps/m.lbl", {.size = Vec2(1.0)});
    };
    CHECK(accepted(labelled("m.img")).heights == std::vector<double>{1, 2, 3, 4});
    for (const char* other : {"private.img", "../m.img"})
        check_refused(labelled(other), "is not a valid height map");

    write_geotiff(folder / "other.tif", {});
    const std::string pointer =
        R"(<VRTDataset rasterXSize="40" rasterYSize="20"><VRTRasterBand dataType="Float32" band="1"><SimpleSource><SourceFilename>)" +
        (folder / "other.tif").string() + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    for (const char* name : {"m.vrt", "m.tif", "m.xml", "m.img"}) {
        REQUIRE(write_file(folder / name, pointer));
        check_refused(read_height_map(folder / name, {.size = Vec2(1.0)}), "is not a");
    }
    check_refused(read_height_map("/vsisubfile/0," + (folder / "other.tif").string()), "cannot be read");
}

}  // namespace
}  // namespace sulco::test
#endif
