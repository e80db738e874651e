#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/terrain/detail/grid/ground.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

namespace sulco::detail {

/// A bit for each of `count` cells from `first` on which soil can be laid: not under a shape, nor on rock,
/// which it would turn into more rock.
template <Scalar Real>
[[nodiscard]] unsigned cells_taking_soil(const Ground<Real>& ground, const Tile<Real>& tile, int first,
                                         int count) {
    if (!ground.may_change(tile)) return 0;
    unsigned open = ~tile.activity->held.run(first, count) & ((1U << count) - 1);
    if (tile.only_soil) return ground.material(*tile.only_soil).rock ? 0 : open;
    for (int i = 0; i < count; ++i) {
        if (ground.material(tile.cells->soil[first + i]).rock) open &= ~(1U << i);
    }
    return open;
}

/// Spoil that is due, and where it comes from.
struct Deposit {
    Spoil spoil;
    Patch patch;
    double depth;  ///< To which the shape is buried [m].
    Vec2 to_tail;  ///< From the patch's centre to where a rim drops its soil [m].
};

/// A rectangle on the ground, with edges that fade over one cell. Lengths are in cells.
struct Strip {
    Vec2 centre;
    Vec2 along;  ///< Of unit length.
    double length, breadth;
    bool ridged;  ///< It falls from its middle to nothing at its sides. If not, it is level.

    /// Half the size of the box around it.
    [[nodiscard]] Vec2 reach() const {
        return (glm::abs(along) * (length + 1) +
                glm::abs(Vec2(along.y, along.x)) * (breadth + (ridged ? 0 : 1))) /
               2.0;
    }
};

/// The share of a strip's soil that falls on each cell. Those of all cells add up to about 1.
template <SULCO_TARGET::LaneType V>
class StripShares {
public:
    explicit StripShares(const Strip& strip)
        : along_x_(strip.along.x),
          along_y_(strip.along.y),
          lengthwise_(Profile::level(strip.length)),
          crosswise_(strip.ridged ? Profile::ridge(strip.breadth) : Profile::level(strip.breadth)) {}

    /// Of the cells around points that are given from the strip's centre.
    [[nodiscard]] SULCO_INLINE V at(V x, V y) const {
        return lengthwise_.at(x * along_x_ + y * along_y_) * crosswise_.at(y * along_x_ - x * along_y_);
    }

private:
    /// A trapezium of area 1.
    struct Profile {
        V half_base, top, scale;

        static Profile level(double size) { return {(size + 1) / 2, std::min(size, 1.0), 1 / size}; }
        static Profile ridge(double size) { return {size / 2, size / 2, 4 / square(size)}; }
        [[nodiscard]] SULCO_INLINE V at(V distance) const {
            return clamp(half_base - abs(distance), V(0), top) * scale;
        }
    };

    V along_x_, along_y_;
    Profile lengthwise_, crosswise_;
};

/// Lays a shape's spoil down around its patch. The strips have sizes of their own and not the grid's, and
/// those of a steady drive join up evenly, so the ground behind a wheel is the same at any cell, heading and
/// speed.
template <Scalar Real>
class Bulldozer {
public:
    explicit Bulldozer(Ground<Real>& ground) : ground_(ground) {}

    /// Spoil gathers until the shape has gone this far [cells], so that berms cost the same at any step.
    static constexpr double longest_path = 2;

    static bool is_due(const Spoil& spoil, double cell) {
        constexpr double longest_wait = 0.1;  // [s]
        return spoil.seconds >= longest_wait || glm::length(spoil.path) >= longest_path * cell;
    }

    void lay_down(const Deposit& deposit) {
        const Vec2 path = deposit.spoil.path / ground_.cell;
        const double travelled = glm::length(path);
        if (deposit.spoil.dug > 0) backfill(deposit, path);

        // What was pressed out goes to both sides of a shape that travels, and all around one that stands.
        const bool is_standing = travelled < 1e-3;
        const Vec2 ahead = is_standing ? Vec2(1, 0) : path / travelled;
        for (const double way : {-1.0, 1.0}) {
            const double volume = deposit.spoil.pressed / (is_standing ? 4 : 2);
            raise_berm(deposit, Vec2(-ahead.y, ahead.x) * way, path, volume);
            if (is_standing) raise_berm(deposit, ahead * way, Vec2(0.0), volume);
        }
    }

private:
    using V = SULCO_TARGET::WideLanes<Real>;

