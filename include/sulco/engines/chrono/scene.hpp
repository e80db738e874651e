#pragma once
#include <chrono/physics/ChSystem.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sulco/engines/chrono/detail/shapes.hpp"
#include "sulco/engines/chrono/rover.hpp"
#include "sulco/rover/detail/scene_items.hpp"

namespace sulco {

/// What there is to draw in a Chrono system: an item for each body and for each assembly, nested as they are.
/// A body looks like its visual shapes or, if it has none, its collision shapes. It keeps no hold on either.
class ChronoScene {
public:
    /// Gives a rover's bodies the names and visuals of its description, under an item for the whole.
    template <Scalar Real>
    void add(const ChronoRover<Real>& rover) {
        const detail::RoverItems items = detail::add_items(scene_, rover.model());
        for (std::size_t i = 0; i < items.bodies.size(); ++i) {
            Known& known = known_[rover.bodies()[i]->GetIdentifier()];
            forget(known);
            known = {.item = items.bodies[i]};
            scene_.teleport(known.item, detail::in_chrono::pose_of(*rover.bodies()[i]));
        }
        known_[rover.chassis()->GetIdentifier()].assembly = items.assembly;
        scene_.teleport(items.assembly, detail::in_chrono::pose_of(*rover.chassis()));
    }

    /// Call after a step, or after a frame's steps. Parts that came get items, those that went lose them, and
    /// the rest move.
    void update(const chrono::ChSystem& system) {
        scene_.begin_step();
        ++updates_;
        walk(system.GetAssembly(), {});
        std::erase_if(known_, [&](const auto& entry) {
            if (entry.second.seen_in == updates_) return false;
            forget(entry.second);
            return true;
        });
    }

    /// The items, for a renderer to walk.
    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// Null for a body or an assembly that the latest update did not find.
    [[nodiscard]] ItemId item(const chrono::ChPhysicsItem& part) const {
        const auto found = known_.find(part.GetIdentifier());
        return found == known_.end() ? ItemId{} : found->second.item;
    }

private:
    struct Known {
        ItemId item{};
        ItemId parent{};    ///< The item of the `ChAssembly` that it is in.
        ItemId assembly{};  ///< The rover whose chassis it is.
        std::uint64_t seen_in = 0;
    };

    /// Its items may have gone with their parents.
    void forget(const Known& known) {
        static_cast<void>(scene_.remove(known.item));
        static_cast<void>(scene_.remove(known.assembly));
    }

    void walk(const chrono::ChAssembly& assembly, ItemId parent) {
        for (const auto& body : assembly.GetBodies()) show(*body, parent);
        for (const auto& part : assembly.GetOtherPhysicsItems()) {
            if (const auto* inner = dynamic_cast<const chrono::ChAssembly*>(part.get()))
                walk(*inner, show(*inner, parent));
        }
    }

    ItemId show(const chrono::ChPhysicsItem& part, ItemId parent) {
        const auto* body = dynamic_cast<const chrono::ChBody*>(&part);
        const Pose pose = body ? detail::in_chrono::pose_of(*body) : Pose{};
        Known& known = known_[part.GetIdentifier()];
        if (!known.item || known.parent != parent) {
            static_cast<void>(scene_.remove(known.item));
            const std::string unnamed = (body ? "body_" : "assembly_") + std::to_string(part.GetIdentifier());
            known.item = *scene_.add({part.GetName().empty() ? unnamed : part.GetName(),
                                      body ? visuals_of(*body) : nullptr, pose, parent});
            known.parent = parent;
        }
        known.seen_in = updates_;
        for (const ItemId id : {known.item, known.assembly}) scene_.move(id, pose);
        return known.item;
    }

    static std::shared_ptr<const std::vector<Visual>> visuals_of(const chrono::ChBody& body) {
        std::vector<Visual> visuals = detail::in_chrono::visual_shapes_of(body);
        if (visuals.empty()) visuals = detail::in_chrono::collision_shapes_of(body);
        return std::make_shared<const std::vector<Visual>>(std::move(visuals));
    }

    Scene scene_;
    std::map<int, Known> known_;  ///< By Chrono's identifier, which is never used twice.
    std::uint64_t updates_ = 0;
};

}  // namespace sulco
