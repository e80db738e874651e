#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

#include "sulco/terrain/detail/rolling/rolling.hpp"
#include "sulco/terrain/terrain.hpp"
#include "sulco/world/detail/low_detail/low_state.hpp"

namespace sulco::detail {

/// Ahead, to the left and up, of a chassis on ground with this normal.
[[nodiscard]] inline Mat3 ground_axes(const Quat& chassis, const Vec3& normal) {
    const Vec3 left = glm::normalize(glm::cross(normal, chassis * Vec3(1, 0, 0)));
    return {glm::cross(left, normal), left, normal};
}

/// A vector turned about z by an angle with this cosine and sine.
[[nodiscard]] inline Vec2 turned(Vec2 vector, Vec2 turn) {
    return {turn.x * vector.x - turn.y * vector.y, turn.y * vector.x + turn.x * vector.y};
}

/// Stands in for a rover's suspension at low detail. It lays the chassis on the plane that best fits its
/// wheels, and shares out the load as equal springs would.
///
/// Each stage returns a strain: how near the rover is to the limits of that model. At 1 it needs full detail.
class GroundFollower {
public:
    /// Where a wheel is at the end of the latest stride.
    struct Place {
        Vec3 hub;      ///< In the terrain's frame.
        Vec3 planar;   ///< 1, and how far it is ahead of the centre of mass and to its left [m].
        double below;  ///< From that centre down to its hub [m].
        Vec2 heading;  ///< In the planar axes.
        double load;   ///< [N]
        double error;  ///< How much higher it should be [m].
    };

    std::vector<Place> places;
    Mat3 axes{1.0};  ///< The planar ones, in the terrain's frame.
    bool mapped = true;

    explicit GroundFollower(const RunningGear& gear) : places(gear.wheels.size()) {}

    /// For a pose of the centre of mass. The other stages need it.
    void locate(const RunningGear& gear, const Stance& stance, const LowState& state, const Pose& pose) {
        const Mat3 chassis = glm::mat3_cast(pose.rotation);
        axes = ground_axes(pose.rotation, state.normal);
        Mat3 moments(0.0);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto& [hub, pivot, heading] = stance.wheels[i];
            const Vec2 turn = state.shafts[gear.wheels[i].shaft].turn;
            const Vec3 arm = chassis * Vec3(pivot + turned(Vec2(hub) - pivot, turn), hub.z),
                       planar = arm * axes;
            Place& place = places[i];
            place.hub = pose.position + arm;
            place.planar = {1, planar.x, planar.y};
            place.below = -planar.z;
            place.heading = turned(heading, turn);
            moments += glm::outerProduct(place.planar, place.planar);
        }
        fit_ = glm::inverse(moments);
    }

    /// The strain is 1 where a wheel lifts.
    /// @param weight On the ground [N].
    double share_load(double weight, Vec2 tipping) {
        const Vec3 plane = fit_ * Vec3(weight, -tipping);
        const double mean = weight / static_cast<double>(places.size());
        double least = mean;
        for (Place& place : places) {
            place.load = std::max(glm::dot(plane, place.planar), 1e-3 * mean);
            least = std::min(least, glm::dot(plane, place.planar));
        }
        return 1 - least / mean;
    }

