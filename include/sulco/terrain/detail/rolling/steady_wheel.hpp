#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "sulco/terrain/detail/contact/patch_history.hpp"
#include "sulco/terrain/detail/rolling/rolling.hpp"

namespace sulco::detail {

/// The laws of the kernel, for a wheel in steady rolling. Every column of soil then has the same history, so
/// one of them is followed through a few stations, from where it meets the wheel to where it leaves it.
///
/// Distances are measured the way that the wheel travels.
class SteadyWheel {
public:
    /// @param radius Of its underside, which a belt makes larger than the wheel's own [m].
    SteadyWheel(const Rolling& wheel, const ShapeLaws& laws, const TyreState& tyre, double radius)
        : wheel_(wheel),
          law_(laws.soil),
          tyre_(laws.tyre),
          radius_(radius),
          way_(wheel.velocity.x < 0 ? -1 : 1),
          speed_(std::abs(wheel.velocity.x)),
          compaction_(law_.rock ? 0 : wheel.compaction),
          swept_(excavated(law_, out_of_reach, -compaction_, 0.0)) {
        if (tyre_) {
            const Vec3 road = tyre.road_normal();
            road_ = {-way_ * glm::dot(road, wheel.ahead), glm::dot(road, wheel.up)};
            flat_share_ = flat_share_of(*tyre_, tyre);
        }
        solve_depth();
    }

    /// Without the drags that belong to the patch as a whole, or the rise of a tyre's ring.
    [[nodiscard]] Traction traction() const {
        Traction found{.depth = next_depth_,
                       .sinkage = sinkage(),
                       .deflection = flattening_,
                       .rut = compaction_ + yielded_,
                       .length = first_touch() + exit_,
                       .lever = wheel_.radius + law_.tread_depth,
                       .shear_length = 1 / law_.per_shear_length};
        add_shear(found);
        add_drag(found);
        return found;
    }

    [[nodiscard]] PatchLoads loads() const {
        return {.load = sums_.load * scale_,
                .pressure = sums_.load_by_pressure / sums_.load,
                .reach = wheel_.radius + law_.tread_depth,
                .depth = sinkage(),
                .flat_share = sums_.flat_load / sums_.load,
                .flattening = flattening_,
                .push = (wheel_.up * sums_.load - wheel_.ahead * (way_ * sums_.resistance)) * scale_};
    }

private:
    /// Stations where the soil yields, and on each side of the hub where it has done so or the tyre is flat.
    static constexpr std::size_t yielding = 6, pressed = 3;

    struct Station {
        double ahead = 0;     ///< Of the hub [m].
        double length = 0;    ///< That it stands for [m].
        double cosine = 1;    ///< Of the angle between the ground and the plane in which the surface slides.
        double strength = 0;  ///< [N]
    };

    struct Sums {
        double load = 1e-30, load_by_pressure = 0, flat_load = 0;  ///< As in `LoadSum` and `TyreSum`.
        double lift = 0;                                           ///< Of the pressure and the shear [N].
        double stiffness = 0;                                      ///< [N/m]
        double resistance = 0;                                     ///< Of the pressure [N].
        double inertia = 0;  ///< The drag of the soil that is set moving, over its density and speed² [m²].
    };

    using Column = TyreBearing<double>;

    [[nodiscard]] double sinkage() const { return compaction_ + swept_ + depth_ - flattening_; }
    [[nodiscard]] double first_touch() const { return half_chord(radius_, depth_ + swept_); }

    /// Finds the depth that carries the load, by Newton's method within a bracket. It is warm started, so one
    /// trial is usual. What is left of the error, under 5%, is taken out by scaling the forces.
    void solve_depth() {
        constexpr double tolerance = 0.05;
        double low = 0, high = 0.9 * radius_;
        next_depth_ = std::min(wheel_.depth > 0 ? wheel_.depth : radius_ / 100, high);
        for (int trial = 0; trial < 16; ++trial) {
            const double exponent = try_depth(next_depth_);
            scale_ = wheel_.load / std::max(sums_.lift, 1e-3 * wheel_.load);
            (scale_ > 1 ? low : high) = depth_;
            next_depth_ = depth_ * std::clamp(1 + (scale_ - 1) / exponent, 0.25, 4.0);
            if (next_depth_ < low || next_depth_ > high) next_depth_ = (low + high) / 2;
            if (std::abs(scale_ - 1) < tolerance) return;
        }
    }

