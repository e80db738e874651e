#include "pictures/site.hpp"

#include "pictures/views.hpp"

namespace cli {
namespace {

/// From a few samples in each of at most 2,000 patches.
Extremes extremes_of(const Site& site) {
    constexpr int side = 5;
    Extremes extremes;
    const std::size_t stride = site.disturbed.size() / 2000 + 1;
    for (std::size_t index = 0; index < site.disturbed.size(); index += stride) {
        const Rect& patch = site.disturbed[index];
        for (int sample = 0; sample < side * side; ++sample) {
            const Vec2 share = Vec2(glm::ivec2(sample % side, sample / side)) / double{side};
            const double change = site.ground(patch.low + patch.size() * share).change;
            extremes = {std::max(extremes.rut, -change), std::max(extremes.berm, change)};
        }
    }
    return extremes;
}

}  // namespace

Rect Site::bounds() const {
    Rect all = Rect{focus, focus}.grown(reach);
    for (const Rect& patch : disturbed) {
        all.include(patch.low);
        all.include(patch.high);
    }
    return all;
}

sulco::Result<> save_picture(const std::string& path, const Site& site) {
    // The map goes beside the close view, unless it can be drawn much larger under it.
    const glm::ivec2 whole(1600, 900);
    const glm::ivec2 beside(540, whole.y);
    const glm::ivec2 under(whole.x, 290);
    const bool is_beside = 1.3 * map_scale(site, beside) > map_scale(site, under);
    const glm::ivec2 map_size = is_beside ? beside : under;
    const glm::ivec2 close_size = whole - (is_beside ? glm::ivec2(beside.x, 0) : glm::ivec2(0, under.y));

    const Extremes extremes = extremes_of(site);
    Canvas canvas(whole, colors::paper);
    canvas.paste(close_view(site, close_size, extremes), glm::ivec2(0));
    canvas.paste(map_view(site, map_size, extremes), whole - map_size);
    return canvas.save_png(path);
}

Color color_of_soil(std::string_view name) {
    const auto is = [&](std::string_view kind) { return name.find(kind) != std::string_view::npos; };
    if (is("snow")) return rgb(0xe2e8f0);
    if (is("regolith") || is("grc") || is("rock") || is("asphalt")) return rgb(0xb0aeaa);
    if (is("mars")) return rgb(0xc08a63);
    return is("clay") || is("loam") || is("mud") || is("dirt") ? rgb(0xb39574) : Site().soil_color;
}

}  // namespace cli
