// The builder of tracked vehicles.
#include "builders.hpp"
#include "parts.hpp"
#include "sulco/rover/tracked.hpp"

namespace sulco::python {

void bind_tracks(nb::module_& module) {
    record<EndWheelDef>(module, "A sprocket or an idler, in the chassis frame.",
                        {{"x", &EndWheelDef::x, "[m]"},
                         {"z", &EndWheelDef::z, "[m]"},
                         {"radius", &EndWheelDef::radius, "To the belt's outer face [m]."},
                         {"mass", &EndWheelDef::mass, "[kg]"}});
    using Row = RoadWheelsDef;
    record<Row>(module, "The wheels that carry a vehicle on each belt, evenly spaced.",
                {{"count", &Row::count, "1 to 30."},
                 {"front", &Row::front, "The x of the first [m]."},
                 {"rear", &Row::rear, "The x of the last [m]."},
                 {"z", &Row::z, "Standing on level ground, on Earth [m]."},
                 {"radius", &Row::radius, "To the belt's outer face [m]."},
                 {"mass", &Row::mass, "Of one wheel [kg]."},
                 {"travel", &Row::travel, "Up and down [m]. With 0 they are unsprung."},
                 {"carrier_mass", &Row::carrier_mass, "Of what moves up and down with one [kg]."},
                 {"stiffness", &Row::stiffness, "[N/m]. Else the chassis sags by a third of the travel."},
                 {"damping", &Row::damping, "[N s/m]. Else 0.4 of critical."}});
    record<BeltDef>(module, "What both belts are like.",
                    {{"width", &BeltDef::width, "[m]"},
                     {"mass", &BeltDef::mass, "Of one belt [kg]."},
                     {"grousers", &BeltDef::grousers, "In one turn of the sprocket. With 0 it is smooth."},
                     {"grouser_height", &BeltDef::grouser_height, "[m]"},
                     {"tension", &BeltDef::tension, "[N]. Else a tenth of the vehicle's weight on Earth."},
                     {"sag", &BeltDef::sag, "The most that a span gives way, as a share of its length."},
                     {"resistance", &BeltDef::resistance,
                      "Their friction, as a share of the vehicle's weight on Earth."}});

    using Def = TrackedChassisDef;
    constexpr const char* doc = "A vehicle on two tracks.";
    record<Def>(module, doc,
                {{"name", &Def::name, "Becomes the rover's."},
                 {"chassis", &Def::chassis, "The hull."},
                 {"gauge", &Def::gauge, "Between the middles of the belts [m]."},
                 {"sprocket", &Def::sprocket, "Ahead of the road wheels, or behind them."},
                 {"idler", &Def::idler, "At the other end."},
                 {"road_wheels", &Def::road_wheels, "The wheels that carry it."},
                 {"belt", &Def::belt, "What both belts are like."},
                 {"powertrain", &Def::powertrain,
                  "With one axle, whose joints are filled in. Else each sprocket has a motor."},
                 {"max_torque", &Def::max_torque,
                  "Of each sprocket's motor [N m]. Else enough to lift half of it on Earth."}});
    builder(module, "tracked_chassis", &tracked_chassis, doc);
}

}  // namespace sulco::python