    /// Fills the stations and the sums for a `depth` [m]. Returns the exponent k in `lift ∝ depth^k` there.
    double try_depth(double depth) {
        const double lift = -compaction_ - swept_;
        const Stress<double> deepest = bekker_at(compaction_ + depth);
        const Column bottom = column(deepest, depth, compaction_, lift);
        depth_ = depth;
        yielded_ = bottom.soil.yielded;
        if (tyre_)
            flattening_ = std::max(depth - yielded_ - bottom.air_pressure * tyre_->soil_compliance, 0.0);
        exit_ = half_chord(radius_, depth - yielded_);
        sums_ = {};
        add_yielding_arc(lift);
        const Sums front = sums_;
        for (std::size_t i = 0; i < pressed; ++i) {
            const double ahead = exit_ * (1 - (double(i) + 0.5) / pressed), length = exit_ / pressed;
            const Vec2 normal = normal_at(ahead);
            const double sunk = depth - rise_at(ahead, normal);
            add(stations_[yielding + i] = {ahead, length}, normal, column(deepest, sunk, compaction_, lift));
            add(stations_[stations_.size() - 1 - i] = {-ahead, length}, {-normal.x, normal.y},
                column(deepest, sunk - yielded_, compaction_ + yielded_, lift - yielded_));
        }

        // Where the soil yields no further, all of a new depth goes into the part that is pressed.
        double stiffness = front.stiffness + front.load / (2 * depth);
        if (bottom.soil.elastic > 0 || bottom.soil.by_depth >= law_.stiffness / 2)
            stiffness += sums_.stiffness - front.stiffness +
                         (sums_.load - front.load) / (2 * (depth - yielded_) + 1e-30);
        return std::max(depth * stiffness / sums_.load, 0.5);
    }

    void add_yielding_arc(double lift) {
        const double entry = half_chord(radius_, depth_), length = (entry - exit_) / yielding;
        double yielded = 0, sunk = 0;
        for (std::size_t i = 0; i < yielding; ++i) {
            const double ahead = entry - (double(i) + 0.5) * length;
            const Vec2 normal = normal_at(ahead);
            const double sunk_before = std::exchange(sunk, depth_ - rise_at(ahead, normal));
            const Column found = column(bekker_at(compaction_ + sunk), sunk, compaction_, lift);
            add(stations_[i] = {ahead, length}, normal, found);
            const double giving_way = (found.soil.yielded - yielded) / std::max(sunk - sunk_before, 1e-30);
            sums_.inertia += swept_area(normal, length) * std::clamp(giving_way, 0.0, 1.0);
            yielded = found.soil.yielded;
        }
    }

    /// The sine and the cosine of the underside's slope.
    [[nodiscard]] Vec2 normal_at(double ahead) const {
        const double sine = ahead / radius_;
        return {sine, std::sqrt(1 - square(sine))};
    }

    /// Of the underside above its lowest point [m].
    [[nodiscard]] static double rise_at(double ahead, Vec2 normal) {
        return ahead * normal.x / (1 + normal.y);
    }

    [[nodiscard]] double swept_area(Vec2 normal, double length) const {
        return wheel_.width * length * square(normal.x) * normal.x / normal.y;
    }

    [[nodiscard]] Stress<double> bekker_at(double sinkage) const {
        return law_.rock ? Stress<double>{0, 0} : bekker(law_.modulus, law_.exponent, sinkage);
    }

    [[nodiscard]] Column column(const Stress<double>& curve, double depth, double compaction,
                                double lift) const {
        const Bearing<double> rigid = bearing(law_, curve, depth, 0.0, lift);
        return tyre_ ? under_tyre(law_, *tyre_, rigid, depth, compaction, 0.0, lift) : Column{rigid};
    }

    /// The normal of the plane in which the surface slides: on a tyre's flat, that of the road.
    [[nodiscard]] Vec2 tread_normal(Vec2 normal) const {
        return tyre_ ? glm::normalize(normal + (road_ - normal) * flat_share_) : normal;
    }

