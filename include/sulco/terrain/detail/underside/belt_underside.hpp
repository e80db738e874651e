#pragma once
#include <array>
#include <cmath>
#include <optional>

#include "sulco/terrain/detail/underside/primitive_undersides.hpp"

namespace sulco::detail::SULCO_TARGET {

/// The underside of a belt: around one wheel, and on along each span to the seam halfway to the next wheel.
/// It is worked out in the wheel's plane, as a depth `down` below the axle at each distance `ahead` of it.
template <LaneType V>
class BeltUnderside {
public:
    /// @param bend The radius in which the soil bends a span away from its wheel [m].
    BeltUnderside(const Wheel& wheel, const BeltSpans& spans, double bend, const Mat3& axes, double cell)
        : axle_(axes[1]),
          radius_(wheel.radius),
          half_width_(wheel.width / 2),
          rise_(axle_.rise),
          run_(axle_.run),
          per_run_(1 / std::max(axle_.run, least_floor_normal)),
          per_cell_(1 / cell),
          half_curvature_(0.5 / bend) {
        const Vec3 upward = axes[1] * std::copysign(1.0, axes[1].z);
        const Vec3 ahead = glm::normalize(glm::cross(Vec3(0, 0, 1), upward));
        const Vec3 down = glm::cross(ahead, upward);
        const auto add = [&](const Vec3& along, const Vec3& outward) {
            const Vec2 run(glm::dot(along, ahead), glm::dot(along, down));
            const Vec2 facing(glm::dot(outward, ahead), glm::dot(outward, down));
            if (facing.y > least_floor_normal * glm::length(facing))
                spans_[run.x > 0].emplace(wheel, run, glm::normalize(facing));
        };
        add(spans.ahead, glm::cross(axes[1], spans.ahead));
        add(spans.behind, glm::cross(spans.behind, axes[1]));
    }

    SULCO_INLINE UndersideBlock<V> operator()(const Flat<V>& point, const Flat<V>& offset) const {
        const V ahead = dot(point, axle_.across);
        const auto [down, slope] = profile(ahead);
        const V along_axle = (dot(point, axle_.along) - down * rise_) * per_run_;
        UndersideBlock<V> block{offset, along_axle * rise_ - down * run_,
                                axle_.across * (slope * per_run_) + axle_.along * (-rise_ * per_run_)};
        const V side = sign_of(along_axle);
        block.cut((half_width_ - side * along_axle) * run_, axle_.along * side, per_cell_);
        for (const int way : {-1, 1}) {
            if (!spans_[way > 0]) block.cut(radius_ - ahead * way, axle_.across * way, per_cell_);
        }
        for (const int way : {-1, 1}) {
            if (!spans_[way > 0]) continue;
            // A seam is no wall: past it the belt goes on, as the next wheel's.
            const V to_seam = (spans_[way > 0]->seam - ahead + dot(axle_.across, offset)) * way;
            const V share = clamp(0.5 + to_seam * per_cell_, 0, 1);
            block.cover = block.cover * share;
            block.inside = select(share > 0, block.inside, -out_of_reach);
        }
        return block;
    }

private:
    struct Depth {
        V down;   ///< [m]
        V slope;  ///< By `ahead`.
    };

    /// One that faces the ground.
    struct Span {
        Span(const Wheel& wheel, Vec2 run, Vec2 outward)
            : start(wheel.radius * outward.x),
              start_down(wheel.radius * outward.y),
              seam(wheel.radius * outward.x + run.x / 2),
              slope(run.y / run.x),
              per_ahead(glm::length(run) / run.x),
              per_outward(1 / outward.y),
              per_sag(1 / std::max(wheel.belt->sag * glm::length(run), 1e-9)) {}

        V start, start_down;  ///< Where it leaves the wheel [m].
        V seam;               ///< [m]
        V slope;              ///< While it is straight.
        V per_ahead;          ///< Its length for each metre ahead.
        V per_outward;        ///< The depth for each metre along its normal.
        V per_sag;            ///< One over the most that it gives way [1/m].
    };

    [[nodiscard]] SULCO_INLINE Depth profile(V ahead) const {
        Depth lowest{-out_of_reach, 0};
        for (const std::optional<Span>& span : spans_) {
            if (!span) continue;
            // A parabola that levels off where the slack is used up.
            const V along = (ahead - span->start) * span->per_ahead;
            const V bent = half_curvature_ * along * along;
            const V eased = 1 / sqrt(1 + (bent * span->per_sag) * (bent * span->per_sag));
            const V down =
                span->start_down + (ahead - span->start) * span->slope - bent * eased * span->per_outward;
            const V slope = span->slope - 2 * half_curvature_ * along * (eased * eased * eased) *
                                              (span->per_outward * span->per_ahead);
            const auto is_lowest = (along > 0) & (down > lowest.down);
            lowest = {select(is_lowest, down, lowest.down), select(is_lowest, slope, lowest.slope)};
        }
        const V on_rim = sqrt(max(radius_ * radius_ - ahead * ahead, 0));
        const auto on_span = lowest.down > -out_of_reach;
        return {select(on_span, lowest.down, on_rim),
                select(on_span, lowest.slope, -ahead / max(on_rim, radius_ * least_floor_normal))};
    }

    TiltedAxis<V> axle_;
    V radius_, half_width_, rise_, run_, per_run_, per_cell_, half_curvature_;
    std::array<std::optional<Span>, 2> spans_;  ///< Against `ahead`, and with it.
};

}  // namespace sulco::detail::SULCO_TARGET
