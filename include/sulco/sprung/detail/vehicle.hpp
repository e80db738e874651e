#pragma once
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/coupling/detail/host_grip.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/settling.hpp"
#include "sulco/sprung/detail/chassis_forecast.hpp"
#include "sulco/sprung/detail/direct_drive.hpp"

namespace sulco::detail {

/// What a sprung wheel has beside its joints and its collider.
struct SprungWheel {
    Wheel shape;
    double rest_height;                  ///< Of its centre in the vehicle's frame, with every joint at 0 [m].
    double host_stiffness = 0;           ///< Of the host's ground under its rim [N/m].
    std::optional<HostContact> plane{};  ///< For the next step.
    HostGrip grip{}, trial_grip{};
    double load = 0, pull = 0, slip = 0;  ///< In the latest step.
};

/// A rover whose chassis is a body of the host's, stepped together with that body as the host will step it.
/// Its own chassis has next to no mass, since the host may change that in any step. For the sake of that, its
/// multibody is in double on any terrain.
template <Scalar Real>
struct SprungVehicle : MultibodyRover<double, Real> {
    using Rover = MultibodyRover<double, Real>;
    using Rover::model, Rover::multibody, Rover::colliders, Rover::flags, Rover::car, Rover::scratch;

    /// @param its_frame The vehicle's, in that of the host body's centre of mass.
    SprungVehicle(RoverModel<double> its_model, const Pose& its_frame)
        : Rover(std::move(its_model)), frame(its_frame), centre(inverse(frame).position) {
        const std::vector<Pose> rest = rest_poses(model.def().multibody);
        for (const WheelMount& mount : model.layout().wheels)
            wheels.push_back(
                {model.def().wheels[wheels.size()].shape, (rest[mount.body] * mount.hub).position.z});
        scratch = MultibodyStepScratch(model.colliders().size(), 1);
    }

    Pose frame;
    Vec3 centre;                          ///< The host body's centre of mass, in the vehicle's frame [m].
    std::optional<DirectDrive> direct{};  ///< For a `SprungWheelsDef` without a powertrain.
    std::optional<RoverModel<double>> whole{};  ///< For a rover: with its chassis as it is described.
    std::vector<SprungWheel> wheels{};
    ChassisForecast forecast{};

    /// Makes room for its shaft rows, so that no step allocates.
    void reserve(std::span<const ShaftRow> rows) { assert_done(multibody.set_shaft_rows(rows)); }

    ChassisWrench step(Terrain<Real>& terrain, const HostBody& body, double dt) {
        this->host_mass = body.mass;
        const Tolerance tolerance = this->tolerance(terrain);
        if (car) car->set_mass(tolerance.mass);
        if (!follow(terrain, body, tolerance.weight) || !apply_drag(body)) return {.flags = Flag::not_finite};
        forecast.learn(body.twist, dt);
        StiffLoad& inertial = scratch.loads.front() = forecast.inertial_load(body, terrain.gravity(), dt);
        inertial.body = this->chassis();
        inertial.point = centre;
        prepare(terrain, dt);

        const auto ground = [&](const ColliderState& collider, double, Derivative derivative) {
            Contact contact = move_collider(terrain, collider, dt, derivative);
            const auto index = static_cast<std::size_t>(&collider - colliders.data());
            if (index < wheels.size()) press_on_host(wheels[index], collider, dt, contact);
            return contact;
        };
        auto coupled = this->system(ground, dt);
        const Flags solved =
            Newton(coupled, this->active_colliders(), this->newton_scratch(), tolerance, dt).run().flags;
        this->end_step(terrain, dt, solved, AppliedWrenches::spend);
        if (flags.has(Flag::not_finite)) return {.flags = flags};

        this->add_to_trip(dt);
        for (std::size_t i = 0; i < wheels.size(); ++i)
            accept(wheels[i], colliders[i], terrain.frame().rotation * Vec3(0, 0, 1));
        const Six wrench = forecast.accept(multibody.twist(this->chassis(), centre), inertial);
        return {wrench.linear, wrench.angular, flags};
    }

    /// Places a twin that has the chassis's mass, on the same shapes, and takes its state.
    Result<> put_down(Terrain<Real>& terrain, const Placement& placement) {
        Rover twin(*whole);
        twin.colliders = colliders;
        twin.broad_phase = this->broad_phase;
        if (Result<> placed = place(twin, terrain, placement); !placed) return placed;
        colliders = twin.colliders;
        if (car) car->reset();
        for (SprungWheel& wheel : wheels) wheel = {wheel.shape, wheel.rest_height, wheel.host_stiffness};
        this->trip = {};
        forecast = {};
        return multibody.set_state(twin.multibody.state());
    }

