#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/soil/detail/traction_law.hpp"

namespace sulco::detail {

/// A belt of tension T and width b curves by `p b / T` under a pressure p. So from a wheel that presses into
/// yielding soil, it runs on as if that wheel's radius were larger by `T / (p b)`.
/// @param depth To which it is buried [m].
[[nodiscard]] inline double bend_radius(const Wheel& wheel, const CellLaw<double>& law, double depth) {
    if (law.rock) return wheel.radius;
    const double pressure = bekker(law.modulus, law.exponent, depth).value;
    return wheel.radius + wheel.belt->tension / std::max(pressure * wheel.width, 1e-9);
}

/// The default law as a track's belt meets it. A rim slides on soil that it has already made fail. A belt
/// confines a long, flat layer between its grousers and shears that off the soil below, so it raises the
/// strength of a shear box, over Janosi's whole K. The soil bears as it does under any shape.
class BeltLaw final : public TractionLaw {
public:
    /// @param others The law of all other shapes, which must outlive this.
    explicit BeltLaw(const TractionLaw& others) : others_(others) {}

    [[nodiscard]] std::uint32_t tag() const override { return others_.tag(); }

    [[nodiscard]] Material prepare(const Soil& soil) const override { return others_.prepare(soil); }

    [[nodiscard]] CellLaw<double> cell_law(const Material& material, const Tread& tread, double width,
                                           const LawState& state) const override {
        CellLaw<double> law = others_.cell_law(material, tread, width, {});
        if (material.rock) return law;
        // Where no grouser holds it, the soil slides in a thin band that no longer dilates (Davis 1968).
        const double grip = math::lerp(material.cos_friction, 1.0, tread.coverage);
        law.cohesion = grip * material.soil.cohesion;
        law.friction = grip * material.tan_friction;
        law.cohesion_onset = CellLaw<double>{}.cohesion_onset;
        law.per_shear_length = 1 / material.soil.shear_modulus;
        law.tread_depth = 0;
        law.excavation = excavation(state);
        return law;
    }

    [[nodiscard]] double drag(const LawState& /*state*/) const override { return 0; }
    [[nodiscard]] double rolling_drag(const LawState& /*state*/) const override { return 0; }

    /// The volume balance `l dΔ = h dj - Δ dx`, by backward Euler. A belt of length l that slides by j
    /// carries off the layer h between its grousers, and advancing by x brings fresh ground.
    [[nodiscard]] LawState advance(const Material& material, const Tread& tread, const PatchSummary& patch,
                                   const LawState& state) const override {
        if (material.rock) return {};
        const double depth = (tread.belt_length * excavation(state) + tread.depth * patch.spun) /
                             (tread.belt_length + patch.advanced);
        return {std::min(depth, deepest_trench * patch.radius)};
    }

    [[nodiscard]] double carried_out(const Material& material, const Tread& tread, const PatchSummary& patch,
                                     const LawState& /*before*/, const LawState& /*after*/) const override {
        return material.rock ? 0 : tread.depth * patch.spun;
    }

    [[nodiscard]] double displaced_share() const override { return others_.displaced_share(); }
    [[nodiscard]] double hardening() const override { return others_.hardening(); }

private:
    /// A belt that is buried to its upper run throws nothing clear [radii].
    static constexpr double deepest_trench = 2;

    /// The depth swept away before the soil bears [m]. A snapshot may hold a negative number.
    static double excavation(const LawState& state) { return std::max(state[0], 0.0); }

    const TractionLaw& others_;
};

}  // namespace sulco::detail
