#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <tuple>
#include <utility>
#include <vector>

#include "sulco/drivetrain/detail/motor_law.hpp"
#include "sulco/rover/detail/multibody_rover.hpp"
#include "sulco/world/detail/low_detail/limits.hpp"

namespace sulco::detail {

/// A rover at low detail: one rigid body that follows the ground, on wheels in steady rolling. Its motors,
/// powertrain and driver are those of full detail, and its multibody waits as it was left.
///
/// It answers a `RoverHost`'s questions, in the world.
template <Scalar Real>
class LowRover {
public:
    /// @param frame The terrain's.
    static Result<LowRover> make(const MultibodyRover<Real>& rover, const Pose& frame) {
        Result<RunningGear> gear = RunningGear::of(rover.model);
        if (!gear) return gear.error();
        return LowRover(rover, frame, std::move(*gear));
    }

    // Reading.

    /// That of the centre of mass, with the chassis's rotation.
    [[nodiscard]] const Pose& centre() const { return centre_; }
    [[nodiscard]] const Twist& centre_twist() const { return twist_; }
    [[nodiscard]] Pose chassis() const { return {centre_ * stance_.origin, centre_.rotation}; }
    /// About `centre`.
    [[nodiscard]] const Bounds& bounds() const { return stance_.bounds; }

    [[nodiscard]] Pose pose(std::size_t body) const {
        Pose local = stance_.bodies[body];
        if (const auto index = gear_.bodies[body].disc) {
            const RunningGear::Disc& disc = gear_.discs[*index];
            local.rotation *= rotation_by(disc.axis * (disc.ratio * angle_of(disc.shaft)));
            if (const double steered = state_.shafts[disc.shaft].steered; steered != 0) {
                const WheelMount& mount = layout_->wheels[disc.shaft];
                const Vec3 pivot = Vec3(mount.pivot, 0) + stance_.origin;
                local =
                    Pose{pivot, rotation_by({0, 0, mount.steering_sign * steered})} * Pose{-pivot} * local;
            }
        }
        return centre_ * local;
    }

    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        const Pose frame = pose(body);
        Twist found{twist_.linear + glm::cross(twist_.angular, frame * point - centre_.position),
                    twist_.angular};
        if (const auto index = gear_.bodies[body].disc) {
            const RunningGear::Disc& disc = gear_.discs[*index];
            const Vec3 spin = disc.axis * (disc.ratio * speed_of(disc.shaft));
            found.linear += frame.rotation * glm::cross(spin, point);
            found.angular += frame.rotation * spin;
        }
        return found;
    }

    /// That of the centre of mass, which stands for every point's.
    [[nodiscard]] Twist acceleration() const {
        const Twist change = in_world((state_.velocity - state_.last_velocity) / state_.duration);
        return {change.linear + glm::cross(twist_.angular, twist_.linear), change.angular};
    }

    [[nodiscard]] JointReading joint(std::size_t index) const {
        const auto& [disc, steers] = gear_.joints[index];
        const double start = stance_.joints[index];
        if (steers) return {start + state_.shafts[*steers].steered, state_.shafts[*steers].steering_speed};
        if (!disc) return {start};
        const std::size_t shaft = gear_.discs[*disc].shaft;
        const double ratio = gear_.discs[*disc].ratio;
        return {start + ratio * angle_of(shaft), ratio * speed_of(shaft),
                index == layout_->wheels[shaft].joint ? state_.shafts[shaft].torque : 0};
    }

    [[nodiscard]] Contact contact(std::size_t collider) const {
        const auto road = std::ranges::find(gear_.wheels, collider, &RunningGear::RoadWheel::collider);
        if (road == gear_.wheels.end()) return {};
        const LowState::Wheel& wheel = state_.wheels[static_cast<std::size_t>(road - gear_.wheels.begin())];
        return {.force = frame_.rotation * wheel.force,
                .area = wheel.length * road->width,
                .sinkage = wheel.sinkage - wheel.relief,
                .normal = frame_.rotation * state_.normal,
                .deflection = wheel.deflection};
    }

