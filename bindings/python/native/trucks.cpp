// The builder of cars and trucks.
#include "sulco/rover/trucks.hpp"

#include "builders.hpp"
#include "parts.hpp"

namespace sulco::python {

void bind_trucks(nb::module_& module) {
    choices<SuspensionType>(module, {"struts", "solid_axle"});
    using Springs = SuspensionDef;
    record<Springs>(
        module, "Of an axle. Its springs are preloaded, so that the truck stands as described.",
        {{"type", &Springs::type, "Struts, or a solid axle."},
         {"mass", &Springs::mass, "Unsprung on each side, without the wheel and its knuckle [kg]."},
         {"stiffness", &Springs::stiffness, "On each side [N/m]. Else its load bounces at 1.5 Hz."},
         {"damping", &Springs::damping, "[N s/m]. Else 0.35 of critical."},
         {"anti_roll", &Springs::anti_roll, "A bar's stiffness against the chassis's roll [N m/rad]."},
         {"bump", &Springs::bump, "Up to the bump stop [m]."},
         {"droop", &Springs::droop, "Down to the rebound stop [m]."},
         {"spring_base", &Springs::spring_base, "Between a solid axle's springs, as a share of the track."}});
    record<TruckAxleDef>(
        module, "A truck's left wheel and its twin.",
        {{"wheel", &TruckAxleDef::wheel, "The left wheel's centre [m]."},
         {"max_steering", &TruckAxleDef::max_steering, "Of the inner wheel [rad]. 0 is not steered."},
         {"driven", &TruckAxleDef::driven, "Whether the powertrain turns it."},
         {"suspension", &TruckAxleDef::suspension, "Its springs, dampers and stops."}});

    constexpr const char* doc = "A car or a truck: a sprung chassis with a powertrain.";
    record<TruckDef>(
        module, doc,
        {{"name", &TruckDef::name, "Becomes the rover's."},
         {"chassis", &TruckDef::chassis, "The sprung mass."},
         {"wheels", &TruckDef::wheels, "What every wheel is like. `max_torque` is not used."},
         {"axles", &TruckDef::axles, "From front to rear."},
         {"powertrain", &TruckDef::powertrain,
          "Without axles of its own, the driven ones share its torque equally."},
         {"drag_area", &TruckDef::drag_area, "The drag coefficient times the frontal area [m²]."}});
    builder(module, "truck", &truck, doc);

    module.def("with_inflation", &with_inflation, "rover"_a, "inflation"_a,
               "The same vehicle with this pressure in every tyre [Pa].");
    module.def(
        "with_top_speed",
        [](const RoverDef& rover, double speed, double rolling_resistance) {
            return take(with_top_speed(rover, speed, rolling_resistance));
        },
        "rover"_a, "speed"_a, "rolling_resistance"_a = 0.015,
        "The same vehicle, with the air drag that stops its powertrain at `speed` on level ground [m/s].");
}

}  // namespace sulco::python
