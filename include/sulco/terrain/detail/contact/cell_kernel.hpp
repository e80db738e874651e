#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sulco/terrain/detail/contact/belt_rim.hpp"
#include "sulco/terrain/detail/contact/patch_forces.hpp"
#include "sulco/terrain/detail/contact/road_patch.hpp"
#include "sulco/terrain/detail/contact/tyre_lanes.hpp"
#include "sulco/terrain/detail/contact/wall_thrust.hpp"

namespace sulco::detail::SULCO_TARGET {

/// Turns an underside and the soil below it into forces.
///
/// One block's laws are a long chain in which each operation waits for the last. So blocks go through them in
/// batches, a stage at a time, which lets the processor work on several at once.
template <LaneType V>
class CellKernel {
public:
    using Real = typename V::Real;

    CellKernel(const Sweep& sweep, bool with_derivative)
        : twist_(sweep.twist),
          mobilised_(sweep.mobilised),
          damps_bounces_(sweep.seconds < contact_relaxation) {
        if (with_derivative) sums.derivative.emplace();
        if (sweep.belted) belt_.emplace(sweep);
    }

    /// @param share 1 in the cells that have the law's soil and 0 in the others. Null if all have it.
    void run(const TileLanes<V>& tile, const CellLaw<V>& law, std::span<const std::uint8_t> blocks,
             const Field<Real>* share) {
        for (std::size_t next = 0; next < blocks.size();) {
            std::size_t count = 0;
            for (; next < blocks.size() && count < batch_.size(); ++next) {
                const int block = blocks[next];
                if (find_touch(tile, law, block, share ? load<V>(*share, block) : V(1), batch_[count]))
                    ++count;
            }
            const std::span batch(batch_.data(), count);
            for (Touch& touch : batch) resolve_motion(tile, law, touch);
            apply_laws(tile, law, batch);
            if (tile.imprint) {
                for (const Touch& touch : batch) leave_imprint(tile, touch, *tile.imprint);
            }
        }
    }

    /// The same laws in steady rolling: each point of the road has been sheared ever since it entered the
    /// patch.
    void run(const RoadPatch<V>& patch, const CellLaw<V>& law, double dt) {
        for (int first = 0; first < patch.point_count; first += V::count) {
            const RoadPoints<V> points = patch.points(first);
            SubStepLanes<V> sub_step{true, dt, points.dwell, 1, 1};
            Touch& touch = batch_[0];
            touch_road(points, touch);
            resolve_motion(sub_step, law, touch);
            shear_upstream(points, law, touch);
            sub_step.duration = touch.seconds;
            apply_laws(sub_step, law, {&touch, 1});
        }
        // No point lies at the very bottom.
        if (tyre) {
            sums.tyre.flattening = patch.depth();
        } else {
            sums.patch.sinkage = sums.loads.depth = patch.depth();
        }
    }

    ContactSums<V> sums;
    std::optional<TyreLanes<V>> tyre;  ///< On the soil of the law that is run.

private:
    /// A block in which the shape touches some cell. Each stage adds to it.
    struct Touch {
        int block;
        typename V::Mask touching;
        Vector<V> arm;         ///< From the shape's origin to the point of contact [m].
        V swept;               ///< The depth that is excavated in this sub-step [m].
        V depth, lift, loose;  ///< What is left to bear, and the cell before the sub-step [m].
        V sinkage, burial;     ///< Of the underside, as in `PatchSum` and `LoadSum` [m].
        V area;                ///< Seen from above, times the sub-step's weight [m²].
        /// The body's normal, scaled by the true area over the area seen from above. Its product with the
        /// body's velocity is the rate at which the depth falls.
        Vector<V> area_normal;
        V compaction;         ///< Before the sub-step [m].
        Vector<V> old_shear;  ///< Before the sub-step, as a share of the strength.
        V seconds_before;     ///< For which earlier sub-steps of this step touched it.

        V stretch;  ///< The length of `area_normal`.
        Vector<V> normal, sliding;
        Vector<V> tread;         ///< The normal of the plane of `sliding`. It is `normal`, but on a tyre.
        V slide_speed, sinking;  ///< [m/s]
        V entered;               ///< The share of the sub-step for which it has been touched.
        V seconds;               ///< That time.

        V decay;          ///< The `mean_decay` of its sliding.
        Vector<V> shear;  ///< After the sub-step.

        Stress<V> bekker;
        Bearing<V> soil;
        V pressure;  ///< With damping [Pa].
    };

