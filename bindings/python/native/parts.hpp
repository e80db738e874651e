#pragma once
// Each of these adds one part of the library to the module, from a file of its own. They are called in this
// order, since a table comes after those of its fields.
#include <nanobind/nanobind.h>

namespace sulco::python {

void bind_shapes(nanobind::module_& module);
void bind_soil(nanobind::module_& module);
void bind_terrain_records(nanobind::module_& module);
void bind_terrain(nanobind::module_& module);
void bind_multibody(nanobind::module_& module);
void bind_powertrain(nanobind::module_& module);
void bind_vehicles(nanobind::module_& module);
void bind_builders(nanobind::module_& module);
void bind_trucks(nanobind::module_& module);
void bind_tracks(nanobind::module_& module);
void bind_world_records(nanobind::module_& module);
void bind_world(nanobind::module_& module);
void bind_rover(nanobind::module_& module);
void bind_collisions(nanobind::module_& module);
void bind_batch(nanobind::module_& module);
void bind_rig(nanobind::module_& module);
void bind_climb(nanobind::module_& module);
void bind_drag(nanobind::module_& module);
void bind_files(nanobind::module_& module);
void bind_mujoco(nanobind::module_& module);

}  // namespace sulco::python
