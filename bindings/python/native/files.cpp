// URDF and meshes.
#include "binding/guard.hpp"
#include "parts.hpp"
#include "sulco/io/meshes.hpp"
#include "sulco/io/urdf.hpp"

namespace sulco::python {

void bind_files(nb::module_& module) {
    using Options = UrdfOptions;
    record<Options>(module, "Overrules what the URDF reader finds for itself.",
                    {{"wheels", &Options::wheels, "The names of the wheels' joints."},
                     {"steering", &Options::steering, "The names of the joints that steer them."},
                     {"couple_rockers", &Options::couple_rockers, "Two free rockers get a differential."},
                     {"forward", &Options::forward, "In the root link's frame."},
                     {"up", &Options::up, "In the root link's frame."},
                     {"mass", &Options::mass, "Of the whole rover, to which the file's are scaled [kg]."},
                     {"xacro", &Options::xacro, "The program that expands a .xacro file."},
                     {"xacro_arguments", &Options::xacro_arguments, "Each as name:=value."}},
                    2);
    record<UrdfRover>(
        module, "A rover as read, and what you should know of it.",
        {{"rover", &UrdfRover::rover, "For `World.add`."},
         {"cell", &UrdfRover::cell, "A terrain's cell that suits its wheels [m]."},
         {"findings", &UrdfRover::findings, "Its wheels, steering and held joints, a line each."},
         {"warnings", &UrdfRover::warnings, "What was amiss, and what was done about it."},
         {"meshes", &UrdfRover::meshes, "The files that it names, and that were found."},
         {"includes", &UrdfRover::includes, "The files that it includes, and any that its macros read."}});

    module.def(
        "read_urdf",
        [](const std::filesystem::path& path, const nb::args& args, const nb::kwargs& kwargs) {
            const auto options = from_arguments<Options>(args, kwargs);
            return take(without_gil([&] { return read_urdf(path, options); }));
        },
        "path"_a, "args"_a, "kwargs"_a,
        nb::sig(
            signature<Options>("def read_urdf(path: str | os.PathLike[str], ", ") -> sulco._core.UrdfRover")
                .c_str()),
        with_fields<Options>("Reads a rover from a URDF or xacro file.").c_str());
    module.def(
        "read_mesh",
        [](const std::filesystem::path& path) { return take(without_gil([&] { return read_mesh(path); })); },
        "path"_a, "Reads STL or OBJ, and where Assimp is installed, COLLADA or glTF.");
}

}  // namespace sulco::python
