#pragma once
#include <cstdint>
#include <type_traits>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/drivetrain/car_command.hpp"

namespace sulco::detail {

struct GearState {
    int gear = 0;
    bool low_range = false;
    double ratio = 0;       ///< From the input shaft to the outputs. In a shift, on its way to the gear's.
    double shift_left = 0;  ///< [s]
    double hold_left = 0;   ///< Until an automatic may shift again [s].
};

/// All of a powertrain that changes. Torques are those of the last step [N m].
struct PowertrainState {
    CarCommand command{.brake = 1, .gear = 0, .handbrake = 1};
    GearState gears{};
    double engine_speed = 0;  ///< [rad/s]
    double engine_torque = 0;
    double engine_load = 0;    ///< Of the clutch or converter.
    double steering_load = 0;  ///< Of a double differential, on the engine.
    double output_torque = 0;  ///< The sum over the outputs, without their brakes.
    double power = 0;          ///< The engine's, or the motors' [W].
};

/// Visits whether it has a value, and then that value or 0.
template <class Optional>
void visit_optional(Optional& optional, const auto& visit) {
    bool is_given = optional.has_value();
    auto value = optional.value_or(0);
    visit(is_given);
    visit(value);
    if constexpr (!std::is_const_v<Optional>) optional = is_given ? Optional(value) : std::nullopt;
}

/// Calls `visit` on each number, switch and enumerator, in the order in which they are stored.
template <class State>
requires std::same_as<std::remove_const_t<State>, PowertrainState>
void for_each_field(State& state, const auto& visit) {
    auto& [throttle, brake, steer, gear, handbrake, clutch, low_range, locks] = state.command;
    const auto visit_all = [&](auto&... fields) { (visit(fields), ...); };
    visit_all(throttle, brake, steer, handbrake, clutch, low_range, locks);
    visit_optional(gear, visit);
    auto& gears = state.gears;
    visit_all(gears.gear, gears.low_range, gears.ratio, gears.shift_left, gears.hold_left);
    visit_all(state.engine_speed, state.engine_torque, state.engine_load, state.steering_load,
              state.output_torque, state.power);
}

/// All but real numbers are stored in four bytes.
template <class Field>
using StoredField = std::conditional_t<std::is_floating_point_v<Field>, double, std::int32_t>;

/// For `for_each_field`.
[[nodiscard]] inline auto field_writer(ByteWriter& writer) {
    return [&]<class Field>(const Field& field) { writer.write(static_cast<StoredField<Field>>(field)); };
}
[[nodiscard]] inline auto field_reader(ByteReader& reader) {
    return [&]<class Field>(Field& field) { field = static_cast<Field>(reader.read<StoredField<Field>>()); };
}

}  // namespace sulco::detail
