#pragma once
#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "sulco/terrain/detail/grid/pool.hpp"
#include "sulco/terrain/detail/grid/tile.hpp"

namespace sulco::detail {

/// The undo log of a grid: each tile that changed after a mark, as it was at that mark.
///
/// Cells are written on many threads, so a tile is not copied at its first write. It is copied when it
/// becomes able to change, and that image moves into the log only if it does.
template <Scalar Real>
class TileJournal {
public:
    /// A place in the log.
    using Mark = std::uint64_t;

    /// Before a tile's cells may change.
    void watch(Tile<Real>& tile) {
        if (tile.stored && !tile.image && is_unlogged(tile)) tile.image = image_of(tile);
    }

    /// Before a tile gets a new version.
    void note(Tile<Real>& tile) {
        if (is_unlogged(tile)) log(tile);
    }

    /// Once a tile's cells can no longer change.
    void release(Tile<Real>& tile) {
        log_unversioned_change(tile);
        drop_image(tile);
    }

    /// Starts the log if it has stopped.
    /// @param version The grid's.
    /// @param most_tiles If more change before the next mark, the log stops. That bounds its memory.
    Mark mark(std::span<Tile<Real>* const> awake, std::uint64_t version, std::size_t most_tiles) {
        for (Tile<Real>* tile : awake) log_unversioned_change(*tile);
        is_on_ = true;
        version_ = version;
        limit_ = end() + most_tiles;
        for (Tile<Real>* tile : awake) watch(*tile);
        return end();
    }

    [[nodiscard]] bool holds(Mark mark) const { return is_on_ && mark >= first_; }

    /// Passes each image that was logged after a mark to `restore`, latest first. Call `mark` next.
    void undo(Mark mark, std::span<Tile<Real>* const> awake,
              const std::invocable<const TileImage<Real>&> auto& restore) {
        limit_ = ~Mark{0};
        for (Tile<Real>* tile : awake) log_unversioned_change(*tile);
        is_on_ = false;
        for (; end() > mark; log_.pop_back()) {
            restore(*log_.back());
            images_.give(log_.back());
        }
    }

    void drop_image(Tile<Real>& tile) { images_.give(tile.image); }

    void drop_before(Mark mark) {
        if (mark <= first_) return;
        const auto kept = log_.begin() + static_cast<std::ptrdiff_t>(mark - first_);
        std::for_each(log_.begin(), kept, [this](auto& image) { images_.give(image); });
        log_.erase(log_.begin(), kept);
        first_ = mark;
    }

    /// No earlier mark is held after this.
    void stop() {
        drop_before(end());
        ++first_;
        is_on_ = false;
    }

private:
    [[nodiscard]] Mark end() const { return first_ + log_.size(); }
    [[nodiscard]] bool is_unlogged(const Tile<Real>& tile) const {
        return is_on_ && tile.version <= version_;
    }

    [[nodiscard]] std::unique_ptr<TileImage<Real>> image_of(const Tile<Real>& tile) {
        auto image = images_.take();
        if (log_.capacity() < images_.made()) log_.reserve(2 * images_.made());
        image->top_lift = tile.top_lift;
        if (tile.stored) image->cells = *tile.cells;
        return image;
    }

    void log(Tile<Real>& tile) {
        if (end() >= limit_) {
            drop_image(tile);
            return stop();
        }
        auto image = tile.image ? std::move(tile.image) : image_of(tile);
        image->key = tile.key;
        image->stored = tile.stored;
        image->older.reset();
        if (tile.stored && tile.by_age.older) image->older = tile.by_age.older->key;
        log_.push_back(std::move(image));
    }

    /// A change too small to move the surface, after rounding, gives a tile no new version. Comparing the
    /// tile with its image finds it.
    void log_unversioned_change(Tile<Real>& tile) {
        if (!tile.image) return;
        if (!is_on_) return drop_image(tile);
        const auto then = std::as_bytes(std::span(&tile.image->cells, 1));
        if (std::memcmp(then.data(), tile.cells.get(), then.size()) != 0) log(tile);
    }

    std::vector<std::unique_ptr<TileImage<Real>>> log_;
    Pool<TileImage<Real>, 64> images_;
    bool is_on_ = false;
    Mark first_ = 0;             ///< Of `log_`.
    Mark limit_ = 0;             ///< At which the log stops.
    std::uint64_t version_ = 0;  ///< The grid's, at the latest mark.
};

}  // namespace sulco::detail
