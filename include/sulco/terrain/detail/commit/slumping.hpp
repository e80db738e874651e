#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/core/workers.hpp"
#include "sulco/terrain/detail/commit/bulldozing.hpp"
#include "sulco/terrain/detail/commit/steep_cells.hpp"
#include "sulco/terrain/detail/grid/prefetching.hpp"

namespace sulco::detail {

/// One round of slumping on one tile.
template <Scalar Real>
class TileSlump {
public:
    TileSlump(const Ground<Real>& ground, const Neighbourhood<Real>& around)
        : ground_(ground),
          around_(around),
          tile_(around.centre()),
          slack_(static_cast<Real>(tolerance * ground.cell)) {}

    void run(SteepCells<Real>& steep) {
        CellSet cells = tile_.activity->slumping - tile_.activity->held;
        // A filter in SIMD. With less slack than `slump` has, rounding cannot make it miss a cell.
        if (tile_.only_soil) cells = steep.among(cells, around_, repose_at(0), slack_ * Real(0.9));
        if (!cells.any()) return;
        for (std::size_t slot = 0; slot < 9; ++slot) {
            if (const Tile<Real>* tile = around_.tiles[slot])
                surfaces_[slot] = {tile->activity->base.relief->height.data(), tile->cells->rut.lift.data(),
                                   around_.datum_of(*tile)};
        }
        cells.for_each([&](int cell) { slump(cell); });
    }

private:
    /// Soil starts to run at a slope this much above its repose, and stops as much below.
    static constexpr double tolerance = 0.02;
    static constexpr Real diagonal = std::numbers::sqrt2_v<Real>;
    static constexpr std::array<Real, 8> distances{1, 1, 1, 1, diagonal, diagonal, diagonal, diagonal};

    /// What gives the heights of a tile of the neighbourhood.
    struct Surface {
        const Real *base, *lift;
        Real datum;
    };

    /// Above the datum of the tile in hand [m].
    [[nodiscard]] Real level(NeighbourCell at) const {
        const Surface& surface = surfaces_[at.slot];
        return surface.base[at.cell] + surface.lift[at.cell] + surface.datum;
    }

    [[nodiscard]] std::pair<Tile<Real>*, int> neighbour(int cell, std::size_t way) const {
        return {around_.tiles[neighbour_cells[cell][way].slot], neighbour_cells[cell][way].cell};
    }

    /// The drop to the next cell that loose soil can stand [m].
    [[nodiscard]] Real repose_at(int cell) const {
        return static_cast<Real>(ground_.material(tile_.soil_of(cell)).tan_repose * ground_.cell);
    }

    [[nodiscard]] bool takes_soil(const Tile<Real>& tile, int cell) const {
        return cells_taking_soil(ground_, tile, cell, 1) != 0;
    }

    /// Lets a cell's loose soil run to each neighbour that lies below its angle of repose, and wakes each
    /// neighbour that stands above it.
    void slump(int cell) {
        Cells<Real>& cells = *tile_.cells;
        const Real repose = repose_at(cell),
                   own_level = level({centre_slot, static_cast<std::uint8_t>(cell)});
        // A hillside that is itself too steep holds a thin cover, or one rut would start an endless slide.
        const auto thin_cover = std::min(static_cast<Real>(0.15 * ground_.cell), repose);
        std::array<Real, 8> drops, excess;
        unsigned steep = 0, outlets = 0;
        for (std::size_t way = 0; way < 8; ++way) {
            drops[way] = own_level - level(neighbour_cells[cell][way]);
            excess[way] = std::abs(drops[way]) - repose * distances[way];
            steep |= static_cast<unsigned>(excess[way] > slack_) << way;
        }
        for (; steep != 0; steep &= steep - 1) {
            const auto way = static_cast<std::size_t>(std::countr_zero(steep));
            const auto [other, at] = neighbour(cell, way);
            const bool is_lower = drops[way] > 0;
            if ((is_lower ? cells.rut.loose[cell] : other->cells->rut.loose[at]) <= Real(least_loose))
                continue;
            const Real over_base = cells.rut.lift[cell] - other->cells->rut.lift[at];
            excess[way] = std::min(excess[way], (is_lower ? over_base : -over_base) - thin_cover);
            if (excess[way] <= slack_) continue;
            if (is_lower && takes_soil(*other, at)) outlets |= 1U << way;
            if (!is_lower && takes_soil(tile_, cell)) other->activity->unsettled.add(at);
        }
        if (outlets != 0) pour(cell, outlets, excess);
    }

