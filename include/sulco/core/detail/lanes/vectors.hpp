#pragma once
#include "sulco/core/detail/lanes/lanes.hpp"
#include "sulco/core/pose.hpp"

namespace sulco::detail::SULCO_TARGET {

/// A vector in each lane.
template <LaneType V>
struct Vector {
    V x, y, z;

    Vector() = default;
    SULCO_INLINE Vector(V x_part, V y_part, V z_part) : x(x_part), y(y_part), z(z_part) {}
    SULCO_INLINE explicit Vector(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}

    SULCO_INLINE friend Vector operator+(const Vector& a, const Vector& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    SULCO_INLINE friend Vector operator-(const Vector& a, const Vector& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    SULCO_INLINE friend Vector operator*(const Vector& a, V scale) {
        return {a.x * scale, a.y * scale, a.z * scale};
    }
    SULCO_INLINE friend void operator+=(Vector& a, const Vector& b) { a = a + b; }
    SULCO_INLINE friend V dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    SULCO_INLINE friend Vector cross(const Vector& a, const Vector& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    SULCO_INLINE friend Vec3 sum(const Vector& a) { return {sum(a.x), sum(a.y), sum(a.z)}; }
};

/// One twist, the same in each lane.
template <LaneType V>
struct TwistLanes {
    Vector<V> linear, angular;

    explicit TwistLanes(const Twist& twist) : linear(twist.linear), angular(twist.angular) {}
    /// The velocity at the end of `arm`.
    [[nodiscard]] SULCO_INLINE Vector<V> at(const Vector<V>& arm) const {
        return linear + cross(angular, arm);
    }
};

/// A 3 x 3 matrix in each lane, by rows. It starts at zero.
template <LaneType V>
struct Matrix {
    Vector<V> x{0, 0, 0}, y{0, 0, 0}, z{0, 0, 0};

    SULCO_INLINE void add_outer(const Vector<V>& column, const Vector<V>& row) {
        x += row * column.x;
        y += row * column.y;
        z += row * column.z;
    }
    friend Mat3 sum(const Matrix& a) { return glm::transpose(Mat3(sum(a.x), sum(a.y), sum(a.z))); }
};

}  // namespace sulco::detail::SULCO_TARGET
