#pragma once
#include <cstddef>
#include <string>
#include <string_view>

#include "sulco/core/detail/require.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/drivetrain/motor.hpp"

namespace sulco::detail {

/// Finite, and small enough for its square to fit in a float.
[[nodiscard]] inline bool is_bounded(const Vec3& v) { return is_finite(v) && glm::dot(v, v) < 1e30; }

inline Result<> validate_command(const MotorCommand& command) {
    return Require()
        .within("the motor's mode", static_cast<int>(command.mode), 0, static_cast<int>(MotorMode::dc))
        .within("the motor's target", command.target, -1e15, 1e15)
        .within("the command's max_torque", command.max_torque, 0, MotorCommand().max_torque)
        .result();
}

inline Result<> validate_law(const MotorLaw& law) {
    if (is_finite(law.speed + law.lowest + law.highest + law.compliance) && law.lowest <= law.highest &&
        law.compliance >= 0) {
        return {};
    }
    return Error{"a law must be finite, with lowest <= highest and compliance >= 0"};
}

inline Result<> require_motion(const Pose& pose, const Twist& twist) {
    if (is_sound(pose) && is_bounded(twist.linear) && is_bounded(twist.angular)) return {};
    return Error{"a pose and twist must be finite, with a rotation of unit length"};
}

inline Result<> require_index(std::string_view kind, std::size_t index, std::size_t count) {
    if (index < count) return {};
    return Error{std::string("there is no ")
                     .append(kind)
                     .append(" ")
                     .append(to_text(double(index)))
                     .append(": the multibody has ")
                     .append(to_text(double(count)))};
}

inline Result<> require_wrench(const Wrench& wrench, const Vec3& point) {
    if (is_bounded(wrench.force) && is_bounded(wrench.torque) && is_bounded(point)) return {};
    return Error{"an applied wrench and its point must be finite and below 1e15"};
}

}  // namespace sulco::detail
