#pragma once
#include <map>
#include <string>
#include <vector>

#include "sulco/core/shapes.hpp"

namespace sulco {

/// Which geoms of a MuJoCo model meet the soil, and which geom the soil stands in for.
struct MujocoSoilDef {
    /// The names of spheres, capsules, ellipsoids, cylinders, boxes and meshes. A cylinder is a wheel, and a
    /// mesh keeps its hollows. Unless given, every geom that collides and that joints can move.
    std::vector<std::string> geoms{};
    /// A plane, a height field or a box that is fixed in the world. Unless given, the first height field, or
    /// else the first plane that faces up. Geoms on the soil pass through it, and a height field shows ruts.
    std::string ground{};
    /// Meet the soil in place of the cylinders that they name, to give those grousers or a tyre.
    std::map<std::string, Wheel> wheels{};
};

}  // namespace sulco