    /// Reads the ground, and puts the stride's end on it. The strain is 1 at a step or a twist of a quarter
    /// of a wheel's radius, where the belly touches, or where a wheel has dug itself in.
    /// @param seconds Of the stride. With 0, the wheels are taken to ride as they now do.
    template <Scalar Real>
    double follow(const Terrain<Real>& terrain, const RunningGear& gear, const Stance& stance,
                  LowState& state, double seconds) {
        constexpr double roughest = 0.25;  // [radii]
        const Vec3& up = axes[2];
        Vec3 errors(0.0), depths(0.0);
        double strain = 0, sunk = 0;
        mapped = true;
        for (std::size_t i = 0; i < places.size(); ++i) {
            Place& place = places[i];
            LowState::Wheel& wheel = state.wheels[i];
            const RunningGear::RoadWheel& road = gear.wheels[i];
            const double speed = glm::dot(place.heading, hub_velocity(place, state.velocity));
            const Vec2 reach(axes * Vec3(place.heading, 0) * (speed < 0 ? -road.radius : road.radius));
            const GroundProbe ground = terrain.probe(Vec2(place.hub), Vec2(place.hub) + reach);
            mapped = mapped && ground.mapped;

            const double travel = std::abs(speed) * seconds;
            const double fresh = seconds == 0 ? 1 : travel / (travel + road.radius);
            wheel.compaction +=
                (std::max(ground.compaction, rut_ahead(gear, state, i, speed)) - wheel.compaction) * fresh;
            wheel.relief += (ground.relief - wheel.relief) * fresh;
            const double gap = (place.hub.z - ground.base - wheel.relief) * up.z;
            if (seconds == 0) {
                wheel.ride = gap;
                wheel.sinkage = road.radius - gap - wheel.deflection;
            }
            ease_ride(wheel, road.radius,
                      std::abs(speed) + std::abs(road.radius * road.ratio * state.shafts[road.shaft].speed),
                      seconds);
            place.error = wheel.ride - gap;
            errors += place.planar * place.error;
            depths += place.planar * (place.below + gap);

            const double step =
                (ground.rise + ground.relief - wheel.relief) * up.z + glm::dot(Vec2(up), reach);
            const double deepest = road.is_belted() ? 1 : 0.6;  // [radii]
            strain = std::max(
                {strain, std::abs(step) / (roughest * road.radius), wheel.sinkage / (deepest * road.radius)});
            sunk = std::max(sunk, road.radius - wheel.ride);
        }
        const Vec3 lift = fit_ * errors, depth = fit_ * depths;
        for (std::size_t i = 0; i < places.size(); ++i) {
            places[i].error -= glm::dot(lift, places[i].planar);
            strain = std::max(strain, std::abs(places[i].error) / (roughest * gear.wheels[i].radius));
        }
        const Vec3 under = state.to.position - up * depth.x;
        const GroundProbe middle = terrain.probe(Vec2(under), Vec2(under));
        const double crest = std::max((middle.base + middle.relief - under.z) * up.z, 0.0);

        state.to.position += up * lift.x;
        state.to.rotation =
            glm::normalize(Quat(1, (axes[0] * lift.z - axes[1] * lift.y) / 2.0) * state.to.rotation);
        state.normal = glm::normalize(axes * Vec3(depth.y, depth.z, 1));
        return std::max(strain, (sunk + crest) / std::max(stance.clearance, 1e-9));
    }

    /// In the planar axes.
    [[nodiscard]] static Vec2 hub_velocity(const Place& place, const Vec3& velocity) {
        return Vec2(velocity) + velocity.z * Vec2(-place.planar.z, place.planar.y);
    }

private:
    /// The rut of the road wheel ahead in the same track, which has not yet been written to the cells [m].
    [[nodiscard]] static double rut_ahead(const RunningGear& gear, const LowState& state, std::size_t wheel,
                                          double speed) {
        const std::size_t before = speed < 0 ? wheel + 1 : wheel - 1;
        return before < gear.wheels.size() && gear.wheels[before].shaft == gear.wheels[wheel].shaft
                   ? state.wheels[before].rut
                   : 0;
    }

    /// A wheel comes to its steady depth over a radius of travel or spin, and never abruptly.
    static void ease_ride(LowState::Wheel& wheel, double radius, double speed, double seconds) {
        constexpr double lag = 0.15;  // [s]
        const double steady = radius - wheel.sinkage - wheel.deflection;
        wheel.ride += (steady - wheel.ride) * speed * seconds / (speed * (seconds + lag) + radius);
    }

    Mat3 fit_{1.0};  ///< Takes the sums of some numbers by `planar` to the plane through them.
};

}  // namespace sulco::detail
