#pragma once
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "sulco/world/detail/contacts.hpp"

namespace sulco::detail {

/// A copy of all that changes in `Contacts`, as a checkpoint keeps it and a snapshot is read into it.
struct ContactState {
    std::vector<std::pair<CollisionDef, bool>> defs;  ///< Each rover's, and whether it has just arrived.
    std::vector<RoverPair> passing;
    std::vector<Touch> touches;
    std::vector<WorldLink> links;

    /// It takes as much room as they have, so that it allocates only after they do.
    template <Scalar Real>
    void save(const Contacts& contacts, const Vehicles<Real>& vehicles) {
        defs.clear();
        for (std::uint32_t slot = 0; slot < vehicles.size(); ++slot) {
            if (vehicles.at(slot))
                defs.emplace_back(contacts.rovers[slot].def, contacts.rovers[slot].arrived);
        }
        passing.reserve(contacts.passing.capacity());
        touches.reserve(contacts.touches.capacity());
        passing = contacts.passing;
        touches = contacts.touches;
        links = contacts.links;
    }

    /// After the rovers.
    template <Scalar Real>
    void restore(Contacts& contacts, Vehicles<Real>& vehicles) const {
        auto def = defs.begin();
        for (std::uint32_t slot = 0; slot < vehicles.size(); ++slot) {
            Vehicle<Real>* vehicle = vehicles.at(slot);
            if (!vehicle) continue;
            RoverShapes& rover = contacts.rovers[slot];
            std::tie(rover.def, rover.arrived) = *def++;
            rover.measured = false;
            vehicle->supports.reserve(2 * vehicle->model.layout().rolling_colliders);
        }
        contacts.links = links;  // Copies keep the room that was made.
        contacts.passing = passing;
        contacts.touches = touches;
        contacts.renew_supports(vehicles);
    }
};

}  // namespace sulco::detail
