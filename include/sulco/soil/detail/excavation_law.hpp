#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/soil/detail/classical_law.hpp"
#include "sulco/soil/traction.hpp"

namespace sulco::detail {

/// The factor on a soil's stiffness under less gravity than it was measured in. The share of a footing's
/// bearing capacity that comes from the soil's own weight (Terzaghi) shrinks; the share from cohesion stays.
[[nodiscard]] inline double gravity_softening(const Soil& soil, double gravity) {
    if (gravity >= soil.measured_gravity || is_rock(soil)) return 1;
    constexpr double plate_width = 0.1;  // [m] A usual bevameter plate.
    constexpr double softest = 0.05;
    Soil rough = soil;
    rough.friction = std::max(soil.friction, 1e-3);
    const Material material(rough);
    const double from_cohesion = soil.cohesion * (material.bearing_factor - 1) / material.tan_friction;
    const double from_weight = soil.density * soil.measured_gravity * plate_width *
                               (material.bearing_factor + 1) * material.tan_friction;
    const double weight_share = from_weight / (from_weight + from_cohesion);
    return std::max(softest, 1 - weight_share * (1 - gravity / soil.measured_gravity));
}

/// The default law: Bekker and Janosi's, with what a moving shape does to the soil around it. A spinning rim
/// or a sliding flank excavates, buried grousers meet passive thrust, and a dragged shape ploughs.
/// docs/soil.md has the equations.
///
/// Its state changes with distance and never with time, so a slow result does not depend on speed, and a
/// shape at rest stays at rest.
class ExcavationLaw final : public TractionLaw {
public:
    ExcavationLaw(const TractionConstants& constants, double gravity)
        : constants_(constants), gravity_(gravity) {}

    [[nodiscard]] std::uint32_t tag() const override { return 1; }

    [[nodiscard]] Material prepare(const Soil& soil) const override {
        Material material(soil);
        material.softening = gravity_softening(soil, gravity_);
        material.stiffness *= material.softening;
        return material;
    }

    [[nodiscard]] CellLaw<double> cell_law(const Material& material, const Tread& tread, double width,
                                           const LawState& stored) const override {
        CellLaw<double> law = ClassicalLaw::coefficients(material, width);
        if (material.rock) return law;
        const State state(stored);
        const Soil& soil = material.soil;
        if (state.ploughing > 0) law.modulus *= math::pow(1 + state.ploughing, -soil.n);
        law.density = soil.density;
        law.excavation = state.excavation;
        law.tread_depth = tread.overhang;
        const double in_soil = math::lerp(constants_.grip, 1.0, state.soil_on_soil);
        law.cohesion = true_cohesion(material) * math::lerp(in_soil, 1.0, tread.coverage);
        law.cohesion_onset = 1;
        law.friction = math::lerp(surface_friction(material), material.tan_friction, state.soil_on_soil) +
                       in_soil * apparent_cohesion(material) / std::max(state.pressure, shear_box_pressure);
        law.per_shear_length /= constants_.shear_length;
        law.has_walls = true;
        const double standing = 1 - state.cleared;
        law.wall_weight = standing * soil.density * gravity_ *
                          (1 + constants_.wall_thrust * (material.bearing_factor - 1)) / 2;
        law.wall_cohesion =
            2 * raised_cohesion(material, state.pressure) * std::sqrt(material.passive_factor);
        return law;
    }

    [[nodiscard]] double drag(const LawState& stored) const override {
        const State state(stored);
        return state.hysteresis + constants_.heap_drag * state.ploughing;
    }

    [[nodiscard]] double rolling_drag(const LawState& stored) const override {
        return constants_.digging_torque * State(stored).buried_arc;
    }

