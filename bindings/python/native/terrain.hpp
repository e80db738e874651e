#pragma once
#include "binding/guard.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::python {

/// `sulco.Terrain`: one of its own, or a world's.
using PyTerrain = Guarded<Terrain<float>>;

}  // namespace sulco::python
