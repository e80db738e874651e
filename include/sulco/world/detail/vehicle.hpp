#pragma once
#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/rover/detail/inflation.hpp"
#include "sulco/rover/detail/multibody_rover.hpp"
#include "sulco/rover/detail/scene_items.hpp"
#include "sulco/world/detail/low_detail/low_rover.hpp"
#include "sulco/world/detail/rover_shapes.hpp"
#include "sulco/world/detail/saved_colliders.hpp"
#include "sulco/world/reports.hpp"

namespace sulco::detail {

/// A rover in a world, where it also sleeps, drops to low detail, is drawn and is saved.
template <Scalar Real>
struct Vehicle : MultibodyRover<Real> {
    using Rover = MultibodyRover<Real>;
    using Rover::Rover, Rover::multibody, Rover::colliders, Rover::flags, Rover::car, Rover::trip;

    /// How long a rover stands still before it sleeps [s].
    static constexpr double sleep_after = 0.5;

    double still_for = 0;  ///< [s]
    RoverItems items{};
    StepReport report{};  ///< Its part in the world's latest step.
    /// The ground under it, once it has gone to sleep and has checked that this ground carries it.
    std::optional<Region> watched{};

    bool wants_low_detail = false;
    bool at_low_detail = false;
    bool took_stride = false;             ///< At low detail, in the latest step.
    double full_detail_for = 0;           ///< Until it may try low detail again [s].
    std::optional<LowRover> low_rover{};  ///< From when that is first wanted.

    [[nodiscard]] bool asleep() const { return still_for >= sleep_after; }
    void wake() { still_for = 0; }

    // As a `RoverHost`, at either level of detail.

    [[nodiscard]] Pose pose(std::size_t body) const {
        return at_low_detail ? low_rover->body.pose(body) : multibody.pose(body);
    }
    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        return at_low_detail ? low_rover->body.twist(body, point) : multibody.twist(body, point);
    }
    [[nodiscard]] JointReading joint(std::size_t index) const {
        return at_low_detail ? low_rover->body.joint(index) : multibody.joint(index);
    }
    [[nodiscard]] Contact contact(std::size_t wheel) const {
        return at_low_detail ? low_rover->body.contact(wheel) : Rover::contact(wheel);
    }

    [[nodiscard]] Twist acceleration(std::size_t body, const Vec3& point) const {
        return at_low_detail ? low_rover->body.acceleration() : multibody.acceleration(body, point);
    }

    [[nodiscard]] Pose pose_of(const ColliderState& collider) const {
        return pose(collider.body) * collider.local;
    }

    void measure(RoverShapes& shapes) const {
        if (!at_low_detail) return shapes.measure(multibody);
        const LowBody& body = low_rover->body;
        shapes.measure(body.stance.bounds, body.centre, body.centre_twist);
    }

    /// @param frame The terrain's.
    Result<> want_low_detail(const Pose& frame) {
        if (!low_rover) {
            Result<RunningGear> gear = RunningGear::of(this->model);
            if (!gear) return gear.error();
            low_rover.emplace(*this, frame, std::move(*gear));
        }
        wants_low_detail = true;
        return {};
    }

    /// For something that low detail cannot show. It leaves that by the end of the next step.
    void need_full_detail() {
        constexpr double calm_after = 0.5;  // [s]
        if (wants_low_detail) full_detail_for = calm_after;
    }

    /// On one thread.
    void leave_low_detail(Terrain<Real>& terrain, Scene& scene) {
        if (!at_low_detail) return;
        add_stride_to_trip();
        low_rover->hand_over.leave(low_rover->body, *this, terrain);
        at_low_detail = false;
        wake();
        this->wrap_belts(terrain);
        show(scene, &Scene::teleport);
    }

    void add_stride_to_trip() {
        const auto command_of = [this](std::size_t joint) { return multibody.command(joint); };
        add_step(trip, *this, this->model.def(), this->model.layout(), command_of,
                 low_rover->body.state.elapsed, car);
    }

    /// Marks the colliders that may be over any of these tiles, which are sorted.
    void note_edits(const Terrain<Real>& terrain, std::span<const TileKey> edited) {
        const auto tile_at = [&](Vec2 point) {
            return glm::ivec2(glm::clamp(glm::floor(point / (terrain.cell() * tile_side)), -1e9, 1e9));
        };
        for (ColliderState& collider : colliders) {
            const Vec2 centre(inverse(terrain.frame()) * pose_of(collider).position);
            const glm::ivec2 first = tile_at(centre - collider.reach),
                             last = tile_at(centre + collider.reach);
            for (int x = first.x; x <= last.x; ++x) {
                const auto key = std::ranges::lower_bound(edited, TileKey{x, first.y});
                if (key == edited.end() || *key > TileKey{x, last.y}) continue;
                collider.overlap.unmeasured = true;
                if (at_low_detail) need_full_detail();
            }
        }
    }

    /// Before each step. It stays awake until it has come out of the ground.
    void measure_overlaps(const Terrain<Real>& terrain) {
        for (ColliderState& collider : colliders) {
            if (collider.overlap.unmeasured) {
                measure_overlap(terrain, collider, pose_of(collider), this->tolerance(terrain).weight);
                if (wants_low_detail && has_lost_ground(terrain, collider)) need_full_detail();
            }
            if (collider.overlap.depth > 0) wake();
        }
    }

