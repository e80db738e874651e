#pragma once
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/core/detail/math.hpp"
#include "sulco/multibody/detail/layout.hpp"
#include "sulco/multibody/detail/state.hpp"

namespace sulco::detail {

/// Where a link is and how it moves: in world axes, from the root's centre of mass.
template <Scalar Real>
struct Frame {
    Rotation<Real> rotation{1, Vector<Real>(0)};
    Matrix<Real> axes{1};
    Vector<Real> origin{0};
    Vector<Real> arm{0};  ///< From the parent's origin.
    Spatial<Real> velocity;
    Vector<Real> spin{0};  ///< Its angular velocity at the speeds' leads.
    Spatial<Real> bias;    ///< Its acceleration if those speeds were held.

    /// The bias acceleration of the point at the end of `lever`.
    [[nodiscard]] Spatial<Real> bias_at(const Vector<Real>& lever) const {
        Spatial<Real> result = bias.at(lever);
        result.linear += glm::cross(spin, glm::cross(spin, lever));
        return result;
    }
};

/// The motion that one unit of speed in a degree of freedom causes.
template <Scalar Real>
struct Axis {
    Spatial<Real> motion;  ///< At the pivot.
    Vector<Real> pivot{0};

    [[nodiscard]] Spatial<Real> at(const Vector<Real>& point) const { return motion.at(point - pivot); }
};

/// The frames and axes that follow from a state.
template <Scalar Real>
struct Kinematics {
    Vec3 origin{0.0};  ///< The root's centre of mass, in the world.
    std::vector<Frame<Real>> frames;
    std::vector<Axis<Real>> axes;

    explicit Kinematics(const Layout<Real>& layout) : frames(layout.links.size()), axes(layout.dofs.size()) {
        for (std::size_t i = 0; i < layout.links[0].end_dof / 2; ++i) {
            axes[i].motion.linear[int(i)] = 1;
            axes[i + 3].motion.angular[int(i)] = 1;
        }
    }

    SULCO_STAGE void place(const Layout<Real>& layout, const MultibodyState<Real>& state) {
        origin = state.root * layout.def.bodies[layout.root].centre_of_mass;
        frames[0].rotation = Rotation<Real>(state.root.rotation);
        frames[0].axes = glm::mat3_cast(frames[0].rotation);
        for (std::size_t i = 1; i < frames.size(); ++i) {
            const Link<Real>& link = layout.links[i];
            place(link, state.positions.data() + link.position, frames[link.parent], frames[i]);
        }
    }

    SULCO_STAGE void set_moving(const Layout<Real>& layout, const MultibodyState<Real>& state) {
        frames[0].velocity = joint_motion(layout.links[0], state.speeds);
        frames[0].spin = frames[0].velocity.angular + joint_motion(layout.links[0], state.leads).angular;
        for (std::size_t i = 1; i < frames.size(); ++i) {
            const Link<Real>& link = layout.links[i];
            const Frame<Real>& parent = frames[link.parent];
            Frame<Real>& frame = frames[i];
            Spatial<Real> relative = joint_motion(link, state.speeds);
            frame.velocity = parent.velocity.at(frame.arm);
            frame.velocity.add(relative, 1);

            relative.add(joint_motion(link, state.leads), 1);
            frame.spin = parent.spin + relative.angular;
            frame.bias = parent.bias.at(frame.arm);
            frame.bias.linear +=
                glm::cross(parent.spin, glm::cross(parent.spin, frame.arm) + Real(2) * relative.linear);
            frame.bias.angular += glm::cross(parent.spin, relative.angular);
        }
    }

    /// A link's motion on its parent, from a rate for each degree of freedom.
    [[nodiscard]] Spatial<Real> joint_motion(const Link<Real>& link, const std::vector<Real>& rates) const {
        Spatial<Real> motion;
        for (std::size_t k = link.first_dof; k < link.end_dof; ++k) motion.add(axes[k].motion, rates[k]);
        return motion;
    }

    /// The motion of a point that the degrees of freedom `supporting_dofs` carry.
    [[nodiscard]] Spatial<Real> motion_at(const Vector<Real>& point,
                                          std::span<const std::size_t> supporting_dofs,
                                          const std::vector<Real>& rates) const {
        Spatial<Real> motion;
        for (const std::size_t k : supporting_dofs) motion.add(axes[k].at(point), rates[k]);
        return motion;
    }

private:
    /// In double, since an angle counts whole turns, which a float could not hold.
    [[nodiscard]] static Rotation<Real> turned(const Vector<Real>& axis, double angle) {
        const double half = angle / 2;
        return {static_cast<Real>(math::cos(half)), axis * static_cast<Real>(math::sin(half))};
    }

    SULCO_STAGE void place(const Link<Real>& link, const double* position, const Frame<Real>& parent,
                           Frame<Real>& frame) {
        const Rotation<Real> mount = parent.rotation * link.frame;
        frame.rotation = link.motion == JointMotion::hinge  ? mount * turned(link.axis, *position)
                         : link.motion == JointMotion::ball ? mount * Rotation<Real>(ball_rotation(position))
                                                            : mount;
        frame.axes = glm::mat3_cast(frame.rotation);
        const Vector<Real> axis = frame.axes * link.axis;
        frame.arm = parent.axes * link.offset;
        if (link.motion == JointMotion::slide) frame.arm += axis * Real(*position);
        frame.origin = parent.origin + frame.arm;

        const Vector<Real> zero(0);
        if (link.motion == JointMotion::hinge) axes[link.first_dof] = {{zero, axis}, frame.origin};
        if (link.motion == JointMotion::slide) axes[link.first_dof] = {{axis, zero}, frame.origin};
        if (link.motion != JointMotion::ball) return;
        const Matrix<Real> fixed = glm::mat3_cast(mount);
        for (int i = 0; i < 3; ++i) axes[link.first_dof + std::size_t(i)] = {{zero, fixed[i]}, frame.origin};
    }
};

/// Moves every joint at the given rates for `seconds`. The root turns about its centre of mass.
template <Scalar Real>
void advance(const Layout<Real>& layout, MultibodyState<Real>& state, const std::vector<Real>& rates,
             double seconds) {
    const auto travel = [&](std::size_t k) { return Vec3(rates[k], rates[k + 1], rates[k + 2]) * seconds; };
    if (!layout.def.anchored) {
        const Vec3& centre = layout.def.bodies[layout.root].centre_of_mass;
        const Quat rotation = glm::normalize(rotation_by(travel(3)) * state.root.rotation);
        state.root.position += travel(0) + (state.root.rotation * centre - rotation * centre);
        state.root.rotation = rotation;
    }
    for (const Link<Real>& link : layout.links) {
        if (link.motion == JointMotion::fixed) continue;
        double* position = &state.positions[link.position];
        if (link.motion == JointMotion::ball) {
            set_ball_rotation(position, rotation_by(travel(link.first_dof)) * ball_rotation(position));
        } else {
            *position += rates[link.first_dof] * seconds;
        }
    }
}

}  // namespace sulco::detail
