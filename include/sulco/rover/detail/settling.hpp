#pragma once
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "sulco/rover/detail/multibody_rover.hpp"
#include "sulco/rover/placement.hpp"
#include "sulco/rover/suitable_cell.hpp"
#include "sulco/scene/tessellate.hpp"

namespace sulco::detail {

/// Points on a rover's colliders, in its chassis frame.
template <Scalar Real>
[[nodiscard]] std::vector<Vec3> outline_of(const Multibody<Real>& multibody,
                                           std::span<const Collider> colliders) {
    const Pose to_chassis = inverse(multibody.pose(multibody.model().root()));
    std::vector<Vec3> points;
    for (const Collider& collider : colliders) {
        const Pose pose = to_chassis * multibody.pose(collider.body) * collider.pose;
        const Wheel* wheel = std::get_if<Wheel>(&collider.shape);
        const Mesh mesh = wheel ? tessellate(Wheel{wheel->radius, wheel->width}) : tessellate(collider.shape);
        for (const Vec3& vertex : mesh.vertices) points.push_back(pose * vertex);
    }
    if (points.empty()) points.emplace_back(0.0);
    return points;
}

/// The pose, in the terrain's frame, at which an outline lies along the ground under it and `drop` clear of
/// it.
template <Scalar Real>
[[nodiscard]] Pose pose_above(const Terrain<Real>& terrain, const std::vector<Vec3>& outline,
                              const Placement& placement) {
    Vec2 reach(terrain.cell());
    for (const Vec3& point : outline) reach = glm::max(reach, glm::abs(Vec2(point)));
    const Vec2 ahead = direction_at(placement.heading);
    const auto across = [&](const Vec2& arm) {
        const double rise =
            terrain.height(placement.position + arm) - terrain.height(placement.position - arm);
        return Vec3(2.0 * arm, rise);
    };
    const Vec3 x = glm::normalize(across(reach.x * ahead));
    const Vec3 z = glm::normalize(glm::cross(x, across(reach.y * Vec2(-ahead.y, ahead.x))));
    Pose pose{Vec3(placement.position, 0), glm::quat_cast(Mat3(x, glm::cross(z, x), z))};

    const auto depth_of = [&](const Vec3& point) {
        const Vec3 placed = pose * point;
        return terrain.height(Vec2(placed)) - placed.z;
    };
    double deepest = depth_of(outline.front());
    for (const Vec3& point : outline) deepest = std::max(deepest, depth_of(point));
    pose.position.z = deepest + placement.drop;
    return pose;
}

/// Brings a rover to rest in long steps, each of which starts from a standstill.
template <Scalar Real, Scalar SoilReal>
class Settling {
public:
    /// In each step, free fall would cover a quarter of the first shape.
    Settling(MultibodyRover<Real, SoilReal>& rover, Terrain<SoilReal>& terrain)
        : rover_(rover),
          terrain_(terrain),
          dt_(std::min(1.0,
                       std::sqrt(0.25 * rover.colliders.front().reach / glm::length(terrain.gravity())))),
          positions_(rover.colliders.size(), Vec3(0.0)) {}

    /// Lowers it until the soil carries it. Nothing is committed, so the soil forgets any overshoot on the
    /// way. It forgets its shear too, so on a slope each step slides a little, and is put back.
    void sink_in(const Placement& placement) {
        for (int steps = 0; steps < 100; ++steps) {
            step();
            Pose pose = inverse(terrain_.frame()) * rover_.multibody.pose(rover_.chassis());
            const double rise =
                terrain_.ground(placement.position).base - terrain_.ground(Vec2(pose.position)).base;
            pose.position = Vec3(placement.position, pose.position.z + rise);
            pose.rotation =
                rotation_by({0, 0, placement.heading - heading_of(pose.rotation)}) * pose.rotation;
            if (!rover_.multibody.teleport(terrain_.frame() * pose) || has_stopped()) return;
        }
    }

    /// Makes the ruts, and builds the shear that holds it. For all else on the terrain, no time passes.
    void make_ruts() {
        for (int steps = 0; steps < 8; ++steps) {
            terrain_.hold_all();
            step();
            rover_.flags |= terrain_.commit(1e-9);
            if (has_stopped()) break;
        }
        // Lays down the soil that it has pushed aside. Placing the next rover would do so, and change its
        // run.
        terrain_.hold_all();
        rover_.flags |= terrain_.commit(1e-9);
    }

private:
    void step() {
        rover_.wrap_belts(terrain_);
        rover_.step(terrain_, dt_, rover_.tolerance(terrain_).strict(),
                    [&](const ColliderState& collider, double dt, Derivative derivative) {
                        return move_collider(terrain_, collider, dt, derivative);
                    });
        rover_.multibody.stop();
        for (ColliderState& collider : rover_.colliders) collider.twist = {};
    }

