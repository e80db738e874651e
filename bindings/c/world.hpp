#pragma once
#include <map>

#include "sulco/world/world.hpp"
#include "terrain.hpp"
#include "vehicle.hpp"

namespace sulco::c {

class WorldObject final : public GroundObject {
public:
    static constexpr const char* wanted = "a world";

    explicit WorldObject(World<float> world) : world_(std::move(world)) {}

    [[nodiscard]] const World<float>& read() const { return world_; }
    [[nodiscard]] World<float>& change() {
        ++changes_;
        return world_;
    }
    /// Rises whenever the world may have changed.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    /// Destroys the objects of the links that the world has dropped by itself.
    void forget_lost_links();

    [[nodiscard]] const char* kind() const override { return wanted; }
    [[nodiscard]] Terrain<float>& terrain() override { return change().terrain(); }
    void save(Bytes& snapshot) const override { world_.save(snapshot); }
    Result<> load(std::span<const std::byte> snapshot) override;
    CheckpointId checkpoint() override { return world_.checkpoint(); }
    Result<> roll_back(CheckpointId id) override;
    Result<> keep_checkpoints(std::size_t count) override { return world_.keep_checkpoints(count); }

    // Those that have a handle.
    std::map<RoverId, Object*> rovers;
    std::map<ObstacleId, Object*> obstacles;
    std::map<LinkId, Object*> links;

private:
    World<float> world_;
    std::uint64_t changes_ = 1;
};

/// A vehicle in a world.
class RoverObject final : public VehicleObject {
public:
    static constexpr const char* wanted = "a vehicle in a world";

    RoverObject(const std::shared_ptr<WorldObject>& home, const RoverModel<float>& kind,
                const Placement& placement);

    /// Read from the world once after each change.
    [[nodiscard]] const Telemetry& telemetry();
    [[nodiscard]] const std::string& body_name(std::uint32_t body) const;
    [[nodiscard]] const std::string& joint_name(std::uint32_t joint) const;

    [[nodiscard]] const char* kind() const override { return wanted; }
    void leave() override;
    Result<> drive(const CarCommand& command) override { return world.change().drive(id, command); }
    Result<> cruise(const DriveCommand& command) override { return world.change().drive(id, command); }
    Result<> inflate(double inflation, std::optional<std::size_t> wheel) override {
        return world.change().inflate(id, inflation, wheel);
    }
    [[nodiscard]] sulco_wheel_reading wheel(std::size_t index) override;
    [[nodiscard]] std::optional<PowertrainReading> powertrain() override { return telemetry().powertrain; }

    WorldObject& world;
    const RoverId id;

private:
    Telemetry telemetry_;
    std::uint64_t read_at_ = 0;
};

}  // namespace sulco::c
