#pragma once
#include <utility>

#include "sulco/core/detail/checkpoint_ring.hpp"
#include "sulco/terrain/detail/snapshot/terrain_reader.hpp"

namespace sulco::detail {

/// A terrain's recent states. The grid's journal has the tiles, and a snapshot's code stores all else.
template <Scalar Real>
class TerrainCheckpoints {
public:
    Result<> resize(TerrainState<Real>& state, std::size_t count) {
        Result<> done = ring_.resize(count);
        if (done) state.ground.grid.journal().stop();
        return done;
    }

    void clear() { ring_.clear(); }

    void added(ShapeId id) {
        if (Checkpoint* latest = ring_.latest()) latest->shapes.added(id);
    }
    void removed(ShapeId id, ContactShape<Real> shape) {
        if (Checkpoint* latest = ring_.latest()) latest->shapes.removed(id, std::move(shape));
    }

    CheckpointId save(TerrainState<Real>& state) {
        const std::uint32_t generation = next_generation();
        const CheckpointId id{generation, generation};
        ring_.push(id, [&](Checkpoint& checkpoint) {
            checkpoint.mark = mark(state.ground);
            checkpoint.shapes.clear();
            ByteWriter out(checkpoint.bytes);
            TerrainWriter<Real>::write_all_but_tiles(out, state);
        });
        state.ground.grid.journal().drop_before(ring_.oldest()->mark);
        return id;
    }

    Result<> roll_back(TerrainState<Real>& state, CheckpointId id) {
        const Checkpoint* found = ring_.find(id);
        if (!found) return lost_checkpoint();
        if (!state.ground.grid.journal().holds(found->mark))
            return Error{
                "the checkpoint has left the ring: too much ground changed after it for the memory_budget"};
        ring_.unwind(id, [&](Checkpoint& checkpoint) {
            checkpoint.shapes.undo([&](ShapeId added) { state.shapes.remove(added); },
                                   [&](ShapeId removed, ContactShape<Real> shape) {
                                       state.shapes.put_back(removed, std::move(shape));
                                   });
        });
        state.ground.grid.undo(found->mark);
        mark(state.ground);
        return TerrainReader<Real>::load_all_but_tiles(state, found->bytes);
    }

private:
    using Mark = typename TileJournal<Real>::Mark;

    struct Checkpoint {
        Bytes bytes{};
        Mark mark = 0;
        SlotChanges<ShapeTag, ContactShape<Real>> shapes{};  ///< Until the next.
    };

    /// One step may forget all the tiles that there is room for, and make as many.
    static Mark mark(Ground<Real>& ground) { return ground.grid.mark(2 * ground.max_tiles); }

    CheckpointRing<Checkpoint> ring_;
};

}  // namespace sulco::detail
