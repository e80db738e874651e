#pragma once
#include <algorithm>
#include <bit>
#include <climits>
#include <cstdint>

#include "sulco/core/flags.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/sulco.h"

// Plain values, from C and to C.
namespace sulco::c {

inline double from_c(double number) { return number; }
inline int from_c(std::uint32_t count) { return static_cast<int>(std::min<std::uint32_t>(count, INT_MAX)); }
inline Vec3 from_c(const sulco_vec3& v) { return {v.x, v.y, v.z}; }
inline Quat from_c(const sulco_quat& q) {
    const bool none = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
    return quat_wxyz(none ? 1 : q.w, q.x, q.y, q.z);
}
inline Pose from_c(const sulco_pose& pose) { return {from_c(pose.position), from_c(pose.rotation)}; }
inline Twist from_c(const sulco_twist& twist) { return {from_c(twist.linear), from_c(twist.angular)}; }
inline Wrench from_c(const sulco_wrench& wrench) { return {from_c(wrench.force), from_c(wrench.torque)}; }

inline sulco_vec3 to_c(const Vec3& v) { return {v.x, v.y, v.z}; }
inline sulco_quat to_c(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline sulco_pose to_c(const Pose& pose) { return {to_c(pose.position), to_c(pose.rotation)}; }
inline sulco_twist to_c(const Twist& twist) { return {to_c(twist.linear), to_c(twist.angular)}; }
inline sulco_flags to_c(Flags flags) { return std::bit_cast<sulco_flags>(flags); }

/// A field of a definition. With 0, C++'s default stays.
void set_if_given(auto& field, const auto& given) {
    const auto value = from_c(given);
    if (value != decltype(value)(0)) field = value;
}

}  // namespace sulco::c
