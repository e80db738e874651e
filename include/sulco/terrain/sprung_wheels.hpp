#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "sulco/rover/description.hpp"
#include "sulco/rover/placement.hpp"
#include "sulco/rover/steering.hpp"
#include "sulco/rover/telemetry.hpp"
#include "sulco/terrain/host_body.hpp"
#include "sulco/terrain/sprung_wheel.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco {

/// A rover's chassis alone, as the body that a host must make for `SprungWheels::of`. Its pose is in the
/// rover's frame.
/// @param axes The rover's, in those of the body.
Result<HostBody> chassis_of(const RoverDef& rover, const Quat& axes = Pose{}.rotation);

/// The wheels of one vehicle, for a host that steps at 50 or 60 Hz and takes only forces. The host owns the
/// chassis. Spin, suspension, steering, drive and brakes are solved here, together with the chassis's answer
/// to them, so the wrench that the host gets is stable at its own step.
///
/// It holds its terrain weakly: either may go first.
template <Scalar Real>
class SprungWheels {
public:
    /// Makes wheels that are listed one by one. The body above them does not meet the soil.
    static Result<SprungWheels> make(Terrain<Real>& terrain, const SprungWheelsDef& def);

    /// All of a rover but the mass of its chassis: its linkages, drive, air drag and colliders too. It may
    /// not have tracks.
    /// @param axes The rover's, in those of the host's body.
    static Result<SprungWheels> of(Terrain<Real>& terrain, const RoverDef& rover,
                                   const Quat& axes = Pose{}.rotation);

    /// Takes over the other's wheels and their shapes in the terrain.
    SprungWheels(SprungWheels&& other) noexcept;
    /// Takes the other's wheels in place of its own.
    SprungWheels& operator=(SprungWheels&& other) noexcept;
    ~SprungWheels();

    /// For a rover: settles it on the ground as `World::place` does, braked, and returns the pose that the
    /// host must give its body's centre of mass, at rest. Call it between steps.
    Result<Pose> put_down(const Placement& placement = {});

    /// Sets one wheel's torque, brake and steering, until the next command. It is for a `SprungWheelsDef`
    /// without a powertrain.
    Result<> command(std::size_t wheel, const SprungWheelCommand& command);

    /// Locks or opens an axle of a `SprungWheelsDef` without a powertrain, at any time.
    Result<> lock(std::size_t axle, bool locked);

    /// Holds a speed and a curvature until the next command, for a rover or for wheels with a powertrain.
    Result<> drive(const DriveCommand& command);
    /// Works a powertrain's pedals and levers. As a template, it leaves `{}` to the overload above.
    template <class = void>
    Result<> drive(const CarCommand& command) {
        return drive_car(command);
    }

    /// Pumps up or lets down the tyre of one wheel, or else every tyre, at once [Pa]. The terrain's snapshot
    /// holds it.
    Result<> inflate(double inflation, std::optional<std::size_t> wheel = {});

    /// The host's ground under a wheel, for the next step. It need not touch yet. The soil acts as well.
    Result<> touch(std::size_t wheel, HostContact contact);

    /// Moves the wheels through the coming step. Add the wrench to the chassis, step the host by the same
    /// `dt` under the terrain's gravity, and `commit` the terrain. Threads may step different vehicles.
    ChassisWrench step(const HostBody& chassis, double dt);

    /// In place of `step`, while the chassis sleeps: the soil under the wheels keeps its grip.
    Flags hold();

    /// The number of wheels.
    [[nodiscard]] std::size_t size() const;

    /// One wheel after the latest step. An index that names none reads as all 0.
    [[nodiscard]] SprungWheelReading wheel(std::size_t index) const;

    /// As a `World` gives it, with the chassis where the latest step should take it. It allocates.
    [[nodiscard]] Result<Telemetry> telemetry() const;

    /// Its revs and its gear, or nothing if it has no powertrain.
    [[nodiscard]] std::optional<PowertrainReading> powertrain() const;

    /// One of a rover's bodies, by its index in the description, in the frame of the host body's centre of
    /// mass. An index that names none reads as that frame.
    [[nodiscard]] Pose pose(std::size_t body) const;

    /// All that affects the next step, commands included. Save the terrain and the chassis with it.
    [[nodiscard]] Bytes save() const {
        Bytes snapshot;
        save(snapshot);
        return snapshot;
    }
    /// Replaces the content of `snapshot`, and so uses its memory again.
    void save(Bytes& snapshot) const;

    /// Goes back to a snapshot of wheels that were made from the same definition.
    Result<> load(std::span<const std::byte> snapshot);

private:
    struct Parts;
    SprungWheels();
    static Result<SprungWheels> assemble(Terrain<Real>& terrain, RoverDef rover, const Pose& frame);
    Result<> drive_car(const CarCommand& command);

    std::weak_ptr<Terrain<Real>* const> terrain_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/sprung/impl/sprung_wheels.hpp"
#endif
