#pragma once
#include <cstddef>
#include <optional>
#include <span>

#include "sulco/core/result.hpp"
#include "sulco/soil/soil.hpp"

namespace sulco {

/// The `soil` and `classical` of the terrain that a world was saved on.
struct SavedSoil {
    Soil soil{};             ///< The terrain's first soil.
    bool classical = false;  ///< Whether it had the classical law.
};

/// Reads them from a world's snapshot, to make the world that goes on from it. Format version 1 has none.
Result<std::optional<SavedSoil>> saved_soil(std::span<const std::byte> snapshot);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/world/impl/saved_soil.hpp"
#endif
