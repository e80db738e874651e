#pragma once
#include <cmath>
#include <concepts>
#include <numbers>
#include <type_traits>

#include "sulco/core/scalar.hpp"

/// @file
/// Drag for your own integrator. The push is held through the step; `drag` and `dt` are 0 or more.

namespace sulco {

namespace detail {

template <class Vector, class Real>
concept ScalesBy = requires(Vector vector, Real scale) {
    Vector(vector * scale + vector * scale);
};

/// glm's float vectors scale only by a float.
template <class Vector>
using ScaleOf = std::conditional_t<ScalesBy<Vector, double>, double, float>;

}  // namespace detail

/// A real number or any vector, linear or angular.
template <class Vector>
concept DragVector = detail::ScalesBy<Vector, detail::ScaleOf<Vector>> && !std::integral<Vector>;

/// The motion of a body through one step.
template <class Vector>
struct DragStep {
    Vector velocity;      ///< At the end of the step.
    Vector displacement;  ///< Over the step.
};

/// Solves `dv/dt = acceleration - drag v` over `dt` exactly, so any split of a time gives the same motion.
template <DragVector Vector>
[[nodiscard]] DragStep<Vector> drag_step(const Vector& velocity,
                                         const std::type_identity_t<Vector>& acceleration, double drag,
                                         double dt) {
    using Real = detail::ScaleOf<Vector>;
    // The first and second integrals of exp(-x) over the step. Their closed forms cancel near a vacuum.
    const double x = drag * dt;
    const double series = 1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120 - x / 720)));
    const double first = x < 0.01 ? 1 - x * series : -std::expm1(-x) / x;
    const double second = x < 0.01 ? series : (1 - first) / x;
    return {Vector(velocity * Real(std::exp(-x)) + acceleration * Real(first * dt)),
            Vector(velocity * Real(first * dt) + acceleration * Real(second * dt * dt))};
}

namespace detail {

[[nodiscard]] inline double log_cosh(double x) {
    return x > 20 ? x - std::numbers::ln2 : std::log1p(2 * square(std::sinh(x / 2)));
}

/// Quadratic drag `k` above 0, on a body that moves the way it is pushed: `v` and `a` are 0 or more.
[[nodiscard]] inline DragStep<double> with_the_push(double v, double a, double k, double t) {
    const double rate = std::sqrt(a * k);
    const double span = rate > 0 ? std::tanh(rate * t) / rate : t;
    return {(v + a * span) / (1 + k * v * span), (log_cosh(rate * t) + std::log1p(k * v * span)) / k};
}

/// The same with `v` below 0 and `a` above: push and drag both brake, until the body turns round.
[[nodiscard]] inline DragStep<double> against_the_push(double v, double a, double k, double t) {
    const double rate = std::sqrt(a * k);
    const double stop_time = std::atan(-v * rate / a) / rate;
    if (t >= stop_time) {
        const DragStep<double> after = with_the_push(0, a, k, t - stop_time);
        return {after.velocity, after.displacement - std::log1p(k * v * v / a) / (2 * k)};
    }
    const double span = std::tan(rate * t) / rate;
    const double log_cos = std::log1p(-2 * square(std::sin(rate * t / 2)));
    return {(v + a * span) / (1 - k * v * span), -(log_cos + std::log1p(-k * v * span)) / k};
}

}  // namespace detail

/// Solves `dv/dt = acceleration - drag v |v|` along a line, or about an axis, over `dt` exactly.
template <Scalar Real>
[[nodiscard]] DragStep<Real> quadratic_drag_step(Real velocity, std::type_identity_t<Real> acceleration,
                                                 double drag, double dt) {
    if (drag <= 0) return drag_step(velocity, acceleration, 0, dt);
    const double sign = (acceleration != 0 ? acceleration : velocity) < 0 ? -1 : 1;
    const auto solve = sign * velocity < 0 ? detail::against_the_push : detail::with_the_push;
    const DragStep<double> step = solve(sign * velocity, sign * acceleration, drag, dt);
    return {Real(sign * step.velocity), Real(sign * step.displacement)};
}

/// Quadratic drag on a vector that has a `dot`, such as glm's. No closed form exists, so this is implicit
/// Euler: of the first order, but stable at any step and with the exact top speed.
template <DragVector Vector>
requires requires(Vector vector) { dot(vector, vector); }
[[nodiscard]] DragStep<Vector> quadratic_drag_step(const Vector& velocity,
                                                   const std::type_identity_t<Vector>& acceleration,
                                                   double drag, double dt) {
    using Real = detail::ScaleOf<Vector>;
    const Vector pushed = velocity + acceleration * Real(dt);
    const double speed = std::sqrt(dot(pushed, pushed));
    const Vector slowed = pushed * Real(2 / (1 + std::sqrt(1 + 4 * drag * speed * dt)));
    return {slowed, slowed * Real(dt)};
}

}  // namespace sulco
