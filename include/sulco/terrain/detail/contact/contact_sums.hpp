#pragma once
#include <optional>

#include "sulco/core/detail/lanes/vectors.hpp"
#include "sulco/terrain/detail/shape/contact_shape.hpp"

// Sums over the cells of a contact, kept lane by lane until the end. Arms start at the shape's origin.
namespace sulco::detail::SULCO_TARGET {

template <LaneType V>
struct WrenchSum {
    Vector<V> force{0, 0, 0};
    Vector<V> torque{0, 0, 0};

    SULCO_INLINE void add(const Vector<V>& arm, const Vector<V>& push) {
        force += push;
        torque += cross(arm, push);
    }
};

/// The derivative of the wrench by the twist.
template <LaneType V>
class DerivativeSum {
public:
    /// The force at `arm` grows by `push` for each m/s of that point's velocity along `sensed`.
    SULCO_INLINE void add(const Vector<V>& arm, const Vector<V>& push, const Vector<V>& sensed) {
        add(arm, push, sensed, cross(arm, sensed));
    }

    /// The same, with the velocity that is sensed given as its linear and angular factors.
    SULCO_INLINE void add(const Vector<V>& arm, const Vector<V>& push, const Vector<V>& linear,
                          const Vector<V>& angular) {
        const Vector<V> turn = cross(arm, push);
        force_by_linear_.add_outer(push, linear);
        force_by_angular_.add_outer(push, angular);
        torque_by_linear_.add_outer(turn, linear);
        torque_by_angular_.add_outer(turn, angular);
    }

    /// The force at `arm` falls by `resistance` times that point's velocity, in any direction.
    SULCO_INLINE void add_resistance(const Vector<V>& arm, V resistance) {
        const Vector<V> moment = arm * resistance;
        resistance_ += resistance;
        moment_ += moment;
        squares_ += Vector<V>(moment.x * arm.x, moment.y * arm.y, moment.z * arm.z);
        products_ += Vector<V>(moment.y * arm.z, moment.z * arm.x, moment.x * arm.y);
    }

    [[nodiscard]] Mat6 total() const {
        // Resistances add up as masses do, to a spatial inertia.
        const Vec3 m = sum(moment_), s = sum(squares_), p = sum(products_);
        const Mat3 skew(0, m.z, -m.y, -m.z, 0, m.x, m.y, -m.x, 0);
        const Mat3 inertia(s.y + s.z, -p.z, -p.y, -p.z, s.x + s.z, -p.x, -p.y, -p.x, s.x + s.y);
        const std::array blocks{sum(force_by_linear_) - Mat3(sum(resistance_)), sum(force_by_angular_) + skew,
                                sum(torque_by_linear_) - skew, sum(torque_by_angular_) - inertia};
        Mat6 whole;
        for (int row = 0; row < 6; ++row) {
            for (int column = 0; column < 6; ++column)
                whole[row][column] = blocks[row / 3 * 2 + column / 3][column % 3][row % 3];
        }
        return whole;
    }

private:
    Matrix<V> force_by_linear_, force_by_angular_, torque_by_linear_, torque_by_angular_;
    V resistance_ = 0;
    Vector<V> moment_{0, 0, 0}, squares_{0, 0, 0}, products_{0, 0, 0};
};

/// The moments of the area in contact.
template <LaneType V>
struct PatchSum {
    V area = 0;
    V sinkage = 0;
    Vector<V> first{0, 0, 0};
    Vector<V> second{0, 0, 0};  ///< xx, xy, yy

    SULCO_INLINE void add(const Vector<V>& arm, V cell_area) {
        const Vector<V> moment = arm * cell_area;
        area += cell_area;
        first += moment;
        second += Vector<V>(moment.x * arm.x, moment.x * arm.y, moment.y * arm.y);
    }
};

/// What patch_forces.hpp and the law need of the pressure.
template <LaneType V>
struct LoadSum {
    V load = 0, load_by_pressure = 0;  ///< [N, N Pa]
    V depth = 0;                       ///< The largest [m].
    V load_by_reach = 0;  ///< Times how far the origin is from the surface's tangent plane [N m].
    Vector<V> inertial_force{0, 0, 0};  ///< Of the soil that is set moving, along the surface's normals [N].
    Vector<V> elastic_force{0, 0, 0};   ///< [N]
    V elastic_stiffness = 0;            ///< [N/m]
};

/// What a tyre's `TyreState` needs.
template <LaneType V>
struct TyreSum {
    V flattening = 0;         ///< The largest [m].
    V flat_load = 0;          ///< Times the `flatness` [N].
    Vector<V> push{0, 0, 0};  ///< Of the pressure alone [N].
};

template <LaneType V>
struct ContactSums {
    TyreSum<V> tyre;
    LoadSum<V> loads;
    WrenchSum<V> wrench;
    PatchSum<V> patch;
    std::optional<DerivativeSum<V>> derivative;
};

}  // namespace sulco::detail::SULCO_TARGET