    [[nodiscard]] LawState advance(const Material& material, const Tread& tread, const PatchSummary& patch,
                                   const LawState& stored) const override {
        if (patch.pressure <= 0) return stored;
        State state(material.rock ? LawState{} : stored);
        state.pressure = patch.pressure;
        state.hysteresis = hysteresis(material, patch);
        if (material.rock) return state.stored();

        const Soil& soil = material.soil;
        const double modulus = material.softening * bekker_modulus(soil, patch.bekker_width);
        const double sinkage = std::min({math::pow(patch.pressure / modulus, 1 / soil.n), patch.radius,
                                         soil.thickness.value_or(out_of_reach)});
        const double firmness = firmness_of(soil, patch.pressure, sinkage);
        const double looseness = (1 - firmness) * frictional_share(material, patch.pressure);

        // Bekker's law gives firm soil next to no rut, and so no drag. Crushing its crumbs takes up to 1% of
        // the load.
        constexpr double crumb_drag = 0.01;
        state.hysteresis += crumb_drag * (1 - looseness);

        const double layer = constants_.excavation * looseness * patch.length;
        state.excavation = excavated(state.excavation, layer, patch, 1);
        state.buried_arc =
            std::sqrt(2 * patch.radius) * (std::sqrt(sinkage + state.excavation) - std::sqrt(sinkage));

        // The vehicle's mass and the thrust that digging brings make an oscillator, which the waves that it
        // leaves in the rut would feed. Looking ahead by some of its period damps it, and changes nothing
        // that is steady.
        const double lead = 10 * std::sqrt(patch.length / std::max(gravity_, 0.1));  // [s]
        const double coming_depth = excavated(state.excavation, layer, patch, lead / patch.seconds);
        // Grousers that are tall beside the patch push on soil that the wheel no longer holds down.
        const double grouser_depth = tread.depth / 2 / (1 + tread.depth / patch.length);
        // Loose soil is already failing under the load, which is why it grips so little. Firm ground is not,
        // and slips at about sin φ. So does soil that the flat of a tyre holds down.
        const double intact = math::lerp(square(firmness), 1.0, patch.flat_share);
        state.soil_on_soil = math::lerp(soil_on_soil(material, tread, patch, coming_depth + grouser_depth),
                                        1.0, 0.75 * intact);

        // A heap builds up within a third of the patch's length.
        const double heaped = 3 * patch.travelled / patch.length;
        // What is swept away cannot be ploughed.
        const double unswept = 1 / (1 + state.excavation / (2 * sinkage));
        relax(state.ploughing, unswept * ploughing(patch, looseness, sinkage), heaped);
        relax(state.cleared, patch.spun / (patch.spun + 2 * patch.travelled + 1e-12), heaped);
        return state.stored();
    }

    /// What the balance of `excavated` swept out, and what a spinning tread shears off between its lugs.
    [[nodiscard]] double carried_out(const Material& material, const Tread& tread, const PatchSummary& patch,
                                     const LawState& before, const LawState& after) const override {
        if (material.rock || patch.pressure <= 0) return 0;
        const double firm_layer = material.soil.thickness.value_or(out_of_reach);
        const double from = std::min(State(before).excavation, firm_layer);
        const double to = std::min(State(after).excavation, firm_layer);
        return std::max(2 * patch.length * (to - from) + to * patch.advanced, 0.0) + tread.depth * patch.spun;
    }

    [[nodiscard]] double displaced_share() const override { return 0.3; }
    [[nodiscard]] double hardening() const override { return 0.01; }

private:
    struct State {
        double excavation;    ///< The depth swept away before the soil bears [m].
        double ploughing;     ///< The share by which the sinkage at each pressure passes Bekker's.
        double soil_on_soil;  ///< How far the grip has risen toward the soil's whole strength, 0 to 1.
        double cleared;       ///< The share of the heap beside a wall that a spinning rim carries off.
        double pressure;      ///< [Pa]
        double hysteresis;    ///< Rolling resistance from elastic deformation, over the load.
        double buried_arc;    ///< How much longer the rim's front arc is for its hole [m].

        /// Each is clamped to its range, since a snapshot may hold any number.
        explicit State(const LawState& from)
            : excavation(std::max(from[0], 0.0)),
              ploughing(std::max(from[1], 0.0)),
              soil_on_soil(std::clamp(from[2], 0.0, 1.0)),
              cleared(std::clamp(from[3], 0.0, 1.0)),
              pressure(std::max(from[4], 0.0)),
              hysteresis(std::max(from[5], 0.0)),
              buried_arc(std::max(from[6], 0.0)) {}
        [[nodiscard]] LawState stored() const {
            return {excavation, ploughing, soil_on_soil, cleared, pressure, hysteresis, buried_arc};
        }
    };

    static constexpr double shear_box_pressure = 30e3;  ///< About the least in a shear test [Pa].

    /// A rim that is buried well past its axle throws nothing clear [radii].
    static constexpr double deepest_hole = 1.25;