    /// Whether it goes on moving a joint.
    [[nodiscard]] bool works(std::size_t joint) const { return gear_.works(joint); }

    /// The fastest that any part moves by the stride's end [m/s].
    /// @param arm At which turning counts [m].
    [[nodiscard]] double fastest(double arm) const {
        double spin = std::abs(state_.velocity.z);
        for (const LowState::Shaft& shaft : state_.shafts)
            spin = std::max({spin, std::abs(shaft.speed), std::abs(shaft.steering_speed)});
        return glm::length(Vec2(state_.velocity)) + arm * spin;
    }

    // Switching.

    /// Takes over from the multibody, with a stride to follow at once. Returns false if the rover is not
    /// simply rolling.
    bool enter(const MultibodyRover<Real>& rover, const Terrain<Real>& terrain) {
        constexpr double most_strain = 0.8;  // Short of 1, so that it does not come and go.
        constexpr double falling =
            0.02;  // [s] It may rise or sink as fast as it would after a fall this long.
        if (!is_rolling(rover, gear_)) return false;
        stance_.measure(rover.multibody, rover.model, gear_);
        const double rising = take_state(rover);
        follower_.locate(gear_, stance_, state_, state_.to);
        take_forces(rover);
        const double pull = glm::length(terrain.gravity());
        if (!(stalling(gear_, state_, follower_) < most_strain && std::abs(rising) < falling * pull &&
              follower_.share_load(stance_.mass * pull * state_.normal.z, state_.tipping) < most_strain &&
              follower_.follow(terrain, gear_, stance_, state_, 0) < most_strain))
            return false;
        for (std::size_t i = 0; i < state_.wheels.size(); ++i)
            state_.wheels[i].laid = Vec2(follower_.places[i].hub);
        state_.from = state_.to;
        update();
        is_new_ = true;
        return true;
    }

    /// Hands its motion to the multibody, and its ruts and shear to the cells.
    void leave(MultibodyRover<Real>& rover, Terrain<Real>& terrain) {
        follower_.locate(gear_, stance_, state_, inverse(frame_) * centre_);
        for (ColliderState& collider : rover.colliders) {
            collider.contact = {};
            collider.twist = twist(collider.body, collider.local.position);
        }
        for (std::size_t i = 0; i < state_.wheels.size(); ++i) set_down(i, rover, terrain);
        settings_.clear();
        for (std::size_t index = 0; index < gear_.joints.size(); ++index) {
            if (works(index)) settings_.push_back({index, joint(index).position, joint(index).speed});
        }
        // Neither fails but on a state that is not finite, or a steering that its linkage cannot follow.
        static_cast<void>(rover.multibody.teleport(chassis(), twist(rover.chassis(), Vec3(0.0))));
        static_cast<void>(rover.multibody.set_joints(settings_));
    }

    // Stepping.

    /// How long it has been since its last stride began [s].
    [[nodiscard]] double elapsed() const { return state_.elapsed; }
    /// Of that stride [s].
    [[nodiscard]] double duration() const { return state_.duration; }
    [[nodiscard]] bool needs_stride(double dt) const {
        return is_new_ || state_.elapsed > state_.duration - dt / 2;
    }

