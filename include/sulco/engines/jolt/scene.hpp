#pragma once
#include "sulco/engines/jolt/rover.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sulco/rover/detail/scene_items.hpp"

namespace sulco {

/// What there is to draw in a `PhysicsSystem`: an item for each body, with the look of its shape. Planes,
/// height fields and soft bodies have no visuals. It keeps no hold on the system.
class JoltScene {
public:
    /// Gives a rover's bodies the names and visuals of its description, under an item for the whole.
    template <Scalar Real>
    void add(const JoltRover<Real>& rover) {
        const detail::RoverItems items = detail::add_items(scene_, rover.model());
        for (std::size_t i = 0; i < items.bodies.size(); ++i) {
            Known& known = known_[rover.bodies()[i]];
            forget(known);
            known = {.item = items.bodies[i], .is_described = true};
        }
        known_[rover.chassis()].assembly = items.assembly;
        if (!items.belts.empty())
            tracked_.push_back({{rover.bodies().begin(), rover.bodies().end()}, items.belts});
    }

    /// Call after each `PhysicsSystem::Update`. Bodies that came or changed shape get items, those that went
    /// lose them, and the rest move.
    void update(const JPH::PhysicsSystem& system) {
        scene_.begin_step();
        std::erase_if(known_, [&](const auto& entry) {
            const JPH::Body* body = detail::jolt::find_body(system, entry.first);
            const Known& known = entry.second;
            if (body && body->IsInBroadPhase() && (known.is_described || known.shape == drawn_shape(*body)))
                return false;
            forget(known);
            return true;
        });
        system.GetBodies(ids_);
        for (const JPH::BodyID id : ids_) {
            const JPH::Body& body = *detail::jolt::find_body(system, id);
            if (body.IsInBroadPhase()) show(body, known_[id]);
        }
        std::erase_if(tracked_, [&](const Tracked& rover) {
            return !std::ranges::all_of(rover.bodies, [&](JPH::BodyID id) { return known_.contains(id); });
        });
        for (Tracked& rover : tracked_) show(rover, system);
    }

    /// The items, for a renderer to walk.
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
        bool is_described = false;          ///< Its visuals are a rover's.
        bool placed = false;
    };

    struct Tracked {
        std::vector<JPH::BodyID> bodies;
        std::vector<detail::TrackShoes> belts;
        bool placed = false;
    };

    /// Null for a height field, which has no visuals and is replaced whenever the ground changes.
    static const JPH::Shape* drawn_shape(const JPH::Body& body) {
        return body.GetShape()->GetType() == JPH::EShapeType::HeightField ? nullptr : body.GetShape();
    }

    void forget(const Known& known) {
        static_cast<void>(scene_.remove(known.item));
        static_cast<void>(scene_.remove(known.assembly));
    }

    void show(const JPH::Body& body, Known& known) {
        if (!known.item) {
            auto visuals = std::make_shared<std::vector<Visual>>();
            for (detail::Collider& collider : detail::jolt::colliders_in(*body.GetShape()))
                visuals->push_back({std::move(collider.shape), collider.pose});
            known.item = *scene_.add({"body_" + std::to_string(body.GetID().GetIndex()), visuals});
            known.shape = drawn_shape(body);
        }
        const auto put = std::exchange(known.placed, true) ? &Scene::move : &Scene::teleport;
        for (const ItemId id : {known.item, known.assembly}) (scene_.*put)(id, detail::jolt::pose_of(body));
    }

    void show(Tracked& rover, const JPH::PhysicsSystem& system) {
        const auto put = std::exchange(rover.placed, true) ? &Scene::move : &Scene::teleport;
        const auto pose_of = [&](std::size_t body) {
            return detail::jolt::pose_of(*detail::jolt::find_body(system, rover.bodies[body]));
        };
        for (detail::TrackShoes& belt : rover.belts) belt.show(scene_, put, pose_of);
    }

    Scene scene_;
    std::vector<Tracked> tracked_;
    std::map<JPH::BodyID, Known> known_;
    JPH::BodyIDVector ids_;
};

}  // namespace sulco
