#pragma once
#include <cstdint>
#include <random>

#include "sulco/core/pose.hpp"

/// The same numbers with every standard library, which its distributions do not give.
class Seeded {
public:
    explicit Seeded(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0;
    }
    sulco::Vec3 vector(double size) {
        return sulco::Vec3{between(-size, size), between(-size, size), between(-size, size)};
    }

private:
    std::mt19937 engine_;
};
