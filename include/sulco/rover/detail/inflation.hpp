#pragma once
#include <cstddef>
#include <optional>
#include <span>

#include "sulco/coupling/detail/collider.hpp"

namespace sulco::detail {

/// Sets the pressure in the tyre of one wheel, or else in every tyre [Pa].
/// @param wheels The colliders of a rover's wheels.
template <Scalar Real>
Result<> inflate_tyres(Terrain<Real>& terrain, std::span<const ColliderState> wheels, double inflation,
                       std::optional<std::size_t> wheel = {}) {
    if (wheel) {
        const auto known = Require().within("wheel", double(*wheel), 0, double(wheels.size()) - 1).result();
        return known ? terrain.inflate(wheels[*wheel].shape, inflation) : known;
    }
    bool has_tyres = false;
    for (const ColliderState& collider : wheels) {
        if (!terrain.tyre(collider.shape)) continue;
        has_tyres = true;
        if (Result<> done = terrain.inflate(collider.shape, inflation); !done) return done;
    }
    return has_tyres ? Result<>() : Error{"the rover has no tyre to inflate"};
}

}  // namespace sulco::detail
