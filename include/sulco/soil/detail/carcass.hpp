#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/soil/detail/cell_laws.hpp"

// A tyre as a whole. tyre_laws.hpp has what it does in one cell, and docs/tyres.md the equations.
namespace sulco::detail {

/// What a tread pattern does. The figures are usual ones for light trucks, and are not fitted.
struct TreadFigures {
    double coverage;  ///< The share of the surface that packs with soil.
    double depth;     ///< Of the grooves, over the tyre's radius.
    double grip;      ///< On hard ground, over that of a road tread.
    double loss;      ///< In rolling, over that of a road tread.
};

[[nodiscard]] constexpr TreadFigures figures_of(TreadPattern pattern) {
    if (pattern == TreadPattern::road) return {0.3, 0.02, 1, 1};
    if (pattern == TreadPattern::all_terrain) return {0.6, 0.03, 0.96, 1.12};
    return {0.9, 0.045, 0.9, 1.3};
}

[[nodiscard]] inline double rim_radius_of(const Wheel& wheel) {
    return wheel.tyre->rim_radius.value_or(0.55 * wheel.radius);
}

inline Result<> require_inflation(double inflation) {
    constexpr double most = 5e6;  // [Pa] An airliner's tyre holds a third of this.
    return Require()
        .that(inflation == 0 || (inflation >= 1e3 && inflation <= most), "tyre inflation", inflation,
              "0, or from 1e3 to 5e6 pascals (for 240 kPa, write 240e3)")
        .result();
}

/// Names the first field of a wheel's tyre that is out of its range.
inline Result<> validate_tyre(const Wheel& wheel) {
    if (!wheel.tyre) return {};
    const double rim = rim_radius_of(wheel);
    return Require()
        .also(require_inflation(wheel.tyre->inflation))
        .within("tyre carcass", wheel.tyre->carcass, 100, 5e6)
        .that(rim > 0 && rim <= 0.98 * wheel.radius, "tyre rim_radius", rim,
              "above 0 and at most 98% of the wheel's radius")
        .within("tyre tread", static_cast<int>(wheel.tyre->tread), 0, static_cast<int>(TreadPattern::mud))
        .result();
}

/// A wheel's tyre at its present inflation.
struct Carcass {
    explicit Carcass(const Wheel& wheel)
        : radius(wheel.radius),
          width(wheel.width),
          pressure(wheel.tyre->inflation + wheel.tyre->carcass),
          crown(crown_share * wheel.width),
          travel(0.85 * (wheel.radius - rim_radius_of(wheel))),
          tread(figures_of(wheel.tyre->tread)) {}

    /// Over the tyre's width. It is fitted to load against deflection on hard ground.
    static constexpr double crown_share = 0.125;

    double radius, width;  ///< [m]
    double pressure;       ///< The most that it puts on the ground, short of its rim [Pa].
    double crown;          ///< The flattening at which half of the tread's width bears on hard ground [m].
    double travel;         ///< The deflection at which the sidewalls fold onto the rim [m].
    TreadFigures tread;

    /// On a rigid plane, short of the rim: the sum of `across_crown` along the patch [N], and its slope
    /// [N/m].
    [[nodiscard]] Stress<double> road_load(double deflection) const {
        const double span = std::sqrt(2 * radius * (deflection + crown));
        const double reach = std::sqrt(deflection / (deflection + crown));
        const double shoulders = (1 - square(reach)) * math::atanh(reach);
        return {2 * pressure * width * span * (reach - shoulders),
                2 * pressure * width * radius / span * (reach + shoulders)};
    }

    /// Load over deflection on hard ground, at its greatest [N/m].
    [[nodiscard]] double stiffness() const { return 2.1 * pressure * std::sqrt(2 * radius * width); }

    /// The sliding over which the tread builds up its `friction`, as a brush's bristles do [m]. Sidewalls
    /// that bulge give way more, so cornering stiffness grows more slowly than the load.
    /// @param length Of the part of the patch that bears [m].
    [[nodiscard]] double shear_length(double friction, double length, double deflection) const {
        constexpr double bristles = 20;  // Gives a cornering stiffness of about eleven times the load.
        constexpr double usual_deflection = 0.055, least_deflection = 0.002;  // [radii]
        const double bulge = std::max(deflection / radius, least_deflection) / usual_deflection;
        return friction * std::max(length, radius / 10) * std::sqrt(std::sqrt(bulge)) / bristles;
    }

    /// The factor on hard ground's friction. Rubber grips less the harder it is pressed.
    /// @param mean_pressure In the patch [Pa].
    [[nodiscard]] double grip(double mean_pressure) const {
        constexpr double usual_pressure = 100e3;  // [Pa]
        return tread.grip * (0.75 + 0.5 * usual_pressure / (usual_pressure + mean_pressure));
    }

    /// The torque that flexing takes, over the load [m]. It goes with the length of the patch.
    [[nodiscard]] double rolling_loss(double deflection) const {
        constexpr double hysteresis = 0.05;
        return hysteresis * tread.loss * std::sqrt(radius * deflection);
    }
};

/// What a tyre's contact takes from the step before. It starts as all 0.
struct TyreState {
    double flattening = 0;  ///< Of the tread, at the most [m].
    double pressure = 0;    ///< The mean where it bears [Pa].
    double length = 0;      ///< Of the part that bears [m].
    double flat_share = 0;  ///< The share of the load that the flattened part carries.
    Vec2 road_slope{0.0};   ///< Of the one plane that would push the tyre as the ground does.
    double ring_rise = 0;   ///< Of the whole ring of tread toward the hub [m].

    [[nodiscard]] bool is_sound() const {
        return std::min({flattening, pressure, length, flat_share, ring_rise}) >= 0 && flat_share < 1.01 &&
               ring_rise < 1e4;
    }
    [[nodiscard]] double deflection() const { return flattening + ring_rise; }
    [[nodiscard]] Vec3 road_normal() const { return glm::normalize(Vec3(-road_slope, 1)); }
    [[nodiscard]] Vec3 ring_offset() const { return ring_rise > 0 ? road_normal() * ring_rise : Vec3(0.0); }

    /// Soil takes the shape of the crown, so a shorter flat carries the load there than on a road. The
    /// sidewalls give all the same, and the ring rises as a whole by the rest of the deflection. It follows
    /// with a lag, which keeps it out of the solver.
    /// @param steady Where it would come to rest [m].
    void move_ring(double steady, double dt) {
        constexpr double lag = 0.15;  // [s]
        ring_rise += (std::max(steady, 0.0) - ring_rise) * dt / (lag + dt);
        if (ring_rise < 1e-12) ring_rise = 0;
    }
};

}  // namespace sulco::detail