    /// Works out the next few steps. Returns whether low detail can be trusted with them.
    /// @param rover Passes a host's questions on to this.
    bool stride(auto& rover, Terrain<Real>& terrain, double dt) {
        begin_stride(dt);
        const double seconds = state_.duration, pull = glm::length(terrain.gravity());
        if (rover.car) rover.car->begin_step(rover, terrain.gravity(), seconds);
        work_motors(rover.multibody);

        follower_.locate(gear_, stance_, state_, state_.from);
        const Vec3 gravity = Vec3(0, 0, -pull) * follower_.axes;
        double strain = follower_.share_load(-gravity.z * stance_.mass, state_.tipping);
        for (std::size_t i = 0; i < state_.wheels.size(); ++i)
            meet_soil(i, terrain, rover.colliders[gear_.wheels[i].collider].shape);
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) step_.shafts[i].speed = state_.shafts[i].speed;
        const Vec3 velocity =
            step_.solve(gear_, stance_, rows_of(rover), state_.velocity, Vec2(gravity), seconds);
        is_new_ = false;
        rover.flags = is_finite(velocity) ? Flags() : Flag::not_finite;
        if (rover.flags.any()) return false;
        if (rover.car) rover.car->end_step(step_.row_torques());
        take_solution(velocity);

        const Vec3 travel = move_along_ground();
        follower_.locate(gear_, stance_, state_, state_.to);
        strain = std::max(strain, follower_.follow(terrain, gear_, stance_, state_, seconds));
        strain = std::max(strain, stalling(gear_, state_, follower_));
        if (!follower_.mapped) rover.flags = Flag::off_map;
        // The ground turns it by half of what gravity could, and so is about to throw it.
        return strain < 1 && std::abs(glm::dot(travel, state_.normal)) < pull / 2 * square(seconds);
    }

    /// Moves along the stride.
    void advance(double dt) {
        state_.elapsed += dt;
        update();
    }

    /// Brings it to rest where it is.
    void stop() {
        state_.from = state_.to = along_stride();
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) {
            LowState::Shaft& shaft = state_.shafts[i];
            shaft.turned = angle_of(i);
            shaft.last_speed = shaft.speed = shaft.steering_speed = 0;
        }
        state_.last_velocity = state_.velocity = Vec3(0.0);
        update();
    }

    /// After a stride, on one thread. A rut waits until it is half a tile long.
    void lay_ruts(Terrain<Real>& terrain) {
        const double shortest = tile_side * terrain.cell() / 2;
        for (std::size_t i = 0; i < state_.wheels.size(); ++i) {
            const LowState::Wheel& wheel = state_.wheels[i];
            const Vec2 waiting = wheel.point - wheel.laid;
            if (glm::dot(waiting, waiting) > square(shortest)) lay_rut(i, terrain, wheel.point);
        }
    }

    // Snapshots.

    void write(ByteWriter& writer) const {
        writer.write_each([&](const auto& write) { for_each_field(state_, write); });
    }

    /// After the multibody.
    Result<> read(ByteReader& reader, const MultibodyRover<Real>& rover) {
        Require require;
        for_each_field(state_, [&](double& number) {
            require.within("a number of a rover at low detail", number = reader.read<double>(), -1e15, 1e15);
        });
        if (!require.result()) return require.result();
        if (!state_.is_sound())
            return Error{"the snapshot is damaged: a rover at low detail holds impossible values"};
        stance_.measure(rover.multibody, rover.model, gear_);
        update();
        return {};
    }