    void apply_laws(const SubStepLanes<V>& sub_step, const CellLaw<V>& law, std::span<Touch> batch) {
        for (Touch& touch : batch) build_shear(law, touch);
        for (Touch& touch : batch)
            touch.bekker = law.rock ? Stress<V>{0, 0}
                                    : bekker(law.modulus, law.exponent, touch.compaction + touch.depth);
        for (Touch& touch : batch) add_stress(sub_step, law, touch);
        if (!sums.derivative) return;
        for (const Touch& touch : batch) add_derivative(sub_step, law, touch, *sums.derivative);
    }

    void touch_road(const RoadPoints<V>& points, Touch& touch) {
        touch.touching = points.depth > 0;
        touch.arm = points.arm;
        touch.area_normal = points.area_normal;
        touch.area = points.area;
        touch.depth = touch.sinkage = touch.burial = points.depth;
        touch.swept = touch.lift = touch.compaction = 0;
        sums.patch.add(touch.arm, touch.area);
    }

    /// The sliding changes along a patch, so the time in it is cut in two: a latest part of at most two shear
    /// lengths, which is left to `build_shear`, and all before that.
    void shear_upstream(const RoadPoints<V>& points, const CellLaw<V>& law, Touch& touch) const {
        const V dwell = touch.seconds;
        touch.seconds = dwell / (2 + 0.5 * touch.slide_speed * dwell * law.per_shear_length);
        touch.seconds_before = dwell - touch.seconds;
        const Vector<V> slid = (touch.sliding + points.sliding_change(touch.seconds, dwell)) *
                               (touch.seconds_before * law.per_shear_length);
        const V length = sqrt(dot(slid, slid));
        touch.old_shear = janosi(Vector<V>(0, 0, 0), slid, length, mean_decay(length));
        touch.sliding += points.sliding_change(0, touch.seconds);
        touch.slide_speed = sqrt(dot(touch.sliding, touch.sliding));
    }

    SULCO_INLINE bool find_touch(const TileLanes<V>& tile, const CellLaw<V>& law, int block, V share,
                                 Touch& touch) {
        const bool is_imprinted = tile.imprint && tile.imprint->written.has(block);
        const Rut<Real>& rut = is_imprinted ? tile.imprint->rut : tile.rut;
        const V lift = load<V>(rut.lift, block);
        const Vector<V> arm(tile.x(block), tile.y(block), load<V>(tile.underside.height, block));
        const V depth = tile.datum + load<V>(tile.base, block) + lift - arm.z;
        const V loose = load<V>(rut.loose, block);
        // A berm does not count against a wall: the law has the heap that a wall pushes up.
        if (law.has_walls && tile.has_walls) {
            const V buried = depth - max(loose, 0) - (tyre ? tyre->flattened : V(0));
            add_wall_thrust(tile, law, mobilised_, block, arm, buried * share, sums);
        }

        const V cover = load<V>(tile.underside.cover, block) * share;
        const auto touching = (depth > 0) & (cover > 0);
        if (!any(touching)) return false;
        const Shear<Real>& shear = is_imprinted ? tile.imprint->shear : tile.shear;
        touch.block = block;
        touch.touching = touching;
        touch.arm = {arm.x, arm.y, select(touching, arm.z, 0)};
        touch.depth = select(touching, depth, 0);
        touch.lift = lift;
        touch.loose = loose;
        touch.area = select(touching, cover, 0) * (tile.cell * tile.cell * tile.weight);
        touch.area_normal = {load<V>(tile.underside.fall_x, block), load<V>(tile.underside.fall_y, block), 1};
        touch.compaction = load<V>(rut.compaction, block);
        touch.old_shear = {load<V>(shear.x, block), load<V>(shear.y, block), load<V>(shear.z, block)};
        touch.seconds_before =
            is_imprinted && tile.sub_stepped ? load<V>(tile.imprint->seconds_held, block) : V(0);
        if (law.rock) meet_rock_wall(tile, touch);
        sums.patch.add(touch.arm, touch.area);
        touch.sinkage = select(touching, touch.depth - lift, 0);
        touch.burial = select(touching, touch.depth + touch.compaction - min(loose, 0), 0);
        touch.swept = excavated(law, touch.depth, lift, loose);
        touch.depth = touch.depth - touch.swept;
        return true;
    }

