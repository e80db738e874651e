// Loads the Godot add-on's libraries as Godot and the add-on do, and drives a rover in its back end.
#include <cstdio>

#include "backend_loader.hpp"
#include "sulco/rover/presets.hpp"

int main() {
    static_cast<void>(*bridge::neighbour_function("sulco_extension", "sulco_godot_entry"));
    const bridge::MadeBackend missing = bridge::make_backend("none", {});
    std::puts(missing.error().message.c_str());

    const auto backend = *bridge::make_backend("sulco", {.cell = 0.04});
    const auto rover = *backend->add(sulco::rovers::viper(), {});
    if (!rover->drive(sulco::DriveCommand{.speed = 0.5})) return 1;
    for (int step = 0; step < 120; ++step) backend->step(1.0 / 60);
    const double speed = rover->telemetry()->speed;
    std::printf("%.2f m/s\n", speed);
    return !missing && speed > 0.4 && speed < 0.55 ? 0 : 1;
}
