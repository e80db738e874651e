#pragma once
#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/terrain/detail/grid/base_surface.hpp"
#include "sulco/terrain/detail/grid/tile_journal.hpp"
#include "sulco/terrain/detail/grid/tile_list.hpp"
#include "sulco/terrain/detail/grid/tile_table.hpp"

namespace sulco::detail {

/// The sparse, unbounded set of tiles. A tile is awake while shapes are near it, and is stored once it has
/// changed; one that is neither does not exist. No result depends on which tiles are awake.
template <Scalar Real>
class Grid {
public:
    static constexpr std::size_t entry_bytes =
        sizeof(Tile<Real>) + TileTable<Real>::bytes_per_tile + 2 * sizeof(void*);
    /// What the memory budget counts for a stored tile: its cells, its entry, and the entry that is left of a
    /// forgotten one.
    static constexpr std::size_t stored_tile_bytes = sizeof(Cells<Real>) + 2 * entry_bytes;

    [[nodiscard]] const TileTable<Real>& table() const { return tiles_; }

    /// Null where the ground is as its base.
    [[nodiscard]] const Tile<Real>* find(TileKey key) const {
        const Tile<Real>* tile = tiles_.find(key);
        return tile && tile->cells ? tile : nullptr;
    }

    /// The tile with its cells, made if need be. Whoever changes one that is not awake must then `store` it.
    Tile<Real>& open(TileKey key, const BaseSurface& base) {
        Tile<Real>& tile = entry(key);
        if (!tile.cells) {
            Cells<Real>& cells = give_cells(tile);
            cells.rut = {};
            cells.wetness = {};
            base.sample(key, cells.soil);
            tile.summarise_soils();
        }
        journal_.watch(tile);
        return tile;
    }

    /// The tile with its cells and its activity.
    Tile<Real>& wake(TileKey key, const BaseSurface& base) {
        Tile<Real>& tile = open(key, base);
        tile.idle_seconds = 0;
        if (!tile.activity) {
            Activity<Real>& activity = *(tile.activity = activities_.take());
            activity.fields = fields_.take();
            activity.base = base.sample(key, activity.fields->relief);
            activity.shear() = {};
            activity.held = activity.held_still = activity.unsettled = activity.slumping = {};
            activity.first_imprint = nullptr;
            awake_.push_back(&tile);
        }
        return tile;
    }

    /// A sleeping tile whose cells the caller fills. It counts as changed, after all the others.
    Tile<Real>& insert(TileKey key, Real top_lift) {
        Tile<Real>& tile = entry(key);
        if (!tile.cells) give_cells(tile);
        tile.top_lift = top_lift;
        store(tile);
        return tile;
    }

    /// Keeps a tile that has changed, under a new version.
    void store(Tile<Real>& tile) {
        journal_.note(tile);
        list_after(by_age_.newest() == &tile ? tile.by_age.older : by_age_.newest(), tile);
    }

    [[nodiscard]] const std::vector<Tile<Real>*>& awake() const { return awake_; }

