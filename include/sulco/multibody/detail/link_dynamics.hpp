#pragma once
#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "sulco/core/detail/math.hpp"
#include "sulco/multibody/detail/kinematics.hpp"

namespace sulco::detail {

template <Scalar Real>
struct StepConditions {
    Vector<Real> gravity{0};
    Real dt = 0;
    bool dissipative = false;  ///< See `EnergyLedger`.
};

/// Newton's and Euler's laws for one link through one step, about its centre of mass and in world axes.
template <Scalar Real>
class LinkDynamics {
public:
    Vector<Real> centre{0};  ///< From its origin.
    Spatial<Real> velocity;
    Real mass = 0;  ///< As the step feels it, like `inertia`.
    Matrix<Real> inertia{0};
    Spatial<Real> bias_wrench;  ///< The wrench on it for which no joint would change speed.
    Real kinetic_energy = 0;
    Real carried_over = 0;  ///< The part of that which it gained by being moved in the last step.

    void prepare(const Link<Real>& link, const Frame<Real>& frame, const LinkRecord<Real>& record,
                 const Frame<Real>& root, const StepConditions<Real>& conditions) {
        const auto& [gravity, dt, dissipative] = conditions;
        const Vector<Real>& spin = frame.velocity.angular;
        const Matrix<Real> own = frame.axes * link.inertia * glm::transpose(frame.axes);
        const Vector<Real> momentum = own * spin;
        centre = frame.axes * link.centre;
        velocity = frame.velocity.at(centre);
        const Real drag = link.linear_drag +
                          (link.quadratic_drag > 0 ? link.quadratic_drag * glm::length(velocity.linear) : 0);
        set_inertia(link, record, own, momentum, dt);

        // Moving the joints at steady speeds changed its velocity by this much in the last step.
        Spatial<Real> turned = velocity;
        turned.add(record.last_velocity, -1);
        const Spatial<Real> bias = dissipative ? turned.scaled(1 / dt, 1 / dt) : frame.bias_at(centre);
        kinetic_energy =
            (link.mass * glm::dot(velocity.linear, velocity.linear) + glm::dot(spin, momentum)) / 2;
        carried_over = link.mass * glm::dot(turned.linear, velocity.linear - turned.linear / Real(2)) +
                       glm::dot(turned.angular, momentum - own * turned.angular / Real(2));

        // A dissipative step leaves no momentum in the extra inertia, which may be different in the next.
        Spatial<Real> stabilising = bias;
        if (dissipative) {
            stabilising.add(record.last_velocity, 1 / dt);
            stabilising.add(root.velocity.at(frame.origin + centre), -1 / dt);
        } else if (extra_mass_ > 0) {
            // Resisting the last step's acceleration damps a fast vibration by a tenth in each step, and a
            // slow swing hardly at all. Undamped, the swing's changing tension would pump the vibration up.
            stabilising.linear += record.acceleration.at(centre).linear / Real(2);
        }
        stabilising = stabilising.scaled(extra_mass_, extra_inertia_);
        spurious_ = {bias.linear * link.mass + stabilising.linear, own * bias.angular + stabilising.angular};
        bias_wrench = {bias.linear * (mass - extra_mass_) + (velocity.linear * drag - gravity) * link.mass,
                       inertia * bias.angular - bias.angular * extra_inertia_ + glm::cross(spin, momentum) +
                           momentum * link.angular_drag};
        bias_wrench.add(stabilising, 1);
    }

    /// The wrench on it, if the joints' changes of speed accelerate it by `gain`.
    [[nodiscard]] Spatial<Real> wrench(const Spatial<Real>& gain) const {
        return {bias_wrench.linear + gain.linear * mass, bias_wrench.angular + inertia * gain.angular};
    }

    /// The energy that it then gains and no real force accounts for.
    [[nodiscard]] Real spurious_energy(const Spatial<Real>& gain, Real dt) const {
        Spatial<Real> mean = velocity;
        mean.add(gain, dt / 2);
        return carried_over -
               dt * (dot(mean, spurious_) + dot(mean, gain.scaled(extra_mass_, extra_inertia_)));
    }

private:
    /// Inertia scaled by this turns one linear step into the exact decay under drag.
    [[nodiscard]] static Real drag_factor(Real decay) {
        return decay > Real(1e-12) ? static_cast<Real>(-decay / math::expm1(-decay)) : 1;
    }

    void set_inertia(const Link<Real>& link, const LinkRecord<Real>& record, const Matrix<Real>& own,
                     const Vector<Real>& momentum, Real dt) {
        // A light link that a heavy load pulls taut would vibrate faster than the step can follow. It is
        // given the inertia that keeps it stable, which leaves every state of rest as it is.
        extra_mass_ = std::max(Real(0), record.lateral_stiffness * dt * dt - link.mass);
        extra_inertia_ = std::max(Real(0), record.tension * dt * dt - link.least_inertia);
        mass = link.mass * drag_factor(link.linear_drag * dt) + extra_mass_;

        // Half the gyroscopic torque's derivative (Kahan's method), so that tumbling gains no energy.
        const Real factor = drag_factor(link.angular_drag * dt);
        const Vector<Real> turn = velocity.angular * (dt / 2);
        const Vector<Real> h = momentum * (dt / 2);
        inertia[0] = own[0] * factor + glm::cross(turn, own[0]) + Vector<Real>(extra_inertia_, -h.z, h.y);
        inertia[1] = own[1] * factor + glm::cross(turn, own[1]) + Vector<Real>(h.z, extra_inertia_, -h.x);
        inertia[2] = own[2] * factor + glm::cross(turn, own[2]) + Vector<Real>(-h.y, h.x, extra_inertia_);
    }

    Real extra_mass_ = 0;
    Real extra_inertia_ = 0;

    Spatial<Real> spurious_;  ///< The part of `bias_wrench` that no real force stands behind.
};

}  // namespace sulco::detail
