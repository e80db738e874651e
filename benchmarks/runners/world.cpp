// sulco on its own, as the compiled library.
#include "runners/world_drive.hpp"
#include "runners/world_rollback.hpp"
#include "sulco/io/meshes.hpp"

namespace bench {
namespace {

/// The reference scene on the mesh of Chrono's wheel, which Chrono turns around for the left side.
Scene mesh_drive(Fields& settings) {
    Scene scene = reference_drive(settings);
    const sulco::Mesh right = *sulco::read_mesh(BENCH_CHRONO_DATA "/robot/viper/col/viper_wheel.obj");
    sulco::Mesh left = right;
    for (sulco::Vec3& vertex : left.vertices) vertex *= sulco::Vec3(-1, -1, 1);
    for (sulco::WheelDef& wheel : scene.rover.wheels) {
        wheel.mesh = wheel.joint.find("left") == std::string::npos ? right : left;
    }
    return scene;
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments,
                 {{"drive", drive_in<reference_drive>},
                  {"mesh", drive_in<mesh_drive>},
                  {"cruise", drive_in<cruise>},
                  {"rollback", make<WorldRollback>}});
}
