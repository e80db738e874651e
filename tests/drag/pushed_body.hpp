#pragma once
#include <doctest/doctest.h>

#include <cmath>
#include <functional>

#include "sulco/drag/engines.hpp"

// The drag experiment that every real engine is put through.

namespace drag_test {

/// A lone body without gravity, pushed from rest along or about one axis.
struct PushedBody {
    sulco::EngineDragDef def;
    sulco::Push push;
    double coefficient;

    [[nodiscard]] double force() const { return push.acceleration * push.mass; }  ///< [N], or [N m].
    [[nodiscard]] int steps() const {
        return static_cast<int>(30 / def.step);
    }  ///< 15 of the longest 1/drag.
};

/// Runs the body in an engine, and returns the velocity that the engine then reports.
using FinalSpeed = std::function<double(const PushedBody&)>;

struct Target {
    sulco::Push push;
    double speed;
};

inline void for_each_target(sulco::DragEngine engine, int substeps, const auto& visit) {
    for (const double rate : {30, 50, 240}) {
        for (const double mass : {1, 80}) {
            for (const Target& target :
                 {Target{sulco::force_on(10 * mass, mass), 20}, Target{sulco::force_on(50 * mass, mass), 15},
                  Target{sulco::torque_on(50 * mass, mass), 15}}) {
                INFO(rate, " Hz x ", substeps, ", mass ", mass, ", to ", target.speed,
                     ", angular: ", target.push.angular);
                visit(sulco::EngineDragDef{engine, 1 / rate, substeps}, target);
            }
        }
    }
}

/// sulco's coefficient gives the wanted speed within 0.1%, and sulco foretells what the ideal drag gives.
inline void check_top_speeds(sulco::DragEngine engine, const FinalSpeed& final_speed, int substeps = 1) {
    for_each_target(engine, substeps, [&](const sulco::EngineDragDef& def, const Target& target) {
        const double coefficient = *sulco::engine_drag(def, target.push, target.speed);
        CHECK(std::abs(final_speed({def, target.push, coefficient}) / target.speed - 1) < 1e-3);

        const double ideal = *sulco::ideal_drag(target.push, target.speed);
        const auto foretold = sulco::engine_top_speed(def, target.push, ideal);
        // Too little drag for a heavy body would take minutes to level off.
        if (!foretold || *foretold > 2 * target.speed) return;
        CHECK(std::abs(final_speed({def, target.push, ideal}) / *foretold - 1) < 1e-3);
    });
}

/// The speed reached at 50 Hz when the engine is given `acceleration / speed` as it is.
inline double uncorrected_speed(sulco::DragEngine engine, const FinalSpeed& final_speed,
                                const sulco::Push& push, double speed) {
    const double reached = final_speed({{engine, 0.02}, push, push.acceleration / speed});
    MESSAGE("uncorrected, ", push.acceleration, " m/s² on ", push.mass, " kg reaches ", reached, " m/s for ",
            speed);
    return reached;
}

/// Within 0.1%.
inline doctest::Approx about(double value) { return doctest::Approx(value).scale(0).epsilon(1e-3); }

}  // namespace drag_test
