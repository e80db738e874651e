// Top speeds, and each engine's damping.
#include "sulco/drag/drag.hpp"
#include "binding/record.hpp"
#include "parts.hpp"

namespace sulco::python {
namespace {

double value_of(const Checked<double>& checked) {
    if (!checked) throw Refusal(checked.error().message);
    return *checked;
}

void bind_ideal(nb::module_& module) {
    const auto of_push = [&](const char* name, Checked<double> (*function)(const Push&, double),
                             const char* second, const char* doc) {
        module.def(
            name,
            [function](double acceleration, double number) {
                return value_of(function(acceleration, number));
            },
            "acceleration"_a, nb::arg(second), doc);
    };
    of_push("ideal_drag", &ideal_drag, "speed",
            "The linear drag [1/s] at which an acceleration [m/s²] levels off at `speed` [m/s].");
    of_push("top_speed", &top_speed, "drag",
            "The speed [m/s] at which it levels off under linear drag [1/s].");
    of_push("quadratic_drag", &quadratic_drag, "speed",
            "The quadratic drag [1/m] at which an acceleration [m/s²] levels off at `speed` [m/s].");
    of_push("quadratic_top_speed", &quadratic_top_speed, "drag",
            "The speed [m/s] at which it levels off under quadratic drag [1/m].");

    module.def(
        "acceleration_needed",
        [](double speed, double drag) { return value_of(acceleration_needed(speed, drag)); }, "speed"_a,
        "drag"_a, "The acceleration [m/s²] that holds `speed` [m/s] against linear drag [1/s].");
    module.def(
        "time_to_reach", [](double share, double drag) { return value_of(time_to_reach(share, drag)); },
        "share"_a, "drag"_a, "The time [s] from rest to a share of the top speed, under linear drag [1/s].");
    module.def(
        "distance_to_reach",
        [](double share, double acceleration, double drag) {
            return value_of(distance_to_reach(share, acceleration, drag));
        },
        "share"_a, "acceleration"_a, "drag"_a, "The distance [m] that is covered in that time.");
}

void bind_engines(nb::module_& module) {
    const auto of_engine = [&](const char* name,
                               Checked<double> (*function)(const EngineDragDef&, const Push&, double),
                               const char* third, const std::string& doc) {
        module.def(
            name,
            [function](const std::string& engine, double acceleration, double number, double step,
                       int substeps, double mass, bool angular, std::optional<double> speed_limit) {
                Push push(acceleration);
                push.mass = mass;
                push.angular = angular;
                return value_of(
                    function({take(drag_engine_named(engine)), step, substeps, speed_limit}, push, number));
            },
            "engine"_a, "acceleration"_a, nb::arg(third), nb::kw_only(), "step"_a = 1.0 / 60,
            "substeps"_a = 1, "mass"_a = 1.0, "angular"_a = false, "speed_limit"_a = nb::none(),
            (doc +
             "\n\n`mass` [kg] matters only where drag is a force, as in MuJoCo. For a spin, read rad for m.")
                .c_str());
    };
    of_engine("engine_drag", &engine_drag, "speed",
              "The damping at which an acceleration [m/s²] levels off at `speed` [m/s] in that engine.");
    of_engine("engine_top_speed", &engine_top_speed, "coefficient",
              "The speed [m/s] at which an acceleration [m/s²] levels off under that engine's damping.");
}

}  // namespace

void bind_drag(nb::module_& module) {
    bind_ideal(module);
    bind_engines(module);
}

}  // namespace sulco::python
