// Handles, pointers, sizes and buffers that are wrong.
#include <atomic>
#include <thread>

#include "c/calls.hpp"
#include "sulco/core/version.hpp"

TEST_CASE("a handle that is null, stale, made up or of another kind is refused, and the message says which") {
    const SandWorld world;
    const sulco_vehicle gone = world.add("pickup");
    REQUIRE_OK(sulco_destroy(gone));
    const sulco_vehicle next = world.add("pickup");
    CHECK(static_cast<uint32_t>(next) == static_cast<uint32_t>(gone));  // So the slot is in use again.

    auto telemetry = sized<sulco_telemetry>();
    CHECK(sulco_vehicle_telemetry(0, &telemetry) == SULCO_BAD_HANDLE);
    CHECK(error_has("\"vehicle\" is null"));
    for (const sulco_handle stale : {gone, sulco_handle{1}, ~sulco_handle{0}, next + 1}) {
        CHECK(sulco_vehicle_telemetry(stale, &telemetry) == SULCO_BAD_HANDLE);
        CHECK(error_has("stale"));
    }
    CHECK(sulco_vehicle_telemetry(world, &telemetry) == SULCO_BAD_HANDLE);
    CHECK(error_has("is a world, but must be a vehicle in a world"));
    CHECK(sulco_terrain_commit(world, 0.01, nullptr) == SULCO_BAD_HANDLE);
    CHECK(sulco_destroy(gone) == SULCO_BAD_HANDLE);
    CHECK(sulco_vehicle_telemetry(next, &telemetry) == SULCO_OK);
}

TEST_CASE("a vehicle of another world cannot be linked") {
    const SandWorld here, there;
    sulco_link link = 0;
    CHECK(sulco_world_link(here, here.add("pickup"), there.add("pickup"), nullptr, &link) ==
          SULCO_BAD_HANDLE);
    CHECK(error_has("\"to\" is a vehicle of another world"));
    CHECK(link == 0);
}

TEST_CASE("a world takes its parts with it, and a vehicle its links") {
    const SandWorld world;
    const sulco_vehicle first = world.add("pickup"), second = world.add("pickup", 8);
    sulco_handle rope = 0, anchor = 0, wall = 0, view = 0, wheels = 0;
    REQUIRE_OK(sulco_world_link(world, first, second, nullptr, &rope));
    REQUIRE_OK(sulco_world_link(world, second, 0, nullptr, &anchor));
    REQUIRE_OK(sulco_world_obstacle(world, nullptr, &wall));
    REQUIRE_OK(sulco_view_create(world, nullptr, &view));
    REQUIRE_OK(sulco_wheels_create(world, Preset("pickup"), &wheels));

    auto reading = sized<sulco_link_reading>();
    REQUIRE_OK(sulco_destroy(first));
    CHECK(sulco_link_read(rope, &reading) == SULCO_BAD_HANDLE);
    CHECK(sulco_link_read(anchor, &reading) == SULCO_OK);
    REQUIRE_OK(sulco_destroy(world));
    for (const sulco_handle part : {second, anchor, wall, view, wheels})
        CHECK(sulco_destroy(part) == SULCO_BAD_HANDLE);
}

TEST_CASE("loading a snapshot drops the links that it lacks, and brings back those that it has") {
    const SandWorld world;
    const sulco_vehicle truck = world.add("pickup", 5);
    const auto untied = snapshot_of(world);
    sulco_link rope = 0, listed = 0;
    REQUIRE_OK(sulco_world_link(world, truck, 0, nullptr, &rope));
    const auto tied = snapshot_of(world);
    size_t count = 0;
    REQUIRE_OK(sulco_world_links(world, &listed, 1, &count));
    CHECK(listed == rope);

    auto reading = sized<sulco_link_reading>();
    REQUIRE_OK(sulco_load(world, untied.data(), untied.size()));
    CHECK(sulco_link_read(rope, &reading) == SULCO_BAD_HANDLE);
    REQUIRE_OK(sulco_load(world, tied.data(), tied.size()));
    REQUIRE_OK(sulco_world_links(world, &listed, 1, &count));
    REQUIRE_OK(sulco_link_read(listed, &reading));
    CHECK(reading.length == doctest::Approx(5).epsilon(0.01));
}

TEST_CASE("a rollback destroys what was added since, and does not pass what was destroyed") {
    const SandWorld world;
    const sulco_vehicle truck = world.add("pickup");
    const sulco_drive_command command{.size = sizeof command, .speed = 2};
    REQUIRE_OK(sulco_vehicle_cruise(truck, &command));
    REQUIRE_OK(sulco_vehicle_low_detail(truck, 1));
    REQUIRE_OK(sulco_keep_checkpoints(world, 4));
    uint64_t checkpoint = 0;
    REQUIRE_OK(sulco_checkpoint(world, &checkpoint));
    world.run(30);
    const uint64_t ahead = hash_of(world);
    const sulco_vehicle later = world.add("viper", 9);
    sulco_obstacle obstacle = 0;
    REQUIRE_OK(sulco_world_obstacle(world, nullptr, &obstacle));

    REQUIRE_OK(sulco_roll_back(world, checkpoint));
    CHECK(sulco_destroy(later) == SULCO_BAD_HANDLE);
    CHECK(sulco_destroy(obstacle) == SULCO_BAD_HANDLE);
    REQUIRE_OK(sulco_roll_back(world, checkpoint));
    world.run(30);
    CHECK(hash_of(world) == ahead);
    auto telemetry = sized<sulco_telemetry>();
    REQUIRE_OK(sulco_vehicle_telemetry(truck, &telemetry));
    CHECK(telemetry.low_detail);

    REQUIRE_OK(sulco_destroy(truck));
    CHECK(sulco_roll_back(world, checkpoint) == SULCO_BAD_ARGUMENT);
    CHECK(error_has("left the ring"));
}