    /// The least multiple of `stride` that is `length` or more. Strips of that length overlap evenly.
    static double whole_strides(double length, double stride) {
        return stride > length / 100 ? stride * std::ceil(length / stride) : length;
    }

    /// A rim drops what it has excavated into its own rut.
    void backfill(const Deposit& deposit, Vec2 path) {
        const double tail = glm::length(deposit.to_tail);
        const Vec2 rearward = tail > 0 ? deposit.to_tail / tail : Vec2(-1, 0);
        const double length =
            whole_strides(std::max(2.0, deposit.depth / ground_.cell), std::abs(glm::dot(path, rearward)));
        const Vec2 centre =
            (deposit.patch.centre + deposit.to_tail) / ground_.cell + rearward * (length + 1) / 2.0;
        // A rut takes in every cell that the shape covers in part.
        const double breadth = deposit.patch.length_along({-rearward.y, rearward.x}) / ground_.cell + 1;
        spread({centre, rearward, length, breadth, false}, deposit.spoil.dug);
    }

    /// A berm is gentler than loose soil can stand, so none of it runs back into the rut.
    void raise_berm(const Deposit& deposit, Vec2 outward, Vec2 path, double volume) {
        constexpr double berm_slope = 0.35;
        const Vec2 along(-outward.y, outward.x);
        const double width = deposit.patch.length_along(outward);
        const double section = ground_.law->displaced_share() / 2 * width * deposit.depth;  // [m²]
        const double breadth = std::max(3.0, 2 * std::sqrt(section / berm_slope) / ground_.cell);
        const double length = whole_strides(
            std::max(1.0, deposit.patch.length_along(along) / (2 * ground_.cell)), glm::length(path));
        const Vec2 edge = (deposit.patch.centre + outward * (width / 2)) / ground_.cell - path / 2.0;
        spread({edge + outward * (breadth + 1) / 2.0, along, length, breadth, true}, volume);
    }

    /// What finds no place counts as compacted.
    /// @param volume [m³]
    void spread(const Strip& strip, double volume) {
        constexpr double thinnest = 1e-7;  // [m] Less would be lost in rounding, and wake tiles for nothing.
        const double depth = volume / square(ground_.cell);
        ground_.balance.compacted += volume;
        if (depth < thinnest * strip.length * strip.breadth) return;
        const CellIndex first = CellIndex::around(strip.centre - strip.reach() + 0.5);
        const CellIndex last = CellIndex::around(strip.centre + strip.reach() - 0.5);
        const StripShares<V> shares(strip);
        V laid = 0;
        for (int y = first.y & -V::rows; y <= last.y; y += V::rows) {
            for (int x = first.x & -V::columns; x <= last.x; x += V::columns) {
                const Vec2 arm = Vec2(x, y) + 0.5 - strip.centre;
                const V here = depth * shares.at(arm.x + load(sample_points<Real>.centre_x),
                                                 arm.y + load(sample_points<Real>.centre_y));
                if (any(here > 0)) laid += heap(tile_of({x, y}), CellIndex{x, y}.in_tile(), here);
            }
        }
        ground_.balance.compacted -= sum(laid) * square(ground_.cell);
    }

    /// Adds loose soil to a block, and returns what found a place. It gives way under no pressure, and the
    /// soil below stays as compact as it was.
    SULCO_INLINE V heap(Tile<Real>& tile, int block, V depth) const {
        const unsigned cells = bits(depth > 0) & cells_taking_soil(ground_, tile, block, V::count);
        if (cells == 0) return 0;
        Rut<Real>& rut = tile.cells->rut;
        const V laid = select(SULCO_TARGET::mask_of<V>(cells), depth, V(0));
        const V lift = load(rut.lift, block) + laid, loose = load(rut.loose, block) + laid;
        store(rut.lift, block, lift);
        store(rut.loose, block, loose);
        if (any(lift > tile.top_lift)) tile.top_lift = static_cast<Real>(largest(lift));
        tile.changed = true;
        tile.activity->unsettled.add_run(block, cells & bits(loose > 0));
        return laid;
    }

    SULCO_INLINE static V load(const Field<Real>& field, int block = 0) {
        return SULCO_TARGET::load<V>(field, block);
    }

    Tile<Real>& tile_of(CellIndex cell) {
        if (!last_ || last_->key != cell.tile()) last_ = &ground_.wake(cell.tile());
        return *last_;
    }

    Ground<Real>& ground_;
    Tile<Real>* last_ = nullptr;
};

}  // namespace sulco::detail
