// The back end that is sulco's own `World`.
#include <utility>

#include "backend.hpp"
#include "sulco/world/world.hpp"

namespace bridge {
namespace {

using World = sulco::World<float>;

class WorldRover final : public Rover {
public:
    WorldRover(World& world, sulco::RoverId id) : world_(world), id_(id) {}
    ~WorldRover() override { static_cast<void>(world_.remove(id_)); }

    sulco::Result<> drive(const sulco::DriveCommand& command) override { return world_.drive(id_, command); }
    sulco::Result<> operate(const sulco::CarCommand& command) override { return world_.drive(id_, command); }
    sulco::Result<> inflate(double inflation, std::optional<std::size_t> wheel) override {
        return world_.inflate(id_, inflation, wheel);
    }
    [[nodiscard]] sulco::Result<sulco::Telemetry> telemetry() const override { return world_.telemetry(id_); }

private:
    World& world_;
    sulco::RoverId id_;
};

class WorldBackend final : public Backend {
public:
    explicit WorldBackend(World world) : world_(std::move(world)) {}

    Terrain& terrain() override { return world_.terrain(); }
    const sulco::Scene& scene() override { return world_.scene(); }

    MadeRover add(const sulco::RoverDef& def, const sulco::Placement& placement) override {
        const auto id = world_.add(def, placement);
        if (!id) return id.error();
        return {std::make_unique<WorldRover>(world_, *id)};
    }

    [[nodiscard]] double longest_step() const override { return 1.0 / 30; }
    sulco::Flags step(double dt) override { return world_.step(dt).flags; }
    void update_scene() override {}

private:
    World world_;
};

}  // namespace
}  // namespace bridge

void sulco_make_backend(const sulco::TerrainDef& def, bridge::MadeBackend& made) {
    auto world = bridge::World::make({.terrain = def});
    made = world ? bridge::MadeBackend(std::make_unique<bridge::WorldBackend>(std::move(*world)))
                 : world.error();
}
