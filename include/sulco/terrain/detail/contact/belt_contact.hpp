#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sulco/terrain/detail/contact/belt_rim.hpp"
#include "sulco/terrain/detail/grid/queries.hpp"
#include "sulco/terrain/detail/underside/belt_underside.hpp"
#include "sulco/terrain/detail/underside/underside_writer.hpp"

namespace sulco::detail::SULCO_TARGET {

/// What a wheel with a belt adds to a contact pass: the belt's shape, and the shear where it bears nothing.
template <LaneType V>
class BeltContact {
public:
    using Real = typename V::Real;

    BeltContact(const Ground<Real>& ground, const ContactShape<Real>& shape, const Sweep& sweep)
        : sweep_(sweep),
          spans_(shape.geometry.spans),
          bend_(bend_on(ground, shape, sweep)),
          reach_(sweep.belted->belt->sag * sweep.belted->belt->span + shape.geometry.tread.depth),
          normal_ahead_(inward(spans_.ahead, sweep.sub_steps().back().axes[1])),
          normal_behind_(inward(-spans_.behind, sweep.sub_steps().back().axes[1])),
          forward_(glm::cross(sweep.sub_steps().back().axes[1], Vec3(0, 0, 1))),
          rim_(sweep),
          twist_(sweep.twist) {}

    /// At the end of the step, it also lists the blocks that the belt only lies on.
    [[nodiscard]] BlockList write(const TileOverlap& overlap, TileLanes<V> tile, Underside<Real>& underside,
                                  const SubStep& sub_step) {
        const auto to_go = static_cast<std::size_t>(&sweep_.sub_steps().back() - &sub_step);
        is_at_end_ = to_go == 0;
        if (is_at_end_) tile.datum += reach_;
        std::optional<BeltUnderside<V>>& belt = undersides_[std::min(to_go, cached)];
        if (!belt || to_go >= cached) belt.emplace(*sweep_.belted, spans_, bend_, sub_step.axes, overlap);
        return UndersideWriter<V>(overlap, tile, underside).write(*belt);
    }

    /// Between two wheels a belt may bear nothing, but its grousers stay in the soil. So the cells that it
    /// has sheared go on being sheared, once in each step, and the next wheel finds them so. Call it between
    /// `write` and the kernel.
    /// @param share As for the kernel.
    SULCO_STAGE void carry_shear(const TileLanes<V>& tile, const CellLaw<V>& law,
                                 std::span<const std::uint8_t> blocks, const Field<Real>* share) const {
        if (!is_at_end_ || !tile.imprint) return;
        ImprintDraft<Real>& imprint = *tile.imprint;
        for (const int block : blocks) {
            const bool is_imprinted = imprint.written.has(block);
            const Rut<Real>& rut = is_imprinted ? imprint.rut : tile.rut;
            const Shear<Real>& shear = is_imprinted ? imprint.shear : tile.shear;
            const Vector<V> arm(tile.x(block), tile.y(block), load<V>(tile.underside.height, block));
            const V depth = tile.datum + load<V>(tile.base, block) + load<V>(rut.lift, block) - arm.z;
            const V cover = load<V>(tile.underside.cover, block) * (share ? load<V>(*share, block) : V(1));
            const Vector<V> before(load<V>(shear.x, block), load<V>(shear.y, block), load<V>(shear.z, block));
            const auto lying =
                (select(depth > 0, 0, cover) > 0) & (depth > -reach_) & (dot(before, before) > 0);
            if (!any(lying)) continue;

            const Vector<V> after = sheared(law, arm, before);
            store(imprint.shear.x, block, select(lying, after.x, before.x));
            store(imprint.shear.y, block, select(lying, after.y, before.y));
            store(imprint.shear.z, block, select(lying, after.z, before.z));
            if (!is_imprinted) {
                for (const auto field : {&Rut<Real>::lift, &Rut<Real>::compaction, &Rut<Real>::loose})
                    store(imprint.rut.*field, block, load<V>(rut.*field, block));
                store(imprint.seconds_held, block, V(0));
            }
            mark_held<V>(imprint, block, lying);
        }
    }

private:
    static double bend_on(const Ground<Real>& ground, const ContactShape<Real>& shape, const Sweep& sweep) {
        const Wheel& wheel = *sweep.belted;
        const Material material = ground.wet_material(soil_at(ground, Vec2(sweep.sub_steps().back().origin)),
                                                      wetness_at(ground, sweep.start));
        const CellLaw<double> law =
            shape.laws(ground.law_for(shape.geometry.tread), material, sweep.history).soil;
        return bend_radius(wheel, law, sweep.history.depth);
    }

    /// Into the belt, across a span that is straight. Upright if there is no span.
    static Vec3 inward(const Vec3& forward_span, const Vec3& axle) {
        return glm::normalize(glm::cross(forward_span, axle) + Vec3(0, 0, 1e-9));
    }

    /// Where it bears nothing, a span is straight.
    [[nodiscard]] SULCO_INLINE Vector<V> sheared(const CellLaw<V>& law, const Vector<V>& arm,
                                                 const Vector<V>& before) const {
        const auto is_ahead = dot(arm, forward_) > 0;
        const Vector<V> normal(select(is_ahead, normal_ahead_.x, normal_behind_.x),
                               select(is_ahead, normal_ahead_.y, normal_behind_.y),
                               select(is_ahead, normal_ahead_.z, normal_behind_.z));
        const auto along_belt = [&](const Vector<V>& any_way) {
            return any_way - normal * dot(any_way, normal);
        };
        const Vector<V> slid =
            along_belt(twist_.at(rim_.point(arm, normal))) * (sweep_.seconds * law.per_shear_length);
        const V length = sqrt(dot(slid, slid));
        return janosi(along_belt(before), slid, length, mean_decay(length));
    }

    const Sweep& sweep_;
    const BeltSpans& spans_;
    double bend_;
    V reach_;  ///< How far below its pressed shape a slack belt still lies on the ground [m].
    Vector<V> normal_ahead_, normal_behind_;
    Vector<V> forward_;  ///< Level, in the wheel's plane.
    BeltRim<V> rim_;
    TwistLanes<V> twist_;
    bool is_at_end_ = false;

    static constexpr std::size_t cached = 3;
    /// Those of the last `cached` sub-steps serve every tile. Earlier ones are made anew in the final slot.
    std::array<std::optional<BeltUnderside<V>>, cached + 1> undersides_;
};

}  // namespace sulco::detail::SULCO_TARGET
