// Seeded sequences of every call of sulco.h, with sound and unsound arguments, for the sanitizers to watch.
//     c_random_calls [FIRST_SEED [SEEDS]]
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "sulco/sulco.h"

namespace {

enum Kind { terrain, world, view, model, vehicle, wheels, obstacle, tie, timer, kinds };

/// For each function, how often it succeeded and how often it was refused.
std::map<std::string, std::pair<int, int>> tally;

#define CALL(function, ...) record(#function, function(__VA_ARGS__))

class Caller {
public:
    explicit Caller(unsigned seed) : random_(seed) {}
    ~Caller() {
        for (const auto& list : handles_) {
            for (const sulco_handle handle : list) sulco_destroy(handle);
        }
    }

    void call() {
        const int group = below(20);
        if (group < 2)
            create();
        else if (group < 4)
            attach();
        else if (group < 7)
            on_ground();
        else if (group < 12)
            on_any_vehicle();
        else if (group < 16)
            in_world();
        else
            on_the_rest();
        memory_.clear();
    }

private:
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    bool rarely() { return below(40) == 0; }
    uint8_t coin() { return static_cast<uint8_t>(below(2) * below(256)); }
    int index(int count) { return rarely() ? static_cast<int>(random_()) : below(count); }
    uint32_t count(int most) { return static_cast<uint32_t>(index(most)); }

    double number(double low, double high) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const double odd[] = {0, -1, 1e-300, 1e300, -1e300, infinity, -infinity, std::nan("")};
        return rarely() ? odd[below(8)] : low + (high - low) * below(1000) / 1000;
    }
    /// A field of a definition, which is mostly left at 0.
    double field(double low, double high) { return below(3) == 0 ? number(low, high) : 0; }
    sulco_vec3 vec(double size) { return {number(-size, size), number(-size, size), number(-size, size)}; }
    sulco_pose pose() {
        return {{number(-6, 6), number(-6, 6), number(0, 2)}, {0, 0, field(-0.5, 0.5), number(0.9, 1)}};
    }
    double dt() { return number(0.005, 0.03); }

    /// Mostly a recent one of that kind, which may have gone.
    sulco_handle handle(Kind kind) {
        if (rarely()) return below(2) == 0 ? 0 : sulco_handle{random_()} << 32 | below(8);
        const auto& list = handles_[rarely() ? below(kinds) : kind];
        return list.empty() ? 0 : list[list.size() - 1 - below(std::min(static_cast<int>(list.size()), 2))];
    }
    sulco_handle either(Kind one, Kind other) { return handle(below(2) == 0 ? one : other); }

    /// Memory of exactly that size, so that a step past it is seen. Or null.
    template <class Item>
    Item* buffer(size_t count) {
        auto items = std::make_shared<std::vector<Item>>(count);
        memory_.push_back(items);
        return rarely() ? nullptr : items->data();
    }
    template <class Value>
    Value* pointer(Value value = {}) {
        if constexpr (requires { value.size; }) value.size = rarely() ? below(300) : sizeof value;
        Value* place = buffer<Value>(1);
        if (place) *place = value;
        return place;
    }
    const char* name(std::initializer_list<const char*> names) {
        return rarely()   ? nullptr
               : rarely() ? "\xFF none"
                          : names.begin()[below(static_cast<int>(names.size()))];
    }
    sulco_handle* new_handle(Kind kind) {
        made_ = 0;
        made_kind_ = kind;
        return rarely() ? nullptr : &made_;
    }

    sulco_status record(const char* function, sulco_status status) {
        ++(status == SULCO_OK ? tally[function].first : tally[function].second);
        if (status == SULCO_EXHAUSTED || (status != SULCO_OK && (made_ != 0 || *sulco_error() == '\0'))) {
            std::printf("%s gave %d: %s\n", function, status, sulco_error());
            std::exit(1);
        }
        if (made_ != 0) handles_[made_kind_].push_back(made_);
        made_ = 0;
        return status;
    }