    /// Gives the tiles that changed a new version, in the order of their keys.
    void publish_changes() {
        changed_.clear();
        changed_.reserve(awake_.capacity());
        for (Tile<Real>* tile : awake_) {
            if (std::exchange(tile->changed, false)) changed_.emplace_back(tile->key, tile);
        }
        std::sort(changed_.begin(), changed_.end(),
                  [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& [key, tile] : changed_) store(*tile);
    }

    /// Puts to sleep the tiles on which nothing has happened for a while.
    void age(double seconds) {
        constexpr double idle_limit = 0.25;  // [s] Longer than a shape waits between laying down its berms.
        std::erase_if(awake_, [&](Tile<Real>* tile) {
            tile->idle_seconds += seconds;
            if (tile->idle_seconds <= idle_limit + seconds) return false;
            if (tile->activity->is_busy()) return false;
            sleep(*tile);
            return true;
        });
    }

    /// Returns to its base the stored tile that changed longest ago and is not in use. False if there is
    /// none.
    bool forget_oldest(const std::invocable<const Tile<Real>&> auto& before_forgetting) {
        while (by_version_.oldest() && !by_version_.oldest()->cells) drop_entry(*by_version_.oldest());
        for (Tile<Real>* tile = by_age_.oldest(); tile; tile = tile->by_age.newer) {
            const auto* activity = tile->activity.get();
            if (activity && activity->is_busy()) continue;
            before_forgetting(*tile);
            if (activity) std::erase(awake_, tile);
            forget(*tile);
            return true;
        }
        return false;
    }

    /// Returns the ground to its base. Readers hear of each tile that goes.
    void clear() {
        journal_.stop();
        for (Tile<Real>* tile : awake_) sleep(*tile);
        awake_.clear();
        top_lift_ = 0;
        while (by_age_.oldest()) forget(*by_age_.oldest());
    }

    [[nodiscard]] TileJournal<Real>& journal() { return journal_; }

    /// Names the tiles as they are now, for `undo`. See `TileJournal::mark`.
    std::uint64_t mark(std::size_t most_tiles) { return journal_.mark(awake_, version_, most_tiles); }

    /// Returns the tiles to a mark that the journal holds, with no shear and nothing to slump. Readers hear
    /// of each that changes back, but it takes its old place by age. Call `mark` next.
    void undo(std::uint64_t mark) {
        journal_.undo(mark, awake_, [this](const TileImage<Real>& image) { restore(image); });
        std::erase_if(awake_, [](const Tile<Real>* tile) { return !tile->activity; });
        for (Tile<Real>* tile : awake_) {
            Activity<Real>& activity = *tile->activity;
            if (activity.held.any()) activity.shear() = {};
            activity.held = activity.unsettled = {};
        }
    }

    /// From the one that changed longest ago.
    void for_each_stored(const std::invocable<const Tile<Real>&> auto& visit) const {
        for (const Tile<Real>* tile = by_age_.oldest(); tile; tile = tile->by_age.newer) visit(*tile);
    }

    std::uint64_t changed_since(std::uint64_t version, std::vector<TileKey>& keys) const {
        keys.clear();
        for (const Tile<Real>* tile = by_version_.newest(); tile && tile->version > version;
             tile = tile->by_version.older)
            keys.push_back(tile->key);
        return version_;
    }

    /// No lift anywhere is above this [m].
    [[nodiscard]] Real top_lift() const { return top_lift_; }
    [[nodiscard]] std::size_t stored_count() const { return stored_count_; }
    [[nodiscard]] std::size_t bytes() const {
        return tiles_.bytes() + entries_.bytes() + cells_.bytes() + activities_.bytes() + fields_.bytes();
    }

private:
    Tile<Real>& entry(TileKey key) {
        if (Tile<Real>* found = tiles_.find(key)) return *found;
        auto tile = entries_.take();
        *tile = {};
        tile->key = key;
        return tiles_.insert(std::move(tile));
    }

    Cells<Real>& give_cells(Tile<Real>& tile) {
        tile.top_lift = 0;
        return *(tile.cells = cells_.take());
    }

    void drop_activity(Tile<Real>& tile) {
        if (tile.activity) fields_.give(tile.activity->fields);
        activities_.give(tile.activity);
    }

    void sleep(Tile<Real>& tile) {
        journal_.release(tile);
        drop_activity(tile);
        if (tile.stored) return;
        cells_.give(tile.cells);
        if (tile.version == 0) drop_entry(tile);
    }

    void restore(const TileImage<Real>& image) {
        if (!image.stored) {
            if (Tile<Real>* made = tiles_.find(image.key); made && made->stored) forget(*made);
            return;
        }
        Tile<Real>& tile = entry(image.key);
        journal_.drop_image(tile);
        (tile.cells ? *tile.cells : give_cells(tile)) = image.cells;
        tile.top_lift = image.top_lift;
        tile.summarise_soils();
        list_after(image.older ? tiles_.find(*image.older) : nullptr, tile);
    }

    /// Stores a tile next after another by age, or first after null.
    void list_after(Tile<Real>* older, Tile<Real>& tile) {
        if (std::exchange(tile.stored, true)) {
            by_age_.remove(tile);
        } else {
            ++stored_count_;
        }
        by_age_.insert_after(older, tile);
        top_lift_ = std::max(top_lift_, tile.top_lift);
        give_new_version(tile);
    }

    /// The entry stays, with a new version, so that readers learn that the tile is gone.
    void forget(Tile<Real>& tile) {
        SULCO_ASSERT(tile.stored, "a tile is forgotten once");
        journal_.note(tile);
        journal_.drop_image(tile);
        by_age_.remove(tile);
        drop_activity(tile);
        cells_.give(tile.cells);
        tile.stored = false;
        --stored_count_;
        give_new_version(tile);
    }

    void drop_entry(Tile<Real>& tile) {
        if (tile.version != 0) by_version_.remove(tile);
        auto entry = tiles_.extract(tile.key);
        entries_.give(entry);
    }

    void give_new_version(Tile<Real>& tile) {
        if (tile.version != 0) by_version_.remove(tile);
        tile.version = ++version_;
        by_version_.append(tile);
    }

    TileTable<Real> tiles_;
    Pool<Tile<Real>, 64> entries_;
    Pool<Cells<Real>> cells_;
    Pool<Activity<Real>, 64> activities_;
    Pool<ActivityFields<Real>> fields_;
    std::vector<Tile<Real>*> awake_;
    std::vector<std::pair<TileKey, Tile<Real>*>> changed_;
    TileList<Real, &Tile<Real>::by_version> by_version_;
    TileList<Real, &Tile<Real>::by_age> by_age_;
    TileJournal<Real> journal_;
    std::uint64_t version_ = 0;
    std::size_t stored_count_ = 0;
    Real top_lift_ = 0;
};

}  // namespace sulco::detail
