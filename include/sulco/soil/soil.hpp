#pragma once
#include <optional>

#include "sulco/core/detail/require.hpp"

namespace sulco {

/// How a soil resists being pressed and sheared. The defaults are a dry sand; `soils` has measured ones.
struct Soil {
    double n = 1.1;          ///< Sinkage exponent [-], 0.05 to 3. Above 1 the soil stiffens with depth.
    double kc = 990;         ///< Cohesive modulus [N/m^(n+1)]. Matters under narrow shapes; may be negative.
    double kphi = 1528430;   ///< Frictional modulus [N/m^(n+2)], 0 or more. Larger gives shallower ruts.
    double cohesion = 1040;  ///< Shear strength under no pressure [Pa], 0 or more.
    double friction = degrees(28);  ///< Angle of internal friction [rad], 0 to 80°.
    double shear_modulus = 0.01;    ///< Janosi's K [m], above 0. Larger needs more slip for the same grip.
    double density = 1600;          ///< [kg/m³], above 0. Heavier soil resists a shape's flank more.
    double elastic = 2e8;           ///< Stiffness on unloading and reloading [Pa/m], above 0.
    double damping = 0;  ///< Pressure for each m/s of sinking [Pa s/m], 0 or more. Rarely measured.
    std::optional<double> repose{};  ///< Steepest slope of a berm [rad]. Without it, `friction`.
    /// The depth of the soil, down to a firm layer [m]. 0 is rock. Unless given, it has no floor.
    std::optional<double> thickness{};
    double measured_gravity = gravity::earth;  ///< Where kc and kphi hold [m/s²]. Under less, sand is softer.

    /// Exact, with no tolerance.
    friend bool operator==(const Soil&, const Soil&) = default;
};

/// Rock never yields: it is elastic, with Coulomb friction.
[[nodiscard]] constexpr bool is_rock(const Soil& soil) { return soil.thickness == 0.0; }

/// Names the first field that is out of its range.
inline Result<> validate(const Soil& soil) {
    const auto is_angle = [](double angle) { return angle >= 0 && angle <= degrees(80); };
    constexpr std::string_view angles = "from 0 to 80 degrees (in C++, write degrees(30) for 30)";
    const double repose = soil.repose.value_or(0);
    return detail::Require()
        .within("soil n", soil.n, 0.05, 3)
        .within("soil kc", soil.kc, -1e12, 1e12)
        .within("soil kphi", soil.kphi, 0, 1e12)
        .that(soil.kphi > 0 || soil.kc > 0, "soil kphi", soil.kphi, "above 0 unless kc is")
        .within("soil cohesion", soil.cohesion, 0, 1e9)
        .that(is_angle(soil.friction), "soil friction", to_degrees(soil.friction), angles)
        .within("soil shear_modulus", soil.shear_modulus, 1e-5, 10)
        .within("soil density", soil.density, 1, 1e5)
        .within("soil elastic", soil.elastic, 1, 1e13)
        .within("soil damping", soil.damping, 0, 1e10)
        .that(is_angle(repose), "soil repose", to_degrees(repose), angles)
        .not_negative("soil thickness", soil.thickness.value_or(0))
        .within("soil measured_gravity", soil.measured_gravity, 0.01, 100)
        .result();
}

}  // namespace sulco
