#include "sulco/io/height_maps.hpp"

#include <algorithm>
#include <cmath>

#include "reading.hpp"
#include "sulco/io/detail/map/png_codec.hpp"

namespace sulco::test {
namespace {

Result<HeightMap> map_from(std::string_view text, std::string_view name, const MapOptions& options = {}) {
    return parse_height_map(bytes_of(text), name, options);
}

/// A map's heights with -1 for a hole, so that they compare equal.
std::vector<double> heights_of(const HeightMap& map) {
    std::vector<double> heights = map.heights;
    std::replace_if(
        heights.begin(), heights.end(), [](double h) { return !detail::is_finite(h); }, -1);
    return heights;
}

/// An image from libpng whose pixel (column, row) has the value `column + columns x row`, cut to its depth.
Bytes counting_png(int columns, int rows, int depth, int type, int interlace) {
    Bytes bytes;
    detail::PngCodec codec(&bytes);
    png_set_IHDR(codec.png, codec.info, columns, rows, depth, type, interlace, 0, 0);
    std::array<png_color, 256> palette{};
    for (int i = 0; i < 256; ++i) palette[255 - i] = {png_byte(i), png_byte(i), png_byte(i)};
    if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(codec.png, codec.info, palette.data(), 256);
    png_set_gAMA(codec.png, codec.info, 0.45455);
    png_write_info(codec.png, codec.info);
    png_set_packing(codec.png);

    const int channels = png_get_channels(codec.png, codec.info);
    std::vector<png_byte> samples;
    for (int i = 0; i < columns * rows * channels; ++i) {
        const bool alpha = channels % 2 == 0 && i % channels == channels - 1;
        const int value = alpha ? 255 : (i / channels) % (1 << depth);
        if (depth == 16) samples.push_back(png_byte(value >> 8));
        samples.push_back(png_byte(type == PNG_COLOR_TYPE_PALETTE ? 255 - value : value));
    }
    std::vector<png_bytep> lines(rows);
    for (int row = 0; row < rows; ++row) lines[row] = &samples[samples.size() / rows * row];
    png_write_image(codec.png, lines.data());
    png_write_end(codec.png, nullptr);
    return bytes;
}

TEST_CASE("every kind of PNG gives pixel / white x full scale") {
    const std::pair<int, int> kinds[]{{1, PNG_COLOR_TYPE_GRAY},  {4, PNG_COLOR_TYPE_GRAY},
                                      {8, PNG_COLOR_TYPE_GRAY},  {16, PNG_COLOR_TYPE_GRAY},
                                      {8, PNG_COLOR_TYPE_GA},    {8, PNG_COLOR_TYPE_RGB},
                                      {16, PNG_COLOR_TYPE_RGBA}, {8, PNG_COLOR_TYPE_PALETTE}};
    for (const auto& [depth, type] : kinds) {
        for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
            for (const int columns : {2, 29}) {
                const MapOptions options{.size = Vec2(4, 3), .full_scale = (1 << depth) - 1};
                const HeightMap map = accepted(
                    parse_height_map(counting_png(columns, 11, depth, type, interlace), "m", options));
                REQUIRE(map.columns == columns);
                REQUIRE(map.rows == 11);
                CHECK(glm::distance(map.size, Vec2(4, 3)) < 1e-12);
                for (int i = 0; i < columns * 11; ++i)
                    REQUIRE(map.heights[i] == doctest::Approx(i % (1 << depth)).epsilon(1e-12));
            }
        }
    }
}

TEST_CASE("a PNG that is cut short, damaged or without a scale is refused") {
    Bytes png = counting_png(9, 9, 8, PNG_COLOR_TYPE_GRAY, 0);
    const MapOptions options{.size = Vec2(1, 1), .full_scale = 1};
    check_refused(parse_height_map(png, "m.png"),
                  "m.png: has no scale of its own: its size and full scale must be given");
    check_refused(parse_height_map(png, "m.png", {.size = Vec2(1, 0), .full_scale = 1}),
                  "the size in y is 0");
    for (std::size_t size = 4; size < png.size(); ++size)
        check_refused(parse_height_map(std::span(png).first(size), "m.png", options), "cut short");
    png[png.size() - 20] ^= std::byte{1};
    check_refused(parse_height_map(png, "m.png", options), "not a valid PNG");
}

TEST_CASE("a PNG's chunk that claims 2 GB is refused before it is allocated") {
    Bytes file = accepted(format_png_map({2, 2, Vec2(1.0), {0, 1, 2, 3}}));
    file[33] = std::byte{0x7a};  // the high byte of the second chunk's length
    check_refused(parse_png_map(file, "m"), "cut short, inside a chunk");
}

TEST_CASE("an ESRI grid reads the same however it was saved") {
    const std::string clean =
        "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 6\ncellsize 2.5\nNODATA_value 0\n1.5 2 3\n4 0 6\n";
    const std::string windows = "NROWS\t2\r\nNCOLS\t3\r\nXLLCENTER 5\r\nYLLCENTER 6\r\nCellSize 2,5\r\n";
    const std::string lowest_float = "1.5 2 3 4 -3.40282e+38 6";
    for (const std::string& text : std::vector<std::string>{
             clean, "\xef\xbb\xbf" + clean, in_utf16(clean), windows + " 1,5 2 3 \r\n\r\n 4 -9999 6\r\n\x1a",
             "ncols 3\rnrows 2\rdx 2.5\rdy 2.5\rnodata_value nan\r1.5\r2 3 4\rNaN 6",
             "ncols 3\nnrows 2\ncellsize 2.5\nnodata_value -3.4028234663852886e+38\n" + lowest_float}) {
        CAPTURE(text);
        const HeightMap map = accepted(map_from(text, "any.txt"));
        CHECK(map.size == Vec2(5, 2.5));
        CHECK(heights_of(map) == std::vector<double>{1.5, 2, 3, 4, -1, 6});
    }
}

TEST_CASE("a faulty ESRI grid is refused with its line") {
    const std::string header = "ncols 2\nnrows 2\ncellsize 1\n";
    check_refused(map_from(header + "1 2\n3\n", "m.asc"), "m.asc:5: is cut short, after 3");
    check_refused(map_from(header + "1 2\n3 4\n5\n", "m.asc"), "m.asc:6: goes on after");
    check_refused(map_from(header + "1 2\nx 4\n", "m.asc"), "m.asc:5: \"x\" is not a height");
    check_refused(map_from(header + "-9999 -9999 nan nan", "m.asc"), "every sample is a hole");
    check_refused(map_from(header + "1 2 3 4", "m.asc", {.full_scale = 2}), "a full scale does not apply");
    check_refused(map_from("ncols 2\ncellsize 1\n1 2 3 4", "m.asc"), "needs nrows");
    check_refused(map_from("ncols 2.5\n", "m.asc"), "m.asc:1: ncols is \"2.5\"");
    check_refused(map_from("ncols 2\nnrows 2\ncellsize 0\n1 2 3 4", "m.asc"), "the spacing in x is 0");
    check_refused(map_from("ncols 2\nnrows 2\ncellsize 0.00083\n10 20 30 40", "m.asc"), "in degrees");
}

TEST_CASE("a header that claims a huge map is refused") {
    check_refused(map_from("ncols 1000000\nnrows 1000000\ncellsize 1\n1", "m.asc"),
                  "1000000 x 1000000 samples, past the limit");
    Bytes png;
    detail::PngCodec codec(&png);
    png_set_IHDR(codec.png, codec.info, 1'000'000, 1'000'000, 16, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(codec.png, codec.info);
    png_write_chunk(codec.png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
    check_refused(parse_height_map(png, "m.png"), "1000000 x 1000000 samples, past the limit");
}

TEST_CASE("RAW is square unless told, in either byte order") {
    const std::string bytes("\1\0\0\1\2\0\xff\xff", 8);
    MapOptions options{.size = Vec2(1, 1), .full_scale = 65535};
    CHECK(accepted(map_from(bytes, "m.R16", options)).heights == std::vector<double>{1, 256, 2, 65535});
    options.byte_order = ByteOrder::big;
    CHECK(accepted(map_from(bytes, "m.raw", options)).heights == std::vector<double>{256, 1, 512, 65535});
    check_refused(map_from(bytes + bytes.substr(4), "m.raw", options), "not a square");
    options.raw_columns = 3;
    CHECK(accepted(map_from(bytes + bytes.substr(4), "m.raw", options)).rows == 2);
    check_refused(map_from(bytes, "m.raw", options), "whole rows of 3");
}

TEST_CASE("a CSV grid reads the same however it was saved") {
    for (const char* text : {"1.5,2,3\n4,,6\n", "Heights;;\r\n;;\r\n1,5;2;3\r\n4;NaN;6\r\n;;\r\n",
                             "V1\tV2\tV3\n1.5\t2\t3\n4\t\t6", "# made by NumPy\n1.5e0 2 3\n4 nan 6\n",
                             ",1.5,2,3,\n\n,4,,6,\n"}) {
        CAPTURE(text);
        const HeightMap map = accepted(map_from(text, "m.csv", {.size = Vec2(2, 1)}));
        CHECK(map.columns == 3);
        CHECK(heights_of(map) == std::vector<double>{1.5, 2, 3, 4, -1, 6});
    }
}

TEST_CASE("CSV that is not plainly a grid of heights is refused") {
    const MapOptions options{.size = Vec2(2, 1)};
    check_refused(map_from("1,2\n3,4\n", "m.csv"), "its size must be given");
    check_refused(map_from("1,2,3\n4,5\n", "m.csv", options), "m.csv:2: has 2 cells");
    check_refused(map_from("1,x,3\n4,5,6\n7,8,9\n", "m.csv", options), "m.csv:1: \"x\"");
    check_refused(map_from("1,2\n,\n3,4\n", "m.csv", options), "m.csv:2: is an empty row");
    check_refused(map_from("x,y,z\n0,0,1\n1,0,2\n", "m.csv", options), "list of points");
    check_refused(map_from(",10,20\n5,5,6\n15,7,8\n", "m.csv", options), "label the columns");
    check_refused(map_from("1,2\n3,4\n", "m.doc", options), "is not a height map");
}

TEST_CASE("a lattice of points is not a map three samples wide, whatever its header") {
    const MapOptions options{.size = Vec2(2, 2)};
    const std::string points = "0,9,1\n5,9,1\n10,9,2\n0,4,1\n5,4,2\n10,4,3\n0,-1,2\n5,-1,3\n";
    check_refused(map_from(points, "m.csv", options), "m.csv:1: begins a list of points");
    check_refused(map_from("X (m),Y (m),Z (m)\n" + points, "m.csv", options), "list of points");

    CHECK(map_from("5,6,7\n6,7,8\n7,8,9\n", "ramp.csv", options));
    CHECK(map_from("5,5,5\n5,5,5\n5,6,6\n6,6,6\n6,7,7\n7,7,7\n7,7,7\n7,7,7\n", "terraces.csv", options));
}

TEST_CASE("the labels that pandas and R write are not heights") {
    const MapOptions options{.size = Vec2(2, 1)};
    for (const char* text :
         {"0,1,2\n5,6,7\n8,9,9\n", "0,1,2\n5.0,6.0,7.0\n8.0,9.0,9.0\n", ",0,1,2\n0,5,6,7\n1,8,9,9\n",
          "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,7\n\"2\",8,9,9\n"})
        CHECK(accepted(map_from(text, "m.csv", options)).heights == std::vector<double>{5, 6, 7, 8, 9, 9});
    for (const char* text :
         {",0,1,2,\n0,5,6,7,\n1,8,9,9,\n", ";0,0;1,0;2,0\n0,0;5,0;6,0;7,0\n1,0;8,0;9,0;9,0\n"})
        CHECK(accepted(map_from(text, "m.csv", options)).heights == std::vector<double>{5, 6, 7, 8, 9, 9});
    CHECK(accepted(map_from("0,50,51\n1,52,52\n2,53,54\n3,53,55\n", "m.csv", options)).columns == 2);
    CHECK(accepted(map_from("0,5,10\n1,6,11\n2,7,12\n3,8,13\n", "m.csv", options)).columns == 3);  // a ramp
    CHECK(accepted(map_from("0,1,2\n1,2,3\n2,3,4\n", "m.csv", options)).rows == 3);                // a ramp
}

TEST_CASE("a customary mark of no data is a hole, unless it is among heights like it") {
    const auto heights = [](const std::string& values, const MapOptions& options = {.size = Vec2(1.0)}) {
        std::vector<double> grid = heights_of(accepted(map_from(values, "m.csv", options)));
        std::string esri = "ncols 2\nnrows 2\ncellsize 1\n" + values;
        std::ranges::replace(esri, ',', ' ');
        if (values.find("-9999") == values.npos)
            CHECK(heights_of(accepted(map_from(esri, "m.asc", options))) == grid);
        return grid;
    };
    for (const std::string mark : {"-9999", "-32768", "-32767", "-99999", "-3.4028235e38"})
        CHECK(heights("3,4\n5," + mark) == std::vector<double>{3, 4, 5, -1});
    CHECK(heights("-9990,-9995\n-10001,-9999").back() == -9999);
    CHECK(heights("3,4\n5,-32768", {.size = Vec2(1.0), .no_data = 3}) ==
          std::vector<double>{-1, 4, 5, -32768});
}

TEST_CASE("heights packed in colour are refused until the packing is named") {
    MapOptions options{.size = Vec2(400.0), .full_scale = 80};
    check_refused(read_height_map(sample_file("ramp_terrain_rgb.png"), options), "its packing must be given");
    options.full_scale.reset();
    check_refused(read_height_map(sample_file("ramp_terrain_rgb.png"), options), "its packing must be given");
    options.packing = ColourPacking::terrain_rgb;
    const HeightMap map = accepted(read_height_map(sample_file("ramp_terrain_rgb.png"), options));
    for (int column = 0; column < map.columns; ++column)
        REQUIRE(std::abs(map.heights[column] - (100 + 80.0 * column / (map.columns - 1))) < 0.1);
    options.packing = ColourPacking::terrarium;
    // 100 m is stored as 101,000 tenths above -10,000 m, which Terrarium counts in 256ths above -32,768 m.
    CHECK(accepted(read_height_map(sample_file("ramp_terrain_rgb.png"), options)).heights[0] ==
          101'000 / 256.0 - 32768);
}

TEST_CASE("a RAW whose first row is in the south, as Unity's, is turned to have it last") {
    const MapOptions options{.size = Vec2(1, 1), .full_scale = 65535, .south_first = true};
    CHECK(accepted(map_from(std::string("\1\0\2\0\3\0\4\0", 8), "m.raw", options)).heights ==
          std::vector<double>{3, 4, 1, 2});
}

TEST_CASE("a window keeps part of a map at the same spacing") {
    const char* grid = "1,2,3,4\n5,6,7,8\n9,10,11,12\n";
    const HeightMap map = accepted(
        map_from(grid, "m.csv", {.size = Vec2(6, 10), .window = MapWindow{2, 1, 2, 2}, .no_data = 8}));
    CHECK(map.size == Vec2(2, 5));
    CHECK(heights_of(map) == std::vector<double>{7, -1, 11, 12});
    check_refused(map_from(grid, "m.csv", {.size = Vec2(6, 10), .window = MapWindow{3, 1, 2, 2}}),
                  "must lie inside");
}

TEST_CASE("a written map reads back, with its scale and its holes") {
    const ScratchFolder folder;
    const HeightMap map{3, 2, {4, 3}, {1700.1, 1700.25, detail::hole(), 1699.9, 1701, 1700}};
    for (const auto& [name, tolerance] : {std::pair("m.asc", 0.0), std::pair("m.PNG", 1.1 / 65534 / 2)}) {
        REQUIRE(write_height_map(folder / name, map));
        const HeightMap back = accepted(read_height_map(folder / name));
        CHECK(back.size == map.size);
        for (std::size_t i = 0; i < 6; ++i)
            CHECK(std::abs(heights_of(back)[i] - heights_of(map)[i]) <= tolerance);
    }
    check_refused(write_height_map(folder / "m.gif", map), "must end in .png, .asc or .obj");
    check_refused(write_height_map(folder / "short.png", {3, 3, {1, 1}, {0, 0}}), "has 2 heights");
    CHECK(folder.entries() == 2);
}

TEST_CASE("a map's OBJ faces up, with its first row at +y") {
    const ScratchFolder folder;
    REQUIRE(write_height_map(folder / "m.obj", {2, 2, {4, 2}, {1, detail::hole(), 3, 4}}));
    CHECK(detail::text_of(accepted(read_file(folder / "m.obj"))) ==
          "o ground\nv -2 1 1\nv -2 -1 3\nv 2 -1 4\nf 1 2 3\n");
}

TEST_CASE("real maps have the heights that their sources list" * doctest::skip(lacks_reference("terrain"))) {
    const auto check_map = [](const char* name, const MapOptions& options, Vec2 size, double lowest,
                              double highest, int holes) {
        const HeightMap map = accepted(read_height_map(reference("terrain") / name, options));
        const detail::HeightRange range = accepted(detail::height_range(map));
        CHECK(map.size == size);
        CHECK(std::abs(range.lowest - lowest) < 0.006);
        CHECK(std::abs(range.highest - highest) < 0.006);
        CHECK(std::count_if(map.heights.begin(), map.heights.end(),
                            [](double h) { return !detail::is_finite(h); }) == holes);
    };
    check_map("moon_shoemaker_5m.png", {.size = Vec2(1275.0), .full_scale = 127}, Vec2(1275.0), 0.69, 126.42,
              0);
    check_map("raylib_heightmap.png", {.size = Vec2(127.0), .full_scale = 4}, Vec2(127.0), 0, 4, 0);
    check_map("west_bijou_gully.asc", {}, {126, 264}, 1680.78, 1725.43, 2739);
}

}  // namespace
}  // namespace sulco::test
