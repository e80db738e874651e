// The same scene through C and through C++.
#include <bit>
#include <map>

#include "c/calls.hpp"
#include "hosts/euler_host.hpp"
#include "sulco/sulco.hpp"

namespace {

using namespace sulco;

Vec3 vec_of(const sulco_vec3& v) { return {v.x, v.y, v.z}; }
sulco_vec3 c_vec(const Vec3& v) { return {v.x, v.y, v.z}; }
sulco_quat c_quat(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

/// Both worlds have gone through the same steps to the same bits.
void check_same_run(sulco_world from_c, World<float>& world, int steps) {
    auto report = sized<sulco_step_report>();
    while (steps-- > 0) {
        REQUIRE_OK(sulco_world_step(from_c, 1.0 / 60, &report));
        const StepReport expected = world.step(1.0 / 60);
        REQUIRE(report.awake == expected.awake);
        REQUIRE(report.collisions == expected.collisions);
        REQUIRE(report.broken_links == expected.broken_links);
    }
    CHECK(hash_of(from_c) == world.state_hash());
}

void check_same_readings(sulco_vehicle vehicle, const Telemetry& expected) {
    auto found = sized<sulco_telemetry>();
    REQUIRE_OK(sulco_vehicle_telemetry(vehicle, &found));
    CHECK(vec_of(found.pose.position) == expected.pose.position);
    CHECK(vec_of(found.twist.angular) == expected.twist.angular);
    CHECK(Vec3(found.heading, found.pitch, found.roll) ==
          Vec3(expected.heading, expected.pitch, expected.roll));
    CHECK(Vec3(found.speed, found.distance, found.energy) ==
          Vec3(expected.speed, expected.distance, expected.energy));

    auto wheel = sized<sulco_wheel_reading>();
    REQUIRE_OK(sulco_vehicle_wheel(vehicle, 1, &wheel));
    const WheelTelemetry& second = expected.wheels[1];
    CHECK(Vec3(wheel.load, wheel.pull, wheel.slip) == Vec3(second.load, second.pull, second.slip));
    CHECK(Vec3(wheel.spin, wheel.steering, wheel.sinkage) ==
          Vec3(second.spin, second.steering, second.sinkage));
    CHECK(glm::distance(expected.pose * vec_of(wheel.pose.position), second.pose.position) < 1e-5);
    CHECK(wheel.belt_travel == second.belt.travel);

    auto engine = sized<sulco_powertrain_reading>();
    REQUIRE_OK(sulco_vehicle_powertrain(vehicle, &engine));
    CHECK(Vec3(engine.rpm, engine.torque, engine.gear) ==
          Vec3(expected.powertrain->rpm, expected.powertrain->torque, expected.powertrain->gear));
}

RoverDef six_wheeler(sulco_model& model) {
    const sulco_truck_def body{sizeof body,
                               SULCO_TREAD_MUD,
                               3000,
                               {5, 1.4, 0.6},
                               {0, 0, 0.35},
                               {0.1, 0, 0.4},
                               {1500, 6000, 6500},
                               0.5,
                               0.33,
                               45,
                               0.25,
                               150e3,
                               2.5};
    const sulco_torque_point curve[] = {{900, 400}, {2500, 550}};
    const double ratios[] = {5, 2, 1};
    const sulco_powertrain_def engine{
        sizeof engine, SULCO_SOURCE_CONVERTER, 1, curve, 2, 650, 3200, 0, 0, ratios, 3, 6, 4.5, 2};
    constexpr uint32_t size = sizeof(sulco_axle_def);
    const sulco_axle_def axles[] = {{size, 1, 0, {1.9, 0.9, 0}, 0.5, 40, 9e4, 5e3, 2e4, 0.1, 0.15},
                                    {.size = size, .solid = 1, .wheel = {-0.7, 0.9, 0}, .bias_ratio = 3},
                                    {.size = size, .wheel = {-1.9, 0.9, 0}}};
    REQUIRE_OK(sulco_model_truck(&body, &engine, axles, 3, &model));

    TruckDef def{
        .chassis = {3000, {5, 1.4, 0.6}, {0, 0, 0.35}, Vec3(0.1, 0, 0.4), Vec3(1500, 6000, 6500)},
        .axles = {{{1.9, 0.9, 0}, 0.5, false, {SuspensionType::struts, 40, 9e4, 5e3, 2e4, 0.1, 0.15}},
                  {{-0.7, 0.9, 0}, 0, true, {SuspensionType::solid_axle}},
                  {{-1.9, 0.9, 0}}},
        .powertrain = {.engine = {{{900, 400}, {2500, 550}}, 650, 3200},
                       .converter = ConverterDef{},
                       .gearbox = {.ratios = {5, 2, 1}, .reverse = 6, .final_drive = 4.5, .automatic = false},
                       .transfer_case = {2}},
        .drag_area = 2.5};
    def.wheels.shape = {.radius = 0.5, .width = 0.33, .tyre = Tyre{150e3, 0.25, TreadPattern::mud}};
    def.wheels.mass = 45;
    RoverDef rover = *truck(def);
    rover.powertrain->axles[1].differential.bias_ratio = 3;
    return rover;
}

}  // namespace

TEST_CASE("a truck of one's own drives over maps and edits to the same bits, in a y-up world with workers") {
    const float heights[] = {0, 0.5F, 1, 0.25F, 0, 1.5F};
    const uint8_t soil_map[] = {0, 1, 1, 0, 0, 1};
    sulco_soil both[] = {sized<sulco_soil>(), sized<sulco_soil>()};
    REQUIRE_OK(sulco_soil_named("dirt_road", &both[0]));
    REQUIRE_OK(sulco_soil_named("mud", &both[1]));
    both[0].repose = 0.5;
    const sulco_terrain_def ground{sizeof ground, 1,        0.06,   9, both, 2, 3, 2, 60, 40,
                                   heights,       soil_map, 1 << 26};
    const sulco_world_def settings{.size = sizeof settings, .workers = 2, .no_sleep = 1};
    Owned from_c, model;
    REQUIRE_OK(sulco_world_create(&ground, &settings, &from_c.handle));

    Soil road = soils::dirt_road;
    road.repose = 0.5;
    auto world =
        *World<float>::make({.terrain = {.soil = road,
                                         .cell = 0.06,
                                         .surface = HeightMap{3, 2, {60, 40}, {0, 0.5, 1, 0.25, 0, 1.5}},
                                         .gravity = 9,
                                         .frame = y_up(),
                                         .other_soils = {soils::mud},
                                         .soil_layout = SoilMap{3, 2, {60, 40}, {0, 1, 1, 0, 0, 1}}},
                             .sleep = false});
    REQUIRE_OK(sulco_terrain_edit(from_c, SULCO_EDIT_ROCK, 5, -1, 0.5, 0.1));
    REQUIRE_OK(sulco_terrain_edit(from_c, SULCO_EDIT_CRATER, 6, 2, 1, 0.2));
    REQUIRE_OK(sulco_terrain_edit(from_c, SULCO_EDIT_PAINT, 2, -2, 1, 1));
    REQUIRE_OK(sulco_terrain_edit(from_c, SULCO_EDIT_WET, 1, -1, 2, 0.5));
    REQUIRE_OK(sulco_terrain_edit(from_c, SULCO_EDIT_RESTORE, 7, 2, 0.5, 0));
    Terrain<float>& terrain = world.terrain();
    REQUIRE((terrain.stamp(Rock{{5, -1}, 0.5, 0.1}) && terrain.stamp(Crater{{6, 2}, 1, 0.2}) &&
             terrain.paint({{2, -2}, 1}, 1) && terrain.wet({{1, -1}, 2}, 0.5) &&
             terrain.restore({{7, 2}, 0.5})));

    const RoverId rover = *world.add(six_wheeler(model.handle), {{1, -2}, 0.2});
    const sulco_placement placement{sizeof placement, 1, -2, 0.2};
    sulco_vehicle vehicle = 0;
    REQUIRE_OK(sulco_world_add(from_c, model, &placement, &vehicle));
    const sulco_car_command pedals{
        sizeof pedals, SULCO_SELECTOR_DRIVE, 0.9, 0.01, 0.4, 0.02, 0.03, 2, SULCO_LOCKS_CENTRE, 1};
    REQUIRE_OK(sulco_vehicle_drive(vehicle, &pedals));
    REQUIRE(world.drive(rover, CarCommand{0.9, 0.01, 0.4, 2, 0.02, 0.03, true, Locks::centre}));
    REQUIRE_OK(sulco_vehicle_inflate(vehicle, 9e4, 3));
    REQUIRE(world.inflate(rover, 9e4, 3));
    check_same_run(from_c, world, 120);
    CHECK(world.telemetry(rover)->distance > 2);
    check_same_readings(vehicle, *world.telemetry(rover));

    const sulco_car_command back{.size = sizeof back, .selector = SULCO_SELECTOR_REVERSE, .throttle = 1};
    REQUIRE_OK(sulco_vehicle_drive(vehicle, &back));
    REQUIRE(world.drive(rover, CarCommand{.throttle = 1, .gear = -1}));
    check_same_run(from_c, world, 60);
    check_same_readings(vehicle, *world.telemetry(rover));

    auto point = sized<sulco_ground_point>();
    auto hit = sized<sulco_ray_hit>();
    const sulco_vec3 above{5, 10, 1}, down{0, -1, 0};
    REQUIRE_OK(sulco_terrain_ground(from_c, 5, -1, &point));
    REQUIRE_OK(sulco_terrain_cast_ray(from_c, &above, &down, 20, &hit));
    CHECK(point.height - point.base == doctest::Approx(0.1).epsilon(0.005));
    CHECK(hit.point.y == doctest::Approx(point.height).epsilon(1e-3));
    REQUIRE_OK(sulco_terrain_cast_ray(from_c, &above, &down, 2, &hit));
    CHECK_FALSE(hit.found);
}

TEST_CASE("tracks, a winch and a crash come out the same") {
    const SandWorld from_c;
    auto world = *World<float>::make({.terrain = {.cell = coarse_cell}});
    const sulco_vehicle carrier = from_c.add("m113"), towed = from_c.add("pickup", -9);
    const RoverId first = *world.add(rovers::m113()), second = *world.add(rovers::pickup(), {{-9, 0}});

    sulco_handle wall = 0, winch = 0;
    const sulco_obstacle_def solid{sizeof solid, SULCO_SHAPE_BOX, {{4.5, 0, 1}}, {1, 8, 3}, 0, 0, 0.3};
    REQUIRE_OK(sulco_world_obstacle(from_c, &solid, &wall));
    REQUIRE(world.add_obstacle({Box{{1, 8, 3}}, {{4.5, 0, 1}}, {.friction = 0.3}}));
    const sulco_link_def cable{
        sizeof cable, SULCO_LINKAGE_WINCH, 0, 0, {-2, 0, 0}, {2, 0, 0.1}, 9e4, 0, 2e5, 20, 3e4};
    REQUIRE_OK(sulco_world_link(from_c, carrier, towed, &cable, &winch));
    const LinkId link =
        *world.link({first, "", {-2, 0, 0}}, {second, "", {2, 0, 0.1}}, Winch{9e4, {}, 2e5, 20, 3e4});
    REQUIRE_OK(sulco_link_reel(winch, 0.3));
    REQUIRE(world.reel(link, 0.3));
    const sulco_drive_command ahead{.size = sizeof ahead, .speed = 3, .curvature = 0.02};
    const sulco_drive_command coast{.size = sizeof coast, .coast = 1};
    REQUIRE_OK(sulco_vehicle_cruise(carrier, &ahead));
    REQUIRE_OK(sulco_vehicle_cruise(towed, &coast));
    REQUIRE((world.drive(first, {3, 0.02}) && world.drive(second, {.mode = DriveMode::coast})));
    check_same_run(from_c, world, 240);
    CHECK_FALSE(world.collisions().empty());
    check_same_readings(carrier, *world.telemetry(first));

    auto reading = sized<sulco_link_reading>();
    REQUIRE_OK(sulco_link_read(winch, &reading));
    CHECK(Vec2(reading.tension, reading.length) ==
          Vec2(world.reading(link)->tension, world.reading(link)->length));
    sulco_vec3 points[128];
    size_t count = 0;
    REQUIRE_OK(sulco_vehicle_belt(carrier, 0, points, 128, &count));
    const std::vector<Vec3> belt = world.telemetry(first)->wheels[0].belt.points;
    REQUIRE(count == belt.size());
    CHECK(vec_of(points[count - 1]) == belt.back());
}

TEST_CASE("parts are worked by their ids, and a snapshot crosses from C to C++") {
    const SandWorld from_c;
    auto world = *World<float>::make({.terrain = {.cell = coarse_cell}});
    const RoverDef def = rovers::viper();
    const RoverId rover = *world.add(def);
    const sulco_vehicle vehicle = from_c.add("viper");
    const std::string& steering = def.wheels[2].steering_joint;
    const std::string& last = def.multibody.bodies.back().name;
    uint32_t joint = 0, body = 0;
    REQUIRE_OK(sulco_model_joint(Preset("viper"), steering.c_str(), &joint));
    REQUIRE_OK(sulco_model_body(Preset("viper"), last.c_str(), &body));

    const sulco_pose pose{{1, 2, 0.6}};
    const sulco_twist twist{{0.5, 0, 0}, {0, 0, 0.1}};
    const sulco_wrench push{{100, 0, 0}, {0, 10, 0}};
    const sulco_vec3 point{0, 0, 0.1};
    REQUIRE_OK(sulco_vehicle_teleport(vehicle, &pose, &twist));
    REQUIRE_OK(sulco_vehicle_command(vehicle, joint, SULCO_MOTOR_POSITION, 0.3));
    REQUIRE_OK(sulco_vehicle_apply(vehicle, body, &push, &point));
    REQUIRE((world.teleport(rover, {{1, 2, 0.6}}, {{0.5, 0, 0}, {0, 0, 0.1}}) &&
             world.command(rover, steering, {MotorMode::position, 0.3}) &&
             world.apply(rover, last, {{100, 0, 0}, {0, 10, 0}}, {0, 0, 0.1})));
    check_same_run(from_c, world, 90);

    auto reading = sized<sulco_joint_reading>();
    sulco_pose found;
    REQUIRE_OK(sulco_vehicle_joint(vehicle, joint, &reading));
    REQUIRE_OK(sulco_vehicle_body(vehicle, body, &found, nullptr));
    CHECK(reading.position == doctest::Approx(0.3).epsilon(0.01));
    CHECK(vec_of(found.position) == world.body(rover, last)->pose.position);

    const sulco_placement elsewhere{sizeof elsewhere, 4, 4, 1};
    REQUIRE_OK(sulco_vehicle_place(vehicle, &elsewhere));
    const auto bytes = snapshot_of(from_c);
    REQUIRE(world.load(std::as_bytes(std::span(bytes))));
    CHECK(world.telemetry(rover)->heading == doctest::Approx(1).epsilon(0.01));
    check_same_run(from_c, world, 10);
}

TEST_CASE("sprung wheels give the same wrench, on soil and on a floor of the host's") {
    const Sand ground;
    Owned model, wheels;
    const sulco_truck_def slow{.size = sizeof slow, .top_speed = 20};
    const sulco_powertrain_def electric{.size = sizeof electric,
                                        .source = SULCO_SOURCE_ELECTRIC,
                                        .max_rpm = 9000,
                                        .motor_torque = 300,
                                        .motor_power = 9e4};
    REQUIRE_OK(sulco_model_truck(&slow, &electric, nullptr, 0, &model.handle));
    REQUIRE_OK(sulco_wheels_create(ground, model, &wheels.handle));
    const RoverDef def =
        *with_top_speed(*truck({.powertrain = {.motor = ElectricMotorDef{300, 9e4, 9000}}}), 20);
    auto terrain = *Terrain<float>::make({.cell = coarse_cell});
    auto expected = *SprungWheels<float>::of(terrain, def);

    auto info = sized<sulco_model_info>();
    REQUIRE_OK(sulco_model_read(model, &info));
    HostBody body = *chassis_of(def);
    CHECK(vec_of(info.centre_of_mass) == body.pose.position);
    body.pose.position.z += info.wheel_radius;
    const sulco_car_command pedals{.size = sizeof pedals, .throttle = 0.5, .steer = -0.5};
    REQUIRE_OK(sulco_vehicle_drive(wheels, &pedals));
    REQUIRE(expected.drive({.throttle = 0.5, .steer = -0.5}));
    const sulco_host_contact floor{sizeof floor, {0, 0, 0.01}, {0, 0, 1}, {0.1, 0, 0}, 0.6};
    for (int step = 0; step < 100; ++step) {
        const sulco_host_body chassis{sizeof chassis,
                                      {c_vec(body.pose.position), c_quat(body.pose.rotation)},
                                      {c_vec(body.twist.linear), c_vec(body.twist.angular)},
                                      info.chassis_mass,
                                      info.inertia};
        sulco_wrench found;
        REQUIRE_OK(sulco_wheels_touch(wheels, 0, &floor));
        REQUIRE_OK(sulco_wheels_step(wheels, &chassis, 0.02, &found, nullptr));
        REQUIRE_OK(sulco_terrain_commit(ground, 0.02, nullptr));
        REQUIRE(expected.touch(0, {{0, 0, 0.01}, {0, 0, 1}, 0.6, {0.1, 0, 0}}));
        const ChassisWrench wrench = expected.step(body, 0.02);
        terrain.commit(0.02);
        REQUIRE(vec_of(found.force) == wrench.force);
        REQUIRE(vec_of(found.torque) == wrench.torque);
        euler_step(body, wrench.force + body.mass * terrain.gravity(), wrench.torque, 0.02);
    }
    CHECK(hash_of(ground) == terrain.state_hash());
    auto wheel = sized<sulco_wheel_reading>();
    REQUIRE_OK(sulco_vehicle_wheel(wheels, 0, &wheel));
    CHECK(wheel.host_force.z > 1000);
    CHECK(glm::distance(vec_of(wheel.pose.position), TruckDef{}.axles[0].wheel) <= 0.121);  // Its travel.
}

TEST_CASE("each preset's body 0 is its chassis, whose inertia has the vehicle's axes") {
    for (const std::string_view name : rovers::names) {
        const RoverDef def = *rovers::named(name);
        auto info = sized<sulco_model_info>();
        REQUIRE_OK(sulco_model_read(Preset(std::string(name).c_str()), &info));
        CHECK(layout_of(def)->chassis == 0);
        if (def.wheels.front().track) continue;  // It cannot be sprung wheels.
        CHECK(chassis_of(def)->inertia ==
              Mat3(info.inertia.x, 0, 0, 0, info.inertia.y, 0, 0, 0, info.inertia.z));
    }
}

TEST_CASE("flags and outcomes have C++'s numbers") {
    const std::map<sulco_flags, Flag> flags{{SULCO_FLAG_NOT_FINITE, Flag::not_finite},
                                            {SULCO_FLAG_STALE_ID, Flag::stale_id},
                                            {SULCO_FLAG_STEP_TOO_LONG, Flag::step_too_long},
                                            {SULCO_FLAG_NOT_CONVERGED, Flag::not_converged},
                                            {SULCO_FLAG_OFF_MAP, Flag::off_map},
                                            {SULCO_FLAG_BURIED, Flag::buried},
                                            {SULCO_FLAG_MEMORY_FULL, Flag::memory_full}};
    for (const auto& [bit, flag] : flags) CHECK(std::bit_cast<Flags>(bit) == flag);
    CHECK(std::bit_cast<Flags>(~sulco_flags{0}).names().size() == flags.size());
    CHECK(name_of(static_cast<Outcome>(SULCO_OUTCOME_MOVING)) == "moving");
    CHECK(name_of(static_cast<Outcome>(SULCO_OUTCOME_STOPPED)) == "stopped");
    CHECK(name_of(static_cast<Outcome>(SULCO_OUTCOME_STUCK)) == "stuck");
    CHECK(name_of(static_cast<Outcome>(SULCO_OUTCOME_OVERTURNED)) == "overturned");
}
