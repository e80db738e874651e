#pragma once
#include "objects.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::c {

/// A terrain on its own, or a world's.
class GroundObject : public Object, public Saveable {
public:
    static constexpr const char* wanted = "a terrain or a world";

    [[nodiscard]] virtual Terrain<float>& terrain() = 0;

    virtual CheckpointId checkpoint() { return terrain().checkpoint(); }
    virtual Result<> roll_back(CheckpointId id) { return terrain().roll_back(id); }
    virtual Result<> keep_checkpoints(std::size_t count) { return terrain().keep_checkpoints(count); }

    /// For a change that a rollback could not undo, since it could not bring a handle back.
    void drop_checkpoints() { take(keep_checkpoints(kept_checkpoints)); }

    std::size_t kept_checkpoints = usual_checkpoints;
};

TerrainDef terrain_def_of(const sulco_terrain_def* given, const char* name);

}  // namespace sulco::c
