#pragma once
#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <variant>

#include "sulco/core/detail/hash.hpp"
#include "sulco/terrain/definition.hpp"
#include "sulco/terrain/detail/grid/fingerprint.hpp"
#include "sulco/terrain/detail/grid/sample_points.hpp"
#include "sulco/terrain/detail/grid/smooth_map.hpp"

namespace sulco::detail {

/// The ground before anything touches it: its heights and where its soils lie.
class BaseSurface {
public:
    static Result<BaseSurface> make(Surface surface, SoilLayout layout, std::size_t soil_count, double cell) {
        BaseSurface base;
        base.cell_ = cell;
        base.soil_count_ = soil_count;
        base.layout_ = std::move(layout);
        if (auto valid = base.validate_layout(); !valid) return valid.error();
        if (auto valid = base.adopt(std::move(surface)); !valid) return valid.error();
        base.fingerprint_ = base.make_fingerprint();
        return base;
    }

    [[nodiscard]] double height(Vec2 point) const {
        double height = 0;
        sample_row(point, {&height, 1});
        return height;
    }

    [[nodiscard]] bool is_mapped(Vec2 point) const {
        if (const auto* map = std::get_if<SmoothMap>(&heights_)) return map->is_mapped(point);
        if (const auto* function = std::get_if<HeightFunction>(&heights_))
            return is_height((*function)(point));
        return true;
    }

    [[nodiscard]] bool names_a_soil(SoilIndex index) const {
        return index < soil_count_ || index == rock_index;
    }

    [[nodiscard]] SoilIndex soil(Vec2 point) const {
        if (const auto* map = std::get_if<SoilMap>(&layout_)) {
            const Vec2 place = grid_place(point, map->size, map->columns, map->rows);
            return map->soils[nearest_sample(place, map->columns, map->rows)];
        }
        if (const auto* function = std::get_if<SoilFunction>(&layout_)) {
            const SoilIndex index = (*function)(point);
            return names_a_soil(index) ? index : 0;
        }
        return *std::get_if<SoilIndex>(&layout_);
    }

    /// @param storage Takes the tile's relief. All tiles of a plane share one instead.
    template <Scalar Real>
    [[nodiscard]] BaseTile<Real> sample(TileKey key, Relief<Real>& storage) const {
        const Vec2 first = first_centre(key, cell_);
        if (const Plane* flat = plane()) {
            return {flat->height + glm::dot(flat->slope, first), upper_bound_of(*flat, key),
                    &std::get<Relief<Real>>(*plane_relief_)};
        }
        const double datum = sample_relief(first, storage);
        return {datum, fit_upper_bound(datum, storage), &storage};
    }

    void sample(TileKey key, Field<SoilIndex>& soils) const {
        if (const SoilIndex* everywhere = only_soil()) return soils.fill(*everywhere);
        const Vec2 first = first_centre(key, cell_);
        for (int i = 0; i < tile_cells; ++i) soils[i] = soil(first + centre_of(i) * cell_);
    }

    /// Null unless one soil lies everywhere.
    [[nodiscard]] const SoilIndex* only_soil() const { return std::get_if<SoilIndex>(&layout_); }

    /// Null unless the surface is a plane, whose upper bounds need no sampling.
    [[nodiscard]] const Plane* plane() const { return std::get_if<Plane>(&heights_); }

    [[nodiscard]] UpperBound upper_bound_of(const Plane& plane, TileKey key) const {
        const double within_cell = (std::abs(plane.slope.x) + std::abs(plane.slope.y)) * cell_ / 2;
        return {plane.height + glm::dot(plane.slope, first_centre(key, cell_)) + within_cell, plane.slope};
    }

    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }

private:
    static bool is_height(double height) { return is_finite(height) && std::abs(height) <= max_elevation; }

    Result<> adopt(Surface surface) {
        if (auto* map = std::get_if<HeightMap>(&surface)) {
            auto smooth = SmoothMap::make(std::move(*map));
            if (!smooth) return smooth.error();
            heights_ = std::move(*smooth);
            return {};
        }
        if (auto* function = std::get_if<HeightFunction>(&surface)) {
            if (!*function) return Error{"the surface's height function is empty"};
            heights_ = std::move(*function);
            return {};
        }
        heights_ = *std::get_if<Plane>(&surface);
        plane_relief_ = std::make_unique<std::tuple<Relief<float>, Relief<double>>>();
        std::apply([this](auto&... relief) { (sample_relief(Vec2(0.0), relief), ...); }, *plane_relief_);
        return Require()
            .within("plane height", plane()->height, -max_elevation, max_elevation)
            .within("plane slope", glm::length(plane()->slope), 0, 100)
            .result();
    }

