// Python reads maps with libraries of its own, so of sulco's readers a wheel holds only these.
#include "sulco/io/impl/meshes.hpp"
#include "sulco/io/impl/obj_mesh.hpp"
#include "sulco/io/impl/stl_mesh.hpp"
#include "sulco/io/impl/urdf.hpp"
