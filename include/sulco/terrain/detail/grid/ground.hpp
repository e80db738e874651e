#pragma once
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/soil/detail/belt_law.hpp"
#include "sulco/soil/detail/excavation_law.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/soil/wetness.hpp"
#include "sulco/terrain/detail/grid/grid.hpp"

namespace sulco::detail {

/// Volumes that have left the grid or come into it [m³].
struct VolumeBalance {
    double compacted = 0;
    double edited = 0;  ///< Added by stamps, restoring and forgetting.
};

[[nodiscard]] inline std::unique_ptr<const TractionLaw> make_law(const TerrainDef& def) {
    if (def.classical) return std::make_unique<ClassicalLaw>();
    return std::make_unique<ExcavationLaw>(def.traction, def.gravity);
}

/// A terrain without its shapes, in its own frame.
template <Scalar Real>
struct Ground {
    BaseSurface base;
    std::vector<Material> materials{};  ///< By soil index, then rock.
    double cell = 0;
    bool cell_is_default = false;
    std::unique_ptr<const TractionLaw> law{};
    std::unique_ptr<const TractionLaw> belt_law{};  ///< Null if belts have the same.
    std::size_t max_tiles = 0;
    WhenFull when_full{};

    Grid<Real> grid{};
    VolumeBalance balance{};

    static Result<Ground> make(TerrainDef def) {
        const double cell = def.cell.value_or(default_cell);
        Require require;
        require.also(validate(def.soil))
            .also(validate(def.traction))
            .within("cell", cell, 5e-4, 10)
            .within("gravity", def.gravity, 0, 1e3)
            .within("the number of other_soils", static_cast<double>(def.other_soils.size()), 0,
                    rock_index - 1)
            .that(def.memory_budget >= 1'000'000, "memory_budget", static_cast<double>(def.memory_budget),
                  "1e6 bytes or more");
        if (auto valid = require.result(); !valid) return valid.error();
        if (!is_sound(def.frame)) return Error{"the terrain's frame must be finite, with a unit rotation"};

        auto law = make_law(def);
        std::vector<Material> materials{law->prepare(def.soil)};
        for (const Soil& soil : def.other_soils) {
            if (auto valid = validate(soil); !valid) {
                return Error{"other_soils[" + std::to_string(materials.size() - 1) +
                             "]: " + valid.error().message};
            }
            materials.push_back(law->prepare(soil));
        }
        auto base =
            BaseSurface::make(std::move(def.surface), std::move(def.soil_layout), materials.size(), cell);
        if (!base) return base.error();
        materials.push_back(law->prepare(soils::rock));

        const std::size_t for_awake_tiles =
            std::max<std::size_t>(def.memory_budget / 10, 100'000 * sizeof(Real));
        const std::size_t max_tiles = (def.memory_budget - for_awake_tiles) / Grid<Real>::stored_tile_bytes;
        auto belt_law = def.classical ? nullptr : std::make_unique<BeltLaw>(*law);
        return Ground{.base = std::move(*base),
                      .materials = std::move(materials),
                      .cell = cell,
                      .cell_is_default = !def.cell,
                      .law = std::move(law),
                      .belt_law = std::move(belt_law),
                      .max_tiles = max_tiles,
                      .when_full = def.when_full};
    }

    [[nodiscard]] const Material& material(SoilIndex index) const {
        return materials[std::min<std::size_t>(index, materials.size() - 1)];
    }

    [[nodiscard]] const TractionLaw& law_for(const Tread& tread) const {
        return tread.belt_length > 0 && belt_law ? *belt_law : *law;
    }

    [[nodiscard]] Material wet_material(SoilIndex index, double wetness) const {
        return wetness > 0 ? law->prepare(wetted(material(index).soil, wetness)) : material(index);
    }

    Tile<Real>& wake(TileKey key) { return grid.wake(key, base); }

    [[nodiscard]] bool is_full() const { return grid.stored_count() >= max_tiles; }

    /// Whether the memory is spent and old ruts must stay, so that no further tile may be stored.
    [[nodiscard]] bool has_stopped_rutting() const {
        return when_full == WhenFull::stop_rutting && is_full();
    }

    [[nodiscard]] bool may_change(const Tile<Real>& tile) const {
        return tile.stored || !has_stopped_rutting();
    }

    /// Whether a point is finite, and near enough to the origin for its cell to have an index.
    [[nodiscard]] bool covers(Vec2 point) const {
        return is_finite(point.x + point.y) && std::abs(point.x) + std::abs(point.y) < max_cell_index * cell;
    }

    // The ground must cover the points that these are given.
    [[nodiscard]] CellIndex cell_at(Vec2 point) const { return CellIndex::around(point / cell); }
    [[nodiscard]] TileKey tile_at(Vec2 point) const { return cell_at(point).tile(); }
    [[nodiscard]] TileRange tiles_in(const Region& region) const {
        return {tile_at(region.lowest), tile_at(region.highest)};
    }
};

}  // namespace sulco::detail
