#pragma once
#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "sulco/world/detail/checkpoints.hpp"
#include "sulco/world/detail/contact_finder.hpp"
#include "sulco/world/detail/island_step.hpp"
#include "sulco/world/detail/sleep.hpp"
#include "sulco/world/detail/stage_timer.hpp"

namespace sulco::detail {

inline void accumulate(StepReport& total, const StepReport& part) {
    total.flags |= part.flags;
    total.awake += part.awake;
    total.solves += part.solves;
    total.broken_links += part.broken_links;
    total.times.contact += part.times.contact;
    total.times.solve += part.times.solve;
    total.times.other += part.times.other;
}

/// The soil as a `ContactSource` that keeps its time apart from the solver's.
template <Scalar Real>
struct TimedSoil {
    Terrain<Real>& terrain;
    StageTimer& timer;

    Contact operator()(const ColliderState& collider, double dt, Derivative derivative) const {
        timer.lap(&StageTimes::solve);
        const Contact found = move_collider(terrain, collider, dt, derivative);
        timer.lap(&StageTimes::contact);
        return found;
    }
};

/// All that a world holds, and the stages of its step.
template <Scalar Real>
struct WorldParts {
    Terrain<Real> terrain;
    ParallelFor parallel_for;
    bool sleep;
    bool timed;
    bool classical;
    CollisionDef collision;  ///< That of each new rover.

    Vehicles<Real> vehicles{};
    Contacts contacts{};
    Scene scene{};
    double time = 0;
    bool any_asleep = false;
    ChangedGround changed_ground{};
    std::uint64_t known_version = 0;  ///< Of the terrain. What changed after it was edited between steps.
    std::vector<TileKey> edited{};
    typename ContactFinder<Real>::Scratch finder_scratch{};
    Islands islands{};
    CheckpointRing<WorldCheckpoint<Real>> checkpoints{};

    /// After anything has been added. A step then allocates only for a pile, or for many crashes at once.
    void make_room() {
        constexpr std::size_t usual_islands = 8, touches_in_each = 24;
        const bool may_meet = may_collide() || !contacts.links.empty();
        const std::size_t room = may_meet ? std::min<std::size_t>(vehicles.size(), usual_islands) : 0;
        changed_ground.reserve(std::size_t{256} * vehicles.size());
        islands.reserve(vehicles.size(), room);
        finder_scratch.reserve(vehicles.size());
        for (auto* touches : {&contacts.touches, &finder_scratch.last_touches})
            touches->reserve(touches_in_each * room);
        for (auto* pairs : {&contacts.passing, &finder_scratch.last_passing}) pairs->reserve(square(room));
    }

    /// After a load or a rollback.
    void resume(double then) {
        time = then;
        make_room();
        skip_edits();
        any_asleep = false;  // None has looked at its ground yet, so none needs to know what changed.
        vehicles.for_each([&](Vehicle<Real>& vehicle) {
            if (!sleep) vehicle.wake();
            vehicle.show(scene, &Scene::teleport);
        });
    }

    /// Takes what has changed so far for the rovers' own ruts, and not for edits.
    void skip_edits() {
        known_version = terrain.changed_tiles(std::numeric_limits<std::uint64_t>::max(), edited);
    }

    /// Marks the colliders over tiles that were edited since the last step. A snapshot holds those marks.
    void note_edits() {
        known_version = terrain.changed_tiles(known_version, edited);
        std::ranges::sort(edited);
        if (!edited.empty()) vehicles.for_each([&](auto& vehicle) { vehicle.note_edits(terrain, edited); });
    }

