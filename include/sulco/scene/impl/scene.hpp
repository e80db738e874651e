#pragma once
#include <utility>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/scene/scene.hpp"

namespace sulco {
namespace detail {

struct SceneNode {
    ItemDef def;                 ///< Its pose is the latest.
    Pose before;                 ///< The pose one step earlier, if it has moved in the latest step.
    std::uint64_t moved_in = 0;  ///< The step in which it last moved.
    std::vector<ItemId> children{};
    std::optional<Pose> rigid_from{};  ///< The inverse of its pose when it became rigid.
};

struct SceneTree {
    Slots<ItemTag, SceneNode> nodes;
    std::vector<ItemId> roots;
    std::uint64_t step = 1;
    std::uint64_t version = 0;

    [[nodiscard]] Pose own_pose(const SceneNode& node, double share) const {
        if (node.moved_in != step || !is_finite(share) || share >= 1) return node.def.pose;
        return share <= 0 ? node.before : blend(node.before, node.def.pose, share);
    }

    /// @param id Null, or in the tree.
    std::vector<ItemId>& children_of(ItemId id) { return id ? nodes.find(id)->children : roots; }
};

}  // namespace detail

SULCO_FUNCTION std::optional<Pose> ItemHandle::pose(double share) const {
    const auto tree = tree_.lock();
    const detail::SceneNode* node = tree ? tree->nodes.find(id_) : nullptr;
    if (!node) return std::nullopt;
    for (const detail::SceneNode* above = node; (above = tree->nodes.find(above->def.parent));) {
        if (above->rigid_from) return tree->own_pose(*above, share) * *above->rigid_from * node->def.pose;
    }
    return tree->own_pose(*node, share);
}

SULCO_FUNCTION Scene::Scene() : tree_(std::make_shared<detail::SceneTree>()) {}

SULCO_FUNCTION std::vector<Item> Scene::items() const {
    std::vector<Item> found;
    std::vector<ItemId> stack(tree_->roots.rbegin(), tree_->roots.rend());
    while (!stack.empty()) {
        const ItemId id = stack.back();
        stack.pop_back();
        const detail::SceneNode& node = *tree_->nodes.find(id);
        stack.insert(stack.end(), node.children.rbegin(), node.children.rend());
        Item& item = found.emplace_back(Item{id, node.def.parent, node.def.name});
        if (node.def.visuals) item.visuals = *node.def.visuals;
        item.handle.tree_ = tree_;
        item.handle.id_ = id;
    }
    return found;
}

SULCO_FUNCTION std::uint64_t Scene::version() const { return tree_->version; }

SULCO_FUNCTION Result<ItemId> Scene::add(ItemDef def) {
    const ItemId parent = def.parent;
    if (parent && !tree_->nodes.find(parent)) {
        return Error{"the parent of item \"" + def.name + "\" is not in the scene"};
    }
    const ItemId id = tree_->nodes.add({.def = std::move(def), .before = {}});
    tree_->children_of(parent).push_back(id);
    ++tree_->version;
    return id;
}

SULCO_FUNCTION Result<> Scene::remove(ItemId id) {
    const detail::SceneNode* node = tree_->nodes.find(id);
    if (!node) return Error{"the item is not in the scene"};
    std::erase(tree_->children_of(node->def.parent), id);
    for (std::vector<ItemId> stack{id}; !stack.empty();) {
        const ItemId next = stack.back();
        stack.pop_back();
        stack.insert(stack.end(), tree_->children_of(next).begin(), tree_->children_of(next).end());
        tree_->nodes.remove(next);
    }
    ++tree_->version;
    return {};
}

SULCO_FUNCTION void Scene::begin_step() { ++tree_->step; }

SULCO_FUNCTION void Scene::move(ItemId id, const Pose& pose) {
    detail::SceneNode* node = tree_->nodes.find(id);
    if (!node) return;
    if (std::exchange(node->moved_in, tree_->step) != tree_->step) node->before = node->def.pose;
    node->def.pose = pose;
}

SULCO_FUNCTION void Scene::teleport(ItemId id, const Pose& pose) {
    if (detail::SceneNode* node = tree_->nodes.find(id)) node->before = node->def.pose = pose;
}

SULCO_FUNCTION void Scene::set_rigid(ItemId id, bool rigid) {
    if (detail::SceneNode* node = tree_->nodes.find(id))
        node->rigid_from = rigid ? std::optional(inverse(node->def.pose)) : std::nullopt;
}

}  // namespace sulco
