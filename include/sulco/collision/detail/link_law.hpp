#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <variant>

#include "sulco/collision/link.hpp"
#include "sulco/core/detail/require.hpp"

namespace sulco::detail {

/// The force in a link, implicit in how its ends move through a step. Each host's solver calls `prepare`,
/// then `relax` in each of its iterations, then `finish`. Spans and velocities are the second end's less the
/// first's, and the force is that on the second.
class LinkLaw {
public:
    enum class Kind : std::uint8_t { hitch, rope, winch };

    Kind kind = Kind::hitch;
    double breaking_force = 0;  ///< [N]
    double stiffness = 0;       ///< [N/m]
    double capacity = 0;        ///< A hitch's reach, or the most rope that there is [m].
    double pull = 1;            ///< [N]

    double length = 0;  ///< [m]
    double speed = 0;   ///< At which a winch is told to wind in, or a hitch may close [m/s].
    Vec3 force{0.0};
    bool broken = false;

    /// @param distance Between the ends [m].
    static Result<LinkLaw> make(const Linkage& linkage, double distance) {
        LinkLaw law;
        Require require;
        std::visit(
            [&](const auto& def) {
                law.breaking_force = def.breaking_force.value_or(strongest);
                law.take(def, distance, require);
            },
            linkage);
        if (Result<> valid = require.also(law.validate()).result(); !valid) return valid.error();
        return law;
    }

    Result<> validate() const {
        return Require()
            .within("a link's kind", static_cast<double>(kind), 0, 2)
            .within("breaking_force", breaking_force, 1e-6, strongest)
            .within("stiffness", stiffness, 1e-3, 1e12)
            .within("pull", pull, 1e-6, strongest)
            .within("length", length, 0, longest)
            .within("capacity", capacity, length, longest)
            .within("a link's speed", speed, -fastest, fastest)
            .within("a link's force", glm::length(force), 0, 2 * strongest)
            .result();
    }

    Result<> reel(double its_speed) {
        if (kind != Kind::winch) return Error{"only a winch can be reeled"};
        if (broken) return Error{"the winch's cable has broken"};
        Result<> valid = Require().within("the winch's speed", its_speed, -fastest, fastest).result();
        if (valid) speed = its_speed;
        return valid;
    }

    [[nodiscard]] bool is_reeling() const {
        return kind == Kind::winch && !broken &&
               (speed > 0 ? length > shortest : speed < 0 && length < capacity);
    }

    /// After an end has been put somewhere else. A link that cannot span the distance [m] breaks.
    void move_ends(double distance) {
        if (distance > (kind == Kind::hitch ? capacity : length + glm::length(force) / stiffness + play))
            snap();
        if (kind == Kind::hitch) speed = 0;
    }

    void snap() {
        broken = true;
        force = Vec3(0.0);
        speed = 0;
    }

    void prepare(const Vec3& span, double dt) {
        dt_ = dt;
        distance_ = glm::length(span);
        along_ = distance_ > 1e-9 ? span / distance_ : Vec3(0, 0, 1);
        if (kind == Kind::hitch) return;
        const double tension = glm::length(force);
        force = along_ * -tension;
        lateral_damping_ = tension / std::max(distance_, shortest) * dt;
        winding_ = std::clamp(speed, (length - capacity) / dt, std::max(length - shortest, 0.0) / dt);
    }

    /// Sets the force to the one that agrees with the motion that it causes, and returns the change.
    /// @param velocity Under the present force.
    /// @param mobility The derivative of that velocity by the force.
    Vec3 relax(const Vec3& velocity, const Mat3& mobility) {
        const Vec3 before = force;
        force = kind == Kind::hitch ? hitch_force(velocity, mobility) : rope_force(velocity, mobility);
        if (const double size = glm::length(force); size > breaking_force) force *= breaking_force / size;
        return force - before;
    }

    /// Returns whether it broke in this step. Until then it held with its breaking force.
    bool finish() {
        const double tension = glm::length(force);
        if (kind == Kind::hitch) speed = closing_speed();
        if (kind == Kind::winch) length = std::clamp(length - wound(tension) * dt_, 0.0, capacity);
        if (tension >= breaking_force * (1 - 1e-6)) snap();
        return broken;
    }

private:
    static constexpr double strongest = 1e15;  // [N]
    static constexpr double longest = 1e5;     // [m]
    static constexpr double shortest = 0.1;  // [m] A winch stops here, before its cable loses its direction.
    static constexpr double fastest = 100;   // [m/s]
    static constexpr double play = 5e-3;     // [m] By which a rope may start too short.

