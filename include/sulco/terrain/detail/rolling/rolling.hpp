#pragma once
#include "sulco/core/pose.hpp"

// What passes between a terrain and a wheel at low detail, which meets the soil without its cells. All is in
// the terrain's frame.
namespace sulco::detail {

/// The ground at a point, and the soil at a second one ahead of it.
struct GroundProbe {
    double base = 0;        ///< The height of the base surface [m].
    double rise = 0;        ///< Of that, to the point ahead [m].
    double relief = 0;      ///< Of the soil there above the base, as it lay before any shape worked it [m].
    double compaction = 0;  ///< Of that soil [m].
    bool mapped = true;
};

/// An upright wheel that has rolled as it does now for at least the length of its patch.
struct Rolling {
    double radius = 0, width = 0;  ///< [m]
    Vec2 point{0.0};               ///< Of its hub.
    Vec3 up{0, 0, 1};              ///< The ground's normal.
    Vec3 ahead{1, 0, 0};           ///< Along the ground, across its axle.
    Vec2 velocity{0.0};            ///< Of its hub, ahead and to the left [m/s].
    double spin = 0;               ///< [rad/s]
    double load = 0;               ///< [N]
    double thrust = 0;             ///< The share of its grip that pushes it ahead, from -1 to 1.
    double compaction = 0;         ///< Of the soil that it comes to [m].
    double belt_ahead = 0;         ///< How far a belt has lain on that soil already [m].
    double depth = 0;              ///< The warm start for `Traction::depth`, or 0 [m].
    double seconds = 0;            ///< By which the law's state advances.
};

/// The soil's response to a `Rolling` wheel.
struct Traction {
    double depth = 0;       ///< Of its lowest point, below the soil that bears it [m].
    double sinkage = 0;     ///< Below the soil as it lay before any shape worked it [m].
    double deflection = 0;  ///< Of a tyre [m].
    double rut = 0;         ///< The compaction that it leaves [m].
    double length = 0;      ///< Of its patch [m].

    // Its surface slides ahead at `hub_share x velocity - lever x spin`.
    double hub_share = 1;
    double lever = 0;          ///< [m]
    double grip = 0;           ///< The shear force at full strength [N].
    double forward_share = 1;  ///< The part of that force which lies along the ground.
    double shear_length = 1;   ///< The sliding over which it builds up [m].
    double renewal = 0;        ///< How fast travel brings unsheared soil [1/m].

    Vec2 drag{0.0};     ///< Against its travel ahead, and to the side [N].
    double torque = 0;  ///< Against its spin [N m].
};

/// The ground that a wheel has passed over.
struct Stroke {
    Vec2 from{0.0}, to{0.0};
    double width = 0;  ///< [m]
};

}  // namespace sulco::detail
