// Builders of rovers.
#include "builders.hpp"

#include "parts.hpp"
#include "sulco/rover/builders.hpp"

namespace sulco::python {
namespace {

void bind_parts(nb::module_& module) {
    record<ChassisDef>(
        module, "The main body of a built rover: a box.",
        {{"mass", &ChassisDef::mass, "[kg]"},
         {"size", &ChassisDef::size, "[m]"},
         {"centre", &ChassisDef::centre, "Of the box [m]."},
         {"centre_of_mass", &ChassisDef::centre_of_mass, "[m]. Else the box's centre."},
         {"inertia", &ChassisDef::inertia, "About x, y and z [kg m²]. Else the solid box's."}});
    record<AxleDef>(module, "A left wheel and its twin.",
                    {{"wheel", &AxleDef::wheel, "The left wheel's centre, in the chassis frame [m]."},
                     {"max_steering", &AxleDef::max_steering, "To either side [rad]. 0 is not steered."},
                     {"driven", &AxleDef::driven, "Whether its wheels have motors."}});
    using Gear = RunningGearDef;
    record<Gear>(
        module, "What every wheel of a built rover is like.",
        {{"shape", &Gear::shape, "Its size, and its grousers or tyre."},
         {"mass", &Gear::mass, "Of one wheel [kg]."},
         {"inertia", &Gear::inertia, "About x, y and z [kg m²]. Else a thick ring's."},
         {"max_torque", &Gear::max_torque, "[N m]. Else enough to lift its share of the rover on Earth."},
         {"knuckle_mass", &Gear::knuckle_mass, "Of the link that steers a wheel [kg]."},
         {"knuckle_height", &Gear::knuckle_height, "Of the steering joint, above the hub [m]."},
         {"steering_speed", &Gear::steering_speed, "[rad/s]"}});
    record<LinkDef>(module, "A link of a suspension.",
                    {{"mass", &LinkDef::mass, "[kg]"},
                     {"centre_of_mass", &LinkDef::centre_of_mass, "[m]. Else that of its struts."},
                     {"inertia", &LinkDef::inertia, "About x, y and z [kg m²]. Else that of its struts."}});
}

void bind_rigid_chassis(nb::module_& module) {
    using Def = RigidChassisDef;
    constexpr const char* doc = "A rover with its wheels fixed to the chassis.";
    record<Def>(module, doc,
                {{"name", &Def::name, "Becomes the rover's."},
                 {"chassis", &Def::chassis, "The main body."},
                 {"wheels", &Def::wheels, "What every wheel is like."},
                 {"axles", &Def::axles, "From front to rear."}});
    builder(module, "rigid_chassis", &rigid_chassis, doc);
}

void bind_double_wishbone(nb::module_& module) {
    using Def = DoubleWishboneDef;
    constexpr const char* doc =
        "A rover with each wheel between two parallel arms, and a spring across them.";
    record<Def>(
        module, doc,
        {{"name", &Def::name, "Becomes the rover's."},
         {"chassis", &Def::chassis, "The main body."},
         {"wheels", &Def::wheels, "What every wheel is like."},
         {"axles", &Def::axles, "From front to rear."},
         {"pivot_y", &Def::pivot_y, "From the centre line to the arms' pivots [m]."},
         {"arm_length", &Def::arm_length, "[m]"},
         {"arm_spacing", &Def::arm_spacing, "From the lower arm up to the upper [m]."},
         {"stiffness", &Def::stiffness, "[N/m]. Else it sags by a tenth of the arms' length on Earth."},
         {"damping", &Def::damping, "[N s/m]. Else 0.7 of critical."},
         {"upper_arm", &Def::upper_arm, "Its centre of mass has its x and z from the wheel's centre."},
         {"lower_arm", &Def::lower_arm, "Its centre of mass has its x and z from the wheel's centre."},
         {"upright", &Def::upright, "Joins the arms' tips. Its centre of mass is given as theirs are."},
         {"lift", &Def::lift, "A motor on each lower arm's pivot."},
         {"travel", &Def::travel, "Of the arms, up and down [rad]."}});
    builder(module, "double_wishbone", &double_wishbone, doc);
}

void bind_rocker_bogie(nb::module_& module) {
    using Def = RockerBogieDef;
    constexpr const char* doc = "A rover with a rocker on each side, a differential, and bogies.";
    record<Def>(module, doc,
                {{"name", &Def::name, "Becomes the rover's."},
                 {"chassis", &Def::chassis, "The main body."},
                 {"wheels", &Def::wheels, "What every wheel is like."},
                 {"axles", &Def::axles, "Two to four, from front to rear."},
                 {"rocker_pivot", &Def::rocker_pivot, "[m]"},
                 {"bogie_pivots", &Def::bogie_pivots, "Front to rear [m]. Else midway between their wheels."},
                 {"rocker", &Def::rocker, "The link on each side that turns on the chassis."},
                 {"bogie", &Def::bogie, "A link that turns on a rocker, and carries two wheels."},
                 {"travel", &Def::travel, "Of rockers and bogies, to either side [rad]."}});
    builder(module, "rocker_bogie", &rocker_bogie, doc);
}

}  // namespace

void bind_builders(nb::module_& module) {
    bind_parts(module);
    bind_rigid_chassis(module);
    bind_double_wishbone(module);
    bind_rocker_bogie(module);
}

}  // namespace sulco::python
