#pragma once
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "sulco/core/workers.hpp"
#include "sulco/terrain/detail/commit/imprinting.hpp"
#include "sulco/terrain/detail/commit/look_ahead.hpp"
#include "sulco/terrain/detail/commit/slumping.hpp"

namespace sulco::detail {

/// The volume by which a tile stands above its base [m³].
template <Scalar Real>
[[nodiscard]] double net_volume(const Tile<Real>& tile, double cell) {
    return std::accumulate(tile.cells->rut.lift.begin(), tile.cells->rut.lift.end(), 0.0) * square(cell);
}

/// All of a terrain that changes, and the commit that changes it.
template <Scalar Real>
class TerrainState {
public:
    explicit TerrainState(Ground<Real> made) : ground(std::move(made)) {}

    Ground<Real> ground;
    Slots<ShapeTag, ContactShape<Real>> shapes;
    Slumping<Real> slumping;

    Flags commit(double dt, const ParallelFor& parallel_for) {
        hand_out_imprints();
        write_imprints(parallel_for);
        deposits_.reserve(shapes.size());
        for (ContactShape<Real>* shape : active_) gather_spoil(*shape, dt);
        deposit_spoil();
        slumping.advance(ground, dt, parallel_for);
        ground.grid.publish_changes();
        ground.grid.age(dt);
        return keep_to_budget();
    }

    /// After an edit. Imprints from before it would write the old ground back, so their shapes are held
    /// instead.
    void drop_imprints() {
        shapes.for_each([](ContactShape<Real>& shape) {
            if (shape.status == Status::moved) shape.status = Status::held;
        });
    }

private:
    void hand_out_imprints() {
        active_.clear();
        active_.reserve(shapes.size());
        shapes.for_each([&](ContactShape<Real>& shape) {
            if (shape.status != Status::idle) active_.push_back(&shape);
        });
        for (std::size_t i = 0; i < active_.size(); ++i) {
            if (outgrows_cache(ground)) prefetch_moves<Real>(ground.grid, std::span(active_).subspan(i));
            hand_to_tiles(*active_[i]);
        }
    }

    void write_imprints(const ParallelFor& parallel_for) {
        const std::span awake(ground.grid.awake());
        for_each_range(parallel_for, awake.size(), 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                if (outgrows_cache(ground)) prefetch_imprints<Real>(awake.subspan(i, end - i));
                apply_imprints(ground, *awake[i]);
            }
        });
    }

    void hand_to_tiles(ContactShape<Real>& shape) {
        if (shape.status == Status::held) {
            for (const auto& [key, cells] : shape.footprint) {
                Activity<Real>& activity = *ground.wake(key).activity;
                activity.held_still = activity.held_still | cells;
            }
            return;
        }
        shape.footprint.clear();
        if (shape.status == Status::lifted) return;
        auto imprint = shape.pending.imprints.begin();  // In the order of `near_tiles`, which has more.
        for (const TileKey key : shape.pending.near_tiles) {
            Activity<Real>& activity = *ground.wake(key).activity;
            if (imprint == shape.pending.imprints.end() || imprint->key != key) continue;
            imprint->blocks = shape.pending.blocks.data() + imprint->first_block;
            imprint->next_on_tile = std::exchange(activity.first_imprint, &*imprint);
            if (imprint->held.any()) shape.footprint.emplace_back(key, imprint->held);
            ++imprint;
        }
        SULCO_ASSERT(imprint == shape.pending.imprints.end(), "every imprint is on a tile that was near");
    }

    void gather_spoil(ContactShape<Real>& shape, double dt) {
        const Status status = std::exchange(shape.status, Status::lifted);
        const bool touches = status == Status::moved && shape.pending.history.patch.area > 0;
        Spoil& spoil = shape.spoil;
        if (touches) {
            shape.history = shape.pending.history;
            for (const Imprint<Real>& imprint : shape.pending.imprints) {
                const double dug = imprint.dug * square(ground.cell);
                const double pressed = imprint.lowered * square(ground.cell) - dug;
                const double displaced = ground.law->displaced_share() * pressed;
                spoil.dug += dug;
                spoil.pressed += displaced;
                ground.balance.compacted += pressed - displaced;
            }
            spoil.path += shape.pending.path;
            spoil.seconds += dt;
        }
        if (!touches || Bulldozer<Real>::is_due(spoil, ground.cell)) {
            if (spoil.volume() != 0)
                deposits_.push_back({spoil, shape.history.patch, shape.history.depth, shape.history.to_tail});
            spoil = {};
        }
        if (touches || status == Status::held) return;
        if (!shape.is_rolled) shape.history = shape.history.airborne(dt);
        if (shape.is_rolled || (shape.history.tyre.ring_rise == 0 && shape.footprint.empty()))
            shape.status = Status::idle;
    }

    /// In the order of their places, so that not even rounding depends on the order of the shapes.
    void deposit_spoil() {
        std::sort(deposits_.begin(), deposits_.end(), [](const Deposit& a, const Deposit& b) {
            return std::pair(a.patch.centre.y, a.patch.centre.x) <
                   std::pair(b.patch.centre.y, b.patch.centre.x);
        });
        Bulldozer<Real> bulldozer(ground);
        for (const Deposit& deposit : deposits_) bulldozer.lay_down(deposit);
        deposits_.clear();
    }

    Flags keep_to_budget() {
        if (!ground.is_full()) return {};
        const auto write_off = [&](const Tile<Real>& tile) {
            ground.balance.edited -= net_volume(tile, ground.cell);
        };
        while (ground.when_full == WhenFull::forget_oldest && ground.is_full()) {
            if (!ground.grid.forget_oldest(write_off)) break;
        }
        return Flag::memory_full;
    }

    std::vector<ContactShape<Real>*> active_;  ///< During a commit.
    std::vector<Deposit> deposits_;
};

}  // namespace sulco::detail
