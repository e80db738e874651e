#pragma once
#include <algorithm>
#include <array>
#include <cmath>

#include "sulco/core/detail/lanes/vectors.hpp"
#include "sulco/terrain/detail/shape/sweep.hpp"

namespace sulco::detail::SULCO_TARGET {

/// Points of a patch that stand for cells of a road.
template <LaneType V>
struct RoadPoints {
    Vector<V> arm;          ///< From the wheel's origin [m].
    Vector<V> area_normal;  ///< As in the kernel's `Touch`.
    V depth, area;          ///< Along the vertical, and seen from above [m, m²].
    V dwell;                ///< For how long the road there has been in the patch [s].
    /// A time t ago it slid faster by `linear t + quadratic t²` [m/s].
    Vector<V> linear, quadratic;

    /// The mean of that between two times ago [s].
    [[nodiscard]] SULCO_INLINE Vector<V> sliding_change(V from, V to) const {
        return linear * (0.5 * (from + to)) + quadratic * ((from * from + from * to + to * to) * (1.0 / 3));
    }
};

/// A wheel's patch on a `Road`, as eight points of Gauss's quadrature: two strips along it, of four each.
template <LaneType V>
class RoadPatch {
public:
    static constexpr int point_count = 8;

    RoadPatch(const Wheel& wheel, const Sweep& sweep)
        : normal_(sweep.road->normal),
          axle_(sweep.sub_steps().back().axes[1]),
          radius_(wheel.radius),
          half_width_(wheel.width / 2) {
        if (glm::dot(axle_, normal_) > 0) axle_ = -axle_;  // It points to the lower edge.
        lean_ = -glm::dot(axle_, normal_);
        upright_ = std::sqrt(1 - square(lean_));
        down_ = -(normal_ + axle_ * lean_) / upright_;
        ahead_ = glm::cross(axle_, down_);
        if (glm::dot(sweep.twist.linear, ahead_) < 0) ahead_ = -ahead_;
        speeds_ = {glm::dot(sweep.twist.linear, ahead_), glm::dot(sweep.twist.linear, axle_)};
        const Vec3 tread = wheel.tyre ? normal_ : -down_;  // The normal of the plane in which it slides.
        turning_ = glm::cross(tread, sweep.twist.linear) * glm::dot(sweep.twist.angular, tread);
        if (!wheel.tyre) arc_ = ahead_ * (-0.5 * square(speeds_.x / radius_));
        deepest_ = radius_ * upright_ + lean_ * half_width_ - sweep.road->distance;
        breadth_ = deepest_ < lean_ * wheel.width ? deepest_ / lean_ : wheel.width;
    }

    /// Of the wheel's lowest point, along the vertical [m]. It touches if that is above 0.
    [[nodiscard]] double depth() const { return deepest_ / normal_.z; }

    /// A block of them, from the `first`.
    [[nodiscard]] SULCO_INLINE RoadPoints<V> points(int first) const {
        const auto lanes = [first](const Numbers& numbers) { return V::load(&numbers[first], V::columns); };
        const V from_edge = lanes(across) * breadth_;
        const V cut = (deepest_ - from_edge * lean_) * (1 / upright_);  // In the wheel's plane [m].
        const V half_chord = sqrt(cut * (2 * radius_ - cut));
        const V x = lanes(along) * half_chord, y = half_width_ - from_edge;
        const V below = sqrt(square(radius_) - x * x);
        const Vector<V> rim = Vector<V>(ahead_) * x + Vector<V>(down_) * below;
        const V per_height = 1 / rim.z;

        const double per_speed = 1 / std::max(speeds_.x, 1e-6),
                     per_drift = 1 / std::max(std::abs(speeds_.y), 1e-6);
        const V dwell =
            min((half_chord - x) * per_speed, (speeds_.y > 0 ? from_edge : breadth_ - from_edge) * per_drift);
        return {.arm = rim + Vector<V>(axle_) * y,
                .area_normal = {rim.x * per_height, rim.y * per_height, 1},
                .depth = (cut - x * x / (radius_ + below)) * (upright_ / normal_.z),
                .area = lanes(weights) * half_chord * (breadth_ / 2) * -rim.z / below,
                .dwell = dwell,
                .linear = Vector<V>(turning_) + Vector<V>(arc_ * 2.0) * x,
                .quadratic = Vector<V>(arc_ * speeds_.x)};
    }

private:
    using Real = typename V::Real;
    using Numbers = std::array<Real, point_count>;

    static constexpr Real inner = Real(0.3399810435848563), outer = Real(0.8611363115940526);
    static constexpr Real heavy = Real(0.6521451548625461), light = 1 - heavy;
    static constexpr Real low = Real(0.2113248654051871), high = 1 - low;
    static constexpr Numbers along{-outer, -inner, inner, outer, -outer, -inner, inner, outer};
    static constexpr Numbers weights{light, heavy, heavy, light, light, heavy, heavy, light};
    static constexpr Numbers across{low, low, low, low, high, high, high, high};

    Vec3 normal_, axle_;
    Vec3 down_, ahead_;  ///< In the wheel's plane.
    double radius_, half_width_;
    double lean_, upright_;  ///< The sine and the cosine of its camber.
    Vec2 speeds_;            ///< Along `ahead_` and `axle_` [m/s].
    Vec3 turning_;           ///< How the sliding changes upstream in a patch that turns [m/s²].
    Vec3 arc_{0.0};          ///< A rigid rim also slides more toward the ends of its arc [1/s²].
    double deepest_;         ///< Along the normal [m].
    double breadth_;         ///< Of the part that touches [m].
};

}  // namespace sulco::detail::SULCO_TARGET
