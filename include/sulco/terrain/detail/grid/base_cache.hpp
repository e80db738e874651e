#pragma once
#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

#include "sulco/terrain/detail/grid/tile.hpp"

// What has been sampled of the base surface under a shape. With it a chassis that stays clear of the ground,
// or a wheel on a road, samples each tile only once. The base never changes, so no edit, load or rollback can
// make an entry stale.
namespace sulco::detail {

/// A direct-mapped cache of one value for each tile. Tiles that are fewer than `side()` apart never evict
/// each other.
template <std::copyable Value>
class TileCache {
public:
    explicit TileCache(double tiles_across) {
        while (side_ < tiles_across + 2) side_ *= 2;
        entries_.resize(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_));
    }

    /// A power of two [tiles].
    [[nodiscard]] int side() const { return side_; }

    /// Null on a miss.
    [[nodiscard]] const Value* find(TileKey key) const {
        const Entry& entry = entries_[slot(key)];
        return entry.is_filled && entry.key == key ? &entry.value : nullptr;
    }

    void insert(TileKey key, const Value& value) { entries_[slot(key)] = {key, true, value}; }

private:
    struct Entry {
        TileKey key{};
        bool is_filled = false;
        Value value{};
    };

    [[nodiscard]] std::size_t slot(TileKey key) const {
        return static_cast<std::size_t>(key.y & (side_ - 1)) * static_cast<std::size_t>(side_) +
               static_cast<std::size_t>(key.x & (side_ - 1));
    }

    int side_ = 2;
    std::vector<Entry> entries_;
};

/// A class and not an alias, so that terrain.hpp can declare it.
class UpperBoundCache : public TileCache<UpperBound> {
public:
    using TileCache::TileCache;
};

/// A cache as one query may use it. `move` fills it. `evaluate` only reads it, since any number of threads
/// may evaluate one shape.
template <std::copyable Value>
struct CacheAccess {
    const TileCache<Value>& cache;
    TileCache<Value>* writable;  ///< The same cache, or null.

    [[nodiscard]] Value find_or(TileKey key, const std::invocable auto& sample) const {
        if (const Value* cached = cache.find(key)) return *cached;
        const Value sampled = sample();
        if (writable) writable->insert(key, sampled);
        return sampled;
    }
};

/// Both caches of a shape, as one query may use them.
struct BaseCacheAccess {
    CacheAccess<UpperBound> upper_bounds;
    CacheAccess<OnlySoil> soils;
};

}  // namespace sulco::detail
