#pragma once
#include <algorithm>
#include <cmath>

#include "sulco/core/detail/math.hpp"
#include "sulco/core/detail/spatial.hpp"
#include "sulco/soil/detail/carcass.hpp"
#include "sulco/terrain/host_body.hpp"
#include "sulco/terrain/reports.hpp"

namespace sulco::detail {

/// Whether a wall's plane cuts far deeper into a wheel than its own point does. Then a ray has grazed the end
/// of a ramp, whose face does not reach as far as the wheel.
/// @param hub Its z is the vehicle's.
[[nodiscard]] inline bool is_edge(const HostContact& face, const Pose& hub, double radius) {
    const Vec3 to_hub = hub.position - face.point;
    return glm::dot(face.normal, hub.rotation * Vec3(0, 0, 1)) < 0.5 &&
           std::min(glm::length(to_hub), radius) - glm::dot(to_hub, face.normal) > radius / 4;
}

/// A wheel, as a thin disc, on a rigid plane. A rigid one is a stiff spring with Coulomb friction, which
/// gives elastically before it slides, so that a parked wheel does not creep. A tyre has the terrain's law,
/// summed over its patch.
struct HostGrip {
    static constexpr double give = 2e-3;  ///< Of a rigid wheel, before it slides [m].

    Vec3 force{0.0};
    Vec3 shear{0.0};  ///< The share of the friction that is in use, as a vector.

    /// Adds the wrench, its derivative and the deflection to `contact`, and returns the grip at the step's
    /// end.
    /// @param stiffness Of a rigid wheel, or of a tyre's rim [N/m].
    [[nodiscard]] HostGrip press(const HostContact& plane, const Pose& pose, const Twist& twist, double dt,
                                 const Wheel& wheel, double stiffness, Contact& contact) const {
        const Vec3& normal = plane.normal;
        const Vec3 axle = pose.rotation * Vec3(0, 1, 0);
        const Vec3 upward = normal - axle * glm::dot(axle, normal);
        const Vec3 arm = upward * (-wheel.radius / std::max(glm::length(upward), 1e-3));
        const Vec3 velocity = twist.linear + glm::cross(twist.angular, arm) - plane.velocity;
        const double depth = glm::dot(plane.point - pose.position - arm - velocity * dt, normal);
        if (depth <= 0) return {};

        const Mat3 flat = Mat3(1.0) - glm::outerProduct(normal, normal);
        const Touch touch{depth, flat * shear, flat * velocity * dt, flat};
        const double spin = glm::dot(twist.angular, axle);
        const Response response = wheel.tyre
                                      ? of_tyre(Carcass(wheel), touch, spin * dt, plane.friction, stiffness)
                                      : of_rim(touch, plane.friction, stiffness);
        const Stress<double>& load = response.load;
        const Vec3 direction = normal - response.friction * response.used;
        const Vec3 lever = arm - glm::cross(axle, normal) * response.trail;
        const Mat3 by_velocity = (glm::outerProduct(direction, normal) * load.slope +
                                  response.by_sliding * (response.friction * load.value)) *
                                 -dt;

        constexpr double full_spin = 0.01;  // [rad/s] The rolling loss fades out below this.
        const double loss = response.rolling_loss * load.value / math::hypot(spin, full_spin);
        const double loss_by_spin = loss * square(full_spin) / (square(spin) + square(full_spin));

        const Vec3 friction = (direction - normal) * load.value;
        contact.force += direction * load.value;
        contact.torque +=
            glm::cross(arm, normal * load.value) + glm::cross(lever, friction) - axle * (loss * spin);
        contact.deflection = std::max(contact.deflection, response.deflection);
        for (std::size_t column = 0; column < 6; ++column) {
            Six unit;
            unit[column] = 1;
            Six change = Six{by_velocity * unit.at(arm).linear}.about(-arm);
            change.angular -= axle * (loss_by_spin * glm::dot(unit.angular, axle));
            for (std::size_t row = 0; row < 6; ++row) contact.derivative[row][column] += change[row];
        }
        return {direction * load.value, response.used};
    }

private:
    /// How the disc meets the plane in a step.
    struct Touch {
        double depth;  ///< At its end [m].
        Vec3 shear;    ///< At its start.
        Vec3 slid;     ///< [m]
        Mat3 flat;     ///< Projects onto the plane.
    };

    /// The plane's answer.
    struct Response {
        Stress<double> load;  ///< [N], and its slope by the depth.
        double friction;
        Vec3 used;        ///< The new `shear`.
        Mat3 by_sliding;  ///< Its slope [1/m].
        double deflection = 0;
        double trail = 0;         ///< Of the friction, behind the hub [m].
        double rolling_loss = 0;  ///< [m]
    };

    static Response of_rim(const Touch& touch, double friction, double stiffness) {
        const Vec3 trial = touch.shear + touch.slid / give;
        const double excess = std::max(glm::length(trial), 1.0);
        const Vec3 used = trial / excess;
        const Mat3 holding = excess > 1 ? (touch.flat - glm::outerProduct(used, used)) / excess : touch.flat;
        return {{stiffness * touch.depth, stiffness}, friction, used, holding / give};
    }

    /// Sliding builds up shear, and rolling brings in tread that has none. In steady rolling the two balance
    /// at the mean of Janosi's law over the patch.
    /// @param turned In the step [rad].
    static Response of_tyre(const Carcass& carcass, const Touch& touch, double turned, double ground_friction,
                            double stiffness) {
        const double deflection = std::min(touch.depth, carcass.travel);
        Stress<double> load = carcass.road_load(deflection);
        const double length = std::sqrt(8 * carcass.radius * deflection);
        const double bearing = length / 1.15;  // As long as an even pressure would need.
        const double pressure = std::max(load.value / (carcass.width * bearing), 0.1 * carcass.pressure);
        if (touch.depth > deflection) load = {load.value + stiffness * (touch.depth - deflection), stiffness};

        const double friction = ground_friction * carcass.grip(pressure);
        const double shear_length = give / 4 + carcass.shear_length(friction, bearing, deflection);
        const Vec3 slid = touch.slid / shear_length;
        const double sliding = glm::length(slid);
        const double rolled = 2 * std::abs(turned) * carcass.radius / length;  // [half patches]
        const double staying = rolled / (rolled + 0.4 * sliding + 1e-12);
        const double lost = 1 + sliding + rolled * staying;
        const Vec3 used = (touch.shear + slid) / lost;
        const Vec3 by_length = slid * ((1 - 0.4 * square(staying)) / (sliding + 1e-9));
        return {load,
                friction,
                used,
                (touch.flat - glm::outerProduct(used, by_length)) / (lost * shear_length),
                deflection,
                std::copysign(length / 10, turned) * (1 - glm::length(used) * glm::dot(used, used)) * rolled /
                    (rolled + 1e-3),
                carcass.rolling_loss(deflection)};
    }
};

}  // namespace sulco::detail
