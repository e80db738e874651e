// Chrono's own Viper, with its own motors, on sulco's soil in place of SCMTerrain.
#include <chrono/core/ChDataPath.h>
#include <chrono/physics/ChSystemSMC.h>
#include <chrono_models/robot/viper/Viper.h>

#include <cstdio>

#include "sulco/engines/chrono.hpp"
#include "sulco/soil/presets.hpp"

namespace {

int refuse(const sulco::Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

}  // namespace

int main() {
    if (const auto sound = sulco::verify_chrono_build(); !sound) return refuse(sound.error());
    chrono::SetChronoDataPath(CHRONO_DATA_DIR);

    auto terrain = sulco::Terrain<float>::make({.soil = sulco::soils::chrono_soft, .cell = 0.02});
    chrono::ChSystemSMC system;
    system.SetGravitationalAcceleration(sulco::chrono_gravity(*terrain));
    auto soil = sulco::ChronoSoil<float>::make(system, *terrain);
    if (!soil) return refuse(soil.error());

    chrono::viper::Viper viper(&system);
    viper.SetDriver(std::make_shared<chrono::viper::ViperDCMotorControl>());
    viper.Initialize(chrono::ChFramed(chrono::ChVector3d(0, 0, 0.25)));
    for (const auto& wheel : viper.GetWheels()) {
        // Without the second argument, the wheel's own mesh meets the soil.
        const auto added = soil->add(wheel->GetBody(), sulco::Wheel{.radius = 0.25, .width = 0.3});
        if (!added) return refuse(added.error());
    }

    for (int step = 1; step <= 2000; ++step) {
        viper.Update();
        system.DoStepDynamics(1e-3);
        if (step % 250 != 0) continue;
        const sulco::Contact front = *soil->contact(viper.GetWheel(chrono::viper::V_LF)->GetBody());
        std::printf("%.2f s: %.2f m at %.2f m/s; a front wheel carries %4.0f N, %2.0f mm deep\n",
                    system.GetChTime(), viper.GetChassisPos().x(), viper.GetChassisVel().x(), front.force.z,
                    1000 * front.sinkage);
    }
    return viper.GetChassisPos().x() > 1 && !soil->take_flags().any() ? 0 : 1;
}
