#pragma once
#include <algorithm>

#include "sulco/core/detail/math.hpp"
#include "sulco/terrain/detail/shape/mobilisation.hpp"
#include "sulco/terrain/reports.hpp"

// Forces that act on a patch as a whole. Each goes against the shape's spin, or through its origin and
// against that point's velocity, so it can only take energy away.
namespace sulco::detail {

inline void add_force(Contact& contact, const Vec3& force, const Mat3& by_velocity, bool with_derivative) {
    contact.force += force;
    for (int i = 0; i < 9 && with_derivative; ++i)
        contact.derivative[i / 3][i % 3] += by_velocity[i % 3][i / 3];
}

/// A contact's load is its force along this. It is the ground's normal, unless a wall's thrust on a slope
/// would then count as load.
[[nodiscard]] inline Vec3 load_axis(const Contact& contact) {
    const Vec3 upright(0, 0, 1 / contact.normal.z);
    return glm::dot(contact.force, upright) < glm::dot(contact.force, contact.normal) ? upright
                                                                                      : contact.normal;
}

/// How the force along `axis` changes with one of the twist's six numbers.
[[nodiscard]] inline double load_slope(const Mat6& derivative, const Vec3& axis, int column) {
    return glm::dot(axis, Vec3(derivative[0][column], derivative[1][column], derivative[2][column]));
}

/// The law's drag: `coefficient` times the load, along the ground. It builds up as the walls' thrust does.
inline void add_drag(Contact& contact, double coefficient, const Mobilisation& mobilised,
                     bool with_derivative) {
    const Vec3& normal = contact.normal;
    const Vec3 axis = load_axis(contact);
    const double load = glm::dot(contact.force, axis);
    if (coefficient * load <= 0) return;
    const auto against = [&](const Vec3& motion) {
        return (motion - normal * glm::dot(motion, normal)) * -coefficient;
    };
    const Vec3 per_load = against(Vec3(mobilised.share));
    contact.force += per_load * load;
    if (!with_derivative) return;

    Mat6& derivative = contact.derivative;
    const Vec3 lengthwise = against(Vec3(mobilised.lengthwise)) * load;
    for (int column = 0; column < 6; ++column) {
        Vec3 change = per_load * load_slope(derivative, axis, column);
        if (column < 3)
            change +=
                against(Mat3(mobilised.crosswise * load)[column]) + lengthwise * mobilised.direction[column];
        if (column == 5) change += lengthwise * (mobilised.direction.w * mobilised.size);
        for (int row = 0; row < 3; ++row) derivative[row][column] += change[row];
    }
}

/// The soil that a shape displaces is set moving. The power that takes is the work against the `inertial`
/// force, which goes with the square of the speed. It is drag alone: soil is thrown aside, and does not carry
/// a fast wheel as water would. Nor does it hold down one that rises.
inline void add_inertial_drag(Contact& contact, const Vec3& velocity, const Vec3& inertial,
                              bool with_derivative) {
    const double per_square = 1 / (glm::dot(velocity, velocity) + 1e-30);
    const double resistance = -glm::dot(inertial, velocity) * per_square;  // [N s/m]
    if (resistance <= 0) return;
    const Vec3 gradient = (-3.0 * inertial - 2 * resistance * velocity) * per_square;
    Mat3 opposed(1.0);
    if (velocity.z > 0) opposed[2][2] = 0;
    add_force(contact, opposed * velocity * -resistance,
              -opposed * (Mat3(resistance) + glm::outerProduct(velocity, gradient)), with_derivative);
}

/// Shear follows the pressure at once, so a crawling vehicle's roll feeds its yaw and its yaw its roll. That
/// flutter would use up the grip. A little damping across the way that a shape rolls stops it, and never
/// passes 0.5% of the load.
inline void add_sway_damping(Contact& contact, const Vec3& velocity, const Vec3& across,
                             bool with_derivative) {
    constexpr double most = 0.005, full_speed = 0.01;  // [-, m/s]
    const double load = glm::dot(contact.force, load_axis(contact));
    if (load <= 0) return;
    const double sway = glm::dot(velocity, across), scale = math::hypot(sway, full_speed);
    const double damping = most * load / scale;
    add_force(contact, across * (-damping * sway),
              glm::outerProduct(across, across) * (-damping * square(full_speed / scale)), with_derivative);
}

/// The law's torque against the spin about `axle`: `lever` [m] times the load. It fades out as the spin
/// stops.
inline void add_rolling_drag(Contact& contact, const Vec3& spin, const Vec3& axle, double lever,
                             bool with_derivative) {
    constexpr double full_spin = 0.01;  // [rad/s]
    const Vec3 axis = load_axis(contact);
    const double most = lever * glm::dot(contact.force, axis);
    if (most <= 0) return;
    const double rolling = glm::dot(spin, axle), scale = math::hypot(rolling, full_spin);
    contact.torque -= axle * (most * rolling / scale);
    if (!with_derivative) return;
    Mat6& derivative = contact.derivative;
    for (int column = 0; column < 6; ++column) {
        double change = lever * load_slope(derivative, axis, column) * rolling / scale;
        if (column >= 3) change += most / scale * square(full_spin / scale) * axle[column - 3];
        for (int row = 0; row < 3; ++row) derivative[3 + row][column] -= axle[row] * change;
    }
}

/// A cell's pressure acts along the normal of the round tyre, so one that leans would be pushed sideways on
/// level ground. A flat lies on the ground, and is not. What is left is the camber thrust of its shear.
/// @param push Of the pressure on the flat [N].
/// @param radius [m]
inline void level_flat(Contact& contact, const Vec3& push, const Vec3& across, double radius) {
    const Vec3 sideways = across * glm::dot(push, across);
    contact.force -= sideways;
    contact.torque += glm::cross(contact.normal * radius, sideways);
}

/// An implicit step damps elastic ground as a relaxation time of its own length would. Shorter steps than
/// this [s] get the rest added, so that bounces die alike at all of them.
inline constexpr double contact_relaxation = 2e-3;

/// The cells that are on their elastic line, taken together.
struct ElasticSupport {
    Vec3 force;        ///< [N]
    double stiffness;  ///< [N/m]
    double load;       ///< On all cells, yielding or not [N].
};

/// It acts along the elastic force, and is never larger. Soil that yields needs none, so it does not show in
/// steady rolling.
inline void add_bounce_damping(Contact& contact, const Vec3& velocity, const ElasticSupport& support,
                               double dt, bool with_derivative) {
    const double most = 0.999 * glm::length(support.force);  // Rounding must not turn it into a pull.
    if (most <= 0) return;
    const Vec3 normal = glm::normalize(support.force);
    const double damping =
        (contact_relaxation - dt) * support.stiffness * square(std::min(most / support.load, 1.0));
    const double force = -damping * glm::dot(velocity, normal);
    // At its limit it follows the elastic force.
    const double slope = std::abs(force) < most ? damping : std::copysign(support.stiffness * dt, force);
    add_force(contact, normal * std::clamp(force, -most, most), glm::outerProduct(normal, normal) * -slope,
              with_derivative);
}

}  // namespace sulco::detail
