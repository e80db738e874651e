#pragma once
#include "sulco/terrain/detail/grid/tile.hpp"

namespace sulco::detail {

/// Tiles in an order, linked through one of their members.
template <Scalar Real, TileLinks<Real> Tile<Real>::*Links>
class TileList {
public:
    [[nodiscard]] Tile<Real>* oldest() const { return oldest_; }
    [[nodiscard]] Tile<Real>* newest() const { return newest_; }

    /// @param older Null puts it first.
    void insert_after(Tile<Real>* older, Tile<Real>& tile) {
        Tile<Real>* newer = std::exchange(older ? (older->*Links).newer : oldest_, &tile);
        (newer ? (newer->*Links).older : newest_) = &tile;
        tile.*Links = {older, newer};
    }

    void append(Tile<Real>& tile) { insert_after(newest_, tile); }

    /// It must be in the list.
    void remove(Tile<Real>& tile) {
        const auto [older, newer] = tile.*Links;
        (older ? (older->*Links).newer : oldest_) = newer;
        (newer ? (newer->*Links).older : newest_) = older;
    }

private:
    Tile<Real>* oldest_ = nullptr;
    Tile<Real>* newest_ = nullptr;
};

}  // namespace sulco::detail
