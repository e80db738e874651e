#include "pictures/canvas.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "frame/paths.hpp"
#include "pictures/font.hpp"
#include "sulco/io/files.hpp"

namespace cli {
namespace {

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const double share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12);
    return glm::distance(point, from + along * std::clamp(share, 0.0, 1.0));
}

}  // namespace

Canvas::Canvas(glm::ivec2 size, Color background)
    : size_(size), pixels_(static_cast<std::size_t>(size.x) * size.y, background) {}

void Canvas::blend(glm::ivec2 pixel, Color color, double opacity) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size_.x || pixel.y >= size_.y) return;
    Color& old = at(pixel.x, pixel.y);
    old = glm::mix(old, color, static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
}

void Canvas::for_each_pixel(const Rect& area, const auto& visit) const {
    const glm::ivec2 first(glm::clamp(glm::floor(area.low), Vec2(0), Vec2(size_)));
    const glm::ivec2 end(glm::clamp(glm::ceil(area.high), Vec2(0), Vec2(size_)));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) visit(glm::ivec2(x, y));
    }
}

void Canvas::fill(const Rect& area, Color color, float opacity) {
    for_each_pixel(area, [&](glm::ivec2 pixel) {
        const Vec2 covered = glm::min(area.high, Vec2(pixel + 1)) - glm::max(area.low, Vec2(pixel));
        blend(pixel, color, opacity * covered.x * covered.y);
    });
}

void Canvas::disc(Vec2 centre, double radius, Color color) { line(centre, centre, 2 * radius, color); }

void Canvas::line(Vec2 from, Vec2 to, double width, Color color) {
    polyline(std::array{from, to}, width, color);
}

void Canvas::polyline(std::span<const Vec2> points, double width, Color color) {
    // A pixel that several segments touch is blended once, or the joints would look thicker.
    std::map<std::pair<int, int>, double> coverage;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Rect bounds{glm::min(points[i - 1], points[i]), glm::max(points[i - 1], points[i])};
        for_each_pixel(bounds.grown(width / 2 + 1), [&](glm::ivec2 pixel) {
            const double inside =
                (width + 1) / 2 - distance_to_segment(Vec2(pixel) + 0.5, points[i - 1], points[i]);
            if (inside <= 0) return;
            double& most = coverage[{pixel.x, pixel.y}];
            most = std::max(most, inside);
        });
    }
    for (const auto& [pixel, share] : coverage) blend({pixel.first, pixel.second}, color, share);
}

void Canvas::text(Vec2 anchor, std::string_view words, const TextStyle& style) {
    constexpr double capital_height = 0.73;  // of the em
    const TextLine set = typeset(words, style.size);
    const glm::ivec2 start(glm::round(Vec2(-style.align * set.width, capital_height * style.size / 2)));
    const glm::ivec2 origin(glm::round(anchor));
    for (const Glyph& glyph : set.glyphs) {
        for (int y = 0; y < glyph.size.y; ++y) {
            for (int x = 0; x < glyph.size.x; ++x) {
                const glm::ivec2 offset = start + glyph.corner + glm::ivec2(x, y);
                blend(origin + (style.upwards ? glm::ivec2(offset.y, -offset.x) : offset), style.color,
                      glyph.coverage[y * glyph.size.x + x] / 255.0);
            }
        }
    }
}

void Canvas::paste(const Canvas& other, glm::ivec2 corner) {
    auto source = other.pixels_.begin();
    other.for_each_pixel({Vec2(0), Vec2(other.size_)},
                         [&](glm::ivec2 pixel) { blend(corner + pixel, *source++, 1); });
}

sulco::Result<> Canvas::save_png(const std::string& path) const {
    std::vector<png_byte> samples;
    samples.reserve(3 * pixels_.size());
    for (const Color& pixel : pixels_) {
        const Color levels = glm::round(255.0F * glm::clamp(pixel, 0.0F, 1.0F));
        for (int channel = 0; channel < 3; ++channel)
            samples.push_back(static_cast<png_byte>(levels[channel]));
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size_.x;
    image.height = size_.y;
    image.format = PNG_FORMAT_RGB;

    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    sulco::Bytes encoded(length);
    if (png_image_write_to_memory(&image, encoded.data(), &length, 0, samples.data(), 0, nullptr) == 0) {
        return sulco::Error{path + ": cannot be encoded: " + image.message};
    }
    encoded.resize(length);
    return sulco::write_file(path_of(path), encoded);
}

double width_of_text(std::string_view words, double size) { return typeset(words, size).width; }

}  // namespace cli
