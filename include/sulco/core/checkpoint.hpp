#pragma once
#include <cstddef>

#include "sulco/core/id.hpp"

namespace sulco {

/// Names a recent state of a world or a terrain, to which it can be rolled back.
using CheckpointId = Id<struct CheckpointTag>;

/// How many of them a ring holds, until `keep_checkpoints` says otherwise.
inline constexpr std::size_t usual_checkpoints = 16;

}  // namespace sulco
