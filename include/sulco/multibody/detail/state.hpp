#pragma once
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/core/result.hpp"
#include "sulco/drivetrain/motor.hpp"
#include "sulco/multibody/detail/energy_ledger.hpp"
#include "sulco/multibody/detail/force_sum.hpp"

namespace sulco::detail {

/// What last dictated a joint's speed. The next step tries the same first.
enum class Hold : std::uint8_t { nothing, motor, friction, lower_limit, upper_limit };

/// What a link keeps from one step to the next.
template <Scalar Real>
struct LinkRecord {
    ForceSum<Real> applied;  ///< For the next step.
    Spatial<Real> acceleration;
    Spatial<Real> reaction;       ///< From its parent, about its origin.
    Spatial<Real> last_velocity;  ///< The velocity of its centre as the last step began to move it.
    Real tension = 0;             ///< Of all forces on it, as in `ForceSum`.
    Real lateral_stiffness = 0;
};

/// All of a multibody that changes.
template <Scalar Real>
struct MultibodyState {
    Pose root{};
    Vec3 gravity{0.0, 0.0, -sulco::gravity::earth};
    EnergyLedger ledger{};
    std::vector<double> positions{};  ///< In double, because a wheel's angle grows without bound.
    std::vector<Real> speeds{};  ///< Those of the last step, and so half a step older than the positions.
    /// The predicted gain of each speed over that half step, for centrifugal forces.
    std::vector<Real> leads{};
    std::vector<Real> motor_torques{};
    std::vector<Hold> holds{};
    std::vector<MotorCommand> commands{};
    std::vector<LinkRecord<Real>> links{};
};

/// The rotation of a ball, from its four positions.
[[nodiscard]] inline Quat ball_rotation(const double* wxyz) {
    return quat_wxyz(wxyz[0], wxyz[1], wxyz[2], wxyz[3]);
}

inline void set_ball_rotation(double* wxyz, const Quat& rotation) {
    const Quat unit = glm::normalize(rotation);
    wxyz[0] = unit.w;
    wxyz[1] = unit.x;
    wxyz[2] = unit.y;
    wxyz[3] = unit.z;
}

/// Calls `visit` on each number and enumerator of a state, in the order in which they are stored.
/// @param version Of the snapshot.
void for_each_number(auto& state, auto&& visit, std::uint32_t version = 2) {
    visit(state.ledger.credit);
    visit(state.ledger.overdraft);
    visit(state.root.rotation.w);
    visit_vectors(visit, state.root.rotation, state.root.position, state.gravity);
    for (auto& position : state.positions) visit(position);
    for (auto& speed : state.speeds) visit(speed);
    for (auto& lead : state.leads) visit(lead);
    for (auto& torque : state.motor_torques) visit(torque);
    for (auto& hold : state.holds) visit(hold);
    for (auto& command : state.commands) {
        visit(command.mode);
        visit(command.target);
        if (version > 1) visit(command.max_torque);
    }
    for (auto& link : state.links) {
        for (auto* part : {&link.applied.wrench, &link.acceleration, &link.reaction, &link.last_velocity})
            visit_vectors(visit, part->linear, part->angular);
        visit(link.applied.tension);
        visit(link.tension);
        visit(link.lateral_stiffness);
    }
}

/// Enumerators are stored as one byte.
template <class Number>
using Stored = std::conditional_t<std::is_enum_v<Number>, std::uint8_t, Number>;

/// Tells a state from one of another precision or shape.
template <Scalar Real>
[[nodiscard]] std::uint64_t signature(const MultibodyState<Real>& state) {
    return sizeof(Real) + (std::uint64_t{state.speeds.size()} << 8U) +
           (std::uint64_t{state.links.size()} << 32U);
}

template <Scalar Real>
void write_state(ByteWriter& writer, const MultibodyState<Real>& state) {
    writer.write(signature(state));
    writer.write_each([&](const auto& write) {
        for_each_number(
            state, [&]<class Number>(const Number& number) { write(static_cast<Stored<Number>>(number)); });
    });
}

/// Reads over a state that already has the right shape.
template <Scalar Real>
Result<> read_state(ByteReader& reader, MultibodyState<Real>& state, std::uint32_t version = 2) {
    if (reader.read<std::uint64_t>() != signature(state) && !reader.failed())
        return Error{"the multibody's state was saved from another model or precision"};
    for (MotorCommand& command : state.commands) command = {};
    const auto read = [&]<class Number>(Number& number) {
        number = static_cast<Number>(reader.read<Stored<Number>>());
    };
    for_each_number(state, read, version);
    if (reader.failed()) return Error{"the multibody's state is cut short"};
    return {};
}

}  // namespace sulco::detail
