#pragma once
/// @file
/// One frame of a scene as Wavefront OBJ. Needs glm alone.

#include <map>
#include <string>
#include <vector>

#include "sulco/io/meshes.hpp"
#include "sulco/io/obj_writer.hpp"
#include "sulco/scene/scene.hpp"
#include "sulco/scene/tessellate.hpp"

namespace sulco {

/// Turns visuals into triangles, and reads each mesh file once.
class VisualMeshes {
public:
    /// In the visual's own frame: place it by `visual.pose`.
    Result<Mesh> of(const Visual& visual);

private:
    std::map<std::string, Result<Mesh>> files_;
};

/// Adds an object for each item that has something to draw, where it is in the world a `share` (0 to 1) of
/// the way through the latest step. Returns a warning for each mesh file that had to be left out.
std::vector<std::string> add_scene(ObjWriter& obj, const Scene& scene, double share = 1);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/scene_obj.hpp"
#endif