    Result<> validate_layout() const {
        if (const auto* function = std::get_if<SoilFunction>(&layout_)) {
            return *function ? Result<>() : Error{"the soil layout's function is empty"};
        }
        const auto* map = std::get_if<SoilMap>(&layout_);
        if (map) {
            auto valid = validate_grid("soil map", map->columns, map->rows, map->size, map->soils.size());
            if (!valid) return valid;
        }
        for (const SoilIndex index :
             map ? std::span(map->soils) : std::span(std::get_if<SoilIndex>(&layout_), 1)) {
            if (names_a_soil(index)) continue;
            return Error{"the soil layout names soil " + std::to_string(index) + ", but must name 0 to " +
                         std::to_string(soil_count_ - 1) + " or rock_index"};
        }
        return {};
    }

    void sample_row(Vec2 first, std::span<double> heights) const {
        if (const auto* map = std::get_if<SmoothMap>(&heights_))
            return map->sample_row(first, cell_, heights);
        const auto* function = std::get_if<HeightFunction>(&heights_);
        const Plane flat = plane() ? *plane() : Plane{};
        for (int i = 0; i < static_cast<int>(heights.size()); ++i) {
            const Vec2 point = first + Vec2(i * cell_, 0);
            const double height = function ? (*function)(point) : flat.height + glm::dot(flat.slope, point);
            heights[i] = !function || is_height(height) ? height : 0;
        }
    }

    /// Returns the datum, which is the height at `first` [m].
    template <Scalar Real>
    double sample_relief(Vec2 first, Relief<Real>& relief) const {
        HeightRows<Real> rows;
        std::array<double, tile_side> row{};
        double datum = 0;
        for (int y = 0; y < tile_side; ++y) {
            sample_row(first + Vec2(0, y * cell_), row);
            if (y == 0) datum = row[0];
            for (int x = 0; x < tile_side; ++x) rows.at(x, y) = static_cast<Real>(row[x] - datum);
        }
        rows.fill(relief);
        return datum;
    }

    /// The slope of the four corners, raised until it clears every cell.
    template <Scalar Real>
    [[nodiscard]] UpperBound fit_upper_bound(double datum, const Relief<Real>& relief) const {
        using V = SULCO_TARGET::WideLanes<Real>;
        using SULCO_TARGET::load;
        constexpr int last = tile_side - 1;
        const auto at = [&](int x, int y) -> double { return relief.height[CellIndex{x, y}.in_tile()]; };
        const Vec2 rise = Vec2(at(last, 0) + at(last, last) - at(0, 0) - at(0, last),
                               at(0, last) + at(last, last) - at(0, 0) - at(last, 0)) /
                          (2.0 * last);
        const SamplePoints<Real>& points = sample_points<Real>;
        V clearance = 0, roughness = 0;
        for (int block = 0; block < tile_cells; block += V::count) {
            const V plane =
                load<V>(points.centre_x, block) * rise.x + load<V>(points.centre_y, block) * rise.y;
            const V height = load<V>(relief.height, block);
            clearance = max(clearance, max(height, load<V>(relief.sampled, block)) - plane);
            roughness = max(roughness, abs(height - plane));
        }
        return {datum + largest(clearance), rise / cell_, largest(roughness)};
    }

    [[nodiscard]] Fingerprint make_fingerprint() const {
        Fingerprint made;
        Bytes soils;
        ByteWriter out(soils);
        const auto* smooth = std::get_if<SmoothMap>(&heights_);
        std::size_t probe = 0;
        for (const double y : Fingerprint::places) {
            for (const double x : Fingerprint::places) {
                made.heights[probe++] = smooth ? smooth->probe({x, y}) : height({x, y});
                out.write(soil({x, y}));
            }
        }
        if (smooth) {
            const std::vector<double>& samples = smooth->map().heights;
            made.heights.back() =
                std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
        }
        if (const auto* map = std::get_if<SoilMap>(&layout_))
            out.write(hash_of(std::as_bytes(std::span(map->soils))));
        made.soils = hash_of(soils);
        return made;
    }

    std::variant<Plane, SmoothMap, HeightFunction> heights_;
    std::unique_ptr<std::tuple<Relief<float>, Relief<double>>> plane_relief_;
    SoilLayout layout_;
    std::size_t soil_count_ = 1;
    double cell_ = 1;
    Fingerprint fingerprint_;
};

}  // namespace sulco::detail
