#pragma once
#include <string>

#include "backend.hpp"
#include "neighbour.hpp"

namespace bridge {

/// Engines' compiler flags cannot be mixed, so each back end is a library beside this one. It stays loaded,
/// because handles into its scene may outlive its world.
inline MadeBackend make_backend(const std::string& name, const sulco::TerrainDef& def) {
    const auto entry = neighbour_function("sulco_backend_" + name, "sulco_make_backend");
    if (!entry)
        return sulco::Error{"the " + name +
                            " back end is not built, or cannot be loaded: " + entry.error().message};
    MadeBackend made = sulco::Error{};
    reinterpret_cast<decltype(&sulco_make_backend)> (*entry)(def, made);
    return made;
}

}  // namespace bridge
