#pragma once
#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/collision/detail/box_tree.hpp"
#include "sulco/collision/detail/convex.hpp"
#include "sulco/collision/obstacle.hpp"
#include "sulco/scene/scene.hpp"

namespace sulco::detail {

[[nodiscard]] inline bool meet(const CollisionDef& a, const CollisionDef& b) {
    return (a.layers & b.meets) != 0 && (b.layers & a.meets) != 0;
}

struct Obstacle {
    Convex convex;
    Pose pose;
    CollisionDef def;
    ItemId item;

    [[nodiscard]] PlacedConvex placed() const { return {convex, pose}; }
};

/// A world's obstacles, in a tree that is built again only after one has come or gone.
class Obstacles {
public:
    Result<ObstacleId> add(ObstacleDef def, Scene& scene) {
        if (!is_sound(def.pose))
            return Error{"an obstacle needs a finite pose with a rotation of unit length"};
        const auto valid = Require()
                               .also(validate_solid(def.shape))
                               .also(validate(def.collision))
                               .within("the obstacle's distance", glm::length(def.pose.position), 0, 1e9)
                               .result();
        if (!valid) return valid.error();
        const Pose pose{def.pose.position, glm::normalize(def.pose.rotation)};
        Convex convex(def.shape);
        const auto visuals = std::make_shared<std::vector<Visual>>();
        visuals->push_back({std::move(def.shape), {}, def.colour});
        const auto item = scene.add({std::move(def.name), visuals, pose});
        if (!item) return item.error();
        built_ = false;
        tree_.reserve(++count_);
        return slots_.add({std::move(convex), pose, def.collision, *item});
    }

    /// The id is current.
    Result<> remove(ObstacleId id, Scene& scene) {
        const ItemId item = slots_.find(id)->item;
        slots_.remove(id);
        built_ = false;
        --count_;
        return scene.remove(item);
    }

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] const Slots<ObstacleTag, Obstacle>& slots() const { return slots_; }
    [[nodiscard]] const Obstacle& at(std::uint32_t slot) const { return *slots_.at(slot); }

    /// Calls `visit(slot)` for each within the bounds that such a rover meets, in no fixed order.
    void query(const Bounds& bounds, const CollisionDef& rover,
               const std::invocable<std::uint32_t> auto& visit) {
        if (!std::exchange(built_, true)) build();
        tree_.query(bounds, rover.meets, [&](std::uint32_t slot) {
            if (meet(rover, at(slot).def)) visit(slot);
        });
    }

private:
    void build() {
        tree_.clear();
        for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
            if (const Obstacle* found = slots_.at(slot))
                tree_.add({found->placed().bounds(), found->def.layers, slot});
        }
        tree_.build();
    }

    Slots<ObstacleTag, Obstacle> slots_;
    std::size_t count_ = 0;
    BoxTree tree_;
    bool built_ = true;
};

}  // namespace sulco::detail