    const sulco_terrain_def* terrain_def() {
        sulco_terrain_def def{.y_up = rarely(), .cell = number(0.05, 0.06), .gravity = field(1, 12)};
        if (sulco_soil* soil = pointer<sulco_soil>(); coin()) {
            if (CALL(sulco_soil_named, name({"mud", "asphalt", "snow_us"}), soil) == SULCO_OK)
                soil->n = number(0.5, 1.2);
            def.soils = soil;
            def.soil_count = 1;
        }
        if (coin()) {
            def.columns = below(4) + 1;
            def.rows = below(4) + 1;
            def.extent_x = def.extent_y = number(10, 50);
            float* heights = buffer<float>(def.columns * def.rows);
            if (heights) heights[0] = below(8) == 0 ? std::nanf("") : 1;
            def.heights = heights;
            def.soil_map = coin() ? buffer<uint8_t>(def.columns * def.rows) : nullptr;
        }
        return pointer(def);
    }

    void create_truck() {
        const sulco_truck_def truck{0,
                                    index(3),
                                    field(900, 4000),
                                    {},
                                    {},
                                    {},
                                    {},
                                    field(0.35, 0.5),
                                    field(0.25, 0.4),
                                    field(20, 50),
                                    field(0.15, 0.25),
                                    field(6e4, 3e5),
                                    field(1, 3),
                                    field(5, 20)};
        const sulco_powertrain_def engine{0,
                                          index(3),
                                          coin(),
                                          pointer(sulco_torque_point{number(900, 2000), number(200, 600)}),
                                          static_cast<size_t>(below(2)),
                                          field(600, 900),
                                          field(3e3, 6e3),
                                          field(100, 500),
                                          field(5e4, 2e5),
                                          pointer(number(1, 4)),
                                          static_cast<size_t>(below(2)),
                                          field(2, 5),
                                          field(2, 5),
                                          field(2, 3)};
        const int axle_count = below(4);
        auto* axles = buffer<sulco_axle_def>(axle_count);
        for (int i = 0; axles && i < axle_count; ++i) {
            axles[i] = {
                sizeof *axles, rarely(),         coin(),           {1.5 - 3.0 * i / 1.5, number(0.7, 1), 0},
                field(0, 0.6), field(20, 50),    field(3e4, 1e5),  field(1e3, 6e3),
                field(0, 3e4), field(0.05, 0.2), field(0.05, 0.2), field(1, 4)};
        }
        CALL(sulco_model_truck, pointer(truck), pointer(engine), axles, axle_count, new_handle(model));
    }

    void create() {
        switch (below(8)) {
            case 0:
                CALL(sulco_terrain_create, terrain_def(), new_handle(terrain));
                break;
            case 1:
                CALL(sulco_world_create, terrain_def(),
                     pointer(sulco_world_def{0, count(3), coin(), rarely()}), new_handle(world));
                break;
            case 2:
                CALL(sulco_model_named, name({"pickup", "hmmwv", "m113", "viper"}), new_handle(model));
                break;
            case 3:
                create_truck();
                break;
            case 4:
                CALL(sulco_clock_create,
                     pointer(sulco_clock_def{0, below(3) + 1U, field(0.01, 0.03), field(0.1, 1),
                                             field(0.001, 0.01)}),
                     new_handle(timer));
                break;
            default:
                CALL(sulco_destroy, handle(static_cast<Kind>(below(kinds))));
        }
    }

    sulco_placement* placement() {
        return pointer(sulco_placement{0, number(-6, 6), number(-6, 6), number(-3, 3)});
    }

    void attach() {
        const sulco_view_def sight{0, coin(), coin(), number(1, 3), field(0.5, 1), vec(10)};
        const sulco_obstacle_def solid{
            0, index(4), pose(), {number(0.2, 3), 1, 1}, field(0.1, 1), field(0.1, 2), field(0, 1)};
        const sulco_link_def link{0,
                                  index(3),
                                  count(2),
                                  count(2),
                                  vec(2),
                                  vec(2),
                                  field(1e3, 1e5),
                                  field(1, 20),
                                  field(1e4, 1e6),
                                  field(20, 40),
                                  field(1e3, 5e4)};
        switch (below(7)) {
            case 0:
                CALL(sulco_view_create, either(terrain, world), pointer(sight), new_handle(view));
                break;
            case 1:
                CALL(sulco_wheels_create, either(terrain, world), handle(model), new_handle(wheels));
                break;
            case 2:
                CALL(sulco_world_obstacle, handle(world), pointer(solid), new_handle(obstacle));
                break;
            case 3:
            case 4:
                CALL(sulco_world_link, handle(world), handle(vehicle), coin() ? handle(vehicle) : 0,
                     pointer(link), new_handle(tie));
                break;
            default:
                CALL(sulco_world_add, handle(world), handle(model), placement(), new_handle(vehicle));
        }
    }

