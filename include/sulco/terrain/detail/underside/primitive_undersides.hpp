#pragma once
#include <array>
#include <cmath>

#include "sulco/core/detail/lanes/lanes.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"
#include "sulco/terrain/detail/underside/underside.hpp"

// The undersides of wheels, boxes and capsules in closed form. Each is called with a block of points,
// relative to the shape's origin.
namespace sulco::detail::SULCO_TARGET {

/// A horizontal vector in each lane.
template <LaneType V>
struct Flat {
    V x, y;

    SULCO_INLINE static Flat of(Vec2 v) { return {v.x, v.y}; }
    SULCO_INLINE friend Flat operator+(const Flat& a, const Flat& b) { return {a.x + b.x, a.y + b.y}; }
    SULCO_INLINE friend Flat operator*(const Flat& a, V scale) { return {a.x * scale, a.y * scale}; }
    SULCO_INLINE friend V dot(const Flat& a, const Flat& b) { return a.x * b.x + a.y * b.y; }
    SULCO_INLINE friend Flat select(typename V::Mask mask, const Flat& a, const Flat& b) {
        return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
    }
};

/// One block of an `Underside`.
template <LaneType V>
struct UndersideBlock {
    Flat<V> offset;  ///< Of its points from their cells' centres [m].
    V height;
    Flat<V> fall;
    V cover = 1;
    V inside = out_of_reach;
    Flat<V> outward{0, 0};

    /// Cuts the outline with an edge that lies `distance` from the point in the direction `normal`.
    SULCO_INLINE void cut(V distance, const Flat<V>& normal, V per_cell) {
        distance += dot(normal, offset);
        cover = cover * clamp(0.5 + distance * per_cell, 0, 1);
        outward = select(distance < inside, normal, outward);
        inside = min(inside, distance);
    }
};

template <LaneType V>
SULCO_INLINE V sign_of(V x) {
    return select(x < 0, -1, V(1));
}

/// An axis, flipped to point upward, with the horizontal directions along it and across it.
template <LaneType V>
struct TiltedAxis {
    explicit TiltedAxis(const Vec3& axis) : rise(std::abs(axis.z)), run(glm::length(Vec2(axis))) {
        const Vec2 heading = run > 1e-9 ? Vec2(axis) / std::copysign(run, axis.z) : Vec2(1, 0);
        along = Flat<V>::of(heading);
        across = Flat<V>::of({-heading.y, heading.x});
    }

    double rise, run;  ///< The sine and cosine of its tilt.
    Flat<V> along, across;
};

template <LaneType V>
class WheelUnderside {
public:
    WheelUnderside(const Wheel& wheel, const Mat3& axes, double cell)
        : axle_(axes[1]),
          rim_is_floor_(axle_.run > least_floor_normal),
          cap_is_floor_(axle_.rise > least_floor_normal),
          radius_(wheel.radius),
          half_width_(wheel.width / 2),
          rise_(axle_.rise),
          run_(axle_.run),
          per_run_(1 / std::max(axle_.run, least_floor_normal)),
          per_cell_(1 / cell) {}

    /// For a wheel that leans so far that its side is a floor. An upright one is `rim_alone`.
    SULCO_INLINE UndersideBlock<V> operator()(const Flat<V>& point, const Flat<V>& offset) const {
        const V ahead = dot(point, axle_.across);
        const V aside = dot(point, axle_.along);
        const UndersideBlock<V> flat = cap(ahead, aside, offset);
        if (!rim_is_floor_) return flat;
        const UndersideBlock<V> round = rim(ahead, aside, offset, true);
        const auto on_cap = flat.height > round.height;
        return {offset,
                select(on_cap, flat.height, round.height),
                select(on_cap, flat.fall, round.fall),
                select(on_cap, flat.cover, round.cover),
                select(on_cap, flat.inside, round.inside),
                select(on_cap, flat.outward, round.outward)};
    }

    /// Whether its side is a wall, so that `rim_alone` is all of it.
    [[nodiscard]] bool is_upright() const { return !cap_is_floor_; }
    [[nodiscard]] auto rim_alone() const {
        return [this](const Flat<V>& point, const Flat<V>& offset) {
            return rim(dot(point, axle_.across), dot(point, axle_.along), offset, false);
        };
    }

private:
    SULCO_INLINE UndersideBlock<V> rim(V ahead, V aside, const Flat<V>& offset, bool cap_is_floor) const {
        const V down = sqrt(max(radius_ * radius_ - ahead * ahead, 0));  // In the wheel's plane.
        const V along_axle = (aside - down * rise_) * per_run_;
        const V slope_ahead = ahead * per_run_ / max(down, radius_ * least_floor_normal);
        UndersideBlock<V> block{offset, along_axle * rise_ - down * run_,
                                axle_.across * -slope_ahead + axle_.along * (-rise_ * per_run_)};
        const V side = cap_is_floor ? V(1) : sign_of(along_axle);
        block.cut((half_width_ - side * along_axle) * run_, axle_.along * side, per_cell_);
        block.cut(radius_ - abs(ahead), axle_.across * sign_of(ahead), per_cell_);
        return block;
    }

