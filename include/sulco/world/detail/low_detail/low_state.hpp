#pragma once
#include <concepts>
#include <vector>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/world/detail/low_detail/planar_step.hpp"

namespace sulco::detail {

/// All that changes of a rover at low detail, in the terrain's frame. It is worked out a stride at a time,
/// and the steps within a stride only move along it.
struct LowState {
    struct Shaft {
        double turned = 0;                 ///< From the stance, by the stride's end [rad].
        double last_speed = 0, speed = 0;  ///< At its start and its end [rad/s].
        double torque = 0;                 ///< [N m]
        double steered = 0;                ///< Its steering joint, from the stance [rad].
        double steering_speed = 0;         ///< [rad/s]
        Vec2 turn{1, 0};                   ///< The cosine and sine of that, to the left.
    };

    struct Wheel {
        Resistances raised{};
        Vec3 force{0.0};                                ///< The soil's [N].
        double depth = 0, sinkage = 0, deflection = 0;  ///< As in `Traction`, like the next two.
        double rut = 0, length = 0;
        double compaction = 0, relief = 0;  ///< As in `GroundProbe`, smoothed over a radius of travel.
        double ride = 0;                    ///< From its hub to that ground [m].
        Vec2 point{0.0};                    ///< Of its hub, as the stride began.
        Vec2 laid{0.0};                     ///< Where its rut ends.
    };

    // Of the centre of mass, with the chassis's rotation.
    Pose from{}, to{};
    double elapsed = 0, duration = 1;  ///< Of the stride [s].
    double phase = 0;  ///< Counts steps. A stride ends where that is a multiple of those in a longest one.
    Vec3 last_velocity{0.0}, velocity{0.0};  ///< Planar, at its start and its end.
    Vec3 normal{0, 0, 1};                    ///< Of the ground.
    /// The moment of the loads that rolling resistance takes, ahead and to the left [N m].
    Vec2 tipping{0.0};
    std::vector<Shaft> shafts{};
    std::vector<Wheel> wheels{};

    [[nodiscard]] bool is_sound() const {
        const auto is_share = [](Vec2 share) { return glm::length(share) < 1.01; };
        return detail::is_sound(from) && detail::is_sound(to) && std::abs(glm::length(normal) - 1) < 0.01 &&
               normal.z > 0 && duration > 0 && phase >= 0 && elapsed >= 0 && elapsed <= 2 * duration &&
               std::ranges::all_of(wheels, [&](const Wheel& wheel) {
                   return is_share(wheel.raised.shear) && is_share(wheel.raised.drag) &&
                          is_share(wheel.raised.rolling) && wheel.compaction >= 0 && wheel.compaction < 1e3 &&
                          wheel.rut < 1e3;
               });
    }
};

/// In the order in which a snapshot holds them.
template <class State>
requires std::same_as<std::remove_const_t<State>, LowState>
void for_each_field(State& state, const auto& visit) {
    const auto numbers = [&](auto&... each) { (visit(each), ...); };
    const auto pairs = [&](auto&... each) { (numbers(each.x, each.y), ...); };
    numbers(state.elapsed, state.duration, state.phase, state.from.rotation.w, state.to.rotation.w);
    visit_vectors(visit, state.from.rotation, state.to.rotation, state.from.position, state.to.position,
                  state.last_velocity, state.velocity, state.normal);
    pairs(state.tipping);
    for (auto& shaft : state.shafts) {
        numbers(shaft.turned, shaft.last_speed, shaft.speed, shaft.torque, shaft.steered,
                shaft.steering_speed);
        pairs(shaft.turn);
    }
    for (auto& wheel : state.wheels) {
        pairs(wheel.raised.shear, wheel.raised.drag, wheel.raised.rolling, wheel.point, wheel.laid);
        visit_vectors(visit, wheel.force);
        numbers(wheel.depth, wheel.sinkage, wheel.deflection, wheel.rut, wheel.length, wheel.compaction,
                wheel.relief, wheel.ride);
    }
}

}  // namespace sulco::detail
