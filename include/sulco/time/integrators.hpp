#pragma once
#include <concepts>
#include <type_traits>

#include "sulco/core/scalar.hpp"

/// @file
/// Each integrator returns the motion one step later. `acceleration(motion)` gives the rate of change of the
/// velocity, and `dt` has the precision of the state: `float` for `glm::vec3`.

namespace sulco {

/// The state of a second-order system. `Velocity` must add, and scale by a number.
template <class Position, class Velocity = Position>
struct Motion {
    Position position{};  ///< At `time`.
    Velocity velocity{};  ///< At `time`.
    double time = 0;      ///< [s]
};

/// How a position moves. This one adds; specialise it for one that does not, as `orientation.hpp` does.
template <class Position>
struct PositionSpace {
    /// The position after moving by an offset.
    template <class Velocity>
    static Position displaced(const Position& position, const Velocity& offset) {
        return position + offset;
    }

    /// How fast an offset from a fixed position grows, when the displaced position has this velocity.
    template <class Velocity>
    static Velocity offset_rate(const Velocity& /*offset*/, const Velocity& velocity) {
        return velocity;
    }
};

/// A function that gives the rate of change of a motion's velocity.
template <class Function, class Position, class Velocity>
concept AccelerationOf = std::is_invocable_r_v < Velocity,
        Function&, const Motion<Position, Velocity>
& > ;

namespace detail {

/// The motion `dt` later, had its position and its velocity changed at these rates.
template <class State, Scalar Real>
[[nodiscard]] State moved(const State& motion, const decltype(State::velocity)& position_rate,
                          const decltype(State::velocity)& velocity_rate, Real dt) {
    const decltype(State::velocity) offset = position_rate * dt;
    return {PositionSpace<decltype(State::position)>::displaced(motion.position, offset),
            motion.velocity + velocity_rate * dt, motion.time + dt};
}

}  // namespace detail

/// First order, one evaluation, symplectic: what most game engines do. Stable while `dt` is below 2 over the
/// highest angular frequency.
template <class Position, class Velocity, Scalar Real>
[[nodiscard]] Motion<Position, Velocity> semi_implicit_euler(
    const Motion<Position, Velocity>& motion, Real dt,
    AccelerationOf<Position, Velocity> auto&& acceleration) {
    const Velocity rate = acceleration(motion);
    return detail::moved(motion, motion.velocity + rate * dt, rate, dt);
}

/// Second order, two evaluations, with the same stability. Symplectic when forces depend on position alone.
template <class Position, class Velocity, Scalar Real>
[[nodiscard]] Motion<Position, Velocity> velocity_verlet(
    const Motion<Position, Velocity>& motion, Real dt,
    AccelerationOf<Position, Velocity> auto&& acceleration) {
    const Velocity first = acceleration(motion);
    const Velocity halfway = motion.velocity + first * (dt / 2);
    // The second evaluation sees a predicted velocity, which keeps the order under damping.
    auto end = detail::moved(motion, halfway, first, dt);
    const Velocity second = acceleration(end);
    end.velocity = halfway + second * (dt / 2);
    return end;
}

/// Fourth order, four evaluations; it slowly loses energy. In Munthe-Kaas's form, which keeps the order for
/// rotations.
template <class Position, class Velocity, Scalar Real>
[[nodiscard]] Motion<Position, Velocity> runge_kutta4(
    const Motion<Position, Velocity>& motion, Real dt,
    AccelerationOf<Position, Velocity> auto&& acceleration) {
    struct Slope {
        Velocity position;
        Velocity velocity;
    };
    const auto slope_after = [&](const Slope& slope, Real seconds) -> Slope {
        const auto trial = detail::moved(motion, slope.position, slope.velocity, seconds);
        return {PositionSpace<Position>::offset_rate(Velocity(slope.position * seconds), trial.velocity),
                acceleration(trial)};
    };
    const Slope a{motion.velocity, acceleration(motion)};
    const Slope b = slope_after(a, dt / 2);
    const Slope c = slope_after(b, dt / 2);
    const Slope d = slope_after(c, dt);
    const auto mean = [&](Velocity Slope::*part) -> Velocity {
        return (a.*part + d.*part) * (Real(1) / 6) + (b.*part + c.*part) * (Real(1) / 3);
    };
    return detail::moved(motion, mean(&Slope::position), mean(&Slope::velocity), dt);
}

/// The `solve` of `linearly_implicit_euler` for a spring that is equally stiff in every direction.
struct StiffSpring {
    double stiffness = 0;  ///< Over the mass [1/s²].
    double damping = 0;    ///< Over the mass [1/s].

    /// The acceleration that an implicit step of `dt` leaves of an explicit one.
    template <class Velocity, Scalar Real>
    Velocity operator()(const Velocity& rate, Real dt) const {
        return rate * Real(1 / (1 + dt * (damping + dt * stiffness)));
    }
};

/// First order, one evaluation, and stable at any step for linear springs, which it damps. With `K` and `C`
/// the acceleration's derivatives by position and by velocity, both negated, `solve(rate, dt)` returns
/// `inverse(1 + dt C + dt² K) rate`.
template <class Position, class Velocity, Scalar Real>
[[nodiscard]] Motion<Position, Velocity> linearly_implicit_euler(
    const Motion<Position, Velocity>& motion, Real dt, AccelerationOf<Position, Velocity> auto&& acceleration,
    std::invocable<const Velocity&, Real> auto&& solve) {
    const auto coasted = detail::moved(motion, motion.velocity, motion.velocity * Real(0), dt);
    const Velocity rate = solve(Velocity(acceleration(coasted)), dt);
    return detail::moved(motion, motion.velocity + rate * dt, rate, dt);
}

}  // namespace sulco