private:
    LowRover(const MultibodyRover<Real>& rover, const Pose& frame, RunningGear gear)
        : frame_(frame),
          longest_stride_(rover.car && rover.car->powertrain().def().steering ? 0.05 : 0.1),
          layout_(&rover.model.layout()),
          gear_(std::move(gear)),
          stance_(gear_),
          motors_(motor_rows(*layout_)),
          step_(gear_, rows_of(rover)),
          follower_(gear_) {
        state_.shafts.resize(gear_.shafts.size());
        state_.wheels.resize(gear_.wheels.size());
        settings_.resize(gear_.joints.size());
    }

    [[nodiscard]] static std::vector<ShaftRow> motor_rows(const RoverLayout& layout) {
        std::vector<ShaftRow> rows;
        for (const WheelMount& mount : layout.wheels) {
            if (mount.driven) rows.push_back({{{mount.joint}}});
        }
        return rows;
    }

    [[nodiscard]] std::span<const ShaftRow> rows_of(const MultibodyRover<Real>& rover) const {
        return rover.car ? rover.car->rows() : motors_;
    }

    [[nodiscard]] double share() const { return state_.elapsed / state_.duration; }

    [[nodiscard]] double speed_of(std::size_t index) const {
        return math::lerp(state_.shafts[index].last_speed, state_.shafts[index].speed, share());
    }

    [[nodiscard]] double angle_of(std::size_t index) const {
        const LowState::Shaft& shaft = state_.shafts[index];
        return shaft.turned - (shaft.last_speed + shaft.speed) / 2 * (state_.duration - state_.elapsed);
    }

    [[nodiscard]] Pose along_stride() const {
        const auto& [from, to] = std::tie(state_.from, state_.to);
        return {from.position + (to.position - from.position) * share(),
                glm::normalize(from.rotation + (to.rotation - from.rotation) * share())};
    }

    [[nodiscard]] Twist in_world(const Vec3& planar) const {
        const Mat3 axes = ground_axes(centre_.rotation, frame_.rotation * state_.normal);
        return {axes[0] * planar.x + axes[1] * planar.y, axes[2] * planar.z};
    }

    void update() {
        centre_ = frame_ * along_stride();
        twist_ = in_world(state_.last_velocity + (state_.velocity - state_.last_velocity) * share());
    }

    /// Returns the speed at which it leaves the ground [m/s].
    double take_state(const MultibodyRover<Real>& rover) {
        const Pose to_terrain = inverse(frame_);
        const Twist twist = rover.twist(rover.chassis(), -stance_.origin);
        state_.to = to_terrain * rover.pose(rover.chassis()) * Pose{-stance_.origin};
        state_.normal = glm::normalize(to_terrain.rotation * normal_under_wheels(rover, *layout_));
        const Mat3 axes = glm::mat3_cast(frame_.rotation) * ground_axes(state_.to.rotation, state_.normal);
        const Vec3 linear = twist.linear * axes;
        state_.last_velocity = state_.velocity = {linear.x, linear.y, glm::dot(twist.angular, axes[2])};
        state_.elapsed = 0;
        state_.duration = 1;
        // Any number will do that differs from rover to rover, and spreads a fleet's strides over the steps.
        const double place = state_.to.position.x + std::numbers::pi * state_.to.position.y;
        state_.beat = static_cast<double>(std::bit_cast<std::uint64_t>(place) * 0x9e37'79b9'7f4a'7c15 >> 48);
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) {
            const JointReading reading = rover.joint(layout_->wheels[i].joint);
            state_.shafts[i] = {.turned = reading.speed * state_.duration,
                                .last_speed = reading.speed,
                                .speed = reading.speed,
                                .torque = reading.torque};
        }
        return linear.z;
    }

    void take_forces(const MultibodyRover<Real>& rover) {
        state_.tipping = Vec2(0.0);
        for (std::size_t i = 0; i < state_.wheels.size(); ++i) {
            const Contact& contact = rover.colliders[gear_.wheels[i].collider].contact;
            const Vec3 force = glm::conjugate(frame_.rotation) * contact.force;
            state_.wheels[i] = {.force = force, .deflection = contact.deflection};
            state_.tipping +=
                Vec2(force * follower_.axes) * (follower_.places[i].below + gear_.wheels[i].radius);
        }
    }

    void set_down(std::size_t index, MultibodyRover<Real>& rover, Terrain<Real>& terrain) {
        const RunningGear::RoadWheel& road = gear_.wheels[index];
        const LowState::Wheel& wheel = state_.wheels[index];
        const GroundFollower::Place& place = follower_.places[index];
        const Vec2 hub(place.hub), half(follower_.axes * Vec3(place.heading, 0) * wheel.length);
        const auto on_terrain = [&](Vec2 share) {
            return follower_.axes * Vec3(turned(share, place.heading), 0);
        };
        ColliderState& collider = rover.colliders[road.collider];
        lay_rut(index, terrain, hub);
        terrain.set_down(collider.shape, {hub - half, hub + half, road.width + terrain.cell()},
                         on_terrain(wheel.raised.shear), on_terrain(wheel.raised.drag));
        collider.contact = contact(road.collider);
        // The ground may twist under the stance, and the suspension takes that up slowly.
        const double gap = (place.hub.z - terrain.probe(hub, hub).base - wheel.relief) * state_.normal.z;
        collider.overlap.depth = std::max(wheel.ride - gap, 0.0);
    }

    void lay_rut(std::size_t index, Terrain<Real>& terrain, Vec2 to) {
        constexpr double shallowest = 0.01;  // [cells] No slope that less could make would show.
        LowState::Wheel& wheel = state_.wheels[index];
        // As at full detail, it takes in every cell that the wheel covers in part.
        const Stroke stroke{std::exchange(wheel.laid, to), to, gear_.wheels[index].width + terrain.cell()};
        if (wheel.rut - wheel.compaction > shallowest * terrain.cell()) terrain.lay_rut(stroke, wheel.rut);
    }

    /// It takes a whole number of steps, and never passes the rover's own beat.
    void begin_stride(double dt) {
        const double most = std::floor(std::max(longest_stride_ / dt + 1e-6, 1.0)),
                     beat = std::fmod(state_.beat, most);
        const double steps =
            is_new_ ? 1
                    : std::clamp(std::floor(steady_for(gear_, state_) / dt), 1.0, std::max(most - beat, 1.0));
        state_.beat = beat + steps;
        state_.from = state_.to = along_stride();
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) {
            state_.shafts[i].turned = angle_of(i);
            state_.shafts[i].last_speed = state_.shafts[i].speed;
        }
        state_.last_velocity = state_.velocity;
        state_.elapsed = 0;
        state_.duration = steps * dt;
    }

    /// Steering is taken to meet no resistance.
    void work_motors(const Multibody<Real>& multibody) {
        const std::vector<JointDef>& joints = multibody.model().def().joints;
        const double seconds = state_.duration;
        const auto law_of = [&](std::size_t index, double moved) {
            return motor_law(*joints[index].motor, multibody.command(index), stance_.joints[index] + moved,
                             seconds);
        };
        auto row = motors_.begin();
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) {
            const WheelMount& mount = layout_->wheels[i];
            LowState::Shaft& shaft = state_.shafts[i];
            if (mount.driven) row++->law = law_of(mount.joint, shaft.turned);
            if (!mount.steering_joint) continue;
            const double start = stance_.joints[*mount.steering_joint];
            double steered = shaft.steered + law_of(*mount.steering_joint, shaft.steered).speed * seconds;
            if (const auto& limits = joints[*mount.steering_joint].limits)
                steered = std::clamp(steered, limits->lower - start, limits->upper - start);
            shaft.steering_speed = (steered - shaft.steered) / seconds;
            if (std::exchange(shaft.steered, steered) != steered)
                shaft.turn = direction_at(mount.steering_sign * steered);
        }
    }

    void meet_soil(std::size_t index, Terrain<Real>& terrain, ShapeId shape) {
        const RunningGear::RoadWheel& road = gear_.wheels[index];
        const GroundFollower::Place& place = follower_.places[index];
        LowState::Wheel& wheel = state_.wheels[index];
        PlanarStep::Wheel& solved = step_.wheels[index];
        const auto row_along = [&](Vec2 way) {
            return Vec3(way, place.planar.y * way.y - place.planar.z * way.x);
        };
        solved.ahead = row_along(place.heading);
        solved.left = row_along({-place.heading.y, place.heading.x});
        const Vec2 hub = solved.hub(state_.velocity);
        const double spin = road.ratio * state_.shafts[road.shaft].speed;
        wheel.point = Vec2(place.hub);
        solved.soil = terrain.roll(shape, {.radius = road.radius,
                                           .width = road.width,
                                           .point = wheel.point,
                                           .up = state_.normal,
                                           .ahead = follower_.axes * Vec3(place.heading, 0),
                                           .velocity = hub,
                                           .spin = spin,
                                           .load = place.load,
                                           .thrust = -wheel.raised.shear.x,
                                           .compaction = wheel.compaction,
                                           .belt_ahead = hub.x < 0 ? road.belt.y : road.belt.x,
                                           .depth = wheel.depth,
                                           .seconds = state_.duration});
        if (is_new_) {
            const Vec2 force = turned(Vec2(wheel.force * follower_.axes), place.heading * Vec2(1, -1));
            wheel.raised = resistances_for(force, solved.soil, hub, spin);
        }
        PlanarStep::begin(solved, wheel.raised, hub, spin, state_.duration);
    }

    /// Those that give a force, so that none changes at a switch.
    [[nodiscard]] static Resistances resistances_for(Vec2 force, const Traction& soil, Vec2 hub,
                                                     double spin) {
        constexpr double standing = 1e-3;  // [m/s]
        const auto direction = [&](Vec2 motion) {
            return motion * (1 / math::hypot(glm::length(motion), standing));
        };
        const Vec2 drag = direction(hub),
                   shear = -(force + drag * soil.drag) / (Vec2(soil.forward_share, 1) * soil.grip);
        return {shear / std::max(glm::length(shear), 1.0), drag, direction({spin * soil.lever, 0})};
    }

    void take_solution(const Vec3& velocity) {
        state_.velocity = velocity;
        for (std::size_t i = 0; i < state_.shafts.size(); ++i) {
            LowState::Shaft& shaft = state_.shafts[i];
            shaft.speed = step_.shafts[i].speed;
            shaft.torque = step_.shafts[i].torque;
            shaft.turned += (shaft.last_speed + shaft.speed) / 2 * state_.duration;
        }
        state_.tipping = Vec2(0.0);
        for (std::size_t i = 0; i < state_.wheels.size(); ++i) {
            const PlanarStep::Wheel& solved = step_.wheels[i];
            const GroundFollower::Place& place = follower_.places[i];
            const Traction& soil = solved.soil;
            LowState::Wheel& wheel = state_.wheels[i];
            wheel.raised = solved.raised();
            wheel.force = follower_.axes * Vec3(turned(solved.force(), place.heading), place.load);
            wheel.depth = soil.depth;
            wheel.sinkage = soil.sinkage;
            wheel.deflection = soil.deflection;
            wheel.rut = soil.rut;
            wheel.length = soil.length;
            // Drag acts through the hub, and shear at the rim.
            const Vec2 moment = solved.force() * place.below + wheel.raised.rolling * soil.torque -
                                wheel.raised.shear * (soil.grip * soil.lever);
            state_.tipping += turned(moment, place.heading);
        }
    }

    /// In the plane of the ground as the stride began. Returns how far it went.
    Vec3 move_along_ground() {
        const double half_turn = (state_.last_velocity.z + state_.velocity.z) / 4 * state_.duration;
        const Vec2 half = direction_at(half_turn);
        const Vec2 mean = turned(Vec2(state_.last_velocity + state_.velocity) / 2.0, half);
        const Vec3 travel = follower_.axes * Vec3(mean * state_.duration, 0);
        state_.to = {state_.from.position + travel,
                     Quat(half.x, state_.normal * half.y) * state_.from.rotation};
        return travel;
    }

    // What every step needs comes first.
    Pose centre_{};
    Twist twist_{};
    Pose frame_;
    bool is_new_ = false;  ///< From `enter` until its first stride, in the same step.
    LowState state_{};

    double longest_stride_;      ///< [s] A driver who steers by skidding has to be quicker.
    const RoverLayout* layout_;  ///< The model's.
    RunningGear gear_;
    Stance stance_;
    std::vector<ShaftRow> motors_;
    PlanarStep step_;
    GroundFollower follower_;
    std::vector<JointSetting> settings_;
};

}  // namespace sulco::detail
