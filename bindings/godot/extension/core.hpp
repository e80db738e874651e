#pragma once
// One simulation, as scripts see it. A method that is refused returns its message. Points and transforms are
// in the frame of the world's node.
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "backend_loader.hpp"
#include "car.hpp"
#include "ground_values.hpp"
#include "item_values.hpp"
#include "rovers.hpp"
#include "sulco/drag/engines.hpp"
#include "sulco/io/meshes.hpp"

namespace bridge {

class Core {
public:
    static constexpr const char* godot_name = "SulcoCore";

    sulco::Result<> open(const Variant& settings) {
        if (backend_) return sulco::Error{"this SulcoCore is open already"};
        clock_ = must(sulco::Clock::make(clock_from(settings)));
        sulco::GroundViewDef view;
        settings.read("ground_detail", view.detail);
        settings.read("view_distance", view.reach);
        must_be_within("ground_detail", view.detail, 0.5, 4);
        must_be_within("view_distance", view.reach, 1, 1e4);
        ground_ = must(GroundView::make(view));
        backend_ = must(make_backend(settings["backend"].as<std::string>(), terrain_from(settings)));
        settings.read("soil", own_soil_);
        return {};
    }

    Variant advance(double seconds) {
        backend();
        sulco::Flags flags;
        std::erase_if(cars_, [](const auto& held) { return held.expired(); });
        cars_tick_ = cars_.empty() ? 0 : seconds;
        const sulco::FrameReport frame = clock_->advance(seconds, [&](double dt) { flags |= step(dt); });
        flags |= commit_cars();
        if (!cars_.empty()) backend_->terrain().hold_all();  // For a tick in which only the cars move.
        return Variant::dictionary({{"time", clock_->time()},
                                    {"blend", frame.blend},
                                    {"time_scale", frame.time_scale},
                                    {"flags", names_of(flags)}});
    }

    // Rovers

    Variant add_rover(const Variant& model, const sulco::Vec3& position, double yaw) {
        const sulco::UrdfRover read = rover_from(model);
        auto rover = must(backend().add(read.rover, placement_at(position, yaw)));
        const sulco::ItemId anchor = must(anchors_.add({.pose = must(rover->telemetry()).pose}));
        rovers_[++last_rover_] = {std::move(rover), anchor};
        backend().update_scene();

        Variant added = describe(read);
        added.set("id", last_rover_);
        anchors_.walk([&](const sulco::Item& item) {
            if (item.id == anchor) added.set("handle", Binding<Handle>::share({item.handle}));
        });
        return added;
    }

    sulco::Result<> remove_rover(int id) {
        const sulco::ItemId anchor = entry_of(id).anchor;
        rovers_.erase(id);
        backend().update_scene();
        return anchors_.remove(anchor);
    }

    sulco::Result<> drive(int id, const Variant& command) {
        return entry_of(id).rover->drive(command_from(command));
    }

    sulco::Result<> operate(int id, const Variant& command) {
        return entry_of(id).rover->operate(car_command_from(command));
    }

    sulco::Result<> inflate(int id, double inflation, int wheel) {
        return entry_of(id).rover->inflate(inflation, one_or_all(wheel));
    }

    Variant telemetry(int id) {
        const sulco::Telemetry now = must(entry_of(id).rover->telemetry());
        Variant wheels = Variant::array();
        for (const sulco::WheelTelemetry& wheel : now.wheels) {
            Variant reading = describe_wheel(wheel);
            reading.set("name", wheel.name);
            reading.set("torque", wheel.torque);
            reading.set("power", wheel.power);
            wheels.append(reading);
        }
        return describe(now, wheels);
    }

    /// @param settings Has a `model`, or else `wheels` and `axles`.
    Variant make_car(const Variant& settings) {
        Terrain& terrain = backend().terrain();
        Car car(must(
            settings["model"].is_null()
                ? SprungWheels::make(terrain, sprung_wheels_from(settings))
                : SprungWheels::of(terrain, rover_from(settings["model"]).rover, body_in_node().rotation)));
        terrain.hold_all();
        cars_.push_back(car.wheels);
        return Binding<Car>::share(std::move(car));
    }

    // The ground

    double height_at(const sulco::Vec3& point) { return backend().terrain().height(under(point)); }
    std::string soil_at(const sulco::Vec3& point) {
        const sulco::SoilIndex index = backend().terrain().ground(under(point)).soil;
        if (index == sulco::rock_index) return "rock";
        return index == 0 ? own_soil_ : std::string(sulco::soils::all.at(index - 1).name);
    }
    sulco::Vec3 normal_at(const sulco::Vec3& point) {
        return to_godot(backend().terrain().ground(under(point)).normal);
    }

