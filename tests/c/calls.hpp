#pragma once
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "sulco/sulco.h"

#define REQUIRE_OK(call) REQUIRE_MESSAGE((call) == SULCO_OK, std::string(sulco_error()))

/// All 0 but its size.
template <class Struct>
Struct sized() {
    Struct value{};
    value.size = sizeof value;
    return value;
}

inline bool error_has(const char* words) {
    return std::string(sulco_error()).find(words) != std::string::npos;
}

/// Destroys its object at the end of a test.
struct Owned {
    Owned() = default;
    Owned(const Owned&) = delete;
    ~Owned() { sulco_destroy(handle); }
    operator sulco_handle() const { return handle; }

    sulco_handle handle = 0;
};

struct Preset : Owned {
    explicit Preset(const char* name) { REQUIRE_OK(sulco_model_named(name, &handle)); }
};

inline constexpr double coarse_cell = 0.05;

struct Sand : Owned {
    Sand() {
        const sulco_terrain_def def{.size = sizeof def, .cell = coarse_cell};
        REQUIRE_OK(sulco_terrain_create(&def, &handle));
    }
};

struct SandWorld : Owned {
    SandWorld() {
        const sulco_terrain_def def{.size = sizeof def, .cell = coarse_cell};
        REQUIRE_OK(sulco_world_create(&def, nullptr, &handle));
    }

    sulco_vehicle add(const char* preset, double x = 0, double y = 0) const {
        const sulco_placement placement{sizeof placement, x, y};
        sulco_vehicle vehicle = 0;
        REQUIRE_OK(sulco_world_add(handle, Preset(preset), &placement, &vehicle));
        return vehicle;
    }

    void run(int steps) const {
        while (steps-- > 0) REQUIRE_OK(sulco_world_step(handle, 1.0 / 60, nullptr));
    }
};

inline uint64_t hash_of(sulco_handle object) {
    uint64_t hash = 0;
    REQUIRE_OK(sulco_state_hash(object, &hash));
    return hash;
}

inline std::vector<uint8_t> snapshot_of(sulco_handle object) {
    size_t count = 0;
    REQUIRE_OK(sulco_save(object, nullptr, 0, &count));
    std::vector<uint8_t> bytes(count);
    REQUIRE_OK(sulco_save(object, bytes.data(), bytes.size(), &count));
    return bytes;
}
