#pragma once
#include <algorithm>
#include <cmath>
#include <utility>

#include "sulco/multibody/detail/input_checks.hpp"
#include "sulco/rover/detail/settling.hpp"
#include "sulco/world/detail/snapshot.hpp"
#include "sulco/world/detail/world_parts.hpp"
#include "sulco/world/world.hpp"

namespace sulco {
namespace detail {

inline Error moved_world() { return {"this world has been moved from"}; }

/// @param parts Of a world, or null.
template <Scalar Real>
Result<Vehicle<Real>*> find_vehicle(const auto& parts, RoverId rover) {
    if (!parts) return moved_world();
    if (Vehicle<Real>* vehicle = parts->vehicles.find(rover)) return vehicle;
    return stale_rover();
}

/// For calls that can return no error. Like a failed `Result`, null stops the program with the reason.
template <class Parts>
Parts& parts_of(const std::unique_ptr<Parts>& parts) {
    return **(parts ? Result<Parts*>(parts.get()) : Result<Parts*>(moved_world()));
}

/// @param parts Of a world, or null.
Result<WorldLink*> find_link(const auto& parts, LinkId link) {
    if (!parts) return moved_world();
    const auto found = std::ranges::find(parts->contacts.links, link, &WorldLink::id);
    if (found != parts->contacts.links.end()) return &*found;
    return Error{"the link's id is stale: it was removed, or is not of this world"};
}

}  // namespace detail

template <Scalar Real>
struct World<Real>::Parts : detail::WorldParts<Real> {};

template <Scalar Real>
Result<World<Real>> World<Real>::make(WorldDef def) {
    const bool classical = def.terrain.classical;
    if (Result<> valid = validate(def.collision); !valid) return valid.error();
    auto terrain = Terrain<Real>::make(std::move(def.terrain));
    if (!terrain) return terrain.error();
    auto parts = std::make_unique<Parts>(Parts{
        {std::move(*terrain), std::move(def.parallel_for), def.sleep, def.timed, classical, def.collision}});
    parts->contacts.enabled = def.collisions;
    return World(std::move(parts));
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
    if (Result<> added = detail::add_to_terrain(vehicle, terrain(), placement); !added) return added.error();
    detail::RoverShapes shapes(model, parts_->collision);
    parts_->note_edits();
    const Placement clear = parts_->contacts.over_obstacles(model, shapes, terrain(), placement);
    if (Result<> placed = detail::place(vehicle, terrain(), clear); !placed) {
        vehicle.remove_shapes(terrain());
        return placed.error();
    }
    parts_->skip_edits();
    vehicle.items = detail::add_items(parts_->scene, model);
    vehicle.show(parts_->scene, &Scene::teleport);
    const RoverId id = parts_->vehicles.add(std::move(vehicle));
    parts_->contacts.add_rover(id.index, std::move(shapes));
    if (auto* latest = parts_->checkpoints.latest()) latest->rovers.added(id);
    parts_->make_room();
    return id;
}

template <Scalar Real>
Result<> World<Real>::remove(RoverId rover) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    detail::remove_colliders(terrain(), vehicle->colliders);
    const ItemId assembly = vehicle->items.assembly;
    detail::RoverShapes shapes = parts_->contacts.remove_rover(rover.index, parts_->vehicles);
    detail::RemovedRover<Real> removed{parts_->vehicles.extract(rover), std::move(shapes)};
    if (auto* latest = parts_->checkpoints.latest()) latest->rovers.removed(rover, std::move(removed));
    return parts_->scene.remove(assembly);
}

