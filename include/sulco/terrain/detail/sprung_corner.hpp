#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <numbers>
#include <optional>
#include <span>

#include "sulco/soil/detail/slip.hpp"
#include "sulco/terrain/detail/clamped_system.hpp"
#include "sulco/terrain/detail/host_grip.hpp"
#include "sulco/terrain/sprung_wheel.hpp"

namespace sulco::detail {

/// The first unknowns of a step are the chassis's twist. Then come each wheel's rise and spin.
inline constexpr std::size_t chassis_unknowns = 6;

[[nodiscard]] inline double component(const Vec3& linear, const Vec3& angular, std::size_t index) {
    return index < 3 ? linear[static_cast<int>(index)] : angular[static_cast<int>(index - 3)];
}

/// One sprung wheel: its state, and its part of the vehicle's equations.
class SprungCorner {
public:
    SprungCorner(const SprungWheelDef& wheel, ShapeId id, std::size_t index, const Pose& frame)
        : def(wheel), shape(id), rise_index(chassis_unknowns + 2 * index), frame_(frame) {
        reading.pose = local_pose();
    }

    SprungWheelDef def;
    ShapeId shape;
    std::size_t rise_index;
    SprungWheelCommand command{};
    std::optional<HostContact> plane{};
    SprungWheelReading reading{};
    double brake_torque = 0;  ///< [N m]

    Pose pose{};        ///< At the step's start, in the world.
    Contact contact{};  ///< The ground's latest answer.

    [[nodiscard]] std::size_t spin_index() const { return rise_index + 1; }
    [[nodiscard]] double inertia() const {
        return def.inertia.value_or(0.6 * def.mass * square(def.shape.radius));
    }

    void begin_step(const Pose& chassis, double dt, std::span<double> speeds) {
        pose = chassis * local_pose();
        const Vec3 arm = pose.position - chassis.position;
        for (int i = 0; i < 3; ++i) {
            const Vec3 unit = Mat3(1.0)[i];
            motions_[i] = {.linear = unit};
            motions_[i + 3] = {glm::cross(unit, arm), unit};
        }
        motions_[rising] = {.linear = chassis.rotation * frame_.rotation * Vec3(0, 0, 1)};
        motions_[spinning] = {.angular = pose.rotation * Vec3(0, 1, 0)};
        steering_rate_ =
            std::clamp((command.steering - reading.steering) / dt, -def.steering_speed, def.steering_speed);
        speeds[rise_index] = rise_;
        speeds[spin_index()] = reading.spin;
    }

    [[nodiscard]] Twist twist(std::span<const double> speeds) const {
        Twist total = motion(speeds);
        total.angular += motions_[rising].linear * steering_rate_;
        return total;
    }

    /// Its inertia, weight and spring.
    void add_mechanics(DenseSystem& system, std::span<const double> speeds, const Vec3& gravity,
                       double dt) const {
        const Vec3& axle = motions_[spinning].angular;
        const auto momentum = [&](const Twist& of, const Twist& along) {
            return def.mass * glm::dot(of.linear, along.linear) +
                   inertia() * glm::dot(of.angular, axle) * glm::dot(along.angular, axle);
        };
        Twist falling = motion(speeds);
        falling.linear += gravity * dt;
        for (std::size_t row = 0; row < motions_.size(); ++row) {
            system.forces[unknown(row)] += momentum(falling, motions_[row]) / dt;
            for (std::size_t column = 0; column < motions_.size(); ++column)
                system.at(unknown(row), unknown(column)) += momentum(motions_[column], motions_[row]) / dt;
        }
        system.forces[rise_index] -= def.stiffness * reading.compression;
        system.at(rise_index, rise_index) += def.stiffness * dt + def.damping;
    }

    /// The ends of its travel.
    [[nodiscard]] std::array<ClampedForce, 2> stops(double dt) const {
        const auto stop = [&](double at, double lowest, double highest) {
            return ClampedForce{.first = rise_index,
                                .at_rest = hard_stiffness() * (at - reading.compression),
                                .slope = hard_stiffness() * dt,
                                .lowest = lowest,
                                .highest = highest};
        };
        return {stop(0, 0, ClampedForce::unlimited), stop(def.travel, -ClampedForce::unlimited, 0)};
    }

    /// Takes the soil's answer, and adds that of the host's ground.
    void meet(const Contact& soil, const Twist& held, double dt) {
        contact = soil;
        next_grip_ = plane && !is_edge(*plane)
                         ? grip_.press(*plane, pose, held, dt, def.shape.radius, hard_stiffness(), contact)
                         : HostGrip{};
    }

