#pragma once
#include "sulco/rover/presets.hpp"
#include "sulco/rover/single_body.hpp"
#include "sulco/rover/trailer.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/terrain/sprung_wheels.hpp"
#include "sulco/world/world.hpp"

// What the stored files of format version 2 load into. `write.cpp` has what happened before they were saved.
namespace stored {

using namespace sulco;

struct Yard {
    World<float> world = *World<float>::make({.terrain = {.soil = soils::lete_sand, .cell = 0.1}});
    ObstacleId slab = *world.add_obstacle({Box{{2, 2, 0.4}}, {{0, 12, 0.2}}});
    RoverId truck = *world.add(rovers::pickup());
    RoverId towed = *world.add(*trailer(), {.position = {-5.1, 0}});
    RoverId carrier = *world.add(rovers::m113(), {.position = {0, 6}});
    RoverId crate = *world.add(single_body(Box{Vec3(0.5)}, 20), {.position = {0, 12}});
};

struct SprungTruck {
    Terrain<double> terrain = *Terrain<double>::make({.soil = soils::lete_sand, .cell = 0.1});
    SprungWheels<double> wheels = *SprungWheels<double>::of(terrain, rovers::pickup());
};

}  // namespace stored
