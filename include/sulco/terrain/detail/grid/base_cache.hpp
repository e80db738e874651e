#pragma once
#include <cstddef>
#include <optional>
#include <vector>

#include "sulco/terrain/detail/grid/tile.hpp"

namespace sulco::detail {

/// What is known of the base of the tiles under a shape. With it a chassis that stays clear of the ground, or
/// a wheel on a road, samples each tile only once.
class UpperBoundCache {
public:
    /// A tile's soil, or nothing if it has several.
    using OnlySoil = std::optional<SoilIndex>;

    explicit UpperBoundCache(double tiles_across) {
        while (side_ < tiles_across + 2) side_ *= 2;
        entries_.resize(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_));
    }

    /// [tiles]
    [[nodiscard]] int side() const { return side_; }

    [[nodiscard]] const UpperBound* find(TileKey key) const { return find(key, &Entry::upper_bound); }
    [[nodiscard]] const OnlySoil* find_soil(TileKey key) const { return find(key, &Entry::soil); }
    void remember(TileKey key, const UpperBound& upper_bound) { entry_for(key).upper_bound = upper_bound; }
    void remember_soil(TileKey key, OnlySoil soil) { entry_for(key).soil.emplace(soil); }

private:
    struct Entry {
        TileKey key{};
        std::optional<OnlySoil> soil{};
        std::optional<UpperBound> upper_bound{};
    };

    [[nodiscard]] std::size_t slot(TileKey key) const {
        return static_cast<std::size_t>(key.y & (side_ - 1)) * static_cast<std::size_t>(side_) +
               static_cast<std::size_t>(key.x & (side_ - 1));
    }

    template <std::copyable Fact>
    [[nodiscard]] const Fact* find(TileKey key, std::optional<Fact> Entry::*fact) const {
        const Entry& entry = entries_[slot(key)];
        return entry.key == key && entry.*fact ? &*(entry.*fact) : nullptr;
    }

    Entry& entry_for(TileKey key) {
        Entry& entry = entries_[slot(key)];
        if (entry.key != key) entry = {key};
        return entry;
    }

    int side_ = 2;
    std::vector<Entry> entries_;
};

}  // namespace sulco::detail
