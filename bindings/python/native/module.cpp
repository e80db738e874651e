#include "binding/errors.hpp"
#include "parts.hpp"
#include "sulco/core/version.hpp"

NB_MODULE(_core, module) {
    using namespace sulco::python;
    // The classes of the records last as long as the process.
    nb::set_leak_warnings(false);
    module.attr("__version__") =
        nb::str("{}.{}.{}").format(SULCO_VERSION_MAJOR, SULCO_VERSION_MINOR, SULCO_VERSION_PATCH);
    nb::exception<Refusal>(module, "Error", PyExc_ValueError).doc() =
        "Bad input. The message names the field and what is allowed, and the call has changed nothing.";

    for (const auto bind : {bind_shapes,    bind_soil,       bind_terrain_records, bind_terrain,
                            bind_multibody, bind_powertrain, bind_vehicles,        bind_builders,
                            bind_trucks,    bind_tracks,     bind_world_records,   bind_world,
                            bind_rover,     bind_collisions, bind_batch,           bind_rig,
                            bind_climb,     bind_drag,       bind_files,           bind_mujoco})
        bind(module);
}
