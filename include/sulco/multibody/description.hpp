#pragma once
#include <optional>
#include <string>
#include <vector>

#include "sulco/core/inertia.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/drivetrain/motor.hpp"

/// @file
/// A mechanism as plain data, whoever simulates it. Parts refer to each other by name. On a prismatic joint,
/// read metres for radians and newtons for newton metres.

namespace sulco {

/// As `BodyDef::inertia`, asks for one that suits the body's mass. A rover's body gets that of its wheel or
/// its colliders, taken as solid. Any other gets that of a cube as dense as water, stretched to the joints it
/// carries.
inline constexpr double automatic_inertia = -1;

/// A rigid body. Its frame is that of the joint that carries it.
struct BodyDef {
    std::string name{};               ///< By which joints and other parts refer to it.
    double mass = 1;                  ///< [kg]. It may be 0 where the body carries others that have mass.
    Vec3 centre_of_mass{0.0};         ///< In the body's frame [m].
    Mat3 inertia{automatic_inertia};  ///< About the centre of mass, in the body's axes [kg m²].
    double linear_drag = 0;           ///< Coasting, its velocity decays as `exp(-drag t)` at any step [1/s].
    double angular_drag = 0;          ///< The same for its spin [1/s].
    double quadratic_drag = 0;        ///< Air drag: it slows by this times its speed squared [1/m].
};

/// Both drags on a body's velocity, at the `speed` of its centre of mass [1/s].
[[nodiscard]] inline double drag_rate(const BodyDef& body, double speed) {
    return body.linear_drag + body.quadratic_drag * speed;
}

/// How a joint lets its child move.
enum class JointType {
    fixed,      ///< Not at all.
    revolute,   ///< Turns about `axis`.
    prismatic,  ///< Slides along `axis`.
    universal,  ///< Turns about `axis`, then about `second_axis`.
    spherical,  ///< Turns any way.
    free,       ///< Slides and turns any way.
};

/// The range of a joint, between stops that do not bounce [rad].
struct JointLimits {
    double lower = 0;  ///< The least position [rad].
    double upper = 0;  ///< The greatest position [rad].
};

/// Hangs `child` from `parent`. Damping, friction and armature act on each of the joint's axes. The members
/// from `stiffness` on are for revolute and prismatic joints alone.
struct JointDef {
    std::string name{};                    ///< By which commands and other parts refer to it.
    JointType type = JointType::revolute;  ///< How it lets the child move.
    std::string parent{};                  ///< The name of the body that carries it.
    std::string child{};                   ///< The name of the body that it carries.
    Pose frame{};                          ///< The child's frame in the parent's, with the joint at 0.
    Vec3 axis{0.0, 1.0, 0.0};              ///< In the child's frame at 0, of any length.
    Vec3 second_axis{0.0, 0.0, 1.0};       ///< Of a universal joint: fixed in the child.
    double damping = 0;                    ///< [N m s/rad]
    double friction = 0;                   ///< The torque that dry friction holds [N m].
    double armature = 0;                   ///< Inertia of a geared rotor, as the joint feels it [kg m²].
    double stiffness = 0;                  ///< Of a spring in the joint [N m/rad].
    double rest = 0;                       ///< Where that spring is slack [rad].
    std::optional<JointLimits> limits{};   ///< Without them it can move without end.
    std::optional<MotorDef> motor{};       ///< Without one it takes no command.
};

/// A point fixed on a body.
struct Anchor {
    std::string body{};  ///< The body's name.
    Vec3 point{0.0};     ///< In the body's frame [m].
};

/// A spring and damper along the line between two points.
struct SpringDef {
    std::string name{};                   ///< What errors call it.
    Anchor from{};                        ///< One end.
    Anchor to{};                          ///< The other end, on another body.
    double stiffness = 1e3;               ///< [N/m]
    double damping = 0;                   ///< [N s/m]
    std::optional<double> rest_length{};  ///< [m]. Unless given, its length with every joint at 0.
};

/// What a loop holds together.
enum class LoopType {
    point,  ///< The two points stay together.
    hinge,  ///< They stay together, and the bodies turn against each other only about `axis`.
    rod,    ///< They stay `length` apart.
};

/// Closes a loop that the tree of joints leaves open. It may repeat what the joints or other loops demand.
struct LoopDef {
    std::string name{};               ///< What errors call it.
    LoopType type = LoopType::point;  ///< What it holds together.
    Anchor from{};                    ///< One of its two points.
    Anchor to{};                      ///< The other point, on another body.
    Vec3 axis{0.0, 1.0, 0.0};         ///< Of a hinge, in the frame of `from.body` with every joint at 0.
    std::optional<double> length{};   ///< Of a rod [m]. Unless given, its length with every joint at 0.
};

/// One joint's part in a coupling.
struct CouplingTerm {
    std::string joint{};  ///< The name of a revolute or prismatic joint.
    double ratio = 1;     ///< The weight of its position in the sum.
};

/// Keeps the sum of `ratio x position` over some joints at `offset`. A rocker differential is `{left, 1},
/// {right, 1}`; an axle's is `{left, 1}, {right, 1}, {shaft, -2}`; a gear is `{driven, 1}, {driver, -ratio}`.
struct CouplingDef {
    std::string name{};                 ///< What errors call it.
    std::vector<CouplingTerm> terms{};  ///< The joints that it ties together.
    double offset = 0;                  ///< The value that the sum keeps [rad or m].
    /// Makes it a spring on that sum, as an anti-roll bar is on `{left, 1}, {right, -1}` [N m/rad].
    std::optional<double> stiffness{};
};

/// Bodies on a tree of joints, in any order. The one body that is no joint's child is the root. Bodies and
/// joints are numbered as they are listed here.
struct MultibodyDef {
    std::vector<BodyDef> bodies{};         ///< At most 1,024. They do not collide with each other.
    std::vector<JointDef> joints{};        ///< With at most 1,024 axes in all.
    std::vector<SpringDef> springs{};      ///< At most 256, together with the loops and couplings.
    std::vector<LoopDef> loops{};          ///< Closures of what the tree leaves open.
    std::vector<CouplingDef> couplings{};  ///< Gears, differentials and anti-roll bars.
    bool anchored = false;                 ///< The root stays where it is placed, instead of moving freely.
};

}  // namespace sulco
