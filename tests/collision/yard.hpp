#pragma once
#include <doctest/doctest.h>

#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "approx.hpp"
#include "sulco/rover/builders.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/rover/single_body.hpp"
#include "sulco/rover/trailer.hpp"
#include "sulco/soil/presets.hpp"
#include "sulco/world/world.hpp"

namespace collision_test {

using namespace sulco;

inline constexpr double frame = 1.0 / 60;
inline constexpr double g = gravity::earth;

using rovers::pickup;

inline bool says(const auto& result, std::string_view words) {
    return !result && result.error().message.find(words) != std::string::npos;
}

/// A world that knows the masses of what is in it.
template <Scalar Real = float>
struct Yard : World<Real> {
    explicit Yard(WorldDef def = {.terrain = {.soil = soils::rock, .cell = 0.05}})
        : World<Real>(*World<Real>::make(std::move(def))) {}

    RoverId put(const RoverDef& def, const Placement& placement = {}) {
        const auto model = *RoverModel<Real>::make(def);
        return known.emplace_back(*this->add(model, placement), model).first;
    }

    RoverId throw_in(const Shape& shape, double mass, const Pose& pose, const Twist& twist = {}) {
        const RoverId body = put(single_body(shape, mass), {.settled = false});
        REQUIRE(this->teleport(body, pose, twist));
        return body;
    }

    /// A box whose top is at the pose.
    ObstacleId add_slab(const Vec3& size, const Pose& top, double friction = 0.8) {
        return *this->add_obstacle({Box{size}, top * Pose{{0, 0, -size.z / 2}}, {.friction = friction}});
    }

    StepReport run(double seconds, double dt = frame) {
        StepReport report;
        for (long left = std::lround(seconds / dt); left > 0; --left) {
            report = this->step(dt);
            flags |= report.flags;
            broken_links += report.broken_links;
        }
        return report;
    }

    [[nodiscard]] Telemetry of(RoverId rover) const { return *this->telemetry(rover); }
    [[nodiscard]] Vec3 at(RoverId rover) const { return of(rover).position; }

    [[nodiscard]] Vec3 momentum() const {
        Vec3 sum(0.0);
        for_each_body(
            [&](const BodyDef& body, const BodyReading& centre) { sum += body.mass * centre.twist.linear; });
        return sum;
    }

    /// Of motion and of height [J].
    [[nodiscard]] double energy() const {
        double sum = 0;
        for_each_body([&](const BodyDef& body, const BodyReading& centre) {
            const Vec3 spin = glm::conjugate(centre.pose.rotation) * centre.twist.angular;
            sum += body.mass * (glm::dot(centre.twist.linear, centre.twist.linear) / 2 -
                                glm::dot(this->terrain().gravity(), centre.pose.position)) +
                   glm::dot(spin, body.inertia * spin) / 2;
        });
        return sum;
    }

    void for_each_body(const auto& visit) const {
        for (const auto& [rover, model] : known) {
            for (const BodyDef& body : model.def().multibody.bodies)
                visit(body, *this->body(rover, body.name, body.centre_of_mass));
        }
    }

    std::vector<std::pair<RoverId, RoverModel<Real>>> known;
    Flags flags{};  ///< Of all steps so far, like `broken_links`.
    int broken_links = 0;
};

inline WorldDef restless(const Soil& soil = soils::rock) {
    return {.terrain = {.soil = soil, .cell = 0.05}, .sleep = false};
}

inline double load_on_wheels(const Telemetry& rover) {
    double sum = 0;
    for (const WheelTelemetry& wheel : rover.wheels) sum += wheel.load;
    return sum;
}

}  // namespace collision_test
