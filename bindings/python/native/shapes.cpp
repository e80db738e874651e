// Poses and shapes.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/core/inertia.hpp"
#include "sulco/scene/tessellate.hpp"
#include "sulco/scene/visual.hpp"

namespace sulco::python {
namespace {

void bind_motion(nb::module_& module) {
    record<Pose>(module, "Where a frame is, in its parent's frame.",
                 {{"position", &Pose::position, "[m]"},
                  {"rotation", &Pose::rotation, "A quaternion of unit length: w, x, y, z."}});
    record<Twist>(module, "How a frame moves, in world axes.",
                  {{"linear", &Twist::linear, "The velocity of its origin [m/s]."},
                   {"angular", &Twist::angular, "[rad/s]"}});
    record<Wrench>(module, "A force and its torque, in world axes.",
                   {{"force", &Wrench::force, "[N]"}, {"torque", &Wrench::torque, "[N m]"}});

    module.def("rotation_by", &rotation_by, "turn"_a,
               "The quaternion that turns by the length of `turn` [rad] about its direction.");
    module.def(
        "compose", [](const Pose& parent, const Pose& child) { return parent * child; }, "parent"_a,
        "child"_a, "A pose that is given in the frame `parent`, in that frame's own parent.");
}

void bind_solids(nb::module_& module) {
    choices<TreadPattern>(module, {"road", "all_terrain", "mud"});
    record<Tyre>(module, "Makes a wheel pneumatic. The wheel's radius is then that of the tread, unloaded.",
                 {{"inflation", &Tyre::inflation, "Above the air around it [Pa]."},
                  {"rim_radius", &Tyre::rim_radius, "[m]. Else 0.55 of the wheel's radius."},
                  {"tread", &Tyre::tread, "An open one grips better in mud, and a closed one on a road."},
                  {"carcass", &Tyre::carcass, "The pressure that the empty tyre puts on the ground [Pa]."}});
    record<Belt>(module, "The belt of a track, as one of its wheels carries it.",
                 {{"tension", &Belt::tension, "[N]"},
                  {"sag", &Belt::sag, "The most that a span gives way, as a share of its length."},
                  {"span", &Belt::span, "The longest that a span to the next wheel can be [m]."},
                  {"length", &Belt::length, "Of the whole belt on the ground [m]."}});
    record<Wheel>(module, "A wheel, or any cylinder, centred on its frame with its axle along y.",
                  {{"radius", &Wheel::radius, "Without grousers [m]."},
                   {"width", &Wheel::width, "[m]"},
                   {"grousers", &Wheel::grousers, "How many cleats are around the rim."},
                   {"grouser_height", &Wheel::grouser_height, "[m]. 0 means a fifteenth of the radius."},
                   {"tyre", &Wheel::tyre, "Without one it is rigid."},
                   {"belt", &Wheel::belt, "Makes it a wheel of a track. A `TrackDef` sets it."}});
    record<Box>(module, "A box centred on its frame.", {{"size", &Box::size, "Whole edge lengths [m]."}});
    record<Sphere>(module, "A sphere centred on its frame.", {{"radius", &Sphere::radius, "[m]"}});
    record<Capsule>(module, "A capsule centred on its frame, along y.",
                    {{"radius", &Capsule::radius, "[m]"},
                     {"length", &Capsule::length, "Between the centres of its ends [m]."}});
    record<Mesh>(module, "A surface of triangles, counter-clockwise when seen from outside.",
                 {{"vertices", &Mesh::vertices, "Of shape (n, 3) [m]."},
                  {"triangles", &Mesh::triangles, "Indices of vertices, of shape (m, 3)."}});

    module.def("inertia_of", &inertia_of, "shape"_a, "mass"_a,
               "The inertia of a solid shape of `mass` [kg] about its origin [kg m²].");
}

void bind_visuals(nb::module_& module) {
    record<MeshFile>(module, "A mesh that a renderer loads for itself.",
                     {{"path", &MeshFile::path, "Where the file is."},
                      {"scale", &MeshFile::scale, "From the file's units to metres, along each axis."}});
    record<Visual>(
        module, "One piece of how something looks. It has no part in the physics.",
        {{"geometry", &Visual::geometry, "A shape, which `tessellate` turns into triangles, or a file."},
         {"pose", &Visual::pose, "In the frame of what it belongs to."},
         {"colour", &Visual::colour, "Red, green and blue, each 0 to 1."}});

    module.def(
        "tessellate",
        [](const Shape& shape, int segments) {
            if (const auto* wheel = std::get_if<Wheel>(&shape))
                take(detail::Require().within("grousers", wheel->grousers, 0, 1000).result());
            return tessellate(shape, segments);
        },
        "shape"_a, "segments"_a = 32, "A shape as triangles, for drawing. Circles get `segments` sides.");
}

}  // namespace

void bind_shapes(nb::module_& module) {
    bind_motion(module);
    bind_solids(module);
    bind_visuals(module);
}

}  // namespace sulco::python
