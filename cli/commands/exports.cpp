#include "commands/exports.hpp"

#include <cmath>

#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "sulco/io/height_maps.hpp"
#include "sulco/io/scene_obj.hpp"

namespace cli {
namespace {

struct PlacedMap {
    sulco::HeightMap map;
    Vec2 centre;
};

/// On the centres of the soil's cells, or of every few if there would be more than `most_samples`.
PlacedMap sample_ground(const Site& site, double most_samples) {
    const Rect bounds = site.bounds();
    const double finest = std::sqrt(bounds.size().x * bounds.size().y / most_samples);
    const double spacing = site.cell * std::ceil(finest / site.cell);
    const Vec2 low = (glm::floor(bounds.low / site.cell) - 0.5) * site.cell;
    const Vec2 intervals = glm::ceil((bounds.high - low) / spacing);

    sulco::HeightMap map{static_cast<int>(intervals.x) + 1, static_cast<int>(intervals.y) + 1,
                         intervals * spacing};
    for (int row = map.rows - 1; row >= 0; --row) {
        for (int column = 0; column < map.columns; ++column) {
            map.heights.push_back(site.ground(low + Vec2(column, row) * spacing).height);
        }
    }
    return {std::move(map), low + intervals * (spacing / 2)};
}

}  // namespace

void export_ground(const std::string& path, const Site& site, Report& report) {
    const auto [map, centre] = sample_ground(site, 4e6);
    take(sulco::write_height_map(path_of(path), map));
    report["ground_centre_m"] = {centre.x, centre.y};
    report["ground_size_m"] = {map.size.x, map.size.y};
    report["ground_spacing_m"] = map.size.x / (map.columns - 1);
}

void export_frame(const std::string& path, const Site& site, const sulco::Scene& scene, Report& report) {
    const auto [map, centre] = sample_ground(site, 5e5);
    sulco::ObjWriter obj;
    obj.add("ground", take(sulco::tessellate(map)), {Vec3(centre, 0)});
    for (const std::string& warning : sulco::add_scene(obj, scene)) note(report, "Warning: " + warning);
    take(sulco::write_file(path_of(path), obj.text()));
}

}  // namespace cli
