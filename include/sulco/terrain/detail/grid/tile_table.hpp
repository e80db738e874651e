#pragma once
#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/core/detail/prefetch.hpp"
#include "sulco/terrain/detail/grid/tile.hpp"

namespace sulco::detail {

/// Owns tiles and finds them by key. It is one open-addressed array in which four neighbours along x share a
/// cache line: among many vehicles, the misses of a node-based map cost as much as the soil's laws.
template <Scalar Real>
class TileTable {
public:
    /// What a tile takes here, at the most.
    static constexpr std::size_t bytes_per_tile = 4 * (sizeof(TileKey) + sizeof(void*));

    [[nodiscard]] Tile<Real>* find(TileKey key) const { return slots_[place_of(key)].tile.get(); }

    void prefetch(TileKey key) const { detail::prefetch(&slots_[home_of(key)]); }

    /// There must be none with its key.
    Tile<Real>& insert(std::unique_ptr<Tile<Real>> tile) {
        if (2 * ++count_ > slots_.size()) grow();
        const TileKey key = tile->key;
        SULCO_ASSERT(!find(key), "a key has one tile");
        return *(slots_[place_of(key)] = {key, std::move(tile)}).tile;
    }

    /// There must be one with this key.
    std::unique_ptr<Tile<Real>> extract(TileKey key) {
        std::size_t hole = place_of(key);
        auto tile = std::move(slots_[hole].tile);
        SULCO_ASSERT(tile, "no tile has that key");
        --count_;
        // Those that had to pass the hole move up, so that every search still ends at an empty slot.
        for (std::size_t place = wrapped(hole + 1); slots_[place].tile; place = wrapped(place + 1)) {
            if (wrapped(place - home_of(slots_[place].key)) < wrapped(place - hole)) continue;
            slots_[hole] = std::move(slots_[place]);
            hole = place;
        }
        return tile;
    }

    [[nodiscard]] std::size_t bytes() const { return count_ * bytes_per_tile; }

private:
    struct Slot {
        TileKey key;
        std::unique_ptr<Tile<Real>> tile;
    };

    [[nodiscard]] std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }

    [[nodiscard]] std::size_t home_of(TileKey key) const {
        const auto x = static_cast<std::uint32_t>(key.x), y = static_cast<std::uint32_t>(key.y);
        std::uint64_t mixed = (std::uint64_t{x / 4} << 32 | y) * 0x9e37'79b9'7f4a'7c15;
        mixed = (mixed ^ mixed >> 32) * 0xd6e8'feb8'6659'fd93;
        return wrapped(static_cast<std::size_t>(mixed >> 32) * 4 + x % 4);
    }

    /// Where the key is, or else the empty slot where it belongs.
    [[nodiscard]] std::size_t place_of(TileKey key) const {
        std::size_t place = home_of(key);
        while (slots_[place].tile && slots_[place].key != key) place = wrapped(place + 1);
        return place;
    }

    void grow() {
        for (Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.tile) slots_[place_of(slot.key)] = std::move(slot);
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);  ///< A power of two, at most half full.
    std::size_t count_ = 0;
};

}  // namespace sulco::detail
