#pragma once
// What the extension asks of a physics engine. Each of `backends/` answers for one, with z up.
#include <concepts>
#include <memory>
#include <optional>
#include <utility>

#include "sulco/drivetrain/car_command.hpp"
#include "sulco/rover/placement.hpp"
#include "sulco/rover/steering.hpp"
#include "sulco/rover/telemetry.hpp"
#include "sulco/scene/scene.hpp"
#include "sulco/terrain/terrain.hpp"

namespace bridge {

using Terrain = sulco::Terrain<float>;

/// A rover in some engine. Destroying it takes it out of its world, which must still be there.
class Rover {
public:
    virtual ~Rover() = default;
    virtual sulco::Result<> drive(const sulco::DriveCommand& command) = 0;
    virtual sulco::Result<> operate(const sulco::CarCommand& command) = 0;
    virtual sulco::Result<> inflate(double inflation, std::optional<std::size_t> wheel) = 0;
    [[nodiscard]] virtual sulco::Result<sulco::Telemetry> telemetry() const = 0;
};

/// For an adapter's rover, which has those methods and that destructor already.
template <std::movable Adapter>
struct RoverOf : Rover {
    explicit RoverOf(Adapter made) : adapter(std::move(made)) {}

    sulco::Result<> drive(const sulco::DriveCommand& command) override { return adapter.drive(command); }
    sulco::Result<> operate(const sulco::CarCommand& command) override { return adapter.drive(command); }
    sulco::Result<> inflate(double inflation, std::optional<std::size_t> wheel) override {
        return adapter.inflate(inflation, wheel);
    }
    [[nodiscard]] sulco::Result<sulco::Telemetry> telemetry() const override { return adapter.telemetry(); }

    Adapter adapter;
};

using MadeRover = sulco::Result<std::unique_ptr<Rover>>;

/// A physics world with a terrain in it.
class Backend {
public:
    virtual ~Backend() = default;
    virtual Terrain& terrain() = 0;
    virtual const sulco::Scene& scene() = 0;
    virtual MadeRover add(const sulco::RoverDef& def, const sulco::Placement& placement) = 0;

    /// A longer step of the clock is cut into equal parts [s].
    [[nodiscard]] virtual double longest_step() const = 0;
    virtual sulco::Flags step(double dt) = 0;
    /// Called after each step of the clock, and when a rover has come or gone.
    virtual void update_scene() = 0;
};

using MadeBackend = sulco::Result<std::unique_ptr<Backend>>;

}  // namespace bridge

#ifdef _WIN32
#define BRIDGE_EXPORT extern "C" __declspec(dllexport)
#else
#define BRIDGE_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

/// What the library of a back end exports.
BRIDGE_EXPORT void sulco_make_backend(const sulco::TerrainDef& def, bridge::MadeBackend& made);
