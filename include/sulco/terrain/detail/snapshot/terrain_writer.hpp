#pragma once
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "sulco/core/detail/snapshot.hpp"
#include "sulco/terrain/detail/commit/terrain_state.hpp"

// A terrain's state as bytes. docs/snapshot-format.md has the layout.
namespace sulco::detail {

inline constexpr SnapshotKind terrain_snapshot{"terrain", 2};

/// A shape's numbers, in the order in which they are stored.
template <class HistoryType, class SpoilType>
requires std::same_as<std::remove_const_t<HistoryType>, ContactHistory>
auto stored_numbers(HistoryType& history, SpoilType& spoil) {
    auto& patch = history.patch;
    return std::array{&patch.area,          &patch.centre.x,      &patch.centre.y,      &patch.spread.x,
                      &patch.spread.y,      &patch.spread.z,      &history.width,       &history.depth,
                      &history.to_tail.x,   &history.to_tail.y,   &history.mobilised.x, &history.mobilised.y,
                      &history.mobilised.z, &history.mobilised.w, &spoil.pressed,       &spoil.dug,
                      &spoil.path.x,        &spoil.path.y,        &spoil.seconds};
}

/// A tyre's numbers after its inflation.
template <class State>
requires std::same_as<std::remove_const_t<State>, TyreState>
auto stored_numbers(State& tyre) {
    return std::array{&tyre.flattening,   &tyre.pressure,     &tyre.length,   &tyre.flat_share,
                      &tyre.road_slope.x, &tyre.road_slope.y, &tyre.ring_rise};
}

template <Scalar Real>
class TerrainWriter {
public:
    static void write(ByteWriter& out, const TerrainState<Real>& state) {
        out.make_room((state.ground.grid.stored_count() + 8) * (sizeof(Cells<Real>) + 16));
        TerrainWriter writer(out);
        writer.write_header(state);
        writer.write_totals(state);
        writer.write_tiles(state.ground.grid);
        std::vector<Tile<Real>*> by_key = state.ground.grid.awake();
        std::ranges::sort(by_key, {}, &Tile<Real>::key);
        writer.write_activity(by_key);
        writer.write_shapes(state);
    }

    /// For a checkpoint.
    static void write_all_but_tiles(ByteWriter& out, const TerrainState<Real>& state) {
        TerrainWriter writer(out);
        writer.write_totals(state);
        writer.write_activity(state.ground.grid.awake());
        writer.write_shapes(state);
    }

private:
    explicit TerrainWriter(ByteWriter& out) : out_(out) {}

    void write_count(std::size_t count) { out_.write(static_cast<std::uint32_t>(count)); }
    void write(const CellSet& cells) { out_.write(cells.words.data(), cells.words.size()); }
    void write(TileKey key) {
        out_.write(key.x);
        out_.write(key.y);
    }

    void write_header(const TerrainState<Real>& state) {
        write_count(sizeof(Real));
        out_.write(state.ground.cell);
        state.ground.base.fingerprint().write(out_);
    }

    void write_totals(const TerrainState<Real>& state) {
        out_.write(state.ground.balance.compacted);
        out_.write(state.ground.balance.edited);
        out_.write(state.slumping.seconds_owed);
    }

    void write_tiles(const Grid<Real>& grid) {
        write_count(grid.stored_count());
        grid.for_each_stored([&](const Tile<Real>& tile) {
            const Cells<Real>& cells = *tile.cells;
            write(tile.key);
            out_.write(tile.top_lift);
            for (const auto* field : {&cells.rut.lift, &cells.rut.compaction, &cells.rut.loose})
                out_.write(field->data(), tile_cells);
            out_.write(cells.soil.data(), tile_cells);
            out_.write(cells.wetness.data(), tile_cells);
        });
    }

    void write_activity(std::span<Tile<Real>* const> awake) {
        const auto is_busy = [](const Tile<Real>* tile) { return tile->activity->is_busy(); };
        write_count(static_cast<std::size_t>(std::ranges::count_if(awake, is_busy)));
        for (const Tile<Real>* tile : awake) {
            if (!is_busy(tile)) continue;
            const Activity<Real>& activity = *tile->activity;
            write(tile->key);
            write(activity.held);
            write(activity.unsettled);
            out_.write_each([&](const auto& write_number) {
                activity.held.for_each([&](int cell) {
                    write_number(activity.shear().x[cell]);
                    write_number(activity.shear().y[cell]);
                    write_number(activity.shear().z[cell]);
                });
            });
        }
    }

    void write_shapes(const TerrainState<Real>& state) {
        std::size_t count = 0;
        state.shapes.for_each([&](const ContactShape<Real>&) { ++count; });
        write_count(count);
        for (std::uint32_t slot = 0; slot < state.shapes.size(); ++slot) {
            const ContactShape<Real>* shape = state.shapes.at(slot);
            if (!shape) continue;
            out_.write_each([&](const auto& write_number) {
                write_number(slot);
                for (const double* number : stored_numbers(shape->history, shape->spoil))
                    write_number(*number);
                write_number(state.ground.law->tag());
                write_number(static_cast<std::uint32_t>(shape->history.law.size()));
                for (const double number : shape->history.law) write_number(number);
                write_number(static_cast<std::uint8_t>(shape->is_rolled));
            });
            write_tyre(*shape);
            write_count(shape->footprint.size());
            for (const auto& [key, cells] : shape->footprint) {
                write(key);
                write(cells);
            }
        }
    }

    void write_tyre(const ContactShape<Real>& shape) {
        const Wheel* wheel = shape.geometry.pneumatic();
        out_.write(static_cast<std::uint8_t>(wheel != nullptr));
        if (!wheel) return;
        out_.write(wheel->tyre->inflation);
        for (const double* number : stored_numbers(shape.history.tyre)) out_.write(*number);
    }

    ByteWriter& out_;
};

}  // namespace sulco::detail
