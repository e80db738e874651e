#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sulco/multibody/description.hpp"
#include "sulco/multibody/detail/state.hpp"

namespace sulco::detail {

inline constexpr std::size_t no_index = ~std::size_t{0};

/// How a link moves on its parent. A universal joint is two hinges, and a free one three slides and a ball,
/// with massless links between.
enum class JointMotion : std::uint8_t { fixed, hinge, slide, ball };

/// A body as the solver sees it. Its origin is the body's, except that the root's is its centre of mass.
template <Scalar Real>
struct Link {
    JointMotion motion = JointMotion::fixed;
    std::size_t parent = no_index;
    std::size_t first_dof = 0;       ///< Its own degrees of freedom start here...
    std::size_t end_dof = 0;         ///< ...and end before here.
    std::size_t carrier = no_index;  ///< The last degree of freedom that moves it.
    std::size_t position = 0;        ///< Its first number in the state's positions.
    Vector<Real> offset{0};          ///< In the parent's frame.
    Rotation<Real> frame{1, Vector<Real>(0)};
    Vector<Real> axis{0};

    Real mass = 0;
    Vector<Real> centre{0};
    Matrix<Real> inertia{0};
    Real least_inertia = 0;  ///< No principal moment is smaller.
    Real linear_drag = 0;
    Real angular_drag = 0;
    Real quadratic_drag = 0;
};

/// A degree of freedom. Those that carry it come earlier, and are its ancestors.
struct Dof {
    std::size_t joint = no_index;  ///< In the description; none for the root's.
    std::size_t position = 0;      ///< In the state's positions, on a hinge or a slide.
    std::size_t depth = 0;         ///< The number of its ancestors.
    std::size_t chain = 0;         ///< Where they are listed, root first and followed by itself.
    std::size_t block = 0;         ///< Where its entries start in a `TreeMatrix`.
};

struct Term {
    std::size_t dof = 0;
    double ratio = 1;  ///< On the way around a loop, +1 or -1.
};

enum class ClosureType : std::uint8_t { point, hinge, rod, coupling, spring, sprung_coupling };

/// Something that ties parts of the tree together.
template <Scalar Real>
struct Closure {
    ClosureType type = ClosureType::point;
    std::vector<Term> terms;
    std::size_t from = 0;  ///< A link.
    std::size_t to = 0;
    Vector<Real> from_point{0};
    Vector<Real> to_point{0};
    Matrix<Real> directions{1};  ///< Of its rows, in `from`. The last is a hinge's axis.
    Vector<Real> to_axis{0};
    double length = 0;  ///< A rod's or spring's, or a coupling's offset.
    Real stiffness = 0;
    Real damping = 0;
    bool along_chain = false;  ///< One end carries the other, so a spring fits in the tree's own matrix.

    [[nodiscard]] bool is_rigid() const { return type < ClosureType::spring; }
    /// It acts on the joints themselves, and not between two points.
    [[nodiscard]] bool ties_joints() const {
        return type == ClosureType::coupling || type == ClosureType::sprung_coupling;
    }
    [[nodiscard]] std::size_t most_rows() const {
        return type == ClosureType::hinge ? 5 : type == ClosureType::point ? 3 : 1;
    }
};

/// A description, numbered depth first and converted to the solver's precision.
template <Scalar Real>
struct Layout {
    MultibodyDef def;
    std::vector<Link<Real>> links;
    std::vector<Dof> dofs;
    std::vector<std::size_t> chains;
    std::vector<Closure<Real>> closures;  ///< Loops, rigid couplings, springs, sprung couplings.
    std::vector<std::size_t> tied;  ///< The degrees of freedom in rows, and their ancestors, last first.
    std::vector<std::size_t> link_of_body;
    std::vector<std::size_t> link_of_joint;  ///< The link of its child.
    std::vector<std::size_t> dof_of_joint;   ///< Its first.
    std::size_t root = 0;                    ///< A body.
    std::size_t position_count = 0;
    std::size_t block_count = 0;
    std::size_t most_rows = 0;
    Real reach = 0;  ///< No loop or link is much further from the root [m].

    [[nodiscard]] std::span<const std::size_t> ancestors(std::size_t dof) const {
        return {chains.data() + dofs[dof].chain, dofs[dof].depth};
    }

    /// Every degree of freedom that moves a link, root first.
    [[nodiscard]] std::span<const std::size_t> supporting_dofs(std::size_t link) const {
        const std::size_t dof = links[link].carrier;
        if (dof == no_index) return {};
        return {chains.data() + dofs[dof].chain, dofs[dof].depth + 1};
    }

    /// A point of a body's frame, in the frame of its link.
    [[nodiscard]] Vector<Real> on_link(std::size_t body, const Vec3& point) const {
        return Vector<Real>(body == root ? point - def.bodies[root].centre_of_mass : point);
    }
};

/// At rest, with every joint at 0.
template <Scalar Real>
[[nodiscard]] MultibodyState<Real> zero_state(const Layout<Real>& layout) {
    const std::vector<Real> zeros(layout.dofs.size());
    MultibodyState<Real> state{.positions = std::vector<double>(layout.position_count),
                               .speeds = zeros,
                               .leads = zeros,
                               .motor_torques = zeros,
                               .holds = std::vector<Hold>(layout.dofs.size()),
                               .commands = std::vector<MotorCommand>(layout.def.joints.size()),
                               .links = std::vector<LinkRecord<Real>>(layout.links.size())};
    for (const Link<Real>& link : layout.links) {
        if (link.motion == JointMotion::ball) state.positions[link.position] = 1;
    }
    for (std::size_t j = 0; j < state.commands.size(); ++j)
        state.commands[j] = layout.def.joints[j].motor.value_or(MotorDef{}).command;
    return state;
}

/// Whether a state could have come from this model.
template <Scalar Real>
[[nodiscard]] bool fits(const MultibodyState<Real>& state, const Layout<Real>& layout) {
    const std::size_t dofs = layout.dofs.size();
    bool sound = state.positions.size() == layout.position_count && state.speeds.size() == dofs &&
                 state.leads.size() == dofs && state.motor_torques.size() == dofs &&
                 state.holds.size() == dofs && state.commands.size() == layout.def.joints.size() &&
                 state.links.size() == layout.links.size() && is_sound(state.root);
    if (!sound) return false;
    for_each_number(state, [&](auto number) { sound = sound && is_finite(static_cast<double>(number)); });
    for (const Hold hold : state.holds) sound = sound && hold <= Hold::upper_limit;
    for (const MotorCommand& command : state.commands)
        sound = sound && command.mode <= MotorMode::dc && command.max_torque >= 0;
    for (const Link<Real>& link : layout.links) {
        if (link.motion == JointMotion::ball)
            sound = sound && is_sound({.rotation = ball_rotation(&state.positions[link.position])});
    }
    return sound;
}

}  // namespace sulco::detail