    /// Rock does not give way to a wall. Where the way out sideways is the shorter, that is where it pushes.
    /// A tyre's sidewall starts above its flat.
    SULCO_INLINE void meet_rock_wall(const TileLanes<V>& tile, Touch& touch) const {
        const Underside<Real>& underside = tile.underside;
        V sideways = steepest_floor * (load<V>(underside.inside, touch.block) + 0.5 * tile.cell);
        if (tyre) sideways += tyre->flattened + tyre->law.crown;
        const auto wall = touch.touching & (sideways < touch.depth);
        touch.arm.z += select(wall, touch.depth - sideways, 0);
        touch.depth = select(wall, sideways, touch.depth);
        touch.area_normal = {
            select(wall, -steepest_floor * load<V>(underside.outward_x, touch.block), touch.area_normal.x),
            select(wall, -steepest_floor * load<V>(underside.outward_y, touch.block), touch.area_normal.y),
            select(wall, 0, touch.area_normal.z)};
    }

    SULCO_INLINE void resolve_motion(const SubStepLanes<V>& sub_step, const CellLaw<V>& law,
                                     Touch& touch) const {
        const V slope_squared =
            touch.area_normal.x * touch.area_normal.x + touch.area_normal.y * touch.area_normal.y;
        touch.stretch = sqrt(slope_squared + touch.area_normal.z + 1e-12);
        touch.normal = touch.area_normal * (1 / touch.stretch);
        touch.arm = touch.arm - touch.normal * law.tread_depth;
        if (belt_) touch.arm = belt_->point(touch.arm, touch.normal);
        touch.tread = touch.normal;
        if (tyre) {
            touch.tread = tyre->tread_normal(touch.normal, touch.area_normal.z);
            touch.arm =
                touch.arm - touch.normal * (tyre->to_flat(touch.normal, touch.tread) * touch.area_normal.z);
        }
        const Vector<V> velocity = twist_.at(touch.arm);
        touch.sliding = velocity - touch.tread * dot(velocity, touch.tread);
        touch.slide_speed = sqrt(dot(touch.sliding, touch.sliding));
        touch.sinking = -dot(velocity, touch.area_normal);
        touch.entered = min((touch.depth + touch.swept) / max(touch.sinking * sub_step.duration, 1e-20), 1);
        touch.seconds = sub_step.duration * touch.entered;
    }

    SULCO_INLINE static void build_shear(const CellLaw<V>& law, Touch& touch) {
        const V shear_time = touch.seconds * law.per_shear_length;
        const V slid = touch.slide_speed * shear_time;
        touch.decay = mean_decay(slid);
        touch.shear = janosi(touch.old_shear - touch.tread * dot(touch.old_shear, touch.tread),
                             touch.sliding * shear_time, slid, touch.decay);
    }

    SULCO_INLINE void add_stress(const SubStepLanes<V>& sub_step, const CellLaw<V>& law, Touch& touch) {
        const V retreat = max(-touch.sinking * sub_step.duration, 0);
        touch.soil = bearing(law, touch.bekker, touch.depth, retreat, touch.lift - touch.swept);
        if (tyre) deflect_tyre(law, retreat, touch);
        touch.pressure = touch.soil.pressure;
        if (law.viscous)
            touch.pressure =
                max(touch.pressure + viscous(law.damping, touch.sinking, touch.entered).value, 0);
        const Vector<V> stress =
            touch.normal * touch.pressure - touch.shear * strength(law, touch.pressure).value;
        sums.wrench.add(touch.arm, stress * (touch.area * touch.stretch));
        add_loads(law, touch);
    }

    /// Shares the depth between the soil and the tyre.
    SULCO_INLINE void deflect_tyre(const CellLaw<V>& law, V retreat, Touch& touch) {
        const TyreBearing<V> found = under_tyre(law, tyre->law, touch.soil, touch.depth, touch.compaction,
                                                retreat, touch.lift - touch.swept);
        touch.soil = found.soil;
        const V sunk = touch.soil.yielded + found.air_pressure * tyre->law.soil_compliance;
        const V flattening = select(touch.touching, max(touch.depth - sunk, 0), 0);
        touch.sinkage = touch.sinkage - flattening;
        touch.burial = touch.burial - flattening;
        const V load = touch.area * touch.soil.pressure;
        sums.tyre.flattening = max(sums.tyre.flattening, flattening);
        sums.tyre.flat_load += load * flatness(tyre->law, found.air_pressure);
        sums.tyre.push += touch.area_normal * (load * touch.area_normal.z);
    }

