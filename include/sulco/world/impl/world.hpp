#pragma once
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sulco/rover/detail/settling.hpp"
#include "sulco/world/detail/sleep.hpp"
#include "sulco/world/detail/snapshot.hpp"
#include "sulco/world/detail/stage_timer.hpp"
#include "sulco/world/world.hpp"

namespace sulco {
namespace detail {

inline Error moved_world() { return {"this world has been moved from"}; }

/// @param parts Of a world, or null.
template <Scalar Real>
Result<Vehicle<Real>*> find_vehicle(const auto& parts, RoverId rover) {
    if (!parts) return moved_world();
    if (Vehicle<Real>* vehicle = parts->vehicles.find(rover)) return vehicle;
    return Error{"the rover's id is stale: it was removed, or is not of this world"};
}

/// For calls that can return no error. Like a failed `Result`, null stops the program with the reason.
template <class Parts>
Parts& parts_of(const std::unique_ptr<Parts>& parts) {
    return **(parts ? Result<Parts*>(parts.get()) : Result<Parts*>(moved_world()));
}

inline void accumulate(StepReport& total, const StepReport& part) {
    total.flags |= part.flags;
    total.awake += part.awake;
    total.solves += part.solves;
    total.times.contact += part.times.contact;
    total.times.solve += part.times.solve;
    total.times.other += part.times.other;
}

}  // namespace detail

template <Scalar Real>
struct World<Real>::Parts {
    Terrain<Real> terrain;
    ParallelFor parallel_for;
    bool sleep;
    bool timed;
    bool classical;

    detail::Vehicles<Real> vehicles{};
    Scene scene{};
    double time = 0;
    bool any_asleep = false;
    detail::ChangedGround changed_ground{};
    std::uint64_t known_version = 0;  ///< Of the terrain. What changed after it was edited between steps.
    std::vector<TileKey> edited{};

    void skip_edits() {
        known_version = terrain.changed_tiles(std::numeric_limits<std::uint64_t>::max(), edited);
    }

    /// Moves the knowledge of edits into the rovers, where a snapshot holds it.
    void note_edits() {
        known_version = terrain.changed_tiles(known_version, edited);
        std::ranges::sort(edited);
        if (!edited.empty()) vehicles.for_each([&](auto& vehicle) { vehicle.note_edits(terrain, edited); });
    }

    /// One rover's part of a step. It touches nothing that another rover's does.
    void advance(detail::Vehicle<Real>& vehicle, double dt, AppliedWrenches applied) {
        StepReport& report = vehicle.report;
        report = {};
        detail::StageTimer timer(report.times, timed);
        vehicle.wrap_belts(terrain);
        vehicle.measure_overlaps(terrain);
        if (vehicle.asleep()) detail::watch_ground(vehicle, terrain, changed_ground);
        if (vehicle.asleep()) {
            for (const detail::ColliderState& collider : vehicle.colliders)
                report.flags |= terrain.hold(collider.shape);
        } else {
            const auto ground = [&](const detail::ColliderState& collider, double seconds,
                                    Derivative derivative) {
                timer.lap(&StageTimes::solve);
                const Contact found = detail::move_collider(terrain, collider, seconds, derivative);
                timer.lap(&StageTimes::contact);
                return found;
            };
            report.solves = vehicle.step(terrain, dt, vehicle.tolerance(terrain), ground, applied);
            timer.lap(&StageTimes::solve);
            report.awake = 1;
            if (!vehicle.flags.has(Flag::not_finite)) vehicle.add_to_trip(dt);
            vehicle.watched.reset();
            const bool resting = sleep && detail::is_still(vehicle, glm::length(terrain.gravity()));
            vehicle.still_for = resting ? vehicle.still_for + dt : 0;
            if (vehicle.asleep()) vehicle.multibody.stop();
            vehicle.show(scene, &Scene::move);
        }
        report.flags |= vehicle.flags;
        timer.lap(&StageTimes::other);
    }

