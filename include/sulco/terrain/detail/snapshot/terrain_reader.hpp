#pragma once
#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "sulco/terrain/detail/snapshot/terrain_writer.hpp"

namespace sulco::detail {

/// Reads a payload twice: once to check it all, and then to apply it. So a bad one changes nothing.
template <Scalar Real>
class TerrainReader {
public:
    static Result<> load(TerrainState<Real>& state, std::span<const std::byte> payload,
                         std::uint32_t version) {
        if (auto valid = TerrainReader(state, payload, version, Pass::check).read(); !valid) return valid;
        state.ground.grid.clear();
        return TerrainReader(state, payload, version, Pass::apply).read();
    }

    /// A checkpoint's bytes have never left the terrain, so they are read once.
    static Result<> load_all_but_tiles(TerrainState<Real>& state, std::span<const std::byte> bytes) {
        TerrainReader reader(state, bytes, terrain_snapshot.version, Pass::apply);
        reader.read_totals();
        return reader.read_contacts();
    }

private:
    enum class Pass { check, apply };

    TerrainReader(TerrainState<Real>& state, std::span<const std::byte> payload, std::uint32_t version,
                  Pass pass)
        : state_(state),
          ground_(state.ground),
          in_(payload),
          version_(version),
          applying_(pass == Pass::apply) {}

    Result<> read() {
        const auto scalar_size = in_.read<std::uint32_t>();
        const auto cell = in_.read<double>();
        if (scalar_size != sizeof(Real)) {
            return Error{std::string("the snapshot was not saved in ") +
                         (sizeof(Real) == 4 ? "float" : "double") + " precision"};
        }
        if (!is_finite(cell) || std::abs(cell / ground_.cell - 1) > 1e-12)
            return Error{"the snapshot has cells of " + to_text(cell) + " m, but the terrain has " +
                         to_text(ground_.cell)};
        if (!ground_.base.fingerprint().matches_stored(in_)) {
            return Error{"the snapshot was saved on another base surface or soil layout"};
        }
        read_totals();
        repeat([&] { read_tile(); });
        return read_contacts();
    }

    void read_totals() {
        const VolumeBalance balance{read_number<double>(1e18), read_number<double>(1e18)};
        const auto seconds_owed = read_number<double>(1);
        if (applying_) {
            ground_.balance = balance;
            state_.slumping.seconds_owed = seconds_owed;
        }
    }

    /// The busy tiles and the shapes, which end a payload.
    Result<> read_contacts() {
        if (applying_) {
            state_.shapes.for_each([](ContactShape<Real>& shape) {
                shape.history = {};
                shape.spoil = {};
                shape.footprint.clear();
                shape.status = Status::lifted;
                shape.is_rolled = false;
            });
        }
        repeat([&] { read_activity(); });
        repeat([&] { read_shape(); });
        if (!is_sound() || in_.remaining() != 0)
            return Error{"the snapshot is damaged: its terrain holds impossible values"};
        return {};
    }

    [[nodiscard]] bool is_sound() const { return in_range_ && !in_.failed(); }

    void repeat(const std::invocable auto& read_one) {
        for (auto count = in_.read<std::uint32_t>(); count > 0 && is_sound(); --count) read_one();
    }

    void expect_within(double number, double limit) {
        in_range_ = in_range_ && is_finite(number) && std::abs(number) <= limit;
    }

    template <Scalar Number>
    Number read_number(double limit) {
        const auto number = in_.read<Number>();
        expect_within(number, limit);
        return number;
    }

    TileKey read_key() {
        const TileKey key{in_.read<std::int32_t>(), in_.read<std::int32_t>()};
        for (const double index : {key.x, key.y}) expect_within(index, 1.1 * max_cell_index / tile_side);
        return key;
    }

    /// Version 1 counts a tile's cells row after row.
    [[nodiscard]] int cell_at(int place) const { return version_ == 1 ? cell_from_rows(place) : place; }

    CellSet read_places() {
        CellSet places;
        in_.read(places.words.data(), places.words.size());
        return places;
    }

    [[nodiscard]] CellSet cells_at(const CellSet& places) const {
        if (version_ > 1) return places;
        CellSet cells;
        places.for_each([&](int place) { cells.add(cell_at(place)); });
        return cells;
    }

    void read_field(auto& field) {
        in_.read(field.data(), tile_cells);
        if (version_ == 1) field = field_from_rows(field);
    }