TEST_CASE("a bad argument is named, and changes nothing") {
    const SandWorld world;
    const sulco_vehicle truck = world.add("pickup");
    const uint64_t before = hash_of(world);
    const auto refused = [](sulco_status status, const char* words) {
        CAPTURE(std::string(sulco_error()));
        CHECK(status == SULCO_BAD_ARGUMENT);
        CHECK(error_has(words));
    };
    const auto drive = [&](const sulco_car_command& command) { return sulco_vehicle_drive(truck, &command); };
    constexpr uint32_t size = sizeof(sulco_car_command);
    refused(sulco_vehicle_drive(truck, nullptr), "command is null");
    refused(drive({.throttle = 1}), "command.size is 0");
    refused(drive({.size = size + 8}), "command.size");
    refused(drive({.size = size, .throttle = 2}), "throttle is 2");
    refused(drive({.size = size, .selector = 3}), "selector is 3");
    refused(drive({.size = size, .gear = UINT32_MAX}), "gear");
    refused(drive({.size = size, .locks = -1}), "locks");
    refused(sulco_vehicle_inflate(truck, 1e5, 4), "wheel is 4");
    refused(sulco_vehicle_command(truck, 1000, SULCO_MOTOR_SPEED, 1), "joint is 1000");
    refused(sulco_world_add(world, Preset("pickup"), nullptr, nullptr), "vehicle is null");
    refused(sulco_terrain_edit(world, SULCO_EDIT_PAINT, 0, 0, 1, 0.5), "amount is 0.5");
    sulco_step_report unsized{};
    refused(sulco_world_step(world, 0.01, &unsized), "report.size");
    const uint8_t junk[64] = {1};
    refused(sulco_load(world, junk, sizeof junk), "snapshot");

    sulco_handle made = 0;
    refused(sulco_model_named("tractor", &made), "tractor");
    refused(sulco_wheels_create(world, Preset("m113"), &made), "track");
    const float height = 0;
    const sulco_terrain_def vast{
        .size = sizeof vast, .columns = UINT32_MAX, .rows = UINT32_MAX, .heights = &height};
    refused(sulco_terrain_create(&vast, &made), "columns x rows");
    CHECK(made == 0);
    CHECK(hash_of(world) == before);
}

TEST_CASE("a buffer that is too small is left as it was, and the count says what would fit") {
    const Sand ground;
    std::vector<uint8_t> bytes(snapshot_of(ground).size() - 1, 7);
    size_t count = 0;
    CHECK(sulco_save(ground, bytes.data(), bytes.size(), &count) == SULCO_SMALL_BUFFER);
    CHECK(count == bytes.size() + 1);
    CHECK(bytes == std::vector<uint8_t>(count - 1, 7));
    CHECK(sulco_save(ground, nullptr, count, &count) == SULCO_BAD_ARGUMENT);
}

TEST_CASE("each thread has its own message, which is never cut inside a letter") {
    auto soil = sized<sulco_soil>();
    for (std::string name : {"", "x"}) {
        for (int i = 0; i < 1000; ++i) name += "\xC3\xA9";
        CHECK(sulco_soil_named(name.c_str(), &soil) == SULCO_BAD_ARGUMENT);
        std::thread([] { sulco_destroy(0); }).join();
        CHECK(std::string(sulco_error()).ends_with("\xC3\xA9"));
    }
}

TEST_CASE("a world may be destroyed while other threads use it and its vehicle") {
    for (int round = 0; round < 10; ++round) {
        const SandWorld world;
        const sulco_vehicle truck = world.add("pickup");
        std::atomic<int> started = 0;
        const auto until_refused = [&](sulco_status& status, const auto& call) {
            return std::thread([&status, &started, call] {
                status = call();
                ++started;
                while (status == SULCO_OK) {
                    std::this_thread::yield();
                    status = call();
                }
            });
        };
        sulco_status stepping = SULCO_OK, inflating = SULCO_OK;
        std::thread stepper = until_refused(stepping, [&] { return sulco_world_step(world, 0.01, nullptr); });
        std::thread pump = until_refused(inflating, [&] { return sulco_vehicle_inflate(truck, 1e5, -1); });
        while (started < 2) std::this_thread::yield();
        CHECK(sulco_destroy(world) == SULCO_OK);
        stepper.join();
        pump.join();
        CHECK(stepping == SULCO_BAD_HANDLE);
        CHECK(inflating == SULCO_BAD_HANDLE);
    }
}

TEST_CASE("the library says its release") {
    CHECK(sulco_version() / 10000 == SULCO_VERSION_MAJOR);
    CHECK(sulco_version() / 100 % 100 == SULCO_VERSION_MINOR);
}
