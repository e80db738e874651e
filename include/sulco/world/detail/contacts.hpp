#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "sulco/rover/detail/settling.hpp"
#include "sulco/world/detail/links.hpp"
#include "sulco/world/detail/obstacles.hpp"
#include "sulco/world/detail/rover_shapes.hpp"

namespace sulco::detail {

/// Two rovers' slots, the lower first.
using RoverPair = std::array<std::uint32_t, 2>;

/// All that a world's rovers meet besides the soil, as it lasts from step to step.
struct Contacts {
    bool enabled = true;              ///< Whether anything collides. Links hold either way.
    std::vector<RoverShapes> rovers;  ///< By slot.
    Obstacles obstacles;
    std::vector<WorldLink> links;  ///< In the order in which they were made.
    std::vector<Touch> touches;    ///< Sorted by their shapes. Those of sleeping rovers stay as they were.
    /// Sorted. These were put inside each other, and pass through each other until they have come apart.
    std::vector<RoverPair> passing;

    [[nodiscard]] const CollisionDef& def_of(const ShapeKey& shape) const {
        return shape.is_obstacle() ? obstacles.at(shape.index).def : rovers[shape.rover].def;
    }

    [[nodiscard]] const RoverShapes::Part& part(const ShapeKey& shape) const {
        return rovers[shape.rover].parts[shape.index];
    }

    void add_rover(std::uint32_t slot, RoverShapes shapes) {
        if (rovers.size() <= slot) rovers.resize(slot + 1);
        rovers[slot] = std::move(shapes);
    }

    /// Forgets a rover's touches, as if it had just been added. It wakes, with all that it touched.
    template <Scalar Real>
    void reset_contacts(std::uint32_t slot, Vehicles<Real>& vehicles) {
        rovers[slot].arrived = true;
        vehicles.at(slot)->wake();
        drop_touches(vehicles, [slot](const Touch& touch) { return touch.involves(slot); });
        std::erase_if(passing, [slot](const RoverPair& pair) { return pair[0] == slot || pair[1] == slot; });
    }

    template <Scalar Real>
    void redefine(std::uint32_t slot, const CollisionDef& def, Vehicles<Real>& vehicles) {
        const CollisionDef before = std::exchange(rovers[slot].def, def);
        if (before.layers != def.layers || before.meets != def.meets) reset_contacts(slot, vehicles);
        if (before.friction != def.friction) vehicles.at(slot)->wake();
    }

    /// When a rover has been put somewhere else.
    template <Scalar Real>
    void note_teleport(std::uint32_t slot, Vehicles<Real>& vehicles) {
        reset_contacts(slot, vehicles);
        rovers[slot].measured = false;
        for (WorldLink& link : links) {
            if (!link.involves(slot) || link.law.broken) continue;
            link.moved = true;
            link.wake(vehicles);
        }
    }

    /// Before a step, by when both ends of a link may have been moved. Returns how many broke.
    template <Scalar Real>
    int break_overstretched(const Vehicles<Real>& vehicles) {
        int broken = 0;
        for (WorldLink& link : links) {
            if (!std::exchange(link.moved, false)) continue;
            link.law.move_ends(glm::length(link.span(vehicles)));
            broken += link.law.broken ? 1 : 0;
        }
        return broken;
    }

    /// Before it leaves `vehicles`. Returns its shapes.
    template <Scalar Real>
    RoverShapes remove_rover(std::uint32_t slot, Vehicles<Real>& vehicles) {
        note_teleport(slot, vehicles);
        std::erase_if(links, [slot](const WorldLink& link) { return link.involves(slot); });
        return std::exchange(rovers[slot], {});
    }

    /// Wakes those that a new obstacle may be in the way of.
    template <Scalar Real>
    void wake_near(const Obstacle& obstacle, Vehicles<Real>& vehicles) {
        for (std::uint32_t slot = 0; enabled && slot < vehicles.size(); ++slot) {
            Vehicle<Real>* vehicle = vehicles.at(slot);
            if (!vehicle || !vehicle->asleep() || !meet(rovers[slot].def, obstacle.def)) continue;
            if (!rovers[slot].measured) vehicle->measure(rovers[slot]);
            if (intersect(rovers[slot].bounds, obstacle.placed().bounds())) vehicle->wake();
        }
    }