    void add(Station& station, Vec2 normal, const Column& found) {
        const double area = wheel_.width * station.length, stretch = 1 / normal.y, slope = normal.x * stretch;
        double pressure = found.soil.pressure;
        if (law_.viscous)
            pressure = std::max(pressure + viscous(law_.damping, speed_ * slope, 1.0).value, 0.0);
        const Vec2 tread = tread_normal(normal);
        station.cosine = tread.y;
        station.strength = strength(law_, pressure).value * area * stretch;

        const double load = found.soil.pressure * area;
        sums_.load += load;
        sums_.load_by_pressure += load * found.soil.pressure;
        if (tyre_) sums_.flat_load += load * flatness(*tyre_, found.air_pressure);
        sums_.lift += pressure * area + way_ * wheel_.thrust * station.strength * tread.x;
        sums_.stiffness += found.soil.by_depth * area;
        sums_.resistance += pressure * area * slope;
    }

    /// Soil is sheared from its first touch, also while it is being swept away.
    void add_shear(Traction& found) const {
        const double touch = first_touch(), entry = stations_[0].ahead + stations_[0].length / 2;
        double along = wheel_.belt_ahead + (touch - entry) * tread_normal(normal_at((touch + entry) / 2)).y;
        double grip = 1e-30, forward = 0, by_path = 1e-30, by_along = 1e-30;
        const auto path_to = [&](const Station& station) {
            return wheel_.belt_ahead + touch - station.ahead;
        };
        for (const Station& station : stations_) {
            grip += station.strength;
            forward += station.strength * station.cosine;
            by_path += station.strength * path_to(station);
            by_along += station.strength * (along + station.cosine * station.length / 2);
            along += station.cosine * station.length;
        }
        found.grip = grip * scale_;
        found.forward_share = forward / grip;
        found.hub_share = by_along / by_path;

        // The renewal is that with which `Friction` raises the same share of the strength as Janosi's law.
        const Vec2 sliding(found.hub_share * wheel_.velocity.x - found.lever * wheel_.spin,
                           wheel_.velocity.y);
        const double per_path = glm::length(sliding) * law_.per_shear_length / (speed_ + 1e-9);
        double raised = 1e-30;  // That share, over `per_path`.
        for (const Station& station : stations_) {
            const double path = path_to(station);
            raised += station.strength / grip * path * mean_decay(per_path * path);
        }
        found.renewal = std::sqrt(std::max(1 - square(raised * per_path), 0.0)) / raised;
    }

    void add_drag(Traction& found) const {
        const double touch = first_touch(), entry = half_chord(radius_, depth_);
        const double inertia = sums_.inertia + swept_area(normal_at((touch + entry) / 2), touch - entry);
        found.drag.x = std::max(sums_.resistance * scale_, 0.0) + law_.density * square(speed_) * inertia;
        if (!law_.has_walls) return;
        // The thrust, summed along a wall whose foot is a parabola.
        const double buried = sinkage();
        found.drag.y = (16.0 / 15 * law_.wall_weight * buried + 4.0 / 3 * law_.wall_cohesion) * buried *
                       half_chord(radius_, buried);
        const double sine = std::abs(wheel_.velocity.y) / (glm::length(wheel_.velocity) + 1e-9);
        found.drag.x += found.drag.y * std::max(sine - least_wall_angle, 0.0);
    }

    const Rolling& wheel_;
    const CellLaw<double>& law_;
    const std::optional<TyreLaw<double>>& tyre_;
    double radius_;
    double way_;    ///< 1 forward, and -1 in reverse.
    double speed_;  ///< [m/s]
    double compaction_;
    double swept_;     ///< The depth that is excavated before the soil bears [m].
    Vec2 road_{0, 1};  ///< The sine and the cosine of the slope of a tyre's flat.
    double flat_share_ = 0;

    // Of the latest trial.
    std::array<Station, yielding + 2 * pressed> stations_;
    Sums sums_;
    double depth_ = 0, next_depth_ = 0, yielded_ = 0, flattening_ = 0, exit_ = 0;  ///< [m]
    double scale_ = 1;  ///< The load over the lift.
};

}  // namespace sulco::detail