    /// The ground's latest answer, as a line through `speeds`.
    void add_contact(DenseSystem& system, std::span<const double> speeds) const {
        for (std::size_t column = 0; column < motions_.size(); ++column) {
            Wrench change;
            for (std::size_t i = 0; i < 6; ++i) {
                const double along = component(motions_[column].linear, motions_[column].angular, i);
                const Mat6& slopes = contact.derivative;
                change.force += along * Vec3(slopes[0][i], slopes[1][i], slopes[2][i]);
                change.torque += along * Vec3(slopes[3][i], slopes[4][i], slopes[5][i]);
            }
            for (std::size_t row = 0; row < motions_.size(); ++row) {
                const double slope = power(change, motions_[row]);
                system.at(unknown(row), unknown(column)) -= slope;
                system.forces[unknown(row)] -= slope * speeds[unknown(column)];
            }
            system.forces[unknown(column)] += power({contact.force, contact.torque}, motions_[column]);
        }
    }

    /// Of the ground's latest answer, along a change of the unknowns [W].
    [[nodiscard]] double contact_power(std::span<const double> change) const {
        return power({contact.force, contact.torque}, motion(change));
    }

    /// The fastest that any point of it moves at these speeds [m/s].
    [[nodiscard]] double pace(std::span<const double> speeds) const {
        const Twist moving = motion(speeds);
        return glm::length(moving.linear) + def.shape.radius * glm::length(moving.angular);
    }

    void end_step(std::span<const double> speeds, const Vec3& up, double dt) {
        const Twist held = twist(speeds);
        const Vec3& axle = motions_[spinning].angular;
        const bool on_host = next_grip_.force != Vec3(0.0);
        Vec3 ahead = glm::cross(axle, on_host ? plane->normal : contact.normal);
        ahead /= std::max(glm::length(ahead), 1e-9);
        const double rim = def.shape.radius * glm::dot(held.angular, axle);
        const double hub = glm::dot(held.linear - (on_host ? plane->velocity : Vec3(0.0)), ahead);

        grip_ = next_grip_;
        rise_ = speeds[rise_index];
        reading.spin = speeds[spin_index()];
        angle_ = std::remainder(angle_ + reading.spin * dt, 2 * std::numbers::pi);
        reading.compression += rise_ * dt;
        reading.steering += steering_rate_ * dt;
        reading.pose = local_pose();
        reading.load = glm::dot(contact.force, up);
        reading.pull = glm::dot(contact.force, ahead);
        reading.slip = slip_between(rim, hub);
        reading.sinkage = contact.sinkage;
        reading.host_force = grip_.force;
    }

    /// Passes each number that affects the next step. They may be changed.
    void visit_state(const std::invocable<double&> auto& visit) {
        for (double* number : {&command.torque, &command.brake, &command.steering, &command.top_spin,
                               &reading.compression, &reading.steering, &reading.spin, &rise_, &angle_,
                               &brake_torque, &grip_.shear.x, &grip_.shear.y, &grip_.shear.z}) {
            visit(*number);
        }
        reading.pose = local_pose();
    }

private:
    static constexpr std::size_t rising = chassis_unknowns, spinning = chassis_unknowns + 1;

    static double power(const Wrench& wrench, const Twist& twist) {
        return glm::dot(wrench.force, twist.linear) + glm::dot(wrench.torque, twist.angular);
    }

    /// Whether a wall's plane cuts far deeper into the wheel than its own point does. Then a ray has grazed
    /// the end of a ramp, whose face does not reach as far as the wheel.
    [[nodiscard]] bool is_edge(const HostContact& face) const {
        const Vec3 to_hub = pose.position - face.point;
        const double radius = def.shape.radius;
        return glm::dot(face.normal, motions_[rising].linear) < 0.5 &&
               std::min(glm::length(to_hub), radius) - glm::dot(to_hub, face.normal) > radius / 4;
    }

    /// Of a stop, and of the host's ground [N/m].
    [[nodiscard]] double hard_stiffness() const { return 100 * def.stiffness; }

    [[nodiscard]] std::size_t unknown(std::size_t motion) const {
        return motion < rising ? motion : rise_index + motion - rising;
    }

    [[nodiscard]] Twist motion(std::span<const double> speeds) const {
        Twist total;
        for (std::size_t i = 0; i < motions_.size(); ++i) {
            total.linear += motions_[i].linear * speeds[unknown(i)];
            total.angular += motions_[i].angular * speeds[unknown(i)];
        }
        return total;
    }

    [[nodiscard]] Pose local_pose() const {
        return frame_ * Pose{def.position + Vec3(0, 0, reading.compression),
                             rotation_by({0, 0, reading.steering}) * rotation_by({0, angle_, 0})};
    }

    Pose frame_;
    double rise_ = 0;   ///< [m/s]
    double angle_ = 0;  ///< About the axle [rad].
    HostGrip grip_{};

    std::array<Twist, chassis_unknowns + 2> motions_{};  ///< Its twist for a unit of each of its unknowns.
    double steering_rate_ = 0;
    HostGrip next_grip_{};
};

}  // namespace sulco::detail