    /// Removes the touches for which `goes` holds, and wakes their rovers.
    template <Scalar Real>
    void drop_touches(Vehicles<Real>& vehicles, const std::predicate<const Touch&> auto& goes) {
        const std::size_t dropped = std::erase_if(touches, [&](const Touch& touch) {
            if (!goes(touch)) return false;
            for (const ShapeKey& shape : touch.shapes) {
                if (!shape.is_obstacle()) vehicles.at(shape.rover)->wake();
            }
            return true;
        });
        if (dropped > 0) renew_supports(vehicles);
    }

    /// A rover that would be put into an obstacle is dropped onto it instead. The placement is valid.
    template <Scalar Real>
    [[nodiscard]] Placement over_obstacles(const RoverModel<Real>& model, RoverShapes& shapes,
                                           const Terrain<Real>& terrain, Placement placement) {
        if (!enabled || obstacles.empty()) return placement;
        Multibody<Real> fresh(model.multibody());
        if (!fresh.teleport(terrain.frame() *
                            pose_above(terrain, outline_of(fresh, model.colliders()), placement)))
            return placement;
        shapes.measure(fresh);
        shapes.measured = false;
        shapes.place(fresh, 0);
        const auto is_clear = [&](double rise) {
            constexpr double clearance = 1e-4;  // [m]
            const Vec3 shift = terrain.frame().rotation * Vec3(0, 0, rise);
            bool clear = true;
            obstacles.query({shapes.bounds.centre + shift, shapes.bounds.half + clearance}, shapes.def,
                            [&](std::uint32_t slot) {
                                clear =
                                    clear && !shapes.overlaps(obstacles.at(slot).placed(), -clearance, shift);
                            });
            return clear;
        };
        if (!is_clear(0)) placement.drop += first_distance(1e6, is_clear);
        return placement;
    }

    /// Tells a touch's wheels what bears them, for their telemetry.
    template <Scalar Real>
    void report_supports(const Touch& touch, Vehicles<Real>& vehicles) const {
        const Vec3 force = touch.resultant().force;
        for (std::size_t i = 0; i < 2; ++i) {
            const ShapeKey& shape = touch.shapes[i];
            if (force == Vec3(0.0) || shape.is_obstacle() || !part(shape).wheel) continue;
            const double deflection =
                i == 0 && touch.tread && part(shape).wheel->tyre ? -touch.tread->gap : 0;
            const double sign = i == 0 ? 1 : -1;
            vehicles.at(shape.rover)
                ->supports.push_back({shape.index, force * sign, touch.normal * sign, deflection});
        }
    }

    /// The same for all wheels, after the touches have changed between steps.
    template <Scalar Real>
    void renew_supports(Vehicles<Real>& vehicles) const {
        vehicles.for_each([](Vehicle<Real>& vehicle) { vehicle.supports.clear(); });
        for (const Touch& touch : touches) report_supports(touch, vehicles);
    }

    template <Scalar Real>
    [[nodiscard]] std::vector<Collision> collisions(const Vehicles<Real>& vehicles) const {
        const auto name_of_body = [&](const ShapeKey& shape) {
            return vehicles.at(shape.rover)->model.def().multibody.bodies[part(shape).body].name;
        };
        std::vector<Collision> found;
        for (const Touch& touch : touches) {
            if (!touch.pushes()) continue;
            const TouchPoint sum = touch.resultant();
            const auto [first, second] = touch.shapes;
            Collision& collision = found.emplace_back(Collision{.rover = vehicles.id_at(first.rover),
                                                                .body = name_of_body(first),
                                                                .point = touch.origin + sum.arm,
                                                                .normal = touch.normal,
                                                                .force = sum.force,
                                                                .depth = std::max(-sum.gap, 0.0)});
            if (second.is_obstacle()) {
                collision.obstacle = obstacles.slots().id_at(second.index);
            } else {
                collision.other = vehicles.id_at(second.rover);
                collision.other_body = name_of_body(second);
            }
        }
        return found;
    }
};

}  // namespace sulco::detail