    /// @param outlets A bit for each way in which the soil runs.
    void pour(int cell, unsigned outlets, std::array<Real, 8> excess) {
        Real total = 0;
        Real steepest = 0;
        for (std::size_t way = 0; way < 8; ++way) {
            excess[way] = (outlets >> way & 1) != 0 ? excess[way] + slack_ : 0;
            total += excess[way];
            steepest = std::max(steepest, excess[way]);
        }
        // This much brings the steepest neighbour to where soil stops.
        Cells<Real>& cells = *tile_.cells;
        const Real moved = std::min(cells.rut.loose[cell], steepest * total / (total + steepest));
        for (; outlets != 0; outlets &= outlets - 1) {
            const auto way = static_cast<std::size_t>(std::countr_zero(outlets));
            const auto [other, at] = neighbour(cell, way);
            add_loose(*other, at, moved / total * excess[way]);
            if (other->cells->rut.loose[at] > 0) other->activity->unsettled.add(at);
        }
        add_loose(tile_, cell, -moved);
        tile_.activity->unsettled.add(cell);
    }

    static void add_loose(Tile<Real>& tile, int cell, Real depth) {
        tile.set_lift(cell, tile.cells->rut.lift[cell] + depth);
        tile.cells->rut.loose[cell] += depth;
    }

    const Ground<Real>& ground_;
    const Neighbourhood<Real>& around_;
    Tile<Real>& tile_;
    Real slack_;  ///< [m]
    std::array<Surface, 9> surfaces_;
};

/// Brings berms to their angle of repose, in rounds. Settled ground costs nothing.
template <Scalar Real>
class Slumping {
public:
    double seconds_owed = 0;  ///< Simulated time that no round has covered yet.

    void advance(Ground<Real>& ground, double dt, const ParallelFor& parallel_for) {
        constexpr double round_seconds = 1.0 / 30;
        constexpr double most_rounds = 4;
        seconds_owed = std::min(seconds_owed + dt, most_rounds * round_seconds);
        while (seconds_owed > round_seconds * (1 - 1e-6)) {
            seconds_owed -= round_seconds;
            gather(ground);
            for (const auto& group : groups_) {
                if (group.empty()) continue;
                for_each_range(parallel_for, group.size(), 32, [&](std::size_t begin, std::size_t end) {
                    SteepCells<Real> steep;
                    for (std::size_t i = begin; i < end; ++i) {
                        if (outgrows_cache(ground)) prefetch_slumps(std::span(group).subspan(i, end - i));
                        TileSlump<Real>(ground, group[i]).run(steep);
                    }
                });
            }
        }
    }

private:
    static void prefetch_slumps(std::span<const Neighbourhood<Real>> coming) {
        if (coming.size() <= 6) return;
        for (const Tile<Real>* tile : coming[6].tiles)
            if (tile) prefetch(tile);
        for (const Tile<Real>* tile : coming[4].tiles)
            if (tile) prefetch(tile->activity.get());
        SteepCells<Real>::prefetch_around(coming[2].centre().activity->slumping, coming[2]);
    }

    void gather(Ground<Real>& ground) {
        for (auto& group : groups_) {
            group.clear();
            group.reserve(ground.grid.awake().capacity());
        }
        const std::size_t count = ground.grid.awake().size();  // Tiles that wake here have nothing to slump.
        for (std::size_t i = 0; i < count; ++i) {
            if (i + 8 < count) prefetch(ground.grid.awake()[i + 8]->activity.get());
            Tile<Real>& tile = *ground.grid.awake()[i];
            if (!tile.activity->unsettled.any()) continue;
            tile.activity->slumping = std::exchange(tile.activity->unsettled, {});
            const auto third = [](int index) { return (index % 3 + 3) % 3; };
            groups_[third(tile.key.y) * 3 + third(tile.key.x)].push_back(neighbourhood(ground, tile));
        }
    }

    static Neighbourhood<Real> neighbourhood(Ground<Real>& ground, Tile<Real>& tile) {
        Neighbourhood<Real> around;
        for (int slot = 0; slot < 9; ++slot) {
            if (!(tile.activity->slumping & bordering_cells[slot]).any()) continue;
            around.tiles[slot] = slot == centre_slot
                                     ? &tile
                                     : &ground.wake({tile.key.x + slot % 3 - 1, tile.key.y + slot / 3 - 1});
        }
        return around;
    }

    /// Tiles of one group are three apart, so they share no neighbour: any order gives the same ground.
    std::array<std::vector<Neighbourhood<Real>>, 9> groups_;
};

}  // namespace sulco::detail