    /// @param put `Scene::move` or `Scene::teleport`.
    void show(Scene& scene, void (Scene::*put)(ItemId, const Pose&)) {
        (scene.*put)(items.assembly, pose(this->chassis()));
        for (std::size_t body = 0; body < items.bodies.size(); ++body)
            (scene.*put)(items.bodies[body], pose(body));
        for (TrackShoes& belt : items.belts)
            belt.show(scene, put, [this](std::size_t body) { return pose(body); });
        scene.set_rigid(items.assembly, at_low_detail);
    }

    /// Only a new command wakes it, so a game may repeat its commands every frame.
    Result<> command(std::size_t joint, const MotorCommand& command) {
        const MotorCommand before = multibody.command(joint);
        Result<> done = multibody.command(joint, command);
        if (!done || before == command) return done;
        wake();
        if (at_low_detail && !low_rover->body.gear.works(joint)) need_full_detail();
        return done;
    }

    Result<> drive(const DriveCommand& command) {
        const bool is_new = car && !car->follows(command);
        return wake_if(is_new, drive_rover(*this, this->model.layout(), car, command));
    }

    Result<> drive(const CarCommand& command) {
        const bool is_new = car && !car->follows(command);
        return wake_if(is_new, drive_rover(car, command));
    }

    Result<> inflate(Terrain<Real>& terrain, double inflation, std::optional<std::size_t> wheel) {
        const auto wheels = std::span<const ColliderState>(colliders).first(this->model.def().wheels.size());
        bool changes = false;
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const std::optional<Tyre> tyre = terrain.tyre(wheels[i].shape);
            changes |= wheel.value_or(i) == i && tyre && tyre->inflation != inflation;
        }
        return wake_if(changes, inflate_tyres(terrain, wheels, inflation, wheel));
    }

    void write(ByteWriter& writer) const {
        write_state(writer, multibody.state());
        writer.write_each([&](const auto& write) {
            const auto write_number = [&](double number) { write(number); };
            write(still_for);
            write(std::bit_cast<std::uint32_t>(flags));
            for (const ColliderState& collider : colliders) {
                const bool touches = collider.contact.force != Vec3(0.0) || collider.contact.sinkage != 0;
                write(static_cast<std::uint8_t>(touches));
                if (touches) visit_stored(collider, 2, write_number);
                visit_guards(collider, write_number);
            }
            for (const double* number : stored_numbers(trip)) write(*number);
        });
        if (car) {
            const Car::State driven = car->state();
            for_each_field(driven, field_writer(writer));
        }
        writer.write(static_cast<std::uint8_t>(at_low_detail ? 2 : wants_low_detail ? 1 : 0));
        if (wants_low_detail) writer.write(full_detail_for);
        if (at_low_detail) low_rover->body.write(writer);
    }

    /// @param frame The terrain's.
    Result<> read(ByteReader& reader, std::uint32_t version, const SavedColliders& saved, const Pose& frame) {
        MultibodyState<Real> state = multibody.state();
        if (Result<> whole = read_state(reader, state, version); !whole) return whole;
        Require require;
        require.also(multibody.set_state(state));
        still_for = reader.read<double>();
        require.not_negative("a rover's time at rest", still_for);
        flags = std::bit_cast<Flags>(reader.read<std::uint32_t>());
        const auto read = [&]<class Number>(Number& stored) {
            const auto number = reader.read<double>();
            require.finite("a rover's contact", number);
            stored = static_cast<Number>(number);
        };
        for (std::size_t i = 0; i < colliders.size(); ++i) {
            colliders[i] = {colliders[i].shape, colliders[i].body, colliders[i].local, colliders[i].reach};
            if (version == 1 ? saved.has(i) : reader.read<std::uint8_t>() != 0)
                visit_stored(colliders[i], version, read);
            if (version > 1) {
                visit_guards(colliders[i], read);
            } else {
                colliders[i].overlap.unmeasured = true;  // Its shapes, soils and maps were not quite today's.
            }
        }
        for (double* number : stored_numbers(trip)) {
            *number = version > 1 ? reader.read<double>() : 0;
            require.finite("a rover's trip", *number);
        }
        if (car) {
            Car::State driven;
            for_each_field(driven, field_reader(reader));
            require.also(car->set_state(driven));
        }
        watched.reset();
        return require.result() ? read_detail(reader, version, frame) : require.result();
    }

private:
    /// Passes on a call's result, and wakes the rover if the call was taken and changed something.
    Result<> wake_if(bool changes, Result<> done) {
        if (done && changes) wake();
        return done;
    }

    /// Whether the ground that bore a collider in the latest step has gone. Low detail would take over from
    /// that contact, and hold the rover in the air.
    [[nodiscard]] bool has_lost_ground(const Terrain<Real>& terrain, const ColliderState& collider) const {
        constexpr double any_step = 1.0 / 60;
        return collider.contact.force != Vec3(0.0) &&
               terrain.evaluate(collider.shape, pose_of(collider), {}, any_step, Derivative::without).area <=
                   0;
    }

    Result<> read_detail(ByteReader& reader, std::uint32_t version, const Pose& frame) {
        const std::uint8_t level = version > 1 ? reader.read<std::uint8_t>() : 0;
        wants_low_detail = at_low_detail = false;
        full_detail_for = level > 0 ? reader.read<double>() : 0;
        Require require;
        require.within("a rover's level of detail", level, 0, 2)
            .within("a rover's time at full detail", full_detail_for, 0, 1);
        if (level > 0) require.also(want_low_detail(frame));
        if (level < 2 || !require.result()) return require.result();
        at_low_detail = true;
        return low_rover->body.read(reader, *this);
    }
};

}  // namespace sulco::detail
