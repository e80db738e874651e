// Worlds and their vehicles.
#include "world.hpp"

#include <algorithm>
#include <array>

#include "model.hpp"
#include "sulco/core/thread_pool.hpp"

namespace sulco::c {

Result<> WorldObject::load(std::span<const std::byte> snapshot) {
    Result<> loaded = change().load(snapshot);
    forget_lost_links();
    return loaded;
}

Result<> WorldObject::roll_back(CheckpointId id) {
    const auto forget_lost = [](auto& objects, const auto& present) {
        for (auto next = objects.begin(); next != objects.end();) {
            const auto [part, object] = *next++;
            if (std::ranges::binary_search(present, part)) continue;
            objects.erase(part);
            destroy(*object);
        }
    };
    Result<> done = change().roll_back(id);
    forget_lost(rovers, world_.rovers());
    forget_lost(obstacles, world_.obstacles());
    forget_lost_links();
    return done;
}

RoverObject::RoverObject(const std::shared_ptr<WorldObject>& home, const RoverModel<float>& kind,
                         const Placement& placement)
    : VehicleObject(home, kind), world(*home), id(take(world.change().add(model, placement))) {
    take(world.read().telemetry(id, telemetry_));  // Takes its memory now, and not in a step.
    world.rovers[id] = this;
}

const Telemetry& RoverObject::telemetry() {
    if (std::exchange(read_at_, world.changes()) != world.changes())
        take(world.read().telemetry(id, telemetry_));
    return telemetry_;
}

const std::string& RoverObject::body_name(std::uint32_t body) const {
    const std::vector<BodyDef>& bodies = model.def().multibody.bodies;
    return bodies[below(body, bodies.size(), "body")].name;
}

const std::string& RoverObject::joint_name(std::uint32_t joint) const {
    const std::vector<JointDef>& joints = model.def().multibody.joints;
    return joints[below(joint, joints.size(), "joint")].name;
}

void RoverObject::leave() {
    if (world.rovers.erase(id) == 0) return;  // A rollback has taken it out.
    world.drop_checkpoints();
    take(world.change().remove(id));
    world.forget_lost_links();
}

sulco_wheel_reading RoverObject::wheel(std::size_t index) {
    const WheelTelemetry& found = telemetry().wheels[index];
    sulco_wheel_reading reading = wheel_reading_of(found, inverse(telemetry_.pose));
    reading.belt_travel = found.belt.travel;
    return reading;
}

}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_world_create(const sulco_terrain_def* terrain, const sulco_world_def* def,
                                sulco_world* world) {
    return guarded([&] {
        sulco_handle& out = needed(world, "world");
        const sulco_world_def given = or_defaults(def, "def");
        below(given.workers, max_workers + 1, "workers");
        out = enrol(std::make_shared<WorldObject>(
            take(World<float>::make({.terrain = terrain_def_of(terrain, "terrain"),
                                     .parallel_for = thread_pool(from_c(given.workers)),
                                     .sleep = !given.no_sleep,
                                     .collisions = !given.no_collisions}))));
    });
}

sulco_status sulco_world_add(sulco_world world, sulco_model model, const sulco_placement* placement,
                             sulco_vehicle* vehicle) {
    return guarded([&] {
        const RoverModel<float> kind = model_of(model);
        const Held<WorldObject> held(world, "world");
        sulco_handle& out = needed(vehicle, "vehicle");
        out = held.add<RoverObject>(kind, placement_of(placement));
    });
}

sulco_status sulco_world_step(sulco_world world, double dt, sulco_step_report* report) {
    return guarded([&] {
        const Held<WorldObject> held(world, "world");
        const Optional out(report, "report");
        const StepReport step = held->change().step(dt);
        out.set({.size = sizeof *report,
                 .flags = to_c(step.flags),
                 .awake = static_cast<uint32_t>(step.awake),
                 .collisions = static_cast<uint32_t>(step.collisions),
                 .broken_links = static_cast<uint32_t>(step.broken_links)});
    });
}

sulco_status sulco_vehicle_telemetry(sulco_vehicle vehicle, sulco_telemetry* telemetry) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        const Telemetry& found = held->telemetry();
        needed(telemetry, "telemetry") = {.size = sizeof *telemetry,
                                          .flags = to_c(found.flags),
                                          .pose = to_c(found.pose),
                                          .twist = to_c(found.twist),
                                          .speed = found.speed,
                                          .heading = found.heading,
                                          .pitch = found.pitch,
                                          .roll = found.roll,
                                          .distance = found.distance,
                                          .energy = found.energy,
                                          .outcome = static_cast<sulco_outcome>(found.outcome),
                                          .asleep = found.asleep,
                                          .low_detail = found.low_detail};
    });
}

sulco_status sulco_vehicle_place(sulco_vehicle vehicle, const sulco_placement* placement) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        take(held->world.change().place(held->id, placement_of(placement)));
    });
}

sulco_status sulco_vehicle_teleport(sulco_vehicle vehicle, const sulco_pose* pose, const sulco_twist* twist) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        take(held->world.change().teleport(held->id, from_c(needed(pose, "pose")),
                                           from_c(needed(twist, "twist"))));
    });
}

sulco_status sulco_vehicle_low_detail(sulco_vehicle vehicle, sulco_bool low) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        take(held->world.change().set_low_detail(held->id, low != 0));
    });
}

sulco_status sulco_vehicle_body(sulco_vehicle vehicle, uint32_t body, sulco_pose* pose, sulco_twist* twist) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        const BodyReading found = take(held->world.read().body(held->id, held->body_name(body)));
        needed(pose, "pose") = to_c(found.pose);
        Optional(twist, "twist").set(to_c(found.twist));
    });
}

sulco_status sulco_vehicle_apply(sulco_vehicle vehicle, uint32_t body, const sulco_wrench* wrench,
                                 const sulco_vec3* point) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        take(held->world.change().apply(held->id, held->body_name(body), from_c(needed(wrench, "wrench")),
                                        from_c(needed(point, "point"))));
    });
}

sulco_status sulco_vehicle_joint(sulco_vehicle vehicle, uint32_t joint, sulco_joint_reading* reading) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        const JointReading found = take(held->world.read().joint(held->id, held->joint_name(joint)));
        needed(reading, "reading") = {sizeof *reading, found.position, found.speed, found.torque};
    });
}

sulco_status sulco_vehicle_command(sulco_vehicle vehicle, uint32_t joint, sulco_motor motor, double target) {
    return guarded([&] {
        constexpr std::array modes{MotorMode::torque, MotorMode::speed, MotorMode::position};
        const Held<RoverObject> held(vehicle, "vehicle");
        take(held->world.change().command(held->id, held->joint_name(joint),
                                          {modes[below(motor, modes.size(), "motor")], target}));
    });
}

sulco_status sulco_vehicle_belt(sulco_vehicle vehicle, uint32_t wheel, sulco_vec3 points[], size_t capacity,
                                size_t* count) {
    return guarded([&] {
        const Held<RoverObject> held(vehicle, "vehicle");
        const BeltPath& belt = held->telemetry().wheels[held->wheel_index(wheel)].belt;
        Listing(points, capacity, count).set(belt.points, [](const Vec3& point) { return to_c(point); });
    });
}
