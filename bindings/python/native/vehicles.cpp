// The description of a vehicle, and the presets.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/rover/single_body.hpp"
#include "sulco/rover/suitable_cell.hpp"

namespace sulco::python {

template <>
RoverDef preset(const std::string& name) {
    return take(rovers::named(name));
}

namespace {

void bind_description(nb::module_& module) {
    record<TrackWheelDef>(module, "A wheel of a track: the body on a revolute joint.",
                          {{"joint", &TrackWheelDef::joint, "The name of the joint that it turns on."},
                           {"radius", &TrackWheelDef::radius, "To the belt's outer face [m]."}});
    record<TrackDef>(module, "A belt around a row of wheels, each of which a coupling gears to the sprocket.",
                     {{"wheels", &TrackDef::wheels, "From front to rear, with the sprocket among them."},
                      {"tension", &TrackDef::tension, "[N]"},
                      {"sag", &TrackDef::sag, "The most that a span gives way, as a share of its length."},
                      {"thickness", &TrackDef::thickness, "As it is drawn [m]."}});
    record<WheelDef>(module,
                     "Makes a wheel of the body on a revolute joint. It is driven if that has a motor.",
                     {{"joint", &WheelDef::joint, "The name of the joint that it turns on."},
                      {"shape", &WheelDef::shape, "Its size, and its grousers or tyre."},
                      {"centre", &WheelDef::centre, "In the body's frame, on the joint's axis [m]."},
                      {"steering_joint", &WheelDef::steering_joint, "Empty if none steers it."},
                      {"mesh", &WheelDef::mesh, "Meets the soil in place of `shape`."},
                      {"track", &WheelDef::track,
                       "Makes it the sprocket of a track, which is driven and reported as this wheel."}});
    record<ColliderDef>(module, "A part other than a wheel that meets the soil.",
                        {{"body", &ColliderDef::body, "The name of the body that carries it."},
                         {"shape", &ColliderDef::shape,
                          "Against all but the soil, a mesh is its convex hull, of up to 256 vertices."},
                         {"pose", &ColliderDef::pose, "In the body's frame."}});
    record<VisualDef>(module, "A piece of how a body looks.",
                      {{"body", &VisualDef::body, "The name of the body that carries it."},
                       {"visual", &VisualDef::visual, "Its shape, pose and colour."}});
    record<RoverDef>(
        module, "A vehicle as plain data. Its root body is the chassis: x forward, y left, z up.",
        {{"name", &RoverDef::name, "What errors, scenes and snapshots call it."},
         {"multibody", &RoverDef::multibody, "Its bodies and joints."},
         {"wheels", &RoverDef::wheels, "Which joints are wheels. `drive` commands only these."},
         {"colliders", &RoverDef::colliders, "Its other solid parts: at most 1,024."},
         {"visuals", &RoverDef::visuals, "Without any, its wheels and colliders are drawn."},
         {"powertrain", &RoverDef::powertrain, "Drives and brakes the wheels that its axles name."}});
}

}  // namespace

void bind_vehicles(nb::module_& module) {
    bind_description(module);
    module.def("rover_named", &preset<RoverDef>, "name"_a, "A preset of `sulco.rovers`.");
    module.def(
        "rover_names", [] { return std::vector<std::string>(rovers::names.begin(), rovers::names.end()); },
        "The names of all presets of vehicle.");
    module.def(
        "with_grousers", &with_grousers, "rover"_a, "count"_a, "height"_a = 0.0,
        "The same rover with these grousers on every wheel. A height [m] of 0 is a fifteenth of the radius.");
    module.def("with_smooth_wheels", &with_smooth_wheels, "rover"_a, "The same rover on plain cylinders.");
    module.def("single_body", &single_body, "shape"_a, "mass"_a,
               "One solid shape of `mass` [kg] to add to a world: a plate, a ball, a crate.");
    module.def("suitable_cell", nb::overload_cast<const RoverDef&>(&suitable_cell), "rover"_a,
               "A terrain's cell that suits its smallest wheel [m].");
}

}  // namespace sulco::python
