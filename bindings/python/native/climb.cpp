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

constexpr const char* speed_and_step =
    "speed: float | None = None, heading: float = 0.0, step: float = 1 / 60";
constexpr const char* their_docs =
    "\n    speed: At the rims [m/s]. Else 2 rad/s of the first wheel."
    "\n    heading: The way uphill on the terrain's grid [rad]."
    "\n    step: [s]";

}  // namespace

void bind_climb(nb::module_& module) {
    record<Climb>(module, "Steady driving straight up a slope.",
                  {{"slope", &Climb::slope, "[rad]"},
                   {"slip", &Climb::slip, "1 less the distance made over that rolled. 1 when stuck."},
                   {"sinkage", &Climb::sinkage, "The mean of the wheels [m]."},
                   {"energy", &Climb::energy, "For each metre along the slope [J/m]. None when stuck."},
                   {"flags", &Climb::flags, ""}});
    record<SlopeCurve>(
        module, "Slip, sinkage and energy against slope.",
        {{"climbs", &SlopeCurve::climbs, "From the gentlest to the steepest."},
         {"steepest", &SlopeCurve::steepest, "[rad]. None if even level ground is too much."}});

    const std::string rover = "rover: sulco._core.RoverDef | str, ";
    module.def(
        "climb",
        [](const RoverDef& def, double slope, const nb::args& args, std::optional<double> speed,
           double heading, double step, const nb::kwargs& kwargs) {
            const ClimbDef how{from_arguments<TerrainDef>(args, kwargs), speed, heading, step};
            return study_on(how.terrain, [&] { return climb<float>(def, slope, how); });
        },
        "rover"_a, "slope"_a, "args"_a, "speed"_a = nb::none(), "heading"_a = 0.0, "step"_a = 1.0 / 60,
        "kwargs"_a,
        nb::sig(("def climb(" + rover + signature<TerrainDef>("slope: float, ", ", *, ") + speed_and_step +
                 ") -> sulco._core.Climb")
                    .c_str()),
        (with_fields<TerrainDef>("Drives a rover up one slope [rad], which replaces the terrain's surface.") +
         their_docs)
            .c_str());

    module.def(
        "slope_curve",
        [](const RoverDef& def, const nb::args& args, const std::vector<double>& slopes, double max_slip,
           std::optional<double> speed, double heading, double step, int workers, const nb::kwargs& kwargs) {
            const SlopeCurveDef how{{from_arguments<TerrainDef>(args, kwargs), speed, heading, step},
                                    slopes,
                                    max_slip,
                                    workers_of(workers)};
            return study_on(how.climb.terrain, [&] { return slope_curve<float>(def, how); });
        },
        "rover"_a, "args"_a, "slopes"_a = nb::tuple(), "max_slip"_a = SlopeCurveDef{}.max_slip,
        "speed"_a = nb::none(), "heading"_a = 0.0, "step"_a = 1.0 / 60, "workers"_a = 1, "kwargs"_a,
        nb::sig(
            ("def slope_curve(" + rover +
             signature<TerrainDef>("", ", *, slopes: numpy.typing.ArrayLike = (), max_slip: float = 0.8, ") +
             speed_and_step + ", workers: int = 1) -> sulco._core.SlopeCurve")
                .c_str()),
        (with_fields<TerrainDef>(
             "Finds the steepest slope that a rover climbs, and its slip on the way there.") +
         "\n    slopes: Those to report [rad]. Else all that the search drives."
         "\n    max_slip: The most at which a slope counts as climbed." +
         their_docs + "\n    workers: Threads that share out the slopes.")
            .c_str());
}

}  // namespace sulco::python