    void read_tile() {
        const TileKey key = read_key();
        const auto top_lift = read_number<Real>(max_elevation);
        Tile<Real>* tile = applying_ ? &ground_.grid.insert(key, top_lift) : nullptr;
        Cells<Real> scratch;
        Cells<Real>& cells = tile ? *tile->cells : scratch;
        for (auto* field : {&cells.rut.lift, &cells.rut.compaction, &cells.rut.loose}) {
            read_field(*field);
            if (!tile)
                std::for_each(field->begin(), field->end(),
                              [&](Real depth) { expect_within(depth, max_elevation); });
        }
        read_field(cells.soil);
        cells.wetness = {};
        if (version_ > 1) read_field(cells.wetness);
        if (tile) {
            tile->summarise_soils();
        } else {
            for (const SoilIndex soil : cells.soil) in_range_ = in_range_ && ground_.base.names_a_soil(soil);
        }
    }

    void read_activity() {
        const TileKey key = read_key();
        const CellSet held = read_places();
        const CellSet unsettled = cells_at(read_places());
        Activity<Real>* activity = applying_ ? ground_.wake(key).activity.get() : nullptr;
        held.for_each([&](int place) {
            for (const auto field : {&Shear<Real>::x, &Shear<Real>::y, &Shear<Real>::z}) {
                const auto shear = read_number<Real>(2);
                if (activity) (activity->shear().*field)[cell_at(place)] = shear;
            }
        });
        if (!activity) return;
        activity->held = cells_at(held);
        activity->unsettled = unsettled;
    }

    LawState read_law_state() {
        const bool is_ours = in_.read<std::uint32_t>() == ground_.law->tag();
        LawState state{};
        std::size_t next = 0;
        repeat([&] {
            const auto number = read_number<double>(1e18);
            if (is_ours && next < state.size()) state[next++] = number;
        });
        return state;
    }

    /// Inflates the shape as it was. One that has no tyre takes nothing.
    TyreState read_tyre(ContactShape<Real>* shape) {
        if (in_.read<std::uint8_t>() == 0) return {};
        const auto inflation = read_number<double>(1e18);
        TyreState tyre;
        for (double* number : stored_numbers(tyre)) *number = read_number<double>(1e18);
        in_range_ = in_range_ && require_inflation(inflation) && tyre.is_sound();
        if (!shape || !shape->geometry.pneumatic()) return {};
        shape->geometry.inflate(inflation);
        return tyre;
    }

    /// The state goes to the shape in the same slot. Where there is none, its spoil counts as compacted.
    void read_shape() {
        const auto slot = in_.read<std::uint32_t>();
        ContactShape<Real>* shape =
            applying_ && slot < state_.shapes.size() ? state_.shapes.at(slot) : nullptr;
        ContactHistory history;
        Spoil spoil;
        for (double* number : stored_numbers(history, spoil)) *number = read_number<double>(1e18);
        if (version_ == 1) {
            // It had the state of another law where the numbers from `depth` to `mobilised` now are.
            history = {.patch = history.patch, .width = history.width};
        } else {
            history.law = read_law_state();
            if (const bool is_rolled = in_.read<std::uint8_t>() != 0; shape) shape->is_rolled = is_rolled;
            history.tyre = read_tyre(shape);
        }
        const double widest = max_cells_across_shape * ground_.cell;
        expect_within(glm::length(history.patch.spread), square(widest));
        expect_within(glm::length(spoil.path), Bulldozer<Real>::longest_path * ground_.cell);
        expect_within(history.depth - widest / 2, widest / 2);
        expect_within(glm::length(history.to_tail), widest);
        expect_within(glm::length(history.mobilised), 2);
        expect_within(std::abs(spoil.pressed) + std::abs(spoil.dug), square(widest) * widest);
        in_range_ = in_range_ && ground_.covers(history.patch.centre);
        repeat([&] {
            const std::pair held{read_key(), cells_at(read_places())};
            if (shape) shape->footprint.push_back(held);
        });
        if (shape) {
            shape->history = history;
            shape->spoil = spoil;
        } else if (applying_) {
            ground_.balance.compacted += spoil.volume();
        }
    }

    TerrainState<Real>& state_;
    Ground<Real>& ground_;
    ByteReader in_;
    std::uint32_t version_;
    bool applying_;
    bool in_range_ = true;
};

}  // namespace sulco::detail
