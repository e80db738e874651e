#pragma once
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "sulco/rover/detail/multibody_rover.hpp"
#include "sulco/world/detail/low_detail/ground_follower.hpp"

namespace sulco::detail {

/// A rover as one rigid body on spinning wheels, somewhere along its latest stride. It answers a
/// `RoverHost`'s questions, in the world.
struct LowBody {
    // What every step needs comes first.
    Pose centre{};  ///< That of the centre of mass, with the chassis's rotation.
    Twist centre_twist{};
    Pose frame;           ///< The terrain's.
    bool is_new = false;  ///< From the hand-over until its first stride, in the same step.
    LowState state{};

    const RoverLayout* layout;  ///< The model's.
    RunningGear gear;
    Stance stance;

    LowBody(const Pose& terrain_frame, const RoverLayout& of_model, RunningGear its_gear)
        : frame(terrain_frame), layout(&of_model), gear(std::move(its_gear)), stance(gear) {
        state.shafts.resize(gear.shafts.size());
        state.wheels.resize(gear.wheels.size());
    }

    // Reading.

    [[nodiscard]] Pose chassis() const { return {centre * stance.origin, centre.rotation}; }

    [[nodiscard]] Pose pose(std::size_t body) const {
        Pose local = stance.bodies[body];
        if (const auto index = gear.bodies[body].disc) {
            const RunningGear::Disc& disc = gear.discs[*index];
            local.rotation *= rotation_by(disc.axis * (disc.ratio * angle_of(disc.shaft)));
            if (const double steered = state.shafts[disc.shaft].steered; steered != 0) {
                const WheelMount& mount = layout->wheels[disc.shaft];
                const Vec3 pivot = Vec3(mount.pivot, 0) + stance.origin;
                local =
                    Pose{pivot, rotation_by({0, 0, mount.steering_sign * steered})} * Pose{-pivot} * local;
            }
        }
        return centre * local;
    }

    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        const Pose own = pose(body);
        Twist found{centre_twist.linear + glm::cross(centre_twist.angular, own * point - centre.position),
                    centre_twist.angular};
        if (const auto index = gear.bodies[body].disc) {
            const RunningGear::Disc& disc = gear.discs[*index];
            const Vec3 spin = disc.axis * (disc.ratio * speed_of(disc.shaft));
            found.linear += own.rotation * glm::cross(spin, point);
            found.angular += own.rotation * spin;
        }
        return found;
    }

    /// That of the centre of mass, which stands for every point's.
    [[nodiscard]] Twist acceleration() const {
        const Twist change = in_world((state.velocity - state.last_velocity) / state.duration);
        return {change.linear + glm::cross(centre_twist.angular, centre_twist.linear), change.angular};
    }

    [[nodiscard]] JointReading joint(std::size_t index) const {
        const auto& [disc, steers] = gear.joints[index];
        const double start = stance.joints[index];
        if (steers) return {start + state.shafts[*steers].steered, state.shafts[*steers].steering_speed};
        if (!disc) return {start};
        const std::size_t shaft = gear.discs[*disc].shaft;
        const double ratio = gear.discs[*disc].ratio;
        return {start + ratio * angle_of(shaft), ratio * speed_of(shaft),
                index == layout->wheels[shaft].joint ? state.shafts[shaft].torque : 0};
    }

    [[nodiscard]] Contact contact(std::size_t collider) const {
        const auto road = std::ranges::find(gear.wheels, collider, &RunningGear::RoadWheel::collider);
        if (road == gear.wheels.end()) return {};
        const LowState::Wheel& wheel = state.wheels[static_cast<std::size_t>(road - gear.wheels.begin())];
        return {.force = frame.rotation * wheel.force,
                .area = wheel.length * road->width,
                .sinkage = wheel.sinkage - wheel.relief,
                .normal = frame.rotation * state.normal,
                .deflection = wheel.deflection};
    }

    /// The fastest that any part moves by the stride's end [m/s].
    /// @param arm At which turning counts [m].
    [[nodiscard]] double fastest(double arm) const {
        double spin = std::abs(state.velocity.z);
        for (const LowState::Shaft& shaft : state.shafts)
            spin = std::max({spin, std::abs(shaft.speed), std::abs(shaft.steering_speed)});
        return glm::length(Vec2(state.velocity)) + arm * spin;
    }

    // Moving.

    [[nodiscard]] bool needs_stride(double dt) const {
        return is_new || state.elapsed > state.duration - dt / 2;
    }

    /// Moves along the stride.
    void advance(double dt) {
        state.elapsed += dt;
        update();
    }

    /// Brings it to rest where it is.
    void stop() {
        cut_stride();
        for (LowState::Shaft& shaft : state.shafts) shaft.last_speed = shaft.speed = shaft.steering_speed = 0;
        state.last_velocity = state.velocity = Vec3(0.0);
        update();
    }

    /// Makes the pose and the wheels' angles that it has reached those of the stride's end.
    void cut_stride() {
        state.from = state.to = along_stride();
        for (std::size_t i = 0; i < state.shafts.size(); ++i) state.shafts[i].turned = angle_of(i);
    }

    /// After any change of `state`.
    void update() {
        centre = frame * along_stride();
        centre_twist = in_world(state.last_velocity + (state.velocity - state.last_velocity) * share());
    }

    // Snapshots.

    void write(ByteWriter& writer) const {
        writer.write_each([&](const auto& write) { for_each_field(state, write); });
    }

    /// After the multibody.
    template <Scalar Real>
    Result<> read(ByteReader& reader, const MultibodyRover<Real>& rover) {
        Require require;
        for_each_field(state, [&](double& number) {
            require.within("a number of a rover at low detail", number = reader.read<double>(), -1e15, 1e15);
        });
        if (!require.result()) return require.result();
        if (!state.is_sound())
            return Error{"the snapshot is damaged: a rover at low detail holds impossible values"};
        stance.measure(rover.multibody, rover.model, gear);
        update();
        return {};
    }

private:
    [[nodiscard]] double share() const { return state.elapsed / state.duration; }

    [[nodiscard]] double speed_of(std::size_t index) const {
        return math::lerp(state.shafts[index].last_speed, state.shafts[index].speed, share());
    }

    [[nodiscard]] double angle_of(std::size_t index) const {
        const LowState::Shaft& shaft = state.shafts[index];
        return shaft.turned - (shaft.last_speed + shaft.speed) / 2 * (state.duration - state.elapsed);
    }

    [[nodiscard]] Pose along_stride() const {
        const auto& [from, to] = std::tie(state.from, state.to);
        return {from.position + (to.position - from.position) * share(),
                glm::normalize(from.rotation + (to.rotation - from.rotation) * share())};
    }

    [[nodiscard]] Twist in_world(const Vec3& planar) const {
        const Mat3 axes = ground_axes(centre.rotation, frame.rotation * state.normal);
        return {axes[0] * planar.x + axes[1] * planar.y, axes[2] * planar.z};
    }
};

}  // namespace sulco::detail
