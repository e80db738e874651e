// The single-wheel test bed, and fitting a soil.
#include "binding/guard.hpp"
#include "parts.hpp"
#include "sulco/rig/calibration.hpp"
#include "sulco/soil/analytic_wheel.hpp"

namespace sulco::python {

/// Names of `Soil`'s fields, which a fit points to and does not own.
template <>
struct Convert<std::string_view> {
    static constexpr auto name = const_name("str");

    static nb::object write(std::string_view value) { return to_python(std::string(value)); }
    static std::string_view read(nb::handle value, const Path& path) {
        const std::vector<const char*> names = record_type<Soil>.field_names();
        return names[read_choice(value, path, names)];
    }
};

namespace {

void bind_wheel(nb::module_& module) {
    record<WheelRun>(module, "One run of a test bed: the motion is set, and the wheel sinks under its load.",
                     {{"wheel", &WheelRun::wheel, "Its size, and its grousers or tyre."},
                      {"load", &WheelRun::load, "[N]"},
                      {"rim_speed", &WheelRun::rim_speed, "Spin times radius [m/s]."},
                      {"hub_speed", &WheelRun::hub_speed, "[m/s]"},
                      {"slip_angle", &WheelRun::slip_angle, "From the heading to the hub's velocity [rad]."},
                      {"passes", &WheelRun::passes, "In the same rut. The last one is measured."}});
    record<WheelResult>(
        module, "What a test bed measures in steady motion.",
        {{"pull", &WheelResult::pull, "The soil's net force along the heading [N]."},
         {"side", &WheelResult::side, "Positive against the sideways motion [N]."},
         {"torque", &WheelResult::torque, "Positive when driving [N m]."},
         {"sinkage", &WheelResult::sinkage, "Of the rim [m]."},
         {"flags", &WheelResult::flags, "Trouble during the run, such as `buried`."},
         {"deflection", &WheelResult::deflection, "Of a tyre [m]."},
         {"patch_length", &WheelResult::patch_length, "Along the heading [m]."},
         {"aligning", &WheelResult::aligning, "The moment that turns it the way that it travels [N m]."}});
    record<RigDef>(module, "How a test bed is simulated.",
                   {{"gravity", &RigDef::gravity, "[m/s²], or earth, moon or mars.", gravity_by_name},
                    {"classical", &RigDef::classical, "Bekker and Janosi alone."},
                    {"cell", &RigDef::cell, "[m]. Else one that suits the wheel and its patch."},
                    {"step", &RigDef::step, "[s]. Else one that suits the cell."},
                    {"traction", &RigDef::traction, "The constants of the default traction law."}});

    module.def(
        "with_slip", [](const WheelRun& run, double slip) { return take(with_slip(run, slip)); }, "run"_a,
        "slip"_a, "The same run at a slip from -1 (locked) to 1 (spinning on the spot).");
    module.def(
        "slip_of", [](const WheelRun& run) { return run.slip(); }, "run"_a,
        "The slip of a run, from its speeds.");
    module.def(
        "run_wheel",
        [](const Soil& soil, const WheelRun& run, const RigDef& rig) {
            return take(without_gil([&] { return run_wheel(soil, run, rig); }));
        },
        "soil"_a, "run"_a, "rig"_a = RigDef{}, "Runs one wheel over fresh, level soil until it is steady.");
    module.def(
        "analytic_wheel",
        [](const Soil& soil, const WheelRun& run) { return take(analytic_wheel(soil, run)); }, "soil"_a,
        "run"_a, "The same for a smooth, rigid wheel by Wong and Reece's integrals, without a grid.");
}

void bind_fit(nb::module_& module) {
    record<PlatePoint>(module, "One reading of a plate that is pressed into the soil.",
                       {{"width", &PlatePoint::width, "The plate's shorter side, or its diameter [m]."},
                        {"sinkage", &PlatePoint::sinkage, "[m]"},
                        {"pressure", &PlatePoint::pressure, "[Pa]"}});
    record<ShearPoint>(module, "One reading of a shear box or ring.",
                       {{"pressure", &ShearPoint::pressure, "[Pa]"},
                        {"displacement", &ShearPoint::displacement, "[m]"},
                        {"stress", &ShearPoint::stress, "[Pa]"}});
    record<WheelPoint>(module, "One run of a wheel, with whatever was measured.",
                       {{"run", &WheelPoint::run, "The wheel, its load and its motion."},
                        {"pull", &WheelPoint::pull, "[N]"},
                        {"side", &WheelPoint::side, "[N]"},
                        {"torque", &WheelPoint::torque, "[N m]"},
                        {"sinkage", &WheelPoint::sinkage, "[m]"}});
    record<SoilFit>(
        module, "A soil that was fitted to measurements.",
        {{"soil", &SoilFit::soil, "The starting soil, with the fitted fields changed."},
         {"rms", &SoilFit::rms,
          "Of one kind of test, or with several, of their shares of the largest reading."},
         {"changed", &SoilFit::changed, "The fields of the soil that were fitted."},
         {"undetermined", &SoilFit::undetermined, "Those that the data do not pin down."},
         {"standard_errors", &SoilFit::standard_errors,
          "Of each changed field. Empty with no reading to spare."},
         {"covariance", &SoilFit::covariance, "In the order of `changed`."},
         {"plate_rms", &SoilFit::plate_rms, "[Pa]"},
         {"shear_rms", &SoilFit::shear_rms, "[Pa]"},
         {"wheel_rms", &SoilFit::wheel_rms, "Forces over the load, and sinkage over the radius."},
         {"refused_kc", &SoilFit::refused_kc, "A kc that would not carry a wheel, so that 0 was used."}});

    module.def(
        "fit_soil",
        [](const std::vector<PlatePoint>& plates, const std::vector<ShearPoint>& shear,
           const std::vector<WheelPoint>& wheels, const Soil& start, const RigDef& rig) {
            return take(without_gil([&] { return fit_soil({plates, shear, wheels}, start, rig); }));
        },
        "plates"_a = nb::tuple(), "shear"_a = nb::tuple(), "wheels"_a = nb::tuple(), "start"_a = "dry_sand",
        "rig"_a = RigDef{},
        "Fits one soil to any mix of tests, each as records, rows of numbers or a DataFrame. What is not "
        "fitted "
        "stays as in `start`.");
}

}  // namespace

void bind_rig(nb::module_& module) {
    bind_wheel(module);
    bind_fit(module);
}

}  // namespace sulco::python