    /// Whether its shapes have moved by under a thousandth of free fall since this was last asked.
    bool has_stopped() {
        double moved = 0;
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            const Vec3 position =
                rover_.multibody.pose(rover_.colliders[i].body) * rover_.colliders[i].local.position;
            moved = std::max(moved, glm::distance(std::exchange(positions_[i], position), position));
        }
        return moved < 1e-3 * glm::length(terrain_.gravity()) * square(dt_);
    }

    MultibodyRover<Real, SoilReal>& rover_;
    Terrain<SoilReal>& terrain_;
    double dt_;
    std::vector<Vec3> positions_;
};

/// Puts a rover down as its description has it, braked. The placement is valid.
template <Scalar Real, Scalar SoilReal>
Result<> place(MultibodyRover<Real, SoilReal>& rover, Terrain<SoilReal>& terrain,
               const Placement& placement) {
    Multibody<Real> fresh(rover.model.multibody());
    const Pose pose = pose_above(terrain, outline_of(fresh, rover.model.colliders()), placement);
    Result<> placed = Require()
                          .also(fresh.set_gravity(terrain.gravity()))
                          .also(fresh.teleport(terrain.frame() * pose))
                          .result();
    if (!placed) return placed;
    rover.multibody = std::move(fresh);
    rover.clear_contacts();
    for (std::size_t i = 0; i < rover.model.def().wheels.size(); ++i) {
        // A wheel that is a mesh has no tyre to inflate.
        if (const auto& tyre = rover.model.def().wheels[i].shape.tyre)
            static_cast<void>(terrain.inflate(rover.colliders[i].shape, tyre->inflation));
    }
    if (rover.car) {
        rover.car->reset();
        static_cast<void>(rover.multibody.set_shaft_rows(rover.car->rows()));  // So that no step allocates.
    }
    Result<> braked = drive_wheels(rover, rover.model.layout(), {});

    const bool can_sink = glm::length(terrain.gravity()) > 0 && !rover.colliders.empty() &&
                          !rover.model.def().multibody.anchored;
    if (placement.settled && placement.drop == 0 && can_sink) {
        Settling settling(rover, terrain);
        settling.sink_in(placement);
        settling.make_ruts();
    }
    return braked;
}

/// Under 4 cells in radius or 3 in width, a wheel's speed on sand can be wrong by a tenth or far more.
inline Result<> require_resolved_wheels(const RoverDef& rover) {
    for (const WheelDef& wheel : rover.wheels) {
        const auto [radius, width] = std::pair(wheel.shape.radius, wheel.shape.width);
        const bool is_shape = radius > 0 && width > 0;  // The terrain names the fault of any other.
        if (!is_shape || std::min(radius / 4, width / 3) > default_cell * (1 - 1e-9)) continue;
        return Error{"the wheel of joint \"" + wheel.joint + "\", " + to_text(radius) + " m in radius and " +
                     to_text(width) + " m wide, is too small for the default cell of " +
                     to_text(default_cell) + " m; give the terrain a cell of " +
                     to_text(suitable_cell(rover))};
    }
    return {};
}

/// Checks a new rover and its placement, and adds its shapes to the terrain, or leaves that as it was.
template <Scalar Real>
Result<> add_to_terrain(MultibodyRover<Real>& rover, Terrain<Real>& terrain, const Placement& placement) {
    const RoverDef& def = rover.model.def();
    if (rover.model.colliders().empty() && !def.multibody.anchored && terrain.gravity() != Vec3(0.0))
        return Error{"rover \"" + def.name +
                     "\" has no wheel and no collider, so it would fall through the ground"};
    Result<> done = validate(placement);
    if (done && terrain.cell_is_default()) done = require_resolved_wheels(def);
    if (done) done = rover.add_shapes(terrain);
    if (!done) rover.remove_shapes(terrain);
    return done;
}

/// The same, and places it.
template <Scalar Real>
Result<> add_and_place(MultibodyRover<Real>& rover, Terrain<Real>& terrain, const Placement& placement) {
    Result<> done = add_to_terrain(rover, terrain, placement);
    if (done) done = place(rover, terrain, placement);
    if (!done) rover.remove_shapes(terrain);
    return done;
}

}  // namespace sulco::detail
