#pragma once
#include <algorithm>
#include <bitset>
#include <cmath>
#include <optional>

#include "sulco/terrain/detail/contact/belt_contact.hpp"
#include "sulco/terrain/detail/contact/cell_kernel.hpp"
#include "sulco/terrain/detail/contact/kernel_choice.hpp"
#include "sulco/terrain/detail/contact/patch_history.hpp"
#include "sulco/terrain/detail/contact/rise_above.hpp"
#include "sulco/terrain/detail/grid/queries.hpp"
#include "sulco/terrain/detail/underside/underside_writer.hpp"

namespace sulco::detail::SULCO_TARGET {

/// Takes one shape through the tiles of its active domain. It changes nothing but the `PendingMove`, if it is
/// given one.
template <LaneType V>
class ContactPass {
public:
    using Real = typename V::Real;

    ContactPass(const Ground<Real>& ground, const ContactShape<Real>& shape, const Sweep& sweep,
                const ContactOutputs<Real>& outputs)
        : ground_(ground),
          shape_(shape),
          sweep_(sweep),
          pending_(outputs.pending),
          caches_(outputs.caches_of(shape)),
          traction_(ground.law_for(shape.geometry.tread)),
          kernel_(sweep, outputs.derivative) {
        if (sweep.belted) belt_.emplace(ground, shape, sweep);
    }

    Contact run() {
        if (sweep_.road) return on_road(*sweep_.road);
        const TileRange tiles = ground_.tiles_in(submerged_region());
        if (outgrows_cache(ground_)) prefetch_tiles(ground_.grid, tiles);
        tiles.for_each([this](TileKey key) { visit_tile(key); });
        return total();
    }

private:
    Contact on_road(const Road& road) {
        const RoadPatch<V> patch(*std::get_if<Wheel>(&shape_.geometry.form), sweep_);
        if (patch.depth() > 0) {
            use_law_of(road.soil);
            kernel_.run(patch, *law_, sweep_.seconds);
            area_ = sum(kernel_.sums.patch.area);
            slope_ = Vec2(road.normal) * (-area_ / road.normal.z);
        }
        return total();
    }

    /// The part of the active domain in which a wheel can be below the highest ground there. It spares
    /// looking up the tiles that only the rest of the wheel passes over.
    [[nodiscard]] Region submerged_region() const {
        const std::optional<double> top = known_top(ground_, sweep_.domain, caches_.upper_bounds.cache);
        if (!top) return sweep_.domain;
        Region region{sweep_.domain.highest, sweep_.domain.lowest};
        for (const SubStep& sub_step : sweep_.sub_steps()) {
            const SubmergedBounds part =
                submerged_bounds(shape_.geometry, sweep_, sub_step, *top - sub_step.origin.z, ground_.cell);
            region = {glm::min(region.lowest, Vec2(sub_step.origin) + part.lowest),
                      glm::max(region.highest, Vec2(sub_step.origin) + part.highest)};
        }
        return {glm::max(region.lowest, sweep_.domain.lowest),
                glm::min(region.highest, sweep_.domain.highest)};
    }

    void visit_tile(TileKey key) {
        TileAccess<Real> tile(ground_, key, caches_.upper_bounds);
        ImprintDraft<Real>* imprint = nullptr;
        bool is_near = false;
        for (const SubStep& sub_step : sweep_.sub_steps()) {
            if (imprint) imprint->swept = imprint->swept | std::exchange(imprint->held, {});
            const std::optional<TileOverlap> overlap = tile.overlap(shape_.geometry, sweep_, sub_step);
            if (!overlap) continue;
            if (!std::exchange(is_near, true) && outgrows_cache(ground_))
                tile.prefetch_window(overlap->window);
            visit_sub_step(tile, *overlap, sub_step, imprint);
        }
        if (imprint && pending_) keep_imprint(key);
        if (pending_ && is_near) pending_->near_tiles.push_back(key);
        if (law_) {
            const double area = sum(kernel_.sums.patch.area);
            slope_ += tile.upper_bound().slope * (area - std::exchange(area_, area));
        }
    }

