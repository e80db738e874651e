// A cart of 60 kg in MuJoCo drives over sand. Give it the path of cart.xml.
#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include <sulco/engines/mujoco.hpp>
#include <sulco/soil/presets.hpp>

int fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int count, char** arguments) {
    if (count != 2) return fail("usage: mujoco_cart cart.xml");
    std::array<char, 1000> error{};
    const std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model(
        mj_loadXML(arguments[1], nullptr, error.data(), error.size()), mj_deleteModel);
    if (!model) return fail(error.data());
    const std::unique_ptr<mjData, decltype(&mj_deleteData)> data(mj_makeData(model.get()), mj_deleteData);

    // The model's height field becomes sand, under all of its geoms.
    const auto ground = sulco::mujoco_terrain(*model, *data, {.soil = sulco::soils::dry_sand});
    if (!ground) return fail(ground.error().message.c_str());
    auto terrain = sulco::Terrain<float>::make(*ground);
    if (!terrain) return fail(terrain.error().message.c_str());
    auto soil = sulco::MujocoSoil<float>::make(*model, *data, *terrain);
    if (!soil) return fail(soil.error().message.c_str());

    sulco::Flags flags;
    while (data->time < 4) {
        std::fill_n(data->ctrl, model->nu, std::min(5 * data->time, 5.0));  // [rad/s]
        flags |= soil->step();
    }
    std::printf("%.2f m at %.2f m/s, in ruts %.0f mm deep\n", data->qpos[0], data->qvel[0],
                1000 * soil->contact("rear_left")->sinkage);
    return flags.any() || data->qpos[0] < 2 ? fail("the cart did not get far") : 0;
}
