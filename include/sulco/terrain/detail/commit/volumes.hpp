#pragma once
#include <cmath>

#include "sulco/terrain/detail/commit/terrain_state.hpp"

namespace sulco::detail {

/// Checks the commits' running balance against the cells: the soil that is missing from ruts must all be in
/// berms, compacted or carried.
template <Scalar Real>
[[nodiscard]] SoilVolumes volumes_of(const TerrainState<Real>& state) {
    const Ground<Real>& ground = state.ground;
    SoilVolumes volumes{.compacted = ground.balance.compacted};
    ground.grid.for_each_stored([&](const Tile<Real>& tile) {
        for (const double lift : tile.cells->rut.lift)
            (lift < 0 ? volumes.ruts : volumes.berms) += std::abs(lift) * square(ground.cell);
    });
    state.shapes.for_each([&](const ContactShape<Real>& shape) { volumes.carried += shape.spoil.volume(); });
    const double missing =
        volumes.ruts + ground.balance.edited - volumes.berms - volumes.compacted - volumes.carried;
    volumes.error = volumes.ruts > 0 ? std::abs(missing) / volumes.ruts : 0;
    return volumes;
}

}  // namespace sulco::detail
