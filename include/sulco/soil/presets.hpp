#pragma once
#include <array>
#include <string>
#include <string_view>

#include "sulco/soil/soil.hpp"

namespace sulco {

/// A soil of `soils`, with where its figures come from.
struct SoilPreset {
    /// As `soils::named` takes it.
    std::string_view name;
    /// Its parameters.
    Soil soil;
    /// The publication or project that they come from.
    std::string_view source;
    /// Fields that the source lacks, as every source lacks `elastic`, `damping` and `repose`. They hold
    /// values usual for that kind of soil.
    std::string_view typical;
};

namespace detail {

constexpr Soil soil_row(double n, double kc, double kphi, double cohesion, double friction_degrees,
                        double shear_modulus, double density, double measured_gravity = gravity::earth) {
    Soil soil{n, kc, kphi, cohesion, degrees(friction_degrees), shear_modulus, density};
    soil.measured_gravity = measured_gravity;
    return soil;
}

/// @param thickness Down to firm ground [m].
constexpr Soil layer_of(Soil soil, double thickness) {
    soil.thickness = std::optional(thickness);
    return soil;
}

/// Snow lies on firm ground. Without that floor, its pressure law would sink a vehicle by half a metre.
constexpr Soil snow_cover(const Soil& snow) { return layer_of(snow, 0.1); }

}  // namespace detail

/// Published soils. A number that ends a name is the moisture in percent. `sulco soils` prints their
/// parameters.
namespace soils {

// n, kc, kphi, cohesion, friction in degrees, shear modulus, density

/// Dune or beach sand, and the default (Wong 2008).
inline constexpr Soil dry_sand = detail::soil_row(1.1, 990, 1528430, 1040, 28, 0.01, 1600);
/// A fairly firm sandy loam (Wong 2008).
inline constexpr Soil sandy_loam_lll_15 = detail::soil_row(0.7, 5270, 1515040, 1720, 29, 0.025, 1500);
/// The same loam, wetter and much softer (Wong 2008).
inline constexpr Soil sandy_loam_lll_22 = detail::soil_row(0.2, 2560, 43120, 1380, 38, 0.025, 1500);
/// A field of sandy loam (Wong 2008).
inline constexpr Soil sandy_loam_michigan_11 = detail::soil_row(0.9, 52530, 1127970, 4830, 20, 0.025, 1500);
/// The same loam, wetter and more cohesive (Wong 2008).
inline constexpr Soil sandy_loam_michigan_23 = detail::soil_row(0.4, 11420, 808960, 9650, 35, 0.025, 1500);
/// A soft, cohesive loam (Wong 2008).
inline constexpr Soil sandy_loam_hanamoto_26 = detail::soil_row(0.3, 2790, 141110, 13790, 22, 0.025, 1500);
/// Deep mud, which grips by cohesion (Wong 2008).
inline constexpr Soil sandy_loam_hanamoto_32 = detail::soil_row(0.5, 770, 51910, 5170, 11, 0.025, 1500);
/// A wet clayey soil with little friction (Wong 2008).
inline constexpr Soil clayey_soil_38 = detail::soil_row(0.5, 13190, 692150, 4140, 13, 0.006, 1800);
/// A soaked clayey soil with little grip (Wong 2008).
inline constexpr Soil clayey_soil_55 = detail::soil_row(0.7, 16030, 1262530, 2070, 10, 0.006, 1800);
/// Firm clay, which barely ruts (Wong 2008).
inline constexpr Soil heavy_clay_25 = detail::soil_row(0.13, 12700, 1555950, 68950, 34, 0.006, 1800);
/// Soft clay, whose strength hardly grows with depth (Wong 2008).
inline constexpr Soil heavy_clay_40 = detail::soil_row(0.11, 1840, 103270, 20690, 6, 0.006, 1800);
/// Firm clay, which barely ruts (Wong 2008).
inline constexpr Soil lean_clay_22 = detail::soil_row(0.2, 16430, 1724690, 68950, 20, 0.006, 1800);
/// Soft clay, which grips by cohesion (Wong 2008).
inline constexpr Soil lean_clay_32 = detail::soil_row(0.15, 1520, 119610, 13790, 11, 0.006, 1800);
/// Firm sand (Wong 2008).
inline constexpr Soil lete_sand = detail::soil_row(0.79, 102000, 5301000, 1300, 31.1, 0.01, 1600);
/// A sandy loam, somewhat stiffer than dry sand (Wong 2008).
inline constexpr Soil upland_sandy_loam_51 = detail::soil_row(1.1, 74600, 2080000, 3300, 33.7, 0.025, 1500);
/// A fairly firm sandy loam (Wong 2008).
inline constexpr Soil rubicon_sandy_loam_43 = detail::soil_row(0.66, 6900, 752000, 3700, 29.8, 0.025, 1500);
/// A firm clayey loam (Wong 2008).
inline constexpr Soil north_gower_clayey_loam_46 =
    detail::soil_row(0.73, 41600, 2471000, 6100, 26.6, 0.025, 1500);
/// A firm field (Wong 2008).
inline constexpr Soil grenville_loam_24 = detail::soil_row(1.01, 60, 5880000, 3100, 29.8, 0.025, 1500);
/// 10 cm of snow on firm ground (Wong 2008). `thickness` sets the depth.
inline constexpr Soil snow_us =
    detail::snow_cover(detail::soil_row(1.6, 4370, 196720, 1030, 19.7, 0.04, 300));
/// 10 cm of softer, more cohesive snow on firm ground (Wong 2008).
inline constexpr Soil snow_sweden =
    detail::snow_cover(detail::soil_row(1.44, 10550, 66080, 6000, 20.7, 0.04, 300));
/// The Moon's surface, at the Moon's gravity (Lunar Sourcebook 1991).
inline constexpr Soil lunar_regolith =
    detail::soil_row(1, 1400, 820000, 170, 35, 0.0178, 1500, gravity::moon);
/// NASA Glenn's lunar simulant, a clean sand (Inotsume 2016, after Oravec 2009).
inline constexpr Soil grc1 = detail::soil_row(1.23, 0, 4330000, 500, 33.7, 0.024, 1630);
/// NASA Glenn's lunar simulant with silt. Its Bekker parameters are assumed.
inline constexpr Soil grc3 = detail::soil_row(0.9, 1000, 700000, 400, 42, 0.018, 1734);
/// A fine laboratory sand (Hurrell et al. 2025). Its Bekker parameters are assumed.
inline constexpr Soil toyoura_sand = detail::soil_row(1.1, 990, 1528430, 0, 34.3, 0.018, 1425);
/// Mojave Mars Simulant, a crushed basalt, measured on Earth. Only `kc` and `kphi` were checked against a
/// transcription.
inline constexpr Soil mars_simulant = detail::soil_row(1.4, 846000, 6708000, 600, 35, 0.015, 1550);
/// A sand trap: the setting of Project Chrono's Viper demo, and no measurement.
inline constexpr Soil chrono_viper_demo = detail::soil_row(1.1, 0, 200000, 0, 30, 0.01, 1600);
/// Project Chrono's example of a soft soil, and no measurement.
inline constexpr Soil chrono_soft = detail::soil_row(1.1, 0, 2000000, 0, 30, 0.01, 1600);
/// The sand under the wheels of Ding et al. 2011.
inline constexpr Soil ding_sand = detail::soil_row(1.1, 15600, 2407400, 250, 31.9, 0.011, 1605);
/// The sand under Pavlov and Johnson's wheels, partly tuned by them to those runs.
inline constexpr Soil pavlov_sand = detail::soil_row(1.46, 0, 8000000, 1000, 29, 0.021, 1330);

/// Never yields, and grips with a coefficient of 0.8 within half a millimetre of sliding.
inline constexpr Soil rock{.kc = 0,
                           .cohesion = 0,
                           .friction = degrees(38.66),
                           .shear_modulus = 5e-4,
                           .density = 2700,
                           .elastic = 1e8,
                           .thickness = 0.0};

/// A dry road. An all-terrain tyre grips it with a coefficient of about 0.85.
inline constexpr Soil asphalt{.kc = 0,
                              .cohesion = 0,
                              .friction = degrees(41),
                              .shear_modulus = 5e-4,
                              .density = 2300,
                              .elastic = 1e8,
                              .thickness = 0.0};
/// Packed earth, in which a truck leaves a track a few millimetres deep.
inline constexpr Soil dirt_road = detail::soil_row(0.8, 100000, 2.5e7, 5000, 35, 0.015, 1900);
/// 12 cm of soaked loam on a firm base.
inline constexpr Soil mud = detail::layer_of(detail::soil_row(0.5, 770, 150000, 2000, 8, 0.025, 1700), 0.12);

/// Every preset, with its source. New soils go at the end, before rock, because a terrain whose `other_soils`
/// are these saves them by their place.
inline constexpr std::array all{
    SoilPreset{"dry_sand", dry_sand, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_lll_15", sandy_loam_lll_15, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_lll_22", sandy_loam_lll_22, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_michigan_11", sandy_loam_michigan_11, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_michigan_23", sandy_loam_michigan_23, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_hanamoto_26", sandy_loam_hanamoto_26, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"sandy_loam_hanamoto_32", sandy_loam_hanamoto_32, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"clayey_soil_38", clayey_soil_38, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"clayey_soil_55", clayey_soil_55, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"heavy_clay_25", heavy_clay_25, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"heavy_clay_40", heavy_clay_40, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"lean_clay_22", lean_clay_22, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"lean_clay_32", lean_clay_32, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"lete_sand", lete_sand, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"upland_sandy_loam_51", upland_sandy_loam_51, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"rubicon_sandy_loam_43", rubicon_sandy_loam_43, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"north_gower_clayey_loam_46", north_gower_clayey_loam_46, "Wong 2008",
               "shear_modulus, density"},
    SoilPreset{"grenville_loam_24", grenville_loam_24, "Wong 2008", "shear_modulus, density"},
    SoilPreset{"snow_us", snow_us, "Wong 2008", "shear_modulus, density, thickness"},
    SoilPreset{"snow_sweden", snow_sweden, "Wong 2008", "shear_modulus, density, thickness"},
    SoilPreset{"lunar_regolith", lunar_regolith, "Lunar Sourcebook 1991", "density"},
    SoilPreset{"chrono_viper_demo", chrono_viper_demo, "Project Chrono example, not measured", "density"},
    SoilPreset{"chrono_soft", chrono_soft, "Project Chrono example, not measured", "density"},
    SoilPreset{"ding_sand", ding_sand, "Ding et al. 2011", ""},
    SoilPreset{"pavlov_sand", pavlov_sand, "Pavlov and Johnson 2022, partly tuned", ""},
    SoilPreset{"grc1", grc1, "Inotsume 2016, after Oravec 2009", ""},
    SoilPreset{"grc3", grc3, "NASA's bed, as Hu et al. give it", "n, kc, kphi, cohesion, shear_modulus"},
    SoilPreset{"toyoura_sand", toyoura_sand, "Hurrell et al. 2025", "n, kc, kphi, cohesion, shear_modulus"},
    SoilPreset{"mars_simulant", mars_simulant, "Senatore and Iagnemma 2014, partly unchecked",
               "shear_modulus"},
    SoilPreset{"asphalt", asphalt, "sulco's own, not measured", ""},
    SoilPreset{"dirt_road", dirt_road, "sulco's own, not measured", ""},
    SoilPreset{"mud", mud, "sulco's own, not measured", ""},
    SoilPreset{"rock", rock, "sulco's own, not measured", ""},
};

/// The preset of that name.
inline Result<Soil> named(std::string_view name) {
    for (const SoilPreset& preset : all) {
        if (preset.name == name) return preset.soil;
    }
    return Error{"there is no soil preset named \"" + std::string(name) + "\""};
}

}  // namespace soils
}  // namespace sulco
