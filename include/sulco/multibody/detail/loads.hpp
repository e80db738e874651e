#pragma once
#include <array>
#include <cstddef>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/multibody/detail/kinematics.hpp"
#include "sulco/multibody/detail/tree_matrix.hpp"
#include "sulco/multibody/stiff_load.hpp"

namespace sulco::detail {

/// A point fixed on a link, as it lies now.
template <Scalar Real>
struct BodyPoint {
    std::size_t link;
    Vector<Real> arm;    ///< From the link's origin.
    Vector<Real> point;  ///< From the root's.

    BodyPoint(const Layout<Real>& layout, const Kinematics<Real>& kinematics, std::size_t body,
              const Vec3& local)
        : link(layout.link_of_body[body]),
          arm(kinematics.frames[link].axes * layout.on_link(body, local)),
          point(kinematics.frames[link].origin + arm) {}

    /// The twist that takes it where it will be after `dt`, to second order, if speeds grow by `changes`.
    [[nodiscard]] SULCO_STAGE Spatial<Real> twist(const Layout<Real>& layout,
                                                  const Kinematics<Real>& kinematics,
                                                  const std::vector<Real>& changes, Real dt) const {
        Spatial<Real> sum = coasting(kinematics, dt);
        sum.add(kinematics.motion_at(point, layout.supporting_dofs(link), changes), 1);
        return sum;
    }

    /// The same, if no speed changes.
    [[nodiscard]] Spatial<Real> coasting(const Kinematics<Real>& kinematics, Real dt) const {
        Spatial<Real> sum = kinematics.frames[link].velocity.at(arm);
        sum.add(kinematics.frames[link].bias_at(arm), dt / 2);
        return sum;
    }
};

/// A load's wrench when its point moves with `twist`.
template <Scalar Real>
[[nodiscard]] Spatial<Real> wrench_at(const StiffLoad& load, const Spatial<Real>& twist) {
    const Six wrench = six(load.wrench) + load.derivative * (six(twist.twist()) - six(load.twist));
    return {Vector<Real>(wrench.linear), Vector<Real>(wrench.angular)};
}

/// Brings loads into joint coordinates. It works about each load's own point, where a stiff contact cannot
/// drown a light wheel's inertia in rounding.
template <Scalar Real>
class LoadMapper {
public:
    explicit LoadMapper(const Layout<Real>& layout) : motions_(layout), responses_(layout) {}

    SULCO_STAGE void add(const Layout<Real>& layout, const Kinematics<Real>& kinematics,
                         const StiffLoad& load, Real dt, TreeMatrix<Real>& matrix,
                         std::vector<Real>& impulses) {
        const BodyPoint<Real> site(layout, kinematics, load.body, load.point);
        const auto supporting_dofs = layout.supporting_dofs(site.link);
        const Spatial<Real> wrench = wrench_at(load, site.coasting(kinematics, dt));
        for (std::size_t depth = 0; depth < supporting_dofs.size(); ++depth) {
            const Spatial<Real> motion = kinematics.axes[supporting_dofs[depth]].at(site.point);
            impulses[supporting_dofs[depth]] += dt * dot(motion, wrench);
            motions_.set(depth, motion.numbers());
        }

        std::array<std::array<Real, 6>, 6> resistance;
        for (std::size_t i = 0; i < 6; ++i) {
            for (std::size_t j = 0; j < 6; ++j) resistance[i][j] = -dt * Real(load.derivative[i][j]);
        }
        responses_.set_product(resistance, motions_, supporting_dofs.size());
        for (std::size_t depth = 0; depth < supporting_dofs.size(); ++depth) {
            const Dof& dof = layout.dofs[supporting_dofs[depth]];
            const auto motion = motions_.at(depth);
            const auto response = responses_.at(depth);
            matrix.diagonal[supporting_dofs[depth]] +=
                (motion[0] * response[0] + motion[1] * response[1] + motion[2] * response[2]) +
                (motion[3] * response[3] + motion[4] * response[4] + motion[5] * response[5]);
            responses_.add_dots(motion, depth, matrix.row(dof));
            motions_.add_dots(response, depth, matrix.column(dof));
        }
    }

private:
    ChainTable<Real> motions_;
    ChainTable<Real> responses_;
};

}  // namespace sulco::detail