template <Scalar Real>
Result<> World<Real>::place(RoverId rover, const Placement& placement) {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    Result<> done = validate(placement);
    if (!done) return done;
    parts_->leave_low_detail(rover.index);
    detail::Contacts& contacts = parts_->contacts;
    const Placement clear =
        contacts.over_obstacles(vehicle->model, contacts.rovers[rover.index], terrain(), placement);
    if (done = detail::place(*vehicle, terrain(), clear); !done) return done;
    contacts.note_teleport(rover.index, parts_->vehicles);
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
    if (Result<> valid = detail::require_motion(pose, twist); !valid) return valid;
    parts_->leave_low_detail(rover.index);
    if (Result<> done = vehicle->multibody.teleport(pose, twist); !done) return done;
    vehicle->clear_contacts();
    parts_->contacts.note_teleport(rover.index, parts_->vehicles);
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
    parts_->leave_low_detail(rover.index);
    parts_->contacts.rovers[rover.index].measured = false;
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
    if (!index) return index.error();
    if (Result<> valid = detail::require_wrench(wrench, point); !valid) return valid;
    if (wrench.force == Vec3(0.0) && wrench.torque == Vec3(0.0)) return {};
    parts_->leave_low_detail(rover.index);
    (*vehicle)->need_full_detail();
    (*vehicle)->wake();
    return (*vehicle)->multibody.apply(*index, wrench, point);
}

template <Scalar Real>
Result<> World<Real>::set_low_detail(RoverId rover, bool low) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    if (!vehicle) return vehicle.error();
    if (low) return (*vehicle)->want_low_detail(terrain().frame());
    parts_->leave_low_detail(rover.index);
    (*vehicle)->wants_low_detail = false;
    (*vehicle)->full_detail_for = 0;
    return {};
}

template <Scalar Real>
Result<ObstacleId> World<Real>::add_obstacle(ObstacleDef def) {
    if (!parts_) return detail::moved_world();
    auto id = parts_->contacts.obstacles.add(std::move(def), parts_->scene);
    if (!id) return id;
    parts_->contacts.wake_near(parts_->contacts.obstacles.at(id->index), parts_->vehicles);
    if (auto* latest = parts_->checkpoints.latest()) latest->obstacles.added(*id);
    parts_->make_room();
    return id;
}

template <Scalar Real>
Result<> World<Real>::remove_obstacle(ObstacleId obstacle) {
    if (!parts_) return detail::moved_world();
    if (!parts_->contacts.obstacles.slots().find(obstacle))
        return Error{"the obstacle's id is stale: it was removed, or is not of this world"};
    parts_->contacts.drop_touches(parts_->vehicles, [&](const detail::Touch& touch) {
        return touch.shapes[1] == detail::ShapeKey{.index = obstacle.index};
    });
    detail::Obstacle removed = parts_->contacts.obstacles.extract(obstacle, parts_->scene);
    if (auto* latest = parts_->checkpoints.latest()) latest->obstacles.removed(obstacle, std::move(removed));
    return {};
}

template <Scalar Real>
Result<> World<Real>::set_collision(RoverId rover, const CollisionDef& def) {
    const auto vehicle = detail::find_vehicle<Real>(parts_, rover);
    Result<> valid = vehicle ? validate(def) : vehicle.error();
    if (valid) parts_->contacts.redefine(rover.index, def, parts_->vehicles);
    return valid;
}

template <Scalar Real>
Result<LinkId> World<Real>::link(const Attachment& from, const Attachment& to, const Linkage& linkage) {
    if (!parts_) return detail::moved_world();
    const auto made = detail::make_link(parts_->vehicles, from, to, linkage);
    if (!made) return made.error();
    made->wake(parts_->vehicles);
    parts_->contacts.links.push_back(*made);
    parts_->make_room();
    return made->id;
}

template <Scalar Real>
Result<> World<Real>::unlink(LinkId link) {
    const auto found = detail::find_link(parts_, link);
    if (!found) return found.error();
    (*found)->wake(parts_->vehicles);
    std::erase_if(parts_->contacts.links, [link](const detail::WorldLink& each) { return each.id == link; });
    return {};
}

template <Scalar Real>
Result<> World<Real>::reel(LinkId winch, double speed) {
    const auto found = detail::find_link(parts_, winch);
    Result<> done = found ? (*found)->law.reel(speed) : found.error();
    if (done && (*found)->law.is_reeling()) (*found)->wake(parts_->vehicles);
    return done;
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
    Telemetry reading;
    if (Result<> read = telemetry(rover, reading); !read) return read.error();
    return reading;
}

