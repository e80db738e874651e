#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "sulco/core/detail/math.hpp"
#include "sulco/rover/belt_path.hpp"
#include "sulco/rover/layout.hpp"

namespace sulco::detail {

/// A taut belt around the wheels of a track, as they stand now: a straight span from each wheel to the next,
/// and an arc around that one. The last span is the upper run.
class BeltLoop {
public:
    /// @param pose_of Gives a body's pose by its index.
    BeltLoop(std::span<const TrackWheelMount> wheels, const std::invocable<std::size_t> auto& pose_of)
        : count_(wheels.size()) {
        const Pose front = pose_of(wheels.front().body);
        axle_ = front.rotation * wheels.front().axle;
        for (std::size_t i = 0; i < count_; ++i) {
            legs_[i].centre = i == 0 ? front.position : pose_of(wheels[i].body).position;
            legs_[i].radius = wheels[i].radius;
        }
        for (std::size_t i = 0; i < count_; ++i) join(legs_[i], next(i));
    }

    /// What the terrain needs to know of one wheel. The upper run does not meet the soil.
    [[nodiscard]] BeltSpans spans(std::size_t wheel) const {
        const auto span = [this](std::size_t i) { return legs_[i].heading * legs_[i].length; };
        return {wheel > 0 ? -span(wheel - 1) : Vec3(0.0), wheel + 1 < count_ ? span(wheel) : Vec3(0.0)};
    }

    /// [m]
    [[nodiscard]] double length() const {
        double sum = 0;
        for (std::size_t i = 0; i < count_; ++i) sum += legs_[i].length + next(i).radius * wrap_after(i);
        return sum;
    }

    /// Visits evenly spaced places on the belt, by their index, with their pose: x against the way that it
    /// runs, y along the axles and z inward.
    /// @param shift How far they have moved on, in spacings.
    void for_each_shoe(std::size_t shoes, double shift,
                       const std::invocable<std::size_t, const Pose&> auto& visit) const {
        const double spacing = length() / static_cast<double>(shoes), whole = std::floor(shift);
        const double turns = whole / static_cast<double>(shoes);
        const auto passed =
            static_cast<std::size_t>(std::lround((turns - std::floor(turns)) * static_cast<double>(shoes)));
        double along = (shift - whole) * spacing;  // From the start of the leg.
        std::size_t done = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const Leg &leg = legs_[i], &after = next(i);
            const Quat lie = glm::quat_cast(Mat3(-leg.heading, axle_, -leg.outward));
            const double end = leg.length + after.radius * wrap_after(i);
            for (; done < shoes && (along < end || i + 1 == count_); along += spacing) {
                Pose pose{leg.centre + leg.outward * leg.radius + leg.heading * along, lie};
                if (along > leg.length) {
                    const Quat turn = rotation_by(axle_ * ((along - leg.length) / after.radius));
                    pose = {after.centre + turn * leg.outward * after.radius, turn * lie};
                }
                visit((done++ + shoes - passed) % shoes, pose);
            }
            along -= end;
        }
    }

    /// All but `travel`.
    /// @param points Lends its memory.
    [[nodiscard]] BeltPath path(double width, std::vector<Vec3> points) const {
        constexpr double finest_turn = degrees(15);
        BeltPath path{.points = std::move(points), .across = axle_, .width = width};
        path.points.clear();
        path.points.reserve(2 * count_ + 48);  // Two whole turns, which is more than any ground can add.
        for (std::size_t i = 0; i < count_; ++i) {
            const Leg &leg = legs_[i], &after = next(i);
            path.points.push_back(leg.centre + leg.outward * leg.radius);
            const double wrap = wrap_after(i);
            const int pieces = static_cast<int>(std::ceil(wrap / finest_turn - 0.01));
            for (int piece = 0; piece < pieces; ++piece) {
                const Quat turn = rotation_by(axle_ * (wrap * piece / pieces));
                path.points.push_back(after.centre + turn * leg.outward * after.radius);
            }
        }
        return path;
    }

private:
    /// A wheel, and the span that leaves it.
    struct Leg {
        Vec3 centre;
        double radius;
        Vec3 heading, outward;  ///< Of unit length.
        double length;
    };

    [[nodiscard]] const Leg& next(std::size_t i) const { return legs_[(i + 1) % count_]; }

    /// The common tangent of two circles.
    void join(Leg& from, const Leg& to) const {
        Vec3 line = to.centre - from.centre;
        line -= axle_ * glm::dot(line, axle_);
        const double distance = std::max(glm::length(line), 1e-9);
        const double sine = std::clamp((from.radius - to.radius) / distance, -1.0, 1.0);
        const double cosine = std::sqrt(1 - square(sine));
        const Vec3 along = line / distance, aside = glm::cross(along, axle_);
        from.heading = along * cosine - aside * sine;
        from.outward = aside * cosine + along * sine;
        from.length = distance * cosine;
    }

    /// The angle through which the belt turns after a span [rad]. It is negative where the ground presses the
    /// belt in against a wheel.
    [[nodiscard]] double wrap_after(std::size_t i) const {
        const double angle = math::atan2(-glm::dot(next(i).heading, legs_[i].outward),
                                         glm::dot(next(i).heading, legs_[i].heading));
        return angle < -std::numbers::pi / 2 ? angle + 2 * std::numbers::pi : angle;
    }

    std::size_t count_;
    Vec3 axle_;
    std::array<Leg, max_track_wheels> legs_;
};

}  // namespace sulco::detail