    sulco::Result<> add_rock(const sulco::Vec3& centre, double radius, double height) {
        return backend().terrain().stamp(sulco::Rock{under(centre), radius, height});
    }
    sulco::Result<> add_crater(const sulco::Vec3& centre, double radius, double depth) {
        return backend().terrain().stamp(sulco::Crater{under(centre), radius, depth});
    }
    sulco::Result<> paint(const sulco::Vec3& centre, double radius, const std::string& soil) {
        return backend().terrain().paint({under(centre), radius}, soil_index(soil));
    }
    sulco::Result<> wet(const sulco::Vec3& centre, double radius, double wetness) {
        return backend().terrain().wet({under(centre), radius}, wetness);
    }

    // Drawing

    /// The items that have come since the last call. Null if none has come or gone.
    Variant new_items() {
        const sulco::Scene& scene = backend().scene();
        if (std::exchange(scene_version_, scene.version()) == scene.version()) return {};
        Variant items = Variant::array();
        const auto known = std::exchange(known_items_, {});
        scene.walk([&](const sulco::Item& item) {
            const std::pair id(item.id.index, item.id.generation);
            if (!known.contains(id)) items.append(describe(item));
            known_items_.insert(id);
        });
        return items;
    }

    /// The chunks to upload, those to show or stitch anew, and those to drop.
    Variant update_ground(const sulco::Vec3& focus, bool with_collision) {
        const Terrain& terrain = backend().terrain();
        return describe(ground_->update(terrain, under(focus)), *ground_, terrain.cell(), with_collision);
    }

    // What needs no world

    [[nodiscard]] Variant read_mesh(const sulco::Bytes& bytes, const std::string& name) const {
        return surface_of(must(sulco::parse_mesh(bytes, name)));
    }

    [[nodiscard]] Variant describe_model(const Variant& model) const {
        return describe_for_sprung_wheels(rover_from(model));
    }

    [[nodiscard]] Variant soil_names() const {
        Variant names = Variant::array();
        for (const sulco::SoilPreset& preset : sulco::soils::all) names.append(preset.name);
        return names;
    }

    [[nodiscard]] Variant linear_damp(double acceleration, double speed, double step) const {
        const auto drag = sulco::engine_drag({sulco::DragEngine::godot, step}, acceleration, speed);
        return drag ? Variant(*drag) : Variant(drag.error().message);
    }

private:
    struct Entry {
        std::unique_ptr<Rover> rover;
        sulco::ItemId anchor;
    };

    Backend& backend() {
        if (!backend_) throw std::logic_error("this SulcoCore is not open");
        return *backend_;
    }

    Entry& entry_of(int id) {
        const auto found = rovers_.find(id);
        if (found == rovers_.end()) throw std::invalid_argument("the rover has been removed");
        return found->second;
    }

    sulco::Flags step(double dt) {
        sulco::Flags flags;
        const int parts = std::max(1, static_cast<int>(std::ceil(0.999 * dt / backend_->longest_step())));
        if (std::abs(dt / parts - cars_tick_) > 1e-3 * cars_tick_) flags |= commit_cars();
        for (int part = 0; part < parts; ++part) {
            if (std::exchange(cars_tick_, 0) == 0) hold_cars();
            flags |= backend_->step(dt / parts);
        }
        backend_->update_scene();
        anchors_.begin_step();
        for (const auto& [id, entry] : rovers_)
            anchors_.move(entry.anchor, must(entry.rover->telemetry()).pose);
        return flags;
    }

    /// Cars move by Godot's tick. Unless a step is as long, their ruts take a commit of their own.
    sulco::Flags commit_cars() {
        const double tick = std::exchange(cars_tick_, 0);
        return tick > 0 ? backend_->terrain().commit(tick) : sulco::Flags{};
    }

    void hold_cars() {
        for (const auto& car : cars_) {
            if (const auto wheels = car.lock()) wheels->hold();
        }
    }

    std::unique_ptr<Backend> backend_;  ///< First, so that it outlives its rovers.
    std::optional<sulco::Clock> clock_;
    std::string own_soil_;
    std::map<int, Entry> rovers_;
    int last_rover_ = 0;
    sulco::Scene anchors_;  ///< An item at each rover's chassis, however its engine names or nests its own.
    std::vector<std::weak_ptr<SprungWheels>> cars_;
    double cars_tick_ = 0;  ///< For which the cars have moved since the latest commit [s].

    std::uint64_t scene_version_ = 0;
    std::set<std::pair<std::uint32_t, std::uint32_t>> known_items_;
    std::optional<GroundView> ground_;
};

}  // namespace bridge
