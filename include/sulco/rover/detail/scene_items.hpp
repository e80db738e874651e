#pragma once
#include <vector>

#include "sulco/rover/detail/track_shoes.hpp"
#include "sulco/rover/model.hpp"
#include "sulco/scene/scene.hpp"

namespace sulco::detail {

/// A rover in a scene: an item for the whole, and under it one for each body and each belt.
struct RoverItems {
    ItemId assembly{};
    std::vector<ItemId> bodies{};
    std::vector<TrackShoes> belts{};
};

/// They have the names and visuals of the description, and are at the origin until they are moved.
template <Scalar Real>
[[nodiscard]] RoverItems add_items(Scene& scene, const RoverModel<Real>& model) {
    RoverItems items{*scene.add({.name = model.def().name})};
    for (const BodyDef& body : model.def().multibody.bodies) {
        const ItemDef item{
            .name = body.name, .visuals = model.visuals(items.bodies.size()), .parent = items.assembly};
        items.bodies.push_back(*scene.add(item));
    }
    for (std::size_t wheel = 0; wheel < model.def().wheels.size(); ++wheel) {
        if (model.def().wheels[wheel].track)
            items.belts.emplace_back(scene, items.assembly, model.def(), model.layout(), wheel);
    }
    return items;
}

}  // namespace sulco::detail