    SULCO_INLINE UndersideBlock<V> cap(V ahead, V aside, const Flat<V>& offset) const {
        UndersideBlock<V> block{offset, -(half_width_ + aside * run_) / rise_, axle_.along * (run_ / rise_)};
        const V down = aside * rise_ - block.height * run_;
        // Where the rim is a floor too, it takes over.
        const V bounded = rim_is_floor_ ? min(down, 0) : down;
        const V from_axle = sqrt(ahead * ahead + bounded * bounded) + 1e-12;
        block.cut(radius_ - from_axle, (axle_.across * ahead + axle_.along * bounded) * (1 / from_axle),
                  per_cell_);
        return block;
    }

    TiltedAxis<V> axle_;
    bool rim_is_floor_, cap_is_floor_;
    V radius_, half_width_, rise_, run_, per_run_, per_cell_;
};

template <LaneType V>
class CapsuleUnderside {
public:
    CapsuleUnderside(const Capsule& capsule, const Mat3& axes, double cell)
        : axis_(axes[1]),
          radius_(capsule.radius),
          half_length_(capsule.length / 2),
          rise_(axis_.rise),
          run_(axis_.run),
          per_run_(1 / std::max(axis_.run, 1e-9)),
          per_cell_(1 / cell) {}

    SULCO_INLINE UndersideBlock<V> operator()(const Flat<V>& point, const Flat<V>& offset) const {
        const V across = dot(point, axis_.across);
        const V along = dot(point, axis_.along);
        const V slice_squared = max(radius_ * radius_ - across * across, 0);
        // The place on the axis of the sphere that reaches lowest over this point.
        const V centre = clamp((along - sqrt(slice_squared) * rise_) * per_run_, -half_length_, half_length_);
        const V past_centre = along - centre * run_;
        const V down = sqrt(max(slice_squared - past_centre * past_centre, 0));
        UndersideBlock<V> block{offset, centre * rise_ - down,
                                (axis_.across * across + axis_.along * past_centre) *
                                    (-1 / max(down, radius_ * least_floor_normal))};
        const V past_end = along - clamp(along, -half_length_ * run_, half_length_ * run_);
        const V from_axis = sqrt(across * across + past_end * past_end) + 1e-12;
        block.cut(radius_ - from_axis, (axis_.across * across + axis_.along * past_end) * (1 / from_axis),
                  per_cell_);
        return block;
    }

private:
    TiltedAxis<V> axis_;
    V radius_, half_length_, rise_, run_, per_run_, per_cell_;
};

template <LaneType V>
class BoxUnderside {
public:
    BoxUnderside(const Box& box, const Mat3& axes, double cell)
        : axes_{TiltedAxis<V>(axes[0]), TiltedAxis<V>(axes[1]), TiltedAxis<V>(axes[2])},
          half_(box.size / 2.0),
          per_cell_(1 / cell) {}

    SULCO_INLINE UndersideBlock<V> operator()(const Flat<V>& point, const Flat<V>& offset) const {
        UndersideBlock<V> block{offset, -out_of_reach, {0, 0}};
        std::array<V, 3> face_height{0, 0, 0};
        for (int i = 0; i < 3; ++i) {
            const TiltedAxis<V>& axis = axes_[i];
            if (axis.rise <= least_floor_normal) continue;
            face_height[i] = -half_[i] / axis.rise - dot(point, axis.along) * (axis.run / axis.rise);
            block.fall =
                select(face_height[i] > block.height, axis.along * (axis.run / axis.rise), block.fall);
            block.height = max(block.height, face_height[i]);
        }
        for (int i = 0; i < 3; ++i) {
            const TiltedAxis<V>& axis = axes_[i];
            const V place = dot(point, axis.along) * axis.run + block.height * axis.rise;
            if (axis.rise <= least_floor_normal) {
                block.cut(half_[i] - abs(place), axis.along * sign_of(place), per_cell_);
            } else {  // The face opposite a floor bounds the other floors.
                block.cut(select(face_height[i] < block.height, half_[i] - place, V(out_of_reach)),
                          axis.along, per_cell_);
            }
        }
        return block;
    }

private:
    std::array<TiltedAxis<V>, 3> axes_;
    Vec3 half_;
    V per_cell_;
};

}  // namespace sulco::detail::SULCO_TARGET
