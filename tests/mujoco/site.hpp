#pragma once
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <memory>
#include <optional>
#include <string>

#include "approx.hpp"
#include "sulco/engines/mujoco.hpp"
#include "sulco/soil/presets.hpp"

namespace in_mujoco {

using namespace sulco;

inline std::string example(const std::string& path) {
    std::ifstream file(SULCO_EXAMPLES_DIR "/" + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// A model with its data.
struct Simulation {
    explicit Simulation(const std::string& xml) {
        std::array<char, 256> error{};
        const std::unique_ptr<mjSpec, decltype(&mj_deleteSpec)> spec(
            mj_parseXMLString(xml.c_str(), nullptr, error.data(), error.size()), mj_deleteSpec);
        REQUIRE_MESSAGE(spec, doctest::String(error.data()));
        model.reset(mj_compile(spec.get(), nullptr));
        REQUIRE_MESSAGE(model, doctest::String(mjs_getError(spec.get())));
        data.reset(mj_makeData(model.get()));
    }

    std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model{nullptr, mj_deleteModel};
    std::unique_ptr<mjData, decltype(&mj_deleteData)> data{nullptr, mj_deleteData};
};

/// The same on soil.
struct Site : Simulation {
    explicit Site(const std::string& xml, const MujocoSoilDef& def = {}, const Soil& kind = soils::dry_sand)
        : Simulation(xml),
          terrain(*Terrain<float>::make(*mujoco_terrain(*model, *data, {.soil = kind}, def))),
          soil(*MujocoSoil<float>::make(*model, *data, terrain, def)) {}

    /// Calls `each` before every step.
    void run(double seconds, const auto& each) {
        for (long step = std::lround(seconds / model->opt.timestep); step > 0; --step) {
            each();
            flags |= soil.step();
        }
    }
    void run(double seconds) {
        run(seconds, [] {});
    }

    Terrain<float> terrain;
    MujocoSoil<float> soil;
    Flags flags;
};

/// The mean and the range of a series.
struct Series {
    double sum = 0, count = 0, lowest = 1e30, highest = -1e30;

    void add(double value) {
        sum += value;
        ++count;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
    [[nodiscard]] double mean() const { return sum / count; }
    [[nodiscard]] double ripple() const { return highest - lowest; }
};

inline constexpr std::array integrators{mjINT_EULER, mjINT_RK4, mjINT_IMPLICIT, mjINT_IMPLICITFAST};

}  // namespace in_mujoco
