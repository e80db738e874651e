#pragma once
#include "sulco/core/id.hpp"

namespace sulco {

/// Names a recent state of a world or a terrain, to which it can be rolled back.
using CheckpointId = Id<struct CheckpointTag>;

}  // namespace sulco
