#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/soil/detail/carcass.hpp"
#include "sulco/soil/laws.hpp"

namespace sulco::detail {

/// A soil, with what can be worked out once.
struct Material {
    explicit Material(const Soil& def)
        : soil(def),
          rock(is_rock(def)),
          stiffness(unloading_stiffness(def)),
          tan_friction(math::tan(def.friction)),
          cos_friction(math::cos(def.friction)),
          tan_repose(math::tan(def.repose.value_or(def.friction))),
          passive_factor(square(tan_friction + math::hypot(1.0, tan_friction))),
          bearing_factor(passive_factor * math::exp(std::numbers::pi * tan_friction)) {}

    Soil soil;
    bool rock;
    double stiffness;  ///< [Pa/m]
    double tan_friction;
    double cos_friction;
    double tan_repose;
    double passive_factor;  ///< Rankine's Kp.
    double bearing_factor;  ///< Terzaghi's Nq.
    double softening = 1;   ///< The law's factor on Bekker's modulus.
};

/// What the laws need to know of a shape's surface.
struct Tread {
    double coverage = 0;  ///< The share of the surface that is packed with soil, 0 to 1.
    double depth = 0;     ///< The mean thickness of that soil [m].
    double overhang = 0;  ///< How much of that lies outside the shape: grousers do, and grooves do not [m].
    double belt_length = 0;  ///< Of a track on the ground [m]; 0 for any other shape.
};

/// Each grouser carries a wedge of soil about eight times as long as it is high, and wedges overlap.
[[nodiscard]] inline Tread tread_of(const Wheel& wheel) {
    if (wheel.grousers <= 0) {
        if (!wheel.tyre) return {};
        const TreadFigures pattern = figures_of(wheel.tyre->tread);
        return {pattern.coverage, pattern.coverage * pattern.depth * wheel.radius};
    }
    constexpr double wedge_length = 8;
    const double height = grouser_height_of(wheel);
    const double spacing = 2 * std::numbers::pi * wheel.radius / wheel.grousers;
    const double coverage = -math::expm1(-wedge_length * height / spacing);
    return {coverage, coverage * height, coverage * height};
}

/// A contact as a whole, in one step. Lengths are in metres.
struct PatchSummary {
    double seconds = 0;
    double pressure = 0;      ///< Where it bears [Pa].
    double length = 0;        ///< Of the part that bears, along the way that it rolls.
    double bekker_width = 0;  ///< The shorter side of all that touches.
    double radius = 0;        ///< From the shape's middle to where it bears.
    double travelled = 0;     ///< By that middle, along the ground.
    double advanced = 0;      ///< The part of that along the way that it rolls.
    double sideways = 0;      ///< The part across that way.
    double dragged = 0;       ///< Of the advance, what was not rolling.
    double spun = 0;          ///< By the surface, beyond what rolling needs.
    double flat_share = 0;    ///< The share of the load that is on the flat of a tyre.
};

/// What a law remembers of one shape from step to step. It starts as all 0.
using LawState = std::array<double, 7>;

/// How soil carries and grips a shape. The kernel keeps the geometry and the sums; a law gives it the
/// coefficients of cell_laws.hpp, and carries the state of each patch from step to step. So within a step
/// each cell stands alone.
class TractionLaw {
public:
    virtual ~TractionLaw() = default;

    /// Marks its state in a snapshot. A state with another law's tag is dropped.
    [[nodiscard]] virtual std::uint32_t tag() const = 0;

    /// Once for each soil.
    [[nodiscard]] virtual Material prepare(const Soil& soil) const = 0;

    /// For each soil under a shape, in each step.
    /// @param width Bekker's b [m].
    [[nodiscard]] virtual CellLaw<double> cell_law(const Material& material, const Tread& tread, double width,
                                                   const LawState& state) const = 0;

    /// The force against a shape's travel that no single cell gives, over its load.
    [[nodiscard]] virtual double drag(const LawState& state) const = 0;

    /// The torque against a shape's rolling that no single cell gives, over its load [m].
    [[nodiscard]] virtual double rolling_drag(const LawState& state) const = 0;

    /// The state after a step.
    [[nodiscard]] virtual LawState advance(const Material& material, const Tread& tread,
                                           const PatchSummary& patch, const LawState& state) const = 0;

    /// The soil that a shape's surface carried out of the patch in a step, for each metre of its width [m²].
    [[nodiscard]] virtual double carried_out(const Material& /*material*/, const Tread& /*tread*/,
                                             const PatchSummary& /*patch*/, const LawState& /*before*/,
                                             const LawState& /*after*/) const {
        return 0;
    }

    /// The share of the volume pressed out of a rut that rises beside it. The rest is compacted. With none,
    /// no soil moves from cell to cell.
    [[nodiscard]] virtual double displaced_share() const = 0;

    /// The share by which a cell's compaction grows when a load first leaves it.
    [[nodiscard]] virtual double hardening() const = 0;
};

}  // namespace sulco::detail
