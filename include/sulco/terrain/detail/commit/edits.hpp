#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/detail/commit/terrain_state.hpp"
#include "sulco/terrain/stamps.hpp"

// Changes to the ground that no shape makes.
namespace sulco::detail {

/// One cell, as an edit sees it.
template <Scalar Real>
struct EditedCell {
    Vec2 centre;
    double distance;  ///< From the middle of the edit [m].
    Real lift, compaction, loose;
    SoilIndex soil;
    StoredWetness wetness = 0;

    friend bool operator==(const EditedCell&, const EditedCell&) = default;
};

template <Scalar Real>
Result<> edit(TerrainState<Real>& state, const Disc& disc,
              const std::invocable<EditedCell<Real>&> auto& change) {
    constexpr double most_cells = 1024;
    Ground<Real>& ground = state.ground;
    if (auto valid = Require().within("the edit's radius", disc.radius, 0, most_cells * ground.cell).result();
        !valid)
        return valid;
    if (!ground.covers(disc.centre))
        return Error{"the edit's centre must be finite, and within 1e9 cells of the origin"};
    if (ground.has_stopped_rutting()) return Error{"the terrain's memory_budget is spent"};

    ground.tiles_in({disc.centre - disc.radius, disc.centre + disc.radius}).for_each([&](TileKey key) {
        Tile<Real>& tile = ground.wake(key);
        Cells<Real>& cells = *tile.cells;
        for (int i = 0; i < tile_cells; ++i) {
            const Vec2 centre = first_centre(key, ground.cell) + centre_of(i) * ground.cell;
            const EditedCell<Real> before{centre,
                                          glm::distance(centre, disc.centre),
                                          cells.rut.lift[i],
                                          cells.rut.compaction[i],
                                          cells.rut.loose[i],
                                          cells.soil[i],
                                          cells.wetness[i]};
            if (before.distance >= disc.radius) continue;
            EditedCell<Real> after = before;
            change(after);
            if (after == before) continue;
            ground.balance.edited += (static_cast<double>(after.lift) - before.lift) * square(ground.cell);
            tile.set_lift(i, after.lift);
            cells.rut.compaction[i] = after.compaction;
            cells.rut.loose[i] = ground.material(after.soil).rock ? 0 : after.loose;
            cells.soil[i] = after.soil;
            cells.wetness[i] = after.wetness;
        }
        tile.summarise_soils();
    });
    ground.grid.publish_changes();
    state.drop_imprints();
    return {};
}

template <Scalar Real>
Result<> stamp(TerrainState<Real>& state, const Rock& rock) {
    if (auto valid = Require()
                         .positive("rock radius", rock.radius)
                         .within("rock height", rock.height, 0, 100)
                         .result();
        !valid)
        return valid;
    return edit(state, {rock.centre, rock.radius}, [&](EditedCell<Real>& cell) {
        const auto dome = static_cast<Real>(rock.height * (1 - square(cell.distance / rock.radius)));
        if (dome >= cell.lift) cell = {cell.centre, cell.distance, dome, 0, 0, rock_index};
    });
}

template <Scalar Real>
Result<> stamp(TerrainState<Real>& state, const Crater& crater) {
    if (auto valid = Require()
                         .positive("crater radius", crater.radius)
                         .within("crater depth", crater.depth, 0, 100)
                         .result();
        !valid)
        return valid;
    return edit(state, {crater.centre, 1.5 * crater.radius}, [&](EditedCell<Real>& cell) {
        const double out = cell.distance / crater.radius;
        const double change = crater.depth * (out < 1 ? 1.25 * square(out) - 1 : square(1.5 - out));
        cell = {cell.centre, cell.distance, static_cast<Real>(cell.lift + change), 0, 0,
                cell.soil,   cell.wetness};
    });
}

template <Scalar Real>
Result<> paint(TerrainState<Real>& state, const Disc& disc, SoilIndex soil) {
    if (!state.ground.base.names_a_soil(soil)) {
        return Error{"soil is " + std::to_string(soil) + ", but must be 0 to " +
                     std::to_string(state.ground.materials.size() - 2) + " or rock_index"};
    }
    return edit(state, disc, [&](EditedCell<Real>& cell) { cell.soil = soil; });
}

template <Scalar Real>
Result<> wet(TerrainState<Real>& state, const Disc& disc, double wetness) {
    if (auto valid = Require().within("wetness", wetness, 0, 1).result(); !valid) return valid;
    return edit(state, disc, [&](EditedCell<Real>& cell) { cell.wetness = stored_wetness(wetness); });
}

template <Scalar Real>
Result<> restore(TerrainState<Real>& state, const Disc& disc) {
    Result<> done = edit(state, disc, [&](EditedCell<Real>& cell) {
        cell = {cell.centre, cell.distance, 0, 0, 0, state.ground.base.soil(cell.centre)};
    });
    // A shape that stands there would otherwise have its hole again at once.
    state.shapes.for_each([&](ContactShape<Real>& shape) {
        if (done && glm::distance(shape.history.patch.centre, disc.centre) < disc.radius)
            shape.history.law = {};
    });
    return done;
}

}  // namespace sulco::detail
