#pragma once
#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>

#include "sulco/core/result.hpp"

namespace sulco {

/// The engines whose damping sulco knows. `ideal` is drag without a timestep, as in sulco's own `World`.
enum class DragEngine {
    ideal,    ///< No timestep: sulco's `World`, and `drag_step`.
    unity,    ///< Unity's 3D physics. It clamps a spin at 50 rad/s, or in old projects at 7.
    unity2d,  ///< Unity's 2D physics. It clamps at 100 m and at one turn in a step.
    physx,    ///< PhysX. It clamps a spin at 100 rad/s.
    unreal,   ///< Unreal, on Chaos or PhysX. It clamps a spin at 62.8 rad/s.
    jolt,     ///< Jolt. It clamps at 500 m/s and 47.1 rad/s.
    godot,    ///< Godot, on its own physics or on Jolt, whose clamps are assumed.
    box2d2,   ///< Box2D 2.4. It clamps at 2 m and at a quarter turn in a step.
    box2d3,   ///< Box2D 3. It clamps at 400 m/s and at an eighth of a turn in a step.
    bullet,   ///< Bullet, whose coefficient is the share lost in a second.
    ode,      ///< ODE, whose coefficient is the share lost in a step.
    mujoco,   ///< MuJoCo under Euler's method, whose coefficient scales with the mass.
    rapier,   ///< Rapier. It clamps as Box2D 3 does.
};

/// How an engine updates a velocity `v` over a sub-step `h`, under an acceleration `a` and a coefficient `d`.
enum class DampingLaw {
    exact,             ///< `dv/dt = a - d v`
    push_then_scale,   ///< `(v + a h) max(0, 1 - d h)`
    scale_then_push,   ///< `v max(0, 1 - d h) + a h`
    push_then_divide,  ///< `(v + a h) / (1 + d h)`
    divide_then_push,  ///< `v / (1 + d h) + a h`
    loss_per_second,   ///< `v (1 - d)^h + a h`
    loss_per_step,     ///< `(v + a h) (1 - d)`
    implicit_force,    ///< `(v + a h) / (1 + d h / mass)`
};

/// What sulco knows of one engine's damping.
struct DragEngineInfo {
    DragEngine engine;         ///< Which engine it describes.
    std::string_view name;     ///< As spelled in `DragEngine`.
    DampingLaw law;            ///< How that engine updates a velocity.
    std::string_view setting;  ///< Where the linear coefficient goes.
};

/// Every engine that sulco knows, in the order of `DragEngine`.
inline constexpr std::array<DragEngineInfo, 13> drag_engines{{
    {DragEngine::ideal, "ideal", DampingLaw::exact, "sulco::BodyDef::linear_drag"},
    {DragEngine::unity, "unity", DampingLaw::push_then_scale, "Rigidbody.linearDamping (drag)"},
    {DragEngine::unity2d, "unity2d", DampingLaw::push_then_divide, "Rigidbody2D.linearDamping (drag)"},
    {DragEngine::physx, "physx", DampingLaw::push_then_scale, "PxRigidBody::setLinearDamping"},
    {DragEngine::unreal, "unreal", DampingLaw::push_then_scale, "FBodyInstance::LinearDamping"},
    {DragEngine::jolt, "jolt", DampingLaw::push_then_scale, "BodyCreationSettings::mLinearDamping"},
    {DragEngine::godot, "godot", DampingLaw::scale_then_push, "linear_damp, in Replace mode"},
    {DragEngine::box2d2, "box2d2", DampingLaw::push_then_divide, "b2BodyDef::linearDamping"},
    {DragEngine::box2d3, "box2d3", DampingLaw::divide_then_push, "b2BodyDef::linearDamping"},
    {DragEngine::bullet, "bullet", DampingLaw::loss_per_second, "btRigidBody::setDamping"},
    {DragEngine::ode, "ode", DampingLaw::loss_per_step, "dBodySetLinearDamping"},
    {DragEngine::mujoco, "mujoco", DampingLaw::implicit_force, "the joint's damping"},
    {DragEngine::rapier, "rapier", DampingLaw::push_then_divide, "RigidBodyBuilder::linear_damping"},
}};

/// The engine of that name, in any letter case.
inline Result<DragEngine> drag_engine_named(std::string_view name) {
    const auto same_letter = [](unsigned char typed, char listed) { return std::tolower(typed) == listed; };
    std::string known;
    for (const DragEngineInfo& info : drag_engines) {
        if (std::equal(name.begin(), name.end(), info.name.begin(), info.name.end(), same_letter)) {
            return info.engine;
        }
        known.append(known.empty() ? "" : ", ").append(info.name);
    }
    return Error{"engine is '" + std::string(name) + "', but must be one of " + known};
}

}  // namespace sulco