    /// A shear box's cohesion is the intercept of a line through high pressures. The envelope of frictional
    /// grains curves down to 0 below them, and that explains an intercept of up to a fifth of their strength
    /// there.
    static double apparent_cohesion(const Material& material) {
        return std::min(material.soil.cohesion, 0.2 * shear_box_pressure * material.tan_friction);
    }
    static double true_cohesion(const Material& material) {
        return material.soil.cohesion - apparent_cohesion(material);
    }
    static double raised_cohesion(const Material& material, double pressure) {
        return true_cohesion(material) +
               apparent_cohesion(material) * std::min(1.0, pressure / shear_box_pressure);
    }

    /// A thin shear band that no longer dilates slides at sin φ, not tan φ (Davis 1968).
    [[nodiscard]] double surface_friction(const Material& material) const {
        return constants_.grip * material.tan_friction * material.cos_friction;
    }

    /// Near 0 for grains that bear by their weight and friction alone, and near 1 for dense or bonded ground,
    /// which bears far more than its overburden explains.
    [[nodiscard]] double firmness_of(const Soil& soil, double pressure, double sinkage) const {
        constexpr double loose_bearing = 200;  // Over the overburden: about Nq for the densest sand.
        return square(pressure) /
               (square(loose_bearing * soil.density * gravity_ * sinkage) + square(pressure));
    }

    static double frictional_share(const Material& material, double pressure) {
        const double friction = material.tan_friction * pressure;
        return friction / (friction + raised_cohesion(material, pressure) + 1e-12);
    }

    /// The volume balance `2L dΔ = t dj / (1 + Δ/t)² - Δ dx`, by backward Euler. The rim and the flank slide
    /// by j and sweep out a layer t, of which less gets clear the deeper the hole is. Advancing by x brings
    /// fresh ground.
    /// @param steps How many times the patch's step to go.
    [[nodiscard]] double excavated(double depth, double layer, const PatchSummary& patch,
                                   double steps) const {
        const double per_length = steps / (2 * patch.length);  // A hole reaches past the part that bears.
        const double swept = per_length * (patch.spun + constants_.scraping * patch.sideways) * layer;
        const double renewed = 1 + per_length * patch.advanced;
        const double before = depth;
        for (int iteration = 0; iteration < 4; ++iteration) {
            const double per_depth = 1 / (layer + depth + 1e-12);
            const double cleared = swept * square(layer * per_depth);
            depth += (before + cleared - renewed * depth) / (renewed + 2 * cleared * per_depth);
        }
        return std::min(depth, deepest_hole * patch.radius);
    }

    /// Buried grousers push on the soil behind them as rough walls do. That soil is held down by its own
    /// weight and by the wheel's pressure, as a surcharge. The thrust adds to the surface's grip, until the
    /// soil itself shears.
    [[nodiscard]] double soil_on_soil(const Material& material, const Tread& tread, const PatchSummary& patch,
                                      double depth) const {
        const Soil& soil = material.soil;
        const double from_weight =
            material.passive_factor * material.cos_friction * soil.density * gravity_ * depth / 2;
        const double thrust =
            math::lerp(constants_.smooth_thrust, 1.0, tread.coverage) * depth *
            (constants_.weight_thrust * from_weight + constants_.surcharge_thrust * patch.pressure);
        const double unused_strength = (1 - constants_.grip) * raised_cohesion(material, patch.pressure) +
                                       (material.tan_friction - surface_friction(material)) * patch.pressure;
        return -math::expm1(-thrust / (unused_strength * patch.length + 1e-12));
    }

    /// Pushing soil ahead uses up strength that would have carried the load, the more so under a steep face.
    [[nodiscard]] double ploughing(const PatchSummary& patch, double looseness, double sinkage) const {
        const double skid = patch.dragged / (patch.advanced + 1e-12);
        const double steepness = std::min(sinkage / patch.length, 1.0);
        return constants_.ploughing * square(looseness * skid) * steepness * patch.dragged /
               (patch.travelled + 1e-12);
    }

    /// The front half of an elastic patch resists with about 0.8 of its depth over its length. The rear half
    /// gives that back, but for the share that the ground loses (Tabor 1955).
    static double hysteresis(const Material& material, const PatchSummary& patch) {
        const double lost = material.rock ? 0.25 : 0.8;
        return lost * 0.8 * std::min(patch.pressure / material.stiffness / patch.length, 0.25);
    }

    /// @param lengths The distance gone, over the distance in which the value follows.
    static void relax(double& value, double steady, double lengths) {
        value += (steady - value) * lengths / (1 + lengths);
    }

    TractionConstants constants_;
    double gravity_;  ///< [m/s²]
};

}  // namespace sulco::detail
