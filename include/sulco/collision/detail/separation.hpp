#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "sulco/collision/detail/convex.hpp"

// The distance between two convex shapes, by the method of Gilbert, Johnson and Keerthi (GJK), and their
// depth where they overlap.
namespace sulco::detail {

/// How a first shape lies against a second.
struct Separation {
    Vec3 normal{0.0};     ///< From the second toward the first.
    double distance = 0;  ///< Along it [m]. Below 0 where they overlap.
    Vec3 point{0.0};      ///< The second's nearest.
};

/// Up to four points of the Minkowski difference, and the point of their hull that is nearest to the origin.
class Simplex {
public:
    Vec3 nearest{0.0};

    /// Keeps only the corners that the nearest point then needs. False, with nothing changed, if it is no
    /// nearer.
    /// @param on_second The point of the second shape from which the corner came.
    bool add(const Vec3& corner, const Vec3& on_second) {
        Simplex best = *this;
        bool nearer = false;
        for (unsigned subset = 0; subset < 1U << count_; ++subset) {
            Simplex trial;
            trial.push(corner, on_second);
            for (std::size_t i = 0; i < count_; ++i) {
                if ((subset >> i & 1U) != 0) trial.push(corners_[i], on_second_[i]);
            }
            if (!trial.project()) continue;
            if (best.count_ > 0 &&
                glm::dot(trial.nearest, trial.nearest) >= glm::dot(best.nearest, best.nearest))
                continue;
            best = trial;
            nearer = true;
        }
        *this = best;
        return nearer;
    }

    [[nodiscard]] Vec3 point_on_second() const {
        Vec3 sum(0.0);
        for (std::size_t i = 0; i < count_; ++i) sum += on_second_[i] * weights_[i];
        return sum;
    }

private:
    void push(const Vec3& corner, const Vec3& on_second) {
        corners_[count_] = corner;
        on_second_[count_++] = on_second;
    }

    /// Projects the origin onto the corners' span. False if that lies outside their hull, or they are flat.
    bool project() {
        const auto& [a, b, c, d] = corners_;
        if (count_ == 1) {
            weights_ = {1};
            nearest = a;
        } else if (count_ == 2) {
            const Vec3 edge = b - a;
            weights_ = {glm::dot(b, edge), -glm::dot(a, edge)};
            nearest = glm::cross(edge, glm::cross(a, edge)) / (glm::dot(edge, edge) + 1e-300);
        } else if (count_ == 3) {
            const Vec3 normal = glm::cross(b - a, c - a);
            if (glm::dot(normal, normal) <= 1e-20 * glm::dot(b - a, b - a) * glm::dot(c - a, c - a))
                return false;
            weights_ = {glm::dot(glm::cross(b, c), normal), glm::dot(glm::cross(c, a), normal),
                        glm::dot(glm::cross(a, b), normal)};
            nearest = normal * (glm::dot(a, normal) / glm::dot(normal, normal));
        } else {
            const auto volume = [](const Vec3& x, const Vec3& y, const Vec3& z) {
                return glm::dot(x, glm::cross(y, z));
            };
            if (std::abs(volume(b - a, c - a, d - a)) <=
                1e-12 * glm::length(b - a) * glm::length(c - a) * glm::length(d - a))
                return false;
            weights_ = {volume(b, c, d), -volume(a, c, d), volume(a, b, d), -volume(a, b, c)};
            nearest = Vec3(0.0);
        }
        const double sum = weights_[0] + weights_[1] + weights_[2] + weights_[3];
        if (sum == 0) return false;
        for (double& weight : weights_) weight /= sum;
        return std::ranges::min(weights_) >= 0;
    }