    void visit_sub_step(TileAccess<Real>& tile, const TileOverlap& overlap, const SubStep& sub_step,
                        ImprintDraft<Real>*& imprint) {
        const BaseTile<Real>& base = tile.base();
        TileLanes<V> now{{sweep_.sub_steps().size() > 1, sub_step.time, sub_step.duration,
                          sub_step.permanence, sub_step.duration / sweep_.seconds},
                         underside_,
                         base.relief->sampled,
                         tile.rut(),
                         tile.shear(),
                         nullptr,
                         overlap.first_centre.x,
                         overlap.first_centre.y,
                         base.datum - sub_step.origin.z,
                         ground_.cell,
                         overlap.reach > ground_.cell};
        const BlockList blocks =
            belt_ ? belt_->write(overlap, now, underside_, sub_step)
                  : UndersideWriter<V>(overlap, now, underside_).write(shape_.geometry, sub_step.axes);
        if (blocks.count == 0) return;
        if (!imprint && outgrows_cache(ground_))
            tile.prefetch_blocks({blocks.first_cells.data(), blocks.count});
        if (pending_ || now.sub_stepped) {
            if (!imprint) imprint = &start_imprint();
            now.imprint = imprint;
        }

        if (const auto soil = tile.only_soil(caches_.soils)) return visit_blocks(now, blocks, *soil, nullptr);
        const Field<SoilIndex>& soils = tile.soils();
        std::bitset<256> done;
        for (const SoilIndex soil : soils) {
            if (done[soil]) continue;
            done[soil] = true;
            Field<Real> share;
            for (int i = 0; i < tile_cells; ++i) share[i] = soils[i] == soil ? 1 : 0;
            visit_blocks(now, blocks, soil, &share);
        }
    }

    void visit_blocks(const TileLanes<V>& now, const BlockList& blocks, SoilIndex soil,
                      const Field<Real>* share) {
        use_law_of(soil);
        const std::span listed(blocks.first_cells.data(), blocks.count);
        if (belt_) belt_->carry_shear(now, *law_, listed, share);
        kernel_.run(now, *law_, listed, share);
    }

    void use_law_of(SoilIndex soil) {
        if (law_ && soil == soil_) return;
        const ShapeLaws laws = shape_.laws(traction_, material(soil), sweep_.history);
        law_ = laws.soil.template in_lanes<V>();
        if (laws.tyre) kernel_.tyre.emplace(*laws.tyre, sweep_.history.tyre, shape_.geometry.bounds.half.x);
        soil_ = soil;
    }

    [[nodiscard]] Material material(SoilIndex soil) const {
        return ground_.wet_material(soil, wetness_at(ground_, sweep_.start));
    }

    ImprintDraft<Real>& start_imprint() {
        draft_.swept = draft_.held = draft_.written = {};
        return draft_;
    }

    void keep_imprint(TileKey key) {
        static_assert(V::count == ImprintBlock<Real>::cells);
        Imprint<Real> imprint{key, draft_.swept | draft_.held, draft_.held, 0, pending_->blocks.size()};
        imprint.swept.template for_each_run<V::count>([&](int block, unsigned /*cells*/) {
            imprint.block_mask |= std::uint64_t{1} << block / V::count;
            ImprintBlock<Real>& kept = pending_->blocks.emplace_back();
            const auto keep = [block](const Field<Real>& field, auto& lanes) {
                load<V>(field, block).store(lanes.data(), V::columns);
            };
            keep(draft_.rut.lift, kept.lift);
            keep(draft_.rut.compaction, kept.compaction);
            keep(draft_.rut.loose, kept.loose);
            keep(draft_.shear.x, kept.shear_x);
            keep(draft_.shear.y, kept.shear_y);
            keep(draft_.shear.z, kept.shear_z);
        });
        pending_->imprints.push_back(imprint);
    }

    Contact total() {
        Contact contact{.normal = {0, 0, 1}};
        if (!law_) return contact;
        if (sweep_.too_long) contact.flags |= Flag::step_too_long;
        contact.force = sum(kernel_.sums.wrench.force);
        contact.torque = sum(kernel_.sums.wrench.torque);
        if (kernel_.sums.derivative) contact.derivative = kernel_.sums.derivative->total();
        if (area_ <= 0) return contact;
        contact.area = area_;
        const Vec3 arm = sum(kernel_.sums.patch.first) / area_;
        contact.patch = {
            area_, Vec2(sweep_.sub_steps().back().origin + arm),
            sum(kernel_.sums.patch.second) / area_ - Vec3(arm.x * arm.x, arm.x * arm.y, arm.y * arm.y)};
        contact.normal = glm::normalize(Vec3(-slope_ / area_, 1));
        contact.sinkage = largest(kernel_.sums.patch.sinkage) * contact.normal.z;
        if (kernel_.tyre)
            contact.deflection =
                largest(kernel_.sums.tyre.flattening) * contact.normal.z + sweep_.history.tyre.ring_rise;
        if (!ground_.base.is_mapped(Vec2(sweep_.sub_steps().back().origin))) contact.flags |= Flag::off_map;
        if (is_buried(contact)) contact.flags |= Flag::buried;
        add_patch_forces(contact);
        if (pending_) record_history(contact);
        return contact;
    }

