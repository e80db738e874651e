// How a rover climbs.
#include "sulco/world/climb.hpp"

#include "binding/guard.hpp"
#include "parts.hpp"

namespace sulco::python {
namespace {

/// Runs a study on a terrain whose soils may come from a Python function.
template <std::invocable Study>
auto study_on(const TerrainDef& terrain, const Study& study) {
    Guard guard;
    guard.watch(terrain);
    return take(guard([&] { return without_gil(study); }));
}

ClimbDef climb_def(const nb::args& args, nb::kwargs& kwargs) {
    auto def = take_keywords<ClimbDef>(kwargs);
    def.terrain = from_arguments<TerrainDef>(args, kwargs);
    return def;
}

void bind_climb_records(nb::module_& module) {
    keywords<ClimbDef>(module,
                       {{"speed", &ClimbDef::speed, "At the rims [m/s]. Else 2 rad/s of the first wheel."},
                        {"heading", &ClimbDef::heading, "The way uphill on the terrain's grid [rad]."},
                        {"step", &ClimbDef::step, "[s]"},
                        {"low_range", &ClimbDef::low_range, "Of a powertrain."},
                        {"locks", &ClimbDef::locks, "Of its differentials."}},
                       1);
    keywords<SlopeCurveDef>(
        module,
        {{"slopes", &SlopeCurveDef::slopes, "Those to report [rad]. Else all that the search drives."},
         {"max_slip", &SlopeCurveDef::max_slip, "The most at which a slope counts as climbed."}},
        2);
    record<Climb>(module, "Steady driving straight up a slope.",
                  {{"slope", &Climb::slope, "[rad]"},
                   {"slip", &Climb::slip, "1 less the distance made over that rolled. 1 when stuck."},
                   {"sinkage", &Climb::sinkage, "The mean of the wheels [m]."},
                   {"energy", &Climb::energy, "For each metre along the slope [J/m]. None when stuck."},
                   {"flags", &Climb::flags, "Trouble in any of its steps."}});
    record<SlopeCurve>(
        module, "Slip, sinkage and energy against slope.",
        {{"climbs", &SlopeCurve::climbs, "From the gentlest to the steepest."},
         {"steepest", &SlopeCurve::steepest, "[rad]. None if even level ground is too much."}});
}

}  // namespace

void bind_climb(nb::module_& module) {
    bind_climb_records(module);
    module.def(
        "climb",
        [](const RoverDef& rover, double slope, const nb::args& args, nb::kwargs& kwargs) {
            const ClimbDef def = climb_def(args, kwargs);
            return study_on(def.terrain, [&] { return climb<float>(rover, slope, def); });
        },
        "rover"_a, "slope"_a, "args"_a, "kwargs"_a,
        nb::sig(signature<TerrainDef, ClimbDef>("def climb(rover: sulco._core.RoverDef | str, slope: float, ",
                                                ") -> sulco._core.Climb")
                    .c_str()),
        with_fields<TerrainDef, ClimbDef>(
            "Drives a rover up one slope [rad], in place of the terrain's surface.")
            .c_str());

    module.def(
        "slope_curve",
        [](const RoverDef& rover, const nb::args& args, int workers, nb::kwargs& kwargs) {
            auto def = take_keywords<SlopeCurveDef>(kwargs);
            def.climb = climb_def(args, kwargs);
            def.parallel_for = workers_of(workers);
            return study_on(def.climb.terrain, [&] { return slope_curve<float>(rover, def); });
        },
        "rover"_a, "args"_a, "workers"_a = 1, "kwargs"_a,
        nb::sig(signature<TerrainDef, ClimbDef, SlopeCurveDef>(
                    "def slope_curve(rover: sulco._core.RoverDef | str, ",
                    ", workers: int = 1) -> sulco._core.SlopeCurve")
                    .c_str()),
        with_fields<TerrainDef, ClimbDef, SlopeCurveDef>("Finds the steepest slope that a rover climbs, and "
                                                         "its slip on the way there, on `workers` threads.")
            .c_str());
}

}  // namespace sulco::python