template <Scalar Real>
Result<> World<Real>::telemetry(RoverId rover, Telemetry& reading) const {
    const auto found = detail::find_vehicle<Real>(parts_, rover);
    if (!found) return found.error();
    auto* vehicle = *found;
    reading = telemetry_of(*vehicle, vehicle->model.def(), vehicle->model.layout(), terrain().frame(),
                           vehicle->trip, vehicle->car, std::move(reading.wheels));
    reading.joint_error = vehicle->multibody.joint_error();
    reading.asleep = vehicle->asleep();
    reading.flags = vehicle->flags;
    reading.low_detail = vehicle->at_low_detail;
    return {};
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
    if (!detail::is_bounded(point)) return Error{"a body's point must be finite and below 1e15"};
    return BodyReading{(*vehicle)->pose(*index) * Pose{point}, (*vehicle)->twist(*index, point),
                       (*vehicle)->acceleration(*index, point)};
}

template <Scalar Real>
Result<LinkReading> World<Real>::reading(LinkId link) const {
    const auto found = detail::find_link(parts_, link);
    if (!found) return found.error();
    const auto& [from, to] = (*found)->ends;
    return detail::reading_of((*found)->law, from.position(parts_->vehicles), to.position(parts_->vehicles));
}

template <Scalar Real>
std::vector<Collision> World<Real>::collisions() const {
    return parts_ ? parts_->contacts.collisions(parts_->vehicles) : std::vector<Collision>();
}

template <Scalar Real>
std::vector<RoverId> World<Real>::rovers() const {
    return parts_ ? parts_->vehicles.ids() : std::vector<RoverId>();
}

template <Scalar Real>
std::vector<ObstacleId> World<Real>::obstacles() const {
    return parts_ ? parts_->contacts.obstacles.slots().ids() : std::vector<ObstacleId>();
}

template <Scalar Real>
std::vector<LinkId> World<Real>::links() const {
    std::vector<LinkId> ids(parts_ ? parts_->contacts.links.size() : 0);
    if (parts_) std::ranges::transform(parts_->contacts.links, ids.begin(), &detail::WorldLink::id);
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
                            parts_->vehicles, parts_->contacts, terrain());
    });
}

template <Scalar Real>
Result<> World<Real>::load(std::span<const std::byte> snapshot) {
    if (!parts_) return detail::moved_world();
    const auto unsealed = detail::unseal(detail::world_snapshot, snapshot);
    if (!unsealed) return unsealed.error();
    const auto time =
        detail::WorldReader<Real>(*unsealed, parts_->vehicles, parts_->contacts, terrain()).load();
    if (!time) return time.error();
    parts_->checkpoints.clear();
    parts_->resume(*time);
    return {};
}

template <Scalar Real>
CheckpointId World<Real>::checkpoint() {
    if (!parts_) return {};
    parts_->note_edits();
    const CheckpointId id = terrain().checkpoint();
    parts_->checkpoints.push(id, [&](detail::WorldCheckpoint<Real>& checkpoint) {
        checkpoint.save(time(), parts_->vehicles, parts_->contacts);
    });
    return id;
}

template <Scalar Real>
Result<> World<Real>::roll_back(CheckpointId checkpoint) {
    if (!parts_) return detail::moved_world();
    const auto* found = parts_->checkpoints.find(checkpoint);
    Result<> done = found ? terrain().roll_back(checkpoint) : detail::lost_checkpoint();
    if (!done) return done;
    parts_->checkpoints.unwind(checkpoint, [&](detail::WorldCheckpoint<Real>& later) {
        later.undo_changes(parts_->vehicles, parts_->contacts, parts_->scene);
    });
    done = found->restore(parts_->vehicles, parts_->contacts, terrain().frame());
    parts_->resume(found->time);
    return done;
}

template <Scalar Real>
Result<> World<Real>::keep_checkpoints(std::size_t count) {
    Result<> done = parts_ ? terrain().keep_checkpoints(count) : detail::moved_world();
    return done ? parts_->checkpoints.resize(count) : done;
}

}  // namespace sulco
