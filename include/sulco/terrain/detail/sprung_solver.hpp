#pragma once
#include <algorithm>
#include <cmath>
#include <concepts>
#include <span>
#include <vector>

#include "sulco/core/detail/line_search.hpp"
#include "sulco/terrain/detail/sprung_corner.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::detail {

/// Finds the speeds of a chassis and its wheels at a step's end, implicit in the ground: Newton's method,
/// with a line search because the soil's force bends sharply where it yields and where it starts to slide.
class SprungSolver {
public:
    explicit SprungSolver(std::size_t wheels)
        : mechanics(chassis_unknowns + 2 * wheels),
          speeds(mechanics.size()),
          linearised_(mechanics),
          scratch_(mechanics),
          start_(speeds),
          change_(speeds) {
        clamped.reserve(5 * wheels);
    }

    DenseSystem mechanics;  ///< All that is linear: inertia, weight and springs.
    std::vector<ClampedForce> clamped;
    std::vector<double> speeds;  ///< A guess, and then the answer.

    template <Scalar Real>
    Flags solve(const Terrain<Real>& terrain, std::span<SprungCorner> corners, double dt) {
        constexpr int max_solves = 16;
        constexpr int plain_solves = 3;
        constexpr int max_probes = 6;
        const double gravity = glm::length(terrain.gravity());
        const auto power_at = [&](double share) {
            for (std::size_t i = 0; i < speeds.size(); ++i) speeds[i] = start_[i] + share * change_[i];
            ask_ground(terrain, corners, dt);
            return surplus_power(corners, speeds);
        };
        ask_ground(terrain, corners, dt);
        for (int solves = 0; solves < max_solves; ++solves) {
            take_newton_step(corners);
            if (!is_finite(std::accumulate(speeds.begin(), speeds.end(), 0.0))) return Flag::not_finite;
            const double slack = dt * std::pow(1.3, std::max(0, solves - plain_solves));
            // One step can look small only because it was taken on a stiff branch that it then leaves.
            if (solves > 0 && is_small(corners, 1, slack, gravity)) return {};
            const double share =
                search_line({surplus_power(corners, start_), power_at(1)}, max_probes, power_at);
            // Where the force jumps, no speed balances it, and the search closes in on the jump.
            if (solves >= plain_solves && is_small(corners, share, slack, gravity)) return {};
        }
        return Flag::not_converged;
    }

private:
    template <Scalar Real>
    void ask_ground(const Terrain<Real>& terrain, std::span<SprungCorner> corners, double dt) const {
        for (SprungCorner& corner : corners) {
            const Twist twist = corner.twist(speeds);
            corner.meet(terrain.evaluate(corner.shape, corner.pose, twist, dt), twist, dt);
        }
    }

    void take_newton_step(std::span<const SprungCorner> corners) {
        start_ = speeds;
        linearised_ = mechanics;
        for (const SprungCorner& corner : corners) corner.add_contact(linearised_, speeds);
        solve_clamped(linearised_, clamped, scratch_, speeds);
        for (std::size_t i = 0; i < speeds.size(); ++i) change_[i] = speeds[i] - start_[i];
    }

    /// Whether a share of the latest change hardly moves any wheel. One that stands is allowed next to
    /// nothing.
    /// @param slack The step, and more once it proves hard [s].
    [[nodiscard]] bool is_small(std::span<const SprungCorner> corners, double share, double slack,
                                double gravity) const {
        return std::all_of(corners.begin(), corners.end(), [&](const SprungCorner& corner) {
            return share * corner.pace(change_) <=
                   slack * (0.002 * gravity + 0.05 * corner.pace(speeds)) + 1e-7;
        });
    }

    /// Of the forces that do not balance, along the latest change. It falls through zero just once.
    [[nodiscard]] double surplus_power(std::span<const SprungCorner> corners,
                                       std::span<const double> at) const {
        double power = 0;
        for (std::size_t i = 0; i < at.size(); ++i) power += mechanics.surplus(i, at) * change_[i];
        for (const ClampedForce& force : clamped) power += force.at(at) * force.speed(change_);
        for (const SprungCorner& corner : corners) power += corner.contact_power(change_);
        return power;
    }

    DenseSystem linearised_, scratch_;
    std::vector<double> start_, change_;
};

}  // namespace sulco::detail