    /// Adds to `report`.
    void sub_step(double dt, AppliedWrenches applied, StepReport& report) {
        changed_ground.update(terrain, any_asleep);
        StageTimer finding(report.times, timed);
        const bool ground_checked = form_islands(dt, report);
        finding.lap(&StageTimes::other);
        for_each_vehicle([&](std::uint32_t slot, Vehicle<Real>& /*vehicle*/) {
            Island* island = islands.of(slot);
            if (!island) return advance_alone(slot, dt, applied, ground_checked);
            if (island->rovers.front() == slot) advance_island(*island, dt, applied, ground_checked);
        });

        StageTimer committing(report.times, timed);
        report.flags |= terrain.commit(dt, parallel_for);

        any_asleep = false;
        report.awake = 0;
        for (std::uint32_t slot = 0; slot < vehicles.size(); ++slot) {
            const Vehicle<Real>* vehicle = vehicles.at(slot);
            if (!vehicle) continue;
            if (vehicle->at_low_detail) end_low_step(slot);
            accumulate(report, vehicle->report);
            any_asleep = any_asleep || vehicle->asleep();
        }
        committing.lap(&StageTimes::commit);
        report.collisions = static_cast<int>(std::ranges::count_if(contacts.touches, &Touch::pushes));
    }

    // The stages of a sub-step.

    /// On any threads.
    void for_each_vehicle(const auto& work) {
        for_each_index(parallel_for, vehicles.size(), 2, [&](std::size_t index) {
            const auto slot = static_cast<std::uint32_t>(index);
            if (Vehicle<Real>* vehicle = vehicles.at(slot)) work(slot, *vehicle);
        });
    }

    [[nodiscard]] bool may_collide() const {
        return contacts.enabled && (vehicles.size() > 1 || !contacts.obstacles.empty());
    }

    void check_ground(Vehicle<Real>& vehicle) {
        if (vehicle.at_low_detail) return;
        vehicle.wrap_belts(terrain);
        vehicle.measure_overlaps(terrain);
        if (vehicle.asleep()) watch_ground(vehicle, terrain, changed_ground);
    }

    /// A sleeper that the ground wakes must wake what it touches, so then its ground is checked first.
    /// Returns whether that was done.
    bool form_islands(double dt, StepReport& report) {
        const bool any_tied = !contacts.touches.empty() || !contacts.links.empty();
        if (any_tied) {
            for_each_vehicle([&](std::uint32_t /*slot*/, Vehicle<Real>& vehicle) { check_ground(vehicle); });
            report.broken_links += contacts.break_overstretched(vehicles);
        }
        if (any_tied || may_collide())
            ContactFinder<Real>(contacts, vehicles, finder_scratch, glm::length(terrain.gravity()), dt).run();
        islands.form(contacts, vehicles);
        for (const Island& island : islands.formed()) {
            for (const std::uint32_t slot : island.rovers) {
                vehicles.at(slot)->need_full_detail();
                vehicles.at(slot)->leave_low_detail(terrain, scene);
            }
        }
        return any_tied;
    }

    /// Steps a rover that is in no island. It shares no memory with the step of any other.
    void advance_alone(std::uint32_t slot, double dt, AppliedWrenches applied, bool ground_checked) {
        Vehicle<Real>& vehicle = *vehicles.at(slot);
        StepReport& report = vehicle.report = {};
        StageTimer timer(report.times, timed);
        if (!ground_checked) check_ground(vehicle);
        if (vehicle.wants_low_detail && !vehicle.at_low_detail && !vehicle.asleep())
            try_low_detail(vehicle, dt);
        if (vehicle.at_low_detail) {
            advance_low(slot, dt);
        } else if (vehicle.asleep()) {
            for (const ColliderState& collider : vehicle.colliders)
                report.flags |= terrain.hold(collider.shape);
            report.flags |= vehicle.flags;
        } else {
            report.solves = vehicle.step(terrain, dt, vehicle.tolerance(terrain),
                                         TimedSoil<Real>{terrain, timer}, applied);
            timer.lap(&StageTimes::solve);
            finish(slot, dt, rest_after(vehicle, dt));
        }
        timer.lap(&StageTimes::other);
    }

    void try_low_detail(Vehicle<Real>& vehicle, double dt) {
        vehicle.full_detail_for = std::max(vehicle.full_detail_for - dt, 0.0);
        if (vehicle.full_detail_for > 0) return;
        vehicle.at_low_detail = vehicle.low_rover->hand_over.enter(vehicle.low_rover->body, vehicle, terrain);
        if (!vehicle.at_low_detail) return vehicle.need_full_detail();
        vehicle.show(scene, &Scene::teleport);
    }