    void add_patch_forces(Contact& contact) const {
        const LoadSum<V>& loads = kernel_.sums.loads;
        const Vec3& velocity = sweep_.twist.linear;
        const bool with_derivative = kernel_.sums.derivative.has_value();
        if (sweep_.seconds < contact_relaxation) {
            add_bounce_damping(contact, velocity,
                               {sum(loads.elastic_force), sum(loads.elastic_stiffness), sum(loads.load)},
                               sweep_.seconds, with_derivative);
        }
        add_drag(contact, traction_.drag(sweep_.history.law), sweep_.mobilised, with_derivative);
        if (const Vec2& tail = sweep_.history.to_tail; glm::length(tail) > 1e-12) {
            const Vec3 across = glm::normalize(glm::cross(contact.normal, Vec3(tail, 0)));
            add_sway_damping(contact, velocity, across, with_derivative);
            double lever = traction_.rolling_drag(sweep_.history.law);
            if (const Wheel* wheel = shape_.geometry.pneumatic()) {
                const TyreState& tyre = sweep_.history.tyre;
                lever += Carcass(*wheel).rolling_loss(tyre.deflection());
                level_flat(contact, sum(kernel_.sums.tyre.push) * tyre.flat_share, across, wheel->radius);
            }
            add_rolling_drag(contact, sweep_.twist.angular, across, lever, with_derivative);
        }
        add_inertial_drag(contact, velocity, sum(loads.inertial_force), with_derivative);
    }

    void record_history(Contact& contact) const {
        const LoadSum<V>& loads = kernel_.sums.loads;
        const TyreSum<V>& tyre = kernel_.sums.tyre;
        const double load = sum(loads.load), per_load = load > 0 ? 1 / load : 0;
        pending_->history = history_after(
            traction_, material(soil_), shape_.geometry, sweep_, contact,
            {load, sum(loads.load_by_pressure) * per_load, sum(loads.load_by_reach) * per_load,
             largest(loads.depth), sum(tyre.flat_load) * per_load, largest(tyre.flattening), sum(tyre.push)});
        if (contact.thrown.rate > 0) contact.thrown.soil = soil_;
        pending_->path = Vec2(sweep_.twist.linear) * sweep_.seconds;
    }

    /// Whether a wheel that stands upright has sunk past its axle, or one in a belt past its top. Driving
    /// through a crater is not sinking.
    [[nodiscard]] bool is_buried(const Contact& contact) const {
        const auto* wheel = std::get_if<Wheel>(&shape_.geometry.form);
        const double above_axle = wheel && wheel->belt ? wheel->radius : 0;
        if (!wheel || contact.sinkage < wheel->radius + above_axle) return false;
        const SubStep& end = sweep_.sub_steps().back();
        const Vec2 beside = Vec2(end.axes[1]) * (wheel->width / 2 + wall_reach * ground_.cell);
        return std::abs(end.axes[1].z) < 0.7 &&  // On one side, its axle may have cleared the soil away.
               std::max(height_at(ground_, Vec2(end.origin) + beside),
                        height_at(ground_, Vec2(end.origin) - beside)) > end.origin.z + above_axle;
    }

    const Ground<Real>& ground_;
    const ContactShape<Real>& shape_;
    const Sweep& sweep_;
    PendingMove<Real>* pending_;
    BaseCacheAccess caches_;
    const TractionLaw& traction_;

    CellKernel<V> kernel_;
    std::optional<BeltContact<V>> belt_;
    std::optional<CellLaw<V>> law_;  ///< Of the soil met last.
    SoilIndex soil_ = 0;
    double area_ = 0;
    Vec2 slope_{0.0};  ///< Of the base, times the area.
    Underside<Real> underside_;
    ImprintDraft<Real> draft_;
};

template <LaneType V, Scalar Real = typename V::Real>
Contact find_contact(const Ground<Real>& ground, const ContactShape<Real>& shape, const Sweep& sweep,
                     const ContactOutputs<Real>& outputs) {
    return ContactPass<V>(ground, shape, sweep, outputs).run();
}

}  // namespace sulco::detail::SULCO_TARGET