    void take(const Hitch& hitch, double distance, Require& require) {
        stiffness = 1e9;
        capacity = hitch.reach;
        require.within("reach", capacity, 0, longest)
            .that(distance <= capacity, "the distance between the hitch's ends", distance,
                  "within its reach of " + to_text(capacity));
    }

    void take(const Rope& rope, double distance, Require& require) {
        kind = Kind::rope;
        stiffness = rope.stiffness;
        capacity = length = rope.length.value_or(distance);
        require.that(length + play >= distance, "length", length,
                     "at least the distance between the ends, " + to_text(distance));
    }

    void take(const Winch& winch, double distance, Require& require) {
        take(Rope{.length = winch.length, .stiffness = winch.stiffness}, distance, require);
        kind = Kind::winch;
        capacity = winch.capacity;
        pull = winch.pull;
    }

    /// It gathers speed, so that drawing a trailer onto the ball takes little more than its resistance.
    [[nodiscard]] double closing_speed() const {
        constexpr double acceleration = 1, most = 0.25;  // [m/s², m/s]
        return std::min(speed + acceleration * dt_, most);
    }

    [[nodiscard]] Vec3 hitch_force(const Vec3& velocity, const Mat3& mobility) const {
        const double closing_time = std::max(2 * dt_, 0.02);
        const Vec3 target = along_ * -std::min(distance_ / closing_time, closing_speed());
        const double compliance = 1 / (stiffness * closing_time);
        return force + glm::inverse(mobility + Mat3(compliance)) * (target - velocity - force * compliance);
    }

    /// The drum's speed under a tension [m/s].
    [[nodiscard]] double wound(double tension) const {
        return winding_ > 0 ? winding_ * std::max(1 - tension / pull, 0.0) : winding_;
    }

    [[nodiscard]] Vec3 rope_force(const Vec3& velocity, const Mat3& mobility) const {
        constexpr double damping_time = 0.01;  // [s] Its damping over its stiffness.
        const double horizon = dt_ + (distance_ > length ? damping_time : 0);
        const double before = -glm::dot(force, along_);
        const double own = std::abs(glm::dot(along_, mobility * along_));
        const double stretch = distance_ - length + horizon * (glm::dot(velocity, along_) + own * before);
        const double give = 1 / stiffness + horizon * own;  // [m/N]
        const double stalled = stretch / give;
        const double turning = (stretch + winding_ * dt_) / (give + std::max(winding_, 0.0) * dt_ / pull);
        const double tension = std::max(winding_ > 0 && stalled > pull ? stalled : turning, 0.0);
        if (tension == 0) return Vec3(0.0);

        // A taut rope is stiff sideways too. Left explicit, that would shake a light body at its end.
        const Mat3 across = Mat3(1.0) - glm::outerProduct(along_, along_);
        const Vec3 free = velocity - mobility * (force + along_ * tension);
        const Mat3 resistance = Mat3(1.0) + across * mobility * across * lateral_damping_;
        return along_ * -tension - glm::inverse(resistance) * (across * free) * lateral_damping_;
    }

    double dt_ = 1;
    double distance_ = 0;
    Vec3 along_{0.0};
    double lateral_damping_ = 0;  ///< [N s/m]
    double winding_ = 0;          ///< `speed`, within the ends of the cable.
};

/// Passes each real number of a link's law to `visit`, as snapshots store them.
void visit_link_numbers(auto& law, const auto& visit) {
    for (auto* number : {&law.breaking_force, &law.stiffness, &law.capacity, &law.pull, &law.length,
                         &law.speed, &law.force.x, &law.force.y, &law.force.z})
        visit(*number);
}

inline Result<> validate_link_point(const Vec3& point) {
    return Require().within("the distance of a link's point", glm::length(point), 0, 1e9).result();
}

[[nodiscard]] inline LinkReading reading_of(const LinkLaw& law, const Vec3& from, const Vec3& to) {
    return {from, to, -law.force, glm::length(law.force), law.length, law.broken};
}

}  // namespace sulco::detail