    /// Adds to `report`.
    void sub_step(double dt, AppliedWrenches applied, StepReport& report) {
        changed_ground.update(terrain, any_asleep);
        detail::for_each_index(parallel_for, vehicles.size(), 2, [&](std::size_t slot) {
            if (auto* vehicle = vehicles.at(static_cast<std::uint32_t>(slot))) advance(*vehicle, dt, applied);
        });

        detail::StageTimer timer(report.times, timed);
        report.flags |= terrain.commit(dt, parallel_for);
        timer.lap(&StageTimes::commit);

        any_asleep = false;
        report.awake = 0;
        vehicles.for_each([&](const detail::Vehicle<Real>& vehicle) {
            detail::accumulate(report, vehicle.report);
            any_asleep = any_asleep || vehicle.asleep();
        });
    }
};

template <Scalar Real>
Result<World<Real>> World<Real>::make(WorldDef def) {
    const bool classical = def.terrain.classical;
    auto terrain = Terrain<Real>::make(std::move(def.terrain));
    if (!terrain) return terrain.error();
    return World(std::make_unique<Parts>(
        Parts{std::move(*terrain), std::move(def.parallel_for), def.sleep, def.timed, classical}));
}

template <Scalar Real>
World<Real>::World(std::unique_ptr<Parts> parts) noexcept : parts_(std::move(parts)) {}
template <Scalar Real>
World<Real>::World(World&& other) noexcept = default;
template <Scalar Real>
World<Real>& World<Real>::operator=(World&& other) noexcept = default;
template <Scalar Real>
World<Real>::~World() = default;

template <Scalar Real>
Result<RoverId> World<Real>::add(RoverDef def, const Placement& placement) {
    const auto model = RoverModel<Real>::make(std::move(def));
    return model ? add(*model, placement) : model.error();
}

template <Scalar Real>
Result<RoverId> World<Real>::add(const RoverModel<Real>& model, const Placement& placement) {
    if (!parts_) return detail::moved_world();
    detail::Vehicle<Real> vehicle(model);
    parts_->note_edits();
    if (auto added = detail::add_and_place(vehicle, terrain(), placement); !added) return added.error();
    parts_->skip_edits();
    vehicle.items = detail::add_items(parts_->scene, model);
    vehicle.show(parts_->scene, &Scene::teleport);
    const RoverId id = parts_->vehicles.add(std::move(vehicle));
    parts_->changed_ground.reserve(std::size_t{256} * parts_->vehicles.size());
    return id;
}

template <Scalar Real>
Result<> World<Real>::remove(RoverId rover) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    vehicle->remove_shapes(terrain());
    const ItemId assembly = vehicle->items.assembly;
    parts_->vehicles.remove(rover);
    return parts_->scene.remove(assembly);
}

template <Scalar Real>
Result<> World<Real>::place(RoverId rover, const Placement& placement) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    Result<> done = validate(placement);
    if (done) done = detail::place(*vehicle, terrain(), placement);
    if (!done) return done;
    vehicle->trip = {};
    vehicle->wake();
    vehicle->show(parts_->scene, &Scene::teleport);
    return {};
}

template <Scalar Real>
Result<> World<Real>::teleport(RoverId rover, const Pose& pose, const Twist& twist) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    if (Result<> done = vehicle->multibody.teleport(pose, twist); !done) return done;
    vehicle->clear_contacts();
    vehicle->trip.tumbling = 0;
    vehicle->wake();
    vehicle->show(parts_->scene, &Scene::teleport);
    return {};
}

template <Scalar Real>
Result<> World<Real>::set_rolling(RoverId rover, double speed) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    if (Result<> valid = validate(DriveCommand{.speed = speed}); !valid) return valid;
    const Pose pose = vehicle->pose(vehicle->chassis());
    Result<> done = vehicle->multibody.teleport(pose, {pose.rotation * Vec3(speed, 0, 0)});
    for (const WheelMount& wheel : vehicle->model.layout().wheels) {
        if (!done) break;
        done = vehicle->multibody.set_joint(wheel.joint, vehicle->joint(wheel.joint).position,
                                            wheel.drive_sign * speed / wheel.radius);
    }
    if (vehicle->car) vehicle->car->match(*vehicle);
    vehicle->wake();
    return done;
}

template <Scalar Real>
Result<> World<Real>::drive(RoverId rover, const DriveCommand& command) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    return vehicle ? (*vehicle)->drive(command) : vehicle.error();
}

template <Scalar Real>
Result<> World<Real>::drive_car(RoverId rover, const CarCommand& command) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    return vehicle ? (*vehicle)->drive(command) : vehicle.error();
}

template <Scalar Real>
Result<> World<Real>::inflate(RoverId rover, double inflation, std::optional<std::size_t> wheel) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    return vehicle ? (*vehicle)->inflate(terrain(), inflation, wheel) : vehicle.error();
}

template <Scalar Real>
Result<> World<Real>::command(RoverId rover, std::string_view joint, const MotorCommand& command) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    const auto index = vehicle ? (*vehicle)->model.find_joint(joint) : vehicle.error();
    return index ? (*vehicle)->command(*index, command) : index.error();
}