    void on_ground() {
        const sulco_handle ground = either(terrain, world);
        const size_t room = below(4) == 0 ? below(300) : 25000;
        switch (below(8)) {
            case 0:
                CALL(sulco_terrain_commit, ground, dt(), pointer<sulco_flags>());
                break;
            case 1:
                CALL(sulco_terrain_ground, ground, number(-9, 9), number(-9, 9),
                     pointer<sulco_ground_point>());
                break;
            case 2:
                CALL(sulco_terrain_cast_ray, ground, pointer(vec(5)), pointer(vec(1)), number(0, 20),
                     pointer<sulco_ray_hit>());
                break;
            case 3:
                CALL(sulco_terrain_edit, ground, index(5), number(-6, 6), number(-6, 6), number(0.2, 1),
                     field(0, 0.5));
                break;
            case 4:
                CALL(sulco_view_vertex_count, handle(view), pointer<size_t>());
                break;
            case 5:
                CALL(sulco_view_indices, handle(view), buffer<uint16_t>(room), room, pointer<size_t>());
                break;
            case 6:
                CALL(sulco_view_update, handle(view), number(-9, 9), number(-9, 9));
                break;
            default:
                CALL(sulco_view_next, handle(view), buffer<sulco_vertex>(room / 5), room / 5,
                     pointer<sulco_mesh_change>());
        }
    }

    void on_any_vehicle() {
        const sulco_handle any = either(vehicle, wheels);
        const sulco_car_command pedals{0,           index(3),    number(0, 1), field(0, 1), number(-1, 1),
                                       field(0, 1), field(0, 1), count(3),     index(4),    coin()};
        const sulco_drive_command path{0, rarely(), number(-3, 6), field(-0.2, 0.2), field(-0.5, 0.5)};
        const sulco_host_body chassis{0,
                                      pose(),
                                      {vec(3), vec(0.5)},
                                      number(900, 3000),
                                      {number(500, 900), 3000, 3500},
                                      pose().rotation};
        const sulco_host_contact floor{
            0, vec(0.5), {field(-0.3, 0.3), 0, number(0.5, 1)}, vec(1), number(0, 1)};
        switch (below(10)) {
            case 0:
                CALL(sulco_vehicle_drive, any, pointer(pedals));
                break;
            case 1:
                CALL(sulco_vehicle_cruise, any, pointer(path));
                break;
            case 2:
                CALL(sulco_vehicle_inflate, any, number(4e4, 3e5), below(7) - 2);
                break;
            case 3:
                CALL(sulco_vehicle_wheel, any, count(5), pointer<sulco_wheel_reading>());
                break;
            case 4:
                CALL(sulco_vehicle_powertrain, any, pointer<sulco_powertrain_reading>());
                break;
            case 5:
                CALL(sulco_wheels_touch, handle(wheels), count(5), pointer(floor));
                break;
            case 6:
                CALL(sulco_wheels_hold, handle(wheels));
                if (below(8) == 0)
                    CALL(sulco_wheels_place, handle(wheels), placement(), pointer<sulco_pose>());
                break;
            case 7:
                CALL(sulco_wheels_step, handle(wheels), pointer(chassis), dt(), pointer<sulco_wrench>(),
                     pointer<sulco_flags>());
                break;
            default:
                CALL(sulco_world_step, handle(world), dt(), pointer<sulco_step_report>());
        }
    }

    void in_world() {
        const sulco_handle one = handle(vehicle);
        const size_t room = below(2) * below(100);
        switch (below(14)) {
            case 0:
                CALL(sulco_vehicle_telemetry, one, pointer<sulco_telemetry>());
                break;
            case 1:
                CALL(sulco_vehicle_place, below(4) == 0 ? one : 0, placement());
                break;
            case 2:
                CALL(sulco_vehicle_teleport, one, pointer(pose()), pointer(sulco_twist{vec(5), vec(1)}));
                break;
            case 3:
                CALL(sulco_vehicle_body, one, count(14), pointer<sulco_pose>(), pointer<sulco_twist>());
                break;
            case 4:
                CALL(sulco_vehicle_apply, one, count(14), pointer(sulco_wrench{vec(1e4), vec(1e3)}),
                     pointer(vec(1)));
                break;
            case 5:
                CALL(sulco_vehicle_joint, one, count(14), pointer<sulco_joint_reading>());
                break;
            case 6:
                CALL(sulco_vehicle_command, one, count(14), index(3), number(-1, 1));
                break;
            case 7:
                CALL(sulco_vehicle_belt, one, count(3), buffer<sulco_vec3>(room), room, pointer<size_t>());
                break;
            case 8:
                CALL(sulco_world_links, handle(world), buffer<sulco_link>(room), room, pointer<size_t>());
                break;
            case 9:
                CALL(sulco_link_read, handle(tie), pointer<sulco_link_reading>());
                break;
            case 10:
                CALL(sulco_link_reel, handle(tie), number(-1, 1));
                break;
            case 11:
                CALL(sulco_vehicle_low_detail, one, coin());
                break;
            case 12:
                roll_back(either(terrain, world));
                break;
            default:
                CALL(sulco_clock_advance, handle(timer), number(0, 0.05), coin() ? handle(world) : 0,
                     pointer<sulco_frame_report>());
        }
    }

