#pragma once
#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sulco/collision/detail/box_tree.hpp"
#include "sulco/collision/detail/convex.hpp"
#include "sulco/collision/detail/validate_solid.hpp"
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
    ItemDef look;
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
        const ItemDef look{std::move(def.name), visuals, pose};
        built_ = false;
        tree_.reserve(++count_);
        return slots_.add({std::move(convex), pose, def.collision, look, *scene.add(look)});
    }

    /// Removes one and returns it. The id is current.
    Obstacle extract(ObstacleId id, Scene& scene) {
        static_cast<void>(scene.remove(slots_.find(id)->item));
        built_ = false;
        --count_;
        return slots_.extract(id);
    }

    /// Undoes that.
    void put_back(ObstacleId id, Obstacle obstacle, Scene& scene) {
        obstacle.item = *scene.add(obstacle.look);
        slots_.put_back(id, std::move(obstacle));
        built_ = false;
        ++count_;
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
