#pragma once
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sulco/core/id.hpp"
#include "sulco/core/result.hpp"
#include "sulco/scene/visual.hpp"

namespace sulco {

/// Names an item in a `Scene`. None is ever valid twice, so it serves as a key.
using ItemId = Id<struct ItemTag>;

/// Something to draw, or an assembly of such things, or both.
struct ItemDef {
    std::string name{};  ///< For the renderer to know it by. It need not be unique.
    std::shared_ptr<const std::vector<Visual>> visuals{};  ///< Shared, so that a fleet holds its meshes once.
    Pose pose{};                                           ///< In the world, whatever the parent.
    ItemId parent{};                                       ///< Null at the top.
};

namespace detail {
struct SceneTree;
}

/// A renderer's weak reference to an item. It expires when the item or its world goes.
class ItemHandle {
public:
    ItemHandle() = default;

    /// Whether its item has gone.
    [[nodiscard]] bool expired() const { return !pose(); }

    /// The pose in the world, a `share` (0 to 1) of the way through the latest step. Empty once expired.
    [[nodiscard]] std::optional<Pose> pose(double share = 1) const;

private:
    friend class Scene;

    std::weak_ptr<const detail::SceneTree> tree_;
    ItemId id_;
};

/// What a walk finds. `name` and `visuals` last until items are added or removed; keep `id` and `handle`.
struct Item {
    ItemId id{};                        ///< Its key in the scene.
    ItemId parent{};                    ///< Null at the top.
    std::string_view name{};            ///< Of a rover, a body or an obstacle.
    std::span<const Visual> visuals{};  ///< How it looks, in its own frame. An assembly has none.
    ItemHandle handle{};                ///< Gives its pose in each frame.
};

/// What there is to draw in a world. The world, of whatever engine, owns one and keeps it up to date; a
/// renderer sees it as `const`. Do not read it during a step.
class Scene {
public:
    /// An empty scene.
    Scene();
    /// Takes over the other's items. Their handles stay good.
    Scene(Scene&&) noexcept = default;
    /// Takes the other's items. Handles to its own expire.
    Scene& operator=(Scene&&) noexcept = default;

    /// Visits every item, each before its children, siblings in the order in which they were added.
    void walk(std::invocable<const Item&> auto&& visit) const {
        for (const Item& item : items()) visit(item);
    }

    /// Changes when an item comes or goes, which is the time to walk again.
    [[nodiscard]] std::uint64_t version() const;

    /// Adds an item, under its parent if it has one.
    Result<ItemId> add(ItemDef def);
    /// Removes an item with all that is under it.
    Result<> remove(ItemId id);

    /// Call once a step, before `move`. An item that is not moved afterwards stands still.
    void begin_step();
    /// Where the step took an item. Threads may move different items at once. A stale id is ignored.
    void move(ItemId id, const Pose& pose);
    /// Puts an item somewhere without its being drawn on the way there. A stale id is ignored.
    void teleport(ItemId id, const Pose& pose);
    /// While an item is rigid, all under it keep their places on it, and need no `move` of their own. Once it
    /// is not, they are where they were last put. Threads may set different items at once.
    void set_rigid(ItemId id, bool rigid);

private:
    [[nodiscard]] std::vector<Item> items() const;

    std::shared_ptr<detail::SceneTree> tree_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/scene/impl/scene.hpp"
#endif
