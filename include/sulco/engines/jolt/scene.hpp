#pragma once
#include "sulco/engines/jolt/rover.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sulco/rover/detail/looks.hpp"
#include "sulco/scene/scene.hpp"

namespace sulco {

/// What there is to draw in a `PhysicsSystem`: an item for each body, with the look of its shape. Planes,
/// height fields and soft bodies have no visuals. It keeps no hold on the system.
class JoltScene {
public:
    /// Gives a rover's bodies the names and visuals of its description, under an item for the whole.
    template <Scalar Real>
    void add(const JoltRover<Real>& rover) {
        const RoverDef& def = rover.def();
        Known& chassis = renewed(rover.chassis());
        const ItemId assembly = *scene_.add({.name = def.name});
        auto looks = detail::looks_of(def, *layout_of(def));
        for (std::size_t i = 0; i < rover.bodies().size(); ++i) {
            const std::string& name = def.multibody.bodies[i].name;
            const auto visuals = std::make_shared<std::vector<Visual>>(std::move(looks[i]));
            renewed(rover.bodies()[i]).item =
                *scene_.add({.name = name, .visuals = visuals, .parent = assembly});
        }
        chassis.assembly = assembly;
    }

    /// Call after each `PhysicsSystem::Update`. Bodies that came or changed shape get items, those that went
    /// lose them, and the rest move.
    void update(const JPH::PhysicsSystem& system) {
        scene_.begin_step();
        std::erase_if(known_, [&](const auto& entry) {
            const JPH::Body* body = detail::jolt::find_body(system, entry.first);
            const Known& known = entry.second;
            if (body && body->IsInBroadPhase() && (!known.shape || known.shape == body->GetShape()))
                return false;
            forget(known);
            return true;
        });
        system.GetBodies(ids_);
        for (const JPH::BodyID id : ids_) {
            const JPH::Body& body = *detail::jolt::find_body(system, id);
            if (body.IsInBroadPhase()) show(body, known_[id]);
        }
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// Null for a body that the latest update did not find.
    [[nodiscard]] ItemId item(JPH::BodyID body) const {
        const auto found = known_.find(body);
        return found == known_.end() ? ItemId{} : found->second.item;
    }

private:
    struct Known {
        ItemId item{};
        ItemId assembly{};                  ///< The rover whose chassis it is.
        JPH::RefConst<JPH::Shape> shape{};  ///< That its visuals came from, if they did.
        bool placed = false;
    };

    void forget(const Known& known) {
        static_cast<void>(scene_.remove(known.item));
        static_cast<void>(scene_.remove(known.assembly));
    }

    Known& renewed(JPH::BodyID id) {
        forget(known_[id]);
        return known_[id] = {};
    }

    void show(const JPH::Body& body, Known& known) {
        if (!known.item) {
            auto visuals = std::make_shared<std::vector<Visual>>();
            for (auto& [shape, pose] : detail::jolt::shapes_in(*body.GetShape()))
                visuals->push_back({std::move(shape), pose});
            known.item = *scene_.add({"body_" + std::to_string(body.GetID().GetIndex()), visuals});
            known.shape = body.GetShape();
        }
        const auto put = std::exchange(known.placed, true) ? &Scene::move : &Scene::teleport;
        for (const ItemId id : {known.item, known.assembly}) (scene_.*put)(id, detail::jolt::pose_of(body));
    }

    Scene scene_;
    std::map<JPH::BodyID, Known> known_;
    JPH::BodyIDVector ids_;
};

}  // namespace sulco
