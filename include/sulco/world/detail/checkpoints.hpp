#pragma once
#include <utility>

#include "sulco/core/detail/checkpoint_ring.hpp"
#include "sulco/world/detail/contact_state.hpp"
#include "sulco/world/detail/snapshot_header.hpp"

namespace sulco::detail {

/// A rover that has left a world, as a rollback would put it back.
template <Scalar Real>
struct RemovedRover {
    Vehicle<Real> vehicle;
    RoverShapes shapes;
};

/// A world as it once was, but for its terrain, which has a checkpoint of its own under the same id.
template <Scalar Real>
struct WorldCheckpoint {
    double time = 0;
    Bytes bytes{};  ///< Of the rovers, as a snapshot has them.
    ContactState contacts{};

    // From then until the next checkpoint.
    SlotChanges<RoverTag, RemovedRover<Real>> rovers{};
    SlotChanges<ObstacleTag, Obstacle> obstacles{};

    void save(double now, const Vehicles<Real>& vehicles, const Contacts& present) {
        time = now;
        ByteWriter writer(bytes);
        vehicles.for_each([&](const Vehicle<Real>& vehicle) { vehicle.write(writer); });
        contacts.save(present, vehicles);
        rovers.clear();
        obstacles.clear();
    }

    /// Leaves the world with the rovers and obstacles that it had, under their old ids.
    void undo_changes(Vehicles<Real>& vehicles, Contacts& present, Scene& scene) {
        rovers.undo(
            [&](RoverId id) {
                static_cast<void>(scene.remove(vehicles.extract(id).items.assembly));
                present.rovers[id.index] = {};
            },
            [&](RoverId id, RemovedRover<Real> removed) {
                removed.vehicle.items = add_items(scene, removed.vehicle.model);
                vehicles.put_back(id, std::move(removed.vehicle));
                present.add_rover(id.index, std::move(removed.shapes));
            });
        obstacles.undo([&](ObstacleId id) { present.obstacles.extract(id, scene); },
                       [&](ObstacleId id, Obstacle removed) {
                           present.obstacles.put_back(id, std::move(removed), scene);
                       });
    }

    /// After `undo_changes`.
    /// @param frame The terrain's.
    Result<> restore(Vehicles<Real>& vehicles, Contacts& present, const Pose& frame) const {
        ByteReader reader(bytes);
        Require read;
        vehicles.for_each([&](Vehicle<Real>& vehicle) {
            read.also(vehicle.read(reader, world_snapshot.version, {}, frame));
        });
        contacts.restore(present, vehicles);
        return read.result();
    }
};

}  // namespace sulco::detail