    SULCO_INLINE void add_loads(const CellLaw<V>& law, const Touch& touch) {
        sums.patch.sinkage = max(sums.patch.sinkage, touch.sinkage);
        sums.loads.depth = max(sums.loads.depth, touch.burial);
        const V load = touch.area * touch.soil.pressure;
        sums.loads.load += load;
        sums.loads.load_by_pressure += load * touch.soil.pressure;
        sums.loads.load_by_reach += -load * dot(touch.arm, touch.tread);

        // Soil that gives way is pushed to the speed of the surface, along its normal.
        const V approach = max(-dot(twist_.linear, touch.normal), 0);
        const V giving_way =
            min((touch.soil.yielded + touch.swept) / max(touch.sinking * touch.seconds, 1e-20), 1);
        const V flow =
            law.density * touch.area * touch.stretch * approach * (giving_way * onset(touch.entered));
        sums.loads.inertial_force += touch.normal * (flow * approach);

        if (!damps_bounces_) return;
        sums.loads.elastic_force += touch.area_normal * (load * touch.soil.elastic);
        sums.loads.elastic_stiffness += touch.area * touch.soil.by_depth * touch.soil.elastic;
    }

    SULCO_INLINE void add_derivative(const SubStepLanes<V>& sub_step, const CellLaw<V>& law,
                                     const Touch& touch, DerivativeSum<V>& derivative) const {
        constexpr double least_sliding = 1e-6;  // [m/s] Shear's slope jumps at 0. Slower, it is dt / K.
        const Vector<V> direction = touch.sliding * (1 / (touch.slide_speed + least_sliding));
        const V held_time = (touch.seconds_before + touch.seconds) * law.per_shear_length;
        const V crosswise =
            held_time * (sub_step.sub_stepped ? mean_decay(touch.slide_speed * held_time) : touch.decay);

        const Stress<V> limit = strength(law, touch.pressure);
        const V true_area = touch.area * touch.stretch;
        const V grip = limit.value * true_area;
        const Vector<V> by_pressure =
            (touch.normal - touch.shear * limit.slope) * select(touch.pressure > 0, true_area, 0);
        V by_sinking = touch.soil.by_depth * sub_step.time;
        if (law.viscous) by_sinking += viscous(law.damping, touch.sinking, touch.entered).slope;

        // A cell that is met sooner is sheared for longer.
        const V sooner = (sub_step.duration - touch.seconds) / max(touch.sinking, least_sliding);
        const Vector<V> by_entry =
            (touch.shear - direction) * (grip * touch.slide_speed * law.per_shear_length * sooner);

        derivative.add_resistance(touch.arm, grip * crosswise);
        const Vector<V> unsheared = touch.tread * (grip * crosswise);
        const Vector<V> by_rising = (by_pressure * by_sinking + by_entry) * touch.stretch;
        if (tyre) derivative.add(touch.arm, unsheared, touch.tread);
        derivative.add(touch.arm, (tyre ? Vector<V>(0, 0, 0) : unsheared) - by_rising, touch.normal);
        derivative.add(touch.arm, (direction * crosswise - (direction - touch.shear) * held_time) * grip,
                       direction);
    }

    SULCO_INLINE static void leave_imprint(const TileLanes<V>& tile, const Touch& touch,
                                           ImprintDraft<Real>& imprint) {
        const int block = touch.block;
        const auto touching = touch.touching;
        const V yielded = select(touching, touch.soil.yielded * tile.permanence, 0);
        const V swept = touch.swept * tile.permanence;
        store(imprint.rut.lift, block, touch.lift - yielded - swept);
        store(imprint.rut.compaction, block, touch.compaction + yielded);
        store(imprint.rut.loose, block, touch.loose - swept);
        store(imprint.shear.x, block, select(touching, touch.shear.x, touch.old_shear.x));
        store(imprint.shear.y, block, select(touching, touch.shear.y, touch.old_shear.y));
        store(imprint.shear.z, block, select(touching, touch.shear.z, touch.old_shear.z));
        if (tile.sub_stepped)
            store(imprint.seconds_held, block, touch.seconds_before + select(touching, touch.seconds, 0));
        mark_held<V>(imprint, block, touching);
    }

    TwistLanes<V> twist_;
    const Mobilisation& mobilised_;
    bool damps_bounces_;
    std::optional<BeltRim<V>> belt_;
    std::array<Touch, 12> batch_;
};

}  // namespace sulco::detail::SULCO_TARGET