    void save(sulco_handle object) {
        size_t size = 0;
        if (CALL(sulco_save, object, nullptr, 0, &size) != SULCO_OK) return;
        std::vector<uint8_t> bytes(size - (rarely() ? 1 : 0));
        if (CALL(sulco_save, object, bytes.data(), bytes.size(), &size) == SULCO_OK) saved_[object] = bytes;
    }

    /// Mostly its own, and whole.
    void load(sulco_handle object) {
        std::vector<uint8_t> bytes = saved_[rarely() ? handle(world) : object];
        if (!bytes.empty() && below(8) == 0) bytes[below(static_cast<int>(bytes.size()))] ^= 1;
        CALL(sulco_load, object, bytes.data(), rarely() ? bytes.size() / 2 : bytes.size());
    }

    void roll_back(sulco_handle ground) {
        if (below(8) == 0) CALL(sulco_keep_checkpoints, ground, count(4));
        if (coin()) CALL(sulco_roll_back, ground, checkpoints_[ground]);
        CALL(sulco_checkpoint, ground, rarely() ? nullptr : &checkpoints_[ground]);
    }

    void on_the_rest() {
        const sulco_handle object = coin() ? either(terrain, wheels) : handle(world);
        const sulco_drag_def push{0,           count(3),       rarely(), field(0.01, 0.03), number(10, 100),
                                  field(1, 5), field(100, 200)};
        const char* engine = name({"unity", "bullet", "ode", "godot"});
        switch (below(8)) {
            case 0:
                save(object);
                break;
            case 1:
                load(object);
                break;
            case 2:
                CALL(sulco_state_hash, object, pointer<uint64_t>());
                break;
            case 3:
                CALL(sulco_model_read, handle(model), pointer<sulco_model_info>());
                break;
            case 4:
                CALL(sulco_model_body, handle(model), name({"chassis"}), pointer<uint32_t>());
                break;
            case 5:
                CALL(sulco_model_joint, handle(model), name({"front_left_suspension"}), pointer<uint32_t>());
                break;
            case 6:
                CALL(sulco_drag_for_speed, engine, pointer(push), number(1, 50), pointer<double>());
                break;
            default:
                CALL(sulco_drag_top_speed, engine, pointer(push), number(0, 1), pointer<double>());
        }
    }

    std::mt19937 random_;
    std::vector<sulco_handle> handles_[kinds];
    std::map<sulco_handle, std::vector<uint8_t>> saved_;
    std::map<sulco_handle, uint64_t> checkpoints_;
    std::vector<std::shared_ptr<void>> memory_;
    sulco_handle made_ = 0;
    Kind made_kind_ = terrain;
};

}  // namespace

int main(int argc, char** argv) {
    const auto argument = [&](int index, unsigned long otherwise) {
        return static_cast<unsigned>(argc > index ? std::strtoul(argv[index], nullptr, 10) : otherwise);
    };
    for (unsigned seed = argument(1, 1); seed < argument(1, 1) + argument(2, 4); ++seed) {
        std::printf("seed %u\n", seed);
        std::fflush(stdout);
        Caller caller(seed);
        for (int i = 0; i < 2000; ++i) caller.call();
    }

    int covered = 0;
    for (const auto& [function, counts] : tally) {
        std::printf("%-26s %5d done %5d refused\n", function.c_str(), counts.first, counts.second);
        covered += counts.first > 0 && counts.second > 0 ? 1 : 0;
    }
    std::printf("%d of %d functions were both done and refused\n", covered, SULCO_C_FUNCTIONS);
    return covered == SULCO_C_FUNCTIONS ? 0 : 1;
}