    void advance_low(std::uint32_t slot, double dt) {
        Vehicle<Real>& vehicle = *vehicles.at(slot);
        LowBody& low = vehicle.low_rover->body;
        vehicle.took_stride = !vehicle.asleep() && low.needs_stride(dt);
        if (vehicle.took_stride) {
            vehicle.add_stride_to_trip();
            if (!vehicle.low_rover->strider.stride(low, vehicle, terrain, dt)) vehicle.need_full_detail();
            vehicle.still_for = rest_after(vehicle, low.state.duration);
        }
        vehicle.report.flags = vehicle.flags;
        if (vehicle.asleep() && !vehicle.took_stride) return;
        vehicle.report.awake = 1;
        low.advance(dt);
        if (vehicle.asleep()) low.stop();
        scene.move(vehicle.items.assembly, low.chassis());
        note_motion(slot);
    }

    /// On one thread, in the order of the slots, since it changes the ground.
    void end_low_step(std::uint32_t slot) {
        Vehicle<Real>& vehicle = *vehicles.at(slot);
        if (vehicle.took_stride) lay_ruts(vehicle.low_rover->body, terrain);
        if (vehicle.full_detail_for == 0) return;
        vehicle.leave_low_detail(terrain, scene);
        contacts.rovers[slot].measured = false;
    }

    /// Between steps. The ruts that it then lays are no edit.
    void leave_low_detail(std::uint32_t slot) {
        if (!vehicles.at(slot)->at_low_detail) return;
        note_edits();
        vehicles.at(slot)->leave_low_detail(terrain, scene);
        contacts.rovers[slot].measured = false;
        skip_edits();
    }

    /// Its rovers go to sleep together. The first of them reports the solves and the times of all.
    void advance_island(Island& island, double dt, AppliedWrenches applied, bool ground_checked) {
        for (const std::uint32_t slot : island.rovers) {
            vehicles.at(slot)->report = {};
            if (!ground_checked) check_ground(*vehicles.at(slot));
        }
        StepReport& report = vehicles.at(island.rovers.front())->report;
        StageTimer timer(report.times, timed);
        const TimedSoil<Real> soil{terrain, timer};
        IslandStep<Real, TimedSoil<Real>>(island, contacts, vehicles, terrain, soil, dt).run(applied, report);
        timer.lap(&StageTimes::solve);

        const auto is_working = [](const WorldLink* link) {
            return link->law.is_reeling() || link->law.broken;
        };
        double still_for =
            std::ranges::any_of(island.links, is_working) ? 0 : std::numeric_limits<double>::max();
        for (const std::uint32_t slot : island.rovers)
            still_for = std::min(still_for, rest_after(*vehicles.at(slot), dt));
        for (const std::uint32_t slot : island.rovers) finish(slot, dt, still_for);
        timer.lap(&StageTimes::other);
    }

    /// For how long a rover that has just been stepped has stood still [s].
    [[nodiscard]] double rest_after(const Vehicle<Real>& vehicle, double dt) const {
        return sleep && is_still(vehicle, glm::length(terrain.gravity())) ? vehicle.still_for + dt : 0;
    }

    void finish(std::uint32_t slot, double dt, double still_for) {
        Vehicle<Real>& vehicle = *vehicles.at(slot);
        vehicle.report.awake = 1;
        vehicle.report.flags |= vehicle.flags;
        if (!vehicle.flags.has(Flag::not_finite)) vehicle.add_to_trip(dt);
        vehicle.watched.reset();
        vehicle.still_for = still_for;
        if (vehicle.asleep()) vehicle.multibody.stop();
        vehicle.show(scene, &Scene::move);
        note_motion(slot);
    }

    void note_motion(std::uint32_t slot) {
        RoverShapes& shapes = contacts.rovers[slot];
        shapes.arrived = shapes.measured = false;
        if (may_collide()) vehicles.at(slot)->measure(shapes);
    }
};

}  // namespace sulco::detail
