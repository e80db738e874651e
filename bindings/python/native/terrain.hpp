#pragma once
#include <memory>
#include <utility>

#include "binding/guard.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::python {

/// `sulco.Terrain`: one of its own, or a world's.
using PyTerrain = Guarded<Terrain<float>>;

struct Contents;

/// `sulco.Checkpoint`, a class that Python cannot look into.
class PyCheckpoint {
public:
    explicit PyCheckpoint(CheckpointId of, std::shared_ptr<Contents> with = {})
        : id(of), contents(std::move(with)) {}

    CheckpointId id;
    std::shared_ptr<Contents> contents;  ///< Of a world.
};

}  // namespace sulco::python
