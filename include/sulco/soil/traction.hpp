#pragma once
#include "sulco/core/detail/require.hpp"

namespace sulco {

/// The constants of the default traction law, the same for every soil and shape. `sulco fit-law` finds them
/// from published wheels, and docs/soil.md has their equations. None has a unit.
struct TractionConstants {
    double grip = 0.503;          ///< A surface slips at this share of `c + p sin φ`. Up to 1.
    double shear_length = 0.221;  ///< The share of Janosi's K over which that grip builds up.
    double excavation = 0.458;    ///< The layer that a spinning rim sweeps away, in lengths of its patch.
    double weight_thrust = 12.7;  ///< Scales the thrust on buried grousers that comes from the soil's weight.
    double surcharge_thrust = 0.386;  ///< Scales the thrust that comes from the pressure under the rim.
    double smooth_thrust = 0.254;     ///< The share of both that a buried rim with no grousers meets.
    /// The torque that digging takes, over the load and the arc that it buries.
    double digging_torque = 0.716;
    double ploughing = 29.5;  ///< How much a locked wheel weakens loose soil, for each unit of steepness.
    /// The drag of the heap that a locked wheel pushes, over its load, for each unit of weakening.
    double heap_drag = 0.32;
    double scraping = 6.51;     ///< How many times more a flank excavates than a rim, over the same sliding.
    double wall_thrust = 2.04;  ///< The weight term of a buried wall's thrust, in units of Terzaghi's Nq.
};

/// Names the first field that is out of its range.
inline Result<> validate(const TractionConstants& constants) {
    return detail::Require()
        .within("traction grip", constants.grip, 0.01, 1)
        .within("traction shear_length", constants.shear_length, 0.01, 100)
        .within("traction excavation", constants.excavation, 0, 10)
        .within("traction weight_thrust", constants.weight_thrust, 0, 100)
        .within("traction surcharge_thrust", constants.surcharge_thrust, 0, 100)
        .within("traction smooth_thrust", constants.smooth_thrust, 0, 1)
        .within("traction digging_torque", constants.digging_torque, 0, 10)
        .within("traction ploughing", constants.ploughing, 0, 1000)
        .within("traction heap_drag", constants.heap_drag, 0, 10)
        .within("traction scraping", constants.scraping, 0, 100)
        .within("traction wall_thrust", constants.wall_thrust, 0, 100)
        .result();
}

}  // namespace sulco
