#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "sulco/drag/detail/speed_limits.hpp"
#include "sulco/drag/engine_table.hpp"
#include "sulco/drag/ideal.hpp"

namespace sulco {

/// An engine, and how it is stepped.
struct EngineDragDef {
    DragEngine engine = DragEngine::ideal;  ///< Whose damping law applies.
    double step = 1.0 / 60;                 ///< The engine's own fixed step [s].
    int substeps = 1;  ///< In each step: Jolt's collision steps, or Box2D 3's sub-step count.
    /// The speed at which the engine clamps a body, if you have changed it. Unless given, the engine's
    /// default.
    std::optional<double> speed_limit{};
};

namespace detail {

[[nodiscard]] constexpr std::optional<Fault> fault_in(const EngineDragDef& def, const sulco::Push& push) {
    const auto index = static_cast<std::size_t>(def.engine);
    if (index >= drag_engines.size()) return Fault{"engine", static_cast<double>(index), "a DragEngine"};
    if (auto fault = unless_positive("step", def.step)) return fault;
    if (def.substeps < 1) return Fault{"substeps", static_cast<double>(def.substeps), "1 or more"};
    if (auto fault = unless_positive("speed_limit", def.speed_limit.value_or(1))) return fault;
    return fault_in(push);
}

[[nodiscard]] constexpr DampingLaw law_of(DragEngine engine) {
    return drag_engines[static_cast<std::size_t>(engine)].law;
}

[[nodiscard]] constexpr std::optional<SpeedClamp> speed_clamp_of(const EngineDragDef& def, bool angular) {
    if (def.speed_limit) return SpeedClamp{*def.speed_limit, "that is the speed limit that was given"};
    return angular ? spin_clamp(def.engine, def.step, def.substeps)
                   : linear_clamp(def.engine, def.step, def.substeps);
}

/// The fixed point of a law, for a coefficient `d` above 0 and a sub-step `h`.
[[nodiscard]] constexpr double steady_speed(DampingLaw law, const sulco::Push& push, double d, double h) {
    const double a = push.acceleration;
    switch (law) {
        case DampingLaw::push_then_scale:
            return std::max(0.0, a / d - a * h);
        case DampingLaw::scale_then_push:
            return std::max(a / d, a * h);
        case DampingLaw::divide_then_push:
            return a / d + a * h;
        case DampingLaw::loss_per_second:
            return d >= 1 ? a * h : a * h / -std::expm1(h * std::log1p(-d));
        case DampingLaw::loss_per_step:
            return a * h * (1 - d) / d;
        case DampingLaw::implicit_force:
            return a * push.mass / d;
        case DampingLaw::exact:
        case DampingLaw::push_then_divide:
            break;
    }
    return a / d;
}

/// The inverse of `steady_speed`. A law that pushes last needs `ideal h` below 1.
[[nodiscard]] constexpr double coefficient_for(DampingLaw law, double ideal, double mass, double h) {
    switch (law) {
        case DampingLaw::push_then_scale:
            return ideal / (ideal * h + 1);
        case DampingLaw::divide_then_push:
            return ideal / (1 - ideal * h);
        case DampingLaw::loss_per_second:
            return -std::expm1(std::log1p(-ideal * h) / h);
        case DampingLaw::loss_per_step:
            return ideal * h / (ideal * h + 1);
        case DampingLaw::implicit_force:
            return ideal * mass;
        case DampingLaw::exact:
        case DampingLaw::scale_then_push:
        case DampingLaw::push_then_divide:
            break;
    }
    return ideal;
}

[[nodiscard]] constexpr bool pushes_last(DampingLaw law) {
    return law == DampingLaw::scale_then_push || law == DampingLaw::divide_then_push ||
           law == DampingLaw::loss_per_second;
}

/// Most engines keep a velocity in a float, whose rounding moves the top speed by about 1e-7 over the share
/// that a sub-step takes away. At this share that is 1%.
[[nodiscard]] constexpr double least_loss_per_step(DragEngine engine) {
    return engine == DragEngine::ideal || engine == DragEngine::ode || engine == DragEngine::mujoco ? 0
                                                                                                    : 1e-5;
}

/// Bullet keeps its coefficient in a float, which has few values close to 1. Whether the nearest of them
/// gives the speed within 0.1%.
[[nodiscard]] constexpr bool survives_float(const sulco::Push& push, double coefficient, double speed,
                                            double h) {
    const double reached =
        steady_speed(DampingLaw::loss_per_second, push, static_cast<float>(coefficient), h);
    return reached > 0.999 * speed && reached < 1.001 * speed;
}

}  // namespace detail

/// The damping coefficient at which a pushed body levels off at `speed` in that engine. It is a constant
/// expression for every engine but Bullet, whose law takes a power.
///
/// It refuses, with the reason, a speed that the engine cannot hold:
/// - one above the engine's clamp;
/// - in Godot, Box2D 3 and Bullet, one that a single step's push exceeds, since they push after damping;
/// - one whose damping is so slight that rounding in floats would move it by more than 1%;
/// - in Bullet, one whose coefficient is too close to 1 for a float.
constexpr Checked<double> engine_drag(const EngineDragDef& def, const Push& push, double speed) {
    using detail::Fault;
    if (auto fault = detail::fault_in(def, push)) return *fault;
    const auto ideal = ideal_drag(push, speed);
    if (!ideal) return ideal;

    const DampingLaw law = detail::law_of(def.engine);
    const double h = def.step / def.substeps;
    if (const auto clamp = detail::speed_clamp_of(def, push.angular); clamp && speed > clamp->speed) {
        return Fault{"speed", speed, "at most", clamp->speed, clamp->remedy};
    }
    if (detail::pushes_last(law) && *ideal * h >= 1) {
        return Fault{"speed", speed, "above", push.acceleration * h,
                     "the engine adds that much after damping, in every step; shorten the step or push less"};
    }
    if (const double least = detail::least_loss_per_step(def.engine); *ideal * h < least) {
        return Fault{"speed", speed, "at most", push.acceleration * h / least,
                     "so little damping is lost in the engine's floats; lengthen the step or push harder"};
    }
    const double coefficient = detail::coefficient_for(law, *ideal, push.mass, h);
    if (law == DampingLaw::loss_per_second && !detail::survives_float(push, coefficient, speed, h)) {
        return Fault{"speed", speed, "higher for this push", std::nullopt,
                     "Bullet's damping would be too close to 1 for a float to hold it"};
    }
    return detail::representable("coefficient", coefficient);
}

/// The speed at which a pushed body levels off in that engine. A vacuum is refused, since it has none.
constexpr Checked<double> engine_top_speed(const EngineDragDef& def, const Push& push, double coefficient) {
    if (auto fault = detail::fault_in(def, push)) return *fault;
    if (auto fault = detail::if_vacuum("coefficient", coefficient)) return *fault;
    const DampingLaw law = detail::law_of(def.engine);
    if (law == DampingLaw::loss_per_step && coefficient > 1) {
        return detail::Fault{"coefficient", coefficient, "at most", 1,
                             "ODE takes that share of the velocity in every step, and more reverses it"};
    }
    const double speed = detail::steady_speed(law, push, coefficient, def.step / def.substeps);
    const auto clamp = detail::speed_clamp_of(def, push.angular);
    return detail::if_finite("the speed", clamp ? std::min(speed, clamp->speed) : speed);
}

}  // namespace sulco
