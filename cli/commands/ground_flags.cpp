#include "commands/ground_flags.hpp"

#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "sulco/io/height_maps.hpp"

namespace cli {
namespace {

sulco::MapOptions read_map_options(const Arguments& arguments) {
    sulco::MapOptions options;
    if (arguments.has("--terrain-size")) {
        const std::vector<double> size = arguments.numbers("--terrain-size", above_zero, 2);
        options.size = sulco::Vec2(size[0], size[1]);
    }
    if (arguments.has("--terrain-window")) {
        const std::vector<double> window = arguments.numbers("--terrain-window", {0, sulco::max_map_side}, 4);
        const auto at = [&](int index) { return static_cast<int>(window[index]); };
        options.window = {at(0), at(1), at(2), at(3)};
    }
    options.full_scale = arguments.number("--terrain-height", zero_or_more);
    options.no_data = arguments.number("--terrain-no-data", {-1e300, 1e300});
    options.raw_columns = arguments.integer("--terrain-columns", {2, sulco::max_map_side}).value_or(0);
    if (arguments.has("--terrain-big-endian")) options.byte_order = sulco::ByteOrder::big;
    options.south_first = arguments.has("--terrain-south-first");
    if (const auto packing =
            arguments.choice("--terrain-packing", {"terrain-rgb", "terrarium", "brightness"})) {
        using enum sulco::ColourPacking;
        options.packing = *packing == "terrain-rgb" ? terrain_rgb
                          : *packing == "terrarium" ? terrarium
                                                    : brightness;
    }
    return options;
}

/// A reader's message, followed by the flags that give what it asks for.
std::string with_flags_named(const std::string& message) {
    constexpr std::pair<const char*, const char*> flag_for[]{
        {"its packing", "--terrain-packing terrain-rgb, terrarium or brightness"},
        {"its size", "--terrain-size W,L"},
        {"full scale", "--terrain-height H"},
        {"its number of columns", "--terrain-columns N"}};
    std::string flags;
    for (const auto& [lacking, flag] : flag_for) {
        if (message.find(lacking) != std::string::npos) flags.append(flags.empty() ? "" : "; ").append(flag);
    }
    return flags.empty() ? message : message + " (" + flags + ")";
}

sulco::HeightMap read_map(const std::string& path, const Arguments& arguments) {
    for (const char* extension : {"prj", "PRJ", "tfw", "wld", "hdr", "lbl", "LBL", "img", "IMG"}) {
        const auto sidecar = path_of(path).replace_extension(extension);
        if (std::error_code ignored; std::filesystem::exists(sidecar, ignored))
            arguments.reserve_file("--terrain", sidecar);
    }
    auto map = sulco::read_height_map(path_of(path), read_map_options(arguments));
    if (map) return *std::move(map);
    throw BadInput(with_flags_named(map.error().message));
}

}  // namespace

sulco::TerrainDef terrain_def(const CommonFlags& flags, double suitable_cell) {
    return {.soil = flags.soil,
            .cell = flags.cell.value_or(suitable_cell),
            .gravity = flags.gravity,
            .classical = flags.classical};
}

OptionGroup ground_options() {
    return {
        "Ground",
        {{"--slope", "DEG", "A plane that rises along +x (0)"},
         {"--terrain", "FILE", "A height map: PNG, GeoTIFF, ESRI ASCII, HGT, PDS, EXR, RAW, CSV and more"},
         {"--terrain-size", "W,L", "Metres from its first sample to its last, in x and y"},
         {"--terrain-height", "H", "Metres that an image's white stands for"},
         {"--terrain-window", "C,R,W,H", "Keep W x H samples from column C and row R"},
         {"--terrain-no-data", "V", "The stored value that marks a hole"},
         {"--terrain-packing", "P", "How a colour holds a height: terrain-rgb, terrarium or brightness"},
         {"--terrain-south-first", "", "Its first row is the southern one, as in Unity's RAW"},
         {"--terrain-columns", "N", "Of a RAW file that is not square"},
         {"--terrain-big-endian", "", "A RAW file's byte order is that of old Macs"}}};
}

sulco::Surface read_surface(const Arguments& arguments) {
    arguments.exclusive("--terrain", "--slope");
    for (const Option& option : ground_options().options) {
        if (option.name.starts_with("--terrain-")) arguments.needs(option.name, "--terrain");
    }
    if (const auto path = arguments.text("--terrain")) return read_map(*path, arguments);
    const double slope = sulco::degrees(arguments.number("--slope", {-60, 60}).value_or(0));
    return sulco::Plane{.slope = {std::tan(slope), 0.0}};
}

}  // namespace cli