    std::array<Vec3, 4> corners_;
    std::array<Vec3, 4> on_second_;
    std::array<double, 4> weights_{};
    std::size_t count_ = 0;
};

/// Of two cores. Nothing if they overlap, or are too near for the normal to be told from rounding.
/// @param guess Of the normal, of any length.
/// @param enough Once the distance is known to be more than this [m], the answer is only such a bound.
[[nodiscard]] inline std::optional<Separation> distance_between_cores(const PlacedConvex& first,
                                                                      const PlacedConvex& second, Vec3 guess,
                                                                      double enough = 1e30) {
    const double touching = 1e-5 * std::min(first.convex->size() + second.convex->size(), 10.0);
    if (glm::dot(guess, guess) < 1e-20) guess = {0, 0, 1};
    Simplex simplex;
    Separation found{glm::normalize(guess)};
    for (int iteration = 0; iteration < 48; ++iteration) {
        const Vec3 on_second = second.support(found.normal);
        const Vec3 corner = first.support(-found.normal) - on_second;
        const double at_least = glm::dot(corner, found.normal);
        if (at_least > enough) return Separation{found.normal, at_least, on_second};
        if (iteration > 0 && found.distance - at_least < 1e-4 * touching) break;
        if (!simplex.add(corner, on_second)) break;
        found.distance = glm::length(simplex.nearest);
        if (found.distance < touching) return std::nullopt;
        found.normal = simplex.nearest / found.distance;
    }
    found.point = simplex.point_on_second();
    return found;
}

/// How far the first core must move along a unit direction to be clear of the second [m].
[[nodiscard]] inline double overlap_along(const PlacedConvex& first, const PlacedConvex& second,
                                          const Vec3& normal) {
    return glm::dot(second.support(normal) - first.support(-normal), normal);
}

/// The way out with the least overlap, among the axes of both cores and the ways from each to the other's
/// centre.
[[nodiscard]] inline Vec3 likely_way_out(const PlacedConvex& first, const PlacedConvex& second,
                                         double good_enough) {
    Vec3 best(0.0);
    double least = 1e30;
    const auto consider = [&](const Vec3& normal) {
        const double overlap = overlap_along(first, second, normal);
        if (overlap < least) best = normal;
        least = std::min(least, overlap);
    };
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec3& normal :
             {second.axes[axis], -second.axes[axis], first.axes[axis], -first.axes[axis]})
            consider(normal);
    }
    if (least < good_enough) return best;
    const Convex point(Wheel{0, 0});  // Unlike a sphere, it allocates nothing.
    const Vec3 apart = first.centre() - second.centre();
    if (const auto found = distance_between_cores({point, {first.centre()}}, second, apart))
        consider(found->normal);
    if (const auto found = distance_between_cores(first, {point, {second.centre()}}, apart))
        consider(found->normal);
    return best;
}

/// Of two cores that overlap. Moved just clear along any direction, their nearest points give another in
/// which they overlap less, so repeating that descends to the least depth. On flat faces once is enough.
[[nodiscard]] inline Separation depth_between_cores(const PlacedConvex& first, const PlacedConvex& second) {
    const double smaller = std::min(first.convex->size(), second.convex->size());
    const double clearance = std::max(1e-2 * smaller, 2e-4);
    Separation found{likely_way_out(first, second, clearance), 0, second.centre()};
    found.distance = -overlap_along(first, second, found.normal);
    for (int iteration = 0; iteration < 12; ++iteration) {
        const Vec3 tried = found.normal;
        const auto clear =
            distance_between_cores(first.moved(tried * (clearance - found.distance)), second, tried);
        if (!clear) break;
        found = {clear->normal, -overlap_along(first, second, clear->normal), clear->point};
        if (glm::dot(found.normal, tried) > 1 - 1e-8) break;
    }
    return found;
}

/// @param enough Once the distance is known to be more than this [m], the answer is only such a bound.
[[nodiscard]] inline Separation separation_of(const PlacedConvex& first, const PlacedConvex& second,
                                              double enough = 1e30) {
    const double rounding = first.convex->rounding + second.convex->rounding;
    const auto apart =
        distance_between_cores(first, second, first.centre() - second.centre(), enough + rounding);
    const Separation cores = apart ? *apart : depth_between_cores(first, second);
    return {cores.normal, cores.distance - rounding, cores.point + cores.normal * second.convex->rounding};
}

}  // namespace sulco::detail