template <Scalar Real>
Result<> World<Real>::apply(RoverId rover, std::string_view body, const Wrench& wrench, const Vec3& point) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    const auto index = vehicle ? (*vehicle)->model.find_body(body) : vehicle.error();
    return index ? (*vehicle)->apply(*index, wrench, point) : index.error();
}

template <Scalar Real>
StepReport World<Real>::step(double dt) {
    if (!parts_) return {.flags = Flag::stale_id};
    if (!detail::is_step(dt)) return {.flags = Flag::not_finite};
    constexpr double longest_sub_step = 0.035;  // [s] Much longer, and hard bumps can throw a sprung car.
    const int count = static_cast<int>(std::ceil(dt / longest_sub_step));
    parts_->scene.begin_step();
    parts_->note_edits();
    StepReport report;
    for (int left = count - 1; left >= 0; --left) {
        parts_->sub_step(dt / count, left > 0 ? AppliedWrenches::keep : AppliedWrenches::spend, report);
        if (left > 0)
            terrain().hold_all();  // The user's own shapes were moved through the whole step at once.
    }
    parts_->skip_edits();
    parts_->time += dt;
    return report;
}

template <Scalar Real>
Result<Telemetry> World<Real>::telemetry(RoverId rover) const {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    Telemetry telemetry = telemetry_of(*vehicle, vehicle->model.def(), vehicle->model.layout(),
                                       terrain().frame(), vehicle->trip, vehicle->car);
    telemetry.joint_error = vehicle->multibody.joint_error();
    telemetry.asleep = vehicle->asleep();
    telemetry.flags = vehicle->flags;
    return telemetry;
}

template <Scalar Real>
Result<JointReading> World<Real>::joint(RoverId rover, std::string_view name) const {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    const auto index = vehicle ? (*vehicle)->model.find_joint(name) : vehicle.error();
    if (!index) return index.error();
    return (*vehicle)->joint(*index);
}

template <Scalar Real>
Result<BodyReading> World<Real>::body(RoverId rover, std::string_view name, const Vec3& point) const {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    const auto index = vehicle ? (*vehicle)->model.find_body(name) : vehicle.error();
    if (!index) return index.error();
    return BodyReading{(*vehicle)->pose(*index) * Pose{point}, (*vehicle)->twist(*index, point),
                       (*vehicle)->multibody.acceleration(*index, point)};
}

template <Scalar Real>
std::vector<RoverId> World<Real>::rovers() const {
    std::vector<RoverId> ids;
    for (std::uint32_t slot = 0; parts_ && slot < parts_->vehicles.size(); ++slot) {
        if (parts_->vehicles.at(slot)) ids.push_back(parts_->vehicles.id_at(slot));
    }
    return ids;
}

template <Scalar Real>
double World<Real>::time() const {
    return parts_ ? parts_->time : 0;
}

template <Scalar Real>
Terrain<Real>& World<Real>::terrain() {
    return detail::parts_of(parts_).terrain;
}

template <Scalar Real>
const Terrain<Real>& World<Real>::terrain() const {
    return detail::parts_of(parts_).terrain;
}

template <Scalar Real>
const Scene& World<Real>::scene() const {
    return detail::parts_of(parts_).scene;
}

template <Scalar Real>
std::uint64_t World<Real>::state_hash() const {
    return detail::checksum_of(save());
}

template <Scalar Real>
Bytes World<Real>::save() const {
    Bytes snapshot;
    save(snapshot);
    return snapshot;
}

template <Scalar Real>
void World<Real>::save(Bytes& snapshot) const {
    detail::seal(detail::world_snapshot, snapshot, [&](detail::ByteWriter&) {
        if (!parts_) return;
        parts_->note_edits();
        detail::write_world(snapshot, {sizeof(Real), time(), terrain().soil(), parts_->classical},
                            parts_->vehicles, terrain());
    });
}

template <Scalar Real>
Result<> World<Real>::load(std::span<const std::byte> snapshot) {
    if (!parts_) return detail::moved_world();
    const auto unsealed = detail::unseal(detail::world_snapshot, snapshot);
    if (!unsealed) return unsealed.error();
    const auto time = detail::WorldReader<Real>(*unsealed, parts_->vehicles, terrain()).load();
    if (!time) return time.error();
    parts_->time = *time;
    parts_->skip_edits();
    parts_->any_asleep = false;  // None has looked at its ground yet, so none needs to know what changed.
    parts_->vehicles.for_each([&](detail::Vehicle<Real>& vehicle) {
        if (!parts_->sleep) vehicle.wake();
        vehicle.show(parts_->scene, &Scene::teleport);
    });
    return {};
}

}  // namespace sulco
