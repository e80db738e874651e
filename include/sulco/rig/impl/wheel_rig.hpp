#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/rig/detail/carriage.hpp"
#include "sulco/rig/wheel_rig.hpp"
#include "sulco/soil/laws.hpp"

namespace sulco {

SULCO_FUNCTION double suitable_cell(const Soil& soil, const WheelRun& run) {
    const Wheel& wheel = run.wheel;
    const double pressure_length = run.load / (bekker_modulus(soil, wheel.width) * wheel.width);
    const double sinkage = std::pow(1.5 * pressure_length / std::sqrt(2 * wheel.radius), 1 / (soil.n + 0.5));
    const double patch_length = std::sqrt(2 * wheel.radius * sinkage);
    const double cell = std::clamp(patch_length / 8, wheel.radius / 50, wheel.radius / 16);
    return std::clamp(std::min(std::max(cell, wheel.width / 100), wheel.width / 8), 5e-4, 10.0);
}

namespace detail {

template <Scalar Real>
WheelResult run_one_pass(Carriage<Real>& carriage, const WheelRun& run, double dt, int steps) {
    const int settling = steps / 2;
    const Vec3 ahead(std::cos(run.slip_angle), -std::sin(run.slip_angle), 0);
    const Vec3 left(-ahead.y, ahead.x, 0);
    WheelResult mean;
    for (int i = 0; i < steps; ++i) {
        const Contact contact = carriage.step(run.load, dt);
        mean.flags |= contact.flags;
        if (i < settling) continue;
        const double share = 1.0 / (steps - settling);
        mean.pull += share * glm::dot(contact.force, ahead);
        mean.side -= share * glm::dot(contact.force, left) * (run.slip_angle < 0 ? -1 : 1);
        mean.torque -= share * glm::dot(contact.torque, left);
        mean.sinkage += share * (run.wheel.radius - carriage.pose.position.z - contact.deflection);
        mean.deflection += share * contact.deflection;
        mean.patch_length += share * contact.patch.length_along(Vec2(ahead));
        mean.aligning += share * contact.torque.z * (run.slip_angle < 0 ? -1 : 1);
    }
    return mean;
}

}  // namespace detail

template <Scalar Real>
Result<WheelResult> run_wheel(const Soil& soil, const WheelRun& run, const RigDef& rig) {
    if (auto valid = detail::Require()
                         .also(validate(soil))
                         .also(validate(run))
                         .positive("step", rig.step.value_or(1))
                         .result();
        !valid)
        return valid.error();
    const double cell = rig.cell.value_or(suitable_cell(soil, run));
    auto terrain = Terrain<Real>::make({.soil = soil,
                                        .cell = cell,
                                        .gravity = rig.gravity,
                                        .classical = rig.classical,
                                        .traction = rig.traction});
    if (!terrain) return terrain.error();
    const auto wheel = terrain->add(run.wheel);
    if (!wheel) return wheel.error();

    // A wheel that spins on the spot never becomes steady, so the rim's travel is limited too.
    constexpr double hub_radii = 5, rim_radii = 50, most_steps = 2e6;
    const double radius = run.wheel.radius;
    const double seconds = radius / std::max(run.hub_speed / hub_radii, run.rim_speed / rim_radii);
    const double dt = rig.step.value_or(cell / std::max(3 * run.hub_speed, run.rim_speed));
    const double steps = std::max(40.0, std::ceil(seconds / dt));
    if (steps * run.passes > most_steps) {
        return Error{"the run would take " + detail::to_text(steps * run.passes) +
                     " steps, but must take at most " + detail::to_text(most_steps) +
                     "; use a longer step or a faster wheel"};
    }

    // The hub travels along x, and the wheel is turned away from that by the slip angle.
    const Pose start{{0, 0, radius}, rotation_by({0, 0, -run.slip_angle})};
    WheelResult result;
    for (int pass = 0; pass < run.passes; ++pass) {
        detail::Carriage<Real> carriage(*terrain, *wheel, detail::reach_of(run.wheel), start);
        carriage.twist = {{run.hub_speed, 0, 0}, start.rotation * Vec3(0, run.rim_speed / radius, 0)};
        result = detail::run_one_pass(carriage, run, dt, static_cast<int>(steps));
        terrain->commit(dt);  // The wheel is lifted.
    }
    return result;
}

}  // namespace sulco
