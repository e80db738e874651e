// Soils and their laws.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/soil/laws.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/soil/traction.hpp"
#include "sulco/soil/wetness.hpp"

namespace sulco::python {

template <>
Soil preset(const std::string& name) {
    return take(soils::named(name));
}

namespace {

/// Applies a law to each number of an array of any shape.
template <std::invocable<double> Law>
nb::object apply_to_each(const Soil& soil, nb::handle values, const char* name, const Law& law) {
    take(validate(soil));
    Array array = read_array<double>(values, {name});
    std::ranges::transform(array.numbers, array.numbers.begin(), law);
    return new_array(array.numbers.data(), array.shape)[nb::tuple()];
}

void bind_laws(nb::module_& module) {
    module.def(
        "bekker_pressure",
        [](const Soil& soil, nb::handle sinkage, double width) {
            take(detail::Require().positive("width", width).result());
            return apply_to_each(soil, sinkage, "sinkage",
                                 [&](double depth) { return bekker_pressure(soil, depth, width); });
        },
        "soil"_a, "sinkage"_a, "width"_a,
        nb::sig("def bekker_pressure(soil: sulco._core.Soil | str, sinkage: numpy.typing.ArrayLike, "
                "width: float) -> typing.Any"),
        "The pressure [Pa] under a plate of that width [m], at each sinkage [m].");
    module.def(
        "janosi_shear",
        [](const Soil& soil, double pressure, nb::handle displacement) {
            return apply_to_each(soil, displacement, "displacement",
                                 [&](double slid) { return janosi_shear(soil, pressure, slid); });
        },
        "soil"_a, "pressure"_a, "displacement"_a,
        nb::sig("def janosi_shear(soil: sulco._core.Soil | str, pressure: float, "
                "displacement: numpy.typing.ArrayLike) -> typing.Any"),
        "The shear stress [Pa] under a pressure [Pa], at each displacement [m].");
}

}  // namespace

void bind_soil(nb::module_& module) {
    record<Soil>(
        module, "How a soil resists being pressed and sheared. `sulco.soils` has measured ones.",
        {{"n", &Soil::n, "Bekker's sinkage exponent, 0.05 to 3."},
         {"kc", &Soil::kc, "His cohesive modulus [N/m^(n+1)]."},
         {"kphi", &Soil::kphi, "His frictional modulus [N/m^(n+2)]. Larger gives shallower ruts."},
         {"cohesion", &Soil::cohesion, "Shear strength under no pressure [Pa]."},
         {"friction", &Soil::friction, "The angle of internal friction [rad]."},
         {"shear_modulus", &Soil::shear_modulus, "Janosi's K [m]. Larger needs more slip for the same grip."},
         {"density", &Soil::density, "[kg/m³]"},
         {"elastic", &Soil::elastic, "Stiffness on unloading and reloading [Pa/m]."},
         {"damping", &Soil::damping, "Pressure for each m/s of sinking [Pa s/m]."},
         {"repose", &Soil::repose, "The steepest slope of a berm [rad]. Unless given, `friction`."},
         {"thickness", &Soil::thickness, "The depth of a firm layer [m]. 0 is rock."},
         {"measured_gravity", &Soil::measured_gravity, "Where kc and kphi hold [m/s²].", gravity_by_name}});

    using Law = TractionConstants;
    record<Law>(module,
                "The constants of the default traction law, the same for every soil. None has a unit.",
                {{"grip", &Law::grip, "The share of the soil's strength at which a surface slips."},
                 {"shear_length", &Law::shear_length, "The share of Janosi's K over which grip builds up."},
                 {"excavation", &Law::excavation, "The layer that a spinning rim sweeps away."},
                 {"weight_thrust", &Law::weight_thrust, "Scales grousers' thrust from the soil's weight."},
                 {"surcharge_thrust", &Law::surcharge_thrust, "Scales that from the rim's pressure."},
                 {"smooth_thrust", &Law::smooth_thrust, "The share of both that a smooth rim meets."},
                 {"digging_torque", &Law::digging_torque, "The torque that digging takes."},
                 {"ploughing", &Law::ploughing, "How much a locked wheel weakens loose soil."},
                 {"heap_drag", &Law::heap_drag, "The drag of the heap that it pushes."},
                 {"scraping", &Law::scraping, "How many times more a flank excavates than a rim."},
                 {"wall_thrust", &Law::wall_thrust, "The weight term of a buried wall's thrust."}});

    module.def("soil_named", &preset<Soil>, "name"_a, "A preset of `sulco.soils`.");
    module.def(
        "soil_names",
        [] {
            std::vector<std::string> names;
            names.reserve(soils::all.size());
            for (const SoilPreset& each : soils::all) names.emplace_back(each.name);
            return names;
        },
        "The names of all presets of soil.");
    module.def("wetted", &wetted, "soil"_a, "wetness"_a,
               "A soil with more water in it, from 0, as it is, to 1, soaked.");
    bind_laws(module);
}

}  // namespace sulco::python
