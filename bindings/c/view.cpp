// The ground's meshes, as a queue of changes.
#include <bit>
#include <functional>
#include <optional>
#include <vector>

#include "sulco/scene/ground_view.hpp"
#include "sulco/scene/tile_mesh.hpp"
#include "terrain.hpp"
#include "values.hpp"

namespace sulco::c {
namespace {

static_assert(sizeof(sulco_vertex) == sizeof(GroundVertex));

class ViewObject final : public Object {
public:
    static constexpr const char* wanted = "a view";

    ViewObject(const std::shared_ptr<GroundObject>& ground, const sulco_view_def& given)
        : Object(ground), ground_(*ground), origin_(from_c(given.origin)) {
        take(detail::Require().finite("the origin's distance", glm::length(origin_)).result());
        const Winding winding = given.clockwise ? Winding::clockwise : Winding::counter_clockwise;
        if (given.ruts_only) {
            use<TileMesh>(winding);
            return;
        }
        use<ChunkMesh>(winding);
        GroundViewDef def;
        set_if_given(def.reach, given.reach);
        set_if_given(def.detail, given.detail);
        whole_ = take(GroundView<float>::make(def));
    }

    [[nodiscard]] const char* kind() const override { return wanted; }
    [[nodiscard]] std::size_t vertex_count() const { return vertices_.size(); }
    [[nodiscard]] std::span<const std::uint16_t> indices() const { return indices_; }

    void update(Vec2 focus) {
        whole_ ? find_chunks(focus) : find_tiles();
        std::sort(waiting_.begin(), waiting_.end());
        waiting_.erase(std::unique(waiting_.begin(), waiting_.end()), waiting_.end());
    }

    sulco_mesh_change next(sulco_vertex* out) {
        if (waiting_.empty()) return {sizeof(sulco_mesh_change), SULCO_CHANGE_NONE, 0, 0, 0};
        const ChunkKey key = waiting_.back();
        waiting_.pop_back();
        const bool shown = write(key);
        if (shown)
            std::transform(vertices_.begin(), vertices_.end(), out,
                           [](const GroundVertex& vertex) { return std::bit_cast<sulco_vertex>(vertex); });
        return {sizeof(sulco_mesh_change), shown ? SULCO_CHANGE_DRAW : SULCO_CHANGE_DROP, key.level, key.x,
                key.y};
    }

private:
    template <class Square>
    void use(Winding winding) {
        const auto indices = Square::indices(winding);
        indices_.assign(indices.begin(), indices.end());
        vertices_.resize(Square::vertex_count);
    }

    void find_tiles() {
        version_ = changed_tile_meshes(ground_.terrain(), version_, tiles_);
        for (const TileKey tile : tiles_) waiting_.push_back({0, tile.x, tile.y});
    }

    void find_chunks(Vec2 focus) {
        const GroundChanges& changes = whole_->update(ground_.terrain(), focus);
        for (const ChunkKey key : changes.redrawn) {
            if (whole_->find(key)->seams.front() != 0) waiting_.push_back(key);  // Else it is not yet shown.
        }
        for (const auto* keys : {&changes.stitched, &changes.dropped})
            waiting_.insert(waiting_.end(), keys->begin(), keys->end());
    }

    bool write(ChunkKey key) {
        if (whole_) return whole_->write_mesh(key, ChunkMesh::Vertices(vertices_), origin_);
        write_tile_mesh(ground_.terrain(), {key.x, key.y}, TileMesh::Vertices(vertices_), origin_);
        return true;
    }

    GroundObject& ground_;
    Vec3 origin_;
    std::optional<GroundView<float>> whole_;  ///< Without it, the changed tiles are drawn.
    std::uint64_t version_ = 0;
    std::vector<TileKey> tiles_;
    std::vector<ChunkKey> waiting_;
    std::vector<GroundVertex> vertices_;
    std::vector<std::uint16_t> indices_;
};

}  // namespace
}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_view_create(sulco_terrain terrain, const sulco_view_def* def, sulco_view* view) {
    return guarded([&] {
        const Held<GroundObject> held(terrain, "terrain");
        sulco_handle& out = needed(view, "view");
        out = held.add<ViewObject>(or_defaults(def, "def"));
    });
}

sulco_status sulco_view_vertex_count(sulco_view view, size_t* count) {
    return guarded([&] { needed(count, "count") = Held<ViewObject>(view, "view")->vertex_count(); });
}

sulco_status sulco_view_indices(sulco_view view, uint16_t indices[], size_t capacity, size_t* count) {
    return guarded([&] {
        const Held<ViewObject> held(view, "view");
        Listing(indices, capacity, count).set(held->indices(), std::identity());
    });
}

sulco_status sulco_view_update(sulco_view view, double x, double y) {
    return guarded([&] { Held<ViewObject>(view, "view")->update({x, y}); });
}

sulco_status sulco_view_next(sulco_view view, sulco_vertex vertices[], size_t capacity,
                             sulco_mesh_change* change) {
    return guarded([&] {
        const Held<ViewObject> held(view, "view");
        sulco_mesh_change& out = needed(change, "change");
        require_room(capacity, held->vertex_count());
        out = held->next(&needed(vertices, "vertices"));
    });
}
