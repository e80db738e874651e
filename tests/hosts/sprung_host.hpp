#pragma once
#include <doctest/doctest.h>

#include <cmath>
#include <optional>

#include "hosts/euler_host.hpp"
#include "sulco/terrain/sprung_wheels.hpp"

/// Sprung wheels under a chassis that the least of engines moves.
template <sulco::Scalar Real = float>
struct SprungHost {
    SprungHost(const sulco::TerrainDef& ground, const sulco::SprungWheelsDef& def,
               const sulco::HostBody& chassis)
        : terrain(*sulco::Terrain<Real>::make(ground)),
          wheels(*sulco::SprungWheels<Real>::make(terrain, def)),
          body(chassis) {}

    /// @param start Of the rover, in the world.
    SprungHost(const sulco::TerrainDef& ground, const sulco::RoverDef& rover, const sulco::Pose& start,
               const sulco::Quat& axes = sulco::Pose{}.rotation)
        : terrain(*sulco::Terrain<Real>::make(ground)),
          wheels(*sulco::SprungWheels<Real>::of(terrain, rover, axes)),
          body(*sulco::chassis_of(rover, axes)) {
        body.pose = start * body.pose;
    }

    sulco::Terrain<Real> terrain;
    sulco::SprungWheels<Real> wheels;
    sulco::HostBody body;
    std::optional<sulco::HostContact> floor;
    sulco::Vec3 push{0.0};    ///< The host's own, of which the wheels are not told [N].
    sulco::Vec3 torque{0.0};  ///< The same, as a torque [N m].
    double dt = 1.0 / 60;
    sulco::Flags flags;

    /// Returns the way that it went.
    sulco::Vec3 run(double seconds) {
        const sulco::Vec3 start = body.pose.position;
        for (long step = std::lround(seconds / dt); step > 0; --step) {
            for (std::size_t i = 0; floor && i < wheels.size(); ++i) REQUIRE(wheels.touch(i, *floor));
            const sulco::ChassisWrench wrench = wheels.step(body, dt);
            euler_step(body, wrench.force + body.mass * terrain.gravity() + push, wrench.torque + torque, dt);
            flags |= wrench.flags;
            flags |= terrain.commit(dt);
        }
        return body.pose.position - start;
    }
};
