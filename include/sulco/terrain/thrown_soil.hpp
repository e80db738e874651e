#pragma once
#include "sulco/core/pose.hpp"
#include "sulco/terrain/definition.hpp"

namespace sulco {

/// The soil that a spinning wheel flings, for an emitter of particles. It is all 0 while there is none. The
/// terrain itself lays what is dug straight back into the rut.
struct ThrownSoil {
    double rate = 0;     ///< [kg/s]. It has not been compared with a measurement.
    Vec3 point{0.0};     ///< Where the rim comes out of the ground, in the world [m].
    Vec3 velocity{0.0};  ///< Of the rim at that point, in the world [m/s].
    SoilIndex soil = 0;  ///< Which soil it is, for its colour.
};

}  // namespace sulco