    /// In the vehicle's frame.
    [[nodiscard]] Pose on_chassis(std::size_t body) const {
        return inverse(multibody.pose(this->chassis())) * multibody.pose(body);
    }

    [[nodiscard]] SprungWheelReading reading(std::size_t index) const {
        const WheelMount& mount = model.layout().wheels[index];
        const SprungWheel& wheel = wheels[index];
        const Contact& contact = colliders[index].contact;
        const Pose hub = on_chassis(mount.body) * mount.hub;
        return {.pose = frame * hub,
                .compression = hub.position.z - wheel.rest_height,
                .steering = mount.steering_joint
                                ? mount.steering_sign * multibody.joint(*mount.steering_joint).position
                                : 0,
                .spin = mount.drive_sign * multibody.joint(mount.joint).speed,
                .load = wheel.load,
                .pull = wheel.pull,
                .slip = wheel.slip,
                .sinkage = contact.sinkage,
                .host_force = wheel.grip.force,
                .thrown = contact.thrown,
                .deflection = contact.deflection};
    }

private:
    /// Puts the chassis where the host has its body. If that is far from the forecast, a shape may be in the
    /// ground.
    Result<> follow(const Terrain<Real>& terrain, const HostBody& body, double weight) {
        constexpr double jump = 0.02;  // [m]
        const Pose expected = multibody.pose(this->chassis());
        const Pose pose = body.pose * frame;
        const Twist twist = six(body.twist).at(pose.position - body.pose.position).twist();
        if (Result<> put = multibody.teleport(pose, twist); !put) return put;
        const Pose back = expected * inverse(multibody.pose(this->chassis()));
        for (ColliderState& collider : colliders) {
            const Pose now = multibody.pose(collider.body) * collider.local;
            if (!forecast.pending || glm::distance(back * now.position, now.position) > jump)
                measure_overlap(terrain, collider, now, weight);
        }
        return {};
    }

    Result<> apply_drag(const HostBody& body) {
        if (!whole) return {};
        const BodyDef& described = whole->def().multibody.bodies[this->chassis()];
        const double rate = drag_rate(described, glm::length(body.twist.linear));
        const Wrench drag{body.twist.linear * (-rate * body.mass),
                          world_inertia(body) * body.twist.angular * -described.angular_drag};
        return multibody.apply(this->chassis(), drag, centre);
    }

    void prepare(const Terrain<Real>& terrain, double dt) {
        const Quat upright = multibody.pose(this->chassis()).rotation;
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            SprungWheel& wheel = wheels[i];
            if (direct)
                assert_done(multibody.command(WheelJoints(i).steering,
                                              {MotorMode::position, direct->commands[i].steering}));
            const Vec3 hub = multibody.pose(colliders[i].body) * colliders[i].local.position;
            if (wheel.plane && is_edge(*wheel.plane, {hub, upright}, wheel.shape.radius)) wheel.plane.reset();
            if (wheel.plane) wheel.shape.tyre = terrain.tyre(colliders[i].shape);
        }
        this->begin_step(terrain, dt);
        if (direct) assert_done(multibody.set_shaft_rows(direct->rows(dt)));
    }

    static void press_on_host(SprungWheel& wheel, const ColliderState& collider, double dt,
                              Contact& contact) {
        wheel.trial_grip = wheel.plane ? wheel.grip.press(*wheel.plane, collider.pose, collider.twist, dt,
                                                          wheel.shape, wheel.host_stiffness, contact)
                                       : HostGrip{};
    }

    static void accept(SprungWheel& wheel, const ColliderState& collider, const Vec3& up) {
        wheel.grip = wheel.trial_grip;
        const bool on_host = wheel.grip.force != Vec3(0.0);
        const HostContact ground = on_host ? *wheel.plane : HostContact{.normal = collider.contact.normal};
        const Vec3 axle = collider.pose.rotation * Vec3(0, 1, 0);
        Vec3 ahead = glm::cross(axle, ground.normal);
        ahead /= std::max(glm::length(ahead), 1e-9);
        wheel.load = glm::dot(collider.contact.force, up);
        wheel.pull = glm::dot(collider.contact.force, ahead);
        wheel.slip = slip_between(wheel.shape.radius * glm::dot(collider.twist.angular, axle),
                                  glm::dot(collider.twist.linear - ground.velocity, ahead));
        wheel.plane.reset();
    }

    static void assert_done([[maybe_unused]] const Result<>& done) {
        SULCO_ASSERT(static_cast<bool>(done), "commands are checked when they are given");
    }
};

}  // namespace sulco::detail
