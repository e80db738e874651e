#pragma once
#include "objects.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::c {

/// A terrain on its own, or a world's.
class GroundObject : public Object, public Saveable {
public:
    static constexpr const char* wanted = "a terrain or a world";

    [[nodiscard]] virtual Terrain<float>& terrain() = 0;
};

TerrainDef terrain_def_of(const sulco_terrain_def* given, const char* name);

}  // namespace sulco::c
