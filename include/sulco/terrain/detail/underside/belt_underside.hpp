#pragma once
#include <algorithm>
#include <array>
#include <cmath>

#include "sulco/terrain/detail/underside/primitive_undersides.hpp"

namespace sulco::detail::SULCO_TARGET {

/// The underside of a belt: around one wheel, and on along each span to the seam halfway to the next wheel.
/// It is worked out in the wheel's plane, as a depth `down` below the axle at each distance `ahead` of it.
template <LaneType V>
class BeltUnderside {
public:
    /// @param bend The radius in which the soil bends a span away from its wheel [m].
    BeltUnderside(const Wheel& wheel, const BeltSpans& spans, double bend, const Mat3& axes,
                  const TileOverlap& overlap)
        : axle_(axes[1]),
          radius_(wheel.radius),
          half_width_(wheel.width / 2),
          rise_(axle_.rise),
          run_(axle_.run),
          per_run_(1 / std::max(axle_.run, least_floor_normal)),
          per_cell_(1 / overlap.cell),
          half_curvature_(0.5 / bend),
          widest_(wheel.width / 2 + axle_.rise * (wheel.radius + wheel.belt->span) + overlap.reach +
                  overlap.cell) {
        for (const int way : {-1, 1})
            sides_[way > 0].end = way * (wheel.radius + overlap.reach + overlap.cell);
        const Vec3 upward = axes[1] * std::copysign(1.0, axes[1].z);
        const Vec3 ahead = glm::normalize(glm::cross(Vec3(0, 0, 1), upward));
        const Vec3 down = glm::cross(ahead, upward);
        const auto add = [&](const Vec3& along, const Vec3& outward) {
            const Vec2 run(glm::dot(along, ahead), glm::dot(along, down));
            const Vec2 facing(glm::dot(outward, ahead), glm::dot(outward, down));
            if (facing.y > least_floor_normal * glm::length(facing))
                sides_[run.x > 0] = span_side(wheel, run, glm::normalize(facing), overlap.cell);
        };
        add(spans.ahead, glm::cross(axes[1], spans.ahead));
        add(spans.behind, glm::cross(spans.behind, axes[1]));
        parting_ = (sides_[!sides_[0].has_span].start + sides_[sides_[1].has_span].start) * 0.5;
    }

    SULCO_INLINE UndersideBlock<V> operator()(const Flat<V>& point, const Flat<V>& offset) const {
        const V ahead = dot(point, axle_.across), aside = dot(point, axle_.along);
        if (!any((ahead > sides_[0].end) & (ahead < sides_[1].end) & (abs(aside) < widest_)))
            return {offset, out_of_reach, {0, 0}};

        const auto [down, slope] = profile(ahead);
        const V along_axle = (aside - down * rise_) * per_run_;
        UndersideBlock<V> block{offset, along_axle * rise_ - down * run_,
                                axle_.across * (slope * per_run_) + axle_.along * (-rise_ * per_run_)};
        const V side = sign_of(along_axle);
        block.cut((half_width_ - side * along_axle) * run_, axle_.along * side, per_cell_);
        const V centre_ahead = ahead - dot(axle_.across, offset);
        end(block, sides_[0], -1, ahead, centre_ahead);
        end(block, sides_[1], 1, ahead, centre_ahead);
        return block;
    }

private:
    /// The belt to one side of its wheel. It has a span there if one faces the ground.
    struct Side {
        bool has_span = false;
        V start = 0, start_down = 0;  ///< Where the span leaves the wheel [m].
        V seam = 0;                   ///< [m]
        V end = 0;                    ///< Past this no cell matters [m].
        V slope = 0;                  ///< While the span is straight.
        V per_ahead = 0;              ///< Its length for each metre ahead.
        V per_sag = 0;                ///< One over the most that it gives way [1/m].
    };

    struct Depth {
        V down;   ///< [m]
        V slope;  ///< By `ahead`.
    };

    static Side span_side(const Wheel& wheel, Vec2 run, Vec2 outward, double cell) {
        const double seam = wheel.radius * outward.x + run.x / 2;
        return {.has_span = true,
                .start = wheel.radius * outward.x,
                .start_down = wheel.radius * outward.y,
                .seam = seam,
                .end = seam + std::copysign(1.25 * cell, run.x),
                .slope = run.y / run.x,
                .per_ahead = glm::length(run) / run.x,
                .per_sag = 1 / std::max(wheel.belt->sag * glm::length(run), 1e-9)};
    }

    [[nodiscard]] SULCO_INLINE Depth profile(V ahead) const {
        const auto is_second = ahead > parting_;
        const auto of_span = [&](V Side::*member) {
            return select(is_second, sides_[1].*member, sides_[0].*member);
        };
        const V past_start = ahead - of_span(&Side::start), per_ahead = of_span(&Side::per_ahead);
        const V straight = of_span(&Side::slope);

        // It gives way in a parabola, which levels off where the slack is used up.
        const V along = past_start * per_ahead;
        const V bent = half_curvature_ * along * along, of_slack = bent * of_span(&Side::per_sag);
        const V eased = 1 / sqrt(1 + of_slack * of_slack);
        const V give = eased * abs(per_ahead);
        const V on_rim = sqrt(max(radius_ * radius_ - ahead * ahead, 0));
        return {select(along > 0, of_span(&Side::start_down) + past_start * straight - bent * give, on_rim),
                select(along > 0, straight - 2 * half_curvature_ * along * per_ahead * (give * eased * eased),
                       -ahead / max(on_rim, radius_ * least_floor_normal))};
    }

    /// A wheel's outline ends in a wall. A seam is none: past it the belt goes on, as the next wheel's.
    SULCO_INLINE void end(UndersideBlock<V>& block, const Side& side, V way, V ahead, V centre_ahead) const {
        if (!side.has_span) return block.cut(radius_ - ahead * way, axle_.across * way, per_cell_);
        const V share = clamp(0.5 + (side.seam - centre_ahead) * way * per_cell_, 0, 1);
        block.cover = block.cover * share;
        block.height = select(share > 0, block.height, out_of_reach);
    }

    TiltedAxis<V> axle_;
    V radius_, half_width_, rise_, run_, per_run_, per_cell_, half_curvature_;
    V widest_;                   ///< Past this, to either side, no cell matters [m].
    std::array<Side, 2> sides_;  ///< Against `ahead`, and with it.
    V parting_;                  ///< Between the two [m].
};

}  // namespace sulco::detail::SULCO_TARGET
