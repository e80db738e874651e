#pragma once
#include <algorithm>
#include <cmath>

#include <glm/mat2x2.hpp>

#include "sulco/collision/detail/convex.hpp"

namespace sulco::detail {

/// A point that pushes, does not bounce, and has Coulomb's friction. Velocities are the first body's less the
/// second's, and the force is that on the first.
struct PointContact {
    Mat3 frame{1.0};        ///< Two tangents, and the normal.
    double friction = 0;    ///< [-]
    double target = 0;      ///< The least speed along the normal, under no force [m/s].
    double compliance = 0;  ///< By which each newton lowers that [m/s/N].

    /// It may close its gap [m] in this step. One below 0 is opened too slowly to throw anything.
    /// @param light, heavy The mass of the lighter side, and that of all that may bear on the point [kg].
    [[nodiscard]] static PointContact rigid(const Vec3& normal, double friction, double gap, double light,
                                            double heavy, double dt) {
        constexpr double fastest = 0.2;       // [m/s]
        constexpr double stiffness = 1e7;     // [N/m/kg] Its own weight presses a body in by a micron.
        constexpr double hardest_push = 200;  // [N/kg] On a body that is wedged, and cannot get out.
        constexpr double buried = 0.05;       // [m] Deeper, it has no friction, which would hold it in.
        const double recovery = std::max(3 * dt, 0.05);  // [s]
        const bool is_deep = -gap > fastest * recovery;
        return {frame_about(normal), -gap > buried ? 0 : friction,
                gap > 0 ? -gap / dt : std::min(-gap / recovery, fastest),
                is_deep ? fastest / (hardest_push * heavy) : 1 / (stiffness * light * recovery)};
    }

    /// A spring [N/m] that starts where the gap [m] closes.
    [[nodiscard]] static PointContact elastic(const Vec3& normal, double friction, double gap,
                                              double stiffness, double dt) {
        return {frame_about(normal), friction, -gap / dt, 1 / (stiffness * dt)};
    }

    /// A force, brought inside the friction cone.
    [[nodiscard]] Vec3 projected(const Vec3& force) const {
        const Vec3 own = force * frame;
        const double load = std::max(own.z, 0.0);
        return frame * Vec3(within(Vec2(own), friction * load), load);
    }

    /// The velocity beyond what it asks for under a force.
    [[nodiscard]] Vec3 excess(const Vec3& velocity, const Vec3& force) const {
        return velocity + frame[2] * (compliance * glm::dot(force, frame[2]) - target);
    }

    /// The force that agrees with the motion that it causes: first its load, and then its friction.
    /// @param velocity Under the present `force`.
    /// @param mobility The derivative of that velocity by the force, in `frame`.
    /// @param regularisation Shortens the step to that force, as more mobility by this share would.
    [[nodiscard]] Vec3 relaxed(const Vec3& force, const Vec3& velocity, Mat3 mobility,
                               double regularisation) const {
        const Vec3 diagonal = glm::abs(Vec3(mobility[0].x, mobility[1].y, mobility[2].z));
        const double more = regularisation * (diagonal.x + diagonal.y + diagonal.z) / 3 + 1e-15;
        for (int axis = 0; axis < 3; ++axis) mobility[axis][axis] = diagonal[axis] + more;
        const Vec3 own = force * frame, error = excess(velocity, force) * frame;
        const double load = std::max(own.z - error.z / (mobility[2].z + compliance), 0.0);
        if (load * friction == 0) return frame[2] * load;
        const Vec2 sliding = Vec2(error) + Vec2(mobility[2]) * (load - own.z);
        return frame * Vec3(friction_force(Vec2(own), sliding, mobility, friction * load), load);
    }

private:
    [[nodiscard]] static Vec2 within(const Vec2& force, double most) {
        const double size = glm::length(force);
        return size > most ? force * (most / size) : force;
    }

    /// The force that stops the sliding, or else the one of size `most` against the sliding that is left.
    /// That is a viscous force, whose coefficient Newton's method finds.
    [[nodiscard]] static Vec2 friction_force(const Vec2& force, const Vec2& sliding, const Mat3& mobility,
                                             double most) {
        const double limit = 0.99 * std::sqrt(mobility[0].x * mobility[1].y);
        const double xy = std::clamp((mobility[0].y + mobility[1].x) / 2, -limit, limit);
        const glm::dmat2 own(mobility[0].x, xy, xy, mobility[1].y);
        const Vec2 unresisted = sliding - own * force;
        Vec2 found(0.0);
        double multiplier = 0;  // [m/s/N]
        for (int iteration = 0; iteration < 8; ++iteration) {
            const glm::dmat2 inverse = glm::inverse(own + glm::dmat2(multiplier));
            found = inverse * -unresisted;
            const double size = glm::length(found);
            if (size <= most * (1 + 1e-6)) break;
            multiplier += (size / most - 1) * square(size) / glm::dot(found, inverse * found);
        }
        return within(found, most);
    }
};

}  // namespace sulco::detail
