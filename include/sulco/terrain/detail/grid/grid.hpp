#pragma once
#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/terrain/detail/grid/base_surface.hpp"
#include "sulco/terrain/detail/grid/tile_table.hpp"

namespace sulco::detail {

/// Keeps objects that are no longer needed, so that a long drive stops allocating them.
template <std::default_initializable Object>
class Pool {
public:
    [[nodiscard]] std::unique_ptr<Object> take() {
        if (spare_.empty()) {
            if (++made_ > spare_.capacity()) spare_.reserve(2 * made_);  // Giving back then never allocates.
            return std::make_unique<Object>();
        }
        auto object = std::move(spare_.back());
        spare_.pop_back();
        return object;
    }
    void give(std::unique_ptr<Object>& object) {
        if (object) spare_.push_back(std::move(object));
    }
    [[nodiscard]] std::size_t bytes() const {
        return made_ * sizeof(Object) + spare_.capacity() * sizeof(void*);
    }

private:
    std::vector<std::unique_ptr<Object>> spare_;
    std::size_t made_ = 0;
};

/// The sparse, unbounded set of tiles. A tile is awake while shapes are near it, and is stored once it has
/// changed; one that is neither does not exist. No result depends on which tiles are awake.
template <Scalar Real>
class Grid {
public:
    /// A stored tile, its entry, and the entry that is left of a forgotten one.
    static constexpr std::size_t entry_bytes =
        sizeof(Tile<Real>) + TileTable<Real>::bytes_per_tile + 2 * sizeof(void*);
    static constexpr std::size_t stored_tile_bytes = sizeof(Cells<Real>) + 2 * entry_bytes;

    /// Null where the ground is as its base.
    [[nodiscard]] const Tile<Real>* find(TileKey key) const {
        const Tile<Real>* tile = tiles_.find(key);
        return tile && tile->cells ? tile : nullptr;
    }

    /// The tile with its cells and its activity, made if need be.
    Tile<Real>& wake(TileKey key, const BaseSurface& base) {
        Tile<Real>& tile = entry(key);
        tile.idle_seconds = 0;
        if (!tile.cells) {
            Cells<Real>& cells = give_cells(tile);
            cells.rut = {};
            cells.wetness = {};
            base.sample(key, cells.soil);
            tile.one_soil = is_one_soil(cells.soil);
        }
        if (!tile.activity) {
            Activity<Real>& activity = *(tile.activity = activities_.take());
            base.sample(key, activity.base);
            activity.shear = {};
            activity.held = activity.kept = activity.unsettled = activity.slumping = {};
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
            if (tile->activity->held.any() || tile->activity->unsettled.any()) return false;
            sleep(*tile);
            return true;
        });
    }

    /// Returns to its base the stored tile that changed longest ago and is not in use. False if there is
    /// none.
    bool forget_oldest(const std::invocable<const Tile<Real>&> auto& before_forgetting) {
        while (oldest_ && !oldest_->cells) drop_record(*oldest_);
        for (Tile<Real>* tile = oldest_; tile; tile = tile->newer) {
            const auto* activity = tile->activity.get();
            if (!tile->stored || (activity && (activity->held.any() || activity->unsettled.any()))) continue;
            before_forgetting(*tile);
            if (activity) std::erase(awake_, tile);
            forget(*tile);
            return true;
        }
        return false;
    }

    /// Returns the ground to its base, but for the `count` stored tiles that changed longest ago. Readers
    /// hear of each that goes.
    void keep_oldest(std::size_t count) {
        SULCO_ASSERT(count <= stored_count_, "only stored tiles can be kept");
        for (Tile<Real>* tile : awake_) sleep(*tile);
        awake_.clear();
        top_lift_ = 0;
        const Tile<Real>* tile = next_stored(nullptr);
        for (std::size_t kept = 0; kept < count; ++kept, tile = next_stored(tile))
            top_lift_ = std::max(top_lift_, tile->top_lift);
        while (stored_count_ > count) forget(*tiles_.find(std::exchange(tile, next_stored(tile))->key));
    }

    /// The stored tile that changed next after this one, or first of all after null. Null at the end.
    [[nodiscard]] const Tile<Real>* next_stored(const Tile<Real>* tile) const {
        tile = tile ? tile->newer : oldest_;
        while (tile && !tile->stored) tile = tile->newer;
        return tile;
    }

    /// From the one that changed longest ago.
    void for_each_stored(const std::invocable<const Tile<Real>&> auto& visit) const {
        for (const Tile<Real>* tile = next_stored(nullptr); tile; tile = next_stored(tile)) visit(*tile);
    }

    std::uint64_t changed_since(std::uint64_t version, std::vector<TileKey>& keys) const {
        keys.clear();
        for (const Tile<Real>* tile = newest_; tile && tile->version > version; tile = tile->older) {
            keys.push_back(tile->key);
        }
        return version_;
    }

    /// No lift anywhere is above this [m].
    [[nodiscard]] Real top_lift() const { return top_lift_; }
    [[nodiscard]] std::size_t stored_count() const { return stored_count_; }
    [[nodiscard]] std::size_t bytes() const {
        return tiles_.bytes() + entries_.bytes() + cells_.bytes() + activities_.bytes();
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

    void sleep(Tile<Real>& tile) {
        activities_.give(tile.activity);
        if (tile.stored) return;
        cells_.give(tile.cells);
        if (tile.version == 0) drop_record(tile);
    }

    void store(Tile<Real>& tile) {
        if (!std::exchange(tile.stored, true)) ++stored_count_;
        top_lift_ = std::max(top_lift_, tile.top_lift);
        renew(tile);
    }

    /// The entry stays, with a new version, so that readers learn that the tile is gone.
    void forget(Tile<Real>& tile) {
        SULCO_ASSERT(tile.stored, "a tile is forgotten once");
        activities_.give(tile.activity);
        cells_.give(tile.cells);
        tile.stored = false;
        --stored_count_;
        renew(tile);
    }

    void drop_record(Tile<Real>& tile) {
        unlink(tile);
        auto entry = tiles_.extract(tile.key);
        entries_.give(entry);
    }

    void unlink(Tile<Real>& tile) {
        if (tile.version == 0) return;
        (tile.older ? tile.older->newer : oldest_) = tile.newer;
        (tile.newer ? tile.newer->older : newest_) = tile.older;
    }

    void renew(Tile<Real>& tile) {
        unlink(tile);
        tile.version = ++version_;
        tile.older = newest_;
        tile.newer = nullptr;
        (newest_ ? newest_->newer : oldest_) = &tile;
        newest_ = &tile;
    }

    TileTable<Real> tiles_;
    Pool<Tile<Real>> entries_;
    Pool<Cells<Real>> cells_;
    Pool<Activity<Real>> activities_;
    std::vector<Tile<Real>*> awake_;
    std::vector<std::pair<TileKey, Tile<Real>*>> changed_;
    Tile<Real>* oldest_ = nullptr;
    Tile<Real>* newest_ = nullptr;
    std::uint64_t version_ = 0;
    std::size_t stored_count_ = 0;
    Real top_lift_ = 0;
};

}  // namespace sulco::detail
