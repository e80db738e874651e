// Drag and top speed.
#include "boundary.hpp"
#include "sulco/drag/engines.hpp"
#include "values.hpp"

using namespace sulco;
using namespace sulco::c;

namespace {

/// @param law `engine_drag` or `engine_top_speed`.
double solve_drag(const auto& law, const char* engine, const sulco_drag_def* pointer, double known) {
    const sulco_drag_def& given = needed(pointer, "def");
    EngineDragDef def{take(drag_engine_named(text_of(engine, "engine")))};
    double mass = 1;
    set_if_given(def.step, given.step);
    set_if_given(def.substeps, given.substeps);
    set_if_given(def.speed_limit, given.speed_limit);
    set_if_given(mass, given.mass);
    take(detail::Require().positive("force", given.force).result());
    return take(law(def, (given.angular ? torque_on : force_on)(given.force, mass), known));
}

}  // namespace

sulco_status sulco_drag_for_speed(const char* engine, const sulco_drag_def* def, double speed,
                                  double* coefficient) {
    return guarded([&] { needed(coefficient, "coefficient") = solve_drag(engine_drag, engine, def, speed); });
}

sulco_status sulco_drag_top_speed(const char* engine, const sulco_drag_def* def, double coefficient,
                                  double* speed) {
    return guarded([&] { needed(speed, "speed") = solve_drag(engine_top_speed, engine, def, coefficient); });
}
